"""What a stored site is turned into: exports for other tools, and the HTML report."""
