"""The parts of the Your file page."""
