// Which passages have these words, and where do they stand? The first `sitewalk search` or
// `sitewalk query` writes the passages. First :param words => 'open nights'
CALL db.index.fulltext.queryNodes('sitewalk_chunk_text', $words, {limit: 10}) YIELD node, score
MATCH (node)<-[:HAS_CHUNK]-(page:Page)<-[member:CONTAINS]-(:Site:Sitewalk)
RETURN node.link AS link, member.section AS section, left(node.text, 200) AS text, score
ORDER BY score DESC, link
