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
