-- What a page was before a refresh, until its site is saved: the two versions are compared.
CREATE TABLE earlier (
    url TEXT PRIMARY KEY,
    page BLOB NOT NULL,
    body BLOB NOT NULL
);
