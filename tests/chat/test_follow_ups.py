"""Each way of following up. By Lindy's rule, 5y reaches x with chance 5/x."""

import pytest

from bot.chat.quoting import earlier_of, question_of
from tests.chat.reading_replies import SAMPLE, SURVIVED, from_bot, headlines, labels, suggestions
from tests.chat.rounds.playing import prefilled

MORE = "what about 50y?"
WHOLE = "survived 5y, p(50y)"


@pytest.fixture
async def answer(env, server):
    """The answer to Alice's mention."""
    await server.alice.send(server.channel, f"{env.bot.user.mention} {SURVIVED}")
    return server.channel.last_message


async def by_ping(env, server, earlier, text):
    await server.bob.send(server.channel, text, reply_to=earlier)
    return server.channel.last_message


async def by_mention(env, server, earlier, text):
    return await by_ping(env, server, earlier, f"{env.bot.user.mention} {text}")


async def by_form(env, server, earlier, text):
    shown = await server.bob.click(earlier, label="Follow up")
    return (await server.bob.submit_modal(shown, {**prefilled(shown), "text": text})).response


WAYS = pytest.mark.parametrize("follow", [by_ping, by_mention, by_form])


@WAYS
@pytest.mark.parametrize("restarted", [False, True])
async def test_anyone_can_follow_up_and_the_reply_quotes_the_whole_command(
    env, server, answer, restart, follow, restarted
):
    await server.alice.send(server.channel, f"{env.bot.user.mention} {SAMPLE}")
    if restarted:
        await restart()
    second = await follow(env, server, answer, MORE)
    assert (question_of(second), headlines(second)) == (WHOLE, ["10%"])
    third = await by_mention(env, server, server.channel.last_message, "what if it had survived 10y?")
    assert headlines(third) == ["20%"]
    assert WHOLE in (await server.alice.click(second, label="Why?")).response.embeds[0].description


@WAYS
async def test_a_correction_to_a_follow_up_works_after_a_restart(env, server, answer, restart, follow):
    refusal = await follow(env, server, answer, "p(3y)?")
    assert earlier_of(refusal) == "survived 5y, p(20y)"
    await restart()
    mended = await server.bob.click(refusal, label=suggestions(refusal)[0])
    assert headlines(mended.response)[-1] == "62.5%"  # 3 more years: 5 / 8


@WAYS
async def test_a_guessed_follow_up_is_put_as_a_question(env, server, answer, restart, follow):
    guess = await follow(env, server, answer, "p(50y) zorbly?")
    assert not headlines(guess)
    await restart()
    (label,) = (label for label in labels(guess) if label.endswith(": 10%"))
    assert headlines((await server.bob.click(guess, label=label)).response) == ["10%"]


@WAYS
async def test_a_message_that_stands_alone_is_read_alone(env, server, answer, follow):
    reply = await follow(env, server, answer, SAMPLE)
    assert (question_of(reply), headlines(reply)) == (SAMPLE, ["0.2m to 20m"])


async def test_a_slash_commands_answer_takes_a_mention_or_the_form(env, server):
    earlier = (await server.alice.slash(server.channel, "ask", message=SURVIVED)).response.message
    await by_ping(env, server, earlier, MORE)
    assert len(from_bot(server.channel)) == 1  # Discord hides that reply's words
    for follow in (by_mention, by_form):
        assert headlines(await follow(env, server, earlier, MORE)) == ["10%"]


async def test_the_form_shows_the_command_and_outlives_a_restart(server, answer, restart):
    forms = [await server.bob.click(answer, label="Follow up") for _ in range(3)]
    assert prefilled(forms[0]) == {"earlier": "survived 5y, p(20y)"}
    await restart()
    followed = await server.bob.submit_modal(forms[0], {**prefilled(forms[0]), "text": MORE})
    edited = await server.bob.submit_modal(forms[1], {"earlier": "survived 8y, p(20y)"})
    spoilt = await server.bob.submit_modal(forms[2], {"earlier": "survived -8y, p(20y)", "text": MORE})
    assert (headlines(followed.response), followed.ephemeral) == (["10%"], False)
    assert headlines(edited.response) == ["40%"]
    assert (question_of(spoilt.response), spoilt.ephemeral) == ("survived -8y, p(20y)", True)


@pytest.mark.parametrize("talk", ["thanks!", "thanks, 10 of 10", "lol I waited 3 years for this", "really?"])
async def test_talk_in_a_reply_gets_silence_unless_it_mentions_the_bot(env, server, answer, talk):
    await by_ping(env, server, answer, talk)
    assert len(from_bot(server.channel)) == 1
    await by_mention(env, server, answer, talk)
    assert len(from_bot(server.channel)) == 2


async def test_an_impossible_follow_up_is_not_met_with_silence(env, server, answer):
    assert "100%" in (await by_ping(env, server, answer, "120% CI?")).content


async def test_a_members_copy_of_an_answer_is_not_followed_up(env, server, answer):
    copy = await server.alice.send(server.channel, answer.content)
    assert not headlines(await by_mention(env, server, copy, "median?"))


async def test_editing_a_follow_up_updates_its_reply(env, server, answer):
    question = await server.bob.send(server.channel, MORE, reply_to=answer)
    await server.bob.edit(question, "what about 100y?")
    assert [headlines(reply) for reply in from_bot(server.channel)] == [["25%"], ["5%"]]


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_dm_follows_the_last_answer_past_any_chat(server, restart, restarted):
    for text in (SAMPLE, SURVIVED, "thanks", MORE, "what if it had survived 10y?"):
        await server.alice.send_dm(text)
        if restarted:
            await restart()
    replies = from_bot(server.alice.user.dm_channel)
    assert [headlines(reply) for reply in replies[1:]] == [["25%"], [], ["10%"], ["20%"]]
    assert question_of(replies[3]) == WHOLE


async def test_a_reply_in_a_dm_follows_the_answer_that_it_points_at(server):
    await server.alice.send_dm(SURVIVED)
    await server.alice.send_dm(SAMPLE)
    channel = server.alice.user.dm_channel
    reference = {"channel_id": str(channel.id), "message_id": str(from_bot(channel)[0].id)}
    await server.alice.send_dm(MORE, reference=reference)
    assert question_of(channel.last_message) == WHOLE


async def test_an_edited_dm_follows_what_came_before_it(server):
    await server.alice.send_dm(SURVIVED)
    question = await server.alice.send_dm(MORE)
    await server.alice.send_dm(SAMPLE)
    await server.alice.user.edit(question, "what about 100y?")
    assert headlines(from_bot(server.alice.user.dm_channel)[1]) == ["5%"]


async def test_a_dm_does_not_reach_past_a_guess_to_an_older_answer(server):
    for text in (SURVIVED, f"{SAMPLE} zorbly", MORE):
        await server.alice.send_dm(text)
    assert "survived" not in server.alice.user.dm_channel.last_message.content
