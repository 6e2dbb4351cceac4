// Load the pages of sites: site, page, reason, confidence, rank.
COPY CONTAINS FROM $file (header = false, auto_detect = false, escape = '"')
