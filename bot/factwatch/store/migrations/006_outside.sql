-- Each page's item on Wikidata. A page without one has the item '', so that it is not asked for daily.
CREATE TABLE items (
    page_id INTEGER PRIMARY KEY,
    item TEXT NOT NULL,
    title TEXT NOT NULL,  -- the page's, when the item was looked up
    url TEXT NOT NULL,  -- of the repository's index.php
    revision INTEGER NOT NULL,
    timestamp INTEGER NOT NULL,
    sitelinks TEXT NOT NULL,  -- JSON: the title on each other wiki
    statements TEXT NOT NULL,  -- JSON
    read_at INTEGER NOT NULL
);

-- The items that statements mention: holders, and works that are cited.
CREATE TABLE item_names (
    item TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    title TEXT NOT NULL,  -- of its article on this wiki
    label TEXT NOT NULL,
    died TEXT,  -- ISO 8601
    since INTEGER NOT NULL,
    read_at INTEGER NOT NULL
) WITHOUT ROWID;

-- The same articles in other languages, as of one revision.
CREATE TABLE sister_pages (
    page_id INTEGER NOT NULL,
    wiki TEXT NOT NULL,
    language TEXT NOT NULL,
    title TEXT NOT NULL,
    url TEXT NOT NULL,  -- of that wiki's index.php
    revision INTEGER NOT NULL,  -- 0 if the page is missing there
    timestamp INTEGER NOT NULL,
    infoboxes TEXT NOT NULL,  -- JSON: only the fields with figures or dates
    since TEXT NOT NULL,  -- JSON: from when each of them is known to have stood
    read_at INTEGER NOT NULL,
    PRIMARY KEY (page_id, wiki)
);
