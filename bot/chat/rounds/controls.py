"""Buttons and forms that keep no state in the process."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import discord
from discord import ui

from bot.chat.markup import clip
from bot.chat.responding import acknowledge, view_of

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
        return view_of(button("Try again", self.action, self.argument, "draft", discord.ButtonStyle.primary))


def draft_in(interaction: discord.Interaction) -> dict[str, str]:
    """The draft in the message whose "Try again" was pressed; nothing for any other button."""
    if interaction.message is None or not _data(interaction).get("custom_id", "").endswith(":draft"):
        return {}
    return {(embed.title or "").lower(): embed.footer.text or "" for embed in interaction.message.embeds}
