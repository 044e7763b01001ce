"""A simulated class, and the servers that it visits. Everything stays on loopback."""
