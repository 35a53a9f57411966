-- JSON: what was corrected and both values in the bot's own words; NULL unless that can harm nobody.
ALTER TABLE entries ADD brief TEXT;

-- Until now, only the parser gave verdicts. All are given anew, by other rules.
INSERT OR IGNORE INTO meta SELECT 'mined_with', 'parser' FROM verdicts LIMIT 1;
INSERT OR IGNORE INTO pending SELECT DISTINCT 'mine', page_id FROM verdicts;
