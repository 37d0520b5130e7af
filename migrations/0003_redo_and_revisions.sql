-- docs/formats.md describes these tables.

-- Whether the table has been shown the hash of the seed.
ALTER TABLE campaigns ADD COLUMN promised INTEGER NOT NULL DEFAULT 1;

-- When the newest timer was started, in Unix seconds. One in the future was started by a wrong clock.
ALTER TABLE campaigns ADD COLUMN timed_from INTEGER;
CREATE INDEX campaigns_by_timed_from ON campaigns (timed_from) WHERE timed_from IS NOT NULL;
UPDATE campaigns SET timed_from = (
    SELECT max(value ->> 'since') FROM records, json_each(iif(json_valid(body), body, '{}'), '$.watches')
    WHERE campaign = campaigns.id AND name = 'timers'
) WHERE due IS NOT NULL;

-- The journal entry that undid the step. Its records are then those that a redo brings back.
ALTER TABLE before_images ADD COLUMN undone INTEGER;

-- Stands for the state of a campaign's records, so that a process can tell whether its parsed copy is still good.
-- It is random, since a count would come round again after a rollback.
ALTER TABLE campaigns ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
UPDATE campaigns SET revision = random();
CREATE TRIGGER record_added AFTER INSERT ON records
BEGIN
    UPDATE campaigns SET revision = random() WHERE id = new.campaign;
END;
CREATE TRIGGER record_changed AFTER UPDATE ON records
BEGIN
    UPDATE campaigns SET revision = random() WHERE id = new.campaign;
END;
CREATE TRIGGER record_removed AFTER DELETE ON records
BEGIN
    UPDATE campaigns SET revision = random() WHERE id = old.campaign;
END;

-- The buttons that are for the step's author alone, and for good. They need no row of their own.
ALTER TABLE journal ADD COLUMN offers TEXT;

-- Offers lie together by how they end, so that those which are over are quick to find, and free whole pages.
ALTER TABLE offers RENAME TO old_offers;
CREATE TABLE offers (
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    -- 0 for good, 1 until play moves on, 2 for an hour.
    life        INTEGER NOT NULL,
    interaction INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    channel     INTEGER NOT NULL,
    body        TEXT NOT NULL,
    PRIMARY KEY (campaign, life, interaction)
) STRICT, WITHOUT ROWID;
CREATE INDEX offers_for_an_hour ON offers (at) WHERE life = 2;

-- An offer about a decision that not even undo can bring back becomes an empty one, which keeps the others' positions.
CREATE TEMP TABLE within_reach (campaign INTEGER, name TEXT, PRIMARY KEY (campaign, name)) WITHOUT ROWID;
INSERT OR IGNORE INTO within_reach
SELECT campaign, name FROM records WHERE name GLOB 'decision/*'
UNION ALL
SELECT campaign, key FROM before_images, json_each(records) WHERE json_valid(records) AND key GLOB 'decision/*';

INSERT INTO offers
SELECT campaign,
       CASE WHEN instr(body, '"command":"campaign-import"') THEN 2
            WHEN instr(body, '"during":') OR NOT instr(body, '"spent":[]') THEN 1
            ELSE 0 END,
       interaction, at, channel,
       iif(instr(body, '"command":"decide"') AND json_valid(body), json_set(body, '$.offers', json((
           SELECT json_group_array(json(iif(
               value ->> '$.call.command' = 'decide' AND NOT EXISTS (
                   SELECT 1 FROM within_reach
                   WHERE campaign = old_offers.campaign AND name = 'decision/' || (value ->> '$.call.args.roll')),
               '{}', value)))
           FROM json_each(body, '$.offers')))), body)
FROM old_offers;
DROP TABLE within_reach;
DROP TABLE old_offers;

-- Discord would not take the step's reply, so the channel has yet to hear of it.
ALTER TABLE journal ADD COLUMN undelivered INTEGER;
CREATE INDEX journal_undelivered ON journal (campaign, channel) WHERE undelivered;

-- Where each card among a campaign's records was posted, so that a typed command or a timer can edit it.
CREATE TABLE messages (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    card     INTEGER NOT NULL,
    message  INTEGER NOT NULL,
    PRIMARY KEY (campaign, card)
) STRICT, WITHOUT ROWID;

-- The campaigns whose cases are still as format 2 stored them. The program rewrites them as it starts.
CREATE TABLE older_cases (campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE) STRICT;
INSERT INTO older_cases SELECT DISTINCT campaign FROM records WHERE name GLOB 'case/*';

-- What a step adds to the story. Steps from before have only their words, in which headings, speakers and deaths
-- can be told by their form.
ALTER TABLE journal ADD COLUMN beats TEXT;
UPDATE journal SET beats = nullif((
    SELECT json_group_array(json_object(kind, iif(kind = 'turn', line, substr(line, 3, instr(substr(line, 3), '**') - 1))))
    FROM (
        SELECT value AS line, CASE
            WHEN command = 'say' THEN iif(key = 0, 'voice', NULL)
            WHEN command GLOB 'scene *' AND value GLOB '[*][*]Scene *' THEN 'scene'
            WHEN command GLOB 'scene *' AND value GLOB '[*][*]Side scene *' THEN 'side_scene'
            WHEN command IN ('story act', 'session start') AND value GLOB '[*][*][ACIS]*' AND (key = 0 OR command != 'story act') THEN 'chapter'
            WHEN command GLOB 'case *' AND value GLOB '[*][*]*[*][*] ·* open' THEN 'chapter'
            WHEN value GLOB '* is [*][*]Dead[*][*].*' THEN 'turn'
        END AS kind
        FROM (SELECT '[' || replace(json_quote(replace(summary, char(10), char(1))), '\u0001', '","') || ']' AS lines),
             json_each(iif(json_valid(lines), lines, '[]'))
    ) WHERE kind IS NOT NULL
), '[]')
WHERE audience = 'everyone'
  AND (command IN ('say', 'scene start', 'scene end', 'session start', 'story act', 'case open', 'case generate', 'case quickstart')
       OR instr(summary, '**Dead**'));
