// Is the Graph Data Science plugin installed?
SHOW FUNCTIONS YIELD name WHERE name = 'gds.version'
RETURN count(*) > 0 AS is_installed
