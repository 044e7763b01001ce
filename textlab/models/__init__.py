"""Models built on the vectors and the classifier, and how well they do."""
