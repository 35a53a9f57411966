-- The articles of each project, as of the last sync.
CREATE TABLE members (
    scope TEXT NOT NULL,  -- such as "category:Towns"
    page_id INTEGER NOT NULL,
    importance TEXT NOT NULL,
    listed_as TEXT NOT NULL,  -- in a list of titles, the title that led to it
    PRIMARY KEY (scope, page_id)
) WITHOUT ROWID;

-- Pages whose history was read from the wiki only as far back as `depth` revisions.
CREATE TABLE backfills (
    page_id INTEGER PRIMARY KEY,
    depth INTEGER NOT NULL
);

CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    command TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    ended_at INTEGER,
    outcome TEXT NOT NULL DEFAULT 'running',  -- running, ok, failed, stopped or killed
    message TEXT NOT NULL DEFAULT ''
);

-- The ledger. A row is written before its edit is sent, so that a kill cannot hide an edit.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY,
    place TEXT NOT NULL,  -- the configured title, or "notice:" or "closed:" and the article's id
    title TEXT NOT NULL,
    page_id INTEGER NOT NULL,  -- 0 until a new page is known to exist
    base INTEGER NOT NULL,  -- the revision that it changed; 0 for a new page
    revision INTEGER NOT NULL,
    timestamp INTEGER NOT NULL,
    trial TEXT NOT NULL,  -- the trial that it counts against, or ''
    state TEXT NOT NULL  -- sent or saved
);
CREATE INDEX posts_by_place ON posts (place);

-- Fingerprints of the lines that the bot put between its markers, to tell people's lines from them.
CREATE TABLE own_lines (
    place TEXT NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (place, line)
) WITHOUT ROWID;

-- The findings that a list has shown and not yet reported as fixed.
CREATE TABLE listed (
    place TEXT NOT NULL,
    code TEXT NOT NULL,
    PRIMARY KEY (place, code)
) WITHOUT ROWID;

-- What each talk notice says. It was posted if the ledger has it.
CREATE TABLE notices (
    page_id INTEGER PRIMARY KEY,
    codes TEXT NOT NULL,  -- JSON
    revisions TEXT NOT NULL,  -- JSON: the revisions that it may quote
    state TEXT NOT NULL  -- open, resolved, withdrawn or removed
);

-- Every line that the ignore page ever had, and who first wrote it.
CREATE TABLE ignore_lines (
    key TEXT PRIMARY KEY,
    user TEXT NOT NULL,
    timestamp INTEGER NOT NULL,
    established INTEGER NOT NULL,
    codes TEXT NOT NULL  -- JSON: the findings that it dismisses at present
);
