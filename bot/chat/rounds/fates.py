"""What can become of a post, and how a member is told."""

from enum import Enum, auto

import discord

from bot.chat.logs import NETWORK_FAULTS
from bot.rounds.errors import StoreError

_TOO_MANY_OLD_EDITS = 30046
_INVALID_BODY = 50035


class Fate(Enum):
    SENT = auto()
    #: Discord is at fault, and it will be tried again.
    LATER = auto()
    #: It waits for the database, or for another process.
    QUEUED = auto()
    #: A bug of ours is at fault.
    BROKEN = auto()
    REFUSED = auto()


#: To follow the news of a change, by what became of its post.
AFTERWARDS = {
    Fate.SENT: "",
    Fate.LATER: " I'll post it as soon as Discord lets me.",
    Fate.QUEUED: " I'll post it as soon as I can.",
    Fate.BROKEN: " A bug of mine kept me from posting it. It's in my log, and nothing is lost.",
    Fate.REFUSED: " Discord wouldn't let me post it in its channel, but nothing is lost.",
}


def is_final(error: Exception) -> bool:
    """Whether Discord would only refuse again. A rejected token is for the host to mend, so posts wait."""
    return (
        isinstance(error, discord.HTTPException)
        and error.status < 500
        and error.status not in (401, 408, 429)
        and error.code != _TOO_MANY_OLD_EDITS
    )


def fate_after(error: Exception) -> Fate:
    if isinstance(error, StoreError):
        return Fate.QUEUED
    if isinstance(error, discord.HTTPException) and error.code == _INVALID_BODY:
        return Fate.BROKEN
    if is_final(error):
        return Fate.REFUSED
    return Fate.LATER if isinstance(error, (discord.HTTPException, OSError, *NETWORK_FAULTS)) else Fate.BROKEN
