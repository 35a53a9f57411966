-- A dismissal goes by its finding's code, which outlives a respelling and quotes nothing.
CREATE TABLE dismissals_by_code (
    code TEXT NOT NULL,
    user TEXT NOT NULL,
    wrong INTEGER NOT NULL,  -- dismissed as wrong, and not just as unwanted
    established INTEGER NOT NULL,  -- whether the user is an established editor
    timestamp INTEGER NOT NULL,
    PRIMARY KEY (code, user)
) WITHOUT ROWID;
INSERT OR IGNORE INTO dismissals_by_code
    SELECT finding_code(page_id, field, value), user, wrong, established, timestamp FROM dismissals;
DROP TABLE dismissals;
ALTER TABLE dismissals_by_code RENAME TO dismissals;

-- The lines that are on an ignore page, or were removed by an edit that has not settled.
CREATE TABLE lines_by_page (
    place TEXT NOT NULL,  -- the page's configured title; '' for a line from format 4
    key TEXT NOT NULL,
    user TEXT NOT NULL,
    revision INTEGER NOT NULL,  -- that added it; 0 if that is not known
    timestamp INTEGER NOT NULL,
    established INTEGER NOT NULL,
    wrong INTEGER NOT NULL,
    codes TEXT NOT NULL,  -- JSON: the findings that it dismisses
    PRIMARY KEY (place, key)
) WITHOUT ROWID;
INSERT INTO lines_by_page
    SELECT '', key, user, 0, timestamp, established, rtrim(key, '0123456789') LIKE '%|1|', codes FROM ignore_lines;
DROP TABLE ignore_lines;
ALTER TABLE lines_by_page RENAME TO ignore_lines;

-- Each project, by its list page, and the marks that it last asked for.
CREATE TABLE marked (
    place TEXT PRIMARY KEY,
    scope TEXT NOT NULL,
    marks_page TEXT NOT NULL,  -- '' for none
    seen_at INTEGER NOT NULL
) WITHOUT ROWID;

CREATE INDEX posts_by_revision ON posts (revision);
