"""What every part runs on: arrays, caches, estimators, kernels, workers, folders and threads."""
