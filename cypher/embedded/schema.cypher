// The graph model. docs/graph.md describes each label and property.
CREATE NODE TABLE Page (
  url STRING PRIMARY KEY, title STRING, outcome STRING, status INT64, language STRING,
  description STRING, published STRING, modified STRING, words INT64, fetched STRING
);
CREATE NODE TABLE Section (
  id STRING PRIMARY KEY, title STRING, url STRING, pages INT64, position INT64, site STRING
);
CREATE NODE TABLE Site (
  home STRING PRIMARY KEY, title STRING, pages INT64, walk STRING, stopped STRING,
  topic STRING, confidence DOUBLE
);
CREATE REL TABLE LINKS_TO (FROM Page TO Page, anchor STRING, in_template BOOLEAN);
CREATE REL TABLE REDIRECTS_TO (FROM Page TO Page);
CREATE REL TABLE HOME (FROM Site TO Page);
CREATE REL TABLE CONTAINS (
  FROM Site TO Page, reason STRING, confidence DOUBLE, rank DOUBLE, kind STRING, copy_of STRING,
  depth INT64, key_page INT64, section STRING
);
CREATE REL TABLE EXCLUDES (FROM Site TO Page, reason STRING, confidence DOUBLE);
CREATE REL TABLE REFERS_TO (FROM Site TO Site, links INT64, body_links INT64);
CREATE REL TABLE HAS_SECTION (FROM Site TO Section, FROM Section TO Section);
CREATE REL TABLE HOLDS (FROM Section TO Page);
