-- When a fact of the row will have stood for long, so that its page is read once more; 0 if all have.
ALTER TABLE items ADD lasts_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE item_names ADD lasts_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sister_pages ADD lasts_at INTEGER NOT NULL DEFAULT 0;
UPDATE items SET lasts_at = 1 WHERE item != '';
UPDATE item_names SET lasts_at = 1;
UPDATE sister_pages SET lasts_at = 1 WHERE revision;

-- The articles of holders whom Wikidata names. They are in no project, and have no history.
ALTER TABLE lookups ADD is_holder INTEGER NOT NULL DEFAULT 0;
CREATE TABLE holder_articles (
    title TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,  -- 0 if there is no such article
    timestamp INTEGER NOT NULL,
    text TEXT NOT NULL
);

-- What each of the bot's pages and notices rests on, so that it can come down whoever updates the page.
CREATE TABLE shown (
    place TEXT PRIMARY KEY,
    post INTEGER NOT NULL,  -- the edit of which this is known
    grounds TEXT NOT NULL  -- JSON: for each row, ids and checksums, and no words
);

-- A subject is now a person unless it is shown to be a thing, which `mine` decides anew.
UPDATE entries SET living = 1;
