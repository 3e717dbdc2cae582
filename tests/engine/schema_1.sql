-- A database as version 0.1.0 wrote it. Every later release must open it: never edit this file.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE drills (
    rules TEXT, state INTEGER, memory TEXT NOT NULL, due REAL NOT NULL,
    answers INTEGER NOT NULL, misses INTEGER NOT NULL, seconds REAL NOT NULL,
    PRIMARY KEY (rules, state)
) WITHOUT ROWID;
INSERT INTO "drills" VALUES('vegas-strip',134,'{"card_id": 134, "state": 1, "step": 0, "stability": 0.212, "difficulty": 6.4133, "due": "2027-01-02T16:12:02.662937+00:00", "last_review": "2027-01-02T16:11:52.662937+00:00"}',1.79890632266293692582e+09,1,1,3.0);
INSERT INTO "drills" VALUES('vegas-strip',174,'{"card_id": 174, "state": 2, "step": null, "stability": 8.2956, "difficulty": 1.0, "due": "2027-01-08T16:11:52.662630+00:00", "last_review": "2027-01-02T16:11:52.662630+00:00"}',1799424712.66263,1,0,1.0);
CREATE TABLE habits (
    rules TEXT, state INTEGER, move INTEGER, best INTEGER,
    times INTEGER NOT NULL, cost REAL NOT NULL,
    PRIMARY KEY (rules, state, move, best)
) WITHOUT ROWID;
INSERT INTO "habits" VALUES('downtown decks=4',128,0,1,1,1.55283867277110299021e-01);
INSERT INTO "habits" VALUES('vegas-strip',98,1,1,1,0.0);
INSERT INTO "habits" VALUES('vegas-strip',126,0,1,1,0.239632311643458);
INSERT INTO "habits" VALUES('vegas-strip',138,1,1,1,0.0);
INSERT INTO "habits" VALUES('vegas-strip',159,4,1,1,2.39096934053220633309e-02);
INSERT INTO "habits" VALUES('vegas-strip',818,0,0,1,0.0);
INSERT INTO "habits" VALUES('vegas-strip',838,0,0,1,0.0);
INSERT INTO "habits" VALUES('vegas-strip',1280,6,5,1,3.39805825242718850809e-02);
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY, rules TEXT NOT NULL, played_at REAL NOT NULL,
    cards TEXT NOT NULL, moves TEXT NOT NULL, spare_bets REAL NOT NULL, bet INTEGER NOT NULL,
    result TEXT NOT NULL, agent_result TEXT NOT NULL, judged INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "rounds" VALUES(1,'downtown decks=4',1.79890631217167615892e+09,'AkFdezpCmnovMmyGKJmHxuvzHkGVBajCixhDxZTUdcSibiVbdoQIiSfZqQYBUWgWLLWtBtsolXHIgTRzZJesanNEcRfOQpXxSDqKAYOYSDFBFbRLNHhuMqjcopvWzGle','stand',8.0,10,'-10','-10',1);
INSERT INTO "rounds" VALUES(2,'vegas-strip',1.79890631261742377274e+09,'UMSTIKQPTMgNKfljORhrCwdgkTmbQBTtiMlBpOXRiQKVYYWsipHrYEFiwPwGZtFGniZTvXVXCDneDamzkvVthRXvaWVAhfryBcaVHsCxzxSxcsPjebyobOvyJrMNUSOK','insure,surrender',8.0,10,'-10','-10',1);
INSERT INTO "rounds" VALUES(3,'vegas-strip',1.79890631261854219433e+09,'IKQPTMgNKfljORhrCwdgkTmbQBTtiMlBpOXRiQKVYYWsipHrYEFiwPwGZtFGniZTvXVXCDneDamzkvVthRXvaWVAhfryBcaVHsCxzxSxcsPjebyobOvyJrMNUSOKjupD','hit,stand',8.0,10,'-10','-10',1);
INSERT INTO "rounds" VALUES(4,'vegas-strip',1.798906312619263649e+09,'MgNKfljORhrCwdgkTmbQBTtiMlBpOXRiQKVYYWsipHrYEFiwPwGZtFGniZTvXVXCDneDamzkvVthRXvaWVAhfryBcaVHsCxzxSxcsPjebyobOvyJrMNUSOKjupDPEefy','stand',8.0,10,'-10','0',1);
INSERT INTO "rounds" VALUES(5,'vegas-strip',1.79890631261990332602e+09,'fljORhrCwdgkTmbQBTtiMlBpOXRiQKVYYWsipHrYEFiwPwGZtFGniZTvXVXCDneDamzkvVthRXvaWVAhfryBcaVHsCxzxSxcsPjebyobOvyJrMNUSOKjupDPEefyLbHG','hit,stand',8.0,10,'10','-10',1);
INSERT INTO "rounds" VALUES(6,'vegas-strip',1.7989063126206719875e+09,'hrCwdgkTmbQBTtiMlBpOXRiQKVYYWsipHrYEFiwPwGZtFGniZTvXVXCDneDamzkvVthRXvaWVAhfryBcaVHsCxzxSxcsPjebyobOvyJrMNUSOKjupDPEefyLbHGOELHW','hit,hit',8.0,10,'-10','20',0);
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('bankroll','"960"');
INSERT INTO "settings" VALUES('theme','"light"');
INSERT INTO "settings" VALUES('rules','"vegas-strip"');
INSERT INTO "settings" VALUES('coach','"feedback"');
INSERT INTO "settings" VALUES('bet','25');
INSERT INTO "settings" VALUES('learning','{"method": "epsilon-soft", "prediction": "first-visit", "epsilon": 0.2, "alpha": null, "gamma": 1.0, "every_visit": false}');
CREATE TABLE streaks (rules TEXT PRIMARY KEY, current INTEGER NOT NULL, best INTEGER NOT NULL);
INSERT INTO "streaks" VALUES('vegas-strip',0,1);
CREATE TABLE totals (
    rules TEXT, round_id INTEGER NOT NULL,
    hands INTEGER, decisions INTEGER NOT NULL, mistakes INTEGER NOT NULL, cost REAL NOT NULL,
    result REAL NOT NULL, agent REAL NOT NULL, perfect REAL NOT NULL,
    edge REAL NOT NULL, skill REAL NOT NULL,
    PRIMARY KEY (rules, hands)
) WITHOUT ROWID;
INSERT INTO "totals" VALUES('downtown decks=4',1,1,1,1,1.55283867277110299021e-01,-10.0,-10.0,10.0,-5.61733248455882627769e-02,-1.54290274549823624994e+00);
INSERT INTO "totals" VALUES('vegas-strip',2,1,2,2,5.78902759295939484118e-02,-10.0,-10.0,-10.0,-3.317037989226841177e-02,-5.78902759295939484118e-01);
INSERT INTO "totals" VALUES('vegas-strip',3,2,4,2,5.78902759295939484118e-02,-20.0,-20.0,-20.0,-6.634075978453682354e-02,-5.78902759295939484118e-01);
INSERT INTO "totals" VALUES('vegas-strip',4,3,5,3,2.97522587573051944254e-01,-30.0,-20.0,-20.0,-9.95111396768052353101e-02,-2.97522587573051922049e+00);
INSERT INTO "totals" VALUES('vegas-strip',5,4,7,3,2.97522587573051944254e-01,-20.0,-30.0,-10.0,-1.3268151956907364708e-01,-2.97522587573051922049e+00);
CREATE TABLE unfinished (
    seat INTEGER, rules TEXT, cards TEXT NOT NULL, moves TEXT NOT NULL,
    spare_bets REAL NOT NULL, bet INTEGER NOT NULL,
    PRIMARY KEY (seat, rules)
);
INSERT INTO "unfinished" VALUES(0,'vegas-strip','kTmbQBTtiMlBpOXRiQKVYYWsipHrYEFiwPwGZtFGniZTvXVXCDneDamzkvVthRXvaWVAhfryBcaVHsCxzxSxcsPjebyobOvyJrMNUSOKjupDPEefyLbHGOELHWLgDprB','',8.0,10);
CREATE INDEX rounds_to_judge ON rounds (rules) WHERE NOT judged;
COMMIT;
