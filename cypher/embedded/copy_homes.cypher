// Load each site's home page: site, page.
COPY HOME FROM $file (header = false, auto_detect = false, escape = '"')
