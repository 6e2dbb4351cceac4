// Load the fetched pages that sites leave out: site, page, reason, confidence.
COPY EXCLUDES FROM $file (header = false, auto_detect = false, escape = '"')
