// How many links lead from this site to each other site?
MATCH (:Sitewalk {home: $site})-[refers:REFERS_TO]->(other:Sitewalk)
RETURN other.home AS home, refers.links AS links
ORDER BY home
