"""What every part runs on: arrays, caches, estimators, worker processes, folders and threads."""
