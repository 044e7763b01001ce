"""What the commands of `textlab.cli` do, and what they print."""
