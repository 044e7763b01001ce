"""Exercises, and scripts that reproduce what a page shows."""
