"""The docs' examples, limits and links are true."""

import json
import re
from pathlib import Path

import pytest

from bot import limits
from bot.ask import RULES, ask
from bot.models import base_rates
from bot.terminal import as_json
from tests.docs import reference
from tests.language.asking import NOW, answer, refusal, reply

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
README, LANGUAGE = ((ROOT / name).read_text("utf-8") for name in ("README.md", "docs/language.md"))
ROWS = re.findall(r"^\| (?:[^|`]+ \| )?`([^`]+)` \| \*\*(.+?)\*\* \|", README + LANGUAGE, re.MULTILINE)


def test_the_reference_is_current():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "run `make docs`"


def test_the_readmes_exchanges():
    exchanges = re.search(r"```text\n(.+?)\n```", README, re.DOTALL)[1].split("\n\n")
    assert exchanges == [reference.exchange(shown.split("\n")[0].removeprefix("> ")) for shown in exchanges]


def test_the_readme_shows_every_rule_but_some_built_in_base_rates():
    shown = {answer(text).rule for text, _ in ROWS if f"`{text}`" in README}
    assert set(RULES) - shown < {model.rule for model in base_rates.MODELS}


@pytest.mark.parametrize(("text", "shown"), ROWS)
def test_a_tables_example(text, shown):
    if shown in ("refused", "guessed"):
        assert bool(refusal(text).guesses) == (shown == "guessed")
    else:
        assert answer(text).headline == shown


def test_the_follow_ups():
    rows = re.findall(r"^\| `([^`]+)` \| `([^`]+)` \| `([^`]+)` \|$", LANGUAGE, re.MULTILINE)
    assert rows
    assert [ask(text, NOW, earlier).reading for earlier, text, _ in rows] == [whole for *_, whole in rows]


def test_the_json_examples():
    shown = [json.loads(block) for block in re.findall(r"```json\n(.+?)\n```", LANGUAGE, re.DOTALL)]
    real = [as_json(reply(text), why=False) for text in ("survived 5y, p(20y)?", "7 of 5")]
    assert shown == json.loads(json.dumps(real))


def test_the_limits():
    stated = [
        int(figure.replace(",", ""))
        for figure in re.findall(r"^\| \D+ \| ([\d,]+) \|$", LANGUAGE, re.MULTILINE)
    ]
    names = (
        "MESSAGE_CHARACTERS",
        "GUESSED_CHARACTERS",
        "NUMBERS",
        "DATAPOINTS",
        "OUTCOMES",
        "RANGES",
        "BRACKET_DEPTH",
        "QUESTIONS",
    )
    assert stated == [getattr(limits, name) for name in names]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
