"""Slows one member who floods, and nobody else."""

import math
import time
from collections import OrderedDict
from typing import Any, cast

import discord

from bot import limits
from bot.chat.pacing import take_turn
from bot.chat.quoting import question_of
from bot.chat.responding import say

# Autocomplete asks at each keystroke, and must not use up the turn that sends the message.
KEYSTROKES = 10 * limits.FLOOD_MESSAGES
CROWDED = "I have too much to read just now. Try again in a few seconds."
# Discord waits three, so work begun later than this would likely be for nothing.
_STALE_SECONDS = 2


class Allowance:
    """So many turns for each user in any FLOOD_SECONDS. Holds only the users seen in that time."""

    def __init__(self, turns: int) -> None:
        self._turns = turns
        self._taken: OrderedDict[int, list[float]] = OrderedDict()

    def take(self, user_id: int) -> int:
        """Takes a turn and returns 0, or returns the seconds until there is one."""
        now = discord.utils.utcnow().timestamp()
        expired = now - limits.FLOOD_SECONDS
        while self._taken and next(iter(self._taken.values()))[-1] <= expired:
            self._taken.popitem(last=False)
        recent = [moment for moment in self._taken.get(user_id, ()) if moment > expired]
        if len(recent) >= self._turns:
            return math.ceil(recent[0] - expired)
        self._taken[user_id] = [*recent, now]
        self._taken.move_to_end(user_id)
        return 0


class LimitedClient(discord.AutoShardedClient):
    """A client that keeps count of what each member asks of it."""

    def __init__(self, **options: Any) -> None:  # noqa: ANN401
        super().__init__(**options)
        self.message_allowance = Allowance(limits.FLOOD_MESSAGES)
        self.chart_allowance = Allowance(limits.FLOOD_CHARTS)
        # Apart, so that the press which showed a form doesn't use up the turn that submits it.
        self.form_allowance = Allowance(limits.FLOOD_MESSAGES)
        self.keystroke_allowance = Allowance(KEYSTROKES)


def slow_down(seconds: int) -> str:
    return f"That's a lot at once. Try again in {seconds} s."


def _characters(interaction: discord.Interaction) -> int:
    """About how much text there is to read: what was sent, and what its message quotes or keeps."""
    message = interaction.message
    held = [question_of(message), *(embed.footer.text or "" for embed in message.embeds)] if message else []
    return len(str(interaction.data)) + sum(map(len, held))


async def wait_turn(interaction: discord.Interaction) -> None:
    await take_turn(interaction.user.id, _characters(interaction))


async def admit(interaction: discord.Interaction, *, chart: bool = False) -> bool:
    """True in the member's turn. False, once they have been told privately, if they must try again.

    The tree calls this for every command; buttons call it themselves.
    """
    client = cast(LimitedClient, interaction.client)
    typing = interaction.type is discord.InteractionType.autocomplete
    sending = client.chart_allowance if chart else client.message_allowance
    wait = (client.keystroke_allowance if typing else sending).take(interaction.user.id)
    arrived = time.monotonic()
    await wait_turn(interaction)
    if not wait and time.monotonic() - arrived < _STALE_SECONDS:
        return True
    if typing:
        await interaction.response.autocomplete([])
    else:
        await say(interaction, slow_down(wait) if wait else CROWDED)
    return False


def form_wait(interaction: discord.Interaction) -> int:
    """Counts a submitted form, and returns 0 or the seconds until the member may submit another."""
    return cast(LimitedClient, interaction.client).form_allowance.take(interaction.user.id)
