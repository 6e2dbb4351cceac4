-- The record of an embedded store, as format 1 has it: a new store is upgraded like an old one.
-- Values in JSON or MessagePack are keyed by field name.

CREATE TABLE fetches (
    url TEXT PRIMARY KEY,
    answer BLOB NOT NULL,  -- The latest Fetch, without its page.
    page BLOB,             -- The latest Page and its HTML. They outlive a later 404.
    body BLOB
);

CREATE TABLE sites (
    id INTEGER PRIMARY KEY,
    home TEXT NOT NULL UNIQUE,
    site BLOB NOT NULL,
    topic BLOB
);

CREATE TABLE seeds (
    url TEXT PRIMARY KEY,
    site INTEGER NOT NULL REFERENCES sites ON DELETE CASCADE
);
CREATE INDEX seeds_by_site ON seeds (site);

CREATE TABLE decisions (
    site INTEGER NOT NULL REFERENCES sites ON DELETE CASCADE,
    url TEXT NOT NULL,
    in_site INTEGER NOT NULL,
    rank REAL,
    decision BLOB NOT NULL,
    PRIMARY KEY (site, url)
) WITHOUT ROWID;
CREATE INDEX decisions_by_url ON decisions (url);

CREATE TABLE corrections (
    home TEXT PRIMARY KEY,
    rules BLOB NOT NULL
);

CREATE TABLE site_links (
    source TEXT NOT NULL REFERENCES sites (home) ON DELETE CASCADE,
    target TEXT NOT NULL REFERENCES sites (home) ON DELETE CASCADE,
    links INTEGER NOT NULL,
    PRIMARY KEY (source, target)
) WITHOUT ROWID;
CREATE INDEX site_links_by_target ON site_links (target);

-- Every URL in the graph, fetched or only linked to, with its outgoing links.
CREATE TABLE nodes (
    url TEXT PRIMARY KEY,
    pending TEXT DEFAULT 'new',  -- What the graph file lacks: 'new', 'changed' or NULL.
    outcome TEXT NOT NULL DEFAULT 'not-fetched',
    title TEXT NOT NULL DEFAULT '',
    digest TEXT NOT NULL DEFAULT '',
    links BLOB
);
CREATE INDEX pending_nodes ON nodes (pending) WHERE pending IS NOT NULL;

CREATE TABLE pending_sites (
    home TEXT PRIMARY KEY,
    has_new_pages INTEGER NOT NULL  -- If not, only its ranks, topic or links to sites changed.
);

-- Has a row only while the graph file is closed and matches the record less what is pending.
CREATE TABLE graph_file (signature TEXT NOT NULL);
