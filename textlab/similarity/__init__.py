"""Cosine similarity and nearest neighbours."""
