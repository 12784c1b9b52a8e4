"""A month's tournament, a live quiz, and who may do what to them."""

import json
import re

import discord
import numpy as np
import pytest
from scipy import stats

from bot.chat.rounds import announcements
from tests.chat.reading_replies import labels
from tests.chat.rounds.playing import private, text

Z = stats.norm.ppf(0.95)


def table_in(message):
    rows = re.findall(r"^\*\*\d+\*\* · (\w+) \*\*(.+?)\*\*", text(message), re.MULTILINE)
    return {name: float(score.replace("−", "-")) for name, score in rows}


def peers(logs):
    return np.array([100 * (own - np.delete(logs, index).mean()) for index, own in enumerate(logs)])


def curve_peers(densities):
    return peers(np.log(0.98 * densities + 0.02 * densities.mean())) / 2


def question(kind, random, members):
    """The options of /round, each member's answer, the resolution, and the peer scores that those make."""
    percents = random.integers(5, 90, members)
    if kind == 0:
        return (
            {"question": "Will it?"},
            [f"{p}%" for p in percents],
            {"outcome": "yes"},
            peers(np.log(percents)),
        )
    if kind == 1:
        options, typed = (
            {"question": "Who?", "options": "Reds, Blues, Greens"},
            [f"reds {p}" for p in percents],
        )
        return options, typed, {"outcome": "“Blues”"}, peers(np.log(100 - percents))
    if kind == 2:
        curves = stats.lognorm(np.log(3) / Z, scale=3 * percents)
        typed, truth = [f"{p} to {9 * p}" for p in percents], {"outcome": "number", "value": "100"}
        return {"question": "How many?"}, typed, truth, curve_peers(curves.pdf(100))
    starts, ends = (
        np.array([f"{1800 + p + more}-01-01" for p in percents], "M8[D]").astype(float) for more in (0, 31)
    )
    curves = stats.norm((starts + ends) / 2, (ends - starts) / (2 * Z))
    typed, truth = [f"{1800 + p} to {1830 + p}" for p in percents], {"outcome": "day", "value": "1859-11-24"}
    densities = curves.pdf(np.datetime64("1859-11-24").astype(float) + 0.5)
    return {"question": "When was it?"}, typed, truth, curve_peers(densities)


async def test_a_months_tournament_of_ten_mixed_rounds_and_30_members(game, monkeypatch):
    async def no_chart(_):
        return None

    monkeypatch.setattr(announcements, "_chart", no_chart)
    host, members = game.moderator, [game.member(f"m{index}") for index in range(30)]
    random, totals = np.random.default_rng(0), np.zeros(30)
    await host.slash(game.channel, "tournament start", name="*January*")
    for number in range(1, 11):
        playing = random.permutation(30)[: 30 if number == 1 else 12]
        options, typed, truth, scores = question(number % 4, random, len(playing))
        card = await game.open(**options, who=host, tournament="*january*", closes="2 days")
        for index, estimate in zip(playing, typed, strict=True):
            assert "Saved" in private(await game.answer(members[index], card, estimate))
        await game.downtime(3 * 86_400)
        await game.resolve(number, who=host, **truth)
        totals[playing] += scores
        if number == 4:
            fourth = playing, peers(np.log([100 - int(each[:-1]) for each in typed])) - scores
            await host.click(
                (await host.slash(game.channel, "tournament table")).response, label="Post to channel"
            )

    await game.resolve(4, "no", host)
    totals[fourth[0]] += fourth[1]
    expected = {f"m{index}": totals[index] for index in np.argsort(-totals)}
    await game.poll()
    (posted,) = game.posts("Tournament · standings")
    rest = await game.bob.click(posted, label="Next")
    assert rest.response.ephemeral
    shown = table_in(posted) | table_in(rest.response)
    assert (list(shown), shown) == (list(expected), pytest.approx(expected, abs=0.051))
    last = members[np.argmin(totals)]
    assert "← you" in private(await last.click(posted, label="My place")).splitlines()[-4]

    await host.click((await host.slash(game.channel, "tournament end")).response, label="End it")
    (final,) = game.posts("final table")
    assert f"\\*January\\***\n## Winner: m{np.argmax(totals)}" in text(final)
    late = await host.slash(game.channel, "round", question="Will it?", tournament="*January*")
    assert "has ended" in private(late)
    winner = members[np.argmax(totals)]
    await winner.click((await winner.slash(game.channel, "forget")).response, label="Delete in this server")
    await game.poll()
    assert winner.name not in table_in(game.fresh(final))


async def test_a_three_question_quiz_has_two_posts_a_question(game):
    host = game.moderator
    await host.slash(game.channel, "tournament start", name="Quiz")
    questions = [
        (
            {"question": "How tall is Everest?", "unit": "metres", "truth": "8849"},
            "8849 metres",
            "8k to 9k",
            "1 to 1000000",
        ),
        ({"question": "When was Hastings?", "truth": "1066"}, "1066", "1060 to 1070", "900 to 1300"),
        (
            {"question": "Which is larger?", "options": "Mars, Venus", "truth": "venus"},
            "Venus",
            "venus 90",
            "mars 60",
        ),
    ]
    for number, (options, truth, good, poor) in enumerate(questions, 1):
        card = await game.open(**options, who=host, closes="1 min", tournament="Quiz")
        assert "can't answer" in private(await host.click(card, label="Answer"))
        await game.answer(game.alice, card, good, "I looked once")
        await game.answer(game.bob, card, poor)
        if number < 3:
            forms = [
                (await host.click(card, label="Edit")).modal,
                (await host.slash(game.channel, "resolve", round=str(number))).modal,
            ]
            seen = re.sub(r"\d{9,}", "", text(card) + json.dumps(forms) + str(await game.exported(game.bob)))
            assert options["truth"] not in seen
        await game.env.advance_time(66)
        assert len(game.posts()) == 2 * number
        result = game.posts()[-1]
        for expected in (f"## {truth}", "I looked once", f"Standings after {number} round"):
            assert expected in text(result)
        assert (list(table_in(result)), result.attachments[0].filename) == (["alice", "bob"], "reveal.png")

    await game.resolve(3, "“Mars”", host)
    assert "Round 3 · corrected" in text(game.posts()[-1])


async def test_only_moderators_change_a_tournament(game):
    assert "Only a moderator" in private(await game.alice.slash(game.channel, "tournament start", name="Cup"))
    await game.moderator.slash(game.channel, "tournament start", name="Cup")
    assert "already has" in private(await game.moderator.slash(game.channel, "tournament start", name="CUP"))
    card = await game.open()
    for command, options in [
        ("round", {"question": "Will it?", "tournament": "Cup"}),
        ("tournament add", {"round": "1"}),
        ("tournament remove", {"round": "1"}),
        ("tournament end", {}),
        ("tournament delete", {"name": "Cup"}),
    ]:
        assert "Only a moderator" in private(await game.alice.slash(game.channel, command, **options))
    assert labels((await game.alice.slash(game.channel, "tournament table")).response) == []

    await game.moderator.slash(game.channel, "tournament add", round="1")
    await game.poll()
    assert "Round 1 · open · Cup" in text(game.fresh(card))
    asked = await game.moderator.slash(game.channel, "tournament delete", name="cup")
    await game.moderator.click(asked.response, label="Delete it")
    await game.poll()
    assert "Round 1 · open\n" in text(game.fresh(card))
    assert "no such tournament" in private(await game.alice.slash(game.channel, "tournament table"))


async def test_a_tournament_stays_in_its_channel_and_server(game):
    hidden = {game.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    insiders = (game.moderator, game.guild.roles[game.env.bot.user.name])
    hidden |= dict.fromkeys(insiders, discord.PermissionOverwrite(view_channel=True))
    staff, abroad = game.guild.create_text_channel("staff", overwrites=hidden), game.env.create_guild()
    channel, host_abroad = abroad.create_text_channel("general"), abroad.add_member(game.moderator.user)
    await game.env.settle()
    await game.moderator.slash(staff, "tournament start", name="Secret")
    for who, where in ((game.bob, game.channel), (host_abroad, channel)):
        assert "no such tournament" in private(await who.slash(where, "tournament table", name="Secret"))
        assert await who.autocomplete(where, "tournament table", "name", "") == []
    assert "Secret" in private(await game.moderator.slash(game.channel, "tournament table"))
    stray = await game.moderator.slash(game.channel, "round", question="Will it?", tournament="Secret")
    assert ("only from the channel" in private(stray), game.posts()) == (True, [])
