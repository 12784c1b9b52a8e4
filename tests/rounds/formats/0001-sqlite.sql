-- Stored format 0001, as the first release wrote it. Frozen: every later release must open it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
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
	high DOUBLE,
	CONSTRAINT pk_answers PRIMARY KEY (round_id, user_id, version),
	CONSTRAINT fk_answers_round_id FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
);
INSERT INTO "answers" VALUES(1400000000000000901,2,1,'member 2','2027-01-01 00:01:00.000000','30%','',0.3,NULL,NULL,NULL);
INSERT INTO "answers" VALUES(1400000000000000901,2,2,'member 2','2027-01-01 00:08:00.000000','90%','news',0.9,NULL,NULL,NULL);
INSERT INTO "answers" VALUES(1400000000000000901,3,1,'member 3','2027-01-01 00:01:00.000000','3:2','',0.6,NULL,NULL,NULL);
INSERT INTO "answers" VALUES(1400000000000000902,2,1,'member 2','2027-01-01 00:01:00.000000','20 to 60','',NULL,20.0,35.0,60.0);
INSERT INTO "answers" VALUES(1400000000000000903,2,1,'member 2','2027-01-01 00:01:00.000000','1:4','it''s a hunch',0.2,NULL,NULL,NULL);
CREATE TABLE guilds (
	id BIGINT NOT NULL,
	rounds_opened INTEGER NOT NULL,
	left_at DATETIME,
	CONSTRAINT pk_guilds PRIMARY KEY (id)
);
INSERT INTO "guilds" VALUES(1300000000000000001,3,NULL);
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
INSERT INTO "posts" VALUES(1400000000000000902,'card','2027-01-01 00:00:00.000000',4,0,NULL,NULL);
INSERT INTO "posts" VALUES(1400000000000000902,'reveal','2027-01-01 01:00:00.000000',1,1,'2027-01-01 01:00:00.000000','2027-01-01 01:00:45.000000');
INSERT INTO "posts" VALUES(1400000000000000902,'resolution','2027-01-01 01:00:00.000000',1,0,NULL,NULL);
INSERT INTO "posts" VALUES(1400000000000000903,'reveal','2027-01-01 10:00:00.000000',1,0,NULL,NULL);
INSERT INTO "posts" VALUES(1400000000000000903,'reminder','2027-01-01 20:00:00.000000',1,0,NULL,NULL);
INSERT INTO "posts" VALUES(1400000000000000903,'card','2027-01-01 00:01:00.000000',1,0,NULL,NULL);
CREATE TABLE rounds (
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
	CONSTRAINT pk_rounds PRIMARY KEY (id),
	CONSTRAINT fk_rounds_guild_id FOREIGN KEY(guild_id) REFERENCES guilds (id) ON DELETE CASCADE,
	CONSTRAINT uq_rounds_guild_id_number UNIQUE (guild_id, number),
	CONSTRAINT ck_rounds_revealed_first CHECK (outcome IS NULL OR revealed_at IS NOT NULL)
);
INSERT INTO "rounds" VALUES(1400000000000000901,1300000000000000001,1,1310000000000000001,1310000000000000001,1,'member 1','Will the strike last a year? 🪧','chance','','2027-01-01 00:00:00.000000',NULL,NULL,'survived 5y, p(20y)?','Having lasted 5y, it reaches 20y with chance 5/20.',0.25,NULL,NULL,NULL,77,0,'2027-01-01 01:00:00.000000',77,'yes',NULL,'2027-01-01 00:05:00.000000','2027-01-01 01:00:00.000000',1,'member 1',1);
INSERT INTO "rounds" VALUES(1400000000000000902,1300000000000000001,2,1310000000000000001,1310000000000000001,1,'member 1','How far is it?','range','km','2027-01-01 00:00:00.000000',NULL,NULL,'sample 30km','One datapoint.',NULL,3.0,30.0,300.0,NULL,0,'2027-01-01 01:00:00.000000',NULL,'number',42.5,NULL,'2027-01-01 01:00:00.000000',1,'member 1',1);
INSERT INTO "rounds" VALUES(1400000000000000903,1300000000000000001,3,1310000000000000001,1310000000000000001,1,'member 1','Will it ship?','chance','','2027-01-01 00:00:00.000000','2027-01-01 10:00:00.000000','2027-01-01 20:00:00.000000',NULL,NULL,NULL,NULL,NULL,NULL,77,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0);
CREATE INDEX ix_rounds_opener_id ON rounds (opener_id);
CREATE INDEX ix_rounds_resolver_id ON rounds (resolver_id);
CREATE INDEX ix_answers_user_id ON answers (user_id);
CREATE INDEX ix_posts_due_at ON posts (due_at);
COMMIT;
