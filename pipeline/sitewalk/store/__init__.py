"""The store protocol and its two back ends."""
