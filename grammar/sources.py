"""Opens the grammar's files."""

import re
from importlib.resources import files


def texts(*path: str) -> list[str]:
    """A file's text, or that of each file in a folder."""
    found = files("grammar").joinpath(*path)
    paths = sorted(found.iterdir(), key=lambda path: path.name) if found.is_dir() else [found]
    return [path.read_text("utf-8") for path in paths]


def rules(name: str) -> str:
    """Words come classed already, so every terminal is only declared."""
    source = "\n".join(texts(name))
    terminals = set(re.findall(r"\b[A-Z][A-Z_]*\b", re.sub(r"//.*", "", source)))
    return f"{source}\n%declare {' '.join(sorted(terminals))}\n"
