// Load sections: id, title, url, pages, position, site.
COPY Section FROM $file (header = false, auto_detect = false, escape = '"')
