-- `rules` is a rule set's name (Rules.name). Money is an exact fraction, as text.
-- `state` is a decision state as numbered in engine/game/hands.py; moves are as in moves.py.

CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);

-- `cards` is the shoe from the round's first card on, so that others can play the same round.
CREATE TABLE unfinished (
    seat INTEGER, rules TEXT, cards TEXT NOT NULL, moves TEXT NOT NULL,
    spare_bets REAL NOT NULL, bet INTEGER NOT NULL,
    PRIMARY KEY (seat, rules)
);

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY, rules TEXT NOT NULL, played_at REAL NOT NULL,
    cards TEXT NOT NULL, moves TEXT NOT NULL, spare_bets REAL NOT NULL, bet INTEGER NOT NULL,
    result TEXT NOT NULL, agent_result TEXT NOT NULL, judged INTEGER NOT NULL DEFAULT 0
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
    rules TEXT, state INTEGER, memory TEXT NOT NULL, due REAL NOT NULL,
    answers INTEGER NOT NULL, misses INTEGER NOT NULL, seconds REAL NOT NULL,
    PRIMARY KEY (rules, state)
) WITHOUT ROWID;

CREATE TABLE streaks (rules TEXT PRIMARY KEY, current INTEGER NOT NULL, best INTEGER NOT NULL);
