import pytest

from sitewalk import InputError
from sitewalk.store.readonly import check_read_only


@pytest.mark.parametrize(
    ("cypher", "is_allowed"),
    [
        ("CYPHER 25 LET x = 1 RETURN x", True),
        ("cypher 5 runtime=slotted EXPLAIN MATCH (n) RETURN n", True),
        ("WHEN true THEN RETURN 1 AS x", True),
        ("SHOW INDEXES YIELD name", True),
        ("CALL db.index.fulltext.queryNodes('i', 'LOAD CSV') YIELD node RETURN node", True),
        ("CALL `gds`.louvain.stream('g') YIELD nodeId RETURN gds.util.asNode(nodeId).url", True),
        ("MATCH (p) WHERE p.a AND (p.b OR p.c) RETURN date.truncate('year', p.d)", True),
        ("RETURN apoc.text.join(['a'], ',')", True),
        ("CALL gds.graph.export.csv('g', {exportName: 'x'})", False),
        ("CALL gds.graph.project.cypher('g', $nodes, $links)", False),
        ("CALL apoc.load.json($file)", False),
        ("CALL unknown.plugin()", False),
        ("RETURN genai.vector.encode('text', $provider)", False),
        ("SHOW TRANSACTIONS YIELD transactionId AS t TERMINATE TRANSACTIONS t", False),
        ("CYPHER 25 CREATE (n)", False),
        ("CYPHER 25 LET x = 1 LOAD CSV FROM 'file:///a' AS row RETURN row", False),
        ("CYPHER 25 LET x = 1 CALL dbms.listConfig() YIELD name RETURN name", False),
        ("CYPHER 25", False),
        ("EXPLAIN", False),
    ],
)
def test_todays_cypher_is_let_through_unless_it_could_write_or_read_files(cypher, is_allowed):
    try:
        check_read_only(cypher)
    except InputError:
        assert not is_allowed
    else:
        assert is_allowed
