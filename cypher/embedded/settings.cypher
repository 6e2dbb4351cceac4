// Without this, a path of any length silently stops at 30 links.
CALL var_length_extend_max_depth = 30000
