"""The ways to read a message, cheapest first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice

from bot.meaning.questions import Chance
from bot.meaning.request import Request
from bot.reading.assembly import assembled
from bot.reading.draft import Draft, Misfit
from bot.reading.families import FAMILIES
from grammar.nodes import Span, Unreadable
from grammar.parsing import Message
from grammar.paths import Parse

_STRANGER, _LATER_OPTION = 48, 10
_MOST_GLUE = 2
#: Long messages get fewer tries, so that none takes long.
_MOST_PARSES, _MOST_CHARACTERS = 40, 6000


@dataclass(frozen=True)
class Reading:
    #: The meaning, or why this parse has none.
    found: Request | Unreadable
    parse: Parse
    draft: Draft

    @property
    def skipped(self) -> list[Span]:
        return sorted(
            {place.word.span for place in self.parse.skipped} | {word.span for word in self.draft.strangers}
        )

    @property
    def is_sure(self) -> bool:
        return not (self.parse.skipped or self.parse.is_doubtful or self.draft.doubts or self.draft.strangers)

    @property
    def lacks_only_glue(self) -> bool:
        """Whether all that it leaves out is a small word or two that can't change the meaning."""
        skipped = self.parse.skipped
        is_glue = bool(skipped) and all(place.get("GLUE") for place in skipped)
        questions = self.found.questions if isinstance(self.found, Request) else ()
        # Without its `it`, `how long until it is 10?` would be two questions.
        is_cut_in_two = any(isinstance(each, Chance) for each in questions[1:]) and self.parse.tree.has(
            "run_on"
        )
        return (
            is_glue
            and not is_cut_in_two
            and len(skipped) <= _MOST_GLUE
            and replace(self, parse=self.parse._replace(skipped=())).is_sure
        )

    @property
    def is_only_ambiguous(self) -> bool:
        """Whether all that is unsure is which option was meant."""
        forks = sum(not fork.is_sure for fork in self.draft.forks)
        return forks == len(self.draft.doubts) > 0 and not self.draft.strangers

    @property
    def cost(self) -> int:
        doubts = sum(doubt.cost for doubt in self.draft.doubts) + _STRANGER * len(set(self.draft.strangers))
        return self.parse.cost + doubts + _LATER_OPTION * self.draft.turn[1]

    def others(self, *, sure: bool) -> Iterator["Reading"]:
        """The same parse with another option taken at one fork, of the sure ones or of the rest."""
        for index, fork in enumerate(self.draft.forks):
            for option in range(1, fork.options) if fork.is_sure == sure else ():
                draft = Draft(self.draft.text, self.draft.now, self.parse.tree, (index, option))
                if reading := _read(self.parse, draft):
                    yield reading

    def _is_beside(self, word: Span, event: Chance) -> bool:
        """Whether the word is in the question's clause, where that is known."""
        start, end = self.draft.span_of(event) or word
        between = self.draft.text[min(word[1], end) : max(word[0], start)]
        return self.draft.text[word[0]].isalpha() and not any(mark in between for mark in ",.;?")

    def turned_round(self) -> Iterator["Reading"]:
        """A skipped word may have turned the question round."""
        if isinstance(request := self.found, Request):
            match request.questions:
                case [Chance() as event] if any(self._is_beside(span, event) for span in self.skipped):
                    turned = replace(request, questions=(event.negated(),))
                    yield Reading(turned, self.parse, replace(self.draft, turn=(-1, 3)))


def _read(parse: Parse, draft: Draft) -> Reading | None:
    try:
        return Reading(assembled(draft, FAMILIES[parse.tree.name](draft)), parse, draft)
    except Unreadable as fault:
        return Reading(fault, parse, draft)
    except Misfit:
        return None


def command(message: Message, now: datetime) -> Reading | None:
    """The message as a printed command, if it surely is one."""
    for parse in message.commands(tuple(FAMILIES)):
        reading = _read(parse, Draft(message.text, now, parse.tree))
        if reading and reading.is_sure:
            return reading
    return None


class Readings:
    """In the order of their parses' costs."""

    def __init__(self, message: Message, now: datetime, *, guessing: bool) -> None:
        self._text, self._now = message.text, now
        self._parses = message.parses(tuple(FAMILIES), guessing=guessing)
        self.stop_after = self._parses.stop_after

    def __iter__(self) -> Iterator[Reading]:
        seen = set()
        for parse in islice(self._parses, min(_MOST_PARSES, _MOST_CHARACTERS // (len(self._text) + 1))):
            reading = _read(parse, Draft(self._text, self._now, parse.tree))
            if reading and (key := (reading.found, reading.cost - parse.cost)) not in seen:
                seen.add(key)
                yield reading
