"""Sentence vectors from a pretrained multilingual transformer."""
