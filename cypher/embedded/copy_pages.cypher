// Load new pages: url, title, outcome, and then their facts.
COPY Page FROM $file (header = false, auto_detect = false, escape = '"')
