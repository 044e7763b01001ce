"""Corpora, splits, and reading and writing tables."""
