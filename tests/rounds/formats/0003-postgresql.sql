-- Stored format 0003, as the release that added it wrote it. Frozen: every later release must open it.
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.answers (
    round_id bigint NOT NULL,
    user_id bigint NOT NULL,
    version integer NOT NULL,
    user_name text NOT NULL,
    answered_at timestamp with time zone NOT NULL,
    text text NOT NULL,
    reason text NOT NULL,
    chance double precision,
    low double precision,
    median double precision,
    high double precision,
    floored boolean,
    shares json,
    asking integer DEFAULT 1 NOT NULL
);
CREATE TABLE public.guilds (
    id bigint NOT NULL,
    rounds_opened integer NOT NULL,
    left_at timestamp with time zone
);
CREATE TABLE public.members (
    id bigint NOT NULL,
    zone text NOT NULL
);
CREATE TABLE public.notices (
    id bigint NOT NULL,
    guild_id bigint NOT NULL,
    channel_id bigint NOT NULL,
    message_id bigint NOT NULL,
    number integer,
    due_at timestamp with time zone NOT NULL,
    attempts integer NOT NULL
);
CREATE TABLE public.posts (
    round_id bigint NOT NULL,
    kind text NOT NULL,
    due_at timestamp with time zone NOT NULL,
    version integer NOT NULL,
    attempts integer NOT NULL,
    first_tried_at timestamp with time zone,
    leased_until timestamp with time zone
);
CREATE TABLE public.rounds (
    id bigint NOT NULL,
    guild_id bigint NOT NULL,
    number integer NOT NULL,
    channel_id bigint NOT NULL,
    audience_id bigint NOT NULL,
    opener_id bigint,
    opener_name text,
    question text NOT NULL,
    kind text NOT NULL,
    unit text NOT NULL,
    opened_at timestamp with time zone NOT NULL,
    closes_at timestamp with time zone,
    due_at timestamp with time zone,
    baseline_text text,
    baseline_reading text,
    baseline_chance double precision,
    baseline_low double precision,
    baseline_median double precision,
    baseline_high double precision,
    card_message_id bigint,
    card_deleted boolean NOT NULL,
    revealed_at timestamp with time zone,
    reveal_message_id bigint,
    outcome text,
    truth double precision,
    as_of timestamp with time zone,
    resolved_at timestamp with time zone,
    resolver_id bigint,
    resolver_name text,
    resolution_version integer NOT NULL,
    options text,
    criteria text,
    edited_at timestamp with time zone,
    baseline_floored boolean,
    baseline_shares json,
    sealed_outcome text,
    sealed_truth double precision,
    asking integer DEFAULT 1 NOT NULL,
    asked_again_at timestamp with time zone,
    vouched boolean DEFAULT true NOT NULL,
    in_table boolean DEFAULT true NOT NULL,
    tournament_id bigint,
    CONSTRAINT ck_rounds_revealed_first CHECK (((outcome IS NULL) OR (revealed_at IS NOT NULL)))
);
CREATE TABLE public.tournament_posts (
    tournament_id bigint NOT NULL,
    kind text NOT NULL,
    due_at timestamp with time zone NOT NULL,
    version integer NOT NULL,
    attempts integer NOT NULL,
    first_tried_at timestamp with time zone,
    leased_until timestamp with time zone
);
CREATE TABLE public.tournaments (
    id bigint NOT NULL,
    guild_id bigint NOT NULL,
    channel_id bigint NOT NULL,
    audience_id bigint NOT NULL,
    name text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    postings integer NOT NULL,
    card_message_id bigint,
    card_deleted boolean NOT NULL
);
INSERT INTO public.alembic_version VALUES ('0003');
INSERT INTO public.answers VALUES (1400000000000000902, 2, 1, 'member 2', '2027-01-01 00:01:00+00', 'reds 75', '', NULL, NULL, NULL, NULL, NULL, '[0.75, 0.25]', 1);
INSERT INTO public.answers VALUES (1400000000000000902, 3, 1, 'member 3', '2027-01-01 00:01:00+00', 'reds 60', '', NULL, NULL, NULL, NULL, NULL, '[0.6, 0.4]', 1);
INSERT INTO public.answers VALUES (1400000000000000902, 2, 2, 'member 2', '2027-01-01 00:56:00+00', 'reds 20', 'it''s the injury', NULL, NULL, NULL, NULL, NULL, '[0.2, 0.8]', 2);
INSERT INTO public.answers VALUES (1400000000000000903, 2, 1, 'member 2', '2027-01-01 00:01:00+00', '2028 to 2028', '', NULL, 740347, 740499, 740713, false, NULL, 1);
INSERT INTO public.answers VALUES (1400000000000000904, 2, 1, 'member 2', '2027-01-01 00:01:00+00', '0 to 50', '', NULL, 0, 17.2, 50, true, NULL, 1);
INSERT INTO public.guilds VALUES (1300000000000000001, 4, NULL);
INSERT INTO public.members VALUES (2, 'Europe/London');
INSERT INTO public.notices VALUES (1400000000000000905, 1300000000000000001, 1310000000000000001, 77, 4, '2027-01-01 00:02:10+00', 0);
INSERT INTO public.posts VALUES (1400000000000000904, 'reveal', '2027-01-01 10:00:00+00', 1, 0, NULL, NULL);
INSERT INTO public.posts VALUES (1400000000000000904, 'card', '2027-01-01 00:00:00+00', 2, 0, NULL, NULL);
INSERT INTO public.rounds VALUES (1400000000000000902, 1300000000000000001, 1, 1310000000000000001, 1310000000000000001, 1, 'member 1', 'Who wins?', 'choice', '', '2027-01-01 00:00:00+00', NULL, NULL, 'Reds 50', 'The other option gets the 50% that is left.', NULL, NULL, NULL, NULL, 77, false, '2027-01-01 01:00:00+00', 77, 'option', 1, NULL, '2027-01-01 01:00:00+00', 1, 'member 1', 1, 'Reds
Blues 🔵', 'By the BBC', '2027-01-01 00:02:00+00', NULL, '[0.5, 0.5]', NULL, NULL, 2, '2027-01-01 00:55:00+00', true, true, 1400000000000000901);
INSERT INTO public.rounds VALUES (1400000000000000903, 1300000000000000001, 2, 1310000000000000001, 1310000000000000001, 1, 'member 1', 'When will it ship?', 'date', '', '2027-01-01 00:00:00+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 77, false, '2027-01-01 01:00:00+00', 77, 'not_by', 740347, NULL, '2027-01-01 01:00:00+00', 1, 'member 1', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, false, false, NULL);
INSERT INTO public.rounds VALUES (1400000000000000904, 1300000000000000001, 3, 1310000000000000001, 1310000000000000001, 1, 'member 1', 'How many?', 'range', '', '2027-01-01 00:00:00+00', '2027-01-01 10:00:00+00', NULL, '0 to 100', 'Never negative.', NULL, 0, 34.4, 100, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, true, NULL, 'number', 42, 1, NULL, true, false, 1400000000000000901);
INSERT INTO public.tournament_posts VALUES (1400000000000000901, 'table', '2027-01-01 01:01:00+00', 1, 0, NULL, NULL);
INSERT INTO public.tournaments VALUES (1400000000000000901, 1300000000000000001, 1310000000000000001, 1310000000000000001, 'League', '2027-01-01 00:00:00+00', NULL, 1, NULL, false);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.answers
    ADD CONSTRAINT pk_answers PRIMARY KEY (round_id, user_id, version);
ALTER TABLE ONLY public.guilds
    ADD CONSTRAINT pk_guilds PRIMARY KEY (id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT pk_members PRIMARY KEY (id);
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT pk_notices PRIMARY KEY (id);
ALTER TABLE ONLY public.posts
    ADD CONSTRAINT pk_posts PRIMARY KEY (round_id, kind);
ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT pk_rounds PRIMARY KEY (id);
ALTER TABLE ONLY public.tournament_posts
    ADD CONSTRAINT pk_tournament_posts PRIMARY KEY (tournament_id, kind);
ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT pk_tournaments PRIMARY KEY (id);
ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT uq_rounds_guild_id_number UNIQUE (guild_id, number);
CREATE INDEX ix_answers_user_id ON public.answers USING btree (user_id);
CREATE INDEX ix_posts_due_at ON public.posts USING btree (due_at);
CREATE INDEX ix_rounds_opener_id ON public.rounds USING btree (opener_id);
CREATE INDEX ix_rounds_resolver_id ON public.rounds USING btree (resolver_id);
CREATE INDEX ix_rounds_tournament_id ON public.rounds USING btree (tournament_id);
CREATE INDEX ix_tournament_posts_due_at ON public.tournament_posts USING btree (due_at);
CREATE INDEX ix_tournaments_guild_id ON public.tournaments USING btree (guild_id);
ALTER TABLE ONLY public.answers
    ADD CONSTRAINT fk_answers_round_id FOREIGN KEY (round_id) REFERENCES public.rounds(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT fk_notices_guild_id FOREIGN KEY (guild_id) REFERENCES public.guilds(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.posts
    ADD CONSTRAINT fk_posts_round_id FOREIGN KEY (round_id) REFERENCES public.rounds(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT fk_rounds_guild_id FOREIGN KEY (guild_id) REFERENCES public.guilds(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT fk_rounds_tournament_id FOREIGN KEY (tournament_id) REFERENCES public.tournaments(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.tournament_posts
    ADD CONSTRAINT fk_tournament_posts_tournament_id FOREIGN KEY (tournament_id) REFERENCES public.tournaments(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT fk_tournaments_guild_id FOREIGN KEY (guild_id) REFERENCES public.guilds(id) ON DELETE CASCADE;
