"""A question must be about the subject of the evidence: its open words repeat the evidence's."""

from collections.abc import Iterable

from bot.reading.draft import Draft, Misfit
from grammar.nodes import Node, Token
from grammar.vocabulary import WORDS, Weight, classes_of, stem

_OPEN = frozenset(
    {"W", "UNKNOWN", "PLURAL", "VERBED", "ECHO", "OUTCOME", "OUTCOME_PHRASE", "NOUN", "DEAD", "DOWN", "GONE"}
)
_ARTICLES = frozenset({"the", "a", "an", "my", "our", "this", "that", "his", "her", "their"})
_LABEL_LENGTHS = range(2, 25)


def has_class(word: Token, *names: str) -> bool:
    return not classes_of(word.key).keys().isdisjoint(names)


def any_has(words: Iterable[Token], *names: str) -> bool:
    return any(has_class(word, *names) for word in words)


def open_words(words: Iterable[Token]) -> list[Token]:
    return sorted({word for word in words if word.type in _OPEN}, key=lambda word: word.start)


def stems(words: Iterable[Token]) -> set[str]:
    return {stem(part) for word in words for part in word.key.split()}


def label_of(words: list[Token]) -> tuple[str, ...]:
    """The last of them, if it can be printed and read again as a plain word."""
    key = words[-1].key if words else ""
    is_open = key not in WORDS or (
        WORDS[key].weight <= Weight.CUE
        and not WORDS[key].is_filler
        and not has_class(words[-1], "OPENER", "SPAN")
    )
    return (key,) if is_open and key.isalnum() and len(key) in _LABEL_LENGTHS else ()


def name_of(draft: Draft, words: list[Token]) -> tuple[str, ...]:
    """A label that keeps its capitals, unless an article shows that it is no proper name."""
    for label in label_of(words):
        typed, before = draft.text[slice(*words[-1].span)], draft.text[: words[-1].start].lower().split()[-1:]
        is_common = not typed.isupper() and not _ARTICLES.isdisjoint(before)
        return (label if is_common or typed.lower() != label else typed,)
    return ()


class Subject:
    """The evidence's own words."""

    def __init__(self, draft: Draft, *evidence: Node) -> None:
        self.draft = draft
        self.evidence = Node("evidence", [*draft.tree.all("label"), *evidence])
        self.words = open_words(self.evidence.tokens)

    def mentions(self, word: Token) -> bool:
        """Words of the context count only where the evidence has none."""
        context = [] if self.words else self.draft.tree.words("context")
        return stems([word]) <= stems(self.evidence.tokens + context)

    def require(self, words: Iterable[Token]) -> None:
        self.draft.strangers += [word for word in words if not self.mentions(word)]

    def check(self, question: Node) -> None:
        """Where the evidence names no subject, the question may. `the new bridge` is another one."""
        if any(map(self.mentions, question.words("UNEVENTFUL"))):
            raise Misfit  # After `3 dry days`, `a dry week` has some.
        self.draft.strangers += question.words("new") if not self.evidence.has("new") else []
        self.require(question.words("again") + open_words(question.words("about") if self.words else []))

    def check_person(self, question: Node) -> None:
        """After `we`, `they` are somebody else."""
        own = {word.type for word in self.evidence.words("pronoun")}
        is_named = self.evidence.has("head") and not own
        asked = question.words("pronoun")
        if (own and not self.evidence.has("head")) or (
            len({word.type for word in asked}) > 1 and not is_named
        ):
            self.draft.strangers += [word for word in asked if word.type not in own]


def mentions(node: Node, *classes: str) -> bool:
    """Whether any of its words has one of the classes, whatever it was taken as."""
    return any_has((word for word in node.tokens if word.type != "DATE"), *classes)


def typed(draft: Draft, words: list[Token]) -> str:
    return " ".join(draft.text[slice(*word.span)] for word in words)
