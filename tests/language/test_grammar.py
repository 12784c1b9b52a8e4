import ast
import re
from collections import Counter
from pathlib import Path

import pytest

from bot.reading.families import FAMILIES
from bot.units import UNITS, factor, unit_of
from grammar import vocabulary
from grammar.vocabulary import WORDS

ROOT = Path(__file__).parents[2]
# From the definitions of the units, in seconds, metres, kilograms, bytes, joules and watts.
SIZES = {
    "time": {"second": 1, "millisecond": 1e-3, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
    | {"fortnight": 1_209_600, "month": 2_629_800, "calendar_quarter": 7_889_400, "year": 31_557_600}
    | {"calendar_decade": 315_576_000, "century": 3_155_760_000, "millennium": 31_557_600_000},
    "length": {"meter": 1, "millimeter": 1e-3, "centimeter": 0.01, "kilometer": 1e3, "inch": 0.0254}
    | {"foot": 0.3048, "yard": 0.9144, "mile": 1609.344, "light_year": 9.4607304725808e15},
    "mass": {"kilogram": 1, "milligram": 1e-6, "gram": 1e-3, "tonne": 1e3, "ounce": 0.028349523125}
    | {"pound": 0.45359237, "stone": 6.35029318},
    "area": {"meter ** 2": 1, "kilometer ** 2": 1e6, "foot ** 2": 0.09290304, "mile ** 2": 2_589_988.110336}
    | {"hectare": 1e4, "acre": 4046.8564},
    "volume": {"liter": 1, "milliliter": 1e-3, "meter ** 3": 1e3, "gallon": 3.785411784},
    "data": {"byte": 1, "kilobyte": 1e3, "megabyte": 1e6, "gigabyte": 1e9, "terabyte": 1e12, "petabyte": 1e15}
    | {"mebibyte": 2**20, "gibibyte": 2**30, "tebibyte": 2**40}
    | {"kilobit": 125, "megabit": 125e3, "gigabit": 125e6},
    "bandwidth": {"kilobit / second": 1, "megabit / second": 1e3, "gigabit / second": 1e6},
    "energy": {"joule": 1, "kilojoule": 1e3, "megajoule": 1e6, "gigajoule": 1e9, "kilocalorie": 4184}
    | {"watt * hour": 3600, "kilowatt * hour": 3.6e6, "megawatt * hour": 3.6e9}
    | {"gigawatt * hour": 3.6e12, "terawatt * hour": 3.6e15},
    "power": {
        "watt": 1,
        "kilowatt": 1e3,
        "megawatt": 1e6,
        "gigawatt": 1e9,
        "terawatt": 1e12,
        "horsepower": 745.69987,
    },
    "speed": {"kilometer / hour": 1, "mile / hour": 1.609344},
}


@pytest.mark.parametrize(
    "name",
    [name for name in UNITS.values() if name.kind not in ("money", "temperature", "percent", "m")],
    ids=lambda name: name.key,
)
def test_pint_takes_each_unit_as_we_mean_it(name):
    sizes = SIZES[name.kind]
    base = UNITS[next(iter(sizes))]
    assert factor(unit_of(name), unit_of(base)) == pytest.approx(sizes[name.key], rel=1e-5)


def test_the_vocabulary_and_the_units_agree():
    assert {unit.key: unit.kind for unit in vocabulary.UNITS.values()} == {
        key: name.kind for key, name in UNITS.items() if key != "m"
    }


def test_currencies_and_kinds_never_convert():
    pairs = (("dollar", "euro"), ("hour", "meter"), ("byte", "gram"))
    assert [factor(unit_of(UNITS[one]), unit_of(UNITS[other])) for one, other in pairs] == [None] * 3
    assert factor(unit_of(UNITS["gigabyte"]), unit_of(None)) is None


def _capitals(folder):
    rules = (re.sub("//.*", "", path.read_text("utf-8")) for path in folder.rglob("*.lark"))
    return set(re.findall(r"\b[A-Z][A-Z_]*\b", " ".join(rules)))


def _strings(*folders):
    return {
        node.value
        for folder in folders
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and re.fullmatch("[A-Z][A-Z_]*", str(node.value))
    }


CLASSES = {name for entry in WORDS.values() for name in entry.classes}
IN_RULES = _capitals(ROOT / "grammar")


def test_every_terminal_is_a_class_of_words_or_is_offered_by_the_lattice():
    """A mistyped one would silently match nothing."""
    tokens = set(re.findall(r"^[A-Z_]+", (ROOT / "grammar/tokens.lark").read_text("utf-8"), re.MULTILINE))
    assert _capitals(ROOT / "grammar/constructions") - CLASSES - tokens - _strings("grammar") == {
        "NEVER_MATCHES"
    }


def test_every_class_that_a_reader_names_exists():
    assert _strings("bot/reading", "bot/entries") - CLASSES - IN_RULES - _strings("grammar") == set()


def test_every_class_of_words_is_used():
    # These two are there to be read by no rule.
    assert CLASSES - IN_RULES - _strings("grammar", "bot/reading", "bot/entries") == {
        "UNSUPPORTED",
        "CHANGES_IT",
    }


def test_every_construction_is_used():
    rules = re.sub(
        "//.*", "", "".join(path.read_text("utf-8") for path in ROOT.glob("grammar/constructions/*"))
    )
    uses = Counter(re.findall(r"(?<!-> )\b_?[a-z][a-z_]*\b", rules))
    code = "".join(
        path.read_text("utf-8") for path in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("grammar/*.py"))
    )
    assert [
        name
        for name, count in uses.items()
        if count == 1 and name not in FAMILIES and f'"{name}"' not in code
    ] == []
