// Which URLs do these pages link to?
UNWIND $urls AS wanted
MATCH (:Sitewalk {url: wanted})-[:LINKS_TO]->(target:Sitewalk)
RETURN collect(DISTINCT target.url) AS urls
