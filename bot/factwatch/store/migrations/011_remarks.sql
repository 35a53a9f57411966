-- A line of the ignore page that could mean two things never takes effect, even once only one is left.
ALTER TABLE ignore_lines ADD unclear TEXT NOT NULL DEFAULT '';  -- the name of the message that says why
