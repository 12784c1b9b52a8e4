"""Forms that keep no state in the process."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord
from discord import ui

from bot.chat.markup import clip
from bot.chat.responding import acknowledge

_FORM_TITLE = 45
_LABEL_HINT = 100


def data_of(interaction: discord.Interaction) -> Mapping[str, Any]:
    return interaction.data or {}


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
    interaction: discord.Interaction, title: str, form_id: str, *items: ui.Item[ui.Modal]
) -> None:
    modal = ui.Modal(title=clip(title, _FORM_TITLE), custom_id=form_id)
    for item in items:
        modal.add_item(item)
    # A running modal would die with the process, and be shared by all who have the same form open.
    modal.stop()
    await acknowledge(interaction, lambda: interaction.response.send_modal(modal))


def _inputs(parent: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    for child in [*parent.get("components", ()), *filter(None, [parent.get("component")])]:
        yield from [child] if "custom_id" in child else _inputs(child)


def submitted(interaction: discord.Interaction) -> dict[str, str]:
    """What was typed or chosen in a form, by field."""
    return {
        field["custom_id"]: (field.get("value") or "".join(field.get("values", ()))).strip()
        for field in _inputs(data_of(interaction))
    }
