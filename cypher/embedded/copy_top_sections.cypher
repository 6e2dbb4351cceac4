// Load the sections at the top of sites: site, section.
COPY HAS_SECTION FROM $file (
  from = 'Site', to = 'Section', header = false, auto_detect = false, escape = '"'
)
