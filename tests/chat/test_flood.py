from bot.limits import FLOOD_CHARTS, FLOOD_MESSAGES, FLOOD_SECONDS
from tests.chat.reading_replies import SURVIVED, from_bot, headlines


async def test_only_the_flooder_is_slowed_privately_and_for_a_while(env, server):
    def ask_as(member):
        return member.slash(server.channel, "ask", message=SURVIVED)

    results = [await ask_as(server.alice) for _ in range(FLOOD_MESSAGES + 1)]
    assert [result.ephemeral for result in results] == [False] * FLOOD_MESSAGES + [True]
    assert "Try again in" in results[-1].response.content
    assert "Try again in" in (await server.alice.click(results[0].response, label="Why?")).response.content
    assert headlines((await ask_as(server.bob)).response) == ["25%"]
    await env.advance_time(FLOOD_SECONDS)
    assert headlines((await ask_as(server.alice)).response) == ["25%"]


async def test_a_flood_of_mentions_adds_nothing_to_the_channel(env, server):
    for _ in range(FLOOD_MESSAGES + 3):
        await server.alice.send(server.channel, f"{env.bot.user.mention} {SURVIVED}")
    assert len(from_bot(server.channel)) == FLOOD_MESSAGES


async def test_a_flood_of_dms_is_told_once(server):
    for _ in range(FLOOD_MESSAGES + 3):
        await server.alice.send_dm(SURVIVED)
    *answers, notice = from_bot(server.alice.user.dm_channel)
    assert len(answers) == FLOOD_MESSAGES
    assert "Try again in" in notice.content


async def test_charts_have_a_lower_limit_of_their_own(server):
    answer = (await server.alice.slash(server.channel, "ask", message=SURVIVED)).response
    results = [await server.alice.click(answer, label="Chart") for _ in range(FLOOD_CHARTS + 1)]
    assert [len(result.response.attachments) for result in results] == [1] * FLOOD_CHARTS + [0]
    assert (await server.alice.click(answer, label="Why?")).response.embeds


async def test_typing_does_not_use_up_the_turn_to_send(server):
    for end in range(len(SURVIVED)):
        assert await server.alice.autocomplete(server.channel, "ask", "message", SURVIVED[:end])
    assert headlines((await server.alice.slash(server.channel, "ask", message=SURVIVED)).response) == ["25%"]
