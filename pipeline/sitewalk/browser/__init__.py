"""Shows a page in a Chromium that has no network of its own, and reads what its scripts built."""
