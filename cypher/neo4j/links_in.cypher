// Which pages link to these URLs?
UNWIND $urls AS wanted
MATCH (:Sitewalk {url: wanted})<-[:LINKS_TO]-(source:Sitewalk)
RETURN collect(DISTINCT source.url) AS urls
