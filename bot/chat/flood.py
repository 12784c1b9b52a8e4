"""Slows one member who floods, and nobody else."""

import math
from collections import OrderedDict
from typing import Any, cast

import discord

from bot import limits
from bot.chat.responding import tell_privately

# Autocomplete asks at each keystroke, and must not use up the turn that sends the message.
KEYSTROKES = 10 * limits.FLOOD_MESSAGES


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
        self.keystroke_allowance = Allowance(KEYSTROKES)


def slow_down(seconds: int) -> str:
    return f"That's a lot at once. Try again in {seconds} s."


async def admit(interaction: discord.Interaction, *, chart: bool = False) -> bool:
    """False, once the member has been told privately, if they must wait.

    The tree calls this for every command; buttons and forms call it themselves.
    """
    client = cast(LimitedClient, interaction.client)
    if interaction.type is discord.InteractionType.autocomplete:
        if wait := client.keystroke_allowance.take(interaction.user.id):
            await interaction.response.autocomplete([])
        return not wait
    wait = (client.chart_allowance if chart else client.message_allowance).take(interaction.user.id)
    if wait:
        await tell_privately(interaction, slow_down(wait))
    return not wait
