-- docs/formats.md describes these tables.

-- Every campaign that may hold something of a user's, so that it can be found and erased.
CREATE TABLE members (
    user     INTEGER NOT NULL,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    PRIMARY KEY (user, campaign)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_campaign ON members (campaign);

CREATE TRIGGER meet_people AFTER INSERT ON members
WHEN NOT EXISTS (SELECT 1 FROM people WHERE user = new.user)
BEGIN
    INSERT INTO people (user) VALUES (new.user);
END;

INSERT OR IGNORE INTO members
SELECT user, campaign FROM journal JOIN people ON people.id = person
UNION ALL
SELECT CAST(substr(name, instr(name, '/') + 1) AS INTEGER), campaign FROM records
WHERE name GLOB 'seat/*' OR name GLOB 'recent-rolls/*'
UNION ALL
SELECT CAST(key AS INTEGER), campaign FROM records, json_each(body, '$.favourites') WHERE name = 'story'
UNION ALL
SELECT CAST(atom AS INTEGER), campaign FROM records, json_tree(body)
WHERE type = 'integer' AND (name = 'rights' OR key IN ('player', 'by') OR path GLOB '*read_by*')
UNION ALL
SELECT CAST(atom AS INTEGER), campaign FROM offers, json_tree(body)
WHERE atom IS NOT NULL AND key IN ('viewer', 'only_for', 'user');

DELETE FROM people WHERE user NOT IN (SELECT user FROM members);

-- Nobody is remembered after their last campaign.
CREATE TRIGGER forget_people AFTER DELETE ON members
WHEN NOT EXISTS (SELECT 1 FROM members WHERE user = old.user)
BEGIN
    DELETE FROM people WHERE user = old.user;
END;

-- The servers that the bot has been a member of.
CREATE TABLE servers (
    id          INTEGER PRIMARY KEY,
    -- Another bot's token, run on this file, is in none of them.
    application INTEGER NOT NULL,
    -- When it was removed, in Unix seconds.
    removed     INTEGER
) STRICT;
CREATE INDEX servers_by_removal ON servers (removed) WHERE removed IS NOT NULL;
