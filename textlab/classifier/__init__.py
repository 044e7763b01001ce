"""`TextClassifier`, a linear model over words and their pieces, and its insides."""
