"""The public functions. Each opens the store, calls the layers below and returns a result."""
