"""Opens the .lark files."""

import re
from importlib.resources import files


def source(*path: str) -> str:
    return files("grammar").joinpath(*path).read_text("utf-8")


def with_terminals(rules: str) -> str:
    """Words come classed already, so every terminal is only declared."""
    terminals = set(re.findall(r"\b[A-Z][A-Z_]*\b", re.sub(r"//.*", "", rules)))
    return f"{rules}\n%declare {' '.join(sorted(terminals))}\n"


def constructions() -> str:
    paths = sorted(files("grammar").joinpath("constructions").iterdir(), key=lambda path: path.name)
    return with_terminals("\n".join(path.read_text("utf-8") for path in paths))
