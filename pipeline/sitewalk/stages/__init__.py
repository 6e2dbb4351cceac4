"""The stages after a walk. Each reads the store and writes its result back, so can run alone."""
