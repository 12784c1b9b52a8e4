"""A round's buttons and drafts, which keep no state in the process."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Self

import discord
from discord import ui

from bot.chat.forms import data_of
from bot.chat.question import checksum, moment_of, stamp
from bot.chat.responding import view_of
from bot.rounds.records import Forecast
from bot.rounds.rules import Refused, Unsure


def control_id(action: str, argument: object, mark: str = "") -> str:
    """`mark` names the post that carries the control, so that the post can be found in its channel."""
    return f"round:{action}:{argument}:{mark}"


def parse_id(interaction: discord.Interaction) -> tuple[str, str]:
    match data_of(interaction).get("custom_id", "").split(":"):
        case ["round", action, argument, _]:
            return action, argument
    return "", ""


def button(
    label: str,
    action: str,
    argument: object,
    mark: str = "",
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
) -> ui.Button[ui.View]:
    return ui.Button(label=label, style=style, custom_id=control_id(action, argument, mark))


def picked(interaction: discord.Interaction) -> str:
    """The value chosen in a menu."""
    return str(data_of(interaction)["values"][0])


@dataclass(frozen=True)
class Draft:
    """What a member typed into a form that failed. The private refusal keeps it, even with no database."""

    action: str
    argument: object
    values: Mapping[str, str]

    def embeds(self) -> list[discord.Embed]:
        # A footer shows no Markdown, so it comes back exactly as it was typed.
        return [
            discord.Embed(title=name.capitalize()).set_footer(text=text)
            for name, text in self.values.items()
            if text
        ]

    def view(self) -> ui.View:
        return view_of(self._button("Try again", discord.ButtonStyle.primary))

    def choice(self, labels: Mapping[str, str], read_at: datetime) -> ui.View:
        """A button for each command that the draft may have meant, given with its label."""
        readings = (
            button(
                label,
                f"{self.action}-as",
                f"{self.argument}/{stamp(read_at)}/{checksum(command)}",
                "draft",
                discord.ButtonStyle.primary,
            )
            for command, label in labels.items()
        )
        return view_of(*readings, self._button("No, edit it", discord.ButtonStyle.secondary))

    def _button(self, label: str, style: discord.ButtonStyle) -> ui.Button[ui.View]:
        return button(label, self.action, self.argument, "draft", style)


@dataclass(frozen=True)
class Pick:
    """The reading of a guess whose button was pressed."""

    #: That of the draft's own form.
    argument: str
    read_at: datetime
    checksum: str

    @classmethod
    def of(cls, argument: str) -> Self:
        own, read_at, chosen = argument.split("/")
        return cls(own, moment_of(read_at), chosen)

    def among(self, read: Callable[[datetime], Forecast]) -> Forecast:
        """Reads the draft again as of when it was guessed at, so that the number is the one shown."""
        try:
            readings: tuple[Forecast, ...] = (read(self.read_at),)
        except Unsure as guess:
            readings = guess.readings
        for forecast in readings:
            if checksum(forecast.text) == self.checksum:
                return forecast
        raise Refused("I no longer read that the same way. Please send it again.")


def draft_in(interaction: discord.Interaction) -> dict[str, str]:
    """The draft in the message whose button was pressed; nothing if that is no draft's button."""
    if interaction.message is None or not data_of(interaction).get("custom_id", "").endswith(":draft"):
        return {}
    return {(embed.title or "").lower(): embed.footer.text or "" for embed in interaction.message.embeds}
