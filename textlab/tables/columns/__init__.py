"""What a column is for: `roles` decides, from what its `cells` hold and what its `names` say."""
