"""What an organiser meets once a round is under way."""

from tests.chat.reading_replies import labels
from tests.chat.rounds.playing import prefilled, private, text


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


async def test_a_deleted_rounds_card_that_stays_up_can_be_tried_again(game):
    card = await game.open()
    asked = await game.alice.click(card, label="Delete")
    game.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    deleted = await game.alice.click(asked.response, label="Delete it")
    assert "didn't let me take down" in private(deleted)
    assert "Will it ship" in text(game.fresh(card))
    again = await game.alice.click(deleted.response, label="Try again")
    assert (private(again), labels(again.response)) == ("It is deleted.", [])
    assert text(game.fresh(card)) == "Round 1 was deleted by alice."
