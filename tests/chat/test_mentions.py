from datetime import UTC, datetime

import discord
import pytest

from tests.chat.reading_replies import SAMPLE, SURVIVED, from_bot, headlines, labels


@pytest.fixture
def mention(env, server):
    return lambda text, channel=server.channel: server.alice.send(channel, f"{env.bot.user.mention} {text}")


def sends(env):
    return [
        request for request in env.http_requests if request.method == "POST" and "/channels/" in request.path
    ]


async def test_a_mention_gets_a_reply(server, mention):
    question = await mention(SURVIVED)
    (reply,) = from_bot(server.channel)
    assert reply.content.startswith(f"-# {SURVIVED}\n**25%**\n")
    assert reply.reference.message_id == question.id
    assert "Ask the group" in labels(reply)


async def test_a_dm_needs_no_mention(server):
    await server.alice.send_dm(SAMPLE)
    (reply,) = from_bot(server.alice.user.dm_channel)
    assert headlines(reply) == ["0.2m to 20m"]
    assert "Ask the group" not in labels(reply)


async def test_a_bare_mention_gets_a_pointer(server, mention):
    await mention("")
    (reply,) = from_bot(server.channel)
    assert "For example: `" in reply.content
    assert not labels(reply)
    assert not headlines(reply)


async def test_the_digits_in_a_tag_are_not_numbers(server, mention):
    await mention(f"{server.bob.mention} <:hmm:123456789012345678> in <#{server.channel.id}> {SURVIVED}")
    assert headlines(server.channel.last_message) == ["25%"]


async def test_a_timestamp_is_its_date(env, server, mention):
    start = datetime(2019, 3, 14, tzinfo=UTC)
    await mention(f"running since <t:{start.timestamp():.0f}:R>")
    await mention("running since 2019-03-14")
    tagged, typed = from_bot(server.channel)
    assert headlines(tagged)
    assert tagged.content == typed.content


async def test_chat_thanks_and_other_bots_are_ignored(env, server, mention):
    await mention(SURVIVED)
    await server.bob.send(server.channel, "thanks, 10 of 10", reply_to=server.channel.last_message)
    await server.bob.send(server.channel, SURVIVED)
    robot = server.guild.add_member(env.create_user("robot", bot=True))
    await robot.send(server.channel, f"{env.bot.user.mention} {SURVIVED}")
    assert len(from_bot(server.channel)) == 1


@pytest.mark.parametrize("restarted", [False, True])
async def test_editing_a_mention_updates_its_own_reply(env, server, mention, restart, restarted):
    question = await mention("survived 5y, p(2,5y)?")
    await mention(SAMPLE)
    if restarted:
        await restart()
    await server.alice.edit(question, f"{env.bot.user.mention} survived 7y, p(70y)?")
    edited, other = from_bot(server.channel)
    assert (headlines(edited), headlines(other)) == (["10%"], ["0.2m to 20m"])
    assert "7y" in (await server.bob.click(edited, label="Why?")).response.embeds[0].description


async def test_editing_a_dm_updates_its_reply(server):
    question = await server.alice.send_dm(SURVIVED)
    await server.alice.user.edit(question, "survived 5y, p(50y)?")
    assert [headlines(reply) for reply in from_bot(server.alice.user.dm_channel)] == [["10%"]]


async def test_an_edit_that_adds_the_mention_is_answered(env, server):
    question = await server.alice.send(server.channel, SURVIVED)
    await server.alice.edit(question, f"{SURVIVED} {env.bot.user.mention}")
    assert [headlines(reply) for reply in from_bot(server.channel)] == [["25%"]]


async def test_an_edit_that_changes_no_words_changes_no_reply(env, server, mention):
    question = await mention(SURVIVED)
    await server.alice.edit(question, f"{SURVIVED} {env.bot.user.mention}")
    assert [reply.edited_at for reply in from_bot(server.channel)] == [None]


async def test_a_thread_is_answered_in(env, server, mention):
    await env.bot.get_channel(server.channel.id).create_thread(
        name="aside", type=discord.ChannelType.public_thread
    )
    await env.settle()
    (thread,) = server.channel.threads
    await mention(SURVIVED, thread)
    assert headlines(thread.last_message) == ["25%"]


async def channel_denying(env, server, **denied):
    bot = env.bot.user
    channel = server.guild.create_text_channel(
        "strict", overwrites={bot: discord.PermissionOverwrite(**denied)}
    )
    await env.settle()
    return channel


async def test_nothing_is_sent_where_the_bot_may_not_speak(env, server, mention):
    await mention(SURVIVED, await channel_denying(env, server, send_messages=False))
    assert not sends(env)


async def test_without_history_the_answer_is_a_plain_message(env, server, mention):
    channel = await channel_denying(env, server, read_message_history=False)
    await mention(SURVIVED, channel)
    assert headlines(channel.last_message) == ["25%"]
    assert channel.last_message.reference is None


async def test_a_permanent_refusal_is_not_retried(env, mention):
    env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await mention(SURVIVED)
    assert len(sends(env)) == 1
