"""The store's promises, on SQLite and on PostgreSQL."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from bot.rounds import erasure, limits, queries, store
from bot.rounds.outbox import Shards
from bot.rounds.records import Entry, Forecast, Interval, Kind, Outcome, Resolution
from bot.rounds.rules import Refused
from tests.rounds.playing import CHANNEL, GUILD, OPENER, OTHER_GUILD, a_round, at, member, viewer

YES, NO = Resolution(Outcome.YES), Resolution(Outcome.NO)


def race(*moves):
    """Runs the moves on a thread each. True for each that wasn't refused."""

    def attempt(move):
        try:
            move()
        except Refused:
            return False
        return True

    with ThreadPoolExecutor(len(moves)) as threads:
        return list(threads.map(attempt, moves))


def test_a_round_comes_back_as_it_was_opened(table):
    baseline = Forecast("sample 3km", "One datapoint.", Interval(0.1 + 0.2, 3.0, 1e100))
    opened = a_round(
        question="'; DROP TABLE rounds; -- 100% 🎲",
        kind=Kind.RANGE,
        unit="km",
        closes_at=at(10).replace(microsecond=123_456),
        due_at=at(0).replace(year=9999, month=12, day=31, hour=23),
        baseline=baseline,
    )
    assert table.find(table.write(store.open_round, opened)) == replace(opened, number=1)


def test_text_that_postgresql_cannot_hold_loses_only_those_characters(table):
    round_ = table.open()
    table.answer(round_, 2, 0.3, reason="a\0b\ud83dc")
    assert table.read(queries.own_entry, 2, round_.id).reason == "ab?c"


def test_rounds_opened_at_once_are_numbered_apart_in_each_server(table):
    race(*[table.open] * 6)
    assert [each.number for each in table.read(queries.unresolved, viewer(), 10)] == [6, 5, 4, 3, 2, 1]
    assert table.open(guild_id=OTHER_GUILD).number == 1


def test_before_the_reveal_only_the_count_and_ones_own_answer_can_be_read(table):
    round_ = table.open()
    assert [table.answer(round_, 2, 0.3), table.answer(round_, 2, 0.4, minute=2)] == [False, True]
    assert table.find(round_).answer_count == 1
    assert table.read(queries.own_entry, 2, round_.id).estimate == 0.4
    assert table.read(queries.own_entry, OPENER, round_.id) is None
    assert table.read(queries.revealed_versions, round_.id) == []
    assert table.read(queries.revealed_ids, viewer()) == []
    table.reveal(round_)
    assert [entry.estimate for entry in table.read(queries.revealed_versions, round_.id)] == [0.3, 0.4]


async def test_200_answers_at_once_are_all_counted(table, database):
    round_ = table.open()
    entries = [Entry(member(user), at(1), "typed", user / 1000) for user in range(1, 201)]
    await asyncio.gather(*(database.write(store.answer, round_, entry) for entry in entries))
    table.reveal(round_)
    assert table.read(queries.revealed_versions, round_.id) == entries


def test_one_members_double_submit_is_one_answer(table):
    round_ = table.open()
    assert all(race(*[lambda: table.answer(round_, 2, 0.3)] * 4))
    assert table.find(round_).answer_count == 1


def test_an_answer_that_races_the_reveal_is_shown_or_refused(table):
    round_ = table.open()
    seen = []

    def reveal():
        seen.append(table.reveal(round_).answer_count)

    answers = [lambda user=user: table.answer(round_, user, 0.5) for user in range(2, 12)]
    saved = sum(race(*answers[:5], reveal, *answers[5:])) - 1
    assert seen == [saved] == [len(table.read(queries.revealed_versions, round_.id))]


def test_answers_stop_at_the_closing_time_even_if_nothing_has_revealed_the_round(table):
    round_ = table.open(closes_at=at(10))
    table.answer(round_, 2, 0.3, minute=9.99)
    with pytest.raises(Refused, match="closed"):
        table.answer(round_, 3, 0.3, minute=10)


def test_a_full_round_still_takes_changes_up_to_their_own_limit(table, monkeypatch):
    monkeypatch.setattr(limits, "ANSWERS_PER_ROUND", 1)
    monkeypatch.setattr(limits, "VERSIONS_PER_ANSWER", 2)
    round_ = table.open()
    table.answer(round_, 2, 0.3)
    with pytest.raises(Refused, match="full"):
        table.answer(round_, 3, 0.3)
    table.answer(round_, 2, 0.4)
    with pytest.raises(Refused, match="2 times"):
        table.answer(round_, 2, 0.5)


def test_races_give_one_reveal_and_one_resolution(table):
    round_ = table.open()
    assert sum(race(*[lambda: table.reveal(round_)] * 6)) == 1
    assert sum(race(*[lambda: table.resolve(round_, YES), lambda: table.resolve(round_, NO)] * 3)) == 1
    assert table.find(round_).resolution_version == 1
    assert table.drain(round_, 60) == ["reveal", "resolution", "card"]


def test_only_the_opener_or_a_moderator_reveals_and_resolves(table):
    round_ = table.open()
    with pytest.raises(Refused, match="moderator, can reveal"):
        table.reveal(round_, user_id=2)
    with pytest.raises(Refused, match="moderator, can resolve"):
        table.resolve(round_, YES, user_id=2)
    assert table.find(round_).revealed_at is None
    assert table.resolve(round_, YES, user_id=2, moderator=True).revealed_at == at(60)


@pytest.mark.parametrize(
    ("resolution", "cause"),
    [
        (Resolution(Outcome.NUMBER, 3.0), "doesn't fit"),
        (Resolution(Outcome.YES, as_of=at(-1)), "before the round"),
    ],
)
def test_a_resolution_must_make_sense(table, resolution, cause):
    with pytest.raises(Refused, match=cause):
        table.resolve(table.open(), resolution)


def test_one_server_cannot_reach_anothers_round(table):
    round_ = table.open()
    table.answer(round_, 2, 0.3)
    stranger, smuggled = viewer(guild_id=OTHER_GUILD), replace(round_, guild_id=OTHER_GUILD)
    moves = (table.find, table.reveal, lambda r: table.answer(r, 3, 0.5), lambda r: table.resolve(r, YES))
    for move in moves:
        with pytest.raises(Refused, match="no such round"):
            move(smuggled)
    assert table.read(queries.unresolved, stranger, 10) == []
    table.resolve(round_, YES)
    assert table.read(queries.search, stranger, "", 10) == table.read(queries.revealed_ids, stranger) == []
    assert table.read(lambda connection: list(queries.scored_rounds(connection, OTHER_GUILD))) == []


def test_a_round_is_found_only_by_those_who_can_read_its_channel(table):
    table.open()
    for user, readable, own, found in [
        (2, {CHANNEL}, (), 1),
        (2, {5}, {CHANNEL}, 0),
        (OPENER, {5}, (), 0),
        (OPENER, {5}, {CHANNEL}, 1),
    ]:
        who = replace(viewer(user, channels=readable), own_channel_ids=own)
        assert len(table.read(queries.unresolved, who, 10)) == found


def test_open_rounds_are_capped_for_each_member_and_server(table, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_PER_MEMBER", 2)
    monkeypatch.setattr(limits, "OPEN_PER_SERVER", 3)
    first = table.open()
    table.open(closes_at=at(5))
    with pytest.raises(Refused, match="You have 2 open rounds"):
        table.open()
    table.open(opener=member(2))
    with pytest.raises(Refused, match="This server has 3 open rounds"):
        table.open(opener=member(3))
    table.open(guild_id=OTHER_GUILD)
    table.reveal(first)
    assert [table.open(opened_at=at(6)).number for _ in range(2)] == [4, 5]


def test_a_command_that_comes_twice_opens_one_round(table):
    first = table.open()
    assert table.open(id=first.id) == first
    assert table.open().number == 2


def test_search_takes_a_number_or_words_and_no_wildcards(table):
    for question in ("Up 5% by May?", "Will Apollo 1 fly?", "Rain?"):
        table.open(question=question)
    for words, numbers in {
        "1": [1, 2],
        "apollo": [2],
        "%": [1],
        "_": [],
        "": [3, 2, 1],
        "9" * 30: [],
    }.items():
        assert [each.number for each in table.read(queries.search, viewer(), words, 10)] == numbers


def test_forgetting_leaves_no_trace_of_the_member_and_keeps_everyone_elses_answers(table):
    leaver = 987_654_321
    shared, lonely = (table.open(opener=member(leaver), due_at=at(90)) for _ in range(2))
    sealed, elsewhere = table.open(), table.open(guild_id=OTHER_GUILD)
    for round_ in (shared, lonely, sealed, elsewhere):
        table.answer(round_, leaver, 0.2, reason="a private thought")
    table.answer(shared, 2, 0.7)
    resolved = table.open()
    table.resolve(resolved, YES, user_id=leaver, moderator=True)
    table.drain(sealed, 2)

    assert table.write(erasure.forget, leaver, GUILD, at(3)) == 4
    assert (table.find(shared).opener, table.find(shared).answer_count) == (None, 1)
    assert "reminder" not in table.drain(shared, 100)
    assert table.drain(sealed, 3) == ["card"]
    assert table.find(elsewhere).answer_count == 1
    with pytest.raises(Refused):
        table.find(lonely)

    assert table.write(erasure.forget, leaver, None, at(3)) == 1
    assert str(leaver) not in repr(table.everything())
    assert "a private thought" not in repr(table.everything())


def test_a_server_is_deleted_30_days_after_the_bot_leaves_unless_it_comes_back(table):
    for guild_id in (GUILD, OTHER_GUILD):
        table.answer(table.open(guild_id=guild_id), 2, 0.3)
    day = 24 * 60

    def sweep(present, days, shards=Shards()):  # noqa: B008
        table.write(erasure.sweep_departed, present, shards, at(days * day))
        return [row[0] for row in table.everything()["guilds"]]

    sweep(set(), 0)
    assert sweep({GUILD}, 29) == [GUILD, OTHER_GUILD]
    assert sweep(set(), 31, Shards([(GUILD >> 22) % 2], 2)) == [GUILD, OTHER_GUILD]
    assert sweep(set(), 32) == [GUILD]
    assert len(table.everything()["answers"]) == 1
