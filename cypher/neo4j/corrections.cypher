// What has the user corrected?
MATCH (corrections:SitewalkRules)
RETURN corrections.home AS home, corrections.rules AS rules
ORDER BY home
