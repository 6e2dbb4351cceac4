// The graph model. docs/graph.md describes each label and property.
CREATE NODE TABLE Page (url STRING PRIMARY KEY, title STRING, outcome STRING);
CREATE NODE TABLE Site (
  home STRING PRIMARY KEY, title STRING, pages INT64, walk STRING, stopped STRING,
  topic STRING, confidence DOUBLE
);
CREATE REL TABLE LINKS_TO (FROM Page TO Page, anchor STRING);
CREATE REL TABLE HOME (FROM Site TO Page);
CREATE REL TABLE CONTAINS (
  FROM Site TO Page, reason STRING, confidence DOUBLE, rank DOUBLE, kind STRING, copy_of STRING
);
CREATE REL TABLE EXCLUDES (FROM Site TO Page, reason STRING, confidence DOUBLE);
CREATE REL TABLE REFERS_TO (FROM Site TO Site, links INT64, body_links INT64);
