-- Where an article states the mistake of an entry that is listed, or once was.
CREATE TABLE repeats (
    page_id INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    revision INTEGER NOT NULL,  -- the one that was read
    template TEXT NOT NULL,  -- this and the field are '' in prose
    field TEXT NOT NULL,
    text TEXT NOT NULL,  -- the sentence, or the field's wikitext
    UNIQUE (page_id, entry, template, field, text)
);
CREATE INDEX repeats_by_entry ON repeats (entry);

-- How many sentences of another article state each side of an entry.
CREATE TABLE article_hits (
    entry INTEGER NOT NULL,
    page_id INTEGER NOT NULL,
    old INTEGER NOT NULL,
    new INTEGER NOT NULL,
    PRIMARY KEY (entry, page_id)
) WITHOUT ROWID;
CREATE INDEX article_hits_by_page ON article_hits (page_id);

ALTER TABLE entries ADD cues TEXT NOT NULL DEFAULT '';  -- JSON: the words by which a text is searched for it
ALTER TABLE entries ADD depth INTEGER NOT NULL DEFAULT 0;  -- this and the next: the size of its parse
ALTER TABLE entries ADD edges INTEGER NOT NULL DEFAULT 0;

-- A claim's parts get names. Until `mine` has judged an entry again, it counts as about someone living.
UPDATE entries SET
    claim = json_object(
        'frame', json_extract(claim, '$[0]'),
        'new_frame', json_extract(claim, '$[0]'),
        'wrong', json_extract(claim, '$[1]'),
        'right', json_extract(claim, '$[2]'),
        'sentence', json_extract(claim, '$[3]'),
        'topic', json_extract(claim, '$[4]'),
        'verb', json_extract(claim, '$[5]'),
        'passive', json_extract(claim, '$[6]'),
        'person', json_extract(claim, '$[8]'),
        'field', json_extract(claim, '$[9]'),
        'nested', json_extract(claim, '$[10]')
    ),
    cues = json_object(
        'subject', json_array(anchor), 'topic', json_array(), 'wrong', json_array(value), 'right', json_array()
    ),
    living = 1,
    announced = 0;
UPDATE verdicts SET analysis = NULL;
INSERT OR IGNORE INTO pending SELECT DISTINCT 'mine', page_id FROM verdicts;
DROP INDEX entries_by_key;
ALTER TABLE entries DROP anchor;
ALTER TABLE entries DROP value;

-- A finding rests on a repeat and its entry, so the detectors look again when either changes.
CREATE TRIGGER detect_new_repeat AFTER INSERT ON repeats BEGIN
    INSERT INTO pending VALUES ('stale', new.page_id) ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER detect_lost_repeat AFTER DELETE ON repeats BEGIN
    INSERT INTO pending VALUES ('stale', old.page_id) ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER detect_changed_entry AFTER UPDATE OF confidence, living, due ON entries BEGIN
    INSERT INTO pending SELECT 'stale', page_id FROM repeats WHERE entry = new.id ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER withdraw_repeats AFTER DELETE ON entries BEGIN
    DELETE FROM repeats WHERE entry = old.id;
    DELETE FROM article_hits WHERE entry = old.id;
END;

CREATE TRIGGER hide_repeats AFTER INSERT ON revisions WHEN new.hidden BEGIN
    DELETE FROM repeats WHERE page_id = new.page_id AND revision = new.id;
END;

CREATE TRIGGER forget_corrections AFTER UPDATE OF gone ON pages WHEN new.gone BEGIN
    DELETE FROM verdicts WHERE page_id = new.id;
    DELETE FROM repeats WHERE page_id = new.id;
    DELETE FROM article_hits WHERE page_id = new.id;
END;

UPDATE pages SET gone = 1 WHERE gone;
