// Load sites: home, title, pages, walk, stopped, topic, confidence.
COPY Site FROM $file (header = false, auto_detect = false, escape = '"')
