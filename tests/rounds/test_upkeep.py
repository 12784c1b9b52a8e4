"""Edits, second askings, sealed truths and tournaments in the store, with the races between them."""

import pytest

from bot.rounds import erasure, limits, outbox, results, tournaments, upkeep
from bot.rounds.outbox import Shards
from bot.rounds.records import Kind, Outcome, Resolution, Shares
from bot.rounds.rules import Refused
from tests.rounds.playing import GUILD, OPENER, OTHER_GUILD, at, viewer

YES = Resolution(Outcome.YES)
DAY = 24 * 60


def edit(table, round_, minute=1, **changes):
    return table.write(upkeep.edit, GUILD, round_.id, changes, OPENER, at(minute), moderator=False)


def test_an_edit_moves_the_last_call_the_reveal_and_the_reminder(table):
    round_ = table.open(closes_at=at(3 * DAY), due_at=at(3 * DAY))
    edit(table, round_, closes_at=at(5 * DAY), due_at=at(6 * DAY))
    assert [table.drain(round_, minute) for minute in (4 * DAY, 5 * DAY - 179, 5 * DAY, 6 * DAY)] == [
        ["card"],
        ["last_call"],
        ["reveal", "card"],
        ["reminder"],
    ]
    with pytest.raises(Refused, match="closing time is fixed"):
        edit(table, round_, closes_at=at(9 * DAY))


def test_a_last_call_missed_in_downtime_does_not_follow_the_reveal(table):
    assert table.drain(table.open(closes_at=at(3 * DAY)), 4 * DAY) == ["reveal", "card"]


def test_an_answer_read_against_other_options_is_not_saved(table):
    round_ = table.open(kind=Kind.CHOICE, options=("a", "b"))
    edit(table, round_, options=("b", "a"))
    with pytest.raises(Refused, match="options were edited"):
        table.answer(round_, 2, Shares((0.9, 0.1)))


def test_a_sealed_truths_options_can_be_respelled_but_not_moved(table):
    round_ = table.open(kind=Kind.CHOICE, options=("Rdes", "Blues"), sealed=Resolution(Outcome.OPTION, 0))
    with pytest.raises(Refused, match="respelled"):
        edit(table, round_, options=("Blues", "Reds"))
    assert edit(table, round_, options=("Reds", "Blues")).options == ("Reds", "Blues")


def test_a_sealed_truth_resolves_at_the_deadline_with_one_post(table):
    round_ = table.open(sealed=YES, closes_at=at(1), due_at=at(2))
    with pytest.raises(Refused, match="can't answer"):
        table.answer(round_, OPENER, 0.99, minute=0)
    assert table.find(round_).resolution is None
    assert table.drain(round_, 5) == ["reveal", "card"]
    assert table.find(round_).resolution == YES


def test_resolving_by_hand_overrules_a_sealed_truth(table):
    round_ = table.open(sealed=YES, closes_at=at(100))
    table.resolve(round_, Resolution(Outcome.ANNULLED))
    assert table.drain(round_, 200) == ["reveal", "card"]
    assert table.find(round_).resolution.outcome is Outcome.ANNULLED


def test_asking_again_waits_for_the_reveal_and_is_not_undone_by_the_old_cards_edit(table, monkeypatch):
    round_ = table.open(closes_at=at(10))
    table.reveal(round_, minute=5)
    with pytest.raises(Refused, match="still being posted"):
        table.ask_again(round_)
    table.write(outbox.settle, table.write(outbox.lease, round_.id, at(5)), at(5), 77)
    editing = table.write(outbox.lease, round_.id, at(5))
    table.ask_again(round_, minute=5)
    table.write(outbox.settle, editing, at(5), 78)
    assert table.find(round_).card_message_id is None
    assert table.drain(round_, 20) == ["card"]
    table.answer(round_, 2, 0.5, minute=20)
    table.reveal(round_)
    monkeypatch.setattr(limits, "ASKINGS", 2)
    with pytest.raises(Refused, match="2 times"):
        table.ask_again(round_)


@pytest.mark.parametrize(
    ("answers", "as_of", "counts"), [(4, None, False), (5, None, True), (5, at(4), False)]
)
def test_five_answers_put_a_round_in_the_table_for_good(table, answers, as_of, counts):
    round_ = table.open(vouched=False)
    for minute in range(1, answers + 1):
        table.answer(round_, 10 + minute, 0.5, minute)
    table.resolve(round_, Resolution(Outcome.YES, as_of=as_of))
    table.write(erasure.forget, 11, GUILD, at(70))
    assert bool(table.read(results.standings_of, GUILD, 0).records) == counts


def test_a_posted_table_is_owed_until_sent_and_again_after_each_change(table):
    league = table.start()
    round_ = table.open(tournament_id=league.id)
    table.resolve(round_, YES)
    assert table.drain(league, 60) == []
    table.write(tournaments.post_table, league, at(61), moderator=True)
    assert table.write(outbox.lease, league.id, at(61)).attempts == 1
    assert league.id in table.read(outbox.due_subjects, at(62), Shards(), 9)
    assert table.drain(league, 62) == ["table"]
    assert table.read(tournaments.find, viewer(), league.id).card_message_id == 77
    table.write(upkeep.remove, GUILD, round_.id, OPENER, at(63), moderator=False)
    assert table.drain(league, 63) == ["table"]


def test_tournaments_are_capped_kept_to_their_server_and_deleted_with_it(table, monkeypatch):
    monkeypatch.setattr(limits, "ROUNDS_PER_TOURNAMENT", 1)
    monkeypatch.setattr(limits, "TOURNAMENTS_PER_SERVER", 1)
    league = table.start()
    with pytest.raises(Refused, match="no such tournament"):
        table.open(guild_id=OTHER_GUILD, tournament_id=league.id)
    assert table.open(tournament_id=league.id).number == 1
    for move in (lambda: table.open(tournament_id=league.id), lambda: table.start("Cup")):
        with pytest.raises(Refused, match="which is the limit"):
            move()
    table.write(tournaments.end, league, at(1), moderator=True)
    for days in (0, 31):
        table.write(erasure.sweep_departed, set(), Shards(), at(days * DAY))
    assert not any(table.everything().values())
