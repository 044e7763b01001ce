"""The models at work on a user's table: classifying, training, grouping, and the results."""
