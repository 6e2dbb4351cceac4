"""Which pages make up a site: the walks, their clustering, and the scope rules they lead to."""
