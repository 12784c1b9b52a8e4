"""Each deadline, reminder and announcement is acted on once, and none for ever."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from bot.rounds import limits, outbox
from bot.rounds.database import Database
from bot.rounds.outbox import Shards
from bot.rounds.records import Outcome, Resolution
from tests.rounds.playing import GUILD, OTHER_GUILD, Table, at

YES = Resolution(Outcome.YES)


def test_the_deadline_reveals_and_the_reminder_follows_once(table):
    round_ = table.open(closes_at=at(10), due_at=at(20))
    assert [table.drain(round_, minute) for minute in (0, 9, 10, 19, 20, 999)] == [
        ["card"],
        [],
        ["reveal", "card"],
        [],
        ["reminder"],
        [],
    ]


def test_after_downtime_the_round_is_revealed_as_of_its_deadline(table):
    round_ = table.open(closes_at=at(10), due_at=at(20))
    assert table.drain(round_, 5_000) == ["reveal", "reminder", "card"]
    assert table.find(round_).revealed_at == at(10)


def test_an_early_resolution_leaves_no_deadline_and_no_reminder(table):
    round_ = table.open(closes_at=at(100), due_at=at(200))
    table.resolve(round_, YES)
    assert table.drain(round_, 60) == ["reveal", "resolution", "card"]
    assert table.drain(round_, 999) == []


def test_a_burst_of_answers_owes_one_edit_and_a_change_none(table):
    round_ = table.open()
    table.drain(round_, 0)
    for user in range(2, 9):
        table.answer(round_, user, 0.5)
    assert table.drain(round_, 1) == ["card"]
    table.answer(round_, 2, 0.6, minute=2)
    assert table.drain(round_, 2) == []


def test_an_answer_during_an_edit_gets_another(table):
    round_ = table.open()
    editing = table.write(outbox.lease, round_.id, at(1))
    table.answer(round_, 2, 0.5)
    table.write(outbox.settle, editing, at(1), 77)
    assert table.write(outbox.lease, round_.id, at(2)).subject.answer_count == 1


def test_of_several_processes_one_gets_the_post(table, url):
    round_ = table.open(closes_at=at(10))

    def lease(_):
        with closing(Database(url)) as database:
            return Table(database).write(outbox.lease, round_.id, at(10))

    with ThreadPoolExecutor(6) as threads:
        assert [post.kind for post in threads.map(lease, range(6)) if post] == ["reveal"]


def test_a_dead_process_s_post_is_taken_up_when_its_lease_ends(table):
    round_ = table.open(closes_at=at(10))
    dead = table.write(outbox.lease, round_.id, at(10))
    assert table.write(outbox.lease, round_.id, at(10.5)) is None
    again = table.write(outbox.lease, round_.id, at(10) + outbox.LEASE)
    assert (again.kind, again.attempts, again.first_tried_at) == ("reveal", 2, at(10))
    # Had it only been slow, it could not hand away the lease that it has lost.
    table.write(outbox.postpone, dead, at(10.8))
    assert table.write(outbox.lease, round_.id, at(11.2)) is None


def test_a_resolution_waits_for_a_reveal_that_is_failing(table):
    round_ = table.open()
    table.resolve(round_, YES)
    table.write(outbox.postpone, table.write(outbox.lease, round_.id, at(60)), at(60))
    assert table.drain(round_, 60) == ["card"]
    assert table.drain(round_, 61) == ["reveal", "resolution", "card"]


def test_a_failing_post_backs_off_and_has_a_last_try(table):
    round_ = table.open()
    tries = []
    for minute in range(0, 24 * 60, 5):
        if post := table.write(outbox.lease, round_.id, at(minute)):
            tries.append(minute)
            if not table.write(outbox.postpone, post, at(minute)):
                break
    assert len(tries) == limits.POST_ATTEMPTS
    assert tries[-1] - tries[-2] == 60
    assert 10 * 60 < tries[-1] < 14 * 60


def test_a_process_sees_only_its_own_shards_posts(table):
    ours, theirs = table.open(), table.open(guild_id=OTHER_GUILD)
    for count in (2, 7):
        assert table.read(outbox.due_subjects, at(1), Shards([(GUILD >> 22) % count], count), 10) == [ours.id]
    assert set(table.read(outbox.due_subjects, at(1), Shards(), 10)) == {ours.id, theirs.id}
