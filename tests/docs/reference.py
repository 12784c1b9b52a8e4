"""Writes docs/rules.md from the models' own descriptions and real replies: `make docs`."""

import textwrap
from pathlib import Path
from typing import get_args

from bot.ask import RULES
from bot.reply import Need
from tests.language.asking import NOW, answer

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
INTRODUCTION = f"""# The rules

<!-- Written by `make docs` from bot/models. Edit it there. -->

Each rule is picked by the evidence in a message. The replies are as of {NOW:%Y-%m-%d}.
[The language](language.md) covers the questions and wordings, and [accuracy](accuracy.md) the track record.

The rule of succession is Pierre-Simon Laplace's, and Lindy's rule follows J. Richard Gott's argument.
Ballpark takes its set of classic rules from Hamish Huggard's "Statistics for Lazy People". Laplace's rule
over time is due to Jaime Sevilla and Ege Erdil.
"""


def exchange(text):
    lines = [line for result in answer(text).results for line in (result.headline, result.line)]
    return "\n".join([f"> {text}", *lines])


def section(rule):
    facts = {"Formula": rule.formula, "Assumes": rule.assumes, "Misleads": rule.misleads}
    bullets = (
        textwrap.fill(f"- **{title}:** {text}", 110, subsequent_indent="  ") for title, text in facts.items()
    )
    examples = "\n\n".join(map(exchange, rule.examples))
    return f"### {rule.title} (`{rule.name}`)\n\n{rule.purpose}\n\n```text\n{examples}\n```\n\n" + "\n".join(
        bullets
    )


def page():
    parts = [INTRODUCTION]
    for need in get_args(Need):
        parts += [f"## {need.capitalize()}\n", *(section(rule) + "\n" for rule in RULES if rule.need == need)]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
