"""Groups phrases into statements and questions, by clauses.lark."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise, takewhile
from typing import Any, NamedTuple, cast

from lark import Lark, Token, Transformer

from grammar.builder import DEFAULT_LEVEL
from grammar.nodes import Amount, Clause, Figure, Interval, InUnit, Part, Quantile, Word, class_of
from grammar.parsers import open_parser
from grammar.vocabulary import PERCENT

BREAKS = frozenset({"PAUSE", "STOP", "QUERY", "COLON"})
COMPARISONS = ("ABOVE", "BELOW", "AT_LEAST", "AT_MOST", "OVER", "EXACTLY")
_QUESTION_WORDS = ("WHAT", "HOW_MUCH", "HOW_MANY")
_PRONOUNS = ("I", "THEY", "IT")
_RELATIVE_PRONOUNS = ("which", "who", "whos", "where")


class _Role(NamedTuple):
    type: str
    part: Part


class _Grouper(Transformer[_Role, Any]):
    def message(self, children: list[Any]) -> list[Clause]:
        return [child for child in children if isinstance(child, Clause)]

    def statement(self, roles: list[_Role]) -> Clause:
        return Clause([role.part for role in roles])

    def question(self, roles: list[_Role]) -> Clause:
        return Clause([role.part for role in roles], is_question=True)


@cache
def _parser() -> Lark:
    return open_parser("clauses", _Grouper(), "message")


def _is_fraction(top: Part, bottom: Part) -> bool:
    if not (isinstance(top, Figure) and isinstance(bottom, Figure)):
        return False
    return top.kind == bottom.kind == "" and bottom.marks in ({"IN"}, {"SLASH"})


def _looks_like_chance(parts: list[Part], index: int) -> bool:
    """30%, 0.3, 1:4, or either half of `1 in 40`."""
    figure = parts[index]
    if not isinstance(figure, Figure) or figure.has(*COMPARISONS):
        return False
    if figure.kind in ("percent", "odds"):
        return True
    if figure.amount is None or figure.kind:
        return False
    is_decimal = figure.amount.value < 1 and figure.amount.form == "decimal"
    return is_decimal or any(_is_fraction(*pair) for pair in pairwise(parts[max(0, index - 1) : index + 2]))


class _Roles:
    """Says what each part does in its clause. `a 3% chance each year` asks nothing, for one."""

    def __init__(self, parts: list[Part]) -> None:
        self.parts = parts
        self.asking = False

    def _class(self, index: int) -> str:
        return class_of(self.parts[index]) if 0 <= index < len(self.parts) else "STOP"

    def _rest_of_clause(self, index: int) -> list[int]:
        later = range(index + 1, min(index + 16, len(self.parts)))
        return list(
            takewhile(lambda at: self._class(at) not in BREAKS | {"GIVEN", "CHANCE", "P_OPEN"}, later)
        )

    def _next_figure(self, index: int) -> int | None:
        return next((at for at in self._rest_of_clause(index) if isinstance(self.parts[at], Figure)), None)

    def _states_a_chance(self, index: int) -> bool:
        if index > 0 and _looks_like_chance(self.parts, index - 1):
            return not self.asking
        if self._class(index - 1) == "PER_UNIT" and index > 1 and _looks_like_chance(self.parts, index - 2):
            return self._next_figure(index) is None and self._class(index + 1) != "QUERY"
        at = index + 2 if self._class(index + 1) == "COLON" else self._next_figure(index)
        if self.asking or at is None or at >= len(self.parts) or not _looks_like_chance(self.parts, at):
            return False
        has_period = any(
            self._class(later) == "PER_UNIT" or getattr(self.parts[later], "kind", "") in ("time", "date")
            for later in (index - 1, *self._rest_of_clause(at))
        )
        is_said = self._class(at - 1) in ("BE", "COLON", "EQUALS") and self._class(at - 2) not in (
            "IT",
            "NEXT",
        )
        is_odds = cast(Figure, self.parts[at]).kind == "odds" or cast(Figure, self.parts[at]).has("AT")
        opens_list = at == index + 1 and cast(Word, self.parts[index]).key == "probabilities"
        return has_period or is_said or is_odds or opens_list

    def _labels_a_figure(self, index: int) -> bool:
        """`average 4.2` and `the CI failed 3 times` tell rather than ask."""
        at = index + 2 if self._class(index + 1) == "COLON" else self._next_figure(index)
        figure = self.parts[at] if at is not None and at < len(self.parts) else None
        if self.asking or not isinstance(figure, Figure) or figure.kind == "range":
            return False
        looks_ahead = figure.has("IN", "BY", "AFTER", "NEXT") or self._class((at or 0) + 1) in (
            "STEPS",
            "AHEAD",
        )
        return not (looks_ahead or figure.has("FOR", "ON") or self._class(index + 1) == "FOR")

    def _is_inverted(self, index: int) -> bool:
        """`will it`, `is the rate`: a verb before its subject."""
        verb = cast(Word, self.parts[index])
        subject = self.parts[index + 1] if index + 1 < len(self.parts) else None
        if not isinstance(subject, Word) or verb.key in (
            "did",
            "was",
            "were",
            "be",
            "being",
            "going to",
            "gonna",
        ):
            return False
        if verb.filler in ("my", "the") or verb.key.startswith("'"):
            return False
        is_subject = subject.type in (*_PRONOUNS, "NEXT", "THIS") or subject.filler in ("the", "my", "our")
        if self._class(index - 1) in BREAKS | {"AND"}:
            return is_subject or (subject.type == "NAME" and verb.key in ("will", "does", "is"))
        return is_subject and verb.key in ("will", "does") and self._class(index - 1) not in _PRONOUNS

    def _of_word(self, word: Word, index: int) -> str:
        if word.type == "CHANCE":
            return "PART" if self._states_a_chance(index) else "CHANCE"
        if word.type in ("MEAN", "AVERAGE"):
            return "PART" if self._labels_a_figure(index) else "MEASURE"
        if word.key == "when" and self._class(index + 1) in _PRONOUNS and not self.asking:
            return "GIVEN"
        if word.key in _RELATIVE_PRONOUNS and self._class(index - 1) not in BREAKS:
            return "PART"
        if word.type in _QUESTION_WORDS or (word.type in ("WILL", "BE") and self._is_inverted(index)):
            return "ASK"
        if (
            word.key in ("reckon", "think")
            and self._class(index - 1) in BREAKS
            and self._class(index + 1) in _PRONOUNS
        ):
            return "ASK"
        if word.type in BREAKS:
            return "BREAK"
        if word.type == "CONTRAST" and word.key == "but":
            return "GIVEN"
        return word.type if word.type in ("AND", "GIVEN", "P_OPEN") else "PART"

    def _of_measure(self, part: Interval | Quantile, index: int) -> _Role:
        if isinstance(part, Quantile) and part.sure:
            if any(class_of(other) in _QUESTION_WORDS for other in self.parts):
                return _Role("MEASURE", part)
            # With nothing asked, `80% sure` is somebody's claim.
            self.parts[index] = Figure(
                *part.span, Amount(*part.span, part.level, PERCENT), frozenset({"SURE"})
            )
            return _Role("PART", self.parts[index])
        stated = (
            self.parts[index + 2]
            if self._class(index + 1) in ("BE", "COLON") and self.parts[index + 2 :]
            else None
        )
        if isinstance(part, Interval) and not self.asking and getattr(stated, "kind", "") == "range":
            # `my 90% range is 6 to 30` only says what any range is taken to be.
            self.parts[index] = Word(
                *part.span, "ESTIMATE" if part.level == DEFAULT_LEVEL else "UNSUPPORTED", "range"
            )
            return _Role("PART", self.parts[index])
        if part.worded and self._labels_a_figure(index):
            kind = "NAME" if isinstance(part, Interval) else "MEAN"
            self.parts[index] = Word(*part.span, kind, part.worded)
            return _Role("PART", self.parts[index])
        return _Role("MEASURE", part)

    def __iter__(self) -> Iterator[_Role]:
        depth = 0
        for index, part in enumerate(self.parts):
            if isinstance(part, Word):
                role = _Role(self._of_word(part, index), part)
            elif isinstance(part, Interval | Quantile):
                role = self._of_measure(part, index)
            else:
                role = _Role("ASK" if isinstance(part, InUnit) and part.asks else "PART", part)
            if depth and class_of(part) in ("OPEN", "CLOSE"):
                depth += 1 if class_of(part) == "OPEN" else -1
                role = role if depth else _Role("P_CLOSE", part)
            elif role.type in ("P_OPEN", "GIVEN"):
                depth = int(role.type == "P_OPEN")
            if role.type in ("ASK", "CHANCE", "P_OPEN"):
                self.asking = True
            elif role.type in ("BREAK", "GIVEN", "P_CLOSE"):
                self.asking = depth > 0
            yield role


def clauses(parts: list[Part]) -> list[Clause]:
    parser = _parser().parse_interactive()
    for role in _Roles(parts):
        parser.feed_token(cast(Token, role))
    return cast(list[Clause], parser.feed_eof())
