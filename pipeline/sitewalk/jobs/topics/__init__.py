"""Training, evaluating and classifying, with the files that they read and write."""
