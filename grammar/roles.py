"""What each part does in its clause. `chance` opens a question, but `a 3% chance each year` asks nothing."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from grammar.builder import DEFAULT_LEVEL
from grammar.nodes import Amount, Figure, Formula, Interval, InUnit, Part, Quantile, Word, class_of
from grammar.vocabulary import PERCENT

BREAKS = frozenset({"PAUSE", "STOP", "QUERY", "COLON"})
COMPARISONS = ("ABOVE", "BELOW", "AT_LEAST", "AT_MOST", "OVER", "EXACTLY")
_QUESTION_WORDS = ("WHAT", "HOW_MUCH", "HOW_MANY")
_PRONOUNS = ("I", "THEY", "IT")
_RELATIVE_PRONOUNS = ("which", "who", "whos", "where")
_NEVER_INVERTED = ("did", "was", "were", "be", "being", "going to", "gonna", "'s", "'re", "'m", "'ll", "'d")
_VERBS = ("NAME", "HAVE", "BEEN", "DEAD", "REACHES", "TOOK", "ALIVE", "LASTED", "TAKES")
_LONGEST_CLAUSE = 16


class Role(NamedTuple):
    #: A terminal of clauses.lark.
    type: str
    part: Part


def _is_fraction(top: Part, bottom: Part) -> bool:
    if not (isinstance(top, Figure) and isinstance(bottom, Figure)):
        return False
    return top.kind == bottom.kind == "" and bottom.marks in ({"IN"}, {"SLASH"})


class Roles:
    """Where a phrase turns out to be an ordinary word, it is replaced in `parts`."""

    def __init__(self, parts: list[Part]) -> None:
        self.parts = parts
        #: The classes that opened the question in hand; empty in a statement.
        self.openers: set[str] = set()

    def _class(self, index: int) -> str:
        return class_of(self.parts[index]) if 0 <= index < len(self.parts) else "STOP"

    def _figure(self, index: int | None) -> Figure | None:
        part = self.parts[index] if index is not None and 0 <= index < len(self.parts) else None
        return part if isinstance(part, Figure) else None

    def _rest_of_clause(self, index: int) -> Iterator[int]:
        later = range(index + 1, index + _LONGEST_CLAUSE)
        return takewhile(lambda at: self._class(at) not in BREAKS | {"GIVEN", "CHANCE", "P_OPEN"}, later)

    def _next_figure(self, index: int) -> int | None:
        if self._class(index + 1) == "COLON":
            return index + 2
        return next((at for at in self._rest_of_clause(index) if self._figure(at)), None)

    def _is_chance(self, index: int | None) -> bool:
        """30%, 0.3, 1:4, or either half of `1 in 40`."""
        figure = self._figure(index)
        if index is None or figure is None or figure.has(*COMPARISONS):
            return False
        if figure.amount is None or figure.kind:
            return figure.kind in ("percent", "odds")
        pairs = pairwise(self.parts[max(0, index - 1) : index + 2])
        return (figure.amount.value < 1 and figure.amount.form == "decimal") or any(
            _is_fraction(*p) for p in pairs
        )

    def _states_a_chance(self, word: Word, index: int) -> bool:
        if self.openers:
            return word.key == "likely" and "HOW_MUCH" in self.openers
        if self._is_chance(index - 1):
            return True
        at = self._next_figure(index)
        if self._class(index - 1) == "PER_UNIT" and self._is_chance(index - 2):
            return self._figure(at) is None and self._class(index + 1) != "QUERY"
        if at is None or not (figure := self._figure(at)) or not self._is_chance(at):
            return False
        has_period = any(
            self._class(near) == "PER_UNIT" or getattr(self._figure(near), "kind", "") in ("time", "date")
            for near in (index - 1, *self._rest_of_clause(at))
        )
        is_said = self._class(at - 1) in ("BE", "COLON", "EQUALS") and self._class(at - 2) not in (
            "IT",
            "NEXT",
        )
        return (
            has_period or is_said or figure.kind == "odds" or figure.has("AT") or word.key == "probabilities"
        )

    def _labels_a_figure(self, index: int) -> bool:
        """`average 4.2` tells rather than asks; `median in 3 years` asks."""
        at = self._next_figure(index)
        figure = self._figure(at)
        if self.openers or at is None or figure is None or figure.kind == "range":
            return False
        if any(self._class(between) in ("LEFT", "BEEN") for between in range(index, at)):
            return False
        looks_ahead = figure.has("IN", "BY", "AFTER", "NEXT") or self._class(at + 1) in ("STEPS", "AHEAD")
        return not (looks_ahead or figure.has("FOR", "ON") or self._class(index + 1) == "FOR")

    def _is_inverted(self, verb: Word, index: int) -> bool:
        """`will it`, `is the rate`, `reckon it'll`: a verb before its subject."""
        subject = self.parts[index + 1] if index + 1 < len(self.parts) else None
        if not isinstance(subject, Word) or verb.key in _NEVER_INVERTED or verb.filler in ("my", "the"):
            return False
        is_subject = subject.type in (*_PRONOUNS, "NEXT", "THIS") or subject.filler in ("the", "my", "our")
        if self._class(index - 1) in BREAKS | {"AND"}:
            return is_subject or (subject.type == "NAME" and verb.key in ("will", "does", "is"))
        return is_subject and verb.key in ("will", "does") and self._class(index - 1) not in _PRONOUNS

    def _of_word(self, word: Word, index: int) -> str:
        if word.type == "CHANCE":
            return "PART" if self._states_a_chance(word, index) else "CHANCE"
        if word.type in ("MEAN", "AVERAGE"):
            return "PART" if self._labels_a_figure(index) else "MEASURE"
        if word.key == "but" or (
            word.key == "when" and self._class(index + 1) in _PRONOUNS and not self.openers
        ):
            return "GIVEN"
        if word.type in _QUESTION_WORDS:
            is_relative = word.key in _RELATIVE_PRONOUNS and self._class(index - 1) not in BREAKS
            return "PART" if is_relative else "ASK"
        if word.type in ("WILL", "BE") or word.key in ("reckon", "think"):
            return "ASK" if self._is_inverted(word, index) else "PART"
        if word.type in BREAKS:
            return "BREAK"
        return word.type if word.type in ("AND", "GIVEN", "P_OPEN") else "PART"

    def _in_place_of(self, measure: Interval | Quantile, index: int) -> Part | None:
        """What a phrase such as `80% sure` or `range` is, where it asks nothing."""
        if isinstance(measure, Quantile):
            if measure.sure and not any(class_of(part) in _QUESTION_WORDS for part in self.parts):
                return Figure(
                    *measure.span, Amount(*measure.span, measure.level, PERCENT), frozenset({"SURE"})
                )
            return (
                Word(*measure.span, "MEAN", measure.worded)
                if measure.worded and self._labels_a_figure(index)
                else None
            )
        if self.openers:
            return None
        # `my 90% range is 6 to 30` only says what any range is taken to be.
        sides = [
            self._figure(index + 2 * step) for step in (1, -1) if self._class(index + step) in ("BE", "COLON")
        ]
        if (following := self._figure(index + 1)) and following.marks <= {"OF"}:
            sides.append(following)
        if self._class(index - 1) == "OPEN" and index > 1:
            sides.append(self._figure(index - 2))
            if isinstance(self.parts[index - 2], Formula) and measure.level != DEFAULT_LEVEL:
                return Word(*measure.span, "UNSUPPORTED", "range")
        if (at := self._next_figure(index)) and self._class(at - 1) == "BE":
            sides.append(self._figure(at))
        if any(figure and figure.kind == "range" for figure in sides):
            return Word(
                *measure.span, "ESTIMATE" if measure.level == DEFAULT_LEVEL else "UNSUPPORTED", "range"
            )
        # `CI passed 46 of 50`
        is_name = measure.worded and (self._class(index + 1) in _VERBS or self._labels_a_figure(index))
        return Word(*measure.span, "NAME", measure.worded) if is_name else None

    def _starts_afresh(self, role: str, index: int) -> bool:
        """Whether a new clause starts inside a question, with no punctuation to show it."""
        first = index + (self._class(index) in ("LIKELIHOOD", "TREND", "SAMPLE", "POOL"))
        figure, following = self._figure(first), self._figure(first + 2)
        if figure and following and (self._class(first + 1) == "PAUSE" or self._figure(first + 1)):
            # A list of data. `the mean of 3, 5, 8` isn't one, though `the pool of` is.
            links = {"OF"} if any(class_of(part) == "POOL" for part in self.parts) else set()
            return figure.marks <= links and not following.marks and figure.kind == following.kind
        if self._class(index) == "I" and self._class(index + 1) == "CLAIM" and self._figure(index - 1):
            return self._is_chance(index + 2)  # `another 10 i reckon 95%`
        if role == "AND":
            previous, other = self._figure(index - 1), self._figure(index + 1)
            is_echo = previous and other and previous.marks == other.marks and previous.marks
            return bool(is_echo) or self._class(index + 1) in (*_QUESTION_WORDS, "CHANCE", "WILL")
        is_chance = role == "CHANCE" or (
            role == "ASK" and "CHANCE" in map(self._class, (index + 1, index + 2))
        )
        return is_chance and not self.openers.isdisjoint(("HOW_MUCH", "HOW_MANY"))

    def __iter__(self) -> Iterator[Role]:
        depth = 0
        for index, part in enumerate(self.parts):
            if isinstance(part, Interval | Quantile):
                part = self.parts[index] = self._in_place_of(part, index) or part
            if isinstance(part, Word):
                role = self._of_word(part, index)
            elif isinstance(part, InUnit):
                role = "ASK" if part.asks else "PART"
            else:
                role = "MEASURE" if isinstance(part, Interval | Quantile) else "PART"
            if self.openers and not depth and self._starts_afresh(role, index):
                self.openers = set()
                yield Role("BREAK", part)
            if depth and class_of(part) in ("OPEN", "CLOSE"):
                depth += 1 if class_of(part) == "OPEN" else -1
                role = role if depth else "P_CLOSE"
            elif role in ("P_OPEN", "GIVEN"):
                depth = int(role == "P_OPEN")
            if role in ("ASK", "CHANCE", "P_OPEN"):
                self.openers.add(class_of(part))
            elif role in ("BREAK", "GIVEN", "P_CLOSE") and not depth:
                self.openers = set()
            yield Role(role, part)
