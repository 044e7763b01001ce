"""`TopicModel`: clusters of texts, their key phrases, and a map of them."""
