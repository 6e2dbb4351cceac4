"""What a page says: its main text, its kind, and the patterns of its URL."""
