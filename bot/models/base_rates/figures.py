"""Opens bot/base_rates.toml, and describes each class from it."""

import tomllib
from importlib.resources import files
from typing import Any

from bot.reply import Need, Rule
from bot.track_record import RECORDS

FIGURES: dict[str, dict[str, Any]] = tomllib.loads(
    files("bot").joinpath("base_rates.toml").read_text("utf-8")
)


def cited(name: str) -> str:
    return f"{FIGURES[name]['source']}, to {FIGURES[name]['last_year']}"


def counted(name: str) -> str:
    """What exactly was counted, and by whom."""
    figures = FIGURES[name]
    return f"{figures['counted']} From {figures['credit']}, to {figures['last_year']}."


def rule_for(name: str, need: Need, title: str, purpose: str, examples: tuple[str, ...], method: str) -> Rule:
    return Rule(
        name=name,
        need=need,
        title=title,
        purpose=purpose,
        examples=examples,
        formula=f"{counted(name)} {method}",
        assumes="That this case is a typical one of its class, and that the future is like the past.",
        misleads=FIGURES[name]["caveat"],
        record=RECORDS.get(name, ""),
    )
