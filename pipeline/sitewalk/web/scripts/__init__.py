"""What can be told of a page's scripts without running them."""
