// Load redirects: source, target.
COPY REDIRECTS_TO FROM $file (header = false, auto_detect = false, escape = '"')
