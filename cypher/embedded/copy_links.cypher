// Load links: source, target, anchor.
COPY LINKS_TO FROM $file (header = false, auto_detect = false, escape = '"')
