"""Where pages, links and sites are kept: one store protocol, two back ends."""
