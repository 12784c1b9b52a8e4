"""A question must be about the subject of the evidence: its open words repeat the evidence's."""

from collections.abc import Iterable

from bot.reading.draft import Draft
from grammar.nodes import Node, Token
from grammar.vocabulary import WORDS, Weight, classes_of, stem

_OPEN = frozenset(
    {
        "W",
        "UNKNOWN",
        "PLURAL",
        "ECHO",
        "OUTCOME",
        "SIDED_PHRASE",
        "YES_OR_NO",
        "CONTEXT",
        "VERBED",
        "DEAD",
        "DOWN",
        "GONE",
    }
)
_ONE_WORD = ("outcome", "result")
_LONGEST_LABEL = 24


def has_class(token: Token, *names: str) -> bool:
    return not classes_of(token.key).keys().isdisjoint(names)


def open_words(*nodes: Node | None) -> list[Token]:
    return [token for node in nodes if node for token in node.tokens if token.type in _OPEN]


def words_in(node: Node, *slots: str) -> list[Token]:
    parts = [part for slot in slots for part in node.all(slot)]
    found = dict.fromkeys(
        [*open_words(*parts), *(part.tokens[-1] for part in parts if part.name in _ONE_WORD)]
    )
    return sorted(found, key=lambda token: token.start)


def stems(words: Iterable[Token]) -> set[str]:
    return {stem(part) for word in words for part in word.key.split()}


def label_of(words: list[Token]) -> tuple[str, ...]:
    """The last of them, if it can be printed and read again as a plain word."""
    key = words[-1].key if words else ""
    is_plain = key.isalnum() and len(key) <= _LONGEST_LABEL and len(key) > 1
    entry = WORDS.get(key)
    is_open = not entry or (entry.weight <= Weight.CUE and not entry.is_filler)
    return (key,) if is_plain and is_open else ()


def _person(pronoun: Node) -> bool:
    """Whether it is the speaker."""
    return pronoun.tokens[0].type in ("I", "WE")


class Subject:
    """The evidence's own words."""

    def __init__(self, draft: Draft, *evidence: Node) -> None:
        self.draft = draft
        self.evidence = Node("evidence", list(evidence))
        self.words = open_words(self.evidence, *draft.tree.all("label"))

    def mentions(self, word: Token) -> bool:
        """Words of the context count only where the evidence has none."""
        context = [] if self.words else self.draft.tree.all("context")
        labels = self.draft.tree.all("label")
        return stems([word]) <= stems(
            token for node in (self.evidence, *labels, *context) for token in node.tokens
        )

    def require(self, words: Iterable[Token]) -> None:
        self.draft.strangers += [word for word in words if not self.mentions(word)]

    def check(self, question: Node) -> None:
        """Where the evidence names no subject, the question may."""
        self.require(words_in(question, "again"))
        if self.words:
            self.require(words_in(question, "about"))

    def check_person(self, question: Node) -> None:
        """After `we`, `they` are somebody else."""
        own = {_person(pronoun) for pronoun in self.evidence.all("pronoun")}
        is_named = any(subject.has("head") for subject in self.evidence.all("subject"))
        for pronoun in question.all("pronoun"):
            if own and _person(pronoun) not in own and not is_named:
                self.draft.strangers += pronoun.tokens
