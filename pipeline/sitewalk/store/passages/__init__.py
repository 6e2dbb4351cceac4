"""The index of passages. It can always be built again from the pages, so it has no format."""
