"""What pages compute from a corpus, kept so that it is computed once."""
