-- What each set of members was listed from, and when. Several configs can share a database.
CREATE TABLE scopes (
    scope TEXT PRIMARY KEY,
    definition TEXT NOT NULL,  -- a fingerprint of the project's scope keys; '' if unknown
    listed_at INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO scopes SELECT DISTINCT scope, '', CAST(strftime('%s') AS INTEGER) FROM members;

-- When the wiki last showed a page as moved, gone or back. No older dump undoes that.
CREATE TABLE sightings (
    page_id INTEGER PRIMARY KEY,
    seen_at INTEGER NOT NULL
);

CREATE TABLE views (
    page_id INTEGER PRIMARY KEY,
    count INTEGER NOT NULL,  -- in the 30 days before it was read
    read_at INTEGER NOT NULL
);

-- From TemplateData.
CREATE TABLE labels (
    template TEXT PRIMARY KEY,  -- as articles name it, which may be a redirect
    touched INTEGER NOT NULL,  -- when the template or its documentation had last changed
    labels TEXT NOT NULL  -- JSON: the label of each field and alias
) WITHOUT ROWID;

-- Nothing that a page said stays once it is gone. Only its row in `pages` does.
CREATE TRIGGER forget_history AFTER UPDATE OF gone ON pages WHEN new.gone BEGIN
    DELETE FROM texts WHERE page_id = new.id;
    DELETE FROM changes WHERE page_id = new.id;
    DELETE FROM swaps WHERE page_id = new.id;
    DELETE FROM revisions WHERE page_id = new.id;
    DELETE FROM backfills WHERE page_id = new.id;
    DELETE FROM views WHERE page_id = new.id;
END;
UPDATE pages SET gone = 1 WHERE gone;
INSERT INTO sightings
    SELECT id, coalesce((SELECT value FROM meta WHERE key = 'synced_at'), timestamp) FROM pages WHERE gone;
