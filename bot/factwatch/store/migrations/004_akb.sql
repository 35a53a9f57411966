-- What the filters made of each swap, and of each infobox value that replaced another.
CREATE TABLE verdicts (
    page_id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    slot TEXT NOT NULL,  -- the swap's number, or "box|field"
    parent INTEGER NOT NULL,
    timestamp INTEGER NOT NULL,
    kind TEXT NOT NULL,
    old TEXT NOT NULL,
    new TEXT NOT NULL,
    old_sentence TEXT NOT NULL,
    new_sentence TEXT NOT NULL,
    dropped TEXT NOT NULL,  -- the filter that dropped it, or ''
    analysis TEXT,  -- JSON: what the parser and the NLI model said, so that they need not say it again
    PRIMARY KEY (page_id, revision, slot)
);

-- The anti-knowledge base: the verdicts that no filter dropped.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    page_id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    slot TEXT NOT NULL,
    claim TEXT NOT NULL,  -- JSON: the triple with a gap for the value, and both values
    anchor TEXT NOT NULL,  -- a word of its subject and a word of the wrong value: its key in `check`
    value TEXT NOT NULL,
    words TEXT NOT NULL,  -- folded, for `akb QUERY`
    living INTEGER NOT NULL,
    page_evidence TEXT NOT NULL,  -- JSON
    corpus TEXT,  -- the fingerprint of the corpus that was counted
    corpus_old INTEGER NOT NULL DEFAULT 0,
    corpus_new INTEGER NOT NULL DEFAULT 0,
    searched INTEGER NOT NULL DEFAULT 0,
    search_old INTEGER NOT NULL DEFAULT 0,
    search_new INTEGER NOT NULL DEFAULT 0,
    confidence REAL,  -- this and the next three come from ranking; NULL until then
    score REAL,
    evidence TEXT,  -- JSON
    due INTEGER,  -- when its age next changes the confidence
    announced INTEGER NOT NULL DEFAULT 0,  -- whether the articles were searched for it
    UNIQUE (page_id, revision, slot)
);
CREATE INDEX entries_by_key ON entries (anchor, value, confidence);
CREATE INDEX entries_by_due ON entries (due) WHERE due IS NOT NULL;
CREATE INDEX entries_to_announce ON entries (confidence) WHERE NOT announced;

-- A revision's row is replaced when it is reverted or hidden. What was mined from it goes at once,
-- and not only at the next `mine`.
CREATE TRIGGER withdraw_verdicts AFTER DELETE ON revisions BEGIN
    DELETE FROM verdicts WHERE page_id = old.page_id AND revision = old.id;
    DELETE FROM verdicts WHERE page_id = old.page_id AND parent = old.id;
END;
CREATE INDEX verdicts_by_parent ON verdicts (page_id, parent);

CREATE TRIGGER withdraw_entries AFTER DELETE ON verdicts BEGIN
    DELETE FROM entries WHERE (page_id, revision, slot) = (old.page_id, old.revision, old.slot);
END;

CREATE TRIGGER rank_again AFTER DELETE ON entries BEGIN
    INSERT OR IGNORE INTO meta VALUES ('akb_unranked', '1');
END;
