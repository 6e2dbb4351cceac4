// Load the pages of sections: section, page.
COPY HOLDS FROM $file (header = false, auto_detect = false, escape = '"')
