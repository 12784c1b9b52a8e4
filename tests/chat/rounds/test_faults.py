"""Restarts, lost messages and permissions, and a database that won't answer."""

import sqlite3
from contextlib import closing

import discord
import pytest

from bot.chat.client import Ballpark
from bot.chat.rounds.desk import NOT_READ, NOT_SAVED
from bot.chat.rounds.opening import CARD_LATER, CARD_REFUSED
from bot.rounds import engines, limits
from bot.settings import BadSetting, Settings
from tests.chat.reading_replies import SURVIVED, headlines
from tests.chat.rounds.playing import prefilled, private, text

POSTS = "/channels/*/messages"


def channel_calls(game, method):
    return [call for call in game.env.http_requests if call.method == method and "/channels/" in call.path]


async def test_buttons_open_forms_deadlines_and_reminders_outlast_downtime(game):
    card = await game.open(closes="1 day", due="2 days")
    forms = [(who, await who.click(card, label="Answer")) for who in (game.alice, game.bob)]
    await game.downtime(60)
    for who, form in forms:
        assert "Saved" in private(await who.submit_modal(form, {"estimate": "30%"}))
    await game.answer(game.moderator, game.fresh(card), "30%")
    for _ in range(2):
        await game.downtime(3 * 86_400)
        (reveal,) = game.announced()
        assert "3 answers" in text(reveal)
        assert len(game.posts("truth is due in")) == 1


async def test_a_deleted_card_is_tried_once_and_its_round_goes_on(game):
    card = await game.open(closes="2 min")
    saved = await game.answer(game.bob, card, "30%")
    await game.moderator.delete(card)
    await game.poll()
    listing = await game.alice.slash(game.channel, "rounds")
    (option,) = listing.response.components[0]["components"][0]["options"]
    copy = await game.alice.select(listing.response, [option["value"]])
    await game.answer(game.alice, copy.response, "30%")
    await game.env.advance_time(180)
    assert "Saved" in private(saved)
    assert ["2 answers" in text(message) for message in game.posts()] == [True]
    assert len(channel_calls(game, "PATCH")) == 1


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (403, 50001), (404, 10003), (403, 160005)])
async def test_a_reveal_that_discord_refuses_is_not_retried_and_is_shown_privately(game, status, code):
    card = await game.open()
    await game.answer(game.bob, card, "30%")
    game.env.inject_error("*", f"{POSTS}*", status=status, code=code, times=None)
    told = await game.alice.click(card, label="Reveal")
    assert "nothing is lost" in private(told)
    assert "bob: **30%**" in private(await game.alice.click(told.response, label="Results"))
    await game.downtime(86_400)
    assert (len(channel_calls(game, "POST")), len(channel_calls(game, "PATCH"))) == (2, 1)


async def test_in_an_archived_thread_the_reveal_goes_before_the_edit(game):
    await game.env.bot.get_channel(game.channel.id).create_thread(
        name="bets", type=discord.ChannelType.public_thread
    )
    await game.env.settle()
    (thread,) = game.channel.threads
    card = await game.open(channel=thread, closes="1 min")
    await game.answer(game.bob, card, "30%")
    game.env.inject_error("PATCH", f"{POSTS}/*", status=400, code=50083)
    await game.env.advance_time(120)
    assert [
        call.method
        for call in game.env.http_requests
        if "/messages" in call.path and "/channels/" in call.path
    ] == [
        "POST",
        "PATCH",
        "POST",
        "PATCH",
    ]
    assert "bob: **30%**" in text(game.announced(channel=thread)[0])
    assert "Will it ship" in private(await game.bob.slash(game.channel, "rounds"))


async def test_a_card_that_discord_refuses_opens_no_round(game):
    game.env.inject_error("POST", POSTS, status=403, code=50001)
    assert CARD_REFUSED in private(await game.alice.slash(game.channel, "round", question="Will it?"))
    assert "No round" in private(await game.alice.slash(game.channel, "rounds"))


async def test_a_malformed_card_is_our_bug_and_its_round_stays_open_as_told(game, logged_errors):
    game.env.inject_error("POST", POSTS, status=400, code=50035)
    told = private(await game.alice.slash(game.channel, "round", question="Will it?"))
    assert ("is open" in told, "A bug of mine" in told) == (True, True)
    assert "code 50035" in logged_errors.pop().getMessage()
    assert "Will it?" in private(await game.alice.slash(game.channel, "rounds"))


async def test_posts_wait_out_a_503(game):
    game.env.inject_error("POST", POSTS, status=503)
    assert CARD_LATER in private(await game.alice.slash(game.channel, "round", question="Will it?"))
    await game.env.advance_time(20)
    (card,) = game.posts()
    game.env.inject_error("POST", POSTS, status=503, times=2)
    assert "as soon as Discord lets me" in private(await game.alice.click(card, label="Reveal"))
    await game.resolve(1, "yes")
    await game.env.advance_time(60)
    assert [message.embeds[0].author.name[10:] for message in game.posts()] == [
        "resolved",
        "revealed",
        "resolved",
    ]


async def test_a_post_that_always_fails_is_given_up(game, monkeypatch):
    monkeypatch.setattr(limits, "POST_ATTEMPTS", 3)
    card = await game.open()
    game.env.inject_error("POST", POSTS, status=503, times=None)
    await game.alice.click(card, label="Reveal")
    await game.env.advance_time(300)
    assert len(channel_calls(game, "POST")) == 1 + 3


async def test_a_chart_that_fails_does_not_hold_up_the_reveal(game, monkeypatch, logged_errors):
    card = await game.open()
    await game.answer(game.bob, card, "30%")
    monkeypatch.setattr("bot.rounds.charts.reveal_chart", None)
    assert "bob: **30%**" in text(await game.reveal(card))
    assert "could not be drawn" in logged_errors.pop().getMessage()


async def test_a_locked_database_confirms_nothing_and_keeps_the_draft(
    game, restart, database_url, monkeypatch
):
    card = await game.open()
    monkeypatch.setattr(engines, "LOCK_SECONDS", 0.1)
    await restart()
    with closing(sqlite3.connect(database_url.removeprefix("sqlite:///"))) as backup:
        backup.execute("BEGIN IMMEDIATE")
        refusal = await game.answer(game.bob, game.fresh(card), "30%", "a hunch")
    assert private(refusal).startswith(NOT_SAVED)
    shown = await game.bob.click(refusal.response, label="Try again")
    assert private(await game.bob.submit_modal(shown, prefilled(shown))).startswith("Saved: **30%**")


async def test_a_database_that_is_away_at_start_stops_only_rounds_and_only_until_it_is_back(game, tmp_path):
    in_the_way = tmp_path / "volume"
    in_the_way.touch()
    await game.env.bot.close()
    await game.env.restart_bot(Ballpark(Settings(database_url=f"sqlite:///{in_the_way}/db", shard_count=1)))
    assert headlines((await game.bob.slash(game.channel, "ask", message=SURVIVED)).response) == ["25%"]
    assert private(await game.bob.slash(game.channel, "rounds")) == NOT_READ
    in_the_way.unlink()
    await game.open(closes="1 min")
    await game.env.advance_time(70)
    assert len(game.announced()) == 1


async def test_a_bad_database_url_is_for_the_host_to_mend():
    with pytest.raises(BadSetting, match="DATABASE_URL"):
        await Ballpark(Settings(database_url="rounds.db")).setup_hook()
