"""Pages that need a browser: `policy` says which, and `renderer` answers for them."""
