-- docs/reference/formats-and-limits.md describes these tables.

-- A step that also had a result in another channel has an entry there too, which is undone along with it.
ALTER TABLE journal ADD COLUMN part_of INTEGER;
CREATE INDEX journal_parts ON journal (part_of) WHERE part_of IS NOT NULL;

-- Entries before this one are of a campaign that has been imported over, and are not retold.
ALTER TABLE campaigns ADD COLUMN history_from INTEGER NOT NULL DEFAULT 0;
UPDATE campaigns SET history_from = ifnull((
    SELECT max(id) FROM journal
    WHERE campaign = campaigns.id AND command IN ('campaign import', 'campaign-import') AND audience = 'everyone'
), 0);

-- The journal says who has used which channel. Only a step with words or beats says that it was in a thread, so any
-- other channel is taken for a place of its own until it is next used.
CREATE TEMP TABLE threads AS
SELECT campaign, channel, max(beats ->> '$[#-1].thread.of') AS parent, max(beats ->> '$[#-1].thread.is_private') AS is_private
FROM journal WHERE json_valid(beats) AND beats ->> '$[#-1].thread' IS NOT NULL GROUP BY campaign, channel;
CREATE INDEX temp.threads_by_channel ON threads (campaign, channel);

CREATE TEMP TABLE uses AS
SELECT DISTINCT campaign, iif(is_private = 0, parent, channel) AS place, user, 0 AS began
FROM journal LEFT JOIN threads USING (campaign, channel) LEFT JOIN people ON people.id = person
UNION ALL
SELECT campaign, channel, NULL, 0 FROM threads
UNION ALL
SELECT campaign, ifnull(parent, channel), NULL, 1 FROM journal LEFT JOIN threads USING (campaign, channel)
WHERE id IN (SELECT min(id) FROM journal GROUP BY campaign);

INSERT INTO records (campaign, name, body)
SELECT uses.campaign, 'channel/' || place, json_object(
    'kind', json(iif(parent IS NULL, '"channel"', json_object(iif(is_private, 'private_thread', 'thread'), parent))),
    'shared', json(iif(max(began), 'true', 'false')),
    'users', json_group_array(user) FILTER (WHERE user IS NOT NULL))
FROM uses LEFT JOIN threads ON threads.campaign = uses.campaign AND channel = place
GROUP BY uses.campaign, place;
DROP TABLE uses;
DROP TABLE threads;

UPDATE journal SET beats = nullif(json_remove(beats, '$[#-1]'), '[]')
WHERE json_valid(beats) AND beats ->> '$[#-1].thread' IS NOT NULL;
UPDATE journal SET beats = '["note"]' WHERE command = 'case note' AND words IS NOT NULL;
ALTER TABLE journal DROP COLUMN witnesses;

-- Where there is no GM, the bot goes on running the cases that were not a GM's. Those are all of them if the
-- campaign has never had a GM or been imported, and otherwise the newest if it was started since.
CREATE TEMP TABLE left_to_bot AS
SELECT id AS campaign, (
    SELECT json_group_array(number) FROM (
        SELECT CAST(substr(name, 6) AS INTEGER) AS number FROM records
        WHERE records.campaign = open_table.id AND name GLOB 'case/*'
    )
    WHERE last_gm IS NULL OR (last_case > last_gm AND number = (
        SELECT max(CAST(substr(name, 6) AS INTEGER)) FROM records WHERE campaign = open_table.id AND name GLOB 'case/*'))
) AS cases
FROM (
    SELECT id,
           (SELECT max(id) FROM journal WHERE campaign = campaigns.id AND (
               command IN ('consent', 'campaign import', 'campaign-import')
               OR (command IN ('campaign start', 'campaign gm') AND NOT instr(summary, 'is asking for')))) AS last_gm,
           (SELECT max(id) FROM journal WHERE campaign = campaigns.id AND NOT undone
               AND command IN ('case start', 'case open')) AS last_case
    FROM campaigns
    WHERE NOT EXISTS (
        SELECT 1 FROM records
        WHERE campaign = campaigns.id AND name = 'rights' AND (NOT json_valid(body) OR json_array_length(body, '$.gms') > 0))
) AS open_table;

INSERT INTO records (campaign, name, body)
SELECT campaign, 'rights', json_object('left_to_bot', json(cases)) FROM left_to_bot WHERE cases != '[]'
ON CONFLICT DO UPDATE SET body = json_patch(body, excluded.body);
DROP TABLE left_to_bot;

-- A post keeps what it takes to show it again after an edit, and can be found from any of its messages.
ALTER TABLE journal ADD COLUMN post TEXT;
CREATE TABLE post_messages (
    message     INTEGER PRIMARY KEY,
    interaction INTEGER NOT NULL REFERENCES journal (interaction) ON DELETE CASCADE,
    is_webhook  INTEGER NOT NULL
) STRICT;
CREATE INDEX post_messages_by_step ON post_messages (interaction);

-- The recorded channels are read at start, so that a message in any other costs no query.
CREATE INDEX recorded_channels ON records (name) WHERE name GLOB 'channel/*' AND instr(body, '"recorded"');
