"""Texts as vectors: counts, weights, Doc2Vec and sentence vectors."""
