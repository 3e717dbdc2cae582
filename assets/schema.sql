-- `rules` is the key of a rule set (filing.key_of), and `name` what its table was called.
-- Money that is paid is an exact fraction, as text.
-- `state` is a decision state as numbered in engine/game/states.py; moves are as in moves.py.

CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);

-- The last change of each run that is in this database, so that none is made twice.
CREATE TABLE applied (run TEXT PRIMARY KEY, number INTEGER NOT NULL) WITHOUT ROWID;

-- Each rule set that has a record, with the name that it was last played under.
CREATE TABLE rule_sets (rules TEXT PRIMARY KEY, name TEXT NOT NULL);

-- `token` names a round in every copy of the database.
-- `cards` is the shoe from the round's first card on, so that others can play the same round.
-- `agent_moves` is a JSON list of the places in `moves` where the agent moved for the player.
-- `conditions` is as in conditions.py. Without them a round is judged as off the top of the shoe.
CREATE TABLE unfinished (
    token TEXT PRIMARY KEY, seat INTEGER NOT NULL, rules TEXT NOT NULL, name TEXT NOT NULL,
    cards TEXT NOT NULL, moves TEXT NOT NULL, spare_bets REAL NOT NULL, bet INTEGER NOT NULL,
    agent_moves TEXT NOT NULL, stake REAL NOT NULL, conditions TEXT
);

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY, token TEXT NOT NULL UNIQUE, rules TEXT NOT NULL, name TEXT NOT NULL,
    played_at REAL NOT NULL,
    cards TEXT NOT NULL, moves TEXT NOT NULL, spare_bets REAL NOT NULL, bet INTEGER NOT NULL,
    agent_moves TEXT NOT NULL,
    result TEXT NOT NULL, agent_result TEXT NOT NULL, judged INTEGER NOT NULL, conditions TEXT
);
CREATE INDEX rounds_to_judge ON rounds (rules) WHERE NOT judged;

-- Running totals after each judged round, so that any span of history costs two look-ups.
CREATE TABLE totals (
    rules TEXT, round_id INTEGER NOT NULL,
    hands INTEGER, decisions INTEGER NOT NULL, mistakes INTEGER NOT NULL, cost REAL NOT NULL,
    result REAL NOT NULL, agent REAL NOT NULL, perfect REAL NOT NULL,
    edge REAL NOT NULL, skill REAL NOT NULL,
    PRIMARY KEY (rules, hands)
) WITHOUT ROWID;

CREATE TABLE habits (
    rules TEXT, state INTEGER, move INTEGER, best INTEGER,
    times INTEGER NOT NULL, cost REAL NOT NULL,
    PRIMARY KEY (rules, state, move, best)
) WITHOUT ROWID;

-- `memory` is an fsrs card as JSON.
CREATE TABLE drills (
    rules TEXT, state INTEGER, memory TEXT NOT NULL, answered_at REAL NOT NULL, due REAL NOT NULL,
    answers INTEGER NOT NULL, misses INTEGER NOT NULL, seconds REAL NOT NULL,
    PRIMARY KEY (rules, state)
) WITHOUT ROWID;

CREATE TABLE streaks (rules TEXT PRIMARY KEY, current INTEGER NOT NULL, best INTEGER NOT NULL);

-- `tags` are a count system's, and `kind` is one of counting.COUNT_KINDS.
-- `quickest` is the time of the quickest right answer without hints. `latest` has a 1 for each of
-- the last answers that was right and a 0 for each miss, oldest first.
CREATE TABLE count_answers (
    rules TEXT, tags TEXT, kind TEXT,
    answers INTEGER NOT NULL, misses INTEGER NOT NULL, seconds REAL NOT NULL,
    quickest REAL, latest TEXT NOT NULL,
    PRIMARY KEY (rules, tags, kind)
) WITHOUT ROWID;

-- Each index's schedule, as in `drills`. `choice` is its cell and its two moves.
CREATE TABLE index_drills (
    rules TEXT, tags TEXT, choice TEXT,
    memory TEXT NOT NULL, answered_at REAL NOT NULL, due REAL NOT NULL,
    PRIMARY KEY (rules, tags, choice)
) WITHOUT ROWID;

-- Bets and index plays made at the table with the count on. See table_counting.py.
CREATE TABLE table_bets (
    rules TEXT, tags TEXT, true_count INTEGER,
    times INTEGER NOT NULL, too_low INTEGER NOT NULL, too_high INTEGER NOT NULL,
    PRIMARY KEY (rules, tags, true_count)
) WITHOUT ROWID;

CREATE TABLE table_indices (
    rules TEXT, tags TEXT, choice TEXT,
    times INTEGER NOT NULL, misses INTEGER NOT NULL, cost REAL NOT NULL,
    PRIMARY KEY (rules, tags, choice)
) WITHOUT ROWID;
