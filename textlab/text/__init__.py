"""Cleaning, tokens and vocabularies."""
