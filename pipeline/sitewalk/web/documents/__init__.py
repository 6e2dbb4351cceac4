"""PDF, Word and text files. Each is rewritten as HTML, and is a page like any other from there."""
