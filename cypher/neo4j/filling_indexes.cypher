// Which of our indexes are still being filled?
SHOW INDEXES YIELD name, state WHERE name STARTS WITH 'sitewalk_' AND state = 'POPULATING'
RETURN name
