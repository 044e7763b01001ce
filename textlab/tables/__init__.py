"""A user's table: reading it, classifying it, training on it and writing it back."""
