// What does each of these pages link to? One string crosses into Python much faster than a list.
UNWIND $urls AS url
MATCH (page:Sitewalk {url: url})
RETURN url, reduce(
  text = '', target IN [(page)-[:LINKS_TO]->(other:Sitewalk) | other.url] | text + ' ' + target
) AS targets
