"""What an organiser meets once a round is under way."""

import pytest

from bot.rounds import limits
from tests.chat.reading_replies import labels
from tests.chat.rounds.playing import prefilled, private, text

CARDS = "/channels/*/messages/*"


def card_edits(game):
    return [call for call in game.env.http_requests if call.method == "PATCH" and "/channels/" in call.path]


async def test_a_quiz_is_revealed_when_its_opener_is_forgotten(game):
    card = await game.open("Is Lagos in Nigeria?", truth="yes")
    await game.answer(game.bob, card, "80%")
    asked = await game.alice.slash(game.channel, "forget")
    await game.alice.click(asked.response, label="Delete in this server")
    assert "has closed" in private(await game.alice.click(card, label="Answer"))
    await game.poll()
    (result,) = game.announced("Correct")
    assert "bob" in text(result)
    assert not game.posts("alice")


async def test_a_quiz_stays_sealed_when_a_player_is_forgotten(game):
    card = await game.open("Is Lagos in Nigeria?", truth="yes")
    await game.answer(game.bob, card, "80%")
    asked = await game.bob.slash(game.channel, "forget")
    await game.bob.click(asked.response, label="Delete in this server")
    assert private(await game.answer(game.moderator, card, "70%")).startswith("Saved")


async def test_dates_sent_again_in_the_same_words_do_not_drift(game):
    card = await game.open("When will it ship?")
    saved = private(await game.answer(game.bob, card, "3 to 9 months")).splitlines()[0]
    await game.downtime(40 * 86_400)
    shown = await game.bob.click(card, label="Answer")
    again = private(await game.bob.submit_modal(shown, prefilled(shown) | {"reason": "As before"}))
    assert again.splitlines()[0] == saved.replace("Saved:", "Changed to")


async def test_the_opener_is_shown_how_the_options_were_split(game):
    opened = await game.alice.slash(
        game.channel, "round", question="Who wins?", options="Reds, Blues or Greens"
    )
    assert "2 options: Reds · Blues or Greens" in private(opened)


async def delete(game, card):
    return await game.alice.click((await game.alice.click(card, label="Delete")).response, label="Delete it")


async def test_a_deleted_rounds_notice_outlasts_an_outage_and_a_restart(game):
    card = await game.open()
    game.env.inject_error("PATCH", CARDS, status=503)
    assert "take it down as soon as I can" in private(await delete(game, card))
    assert "Will it ship" in text(game.fresh(card))
    await game.downtime(60)
    assert (text(game.fresh(card)), labels(game.fresh(card))) == ("Round 1 was deleted.", [])
    await game.downtime(86_400)
    assert len(card_edits(game)) == 2


@pytest.mark.parametrize(("status", "told", "tries"), [(403, "didn't let me", 1), (503, "as soon as", 3)])
async def test_a_notice_that_discord_never_takes_is_given_up(game, monkeypatch, status, told, tries):
    monkeypatch.setattr(limits, "POST_ATTEMPTS", 3)
    card = await game.open()
    game.env.inject_error("PATCH", CARDS, status=status, times=None)
    assert told in private(await delete(game, card))
    await game.env.advance_time(300)
    assert len(card_edits(game)) == tries


async def test_a_round_that_goes_with_its_forgotten_opener_leaves_a_notice(game):
    card = await game.open()
    await game.alice.click(
        (await game.alice.slash(game.channel, "forget")).response, label="Delete in this server"
    )
    await game.env.advance_time(20)
    assert text(game.fresh(card)) == "Round 1 was deleted."


async def test_a_round_asked_again_is_kept_when_its_new_card_is_refused(game):
    reveal = await game.reveal(await game.open())
    game.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    assert "nothing is lost" in private(await game.alice.click(reveal, label="Ask again"))
    assert "Will it ship" in private(await game.alice.slash(game.channel, "rounds"))
