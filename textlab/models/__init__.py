"""Classifiers, and how well they do."""
