import re

import pytest

from bot.ask import RULES
from tests.chat.reading_replies import from_bot, labels


async def test_help_is_one_screen_and_its_buttons_list_every_rule_after_a_restart(server, restart):
    result = await server.alice.slash(server.channel, "help")
    (embed,) = result.response.embeds
    assert result.ephemeral
    assert len(result.response.content) + len(embed) < 900
    await restart()
    listed = {}
    for label in labels(result.response):
        page = await server.alice.click(result.response, label=label)
        assert page.ephemeral
        listed |= {field.name: field.value for field in page.response.embeds[0].fields}
    for rule in RULES:
        assert f"`{rule.examples[0]}`" in listed[rule.title]


async def test_help_names_only_real_commands(server):
    shown = (await server.alice.slash(server.channel, "help")).response
    named = set(re.findall(r"`/(\w+)`", shown.content + shown.embeds[0].fields[-1].value))
    assert named | {"help"} == {each.split()[0] for each in server.alice.available_commands(server.channel)}


@pytest.mark.parametrize("plea", ["help", "how does this work?"])
async def test_a_plea_gets_the_help_however_it_is_sent(env, server, plea):
    expected = (await server.alice.slash(server.channel, "help")).response
    await server.alice.send(server.channel, f"{env.bot.user.mention} {plea}")
    mentioned = server.channel.last_message
    await server.alice.send_dm(plea)
    asked = await server.alice.slash(server.channel, "ask", message=plea)
    assert asked.ephemeral
    for reply in (mentioned, *from_bot(server.alice.user.dm_channel), asked.response):
        assert (reply.content, labels(reply)) == (expected.content, labels(expected))
