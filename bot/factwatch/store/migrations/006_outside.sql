-- In all three tables of facts, `revision` is 0 where there is no such page or a file does not give it,
-- `settled` tells whether all the row's facts have, and `looked_at` is when the API last confirmed the row
-- (0 if it comes from a file).

-- Each page's item on Wikidata. A page without one has the item '', so that it is not asked for daily.
CREATE TABLE items (
    page_id INTEGER PRIMARY KEY,
    item TEXT NOT NULL,
    title TEXT NOT NULL,  -- of the item's page
    url TEXT NOT NULL,  -- of the repository's index.php
    revision INTEGER NOT NULL,
    timestamp INTEGER NOT NULL,
    settled INTEGER NOT NULL,
    looked_at INTEGER NOT NULL,
    statements TEXT NOT NULL,  -- JSON
    sitelinks TEXT NOT NULL  -- JSON: the title on each wiki
);

-- The holders and cited works in each page's statements.
CREATE TABLE item_mentions (
    item TEXT NOT NULL,
    page_id INTEGER NOT NULL,
    PRIMARY KEY (item, page_id)
) WITHOUT ROWID;
CREATE INDEX item_mentions_by_page ON item_mentions (page_id);

CREATE TABLE item_names (
    item TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    settled INTEGER NOT NULL,
    looked_at INTEGER NOT NULL,
    name TEXT NOT NULL  -- JSON: its title and label on this wiki, and the date of its death
) WITHOUT ROWID;

-- The same articles in other languages.
CREATE TABLE sister_pages (
    page_id INTEGER NOT NULL,
    wiki TEXT NOT NULL,
    title TEXT NOT NULL,
    url TEXT NOT NULL,  -- of that wiki's index.php
    revision INTEGER NOT NULL,
    timestamp INTEGER NOT NULL,
    settled INTEGER NOT NULL,
    looked_at INTEGER NOT NULL,
    boxes TEXT NOT NULL,  -- JSON: the figures and dates in its infoboxes
    PRIMARY KEY (page_id, wiki)
);

CREATE TRIGGER forget_outside_facts AFTER UPDATE OF gone ON pages WHEN new.gone BEGIN
    DELETE FROM items WHERE page_id = new.id;
    DELETE FROM item_mentions WHERE page_id = new.id;
    DELETE FROM sister_pages WHERE page_id = new.id;
END;
