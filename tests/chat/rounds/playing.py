"""Rounds as members play them in the simulated Discord."""

import csv
import io

import discord

from bot.chat.rounds.courier import POLL_SECONDS
from tests.chat.reading_replies import labels


def text(message):
    """Everything that a member can read in a message."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


def private(result):
    assert result.acknowledged
    assert result.response.ephemeral
    return text(result.response)


def prefilled(shown):
    boxes = (part["component"] for part in shown.modal["components"] if "component" in part)
    return {box["custom_id"]: box["value"] for box in boxes if box.get("value")}


class Game:
    def __init__(self, env, server, make_bot):
        self.env, self.guild, self.channel = env, server.guild, server.channel
        self.alice, self.bob = server.alice, server.bob
        self._make_bot = make_bot
        moderators = self.guild.create_role(
            "moderators", permissions=discord.Permissions(manage_messages=True)
        )
        self.moderator = self.member("morgan", roles=[moderators])

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def posts(self, containing="", channel=None):
        history = (channel or self.channel).history()
        return [message for message in history if not message.flags.ephemeral and containing in text(message)]

    def fresh(self, message):
        (found,) = (each for each in self.posts() if each.id == message.id)
        return found

    def announced(self, button="Resolve", channel=None):
        """Reveals and resolutions: the posts with an embed, whose first button is that."""
        return [
            message
            for message in self.posts(channel=channel)
            if message.embeds and labels(message)[:1] == [button]
        ]

    async def open(self, question="Will it ship by March?", channel=None, who=None, **options):
        """Alice opens a round, unless another does. Returns its card."""
        result = await (who or self.alice).slash(
            channel or self.channel, "round", question=question, **options
        )
        assert "is open" in private(result)
        return self.posts(channel=channel)[-1]

    async def answer(self, who, card, estimate, reason=""):
        shown = await who.click(card, label="Answer")
        return await who.submit_modal(shown, {"estimate": estimate, "reason": reason})

    async def reveal(self, card, who=None):
        assert "is revealed" in private(await (who or self.alice).click(card, label="Reveal"))
        return self.announced()[-1]

    async def resolve(self, number, outcome, who=None, value=None, as_of=None):
        who = who or self.alice
        shown = await who.slash(self.channel, "resolve", round=str(number))
        typed = {"outcome": [outcome], "value": value, "as of": as_of}
        return await who.submit_modal(
            shown, {name: given for name, given in typed.items() if given is not None}
        )

    async def edit(self, card, who=None, **changes):
        who = who or self.alice
        shown = await who.click(self.fresh(card), label="Edit")
        return await who.submit_modal(shown, prefilled(shown) | changes)

    async def exported(self, who):
        result = await who.slash(self.channel, "export")
        files = [
            await each.read()
            for message in (result.response, *result.followups)
            for each in message.attachments
        ]
        return [
            row for file in files for row in csv.DictReader(io.StringIO(file.decode("utf-8-sig"), newline=""))
        ]

    async def poll(self):
        await self.env.advance_time(POLL_SECONDS)

    async def downtime(self, seconds):
        await self.env.bot.close()
        await self.env.advance_time(seconds)
        await self.env.restart_bot(self._make_bot())
        await self.env.settle()
