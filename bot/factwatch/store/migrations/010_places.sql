-- A finding has a place, and so has each of its premises.
ALTER TABLE findings ADD place TEXT NOT NULL DEFAULT 'field';  -- or sentence, category or argument
ALTER TABLE findings ADD argument TEXT NOT NULL DEFAULT '';
UPDATE findings SET place = 'sentence', box = 0 WHERE field = '';

-- Every page is judged again before a finding is shown, which makes its fix anew.
UPDATE findings SET reasons = (
    SELECT json_group_array(json_set(json_remove(reason.value, '$.patch'), '$.premises', (
        SELECT json_group_array(json_object(
            'place', json_object('kind', 'field', 'box', box, 'field', premise.key), 'text', premise.value
        )) FROM json_each(reason.value, '$.premises') premise
    ))) FROM json_each(reasons) reason
);
