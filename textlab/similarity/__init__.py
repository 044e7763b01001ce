"""Cosine similarity, nearest neighbours and search."""
