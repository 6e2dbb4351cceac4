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
