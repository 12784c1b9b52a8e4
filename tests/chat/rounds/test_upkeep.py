"""Times and zones, editing, deleting, the last call, and second thoughts."""

import re
from datetime import UTC, datetime

from tests.chat.reading_replies import labels
from tests.chat.rounds.playing import prefilled, private, text


def closes(message):
    return datetime.fromtimestamp(int(re.search(r"Closes <t:(\d+):R>", text(message))[1]), UTC)


def utc(*fields):
    return datetime(*fields, tzinfo=UTC)


async def test_times_are_read_in_the_members_zone_until_they_are_forgotten(game):
    async def opened(typed="14 Jan 2031 6pm"):
        result = await game.alice.slash(game.channel, "round", question="Will it?", closes=typed)
        return closes(result.response), private(result)

    at, said = await opened()
    assert (at, "as UTC. `/timezone`" in said) == (utc(2031, 1, 14, 18), True)
    (choice,) = await game.alice.autocomplete(game.channel, "timezone", "zone", "new y")
    assert "America/New_York" in private(
        await game.alice.slash(game.channel, "timezone", zone=choice["value"])
    )
    at, said = await opened()
    assert (at, "America/New_York" in said) == (utc(2031, 1, 14, 23), True)
    assert (await opened("14 Jan 2031"))[0] == utc(2031, 1, 15, 4, 59, 59)
    assert (await opened(f"<t:{utc(2031, 1, 14).timestamp():.0f}:f>"))[0] == utc(2031, 1, 14)
    assert "`UTC" in private(await game.bob.slash(game.channel, "timezone"))

    await game.alice.click(
        (await game.alice.slash(game.channel, "forget")).response, label="Delete in this server"
    )
    assert (await opened())[0] == utc(2031, 1, 14, 18)


async def test_an_ambiguous_or_unknown_zone_is_not_set(game):
    asked = await game.alice.slash(game.channel, "timezone", zone="CST")
    assert "don't know that zone" in private(await game.alice.slash(game.channel, "timezone", zone="../etc"))
    assert "`UTC" in private(await game.alice.slash(game.channel, "timezone"))
    assert "Asia/Shanghai" in private(await game.alice.click(asked.response, label=labels(asked.response)[1]))


async def test_two_doubtful_times_are_each_asked_about_before_the_round_opens(game):
    times = {"closes": "9 March 2031 2:30am ET", "due": "1 April 2031 6pm IST"}
    asked = await game.alice.slash(game.channel, "round", question="Will it?", **times)
    assert "skipped" in private(asked)
    asked = await game.alice.click(asked.response, label="A: 9 Mar 2031 03:30 UTC-04:00")
    assert (private(asked).startswith("Truth due: "), game.posts()) == (True, [])
    await game.alice.click(asked.response, label="A: 1 Apr 2031 18:00 UTC+05:30")
    (card,) = game.posts()
    assert closes(card) == utc(2031, 3, 9, 7, 30)
    assert f"due <t:{utc(2031, 4, 1, 12, 30).timestamp():.0f}:R>" in text(card)


async def test_an_edit_is_marked_and_the_options_fixed_once_anyone_has_answered(game):
    card = await game.open("Who wnis?", options="Rdes, Blues", closes="90 sec")
    assert "moderator, can edit" in private(await game.bob.click(card, label="Edit"))
    await game.edit(card, question="Who wins?", options="Reds\nBlues\nGreens")
    assert re.search("Who wins.*Greens", text(game.fresh(card)), re.DOTALL)
    assert (closes(game.fresh(card)), "Edited" in text(game.fresh(card))) == (closes(card), False)

    early = await game.alice.click(game.fresh(card), label="Edit")
    await game.answer(game.bob, card, "Reds 50")
    late = await game.alice.submit_modal(early, prefilled(early) | {"options": "Blues, Reds"})
    assert "options are fixed" in private(late)
    assert "options" not in prefilled(await game.alice.click(game.fresh(card), label="Edit"))
    await game.edit(card, game.moderator, criteria="By the *BBC*", closes="10 min")
    await game.env.advance_time(120)
    for expected in ("open", r"By the \*BBC\*", "Edited"):
        assert expected in text(game.fresh(card))
    await game.edit(card, closes="1 min")
    await game.env.advance_time(70)
    assert len(game.announced()) == 1


async def test_a_doubtful_time_in_an_edit_keeps_the_field_that_was_emptied(game):
    card = await game.open(criteria="Old words")
    asked = await game.edit(card, criteria="", closes="14 Jan 2031 6:30")
    await game.alice.click(asked.response, label="B: 14 Jan 2031 18:30 UTC+00:00")
    await game.poll()
    assert (closes(game.fresh(card)), "Old words" in text(game.fresh(card))) == (
        utc(2031, 1, 14, 18, 30),
        False,
    )


async def test_deleting_takes_a_confirmation_and_leaves_nothing_on_disk(game, tmp_path):
    card = await game.open()
    saved = await game.answer(game.bob, card, "30%", "a private thought")
    assert "moderator, can delete" in private(await game.bob.click(card, label="Delete"))
    await game.alice.click((await game.alice.click(card, label="Delete")).response, label="Cancel")
    await game.moderator.click((await game.moderator.click(card, label="Delete")).response, label="Delete it")
    assert (text(game.fresh(card)), labels(game.fresh(card))) == ("Round 1 was deleted by morgan.", [])
    assert "no such round" in private(await game.bob.click(saved.response, label="Change"))
    assert not any(b"a private thought" in file.read_bytes() for file in tmp_path.iterdir())


async def test_rounds_marks_what_i_have_not_answered(game):
    answered = await game.open("Will one?")
    await game.open("Will two?", truth="yes")
    await game.answer(game.bob, answered, "30%")
    for who, unanswered in ((game.bob, "Will two?"), (game.alice, "Will one?")):
        listed = private(await who.slash(game.channel, "rounds"))
        assert re.findall(r"· (.+)\n.*you haven't answered", listed) == [unanswered]


async def test_only_a_long_round_gets_a_last_call_and_it_pings_nobody(game):
    await game.open("Will @everyone come?", closes="49 hours")
    await game.open("Will it be short?", closes="48 hours")
    await game.downtime(46.5 * 3600)
    await game.poll()
    await game.downtime(600)
    (call,) = game.posts(" closes <t:")
    assert call.content.startswith("Round 1 closes")
    assert "Saved" in private(await game.answer(game.bob, call, "30%"))
    sent = [each.json for each in game.env.http_requests if "/channels/" in each.path and each.json]
    assert all(body["allowed_mentions"] == {"parse": []} for body in sent)


async def test_second_thoughts_are_sealed_shown_as_moves_and_scored_last(game, restart):
    carol, card = game.member("carol"), await game.open()
    await game.answer(game.alice, card, "1:4", "a hunch")
    await game.answer(game.bob, card, "20%")
    reveal = await game.reveal(card)
    assert "moderator, can reopen" in private(await game.bob.click(reveal, label="Ask again"))
    await game.alice.click(reveal, label="Ask again")
    assert "is open now" in private(await game.alice.click(reveal, label="Ask again"))
    await restart()
    (again,) = game.posts("asked again")
    assert prefilled(await game.alice.click(again, label="Answer")) == {
        "estimate": "1:4",
        "reason": "a hunch",
    }
    await game.answer(game.bob, again, "80%")
    await game.answer(carol, again, "50%")
    assert "still sealed" in private(await game.alice.click(game.fresh(card), label="Results"))
    assert await game.exported(game.alice) == []
    assert "**asked again**" in private(await game.alice.slash(game.channel, "rounds"))

    second = text(await game.reveal(again))
    moves = (
        "**20%** · unchanged",
        "**80%** · was 20%",
        "**50%** · new",
        "1 of 2 changed their answer, and 1 joined",
    )
    for expected in ("## 50%", "The group before: **20%**", *moves):
        assert expected in second
    await game.resolve(1, "yes", game.moderator)
    (verdict,) = map(text, game.announced("Correct"))
    for expected in ("Talking helped.", "Before talking: 20%, Brier 0.64", "bob: **80%** · Brier 0.040"):
        assert expected in verdict
    rows = [(row["name"], row["asking"], row["counted"]) for row in await game.exported(game.bob)]
    assert sorted(rows) == [("alice", "1", "1"), ("bob", "1", "0"), ("bob", "2", "1"), ("carol", "2", "1")]
    await game.resolve(1, "no", game.moderator)
    assert "Talking didn't help" in text(game.announced("Correct")[-1])
    assert "can't be asked again" in private(await game.alice.click(reveal, label="Ask again"))
