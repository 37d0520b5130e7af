-- docs/formats.md describes these tables.

CREATE TABLE campaigns (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    home   TEXT NOT NULL,
    seed   BLOB NOT NULL,
    -- The last roll number and the last id handed out. Neither ever rewinds.
    rolls  INTEGER NOT NULL DEFAULT 0,
    serial INTEGER NOT NULL DEFAULT 0,
    -- How many steps have been taken and not undone.
    steps  INTEGER NOT NULL DEFAULT 0,
    -- The next nudge or deadline, in Unix seconds.
    due         INTEGER,
    due_channel INTEGER
) STRICT;
CREATE INDEX campaigns_by_due ON campaigns (due) WHERE due IS NOT NULL;
CREATE INDEX campaigns_by_home ON campaigns (home);

-- Channel 0 stands for every channel that has no campaign of its own.
CREATE TABLE bindings (
    home     TEXT NOT NULL,
    channel  INTEGER NOT NULL,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    PRIMARY KEY (home, channel)
) STRICT, WITHOUT ROWID;
CREATE INDEX bindings_by_campaign ON bindings (campaign);

CREATE TABLE records (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    name     TEXT NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (campaign, name)
) STRICT, WITHOUT ROWID;

-- The only link from the journal to a Discord user.
CREATE TABLE people (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    user INTEGER NOT NULL UNIQUE
) STRICT;

CREATE TABLE journal (
    id          INTEGER PRIMARY KEY,
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    interaction INTEGER NOT NULL UNIQUE,
    at          INTEGER NOT NULL,
    channel     INTEGER NOT NULL,
    person      INTEGER NOT NULL,
    command     TEXT NOT NULL,
    audience    TEXT NOT NULL CHECK (audience IN ('everyone', 'person', 'gms')),
    summary     TEXT NOT NULL,
    -- What the person wrote themselves, apart so that it can be erased.
    words       TEXT,
    rolls       TEXT,
    -- The characters in the scene, where that is not simply whoever reads the channel.
    witnesses   TEXT,
    undone      INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX journal_by_campaign ON journal (campaign);

-- A ring: step n takes the slot of step n - 50.
CREATE TABLE before_images (
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    slot        INTEGER NOT NULL,
    step        INTEGER NOT NULL,
    interaction INTEGER NOT NULL,
    -- It rolled dice or revealed something, so only a GM may undo it.
    guarded     INTEGER NOT NULL,
    records     TEXT NOT NULL,
    PRIMARY KEY (campaign, slot)
) STRICT, WITHOUT ROWID;

-- The buttons and menu entries in the replies to one interaction.
CREATE TABLE offers (
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    interaction INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    channel     INTEGER NOT NULL,
    body        TEXT NOT NULL,
    PRIMARY KEY (campaign, interaction)
) STRICT, WITHOUT ROWID;

-- Numbers for the users and channels that are named at the terminal.
CREATE TABLE terminal_names (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
) STRICT;
