// Load links: source, target, anchor, in template.
COPY LINKS_TO FROM $file (header = false, auto_detect = false, escape = '"')
