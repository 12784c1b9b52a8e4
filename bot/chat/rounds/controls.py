"""Buttons and forms that keep no state in the process."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

import discord
from discord import ui

from bot.chat.markup import clip
from bot.chat.question import checksum, moment_of, stamp
from bot.chat.responding import acknowledge, view_of
from bot.rounds.records import Forecast
from bot.rounds.rules import Refused, Unsure

_FORM_TITLE = 45
_LABEL_HINT = 100


def control_id(action: str, argument: object, mark: str = "") -> str:
    """`mark` names the post that carries the control, so that the post can be found in its channel."""
    return f"round:{action}:{argument}:{mark}"


def _data(interaction: discord.Interaction) -> Mapping[str, Any]:
    return interaction.data or {}


def parse_id(interaction: discord.Interaction) -> tuple[str, str]:
    match _data(interaction).get("custom_id", "").split(":"):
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


def text_field(
    name: str,
    label: str,
    hint: str,
    values: Mapping[str, str],
    most: int,
    *,
    required: bool = False,
    long: bool = False,
) -> ui.Label[ui.Modal]:
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id=name,
        default=values.get(name, "")[:most] or None,
        max_length=most,
        required=required,
        style=discord.TextStyle.paragraph if long else discord.TextStyle.short,
    )
    return ui.Label(text=label, description=clip(hint, _LABEL_HINT), component=box)


async def show_modal(
    interaction: discord.Interaction, title: str, action: str, argument: object, *items: ui.Item[ui.Modal]
) -> None:
    modal = ui.Modal(title=clip(title, _FORM_TITLE), custom_id=control_id(action, argument))
    for item in items:
        modal.add_item(item)
    # A running modal would die with the process, and be shared by all who have the same form open.
    modal.stop()
    await acknowledge(interaction, lambda: interaction.response.send_modal(modal))


def _inputs(parent: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    for child in [*parent.get("components", ()), *filter(None, [parent.get("component")])]:
        yield from [child] if "custom_id" in child else _inputs(child)


def picked(interaction: discord.Interaction) -> str:
    """The value chosen in a menu."""
    return str(_data(interaction)["values"][0])


def submitted(interaction: discord.Interaction) -> dict[str, str]:
    """What was typed or chosen in a form, by field."""
    return {
        field["custom_id"]: (field.get("value") or "".join(field.get("values", ()))).strip()
        for field in _inputs(_data(interaction))
    }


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
    if interaction.message is None or not _data(interaction).get("custom_id", "").endswith(":draft"):
        return {}
    return {(embed.title or "").lower(): embed.footer.text or "" for embed in interaction.message.embeds}
