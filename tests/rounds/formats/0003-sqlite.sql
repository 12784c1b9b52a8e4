-- Stored format 0003, as the release that added it wrote it. Frozen: every later release must open it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE answers (
	round_id BIGINT NOT NULL,
	user_id BIGINT NOT NULL,
	version INTEGER NOT NULL,
	user_name TEXT NOT NULL,
	answered_at DATETIME NOT NULL,
	text TEXT NOT NULL,
	reason TEXT NOT NULL,
	chance DOUBLE,
	low DOUBLE,
	median DOUBLE,
	high DOUBLE, floored BOOLEAN, shares JSON, asking INTEGER DEFAULT '1' NOT NULL,
	CONSTRAINT pk_answers PRIMARY KEY (round_id, user_id, version),
	CONSTRAINT fk_answers_round_id FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
);
INSERT INTO "answers" VALUES(1400000000000000902,2,1,'member 2','2027-01-01 00:01:00.000000','reds 75','',NULL,NULL,NULL,NULL,NULL,'[0.75, 0.25]',1);
INSERT INTO "answers" VALUES(1400000000000000902,3,1,'member 3','2027-01-01 00:01:00.000000','reds 60','',NULL,NULL,NULL,NULL,NULL,'[0.6, 0.4]',1);
INSERT INTO "answers" VALUES(1400000000000000902,2,2,'member 2','2027-01-01 00:56:00.000000','reds 20','it''s the injury',NULL,NULL,NULL,NULL,NULL,'[0.2, 0.8]',2);
INSERT INTO "answers" VALUES(1400000000000000903,2,1,'member 2','2027-01-01 00:01:00.000000','2028 to 2028','',NULL,740347.0,740499.0,740713.0,0,NULL,1);
INSERT INTO "answers" VALUES(1400000000000000904,2,1,'member 2','2027-01-01 00:01:00.000000','0 to 50','',NULL,0.0,17.2,50.0,1,NULL,1);
CREATE TABLE guilds (
	id BIGINT NOT NULL,
	rounds_opened INTEGER NOT NULL,
	left_at DATETIME,
	CONSTRAINT pk_guilds PRIMARY KEY (id)
);
INSERT INTO "guilds" VALUES(1300000000000000001,4,NULL);
CREATE TABLE members (
	id BIGINT NOT NULL,
	zone TEXT NOT NULL,
	CONSTRAINT pk_members PRIMARY KEY (id)
);
INSERT INTO "members" VALUES(2,'Europe/London');
CREATE TABLE notices (
	id BIGINT NOT NULL,
	guild_id BIGINT NOT NULL,
	channel_id BIGINT NOT NULL,
	message_id BIGINT NOT NULL,
	number INTEGER,
	due_at DATETIME NOT NULL,
	attempts INTEGER NOT NULL,
	CONSTRAINT pk_notices PRIMARY KEY (id),
	CONSTRAINT fk_notices_guild_id FOREIGN KEY(guild_id) REFERENCES guilds (id) ON DELETE CASCADE
);
INSERT INTO "notices" VALUES(1400000000000000905,1300000000000000001,1310000000000000001,77,4,'2027-01-01 00:02:10.000000',0);
CREATE TABLE posts (
	round_id BIGINT NOT NULL,
	kind TEXT NOT NULL,
	due_at DATETIME NOT NULL,
	version INTEGER NOT NULL,
	attempts INTEGER NOT NULL,
	first_tried_at DATETIME,
	leased_until DATETIME,
	CONSTRAINT pk_posts PRIMARY KEY (round_id, kind),
	CONSTRAINT fk_posts_round_id FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
);
INSERT INTO "posts" VALUES(1400000000000000904,'card','2027-01-01 00:00:00.000000',2,0,NULL,NULL);
INSERT INTO "posts" VALUES(1400000000000000904,'reveal','2027-01-01 10:00:00.000000',1,0,NULL,NULL);
CREATE TABLE "rounds" (
	id BIGINT NOT NULL,
	guild_id BIGINT NOT NULL,
	number INTEGER NOT NULL,
	channel_id BIGINT NOT NULL,
	audience_id BIGINT NOT NULL,
	opener_id BIGINT,
	opener_name TEXT,
	question TEXT NOT NULL,
	kind TEXT NOT NULL,
	unit TEXT NOT NULL,
	opened_at DATETIME NOT NULL,
	closes_at DATETIME,
	due_at DATETIME,
	baseline_text TEXT,
	baseline_reading TEXT,
	baseline_chance DOUBLE,
	baseline_low DOUBLE,
	baseline_median DOUBLE,
	baseline_high DOUBLE,
	card_message_id BIGINT,
	card_deleted BOOLEAN NOT NULL,
	revealed_at DATETIME,
	reveal_message_id BIGINT,
	outcome TEXT,
	truth DOUBLE,
	as_of DATETIME,
	resolved_at DATETIME,
	resolver_id BIGINT,
	resolver_name TEXT,
	resolution_version INTEGER NOT NULL,
	options TEXT,
	criteria TEXT,
	edited_at DATETIME,
	baseline_floored BOOLEAN,
	baseline_shares JSON,
	sealed_outcome TEXT,
	sealed_truth DOUBLE,
	asking INTEGER DEFAULT '1' NOT NULL,
	asked_again_at DATETIME,
	vouched BOOLEAN DEFAULT 1 NOT NULL,
	in_table BOOLEAN DEFAULT 1 NOT NULL,
	tournament_id BIGINT,
	CONSTRAINT pk_rounds PRIMARY KEY (id),
	CONSTRAINT ck_rounds_revealed_first CHECK (outcome IS NULL OR revealed_at IS NOT NULL),
	CONSTRAINT uq_rounds_guild_id_number UNIQUE (guild_id, number),
	CONSTRAINT fk_rounds_guild_id FOREIGN KEY(guild_id) REFERENCES guilds (id) ON DELETE CASCADE,
	CONSTRAINT fk_rounds_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id) ON DELETE SET NULL
);
INSERT INTO "rounds" VALUES(1400000000000000902,1300000000000000001,1,1310000000000000001,1310000000000000001,1,'member 1','Who wins?','choice','','2027-01-01 00:00:00.000000',NULL,NULL,'Reds 50','The other option gets the 50% that is left.',NULL,NULL,NULL,NULL,77,0,'2027-01-01 01:00:00.000000',77,'option',1.0,NULL,'2027-01-01 01:00:00.000000',1,'member 1',1,'Reds
Blues 🔵','By the BBC','2027-01-01 00:02:00.000000',NULL,'[0.5, 0.5]',NULL,NULL,2,'2027-01-01 00:55:00.000000',1,1,1400000000000000901);
INSERT INTO "rounds" VALUES(1400000000000000903,1300000000000000001,2,1310000000000000001,1310000000000000001,1,'member 1','When will it ship?','date','','2027-01-01 00:00:00.000000',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,77,0,'2027-01-01 01:00:00.000000',77,'not_by',740347.0,NULL,'2027-01-01 01:00:00.000000',1,'member 1',1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,0,0,NULL);
INSERT INTO "rounds" VALUES(1400000000000000904,1300000000000000001,3,1310000000000000001,1310000000000000001,1,'member 1','How many?','range','','2027-01-01 00:00:00.000000','2027-01-01 10:00:00.000000',NULL,'0 to 100','Never negative.',NULL,0.0,34.4,100.0,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,1,NULL,'number',42.0,1,NULL,1,0,1400000000000000901);
CREATE TABLE tournament_posts (
	tournament_id BIGINT NOT NULL,
	kind TEXT NOT NULL,
	due_at DATETIME NOT NULL,
	version INTEGER NOT NULL,
	attempts INTEGER NOT NULL,
	first_tried_at DATETIME,
	leased_until DATETIME,
	CONSTRAINT pk_tournament_posts PRIMARY KEY (tournament_id, kind),
	CONSTRAINT fk_tournament_posts_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id) ON DELETE CASCADE
);
INSERT INTO "tournament_posts" VALUES(1400000000000000901,'table','2027-01-01 01:01:00.000000',1,0,NULL,NULL);
CREATE TABLE tournaments (
	id BIGINT NOT NULL,
	guild_id BIGINT NOT NULL,
	channel_id BIGINT NOT NULL,
	audience_id BIGINT NOT NULL,
	name TEXT NOT NULL,
	started_at DATETIME NOT NULL,
	ended_at DATETIME,
	postings INTEGER NOT NULL,
	card_message_id BIGINT,
	card_deleted BOOLEAN NOT NULL,
	CONSTRAINT pk_tournaments PRIMARY KEY (id),
	CONSTRAINT fk_tournaments_guild_id FOREIGN KEY(guild_id) REFERENCES guilds (id) ON DELETE CASCADE
);
INSERT INTO "tournaments" VALUES(1400000000000000901,1300000000000000001,1310000000000000001,1310000000000000001,'League','2027-01-01 00:00:00.000000',NULL,1,NULL,0);
CREATE INDEX ix_answers_user_id ON answers (user_id);
CREATE INDEX ix_posts_due_at ON posts (due_at);
CREATE INDEX ix_tournaments_guild_id ON tournaments (guild_id);
CREATE INDEX ix_tournament_posts_due_at ON tournament_posts (due_at);
CREATE INDEX ix_rounds_opener_id ON rounds (opener_id);
CREATE INDEX ix_rounds_resolver_id ON rounds (resolver_id);
CREATE INDEX ix_rounds_tournament_id ON rounds (tournament_id);
COMMIT;
