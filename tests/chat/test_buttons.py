import pytest

from bot.ask import RULES, ask
from bot.chat import charts, pictures
from bot.chat.markup import escape
from bot.chat.quoting import OUT_OF_DATE, question_of
from bot.chat.responding import APOLOGY
from tests.chat.reading_replies import SURVIVED, headlines, labels, suggestions

DAY = 86_400
# Each asterisk doubles when escaped, so the quote alone is past a message's 2,000 characters.
LONG_PRODUCT = "2 to 8" + " * 1.0000000" * 166


async def asked(server, message):
    return (await server.alice.slash(server.channel, "ask", message=message)).response


async def test_a_suggestion_works_for_anyone_after_a_restart(server, restart):
    answer = await asked(server, SURVIVED)
    await restart()
    result = await server.bob.click(answer, label=suggestions(answer)[0])
    assert headlines(result.response) == ["20%"]  # 20 more years: 5 / 25
    assert not result.ephemeral


async def test_a_correction_turns_a_private_refusal_into_a_public_answer(env, server, restart):
    refusal = await asked(server, "sample 2,5")
    await env.advance_time(3600)
    await restart()
    results = [await server.alice.click(refusal, label=label) for label in suggestions(refusal)]
    assert [question_of(result.response) for result in results] == list(
        ask("sample 2,5", env.now()).suggestions
    )
    assert len(results) == 2
    assert not any(result.ephemeral for result in results)


@pytest.mark.parametrize("zero_comes", ["first", "last"])
async def test_a_long_suggestion_shows_its_change_and_runs_whole(env, server, zero_comes):
    many = ", ".join(f"{percent}%" for percent in range(10, 35))
    text = f"pool 0%, {many}" if zero_comes == "first" else f"pool {many}, 0%"
    suggestion = ask(text, env.now()).suggestions[0]
    refusal = await asked(server, text)
    label = suggestions(refusal)[0]
    assert len(suggestion) > 100
    if zero_comes == "first":
        assert f"\n-# {label}: {suggestion}" in refusal.content
    else:
        assert label.startswith("…")
        assert suggestion.endswith(label[1:])
    assert question_of((await server.alice.click(refusal, label=label)).response) == suggestion


async def test_buttons_answer_as_of_the_time_of_asking(env, server, restart):
    answer = await asked(server, "running since 2019, p(20y)?")
    before = await server.alice.click(answer, label="Why?")
    await env.bot.close()  # so that the scheduler need not live through the wait
    await env.advance_time(400 * DAY)
    await restart()
    after = await server.alice.click(answer, label="Why?")
    follow_up = await server.alice.click(answer, label=suggestions(answer)[0])
    assert after.response.embeds[0].description == before.response.embeds[0].description
    assert "-# As of <t:" in follow_up.response.content
    assert headlines(await asked(server, "running since 2019, p(20y)?")) != headlines(answer)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
async def test_why_explains_each_rule_privately(env, server, rule):
    result = await server.bob.click(await asked(server, rule.examples[0]), label="Why?")
    (embed,) = result.response.embeds
    assert result.ephemeral
    assert embed.title == rule.title
    assert embed.description.startswith(f"**Read as**\n{escape(ask(rule.examples[0], env.now()).reading)}\n")
    assert "**Working**" in embed.description
    assert not result.response.content
    assert escape(rule.assumes) in embed.description
    assert escape(rule.misleads) in embed.description


async def test_the_chart_is_a_private_png_with_alt_text_after_a_restart(server, restart):
    answer = await asked(server, SURVIVED)
    await restart()
    result = await server.bob.click(answer, label="Chart")
    (picture,) = result.response.attachments
    assert result.ephemeral
    assert (await picture.read()).startswith(b"\x89PNG")
    assert "25%" in picture.description


async def test_a_lone_number_has_no_chart(server):
    assert "Chart" not in labels(await asked(server, "2 + 2"))


async def test_a_full_queue_of_charts_says_so(server, monkeypatch):
    answer = await asked(server, SURVIVED)
    monkeypatch.setattr(pictures, "_places", pictures.BoundedSemaphore(0))
    assert (await server.bob.click(answer, label="Chart")).response.content == charts.BUSY


async def test_a_chart_that_fails_gets_an_apology(server, monkeypatch, logged_errors):
    answer = await asked(server, SURVIVED)
    monkeypatch.setattr("bot.render.chart.draw", lambda *_: 1 / 0)
    result = await server.bob.click(answer, label="Chart")
    assert result.response.content == APOLOGY
    assert len(logged_errors) == 1
    logged_errors.clear()


async def test_the_longest_question_keeps_its_buttons(server, restart):
    answer = await asked(server, LONG_PRODUCT)
    await restart()
    assert len(LONG_PRODUCT) > 1990
    assert headlines(answer)
    assert question_of(answer) == LONG_PRODUCT
    assert (await server.bob.click(answer, label="Why?")).response.embeds


async def test_a_button_whose_question_is_gone_says_so(env, server):
    answer = await asked(server, LONG_PRODUCT)
    env.backend.edit_message(answer.channel_id, answer.id, {"embeds": []})
    result = await server.bob.click(answer, label="Why?")
    assert (result.response.content, result.ephemeral) == (OUT_OF_DATE, True)


async def test_a_chart_is_titled_with_its_question_and_can_be_posted_after_a_restart(server, restart):
    text = "3 times in 40y, p(10y)"
    answer = await asked(server, text)
    private = (await server.bob.click(answer, label="Chart")).response
    await restart()
    result = await server.bob.click(private, label="Post to channel")
    (posted,) = result.followups
    (picture,) = posted.attachments
    assert not posted.ephemeral
    assert picture.description.startswith(f"{text}\n{headlines(answer)[0]}\nChart of the chance by date")
    assert (await picture.read()).startswith(b"\x89PNG")
    assert (question_of(posted), headlines(posted)) == (text, headlines(answer))
    assert labels(posted) == ["Why?", "Follow up", "Ask the group"]
    assert (result.response.content, labels(result.response)) == (charts.POSTED, [])


async def test_a_full_queue_leaves_a_chart_ready_to_post(server, monkeypatch):
    private = (await server.bob.click(await asked(server, SURVIVED), label="Chart")).response
    with monkeypatch.context() as patched:
        patched.setattr(pictures, "_places", pictures.BoundedSemaphore(0))
        (notice,) = (await server.bob.click(private, label="Post to channel")).followups
    assert (notice.content, notice.ephemeral) == (charts.BUSY, True)
    assert (await server.bob.click(private, label="Post to channel")).followups[0].attachments
