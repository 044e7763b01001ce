"""Results in, pictures out: HTML where they follow each keystroke, Plotly elsewhere."""
