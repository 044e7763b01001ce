"""Results in, pictures out, as HTML and SVG."""
