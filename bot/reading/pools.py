"""Several people's forecasts: chances, or ranges."""

from bot.meaning.evidence import Ends, PooledChances, PooledRanges
from bot.reading.amount_questions import AmountAsker
from bot.reading.chances import chance_of, uncertain
from bot.reading.checks.lists import chances_in, check_slashes
from bot.reading.clauses import check_how_many
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.questions import USUAL_LEVEL
from bot.reading.subjects import Subject, any_has, has_class, open_words
from bot.reading.updates import HypothesisAsker
from bot.reading.values import ends_of, number
from grammar.nodes import Node

#: Chances that add up to more than this can't be those of rival outcomes.
MORE_THAN_A_WHOLE = 1.1
BARE_LIST = "could be forecasts to pool, rival outcomes or separate events"


def _forecasts(draft: Draft) -> tuple[list[Node], Subject]:
    tree, forecasts = draft.tree, draft.tree.all("forecast")
    check_how_many(tree, 1, len(forecasts))
    check_slashes(tree)
    if any(number(node) != USUAL_LEVEL for node in tree.all("usual_level")):
        raise Misfit
    for word in tree.words("forecaster", "source"):
        if has_class(word, "SIDED"):
            draft.doubt(word, "may make that a chance of something else")
    return forecasts, Subject(draft, *forecasts, *tree.all("pool"))


def _may_be_an_outcome(forecast: Node) -> bool:
    names = open_words(forecast.words("forecaster"))
    return bool(names) and not forecast.has("says") and not any_has(names, "SOURCE")


def pooling(draft: Draft) -> Family:
    forecasts, subject = _forecasts(draft)
    is_covered = forecasts[-1].has("PCT") and all(node.has("bare") for node in forecasts[:-1])
    chances = chances_in(draft, forecasts) if is_covered else tuple(chance_of(draft, n) for n in forecasts)
    for node, chance in zip(forecasts, chances, strict=True):
        uncertain(draft, node, chance, "which would decide the pool alone")
    for odds in draft.tree.all("odds_pair"):
        if odds.has("TO") and not odds.has("against"):
            draft.doubt(odds, "may be a range rather than odds")
    if not draft.tree.has("pool"):
        draft.doubt(None, BARE_LIST, 5)
    are_named = [node.has("forecaster", "claimant", "bookie", "SAYS", "OWN", "I") for node in forecasts]
    # After a plain list, one name is a claim. Among named forecasters, one more name is one more forecast.
    if are_named[2:] and are_named[-1] and not any(are_named[:-1]):
        raise Misfit
    if all(are_named) and draft.tree.has("belief") and not draft.tree["belief"].has("bookie"):
        draft.doubt(draft.tree["belief"], "could be one more forecast")
    if all(map(_may_be_an_outcome, forecasts)) and sum(chances) <= MORE_THAN_A_WHOLE:
        draft.doubt(forecasts[0]["forecaster"], "may be an outcome rather than a forecaster")
    return Family(PooledChances(chances), HypothesisAsker(subject), is_command=draft.tree.has("pool"))


def pooled_ranges(draft: Draft) -> Family:
    forecasts, subject = _forecasts(draft)
    if not forecasts[1:]:
        raise Misfit
    ranges = tuple(draft.placed(Ends(*ends_of(draft, *node["ends"].figures)), node) for node in forecasts)
    typical = next((each.high for each in ranges if each.high.unit), ranges[0].high)
    first, second = (token.type for token in draft.tree.tokens[:2])
    is_command = draft.tree.has("POOL") and not (first == "POOL" and second in ("BE", "WAS"))
    if draft.tree.has("pool") and not is_command:
        draft.doubt(draft.tree["pool"], "may not be a request to pool")
    return Family(PooledRanges(ranges), AmountAsker(subject, typical), is_command=is_command)
