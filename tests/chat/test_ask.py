import discord
import pytest

from bot.ask import RULES, ask
from bot.chat import completion, question
from bot.chat.quoting import question_of
from bot.chat.responding import APOLOGY
from tests.chat.reading_replies import SAMPLE, SURVIVED, headlines, labels


async def test_the_reply_is_the_question_the_number_and_one_line(server):
    result = await server.alice.slash(server.channel, "ask", message=SURVIVED)
    quote, number, line = result.response.content.split("\n")
    assert (quote, number) == (f"-# {SURVIVED}", "**25%**")
    assert "Lindy" in line
    assert not result.ephemeral
    assert labels(result.response)[:4] == ["Chart", "Why?", "Follow up", "Ask the group"]


async def test_several_questions_get_a_number_each(server):
    result = await server.alice.slash(server.channel, "ask", message="survived 5y, p(20y)? p(50y)?")
    assert headlines(result.response) == ["25%", "10%"]


async def test_a_refusal_is_private_and_marks_the_spot(env, server):
    text = "survived 5y, p(2,5y)?"
    start, end = ask(text, env.now()).span
    result = await server.alice.slash(server.channel, "ask", message=text)
    assert result.ephemeral
    assert "2,5" in text[start:end]
    assert result.response.content.startswith(f"-# {text[:start]}__**{text[start:end]}**__{text[end:]}\n")
    assert "Why?" not in labels(result.response)


async def test_arithmetic_stays_text_and_nobody_is_pinged(env, server):
    product = await server.alice.slash(server.channel, "ask", message="2*3*4")
    await server.alice.slash(server.channel, "ask", message=f"@everyone {server.bob.mention} {SURVIVED}")
    await server.alice.send(server.channel, f"{env.bot.user.mention} @everyone `{SURVIVED}`")
    assert product.response.content.startswith("-# 2\\*3\\*4\n**24**\n")
    sent = [
        request.json.get("data", request.json) for request in env.http_requests if request.method == "POST"
    ]
    assert len(sent) == 3
    for message in sent:
        assert message["allowed_mentions"] == {"parse": []}
        assert "<@" not in message["content"]
        assert "@everyone" not in message["content"].replace("\\@everyone", "")


async def test_ask_works_in_a_dm_without_offering_a_round(server):
    result = await server.alice.user.slash("ask", message=SAMPLE)
    assert headlines(result.response) == ["0.2m to 20m"]
    assert "Ask the group" not in labels(result.response)


async def test_a_message_past_the_limit_is_refused_within_discords(server):
    result = await server.alice.slash(server.channel, "ask", message="1*" * 3000)
    assert result.ephemeral
    assert "2,000" in result.response.content
    assert not result.response.embeds


async def test_estimate_this_reads_someone_elses_message(server):
    said = await server.bob.send(server.channel, SURVIVED)
    result = await server.alice.context_menu(server.channel, "Estimate this", said)
    assert headlines(result.response) == ["25%"]
    assert not result.ephemeral


async def test_estimate_this_on_a_reply_asks_its_question_again(server):
    first = await server.bob.slash(server.channel, "ask", message=SURVIVED)
    result = await server.alice.context_menu(server.channel, "Estimate this", first.response.message)
    assert result.response.content == first.response.content


async def test_estimate_this_on_chat_is_refused_privately(server):
    said = await server.bob.send(server.channel, "good morning")
    result = await server.alice.context_menu(server.channel, "Estimate this", said)
    assert result.ephemeral
    assert question_of(result.response) == "good morning"


async def test_commands_fit_discords_rules_and_need_no_privileged_intent(env):
    commands = {command.name: command.to_dict(env.bot.tree) for command in env.bot.tree.get_commands()}
    for name in ("ask", "help", "Estimate this"):
        assert (commands[name]["integration_types"], commands[name]["contexts"]) == ([0, 1], [0, 1, 2])
    for command in commands.values():
        for part in (command, *command.get("options", ())):
            assert len(part.get("description", "")) <= 100
    assert commands["ask"]["options"][0]["name"] == "message"
    assert env.bot.intents == discord.Intents(guilds=True, guild_messages=True, dm_messages=True)


async def complete(server, typed):
    choices = await server.alice.autocomplete(server.channel, "ask", "message", typed)
    assert len(choices) <= 25
    assert all(1 <= len(choice[part]) <= 100 for choice in choices for part in ("name", "value"))
    return choices


async def test_autocomplete_starts_with_examples_for_every_need(server):
    needs = {rule.examples[0]: rule.need for rule in RULES}
    offered = [needs[choice["value"]] for choice in await complete(server, "")]
    assert len(offered) == min(25, len(RULES))
    assert set(offered[: len(set(needs.values()))]) == set(needs.values())


async def test_autocomplete_finds_each_rule_by_its_title_and_by_words_of_an_example(server):
    for rule in RULES:
        shuffled = " ".join(reversed(rule.examples[0].split()))
        for typed in (max(rule.title.split(), key=len).upper(), shuffled):
            assert rule.examples[0] in [choice["value"] for choice in await complete(server, typed)]


async def test_autocomplete_shows_the_answer_so_far(server):
    first = (await complete(server, SURVIVED))[0]
    assert (first["name"], first["value"]) == (f"⟦25%⟧ {SURVIVED}", SURVIVED)


@pytest.mark.parametrize("typed", ["surv", "7 of 5", "sample 2,5", "1+" * 49 + "1", "x" * 90])
async def test_enter_on_the_first_choice_sends_what_was_typed(server, typed):
    assert (await complete(server, typed))[0]["value"] == typed


async def test_autocomplete_offers_nothing_that_would_cut_a_long_message(server):
    assert await complete(server, "1+" * 50 + "1") == []


async def test_a_picked_choice_can_be_edited(server):
    picked = (await complete(server, SURVIVED))[0]["name"]
    result = await server.alice.slash(server.channel, "ask", message=picked.replace("20y", "50y"))
    assert headlines(result.response) == ["10%"]


def broken(*_):
    raise ZeroDivisionError


@pytest.mark.parametrize("way", ["command", "menu", "button", "mention"])
async def test_a_bug_gets_an_apology_and_a_traceback(env, server, monkeypatch, logged_errors, way):
    earlier = (await server.alice.slash(server.channel, "ask", message=SURVIVED)).response
    monkeypatch.setattr(question, "ask", broken)
    if way == "mention":
        await server.alice.send(server.channel, f"{env.bot.user.mention} {SURVIVED}")
        assert server.channel.last_message.content == APOLOGY
    else:
        result = await {
            "command": lambda: server.alice.slash(server.channel, "ask", message=SURVIVED),
            "menu": lambda: server.alice.context_menu(server.channel, "Estimate this", earlier.message),
            "button": lambda: server.alice.click(earlier, label="Why?"),
        }[way]()
        assert (result.response.content, result.ephemeral) == (APOLOGY, True)
    assert [record.exc_info[0] for record in logged_errors] == [ZeroDivisionError]
    logged_errors.clear()
    env.errors.clear()


async def test_a_bug_in_autocomplete_leaves_the_member_typing(server, monkeypatch, logged_errors):
    monkeypatch.setattr(completion, "annotated", broken)
    assert await complete(server, SURVIVED) == []
    assert [record.exc_info[0] for record in logged_errors] == [ZeroDivisionError]
    logged_errors.clear()
