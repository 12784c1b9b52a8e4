"""Events over time, counted or given as a chance per period."""

from bot.meaning.amounts import Amount, tidy
from bot.meaning.days import Day
from bot.meaning.evidence import Evidence, Hazard, History
from bot.reading import dates
from bot.reading.chances import complement, uncertain_chance
from bot.reading.clauses import only
from bot.reading.draft import Draft, Misfit
from bot.reading.event_questions import EventAsker
from bot.reading.family import Family
from bot.reading.running_counts import RunningCountAsker, calendar_window, length_or_year
from bot.reading.subjects import Subject, any_has, has_class, label_of, open_words
from bot.reading.values import amount_of, number
from bot.units import DAY, YEAR
from grammar.nodes import Node
from grammar.vocabulary import is_past, is_plural


def _window(draft: Draft, node: Node) -> Amount | Day:
    if node.has("past_window"):
        first, last = (dates.period(draft, day, future=False)[0] for day in node["past_window"].figures)
        return Amount(tidy(round(last.since(first, YEAR), 2)), YEAR)
    if node.has("start"):
        return dates.start_of(draft, node["start"])
    if node.has("this_period"):
        return calendar_window(draft, node)
    return length_or_year(draft, node)


def _history(draft: Draft, node: Node) -> Evidence:
    counted, window = node.first("count", "occasions"), _window(draft, node)
    count = (number(counted) if counted else 0) - (node.name == "from_first")
    is_since_the_last = node.has("since") and not count and not node.has("N")
    history = History(count, window, is_since_the_last or node.name in ("since_last", "from_first"))
    if node.has("occasions") and any_has(node.tokens, "GROWTH", "RISES"):
        draft.doubt(node, "may be growth rather than a count of events", 30)
    before = node.before(counted)[-1:] if counted else []
    is_named = any(is_plural(word.key) or is_past(word.key) for word in open_words(node.tokens))
    if node.has("count") and open_words(before) and not is_named:
        raise Misfit  # `Voyager 2 since 1977`
    if (
        node.has("length")
        and node["length"].tokens[0].key == "a"
        and not node.has("IN", "OVER", "WITHIN", "FOR", "AFTER", "WITHOUT", "NO")
    ):
        raise Misfit  # `2 times a day` is a rate.
    if [word.type for word in before] == ["SPAN"]:
        raise Misfit  # `day 18` is an age.
    if node.has("FREE") and not draft.tree.has("again", "HAPPENS"):
        draft.doubt(node, "may be a streak rather than a wait for an event", 30)
    is_bare = not (node.has("event", "subject", "occasions") or draft.tree.has("context", "label"))
    is_bare |= [word.type for word in node.tokens[:2]] == ["N", "IN"] and not node.has("PAST", "SO_FAR")
    if is_bare and count == 1 and isinstance(window, Amount) and window.value > 1:
        readings: list[Evidence] = [Hazard(tidy(1 / window.value), Amount(1, window.unit)), history]
        return draft.either(node, "could be a count of events or a chance per period", *readings)
    return history


def _period(draft: Draft, node: Node) -> Amount | Day:
    if window := dates.later_period(draft, node):
        readings: list[Amount | Day] = [Amount(window.end.number - window.start.number, DAY), window.end]
        return draft.either(node["in_period"], "could mean in that time alone, or by its end", *readings)
    period = only(node, "period", "length", "date")
    assert period
    return (
        dates.deadline(draft, period.figures[0], node) if period.name == "date" else amount_of(draft, period)
    )


def _hazard(draft: Draft, node: Node) -> Hazard:
    if node.has("bare") and (number(node["odds"]) >= 1 or not node.has("risk")):
        raise Misfit
    if node.has("odds_pair") and node["odds"].has("TO") and not node.has("risk"):
        raise Misfit  # `50 to 250 in 2y`
    chance = uncertain_chance(draft, node, "whatever the period")
    if node.has("claimant") and node.has("period") and not node.has("SAYS", "HAVE", "risk"):
        draft.doubt(node["claimant"], "may not be the chance of an event", 40)
    named = node.words("event", "claimant", "head")
    is_lasting = node.has("lasting") or (chance > 0.5 and any_has(named, "ALIVE", "LASTS", "RETAINED"))
    is_lasting |= chance > 0.5 and (draft.tree.has("UNEVENTFUL") or any_has(named, "SURVIVES"))
    if is_lasting or (chance > 0.5 and node.has("period") and node.has("event")):
        options = (chance, complement(chance))[:: -1 if is_lasting else 1]
        chance = draft.either(node, "may be the chance that nothing happens", *options)
    return Hazard(chance, _period(draft, node))


def events(draft: Draft) -> Family:
    (node,) = draft.tree.all("history", "quiet", "since_last", "from_first", "hazard")
    evidence = draft.placed(_hazard(draft, node) if node.name == "hazard" else _history(draft, node), node)
    is_a_second_figure = node.tokens[0].type == "PCT" and draft.tree.has("AND") and not node.has("period")
    if is_a_second_figure and any(claim.span < node.span for claim in draft.tree.all("claimed")):
        raise Misfit  # `the market says 15% by June and 35% by December`
    draft.is_timed, words = True, node.words("event")
    plurals = [word for word in words if is_plural(word.key) and not has_class(word, "TIMES")]
    # With nothing asked, `take 2 tablets in 24 hours` is chat.
    if (
        node.name != "hazard"
        and draft.tree.nodes == [node]
        and words
        and words[0] not in plurals
        and not is_past(words[0].key)
    ):
        draft.doubt(node, "may not be a count of events", 40)
    subject, asker = Subject(draft, node), None
    quiet = evidence.window if isinstance(evidence, History) and not evidence.count else None
    if isinstance(evidence, History) and isinstance(evidence.window, Day) and not evidence.is_opened_by_event:
        asker = RunningCountAsker(subject, evidence.count, evidence.window)
    named = (
        plurals[:1]
        or [word for word in words if not has_class(word, "TIMES", "HAPPENS")]
        or node.words("head") * node.has("COLON")
    )
    return Family(evidence, asker or EventAsker(subject, quiet), [*label_of(named)])
