"""Multiple choice and date rounds from opening to table, and telling the kind from the question."""

import json

import pytest

from bot.chat.markup import length
from bot.chat.rounds.opening import WHICH_KIND, WHICH_OPTIONS
from bot.chat.rounds.verdict_text import UNCOUNTED
from bot.rounds import limits
from tests.chat.reading_replies import labels
from tests.chat.rounds.playing import prefilled, private, text

OPTIONS = "Reds, Blues, Greens"


async def test_a_multiple_choice_round_from_question_to_table(game):
    card = await game.open("Who wins?", options=OPTIONS, baseline="Reds 34, Blues 33")
    assert "• Reds\n• Blues\n• Greens" in text(card)
    assert prefilled(await game.bob.click(card, label="Answer")) == {"estimate": "Reds: \nBlues: \nGreens: "}
    saved = private(await game.answer(game.alice, card, "Reds: 80\nBlues:\nGreens:"))
    assert saved.startswith("Saved: **Reds 80%, Blues 10%, Greens 10%**")
    await game.answer(game.bob, card, "greens 40%, BLUES 40%, reds 20%")

    # The geometric means are 0.4, 0.2 and 0.2.
    reveal = await game.reveal(card)
    assert "## Reds: 50%\nBlues: 25%\nGreens: 25%" in text(reveal)
    assert "*In %: Reds / Blues / Greens*\nbob: **20 / 40 / 40**" in text(reveal)
    assert "Reds 50%" in reveal.attachments[0].description
    await game.resolve(1, "“Blues”", game.moderator)
    verdict = text(game.announced("Correct")[0])
    # 100 ln(0.4/0.1)
    for expected in (
        "## Blues",
        "The baseline beat the group.",
        "Group: 25% on it",
        "bob: **40%** · peer +138.6",
    ):
        assert expected in verdict
    assert "Multiple choice\n**1** · bob **+138.6**" in private(await game.bob.slash(game.channel, "scores"))
    row = (await game.exported(game.bob))[1]
    assert (json.loads(row["options"]), row["true_option"]) == (OPTIONS.split(", "), "Blues")
    assert json.loads(row["shares"]) == pytest.approx([0.2, 0.4, 0.4])


async def test_chances_far_from_100_are_saved_only_once_confirmed(game):
    card = await game.open("Who wins?", options=OPTIONS)
    guess = await game.answer(game.bob, card, "Reds 90, Blues 60")
    assert private(guess).startswith("Not saved: Those add up to 150%.")
    saved = await game.bob.click(guess.response, label=labels(guess.response)[0])
    assert private(saved).startswith("Saved: **Reds 59.9%, Blues 40%, Greens 0.1%**")


@pytest.mark.parametrize("filler", ["*", "🎲"])
async def test_the_longest_options_and_criteria_fit_and_stay_text(game, filler):
    options = [f"@everyone{index}".ljust(limits.OPTION_CHARACTERS, filler) for index in range(limits.OPTIONS)]
    await game.moderator.slash(game.channel, "tournament start", name=filler * limits.NAME_CHARACTERS)
    card = await game.open(
        filler * limits.QUESTION_CHARACTERS,
        who=game.moderator,
        options=", ".join(options),
        criteria=filler * limits.CRITERIA_CHARACTERS,
        baseline=f"{options[0]} 30",
        tournament=filler * limits.NAME_CHARACTERS,
        closes="friday",
        due="2031",
    )
    for who in (game.alice, game.bob):
        assert "Saved" in private(await game.answer(who, card, f"{options[1]} 50", filler * 500))
    await game.moderator.click(await game.reveal(card, game.moderator), label="Ask again")
    await game.answer(game.bob, card := game.posts()[-1], f"{options[2]} 50", filler * 500)
    await game.reveal(card, game.moderator)
    assert "is resolved" in private(await game.resolve(1, f"“{options[1]}”", game.moderator))
    assert len(game.posts()) == 5
    for message in game.posts():
        assert length(text(message)) <= 6_000
        assert all(length(embed.description) <= 4_096 for embed in message.embeds)
        assert "@everyone" not in text(message).replace("\\@", "")


async def test_a_date_round_from_question_to_table(game):
    card = await game.open("When will the model be released?")
    assert "range of dates" in text(card)
    assert "**1 Mar 2031 to 30 Jun 2031**" in private(
        await game.answer(game.alice, card, "March to June 2031")
    )
    assert "**1 Jan 2030 to 31 Dec 2035**" in private(await game.answer(game.bob, card, "2030-2035"))
    assert "Their median low is 1 Aug 2030" in text(await game.reveal(card))

    await game.resolve(1, "day", game.moderator, value="10 July 2031")
    verdict = text(game.announced("Correct")[-1])
    for expected in ("## 10 Jul 2031", "Missed, peer", "Held the truth"):
        assert expected in verdict
    row = (await game.exported(game.bob))[0]
    dates = [row[name] for name in ("low_date", "high_date", "true_date", "low")]
    assert dates == ["2031-03-01", "2031-06-30", "2031-07-10", ""]
    # 122 days wide, and the middle of the day is 9.5 days out.
    assert float(row["interval_score"]) == 122 + 20 * 9.5

    await game.resolve(1, "not_by", game.moderator, value="2035")
    verdict = text(game.announced("Correct")[-1])
    assert "## Not by 31 Dec 2035" in verdict
    assert "Missed, gave it 5%" in verdict
    assert "date rounds\n**1** · bob" in private(await game.bob.slash(game.channel, "scores"))


async def test_a_lone_date_is_asked_about(game):
    guess = await game.answer(game.bob, await game.open("When will it ship?"), "2040")
    assert private(guess).startswith("Not saved: “2040” is one date")
    saved = await game.bob.click(guess.response, label="A: 1 Jan 2040 to 31 Dec 2040")
    assert private(saved).startswith("Saved: **1 Jan 2040 to 31 Dec 2040**")


async def test_a_lone_number_can_be_narrowed_and_keeps_its_reason(game, restart):
    card = await game.open("How many will come?")
    saved = await game.answer(game.bob, card, "80", "the hall")
    assert labels(saved.response) == ["64 to 100", "40 to 160", "20 to 320", "Change"]
    await restart()
    assert "Changed to **40 to 160**" in private(await game.bob.click(saved.response, label="40 to 160"))
    await game.answer(game.alice, card, "0 to 5000")
    reveal = text(await game.reveal(game.fresh(card)))
    assert "the hall" in reveal
    assert "(90%: -" not in reveal


async def test_an_unclear_question_is_asked_about_and_opens_once(game, restart):
    asked = await game.alice.slash(game.channel, "round", question="Population of Lagos", closes="2 days")
    assert (private(asked).startswith(WHICH_KIND), game.posts()) == (True, [])
    await restart()
    assert "as a number round" in private(await game.alice.click(asked.response, label="Number"))
    assert "Closes" in text(*game.posts())


async def test_who_asks_for_options_and_keeps_the_fields_that_the_form_has_no_room_for(game):
    typed = {
        "closes": "2 days",
        "due": "3 days",
        "criteria": "By the BBC",
        "baseline": "Reds 60",
        "truth": "blues",
    }
    asked = await game.alice.slash(game.channel, "round", question="Who wins?", **typed)
    assert private(asked).startswith(WHICH_OPTIONS)
    shown = await game.alice.click(asked.response, label="Give the options")
    opened = private(await game.alice.submit_modal(shown, prefilled(shown) | {"options": OPTIONS}))
    for expected in ("multiple choice", "Closes", "truth is due", "**Blues**", "Reds 60%"):
        assert expected in opened
    assert "By the BBC" in text(*game.posts())
    assert labels(asked.response) == ["Edit", "Delete"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"options": "Reds"}, "2 to 10 options"),
        ({"options": "Reds, reds"}, "are the same"),
        ({"options": OPTIONS, "unit": "km"}, "has no unit"),
        ({"options": OPTIONS, "truth": "Pinks"}, "Truth: That isn't one of the options"),
        ({"truth": "maybe"}, "Truth: I need yes or no"),
        ({"tournament": "League"}, "no such tournament"),
    ],
)
async def test_a_bad_option_opens_nothing(game, options, cause):
    assert cause in private(await game.alice.slash(game.channel, "round", question="Will it?", **options))
    assert game.posts() == []


async def test_a_question_about_when_is_put_to_the_group_as_dates(game):
    refusal = (await game.alice.slash(game.channel, "ask", message="when will it be released?")).response
    shown = await game.alice.click(refusal, label="Ask the group: a date")
    assert "as a date round" in private(await game.alice.submit_modal(shown, prefilled(shown)))


async def test_a_round_among_friends_counts_only_once_a_moderator_resolves_it(game):
    card = await game.open("Will I have lunch?")
    await game.answer(game.alice, card, "99%")
    await game.answer(game.bob, card, "1%")
    await game.resolve(1, "yes")
    assert UNCOUNTED in text(game.announced("Correct")[-1])
    assert "Nobody has a score" in private(await game.bob.slash(game.channel, "scores"))
    await game.resolve(1, "yes", game.moderator)
    assert UNCOUNTED not in text(game.announced("Correct")[-1])
    assert "**1** · alice" in private(await game.bob.slash(game.channel, "scores"))
