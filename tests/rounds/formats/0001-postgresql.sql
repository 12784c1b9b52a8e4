-- Stored format 0001, as the first release wrote it. Frozen: every later release must open it.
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
    high double precision
);
CREATE TABLE public.guilds (
    id bigint NOT NULL,
    rounds_opened integer NOT NULL,
    left_at timestamp with time zone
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
    CONSTRAINT ck_rounds_revealed_first CHECK (((outcome IS NULL) OR (revealed_at IS NOT NULL)))
);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.answers VALUES (1400000000000000901, 2, 1, 'member 2', '2027-01-01 00:01:00+00', '30%', '', 0.3, NULL, NULL, NULL);
INSERT INTO public.answers VALUES (1400000000000000901, 2, 2, 'member 2', '2027-01-01 00:08:00+00', '90%', 'news', 0.9, NULL, NULL, NULL);
INSERT INTO public.answers VALUES (1400000000000000901, 3, 1, 'member 3', '2027-01-01 00:01:00+00', '3:2', '', 0.6, NULL, NULL, NULL);
INSERT INTO public.answers VALUES (1400000000000000902, 2, 1, 'member 2', '2027-01-01 00:01:00+00', '20 to 60', '', NULL, 20, 35, 60);
INSERT INTO public.answers VALUES (1400000000000000903, 2, 1, 'member 2', '2027-01-01 00:01:00+00', '1:4', 'it''s a hunch', 0.2, NULL, NULL, NULL);
INSERT INTO public.guilds VALUES (1300000000000000001, 3, NULL);
INSERT INTO public.posts VALUES (1400000000000000902, 'resolution', '2027-01-01 01:00:00+00', 1, 0, NULL, NULL);
INSERT INTO public.posts VALUES (1400000000000000902, 'card', '2027-01-01 00:00:00+00', 4, 0, NULL, NULL);
INSERT INTO public.posts VALUES (1400000000000000902, 'reveal', '2027-01-01 01:00:00+00', 1, 1, '2027-01-01 01:00:00+00', '2027-01-01 01:00:45+00');
INSERT INTO public.posts VALUES (1400000000000000903, 'reveal', '2027-01-01 10:00:00+00', 1, 0, NULL, NULL);
INSERT INTO public.posts VALUES (1400000000000000903, 'reminder', '2027-01-01 20:00:00+00', 1, 0, NULL, NULL);
INSERT INTO public.posts VALUES (1400000000000000903, 'card', '2027-01-01 00:01:00+00', 1, 0, NULL, NULL);
INSERT INTO public.rounds VALUES (1400000000000000901, 1300000000000000001, 1, 1310000000000000001, 1310000000000000001, 1, 'member 1', 'Will the strike last a year? 🪧', 'chance', '', '2027-01-01 00:00:00+00', NULL, NULL, 'survived 5y, p(20y)?', 'Having lasted 5y, it reaches 20y with chance 5/20.', 0.25, NULL, NULL, NULL, 77, false, '2027-01-01 01:00:00+00', 77, 'yes', NULL, '2027-01-01 00:05:00+00', '2027-01-01 01:00:00+00', 1, 'member 1', 1);
INSERT INTO public.rounds VALUES (1400000000000000902, 1300000000000000001, 2, 1310000000000000001, 1310000000000000001, 1, 'member 1', 'How far is it?', 'range', 'km', '2027-01-01 00:00:00+00', NULL, NULL, 'sample 30km', 'One datapoint.', NULL, 3, 30, 300, NULL, false, '2027-01-01 01:00:00+00', NULL, 'number', 42.5, NULL, '2027-01-01 01:00:00+00', 1, 'member 1', 1);
INSERT INTO public.rounds VALUES (1400000000000000903, 1300000000000000001, 3, 1310000000000000001, 1310000000000000001, 1, 'member 1', 'Will it ship?', 'chance', '', '2027-01-01 00:00:00+00', '2027-01-01 10:00:00+00', '2027-01-01 20:00:00+00', NULL, NULL, NULL, NULL, NULL, NULL, 77, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.answers
    ADD CONSTRAINT pk_answers PRIMARY KEY (round_id, user_id, version);
ALTER TABLE ONLY public.guilds
    ADD CONSTRAINT pk_guilds PRIMARY KEY (id);
ALTER TABLE ONLY public.posts
    ADD CONSTRAINT pk_posts PRIMARY KEY (round_id, kind);
ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT pk_rounds PRIMARY KEY (id);
ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT uq_rounds_guild_id_number UNIQUE (guild_id, number);
CREATE INDEX ix_answers_user_id ON public.answers USING btree (user_id);
CREATE INDEX ix_posts_due_at ON public.posts USING btree (due_at);
CREATE INDEX ix_rounds_opener_id ON public.rounds USING btree (opener_id);
CREATE INDEX ix_rounds_resolver_id ON public.rounds USING btree (resolver_id);
ALTER TABLE ONLY public.answers
    ADD CONSTRAINT fk_answers_round_id FOREIGN KEY (round_id) REFERENCES public.rounds(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.posts
    ADD CONSTRAINT fk_posts_round_id FOREIGN KEY (round_id) REFERENCES public.rounds(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT fk_rounds_guild_id FOREIGN KEY (guild_id) REFERENCES public.guilds(id) ON DELETE CASCADE;
