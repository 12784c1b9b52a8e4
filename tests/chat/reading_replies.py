"""What a member sees of a message."""

import re

SURVIVED = "survived 5y, p(20y)?"
SAMPLE = "sample 2m, 90% CI"
DOUBTFUL = "survived 5y, p(20y zorbly)?"


def labels(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [button["label"] for row in rows for button in row["components"]]


def suggestions(message):
    return [
        label for label in labels(message) if label not in ("Chart", "Why?", "Follow up", "Ask the group")
    ]


def headlines(message):
    return re.findall(r"^\*\*(.+)\*\*$", message.content, re.MULTILINE)


def from_bot(channel):
    return [message for message in channel.history() if message.author.name == channel._env.bot.user.name]


def readings(message):
    """A guess's numbers, each with its words."""
    return re.findall(r"^(?:[A-C]\. )?\*\*(.+)\*\* · (.+)$", message.content, re.MULTILINE)
