// Which of these URLs are pages of some site?
UNWIND $urls AS url
MATCH (page:Sitewalk {url: url})
WHERE EXISTS { (page)<-[:CONTAINS]-(:Sitewalk) }
RETURN url
