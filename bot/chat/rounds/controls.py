"""A round's buttons and drafts, which keep no state in the process."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Self, TypeVar

import discord
from discord import ui

from bot.chat.forms import data_of
from bot.chat.question import checksum, moment_of, stamp, this_second
from bot.chat.responding import view_of
from bot.rounds.rules import Refused, Unsure

T = TypeVar("T")

#: The mark of a control whose message holds a draft.
DRAFT = "draft"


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


@dataclass
class Draft:
    """What a member typed into a form that failed. The private refusal keeps it, even with no database."""

    action: str
    argument: object
    values: Mapping[str, str]
    #: For a form in which emptying a field is a change.
    keeps_blanks: bool = False

    def read(self, reader: Callable[[Mapping[str, str], datetime], T], pick: Pick | None) -> T:
        """A pick is read as of when it was guessed at, so that the number is the one shown.

        Its words take the guessed field's place in the draft, since another field may be refused next.
        """
        if pick is None:
            return reader(self.values, this_second())
        try:
            reader(self.values, pick.read_at)
        except Unsure as guess:
            for reading in guess.readings:
                if checksum(reading.text) == pick.checksum:
                    self.values = {**self.values, guess.field: reading.text}
                    return reader(self.values, pick.read_at)
        raise Refused("I no longer read that the same way. Please send it again.")

    def embeds(self, first: str = "") -> list[discord.Embed]:
        """`first` is the field at fault, which a form that can't show every field must show."""
        # A footer shows no Markdown, so it comes back exactly as it was typed.
        return [
            discord.Embed(title=name.capitalize()).set_footer(text=text or None)
            for name, text in sorted(self.values.items(), key=lambda field: field[0] != first)
            if text or self.keeps_blanks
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
                DRAFT,
                discord.ButtonStyle.primary,
            )
            for command, label in labels.items()
        )
        return view_of(*readings, self._button("No, edit it", discord.ButtonStyle.secondary))

    def _button(self, label: str, style: discord.ButtonStyle) -> ui.Button[ui.View]:
        return button(label, self.action, self.argument, DRAFT, style)


def is_under_a_draft(interaction: discord.Interaction) -> bool:
    """Whether this is a press of a draft's button, or a form that such a press showed."""
    return interaction.message is not None and data_of(interaction).get("custom_id", "").endswith(f":{DRAFT}")


def draft_in(interaction: discord.Interaction) -> dict[str, str]:
    embeds = interaction.message.embeds if interaction.message and is_under_a_draft(interaction) else []
    return {(embed.title or "").lower(): embed.footer.text or "" for embed in embeds}
