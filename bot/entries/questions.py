"""The kind of round that a question asks for."""

from typing import Literal

from grammar.nodes import Unreadable
from grammar.parsing import Message

Asked = Literal["chance", "range", "date", "choice"]
_RULES: dict[str, Asked] = {
    "asks_when": "date",
    "asks_how_much": "range",
    "asks_which": "choice",
    "asks_whether": "chance",
}


def _fits(message: Message, rule: str) -> bool:
    return any(message.framed(rule))


def kind_asked(question: str) -> Asked | None:
    """None unless the wording leaves just one."""
    try:
        message = Message(question)
        kinds = [kind for rule, kind in _RULES.items() if _fits(message, rule)]
        if kinds in ([], ["chance"]) and _fits(message, "asks_either"):
            return None
        if not kinds and _fits(message, "proposes") and not _fits(message, "asks_something"):
            return "chance"
    except Unreadable as fault:
        # A number that can be read in two ways doesn't change what was asked before it.
        start = fault.span[0] if fault.span else 0
        return kind_asked(question[:start]) if 0 < start < len(question) else None
    return kinds[0] if len(kinds) == 1 else None
