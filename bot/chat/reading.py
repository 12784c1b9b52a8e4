"""Turns what Discord delivers into the text that `ask` reads."""

import re
from collections import defaultdict
from string import ascii_uppercase

import discord

from bot.render.timestamps import with_dates

_TAG = re.compile(r"<(?P<sigil>@&|@|#|a?:|/)(?:!|[\w -]+:)?(?P<id>\d{15,20})>")
_NOUNS = {"@": "user", "@&": "role", "#": "channel", ":": "emoji", "a:": "emoji", "/": "command"}
_NOTE = re.compile(r"⟦[^⟦⟧]*⟧ ?")


def annotated(note: str, command: str) -> str:
    """A choice's name. Editing a picked choice sends this back, so `question_in` drops the note."""
    return f"⟦{note}⟧ {command}"


def own_ids(client: discord.Client, guild: discord.Guild | None) -> set[int]:
    """The bot, and the role of the same name that Discord offers beside it."""
    return {own.id for own in (client.user, guild and guild.self_role) if own}


def text_of(message: discord.Message) -> str:
    """A forwarded message has no content of its own."""
    return message.content or "\n".join(snapshot.content for snapshot in message.message_snapshots)


def question_in(content: str, addressees: set[int]) -> str:
    """Without the bot's own mention, without the digits of any other tag, and as a quote can hold it."""
    seen: defaultdict[str, dict[int, int]] = defaultdict(dict)

    # Not the real name: a member called Max or Five would change the sum.
    def stand_in(tag: re.Match[str]) -> str:
        noun, tagged = _NOUNS[tag["sigil"]], int(tag["id"])
        if tagged in addressees:
            return " "
        name = noun + _letters(seen[noun].setdefault(tagged, len(seen[noun])))
        before, after = content[: tag.start()][-1:], content[tag.end() :][:1]
        return " " * bool(before.strip()) + name + " " * after.isalnum()

    text = with_dates(_NOTE.sub("", _TAG.sub(stand_in, content)))
    return "\n".join(filter(None, map(str.strip, text.splitlines())))


def _letters(index: int) -> str:
    """A, B, … Z, AA, AB, …"""
    higher, last = divmod(index, len(ascii_uppercase))
    return (_letters(higher - 1) if higher else "") + ascii_uppercase[last]
