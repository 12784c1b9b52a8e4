"""The pieces of a Bayesian update: a prior, likelihood ratios, a test's error rates and its result."""

from collections import defaultdict

from bot.reading import lists
from bot.reading.chances import Stated, stated_chances, take_chance
from bot.reading.measures import measure, require_positive
from bot.reading.naming import telling
from bot.reading.sheet import Sheet
from bot.render.amounts import exact_percent
from grammar.nodes import Clause, Odds, Unreadable, Word

RATES = ("SENSITIVITY", "SPECIFICITY", "FALSE_POSITIVE", "FALSE_NEGATIVE")
EVIDENCE_LABELS = ("LIKELIHOOD", "AS_LIKELY", "DETECTS", *RATES)
_SYNONYMS = {"AS_LIKELY": "LIKELIHOOD", "DETECTS": "SENSITIVITY"}
UNLABELLED = ""


def _values(sheet: Sheet, clause: Clause) -> list[Stated]:
    multiples = [Stated((figure,)) for figure in clause.figures if figure.kind == "times"]
    values = stated_chances(sheet, clause) + multiples * clause.has("AS_LIKELY", "LIKELIHOOD")
    return sorted(values, key=lambda value: value.span)


def _paired(labels: list[Word], values: list[Stated]) -> list[tuple[Word | None, Stated]]:
    """Labels and values of one clause, in step. Nothing is paired where that would be a guess."""
    kinds = [label.type for label in labels]
    if len(values) == 1 and sorted(kinds) == sorted(RATES[:2]):
        return [(label, values[0]) for label in labels]  # `sensitivity and specificity are both 95%`
    if len(labels) == len(values):
        return list(zip(labels, values, strict=True))
    if not labels or kinds == ["LIKELIHOOD"]:
        return [
            (labels[0] if labels and value.span[0] > labels[0].start else None, value) for value in values
        ]
    if len(labels) == 1 and len(values) == 2 and kinds != ["PRIOR"] and values[1].span[0] > labels[0].start:
        return [(None, values[0]), (labels[0], values[1])]  # `start at 50% and use a likelihood ratio of 3`
    return []


def labelled(sheet: Sheet) -> dict[str, list[Stated]]:
    """Each value under the class of its label."""
    found: dict[str, list[Stated]] = defaultdict(list)
    waiting: list[Word] = []
    for clause in sheet.statements:
        labels, values = waiting + clause.words("PRIOR", *EVIDENCE_LABELS), _values(sheet, clause)
        if len(labels) > len(values) and any(label.type in RATES for label in labels):
            labels = [label for label in labels if label.type != "DETECTS"]
        waiting = labels if not values and sheet.class_beside(clause.parts[-1], 1) in ("COLON", "AND") else []
        for label, value in _paired(labels, values):
            ratios, first = found.get("LIKELIHOOD"), value.figures[0]
            if label:
                sheet.use([label, *clause.words("ALL")])
                found[_SYNONYMS.get(label.type, label.type)].append(value)
            elif ratios and first.kind != "percent" and lists.continues(sheet, ratios[-1].figures[-1], first):
                ratios.append(value)
            else:
                found[UNLABELLED].append(value)
    return dict(found)


def _check_favours_the_prior(sheet: Sheet, clause: Clause, after: int) -> None:
    """`3 times more likely if he is innocent` may be for the hypothesis or against it."""
    conditions = [other for other in sheet.statements if other.has("GIVEN") and not other.figures]
    later = Clause([part for other in (clause, *conditions) for part in other.parts if part.start > after])
    for word in telling(later.parts) + later.words("OPTIONS"):
        if word.type != "AFFECTED" and word.stem not in ("favour", "favor"):
            raise Unreadable(
                f"I can't tell whether {sheet.quoted(word)} is what the prior is about.", word.span
            )


def likelihood_ratio(sheet: Sheet, stated: Stated) -> float:
    first = sheet.take(stated.figures[0], "WITH", "ON", "FOR")
    sheet.use(stated.figures)
    if sheet.clause_of(first).has("AS_LIKELY") or sheet.class_beside(stated.figures[-1], 1) in (
        "IN",
        "FOR",
        "TO",
    ):
        _check_favours_the_prior(sheet, sheet.clause_of(first), first.start)
    if isinstance(first.value, Odds):
        sides = [first.value.in_favour, first.value.against]
    else:
        sides = [measure(figure.amount)[0] for figure in stated.figures if figure.amount]
    if not sides or first.kind == "percent":
        raise Unreadable(
            f"A likelihood ratio is a plain number, and {sheet.quoted(first)} isn't.", first.span
        )
    top, bottom = (require_positive(sheet, first, side, "A likelihood ratio") for side in [*sides, 1][:2])
    return top / bottom


def error_rates(sheet: Sheet, found: dict[str, list[Stated]], prior: float) -> tuple[float, float]:
    """The chance of a positive test if the hypothesis is true, and if it is false."""
    rates = {kind: take_chance(sheet, found[kind][0]) for kind in RATES if kind in found}
    hits = [rate if kind == "SENSITIVITY" else 1 - rate for kind, rate in rates.items() if kind in RATES[::3]]
    alarms = [
        1 - rate if kind == "SPECIFICITY" else rate for kind, rate in rates.items() if kind in RATES[1:3]
    ]
    if len(hits) != 1 or len(alarms) != 1:
        hit, alarm = exact_percent([*hits, 0.9][0]), exact_percent([*alarms, 0.05][0])
        offer = f"prior {exact_percent(prior)}, sensitivity {hit}, false positives {alarm}"
        raise Unreadable("A test needs its sensitivity and its false-positive rate, once each.", None, offer)
    return hits[0], alarms[0]


def is_result(word: Word) -> bool:
    return word.side is not None and word.side.pair == "sign"


def is_positive(sheet: Sheet) -> bool:
    """The test was positive unless the message says otherwise."""
    results = [
        word
        for clause in sheet.statements + sheet.questions
        for word in telling(clause.parts)
        if is_result(word)
    ]
    remarks = [clause for clause in sheet.statements if not clause.figures]
    vague = [
        word
        for clause in remarks
        for word in telling(clause.parts)
        if word.type == "ALIVE" or word.key == "clear" or (word.side and word.side.valued)
    ]
    if not results:
        # `my scan was normal`
        tested = [
            word for clause in remarks if clause.has("TEST", "LIGHT", "TOOK") for word in clause.words("NAME")
        ]
        vague += [word for word in tested if sheet.class_beside(word, -1) in ("BE", "TEST", "LIGHT", "TOOK")]
    if vague or len(results) > 1:
        raise Unreadable(
            "I can take one test result, called positive or negative.", [*vague, *results[1:]][0].span
        )
    if not results:
        return True
    clause = sheet.clause_of(results[0])
    return any(word.side and word.side.first for word in results) != (
        clause in remarks and sheet.negation(clause)
    )
