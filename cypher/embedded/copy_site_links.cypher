// Load the links between sites: source, target, links.
COPY REFERS_TO FROM $file (header = false, auto_detect = false, escape = '"')
