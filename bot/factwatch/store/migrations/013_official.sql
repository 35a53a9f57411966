-- What each release of an official source says of each subject.
CREATE TABLE official_records (
    source TEXT NOT NULL,  -- its name in the profile
    key TEXT NOT NULL,
    release TEXT NOT NULL,  -- a later one sorts last
    record TEXT NOT NULL,  -- JSON
    PRIMARY KEY (source, key, release)
);

-- The codes and names that lead to a subject.
CREATE TABLE official_codes (
    source TEXT NOT NULL,
    code TEXT NOT NULL,
    key TEXT NOT NULL,
    PRIMARY KEY (source, code, key)
) WITHOUT ROWID;

-- What was asked of the sources' services, so that nothing is fetched twice.
CREATE TABLE official_requests (
    address TEXT PRIMARY KEY,  -- without any key
    asked_at INTEGER NOT NULL,
    was_found INTEGER NOT NULL,
    etag TEXT NOT NULL,
    modified TEXT NOT NULL  -- as the header Last-Modified gave it
) WITHOUT ROWID;
