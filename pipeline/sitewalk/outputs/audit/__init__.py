"""The problems of a stored site: what its pages refer to, and whether that is there."""
