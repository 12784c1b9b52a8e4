"""Lists of chances."""

from collections import Counter
from collections.abc import Sequence

from bot.meaning.amounts import tidy
from bot.reading.chances import chance_of
from bot.reading.draft import Draft, Misfit
from bot.reading.prices import format_of
from bot.reading.subjects import has_class, label_of, open_words
from bot.reading.values import number
from grammar.nodes import Node, Token

_OTHER_NAMES = ("LETTER", "YES_OR_NO", "OTHER")


def _lacks_its_sign(draft: Draft, clause: Node) -> bool:
    odds = clause["odds"]
    return odds.has("bare") and 1 <= number(odds) <= 100 and not format_of(draft, clause, odds)


def check_slashes(tree: Node) -> None:
    """`60/70/85%` is no fraction and a percentage."""
    if tree.has("fraction") and len(tree.words("SLASH")) > len(tree.all("fraction")):
        raise Misfit


def chances_in(draft: Draft, clauses: Sequence[Node], *, may_be_bare: bool = False) -> tuple[float, ...]:
    """A % sign on the last covers bare numbers. Otherwise they are percentages only as a guess."""
    check_slashes(draft.tree)
    bare = [clause for clause in clauses if _lacks_its_sign(draft, clause)]
    bare *= any(number(clause["odds"]) > 1 for clause in bare)
    is_covered = clauses[-1].has("PCT", "CENTS") or (may_be_bare and len(bare) == len(clauses))
    if bare and not is_covered:
        draft.doubt(bare[0]["odds"], "may be a percentage", 60 if len(bare) == len(clauses) else 30)
    firsts = [number(clause["odds"]) for clause in clauses if clause.has("RATIO_COLON")]
    if firsts[2:] and firsts == [*range(1, len(clauses) + 1)]:
        draft.insist(Node("", list(clauses)), "may be numbered counts rather than odds", 200)
    return tuple(
        tidy(number(clause["odds"]) / 100) if clause in bare else chance_of(draft, clause)
        for clause in clauses
    )


def _may_be_a_name(word: Token) -> bool:
    is_printable = word.type in _OTHER_NAMES or bool(label_of([word]))
    return is_printable and not has_class(word, "SAYS", "PRICED", "SOURCE")


def names_in(entries: list[Node]) -> tuple[str, ...]:
    """Of the words that only one entry has, the nearest to its chance. All have a name, or none has."""
    words = [[*open_words(entry.tokens), *entry.words(*_OTHER_NAMES)] for entry in entries]
    uses = Counter(key for own in words for key in {word.key for word in own})
    names = []
    for entry, own in zip(entries, words, strict=True):
        start, end = entry["odds"].span
        fit = [word for word in own if uses[word.key] == 1 and _may_be_a_name(word)]
        names += [min(fit, key=lambda word: max(start - word.end, word.start - end)).key] if fit else []
    return tuple(names) if len(names) == len(entries) else ()
