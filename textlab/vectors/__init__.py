"""Texts as vectors: counts, weights and Doc2Vec."""
