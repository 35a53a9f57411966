CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE pages (
    id INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    revision INTEGER NOT NULL,  -- the newest one read
    timestamp INTEGER NOT NULL,
    gone INTEGER NOT NULL DEFAULT 0  -- deleted, or no longer an article
);
CREATE INDEX pages_by_title ON pages (title);
CREATE INDEX pages_by_time ON pages (timestamp);

-- Each page's current text, zlib-compressed: the next revision is compared with it.
CREATE TABLE texts (
    page_id INTEGER PRIMARY KEY,
    text BLOB NOT NULL
);

CREATE TABLE revisions (
    page_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    timestamp INTEGER NOT NULL,
    user TEXT NOT NULL,
    comment TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    checksum INTEGER,
    parent INTEGER,
    restores INTEGER,
    prose INTEGER NOT NULL,
    contested INTEGER NOT NULL,
    reverted_at INTEGER,
    box_order TEXT,
    PRIMARY KEY (page_id, id)
) WITHOUT ROWID;

CREATE TABLE changes (
    page_id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    timestamp INTEGER NOT NULL,
    box INTEGER NOT NULL,
    template TEXT NOT NULL,
    field TEXT NOT NULL,
    old TEXT NOT NULL,
    new TEXT NOT NULL,
    reverted_at INTEGER,
    PRIMARY KEY (page_id, timestamp, revision, box, field)
) WITHOUT ROWID;

CREATE TABLE swaps (
    page_id INTEGER NOT NULL,
    number INTEGER NOT NULL,  -- counts the swaps of one revision
    revision INTEGER NOT NULL,
    timestamp INTEGER NOT NULL,
    kind TEXT NOT NULL,
    old TEXT NOT NULL,
    new TEXT NOT NULL,
    old_sentence TEXT NOT NULL,
    new_sentence TEXT NOT NULL,
    start INTEGER NOT NULL,
    old_link TEXT NOT NULL,
    new_link TEXT NOT NULL,
    others INTEGER NOT NULL,
    sources TEXT NOT NULL,
    reverted_at INTEGER,
    UNIQUE (page_id, revision, number)
);

-- Pages whose history changed since a job last looked at them.
CREATE TABLE pending (
    job TEXT NOT NULL,
    page_id INTEGER NOT NULL,
    PRIMARY KEY (job, page_id)
) WITHOUT ROWID;
