// Load the pages of sites: site, page, reason, confidence, rank, kind, copy of, depth, key page,
// section.
COPY CONTAINS FROM $file (header = false, auto_detect = false, escape = '"')
