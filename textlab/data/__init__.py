"""Corpora, their downloads, splits and labels."""
