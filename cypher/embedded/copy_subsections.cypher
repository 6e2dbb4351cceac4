// Load the sections within sections: upper, lower.
COPY HAS_SECTION FROM $file (
  from = 'Section', to = 'Section', header = false, auto_detect = false, escape = '"'
)
