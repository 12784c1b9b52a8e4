"""A guess is neither saved nor scored until its member confirms it."""

import pytest

from tests.chat.reading_replies import DOUBTFUL, headlines, labels, readings
from tests.chat.rounds.playing import prefilled, private, text


async def test_a_guessed_answer_counts_only_once_it_is_chosen(game, restart):
    card = await game.open()
    await game.answer(game.alice, card, "30%")
    await game.answer(game.alice, card, DOUBTFUL)
    guess = await game.answer(game.bob, card, DOUBTFUL, "a *hunch*")
    assert private(guess).startswith("Not saved: ")
    assert [number for number, _ in readings(guess.response)] == ["25%", "75%"]
    await restart()
    saved = await game.bob.click(guess.response, label="B: 75%")
    assert private(saved).startswith("Saved: **75%**")
    assert (labels(saved.response), saved.response.embeds) == (["Change"], [])
    await game.reveal(game.fresh(card))
    rows = await game.exported(game.bob)
    assert sorted((float(row["chance"]), row["reason"]) for row in rows) == [(0.3, ""), (0.75, "a *hunch*")]


async def test_a_guessed_range_is_shown_in_the_rounds_unit(game):
    card = await game.open("How far?", unit="km")
    guess = await game.answer(game.bob, card, "sample 3000 metres, 90% CI zorbly")
    (yes, _) = labels(guess.response)
    assert yes.replace(" km", "km") == "Yes: 0.3 to 30km"
    assert yes.removeprefix("Yes: ") in private(await game.bob.click(guess.response, label=yes))


async def test_a_guess_that_is_turned_down_hands_back_what_was_typed(game):
    card = await game.open()
    guess = await game.answer(game.bob, card, DOUBTFUL, "why not")
    shown = await game.bob.click(guess.response, label="No, edit it")
    assert prefilled(shown) == {"estimate": DOUBTFUL, "reason": "why not"}


async def test_a_guess_cannot_be_confirmed_after_the_reveal(game):
    card = await game.open()
    guess = await game.answer(game.bob, card, DOUBTFUL)
    await game.reveal(card)
    assert "has closed" in private(await game.bob.click(guess.response, label="A: 25%"))
    assert not any(row["chance"] for row in await game.exported(game.bob))


async def test_a_guessed_baseline_opens_the_round_only_once_it_is_chosen(game, restart):
    guess = await game.alice.slash(
        game.channel, "round", question="Will it?", baseline=DOUBTFUL, closes="2 days"
    )
    assert private(guess).startswith("Baseline: ")
    assert game.posts() == []
    await restart()
    opened = await game.alice.click(guess.response, label="B: 75%")
    assert "Round 1 is open" in private(opened)
    assert labels(opened.response) == ["Edit", "Delete"]
    (card,) = game.posts("Will it?")
    assert "Closes" in text(card)
    assert "Baseline: **75%**" in text(await game.reveal(card))


@pytest.mark.parametrize("way", ["button", "option"])
async def test_a_baseline_has_the_number_that_ask_gives(game, way):
    answer = (await game.alice.slash(game.channel, "ask", message="6 out of 7")).response
    if way == "button":
        shown = await game.bob.click(answer, label="Ask the group")
        opened = await game.bob.submit_modal(shown, prefilled(shown))
    else:
        opened = await game.bob.slash(game.channel, "round", question="Will it?", baseline="6 out of 7")
    assert headlines(answer) == ["77.8%"]  # (6 + 1) / (7 + 2)
    assert "off the card: **77.8%**" in private(opened)


async def test_an_unreadable_answer_gets_examples_marked_as_such(game):
    refusal = await game.answer(game.bob, await game.open(), "banana")
    assert "For example: `30%`" in private(refusal)
    assert labels(refusal.response) == ["Try again"]
