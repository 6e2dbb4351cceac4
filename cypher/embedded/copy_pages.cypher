// Load new pages: url, title, outcome.
COPY Page FROM $file (header = false, auto_detect = false, escape = '"')
