"""A page's main content as Markdown."""
