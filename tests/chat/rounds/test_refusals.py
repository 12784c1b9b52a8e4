"""What is refused, to whom, and that a refusal loses nothing."""

import discord
import pytest

from bot import limits
from bot.chat.flood import Allowance
from bot.chat.quoting import OUT_OF_DATE
from bot.chat.rounds.desk import NOT_A_MEMBER
from tests.chat.reading_replies import SURVIVED, labels
from tests.chat.rounds.playing import prefilled, private, text


@pytest.mark.parametrize("estimate", ["banana", "150%", "*_`" * 666], ids=["word", "too big", "longest"])
async def test_a_bad_entry_keeps_the_old_answer_and_hands_back_what_was_typed(game, restart, estimate):
    card = await game.open()
    await game.answer(game.bob, card, "30%")
    typed = {"estimate": estimate, "reason": "a *long*\n\\ `reason`"}
    refusal = await game.answer(game.bob, card, **typed)
    assert private(refusal).startswith("Not saved: ")
    await restart()
    assert prefilled(await game.bob.click(refusal.response, label="Try again")) == typed
    assert "bob: **30%**" in text(await game.reveal(game.fresh(card)))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"closes": "whenever"}, "Closes: "),
        ({"closes": "2001-01-01"}, "Closes: "),
        ({"due": "banana"}, "Truth due: "),
        ({"closes": "3 days", "due": "1 day"}, "due before the round closes"),
        ({"baseline": "hello"}, "Baseline: "),
        ({"baseline": "sample 30km, 90% CI"}, "Baseline: "),
        ({"kind": "chance", "unit": "km"}, "has no unit"),
    ],
)
async def test_a_bad_option_opens_nothing_and_can_be_mended(game, options, cause):
    refusal = await game.alice.slash(game.channel, "round", question="Will it?", **options)
    assert cause in private(refusal)
    assert game.posts() == []
    shown = await game.alice.click(refusal.response, label="Try again")
    assert prefilled(shown).items() >= {"question": "Will it?"}.items()
    mended = await game.alice.submit_modal(
        shown, {"question": "Will it?", "closes": "", "due": "", "baseline": ""}
    )
    assert "Round 1 is open" in private(mended)


async def test_only_the_opener_or_a_moderator_reveals_and_resolves(game):
    card = await game.open()
    assert "moderator, can reveal" in private(await game.bob.click(card, label="Reveal"))
    assert "moderator, can resolve" in private(await game.bob.slash(game.channel, "resolve", round="1"))
    reveal = await game.reveal(card, game.moderator)
    assert "moderator, can resolve" in private(await game.bob.click(reveal, label="Resolve"))
    assert "is resolved" in private(await game.resolve(1, "no", game.moderator))


async def test_a_moderator_of_one_channel_is_none_in_another(game):
    card = await game.open()
    own = game.guild.create_text_channel(
        "bobs", overwrites={game.bob: discord.PermissionOverwrite(manage_messages=True)}
    )
    await game.env.settle()
    assert "moderator, can resolve" in private(await game.bob.slash(own, "resolve", round="1"))
    assert (await game.moderator.slash(own, "resolve", round="1")).modal
    assert "open" in text(game.fresh(card))


async def test_a_form_left_open_past_the_reveal_is_refused(game):
    card = await game.open()
    saved = await game.answer(game.bob, card, "30%")
    shown = await game.bob.click(card, label="Answer")
    await game.reveal(card)
    assert "has closed" in private(await game.bob.submit_modal(shown, {"estimate": "99%"}))
    assert "has closed" in private(await game.bob.click(saved.response, label="Change"))
    assert [row["chance"] for row in await game.exported(game.bob)] == ["0.3"]


async def test_a_second_reveal_and_a_rival_resolution_post_nothing(game):
    await game.open()
    listing = await game.moderator.slash(game.channel, "rounds")
    (option,) = listing.response.components[0]["components"][0]["options"]
    copy = (await game.moderator.select(listing.response, [option["value"]])).response
    reveal = await game.reveal(game.posts()[0])
    assert "already revealed" in private(await game.moderator.click(copy, label="Reveal"))

    forms = [await game.alice.click(reveal, label="Resolve") for _ in range(3)]
    replies = [
        private(await game.alice.submit_modal(form, {"outcome": [outcome]}))
        for form, outcome in zip(forms, ("yes", "yes", "no"), strict=True)
    ]
    assert "already resolved that way" in replies[1]
    assert "while your form was open" in replies[2]
    assert (len(game.announced()), len(game.announced("Correct"))) == (1, 1)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"value": ""}, "Give the true value"),
        ({"value": "banana"}, "True value: "),
        ({"value": "5", "as_of": "banana"}, "As of: "),
        ({"value": "5", "as_of": "2 hours ago"}, "before the round opened"),
    ],
)
async def test_a_bad_resolution_leaves_the_round_sealed(game, typed, cause):
    await game.open(kind="range")
    refusal = await game.resolve(1, "number", **typed)
    assert cause in private(refusal)
    assert len(game.posts()) == 1
    again = prefilled(await game.alice.click(refusal.response, label="Try again"))
    assert list(again.values()) == list(filter(None, typed.values()))


async def test_resolve_finds_a_round_by_number_words_or_choice(game):
    for question in ("Rain by 23 May?", "Rain in June?"):
        await game.open(question)
    choices = await game.alice.autocomplete(game.channel, "resolve", "round", "june")
    assert [(choice["name"], choice["value"]) for choice in choices] == [("2 · Rain in June?", "2")]
    for typed in ("2", "#2", "june", choices[0]["name"]):
        assert (await game.alice.slash(game.channel, "resolve", round=typed)).modal[
            "title"
        ] == "Resolve round 2"
    assert "More than one" in private(await game.alice.slash(game.channel, "resolve", round="rain"))
    assert "no such round" in private(await game.alice.slash(game.channel, "resolve", round="3"))


async def test_a_user_install_is_told_up_front(game, installed_on):
    answer = (await game.alice.slash(game.channel, "ask", message=SURVIVED)).response
    installed_on["server"] = False
    assert NOT_A_MEMBER in private(await game.alice.slash(game.channel, "round", question="Will it?"))
    assert private(await game.alice.click(answer, label="Ask the group")) == NOT_A_MEMBER


async def test_an_answer_that_is_no_chance_or_quantity_cannot_be_a_baseline(game):
    answer = (await game.alice.slash(game.channel, "ask", message="counts red 3, green 0, blue 1")).response
    assert "Why?" in labels(answer)
    assert "Ask the group" not in labels(answer)


async def test_ask_the_group_says_so_when_the_question_is_gone(game):
    answer = (await game.alice.slash(game.channel, "ask", message=SURVIVED)).response
    game.env.backend.edit_message(answer.channel_id, answer.id, {"content": "**25%**"})
    assert private(await game.alice.click(answer, label="Ask the group")) == OUT_OF_DATE


async def test_a_missing_permission_is_named_up_front(game):
    denied = discord.PermissionOverwrite(attach_files=False, send_messages=False)
    channel = game.guild.create_text_channel("quiet", overwrites={game.guild.default_role: denied})
    await game.env.settle()
    refusal = private(await game.alice.slash(channel, "round", question="Will it?"))
    assert "I need: Attach Files, Send Messages." in refusal


async def test_a_flood_of_keystrokes_gets_no_choices_and_slows_nobody_else(game):
    await game.open()
    game.env.bot.keystroke_allowance = Allowance(1)
    for command, option in (("resolve", "round"), ("ask", "message")):
        flooder = game.member(command)
        offered = [await who.autocomplete(game.channel, command, option, "") for who in (flooder, flooder)]
        assert list(map(bool, offered)) == [True, False]


async def test_a_member_who_floods_is_slowed_but_keeps_the_form_they_have_open(game):
    card = await game.open()
    clicks = [await game.bob.click(card, label="Answer") for _ in range(limits.FLOOD_MESSAGES + 1)]
    assert "a lot at once" in private(clicks[-1])
    assert "Saved" in private(await game.bob.submit_modal(clicks[0], {"estimate": "30%"}))
