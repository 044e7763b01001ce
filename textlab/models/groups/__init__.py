"""How groups of texts differ, in sentiment and in words."""
