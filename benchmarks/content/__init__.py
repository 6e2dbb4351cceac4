"""Content told from junk on real applications, and the fit of the weights that tell them."""
