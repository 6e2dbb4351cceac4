CREATE TABLE IF NOT EXISTS sites (home TEXT PRIMARY KEY, state BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS members (url TEXT, home TEXT, PRIMARY KEY (url, home)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS members_by_home ON members (home);
CREATE TABLE IF NOT EXISTS pages (url TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS totals (passages INTEGER NOT NULL, encoder TEXT);
INSERT INTO totals SELECT 0, NULL WHERE NOT EXISTS (SELECT 1 FROM totals);

CREATE TABLE IF NOT EXISTS passages (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    url TEXT NOT NULL REFERENCES pages ON DELETE CASCADE,
    entry BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS passages_by_url ON passages (url);

-- The terms come ready made, and this tokenizer leaves what is not ASCII alone.
CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5 (
    title, headings, links, text, sampled, tokenize = 'ascii'
);
CREATE TRIGGER IF NOT EXISTS forget_terms AFTER DELETE ON passages
BEGIN
    DELETE FROM terms WHERE rowid = old.number;
END;

CREATE TABLE IF NOT EXISTS vectors (
    number INTEGER PRIMARY KEY REFERENCES passages ON DELETE CASCADE,
    vector BLOB NOT NULL
);
