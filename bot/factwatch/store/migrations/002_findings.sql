CREATE TABLE rules (
    kind TEXT NOT NULL,
    template TEXT NOT NULL,
    field TEXT NOT NULL,
    trigger TEXT NOT NULL,
    form TEXT NOT NULL,
    hits INTEGER NOT NULL,
    trials INTEGER NOT NULL,
    support REAL NOT NULL
);
CREATE INDEX rules_by_form ON rules (form);

-- The last `evaluate`, window by window.
CREATE TABLE backtest (
    predictor TEXT NOT NULL,
    window_days INTEGER NOT NULL,
    day INTEGER NOT NULL,  -- the window's first, in days since 1970
    predictions INTEGER NOT NULL,
    true_positives INTEGER NOT NULL,
    changes INTEGER NOT NULL
);

CREATE TABLE findings (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL,  -- the job that keeps it up to date: stale or check
    page_id INTEGER NOT NULL,
    box INTEGER NOT NULL,
    template TEXT NOT NULL,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    kind TEXT NOT NULL,  -- this and the next three repeat the best reason
    rule TEXT NOT NULL,
    confidence REAL NOT NULL,
    held TEXT NOT NULL,
    reasons TEXT NOT NULL,  -- JSON
    opened_at INTEGER NOT NULL,
    closed_at INTEGER,
    outcome TEXT NOT NULL DEFAULT 'open'  -- open, fixed or withdrawn
);
CREATE INDEX findings_by_page ON findings (page_id);
CREATE INDEX findings_by_outcome ON findings (outcome, held);
CREATE INDEX findings_by_rule ON findings (rule);

-- Editors' feedback, which no dump can rebuild. It holds for as long as the field has this value.
CREATE TABLE dismissals (
    page_id INTEGER NOT NULL,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    user TEXT NOT NULL,
    wrong INTEGER NOT NULL,  -- dismissed as wrong, and not just as unwanted
    established INTEGER NOT NULL,  -- whether the user is an established editor
    timestamp INTEGER NOT NULL,
    PRIMARY KEY (page_id, field, value, user)
) WITHOUT ROWID;
