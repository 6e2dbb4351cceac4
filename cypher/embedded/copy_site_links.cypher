// Load the links between sites: source, target, links, body_links.
COPY REFERS_TO FROM $file (header = false, auto_detect = false, escape = '"')
