"""Priors with their evidence, and forecasts to pool."""

from bot.meaning.amounts import tidy
from bot.meaning.evidence import Ends, PooledChances, PooledRanges, Screening, Update
from bot.meaning.questions import Holds, Question
from bot.reading.amounts import amount_family
from bot.reading.assembly import Family
from bot.reading.draft import Draft, Misfit
from bot.reading.questions import is_negated
from bot.reading.subjects import Subject, has_class, open_words, stems, words_in
from bot.reading.values import chance_of, ends_of, measured, number, only, uncertain_chance
from grammar.nodes import Node, Token, Unreadable

#: Chances that add up to more than this can't be those of rival outcomes.
_MORE_THAN_A_WHOLE = 1.1
_USUAL_LEVEL = 0.9


def _ratios(draft: Draft) -> tuple[float, ...]:
    ratios = []
    for node in draft.tree.all("likelihood"):
        is_against = node.has("less_likely", "against")
        for strength in node.all("strength") or [node]:
            figures = [measured(token.value, token).value for token in strength.figures]
            top, bottom = (
                [*figures, 1][:2]
                if figures
                else (next(t.value for t in node.tokens if t.type == "MULTIPLE"), 1)
            )
            top, bottom = (bottom, top) if is_against else (top, bottom)
            if not bottom:
                raise draft.fault(strength, "divides by zero")
            ratios.append(tidy(top / bottom))
        if any(number(count) not in (1, len(node.all("strength"))) for count in node.all("how_many")):
            raise Misfit
    return tuple(ratios)


def _error_rate(draft: Draft, direct: str, complement: str, *, of_accuracy: bool) -> float | None:
    node = only(draft.tree, direct, complement) or only(draft.tree, "accuracy")
    if node is None:
        return None
    rate = chance_of(draft, node["odds"])
    return (
        rate
        if node.name == direct or (node.name == "accuracy" and of_accuracy)
        else tidy(round(1 - rate, 14))
    )


def _screening(draft: Draft) -> Screening | None:
    hit = _error_rate(draft, "sensitivity", "false_negatives", of_accuracy=True)
    alarm = _error_rate(draft, "false_positives", "specificity", of_accuracy=False)
    results = draft.tree.all("test_result")
    if not results and any(has_class(word, "NEGATIVE_RESULT") for word in open_words(draft.tree)):
        raise Misfit
    signs = {result.has("positive") != is_negated(result) for result in results}
    if len(signs) > 1 or (hit is None and alarm is None and False in signs):
        raise Misfit
    if hit is None and alarm is None:
        return None
    if hit is None or alarm is None:
        raise Unreadable(f"I need the test's {'sensitivity' if hit is None else 'false-positive rate'} too.")
    if len(results) > 1 and not draft.tree.has("holds"):
        draft.doubt(results[1], "may be a second test")
    return Screening(hit, alarm, False not in signs)


def update(draft: Draft) -> Family:
    tree = draft.tree
    prior = only(tree, "prior")
    if prior is None:
        raise Unreadable("From what prior? I need the chance before this evidence.")
    chance = uncertain_chance(draft, prior["odds"], "which no evidence can move")
    evidence = Update(chance, _ratios(draft), _screening(draft))
    subject = Subject(draft, prior, *tree.all("sensitivity"), *tree.all("false_negatives"))
    subject.words = words_in(subject.evidence, "hypothesis")
    if stems(words_in(prior, "hypothesis")) & stems(words_in(tree, "unaffected")) - stems(
        words_in(Node("", tree.all("sensitivity")), "hypothesis")
    ):
        draft.doubt(prior, "may be the chance of the opposite")

    def holds(node: Node) -> list[Question]:
        own = Node("", [part for part in node.nodes if part.name != "test_result"])
        named = words_in(own, "named_hypothesis")
        subject.require(named if subject.words else named[1:])
        if any(has_class(word, "HEALTHY") for word in subject.words):
            subject.require(token for part in own.all("affected") for token in part.tokens)
        return [Holds(is_negated(own))]

    askers = {"holds": holds, "posterior": lambda _: []}
    return Family(
        evidence,
        subject,
        askers,
        gives_a_chance=True,
        is_command=any(t.type == "PRIOR" for t in prior.tokens),
    )


def _check_panel(draft: Draft, forecasts: list[Node]) -> None:
    if any(number(count) not in (1, len(forecasts)) for count in draft.tree.all("how_many")):
        raise Misfit
    if any(number(node) != _USUAL_LEVEL for node in draft.tree.all("usual_level")):
        raise Misfit
    for word in words_in(draft.tree, "forecaster", "source"):
        if has_class(word, "SIDED"):
            draft.doubt(word, "may make that a chance of something else")


def pooling(draft: Draft) -> Family:
    forecasts = draft.tree.all("forecast")
    _check_panel(draft, forecasts)
    chances = tuple(
        uncertain_chance(
            draft, node["odds"], "which would decide the pool alone", are_a_bookmakers=node.has("bookie")
        )
        for node in forecasts
    )
    named = [node for node in forecasts if words_in(node, "forecaster") and not node.has("says")]
    may_be_outcomes = [node for node in named if not any(has_class(word, "SOURCE") for word in node.tokens)]
    if len(may_be_outcomes) == len(forecasts) and sum(chances) <= _MORE_THAN_A_WHOLE:
        draft.doubt(forecasts[0]["forecaster"], "may be an outcome rather than a forecaster")
    if any(node.tokens[-2].type == "SLASH" for node in draft.tree.all("fraction")) and any(
        isinstance(child, Token) and child.type == "SLASH" for child in draft.tree.children
    ):
        raise Misfit
    last, claim = forecasts[-1], draft.tree.first("belief")
    if claim and all(node.has("forecaster", "claimant") for node in forecasts) and not claim.has("bookie"):
        # Among named forecasters, one more name is one more forecast.
        draft.doubt(claim, "could be one more forecast")
    if [node for node in forecasts if node.tokens[0] is not node["odds"].tokens[0]] == [last] and len(
        forecasts
    ) > 2:
        raise Misfit
    subject = Subject(draft, *forecasts, *draft.tree.all("pool"))
    askers = {"holds": lambda node: [Holds(is_negated(node))]}
    return Family(
        PooledChances(chances), subject, askers, gives_a_chance=True, is_command=draft.tree.has("pool")
    )


def ends(draft: Draft, node: Node) -> Ends:
    return draft.placed(Ends(*ends_of(draft, *node.figures)), node)


def pooled_ranges(draft: Draft) -> Family:
    forecasts = draft.tree.all("forecast")
    _check_panel(draft, forecasts)
    if len(forecasts) < 2:
        raise Misfit
    if any(token.type in ("BE", "WAS") for token in draft.tree.tokens[1:2]):
        draft.doubt(draft.tree.tokens[0], "may not be a request to pool")
    ranges = tuple(ends(draft, node["ends"]) for node in forecasts)
    first = next((each.high for each in ranges if each.high.unit), ranges[0].high)
    family = amount_family(
        draft, PooledRanges(ranges), Node("", [*forecasts, *draft.tree.all("pool")]), first
    )
    family.is_command, family.labels = draft.tree.has("pool"), ()
    return family
