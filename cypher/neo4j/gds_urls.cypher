// Which page does each of Graph Data Science's numbers stand for?
UNWIND $nodes AS node
RETURN gds.util.asNode(node).url AS url
