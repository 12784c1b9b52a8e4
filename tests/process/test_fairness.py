"""A bystander is served ahead of a flood that came first. `make bench PARTS=crowd` has the seconds."""

from bot.limits import FLOOD_MESSAGES
from tests.process import crowding
from tests.process.payloads import USER
from tests.process.playing import REASON, answer, open_round

FLOODERS = range(USER + 1, USER + 6)


def share_done(exchanges):
    return sum(bool(exchange.callback) for exchange in exchanges) / len(exchanges)


async def test_a_question_overtakes_long_messages_and_keystrokes(discord, start_bot):
    await start_bot()
    for flood in (crowding.messages, crowding.keystrokes):
        backlog = [exchange for user in FLOODERS for exchange in await flood(discord, user)]
        asked = await discord.slash("ask", {"message": "survived 5y, p(20y)?"})
        assert share_done(backlog) < 0.5
        assert "**25%**" in asked.messages[0]["content"]


async def test_an_answer_and_a_reveal_overtake_presses_of_results(discord, start_bot, table):
    await start_bot()
    full, card = await crowding.full_round(discord, table), await open_round(discord)
    backlog = [exchange for user in FLOODERS for exchange in await crowding.presses(discord, user, full)]
    assert "Saved" in await answer(discord, card, USER)
    assert (await (await discord.click(card, "Reveal")).reply())["content"] == "Round 2 is revealed."
    assert sum(len(exchange.messages) == 2 for exchange in backlog) < len(backlog) / 2


async def test_forms_are_counted_and_one_too_many_is_handed_back(discord, start_bot, table):
    await start_bot()
    form = (await discord.click(await open_round(discord), "Answer")).modal
    for exchange in await crowding.forms(discord, USER, form, "30%"):
        await exchange.reply()
    refusal = await (await discord.submit(form, "40%", REASON)).reply()
    assert "a lot at once" in refusal["content"]
    assert [embed["footer"]["text"] for embed in refusal["embeds"]] == ["40%", REASON]
    assert len(table.everything()["answers"]) == FLOOD_MESSAGES
