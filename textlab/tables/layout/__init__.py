"""Which rows of a grid are the table: `building` asks `header` and `summaries`."""
