"""A message that is only guessed at comes back as a question, however it was sent."""

import pytest

from bot.chat.quoting import question_of
from tests.chat.reading_replies import DOUBTFUL, from_bot, headlines, labels, readings


async def by_command(server, text):
    return (await server.alice.slash(server.channel, "ask", message=text)).response


async def by_menu(server, text):
    said = await server.bob.send(server.channel, text)
    return (await server.alice.context_menu(server.channel, "Estimate this", said)).response


async def by_mention(server, text):
    await server.alice.send(server.channel, f"{server.channel._env.bot.user.mention} {text}")
    return server.channel.last_message


@pytest.mark.parametrize("send", [by_command, by_menu, by_mention])
async def test_each_reading_has_its_number_its_words_and_a_button_that_posts_it(server, restart, send):
    guess = await send(server, DOUBTFUL)
    assert "“zorbly”" in guess.content
    assert not headlines(guess)
    assert [number for number, _ in readings(guess)] == ["25%", "75%"]
    assert all("Lindy" in words for _, words in readings(guess))
    assert labels(guess) == ["A: 25%", "B: 75%"]
    await restart()
    chosen = await server.alice.click(guess, label="B: 75%")
    assert not chosen.ephemeral
    assert headlines(chosen.response) == ["75%"]
    assert question_of(chosen.response) == "survived 5y, p(under 20y)"
    assert (await server.bob.click(chosen.response, label="Why?")).response.embeds


@pytest.mark.parametrize("send", [by_command, by_menu])
async def test_a_guess_is_private_where_it_can_be(server, send):
    assert (await send(server, DOUBTFUL)).ephemeral


async def test_a_lone_reading_in_a_dm_is_confirmed_with_yes(server, restart):
    await server.alice.send_dm("sample 2m, 90% CI zorbly")
    (guess,) = from_bot(server.alice.user.dm_channel)
    await restart()
    chosen = await server.alice.user.click(guess, label="Yes: 0.2m to 20m")
    assert headlines(chosen.response) == ["0.2m to 20m"]


async def test_autocomplete_gives_a_number_to_each_reading_and_none_to_the_text(server):
    typed, *others = await server.alice.autocomplete(server.channel, "ask", "message", DOUBTFUL)
    assert typed["value"] == DOUBTFUL
    assert "%" not in typed["name"]
    assert [choice["name"].split("⟧")[0] for choice in others] == ["⟦25% if you mean", "⟦75% if you mean"]
    assert headlines(await by_command(server, others[1]["value"])) == ["75%"]


async def test_stock_examples_are_labelled_and_are_no_buttons(server):
    refusal = await by_command(server, "good morning")
    assert refusal.content.split("\n")[-1].startswith("-# For example: `")
    assert not labels(refusal)
    choices = await server.alice.autocomplete(server.channel, "ask", "message", "")
    assert all(choice["name"].startswith("⟦Example") for choice in choices if "⟦" in choice["name"])


async def test_a_reading_can_be_picked_by_typing_its_letter_or_yes(server, restart):
    guess = await by_mention(server, DOUBTFUL)
    await server.alice.send_dm("sample 2m, 90% CI zorbly")
    await restart()
    await server.alice.send(server.channel, "b", reply_to=guess)
    await server.alice.send_dm("Yes!")
    assert headlines(server.channel.last_message) == ["75%"]
    assert headlines(server.alice.user.dm_channel.last_message) == ["0.2m to 20m"]
