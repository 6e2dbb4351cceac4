-- A page's main text, worked out on first use. A new body does away with it.
CREATE TABLE texts (
    url TEXT PRIMARY KEY,
    facts BLOB NOT NULL,
    document BLOB NOT NULL
);
CREATE TRIGGER outdate_text AFTER UPDATE OF body ON fetches WHEN old.body IS NOT new.body
BEGIN
    DELETE FROM texts WHERE url = new.url;
END;

ALTER TABLE site_links ADD COLUMN body_links INTEGER NOT NULL DEFAULT 0;

-- What was worked out from a site's pages. It goes when the site is next saved.
CREATE TABLE derived (
    name TEXT NOT NULL,
    home TEXT NOT NULL REFERENCES sites (home) ON DELETE CASCADE,
    value BLOB NOT NULL,
    PRIMARY KEY (home, name)
);

ALTER TABLE sites ADD COLUMN revision TEXT NOT NULL DEFAULT '';
-- What only a user's own query reads, and is worked out for the first one.
ALTER TABLE sites ADD COLUMN has_details INTEGER NOT NULL DEFAULT false;
ALTER TABLE nodes ADD COLUMN details BLOB;

-- The user's own topics. Like corrections, they outlive what is saved of a site.
CREATE TABLE labels (
    home TEXT PRIMARY KEY,
    label TEXT NOT NULL
);
