"""Buttons under an answer that an earlier version posted, whose words may now be read otherwise."""

import zlib

import discord
import pytest

from bot.chat.quoting import OUT_OF_DATE, question_of
from bot.chat.responding import view_of
from tests.chat.reading_replies import DOUBTFUL, SURVIVED, headlines

OFFER = "survived 5y, p(20 more years)?"


@pytest.fixture
def posted(env, server):
    """An answer in the released format."""

    async def post(text, headline):
        actions = {"Chart": "chart", "Why?": "why", OFFER: f"{zlib.crc32(OFFER.encode()):08x}"}
        buttons = (
            discord.ui.Button(label=label, custom_id=f"ask:{action}:{env.now().timestamp():.0f}")
            for label, action in actions.items()
        )
        channel = env.bot.get_channel(server.channel.id)
        await channel.send(f"-# {text}\n**{headline}**\nIts line.", view=view_of(*buttons))
        await env.settle()
        return server.channel.last_message

    return post


@pytest.mark.parametrize(("headline", "command"), [("25%", "p(20y)"), ("75%", "p(under 20y)")])
async def test_the_posted_number_settles_what_is_now_a_guess(server, posted, headline, command):
    answer = await posted(DOUBTFUL, headline)
    why = (await server.bob.click(answer, label="Why?")).response
    assert f"survived 5y, {command}" in why.embeds[0].description
    assert not why.content
    chart = (await server.bob.click(answer, label="Chart")).response
    assert chart.attachments[0].description.startswith(f"{DOUBTFUL}\n{headline}\n")
    (shared,) = (await server.bob.click(chart, label="Post to channel")).followups
    assert headlines(shared) == [headline]


@pytest.mark.parametrize("text", [SURVIVED, DOUBTFUL])
async def test_a_number_that_has_changed_is_said_to_have(server, posted, text):
    answer = await posted(text, "31%")
    assert "now comes to **25%**" in (await server.bob.click(answer, label="Why?")).response.content
    chart = (await server.bob.click(answer, label="Chart")).response
    assert "updated since" in chart.content
    assert (question_of(chart), headlines(chart)) == ("survived 5y, p(20y)", ["25%"])


@pytest.mark.parametrize(("headline", "expected"), [("25%", ["10%"]), ("31%", [])])
async def test_a_follow_up_builds_only_on_a_reading_that_was_shown(server, posted, headline, expected):
    await server.bob.send(server.channel, "chance it reaches 50y?", reply_to=await posted(DOUBTFUL, headline))
    assert headlines(server.channel.last_message) == expected


async def test_a_number_in_other_words_has_not_changed(server, posted):
    answer = await posted("sample 30 km, 90% CI", "3 kilometres to 300 kilometres")
    assert not (await server.bob.click(answer, label="Why?")).response.content


async def test_a_suggestion_in_other_words_still_runs(server, posted):
    result = await server.bob.click(await posted(SURVIVED, "25%"), label=OFFER)
    assert headlines(result.response) == ["20%"]


async def test_words_that_are_now_refused_say_so(server, posted):
    result = await server.bob.click(await posted("good morning", "25%"), label="Why?")
    assert result.response.content == OUT_OF_DATE
