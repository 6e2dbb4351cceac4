// Remove the links of pages whose links are about to be loaded again.
UNWIND $urls AS wanted
MATCH (:Page {url: wanted})-[link:LINKS_TO|REDIRECTS_TO]->(:Page)
DELETE link
