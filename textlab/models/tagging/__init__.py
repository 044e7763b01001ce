"""`Tagger`: a user's own categories, and the choice of the rows to label."""
