"""Opens the grammar's files, and keeps what is slow to make of them."""

import pickle
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast

T = TypeVar("T")
_HOME = Path(__file__).parent
_CACHE = _HOME / "__pycache__"


def texts(*path: str) -> list[str]:
    """A file's text, or that of each file in a folder."""
    found = _HOME.joinpath(*path)
    paths = sorted(found.iterdir()) if found.is_dir() else [found]
    return [path.read_text("utf-8") for path in paths]


def rules(name: str) -> str:
    """Words come classed already, so every terminal is only declared."""
    source = "\n".join(texts(name))
    terminals = set(re.findall(r"\b[A-Z][A-Z_]*\b", re.sub(r"//.*", "", source)))
    return f"{source}\n%declare {' '.join(sorted(terminals))}\n"


def cache_of(name: str) -> Path:
    """Beside Python's own compiled files: as trusted as they are, and done without if unwritable."""
    with suppress(OSError):
        _CACHE.mkdir(exist_ok=True)
    return _CACHE / f"{name}.pickle"


def compiled(name: str, source: str, build: Callable[[str], T]) -> T:
    """`build(source)`, from the last run if the source is the same."""
    with suppress(OSError, EOFError, pickle.UnpicklingError), cache_of(name).open("rb") as file:
        if pickle.load(file) == source:
            return cast(T, pickle.load(file))
    value = build(source)
    with suppress(OSError):
        cache_of(name).write_bytes(pickle.dumps(source) + pickle.dumps(value))
    return value
