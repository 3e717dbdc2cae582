-- Written by version 0.1.0: five rule sets, two of which differ only in the cut card.
-- schema_1_mixed.json is what its `stats --json` said of it. Never edit either file.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE drills (
    rules TEXT, state INTEGER, memory TEXT NOT NULL, due REAL NOT NULL,
    answers INTEGER NOT NULL, misses INTEGER NOT NULL, seconds REAL NOT NULL,
    PRIMARY KEY (rules, state)
) WITHOUT ROWID;
INSERT INTO "drills" VALUES('gym-v0',134,'{"card_id": 134, "state": 1, "step": 0, "stability": 0.212, "difficulty": 6.4133, "due": "2027-01-03T03:04:09.353714+00:00", "last_review": "2027-01-03T03:03:59.353714+00:00"}',1.79894544935371398924e+09,1,1,2.0);
INSERT INTO "drills" VALUES('textbook',134,'{"card_id": 134, "state": 1, "step": 1, "stability": 0.24668918777567272, "difficulty": 6.402115069296838, "due": "2027-01-03T03:06:54.515096+00:00", "last_review": "2027-01-03T03:03:54.515096+00:00"}',1.79894561451509594918e+09,2,1,6.0);
INSERT INTO "drills" VALUES('vegas-strip',134,'{"card_id": 134, "state": 1, "step": 1, "stability": 0.24668918777567272, "difficulty": 6.402115069296838, "due": "2027-01-03T03:06:53.358212+00:00", "last_review": "2027-01-03T03:03:53.358212+00:00"}',1.79894561335821199414e+09,2,1,6.0);
INSERT INTO "drills" VALUES('vegas-strip',174,'{"card_id": 174, "state": 2, "step": null, "stability": 13.046064691177454, "difficulty": 1.0, "due": "2027-01-15T03:03:53.358400+00:00", "last_review": "2027-01-03T03:03:53.358400+00:00"}',1799982233.3584,2,0,2.0);
INSERT INTO "drills" VALUES('vegas-strip cut_card=100',134,'{"card_id": 134, "state": 1, "step": 1, "stability": 0.24668918777567272, "difficulty": 6.402115069296838, "due": "2027-01-03T03:06:54.504190+00:00", "last_review": "2027-01-03T03:03:54.504190+00:00"}',1798945614.50419,2,1,6.0);
CREATE TABLE habits (
    rules TEXT, state INTEGER, move INTEGER, best INTEGER,
    times INTEGER NOT NULL, cost REAL NOT NULL,
    PRIMARY KEY (rules, state, move, best)
) WITHOUT ROWID;
INSERT INTO "habits" VALUES('downtown decks=8',77,0,1,1,2.54249923156424750825e-01);
INSERT INTO "habits" VALUES('downtown decks=8',128,1,1,1,0.0);
INSERT INTO "habits" VALUES('downtown decks=8',137,1,1,1,0.0);
INSERT INTO "habits" VALUES('downtown decks=8',138,2,1,1,4.39434040564532113481e-01);
INSERT INTO "habits" VALUES('downtown decks=8',163,2,0,1,0.738135770544344);
INSERT INTO "habits" VALUES('downtown decks=8',188,0,0,1,0.0);
INSERT INTO "habits" VALUES('downtown decks=8',557,3,1,1,1.18826198316030640089e-01);
INSERT INTO "habits" VALUES('downtown decks=8',807,0,1,1,3.0271747180546149103e-02);
INSERT INTO "habits" VALUES('textbook',158,1,1,1,0.0);
INSERT INTO "habits" VALUES('textbook',159,0,1,1,1.54912441634374564713e-01);
INSERT INTO "habits" VALUES('textbook',175,1,0,1,3.76676842394869149099e-01);
INSERT INTO "habits" VALUES('textbook',177,0,0,1,0.0);
INSERT INTO "habits" VALUES('textbook',184,1,0,1,8.90922963139111456776e-01);
INSERT INTO "habits" VALUES('textbook',203,1,0,1,1.52484016551008672024e+00);
INSERT INTO "habits" VALUES('vegas-strip',108,4,1,1,5.26194338777700831855e-01);
INSERT INTO "habits" VALUES('vegas-strip',117,0,2,1,7.73311955683968266228e-01);
INSERT INTO "habits" VALUES('vegas-strip',134,1,0,1,0.0803070472543734);
INSERT INTO "habits" VALUES('vegas-strip',136,2,1,1,3.68921779711802677592e-01);
INSERT INTO "habits" VALUES('vegas-strip',152,4,0,1,2.92020627901460549935e-01);
INSERT INTO "habits" VALUES('vegas-strip',485,0,1,1,4.66086367008086810415e-01);
INSERT INTO "habits" VALUES('vegas-strip',804,0,0,1,0.0);
INSERT INTO "habits" VALUES('vegas-strip cut_card=100',119,2,1,1,2.56473358427238562473e-02);
INSERT INTO "habits" VALUES('vegas-strip cut_card=100',123,1,0,1,2.49879447123906306416e-02);
INSERT INTO "habits" VALUES('vegas-strip cut_card=100',148,0,1,1,7.37204675310895174433e-02);
INSERT INTO "habits" VALUES('vegas-strip cut_card=100',169,0,4,1,1.64825149207396548511e-01);
INSERT INTO "habits" VALUES('vegas-strip cut_card=100',620,4,0,1,1.13788484902724240654e+00);
INSERT INTO "habits" VALUES('vegas-strip cut_card=100',627,2,0,1,2.45495065620618);
INSERT INTO "habits" VALUES('vegas-strip cut_card=100',813,0,0,1,0.0);
INSERT INTO "habits" VALUES('vegas-strip cut_card=100',1280,5,5,1,0.0);
INSERT INTO "habits" VALUES('vegas-strip cut_card=100',1280,6,5,1,3.39805825242718850809e-02);
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY, rules TEXT NOT NULL, played_at REAL NOT NULL,
    cards TEXT NOT NULL, moves TEXT NOT NULL, spare_bets REAL NOT NULL, bet INTEGER NOT NULL,
    result TEXT NOT NULL, agent_result TEXT NOT NULL, judged INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "rounds" VALUES(1,'vegas-strip',1.79894542817376899713e+09,'PRbYovbgBWYjktAVeUhAOyapfYwsSdviPtduiKtlKmNWfMUsvKZTdPLqXmeOnaFMQImQZoEEdTtDupErxfZRqpgVNXfqlGRjNpHYkqBkVmJCDjBGWyiClztnxqtcxCiy','hit,stand',8.0,10,'-10','-5',1);
INSERT INTO "rounds" VALUES(2,'vegas-strip',1.79894542817483830453e+09,'bgBWYjktAVeUhAOyapfYwsSdviPtduiKtlKmNWfMUsvKZTdPLqXmeOnaFMQImQZoEEdTtDupErxfZRqpgVNXfqlGRjNpHYkqBkVmJCDjBGWyiClztnxqtcxCiyDRNZjL','double',8.0,10,'-20','-5',1);
INSERT INTO "rounds" VALUES(3,'vegas-strip',1.79894542817546558384e+09,'jktAVeUhAOyapfYwsSdviPtduiKtlKmNWfMUsvKZTdPLqXmeOnaFMQImQZoEEdTtDupErxfZRqpgVNXfqlGRjNpHYkqBkVmJCDjBGWyiClztnxqtcxCiyDRNZjLXNKPo','surrender',8.0,10,'-5','-10',1);
INSERT INTO "rounds" VALUES(4,'vegas-strip cut_card=100',1.79894542986126470566e+09,'wNYiczjEmjMEMHNWCKUseMbKHdrHfnVvtNWKhPimwZkAXtvtuyVGIxxQFsbCDDYifLjGbCJjyZTdcLYWQqkWwZIRhaCofhgPsfNoEBBGRkloHTjqeenXmSLBuTArAlDq','surrender',8.0,10,'-5','-10',1);
INSERT INTO "rounds" VALUES(5,'vegas-strip cut_card=100',1.79894542986370754239e+09,'czjEmjMEMHNWCKUseMbKHdrHfnVvtNWKhPimwZkAXtvtuyVGIxxQFsbCDDYifLjGbCJjyZTdcLYWQqkWwZIRhaCofhgPsfNoEBBGRkloHTjqeenXmSLBuTArAlDqzObd','decline,stand',8.0,10,'-10','20',1);
INSERT INTO "rounds" VALUES(6,'vegas-strip cut_card=100',1.79894542986464118952e+09,'EMHNWCKUseMbKHdrHfnVvtNWKhPimwZkAXtvtuyVGIxxQFsbCDDYifLjGbCJjyZTdcLYWQqkWwZIRhaCofhgPsfNoEBBGRkloHTjqeenXmSLBuTArAlDqzObdYgBsuiI','insure,double',8.0,10,'15','-5',1);
INSERT INTO "rounds" VALUES(7,'textbook',1.79894542988231635098e+09,'bZQkuetHuTFrYTTQvrmdfLYLkfLPMicLCzDRnfsGcUcPrjpGCLgfuxcERcQInfNaMjKWRDLsULoZamyIhrYuOhXFgQyRvcPNZjQEWAIDPcxgYpYZPQJHkxmahnjUAmKo','stand',8.0,1,'-1','-1',1);
INSERT INTO "rounds" VALUES(8,'textbook',1.79894542988295865057e+09,'tHuTFrYTTQvrmdfLYLkfLPMicLCzDRnfsGcUcPrjpGCLgfuxcERcQInfNaMjKWRDLsULoZamyIhrYuOhXFgQyRvcPNZjQEWAIDPcxgYpYZPQJHkxmahnjUAmKonwjNUt','stand',8.0,1,'0','0',1);
INSERT INTO "rounds" VALUES(9,'textbook',1.79894542988352584833e+09,'FrYTTQvrmdfLYLkfLPMicLCzDRnfsGcUcPrjpGCLgfuxcERcQInfNaMjKWRDLsULoZamyIhrYuOhXFgQyRvcPNZjQEWAIDPcxgYpYZPQJHkxmahnjUAmKonwjNUtLSmx','hit',8.0,1,'-1','-1',1);
INSERT INTO "rounds" VALUES(10,'downtown decks=8',1.798945431397613287e+09,'IHbBVbcekbVzCGvtKDMogYHpHfgwgZpPjjZaXfvLxwBHAaITRwmdqmfuFevzUJSbcvGAlqRZhKURGNprISNpTDOjhOgyLvYgdlteiSnxFOJvIbEUiXnToLEhqBQJnrVF','split,hit,stand,stand',8.0,10,'-20','-10',1);
INSERT INTO "rounds" VALUES(11,'downtown decks=8',1.798945431400273323e+09,'ekbVzCGvtKDMogYHpHfgwgZpPjjZaXfvLxwBHAaITRwmdqmfuFevzUJSbcvGAlqRZhKURGNprISNpTDOjhOgyLvYgdlteiSnxFOJvIbEUiXnToLEhqBQJnrVFirXmjxs','double',8.0,10,'-20','10',1);
INSERT INTO "rounds" VALUES(12,'downtown decks=8',1.7989454314009287357e+09,'GvtKDMogYHpHfgwgZpPjjZaXfvLxwBHAaITRwmdqmfuFevzUJSbcvGAlqRZhKURGNprISNpTDOjhOgyLvYgdlteiSnxFOJvIbEUiXnToLEhqBQJnrVFirXmjxsSVmNsT','stand',8.0,10,'0','-20',1);
INSERT INTO "rounds" VALUES(13,'vegas-strip',1.79894543335576558113e+09,'VCXqxSZdyuDEPWNYqpxliqgcgEgxIvoftTDSSMwythzxxAGXaPchJRmAoYrMUgdNGuVFnwNQWRYtBwAanKFteOvBHabZEnukmOdlojXsNVTyaLskGlvmYziZpDwqWKXr','surrender',8.0,10,'-5','10',1);
INSERT INTO "rounds" VALUES(14,'vegas-strip',1.79894543335671567912e+09,'xSZdyuDEPWNYqpxliqgcgEgxIvoftTDSSMwythzxxAGXaPchJRmAoYrMUgdNGuVFnwNQWRYtBwAanKFteOvBHabZEnukmOdlojXsNVTyaLskGlvmYziZpDwqWKXrrrPT','stand',8.0,10,'-10','-5',1);
INSERT INTO "rounds" VALUES(15,'vegas-strip',1.79894543335748887061e+09,'yuDEPWNYqpxliqgcgEgxIvoftTDSSMwythzxxAGXaPchJRmAoYrMUgdNGuVFnwNQWRYtBwAanKFteOvBHabZEnukmOdlojXsNVTyaLskGlvmYziZpDwqWKXrrrPTHAcb','stand',8.0,10,'-10','-5',1);
INSERT INTO "rounds" VALUES(16,'vegas-strip cut_card=100',1.79894543450059771544e+09,'oqYAQyLuxVDpYGrqCcCNwdXLlAPccgPCWFSxpBEOZwNfJljyYfVhFongzaMOsbzjIlKjhfASEiefgTfMviVpwOUdlJmKsnDymKyiRgZxNdHvMHHoBfdCRGFZhGIKTSjZ','hit,stand',8.0,10,'-10','-5',1);
INSERT INTO "rounds" VALUES(17,'vegas-strip cut_card=100',1.79894543450149369239e+09,'LuxVDpYGrqCcCNwdXLlAPccgPCWFSxpBEOZwNfJljyYfVhFongzaMOsbzjIlKjhfASEiefgTfMviVpwOUdlJmKsnDymKyiRgZxNdHvMHHoBfdCRGFZhGIKTSjZKQFGyn','double',8.0,10,'-20','-5',1);
INSERT INTO "rounds" VALUES(18,'vegas-strip cut_card=100',1.79894543450355792043e+09,'pYGrqCcCNwdXLlAPccgPCWFSxpBEOZwNfJljyYfVhFongzaMOsbzjIlKjhfASEiefgTfMviVpwOUdlJmKsnDymKyiRgZxNdHvMHHoBfdCRGFZhGIKTSjZKQFGynmJSzm','stand',8.0,10,'-10','-5',1);
INSERT INTO "rounds" VALUES(19,'textbook',1.79894543451059937475e+09,'jsHGpMxsGvQdvJvoEirQPblOFbVGyjPlFlEEKKCtiLazRVLnvQVgthlgjNRLmqcCfVDRijzXrUnBOGpGrZkmzZRWWsUgwgVwnxgkkXAdIzWLhjnKGxehzzJHulestnKr','hit',8.0,1,'1','1',1);
INSERT INTO "rounds" VALUES(20,'textbook',1.79894543451118135452e+09,'MxsGvQdvJvoEirQPblOFbVGyjPlFlEEKKCtiLazRVLnvQVgthlgjNRLmqcCfVDRijzXrUnBOGpGrZkmzZRWWsUgwgVwnxgkkXAdIzWLhjnKGxehzzJHulestnKrIqFCN','hit',8.0,1,'-1','-1',1);
INSERT INTO "rounds" VALUES(21,'textbook',1.79894543451169681546e+09,'QdvJvoEirQPblOFbVGyjPlFlEEKKCtiLazRVLnvQVgthlgjNRLmqcCfVDRijzXrUnBOGpGrZkmzZRWWsUgwgVwnxgkkXAdIzWLhjnKGxehzzJHulestnKrIqFCNqFaZe','hit',8.0,1,'-1','-1',1);
INSERT INTO "rounds" VALUES(22,'downtown decks=8',1.79894543932742404933e+09,'VqEyIyyGCuXrSmOXtmdYrznCmhVReGrbgToiwNNpKvbzDyDSaLsntifNOQKeYZxdAjIfqzKZeLBkqpUTCtFAwnmjmDktjTzoJltDFPQkEuShjpxMGtNIEfvZfaPTpgJy','double',8.0,10,'-20','-10',1);
INSERT INTO "rounds" VALUES(23,'downtown decks=8',1.79894543932816529277e+09,'yyGCuXrSmOXtmdYrznCmhVReGrbgToiwNNpKvbzDyDSaLsntifNOQKeYZxdAjIfqzKZeLBkqpUTCtFAwnmjmDktjTzoJltDFPQkEuShjpxMGtNIEfvZfaPTpgJyijeQB','hit',8.0,10,'10','10',1);
INSERT INTO "rounds" VALUES(24,'downtown decks=8',1.79894543932876181603e+09,'XrSmOXtmdYrznCmhVReGrbgToiwNNpKvbzDyDSaLsntifNOQKeYZxdAjIfqzKZeLBkqpUTCtFAwnmjmDktjTzoJltDFPQkEuShjpxMGtNIEfvZfaPTpgJyijeQBsHZvY','hit',8.0,10,'10','20',0);
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('bankroll','"860"');
INSERT INTO "settings" VALUES('rules','"vegas-strip cut_card=100"');
CREATE TABLE streaks (rules TEXT PRIMARY KEY, current INTEGER NOT NULL, best INTEGER NOT NULL);
INSERT INTO "streaks" VALUES('vegas-strip',3,3);
INSERT INTO "streaks" VALUES('vegas-strip cut_card=100',1,1);
INSERT INTO "streaks" VALUES('textbook',1,1);
INSERT INTO "streaks" VALUES('gym-v0',0,0);
CREATE TABLE totals (
    rules TEXT, round_id INTEGER NOT NULL,
    hands INTEGER, decisions INTEGER NOT NULL, mistakes INTEGER NOT NULL, cost REAL NOT NULL,
    result REAL NOT NULL, agent REAL NOT NULL, perfect REAL NOT NULL,
    edge REAL NOT NULL, skill REAL NOT NULL,
    PRIMARY KEY (rules, hands)
) WITHOUT ROWID;
INSERT INTO "totals" VALUES('downtown decks=8',10,1,4,3,4.03347868653001540018e-01,-20.0,-10.0,0.0,-0.0646450230466164,-4.03347868653001562222e+00);
INSERT INTO "totals" VALUES('downtown decks=8',11,2,5,4,8.42781909217533709011e-01,-40.0,0.0,10.0,-1.29290046093232802171e-01,-8.42781846554608193855e+00);
INSERT INTO "totals" VALUES('downtown decks=8',12,3,6,4,8.42781909217533709011e-01,-40.0,-20.0,10.0,-1.93935069139849203256e-01,-8.42781846554608193855e+00);
INSERT INTO "totals" VALUES('downtown decks=8',22,4,7,5,1.5809176797618778032e+00,-60.0,-30.0,20.0,-2.58580092186465604342e-01,-1.58091761709895219922e+01);
INSERT INTO "totals" VALUES('downtown decks=8',23,5,8,5,1.5809176797618778032e+00,-50.0,-20.0,30.0,-0.323225115233082,-1.58091761709895219922e+01);
INSERT INTO "totals" VALUES('textbook',7,1,1,1,1.54912441634374564713e-01,-1.0,-1.0,-1.0,-4.31131054134761410034e-02,-1.54912441634374564713e-01);
INSERT INTO "totals" VALUES('textbook',8,2,2,1,1.54912441634374564713e-01,-1.0,-1.0,-1.0,-8.62262108269522820069e-02,-1.54912441634374564713e-01);
INSERT INTO "totals" VALUES('textbook',9,3,3,2,1.04583540477348613251e+00,-2.0,-2.0,-2.0,-1.29339316240428436888e-01,-1.04583540477348613251e+00);
INSERT INTO "totals" VALUES('textbook',19,4,4,3,1.42251224716835533712e+00,-1.0,-1.0,-2.0,-1.72452421653904564013e-01,-1.42251224716835533712e+00);
INSERT INTO "totals" VALUES('textbook',20,5,5,3,1.42251224716835533712e+00,-2.0,-2.0,-3.0,-2.15565527067380691139e-01,-1.42251224716835533712e+00);
INSERT INTO "totals" VALUES('textbook',21,6,6,4,2.94735241267844205736e+00,-3.0,-3.0,-3.0,-2.58678632480856818265e-01,-2.94735241267844205736e+00);
INSERT INTO "totals" VALUES('vegas-strip',1,1,2,1,0.0803070472543734,-10.0,-5.0,10.0,-3.317037989226841177e-02,-8.03070472543734092951e-01);
INSERT INTO "totals" VALUES('vegas-strip',2,2,3,2,4.49228826966176053581e-01,-30.0,-10.0,0.0,-6.634075978453682354e-02,-4.49228826966176075785e+00);
INSERT INTO "totals" VALUES('vegas-strip',3,3,4,3,9.75423165743876885436e-01,-35.0,-20.0,0.0,-9.95111396768052353101e-02,-9.75120360143385589424e+00);
INSERT INTO "totals" VALUES('vegas-strip',13,4,5,4,1.26744379364533754639e+00,-40.0,-10.0,10.0,-1.3268151956907364708e-01,-1.2671409880448461394e+01);
INSERT INTO "totals" VALUES('vegas-strip',14,5,6,5,1.7335301606534243568e+00,-50.0,-15.0,0.0,-1.65851899461342044972e-01,-1.73322735505293294981e+01);
INSERT INTO "totals" VALUES('vegas-strip',15,6,7,6,2.50684211633739284508e+00,-60.0,-20.0,-20.0,-1.99022279353610442864e-01,-2.50653931073690117159e+01);
INSERT INTO "totals" VALUES('vegas-strip cut_card=100',4,1,1,1,1.13788484902724240654e+00,-5.0,-10.0,10.0,-3.317037989226841177e-02,-1.13788484902724249534e+01);
INSERT INTO "totals" VALUES('vegas-strip cut_card=100',5,2,3,2,1.30270999823463906608e+00,-15.0,10.0,5.0,-6.634075978453682354e-02,-1.30270999823463906608e+01);
INSERT INTO "totals" VALUES('vegas-strip cut_card=100',6,3,5,4,1.36233791660163472414e+00,0.0,5.0,15.0,-9.95111396768052353101e-02,-1.36233791660163490173e+01);
INSERT INTO "totals" VALUES('vegas-strip cut_card=100',16,4,7,5,1.38732586131402535478e+00,-10.0,0.0,25.0,-1.3268151956907364708e-01,-1.38732586131402548803e+01);
INSERT INTO "totals" VALUES('vegas-strip cut_card=100',17,5,8,6,3.84227651752020538111e+00,-30.0,-5.0,35.0,-1.65851899461342044972e-01,-3.84227651752020520348e+01);
INSERT INTO "totals" VALUES('vegas-strip cut_card=100',18,6,9,7,3.91599698505129500958e+00,-40.0,-10.0,45.0,-1.99022279353610442864e-01,-3.91567762574449389489e+01);
CREATE TABLE unfinished (
    seat INTEGER, rules TEXT, cards TEXT NOT NULL, moves TEXT NOT NULL,
    spare_bets REAL NOT NULL, bet INTEGER NOT NULL,
    PRIMARY KEY (seat, rules)
);
INSERT INTO "unfinished" VALUES(0,'vegas-strip','PWNYqpxliqgcgEgxIvoftTDSSMwythzxxAGXaPchJRmAoYrMUgdNGuVFnwNQWRYtBwAanKFteOvBHabZEnukmOdlojXsNVTyaLskGlvmYziZpDwqWKXrrrPTHAcbtfBJ','',8.0,10);
INSERT INTO "unfinished" VALUES(0,'vegas-strip cut_card=100','CcCNwdXLlAPccgPCWFSxpBEOZwNfJljyYfVhFongzaMOsbzjIlKjhfASEiefgTfMviVpwOUdlJmKsnDymKyiRgZxNdHvMHHoBfdCRGFZhGIKTSjZKQFGynmJSzmGdMbQ','',8.0,10);
INSERT INTO "unfinished" VALUES(0,'textbook','oEirQPblOFbVGyjPlFlEEKKCtiLazRVLnvQVgthlgjNRLmqcCfVDRijzXrUnBOGpGrZkmzZRWWsUgwgVwnxgkkXAdIzWLhjnKGxehzzJHulestnKrIqFCNqFaZeiMJJr','',8.0,1);
INSERT INTO "unfinished" VALUES(0,'downtown decks=8','tmdYrznCmhVReGrbgToiwNNpKvbzDyDSaLsntifNOQKeYZxdAjIfqzKZeLBkqpUTCtFAwnmjmDktjTzoJltDFPQkEuShjpxMGtNIEfvZfaPTpgJyijeQBsHZvYSoJUiP','',8.0,10);
CREATE INDEX rounds_to_judge ON rounds (rules) WHERE NOT judged;
COMMIT;
