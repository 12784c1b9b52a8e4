"""Whole yes/no and number rounds."""

import json
import re

import pytest

from tests.chat.reading_replies import SAMPLE, SURVIVED, labels
from tests.chat.rounds.playing import prefilled, private, text


async def test_a_yes_no_round_from_question_to_score(game):
    card = await game.open(baseline=SURVIVED)
    assert labels(card) == ["Answer", "Reveal", "Edit", "Delete"]
    assert "**90%**" in private(await game.answer(game.alice, card, "90%", "the beta is out"))
    assert "**20%**" in private(await game.answer(game.bob, card, "1:4"))
    await game.poll()
    assert "**2 answers**" in text(game.fresh(card))

    reveal = await game.reveal(card)
    # Odds of 9 and 1/4 have a geometric mean of 3/2.
    for expected in (
        "## 60%",
        "Median 55%; spread 20% to 90%",
        "Baseline: **25%**",
        "bob: **20%**",
        "the beta is out",
    ):
        assert expected in text(reveal)
    assert (await reveal.attachments[0].read()).startswith(b"\x89PNG")
    assert "60%" in reveal.attachments[0].description
    assert labels(game.fresh(card)) == ["Results", "Resolve", "Ask again", "Edit", "Delete"]

    await game.moderator.submit_modal(
        await game.moderator.click(reveal, label="Resolve"), {"outcome": ["yes"]}
    )
    (verdict,) = game.announced("Correct")
    for expected in ("The group beat the baseline.", "60%, Brier 0.16", "Brier 0.010, relative −0.630"):
        assert expected in text(verdict)
    assert "Outcome: **Yes**" in text(game.fresh(card))

    scores = await game.bob.slash(game.channel, "scores")
    assert "**1** · alice **−0.630** (mean −0.630, 1 round)\n**2** · bob **+0.630**" in private(scores)
    assert "20% to 30%: 1 of 1 happened" in scores.response.attachments[0].description


async def test_a_number_round_from_question_to_score(game):
    card = await game.open("How long is the trail?", unit="km", baseline="sample 30km")
    assert "90% range (km)" in text(card)
    await game.answer(game.alice, card, "10 to 40")
    assert "**8 to 800 km**" in private(await game.answer(game.bob, card, "80"))
    await game.answer(game.bob, card, "40 to 160")

    # The two are mirror images about 40 on a log scale.
    reveal = text(await game.reveal(card)).replace(" km", "km")
    for expected in ("## 40km (90%: ", "median low is 25km and median high 100km", "Baseline: **3 to 300km"):
        assert expected in reveal

    await game.resolve(1, "number", game.moderator, value="45000 metres")
    verdict = text(game.announced("Correct")[0]).replace(" km", "km")
    for expected in (
        "## 45km",
        "group beat",
        "Held the truth, interval score 120km",
        "Missed, interval score 130km",
    ):
        assert expected in verdict
    scores = private(await game.alice.slash(game.channel, "scores"))
    assert re.search(r"\*\*1\*\* · bob .* held 1 of 1\n\*\*2\*\* · alice .* held 0 of 1", scores)


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("0.3", "30%"),
        ("1 in 40", "2.5%"),
        (SURVIVED, "25%"),
        ("100%", "99.9%"),
        ("0%", "0.1%"),
        ("99.9%", "99.9%"),
    ],
)
async def test_the_confirmation_says_how_an_answer_was_read(game, typed, saved):
    confirmation = private(await game.answer(game.bob, await game.open(), typed))
    assert confirmation.startswith(f"Saved: **{saved}**\n")
    assert ("held to 0.1%–99.9%" in confirmation) == (typed in ("100%", "0%"))


async def test_a_member_sees_and_changes_only_their_own_answer(game):
    card = await game.open()
    saved = await game.answer(game.bob, card, "1:4", "a hunch")
    assert prefilled(await game.alice.click(card, label="Answer")) == {}
    shown = await game.bob.click(saved.response, label="Change")
    assert prefilled(shown) == {"estimate": "1:4", "reason": "a hunch"}
    assert "Changed to **70%**" in private(
        await game.bob.submit_modal(shown, {"estimate": "70%", "reason": ""})
    )
    reveal = text(await game.reveal(card))
    assert "## 70%\nThe only answer" in reveal
    assert "hunch" not in reveal


async def test_until_the_reveal_nobody_learns_more_than_the_count(game, caplog):
    caplog.set_level("DEBUG", "bot")
    card = await game.open(baseline=SURVIVED)
    await game.answer(game.bob, card, "43.2%", "my sealed reason")
    await game.poll()
    seen = [text(message) for message in game.posts()]
    for who in (game.alice, game.moderator):
        listing = await who.slash(game.channel, "rounds")
        (option,) = listing.response.components[0]["components"][0]["options"]
        seen += [private(listing), private(await who.select(listing.response, [option["value"]]))]
        seen += [private(await who.slash(game.channel, name)) for name in ("scores", "export")]
        seen.append(json.dumps((await who.slash(game.channel, "resolve", round="1")).modal))
        seen.append(json.dumps(await who.autocomplete(game.channel, "resolve", "round", "")))
        assert await game.exported(who) == []
    assert "1 answer" in seen[0]
    assert not re.search(r"43\.2%|0\.432|sealed reason|bob|25%", "\n".join([*seen, caplog.text]))


async def test_a_round_nobody_answered_reads_sensibly(game):
    reveal = await game.reveal(await game.open(baseline=SURVIVED))
    assert "Nobody answered" in text(reveal)
    assert not reveal.attachments
    await game.resolve(1, "no")
    assert "nothing to score" in text(game.announced("Correct")[0])


async def test_the_closing_time_reveals_and_the_opener_is_reminded_once(game):
    closes = round(game.env.now().timestamp()) + 60
    card = await game.open("Will @everyone <@1> agree?", closes="1 min", due="2 min")
    assert abs(int(re.search(r"Closes <t:(\d+):R>", text(card))[1]) - closes) <= 1
    await game.answer(game.bob, card, "30%")
    await game.env.advance_time(50)
    assert not game.announced()
    await game.env.advance_time(20)
    assert (len(game.announced()), game.posts("truth is due in")) == (1, [])
    await game.env.advance_time(180)
    (reminder,) = game.posts("truth is due in")
    assert reminder.content.startswith(game.alice.mention)
    sent = [call.json for call in game.env.http_requests if "/channels/" in call.path and call.json]
    pings = [body["allowed_mentions"] for body in sent if body["allowed_mentions"] != {"parse": []}]
    assert [(ping["parse"], ping["users"]) for ping in pings] == [([], [game.alice.id])]


async def test_the_truth_is_shown_unrounded(game):
    await game.open(unit="$")
    assert "**$1,234,567.89**" in private(await game.resolve(1, "number", value="1234567.89"))


async def test_a_resolved_round_gets_no_reminder(game):
    await game.open(due="1 min")
    await game.resolve(1, "annulled")
    await game.env.advance_time(90)
    assert len(game.posts("Round 1 · revealed")) == 1
    assert game.posts("truth is due in") == []


async def test_a_resolution_as_of_an_earlier_time_and_its_correction(game):
    card = await game.open(baseline=SURVIVED)
    await game.answer(game.bob, card, "10%")
    await game.downtime(3 * 3600)
    await game.answer(game.bob, game.fresh(card), "99%")
    await game.resolve(1, "yes", as_of="2 hours ago")
    verdict = game.announced("Correct")[-1]
    for expected in ("The baseline beat the group.", "bob: **10%**", "leaves out 1 later answer"):
        assert expected in text(verdict)

    shown = await game.moderator.click(verdict, label="Correct")
    await game.moderator.submit_modal(shown, {**prefilled(shown), "outcome": ["no"]})
    for expected in ("## No", "The group beat the baseline.", "bob: **10%**", "Corrected by morgan"):
        assert expected in text(game.announced("Correct")[-1])
    assert "Mean Brier **0.010**" in private(await game.bob.slash(game.channel, "scores"))
    await game.resolve(1, "annulled")
    assert "Nobody has a score" in private(await game.bob.slash(game.channel, "scores"))


@pytest.mark.parametrize(
    ("asked", "kind", "baseline"),
    [
        (SURVIVED, "yes/no", "25%"),
        ("sample 30km, 90% CI", "number", "3 to 300 km"),
        (SAMPLE, "number", "0.2m to 20m"),
    ],
)
async def test_ask_the_group_opens_a_round_with_that_baseline(game, restart, asked, kind, baseline):
    answer = (await game.alice.slash(game.channel, "ask", message=asked)).response
    await restart()
    shown = await game.bob.click(answer, label="Ask the group")
    opened = await game.bob.submit_modal(shown, {**prefilled(shown), "question": "Well?", "closes": "3 days"})
    assert f"as a {kind} round" in private(opened)
    (card,) = game.posts("Well?")
    assert f"Baseline: **{baseline}**" in text(await game.reveal(card, game.bob))


async def test_what_people_type_stays_text(game):
    card = await game.open(f"Is 2*3*4 > ||20||, <#{game.channel.id}> <:party:1234567890123456789>?")
    await game.answer(game.member("_mallory_"), card, "50%", "[x](https://example.com)\n# @everyone")
    reveal = text(await game.reveal(card))
    for expected in (
        r"2\*3\*4 > \|\|20\|\|, #forecasts \:party:?",
        r"\_mallory\_",
        r"\[x](https\://",
        r" # \@everyone",
    ):
        assert expected in reveal


@pytest.mark.parametrize(
    ("asked", "baseline"), [("at most 10y", "0.5y to 9.5y"), ("at most 10%", "0.5% to 9.5%")]
)
async def test_ask_the_group_takes_its_own_form_unchanged(game, asked, baseline):
    answer = (await game.alice.slash(game.channel, "ask", message=asked)).response
    shown = await game.bob.click(answer, label="Ask the group")
    assert f"off the card: **{baseline}**" in private(await game.bob.submit_modal(shown, prefilled(shown)))


@pytest.mark.parametrize("kind", ["yes/no", "a number"])
async def test_a_question_with_no_evidence_can_be_put_to_the_group(game, restart, kind):
    question = "will china invade taiwan by 2030?"
    refusal = (await game.alice.slash(game.channel, "ask", message=question)).response
    await restart()
    shown = await game.alice.click(refusal, label=f"Ask the group: {kind}")
    assert prefilled(shown) == {"question": question}
    opened = private(await game.alice.submit_modal(shown, prefilled(shown)))
    assert opened.startswith(f"Round 1 is open, as a {kind.removeprefix('a ')} round.")
    assert not (await game.alice.user.slash("ask", message=question)).response.components


async def test_cards_and_forms_keep_the_ids_and_fields_of_the_first_release(game):
    """Those that were open during an upgrade come back with these."""
    answer = (await game.alice.slash(game.channel, "ask", message="sample 30km, 90% CI")).response
    opening = await game.alice.click(answer, label="Ask the group")
    assert re.fullmatch(r"round:opened:range-\d+:", opening.modal["custom_id"])
    await game.alice.submit_modal(
        opening, {"question": "How far?", "unit": "km", "closes": "", "due": "", "baseline": ""}
    )
    (card,) = game.posts("How far?")
    round_id = card.components[0].children[0].custom_id.split(":")[2]
    answering = await game.bob.click(card, custom_id=f"round:answer:{round_id}:card")
    assert answering.modal["custom_id"] == f"round:answered:{round_id}:"
    await game.bob.submit_modal(answering, {"estimate": "20 to 60", "reason": ""})
    await game.alice.click(card, custom_id=f"round:reveal:{round_id}:card")
    resolving = await game.alice.click(game.announced()[0], custom_id=f"round:resolve:{round_id}:reveal")
    assert resolving.modal["custom_id"] == f"round:resolved:{round_id}-0:"
    await game.alice.submit_modal(resolving, {"outcome": ["number"], "value": "42", "as of": ""})
    assert "Held the truth" in text(game.announced("Correct")[0])
