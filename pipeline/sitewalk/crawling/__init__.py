"""What surrounds a walk: the seed, limits, duplicates, endless URL spaces, and the store."""
