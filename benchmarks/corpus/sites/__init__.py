"""One module for each site, and each site from another family of software.

A module's docstring says where its truth comes from. It has a `PORT`, perhaps the `DEBIAN`
packages that it needs, and `build(workshop)`, which returns the `Site`.
"""
