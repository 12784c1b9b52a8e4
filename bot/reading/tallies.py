"""So many out of so many, with the words for each outcome."""

from dataclasses import dataclass, field

from bot.meaning.amounts import tidy
from bot.reading.draft import Draft, Misfit
from bot.reading.sides import agreement, sided
from bot.reading.subjects import any_has, has_class, mentions, open_words, stems
from bot.reading.values import amount_of, measured, number
from bot.units import NO_UNIT, Unit
from grammar.nodes import Node, Token
from grammar.vocabulary import is_past, is_plural

_SAYINGS = ("50/50", "20/20")
_RECENT, _YEARS_AHEAD = 1990, 100


@dataclass
class Trials:
    count: float
    trials: float
    #: The words for what was counted, for its opposite, and for a trial.
    counted: list[Token]
    other: list[Token] = field(default_factory=list)
    tried: list[Token] = field(default_factory=list)
    unit: Unit = NO_UNIT
    #: Whether the words are those of the outcome that wasn't counted, as in `7 of 10 didn't reply`.
    is_negated: bool = False


def _said(node: Node, *more: str) -> list[Token]:
    """`7 of 10 wins` has no other word for its outcome than that for its trials."""
    said = sorted(
        [*open_words(node.words("subject", *more)), *node.words("outcome")], key=lambda word: word.start
    )
    return said if more or node.has("outcome") or sided(said) else said + sided(node.words("tried"))


def _other_sense(draft: Draft, node: Node, part: Node) -> str | None:
    """Why `3 of 8` may be no record of trials."""
    words, end = node.tokens, node["total_count"].span[1]
    has_happened = node.has("WAS", "HAD", "BEEN", "PAST", "SO_FAR") or any(
        is_past(word.key) for word in words
    )
    before = node.before(part)
    between = [word for word in words if part.span[1] <= word.start < node["total_count"].span[0]]
    is_owned = any(word.key in ("has", "have") for word in before[-1:]) and not between[1:]
    is_present = is_owned or any(word.start > end for word in node.words("BE", "HAVE"))
    is_wanted = any_has([*before, *draft.tree.words("ASKING")], "NEEDS", "WANTS", "TAKES_TIME")
    senses = {
        "may be a known share rather than trials so far": not has_happened
        and not part.has("occasions")
        and (is_present or [word.type for word in between] == ["IN"] or (node.has("FOR") and between[1:])),
        "may be a score or a date": node.has("slash")
        and (
            draft.text[part.span[0] : end] in _SAYINGS
            or (
                open_words(words)
                and not (sided(words) or draft.tree.has("tried", "window", "rate_event", "interval"))
            )
        ),
        "may be what is needed rather than trials so far": is_wanted and node.has("TO"),
        "may be a rating": any_has(words, "RATING_SITE")
        or (any_has(draft.tree.tokens, "RATES_IT") and node.has("OUT_OF")),
        "may be a place in a series": before
        and has_class(before[-1], "NUMBERED")
        and not node.has("tried", "occasions"),
    }
    return next((sense for sense, applies in senses.items() if applies), None)


def _out_of(draft: Draft, node: Node) -> Trials:
    total = amount_of(draft, node["total_count"])
    count = total.value * (node.name == "streak")
    if part := node.first("part"):
        count = tidy(number(part) * (total.value if part.has("SHARE", "PCT") else 1))
        is_two_sided = node.has("FOR") and len(sided(node.words("outcome", "tried"))) > 1
        if is_two_sided or (part.has("TIME") and total.unit not in (NO_UNIT, measured(part.tokens[0]).unit)):
            raise Misfit
        is_dated = node.has("IN", "AFTER", "FROM", "ON", "FOR") and not node.has("tried", "PAST")
        if is_dated and _RECENT <= total.value <= draft.now.year + _YEARS_AHEAD * (not node.has("IN")):
            raise Misfit
        if any(
            has_class(word, "STAR", "RIVALS")
            for word in node.tokens
            if word.start > node["total_count"].span[0]
        ):
            raise Misfit
        if sense := _other_sense(draft, node, part):
            draft.doubt(node, sense, 30)
    if len(node.all("negation")) > (node.name != "clean"):
        raise Misfit
    if total.unit and node.name != "streak" and not node.has("OF", "OUT_OF", "SLASH"):
        draft.doubt(node, "may be events over time", 130)
    said, labels = _said(node), open_words(draft.tree.words("label"))
    counted, other = (said, []) if said else (labels[:1], labels[1:])
    return Trials(count, total.value, counted, other, node.words("tried"), total.unit, node.has("negation"))


def _counts(node: Node) -> list[float]:
    return [number(part) for part in node.all("so_often")]


def _two_sides(draft: Draft, node: Node) -> Trials:
    first, second = node.all("side")
    (count, rest), one, other = _counts(node), _said(first, "tried"), _said(second, "tried")
    if second.has("negation") and not first.has("negation", "tried") and stems(other) <= stems(one):
        return Trials(count, count + rest, one)
    if node.has("negation") or not (one and other) or any_has(one + other, "TRIAL", "TRIED"):
        raise Misfit
    opposed = [(a, b) for a in one for b in other if agreement(a, b) is False]
    if not opposed:
        draft.doubt(node, "may not be two outcomes of one kind of trial", 40 if sided(one + other) else 100)
    elif is_plural(opposed[0][0].key) and not is_plural(opposed[0][1].key) and rest > 1:
        draft.doubt(node, "may be a total and its part", 30)
    return Trials(count, count + rest, one, other)


def _total_and_part(draft: Draft, node: Node) -> Trials:
    whole, part = node["whole_side"], node["side"]
    (trials, count), tried, counted = _counts(node), _said(whole, "tried"), _said(part, "tried")
    is_called_trials = part.has("of_them") or mentions(part, "NONE") or any_has(tried, "TRIAL", "TRIED")
    if count > trials or whole.has("negation") or not (counted or part.has("negation")):
        raise Misfit
    if not is_called_trials and (
        part.has("tried") or any(agreement(a, b) is False for a in tried for b in counted)
    ):
        draft.doubt(node, "may be two outcomes rather than a total and its part", 60)
    elif not is_called_trials and not (
        whole.has("tried") and part.has("OUTCOME", "VERBED") and part.tokens[0].value
    ):
        draft.doubt(node, "may not be a total and its part", 50)
    return Trials(count, trials, counted, [], tried, is_negated=part.has("negation"))


def _record(_: Draft, node: Node) -> Trials:
    wins, losses = _counts(node)
    if node.has("TO") and node.words("TO")[0].key == "to":
        raise Misfit
    return Trials(wins, wins + losses, [])


TALLIES = {
    "record": _record,
    "tally": _out_of,
    "streak": _out_of,
    "clean": _out_of,
    "two_sides": _two_sides,
    "total_and_part": _total_and_part,
}
