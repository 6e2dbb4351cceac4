// Give Graph Data Science numbered pages, and each link's share of its source's rank.
UNWIND range(0, size($targets) - 1) AS source
UNWIND range(0, size($targets[source]) - 1) AS n
RETURN gds.graph.project(
  $name, source, $targets[source][n], {relationshipProperties: {share: $shares[source][n]}}
)
