"""/rounds, /export and /forget, and messages at their largest."""

import discord
import pytest
from sqlalchemy import insert

from bot.chat.markup import length
from bot.chat.rounds import exporting
from bot.chat.rounds.browsing import PAGE
from bot.chat.rounds.desk import DESKS
from bot.rounds import export, limits
from bot.rounds.tables import answers
from tests.chat.reading_replies import SURVIVED, labels
from tests.chat.rounds.playing import private, text


async def test_rounds_lists_what_is_unresolved_a_page_at_a_time(game):
    assert "No round" in private(await game.bob.slash(game.channel, "rounds"))
    cards = [
        await game.open(f"Question {number}" + "*" * 280, kind="chance") for number in range(1, PAGE + 3)
    ]
    await game.reveal(cards[0], game.moderator)
    await game.resolve(2, "yes", game.moderator)
    first = await game.bob.slash(game.channel, "rounds")
    assert private(first).count("0 answers · open") == PAGE
    older = private(await game.bob.click(first.response, label="Older"))
    assert ("Question 1" in older, "awaits the truth" in older, "Question 2" in older) == (True, True, False)


async def test_rounds_stay_in_their_server_and_their_private_channel(game):
    hidden = {game.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    insiders = (game.alice, game.moderator, game.guild.roles[game.env.bot.user.name])
    hidden |= dict.fromkeys(insiders, discord.PermissionOverwrite(view_channel=True))
    staff = game.guild.create_text_channel("staff", overwrites=hidden)
    abroad = game.env.create_guild()
    channel, alice_abroad = abroad.create_text_channel("general"), abroad.add_member(game.alice.user)
    await game.env.settle()
    card = await game.open("Secret plan?", channel=staff, kind="chance")
    await game.answer(game.alice, card, "30%")
    await game.alice.click(card, label="Reveal")

    assert "Secret plan?" in private(await game.moderator.slash(game.channel, "rounds"))
    assert len(await game.exported(game.moderator)) == 1
    for who, where in ((game.bob, game.channel), (alice_abroad, channel)):
        assert "No round is open" in private(await who.slash(where, "rounds"))
        assert "nothing to export" in private(await who.slash(where, "export"))
        assert await who.autocomplete(where, "resolve", "round", "") == []
        assert "no such round" in private(await who.slash(where, "resolve", round="1"))


async def test_a_large_export_comes_in_parts_that_each_open_alone(game, monkeypatch):
    card = await game.open()
    for number in range(3):
        await game.answer(game.member(f"m{number}"), card, "30%", "=1+1" + "x" * 400)
    await game.reveal(card)
    monkeypatch.setattr(exporting, "FILE_BYTES", len(export.HEADER) + 800)
    result = await game.bob.slash(game.channel, "export")
    assert [message.ephemeral for message in (result.response, *result.followups)] == [True] * 3
    assert [(row["name"], row["reason"][:5]) for row in await game.exported(game.bob)] == [
        (f"m{number}", "'=1+1") for number in range(3)
    ]


async def test_forget_deletes_only_after_a_confirmation(game):
    card = await game.open()
    await game.answer(game.alice, card, "90%")
    await game.answer(game.bob, card, "20%")
    await game.resolve(1, "yes")
    asked = await game.bob.slash(game.channel, "forget")
    await game.bob.click(asked.response, label="Cancel")
    assert (private(asked), labels(asked.response)) == ("Nothing was deleted.", [])
    assert len(await game.exported(game.alice)) == 2

    asked = await game.bob.slash(game.channel, "forget")
    await game.bob.click(asked.response, label="Delete in this server")
    assert "Deleted your part in 1 round." in private(asked)
    assert [row["name"] for row in await game.exported(game.alice)] == ["alice"]
    assert "bob" not in private(await game.alice.slash(game.channel, "scores"))


async def test_forget_works_from_a_dm_and_leaves_nothing_in_the_files(game, tmp_path):
    def on_disk():
        return b"".join(file.read_bytes() for file in tmp_path.iterdir())

    card = await game.open()
    await game.answer(game.bob, card, "20%", "a private thought")
    await game.poll()
    assert b"a private thought" in on_disk()
    asked = await game.bob.user.slash("forget")
    assert labels(asked.response) == ["Delete in every server", "Cancel"]
    await game.bob.user.click(asked.response, label="Delete in every server")
    await game.poll()
    assert "**0 answers**" in text(game.fresh(card))
    assert b"a private thought" not in on_disk()


@pytest.mark.parametrize("number_round", [False, True])
@pytest.mark.parametrize("filler", ["*", "🎲", "a"])
async def test_500_answers_at_their_longest_fit_and_none_is_left_out(game, number_round, filler):
    options = (
        {"unit": "km", "baseline": "sample 30km"}
        if number_round
        else {"baseline": SURVIVED, "kind": "chance"}
    )
    card = await game.open(filler * limits.QUESTION_CHARACTERS, **options)
    same = {"round_id": int(card.components[0].children[0].custom_id.split(":")[2]), "version": 1}
    same |= {"answered_at": game.env.now(), "text": "", "reason": filler * limits.REASON_CHARACTERS}
    rows = [
        same
        | {"user_id": user, "user_name": f"{user:03}{filler * 29}"}
        | (
            {"low": user * 1e-9, "median": user, "high": user * 1e20}
            if number_round
            else {"chance": user / 501}
        )
        for user in range(1, 501)
    ]
    await DESKS[game.env.bot].database.write(lambda connection: connection.execute(insert(answers), rows))
    reveal = await game.reveal(card)
    await game.resolve(1, *(("number", None, "5") if number_round else ("yes",)))
    scores = (await game.alice.slash(game.channel, "scores")).response
    for message in (reveal, game.announced("Correct")[0], scores):
        assert length(text(message)) <= 6_000
        assert all(length(embed.description) <= 4_096 for embed in message.embeds)
    listed = (await reveal.attachments[1].read()).decode("utf-8-sig").splitlines()
    assert [line[:3] for line in listed] == [f"{user:03}" for user in range(1, 501)]
    assert all(line.endswith(same["reason"]) for line in listed)
