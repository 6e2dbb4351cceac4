"""What a page is: URL identity, HTML to Page, and the readers of archives."""
