"""Many sites at once: lists, label files, result files, the queue and its workers."""
