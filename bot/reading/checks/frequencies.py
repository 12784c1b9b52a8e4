"""Events at a known average rate."""

from itertools import pairwise, takewhile

from bot.meaning.amounts import Amount
from bot.meaning.days import Window
from bot.meaning.questions import Compare, Horizon, Mean, Question
from bot.meaning.repeats import Arrivals, Frequency, Gap
from bot.reading import dates
from bot.reading.checks.asker import COUNTS, CheckAsker
from bot.reading.checks.words import content_words
from bot.reading.clauses import only
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.questions import as_asked, measures, side_of
from bot.reading.subjects import has_class, label_of, mentions, open_words
from bot.reading.values import amount_of, number
from bot.units import UNITS, unit_of
from grammar.nodes import Node, Token
from grammar.vocabulary import is_plural

#: With nothing else to go by, a larger average is likelier the size of something than a rate of events.
_LARGEST_USUAL = 30
_WHEN = ("IN", "ON", "AT")
_QUESTIONS = ("wait_chance", "arrival_chance", "arrival_measure", "arrival_wait")


def _named_period(token: Token) -> Amount | None:
    """`next month` and `today` stand for one of them, since the rate is steady."""
    grain, _ = dates.typed_date(token).relative or ("", 0)
    return Amount(1, unit_of(UNITS[grain])) if grain in UNITS else None


class ArrivalAsker(CheckAsker):
    def __init__(self, draft: Draft, node: Node, period: Amount | None) -> None:
        super().__init__(draft, node)
        self.period, self.variable = period, Arrivals(period or Amount(1))

    def check(self, clause: Node) -> None:
        """What is counted must be what has the average."""
        super().check(clause)
        words = content_words(clause.without("arrival_horizon"))
        # Past `hurricanes`, a word tells what they do. Before it, it may make them `major`.
        kinds = takewhile(lambda word: not self.subject.mentions(word), words)
        if self.told:
            idle = ("SUCCEEDS", "EXPECT", "WAIT", "WITNESSED", *["QUIET", "UNEVENTFUL"] * clause.has(*COUNTS))
            self.subject.require(word for word in kinds if not has_class(word, *idle))
        # `on the weekend` is part of the period.
        pairs = pairwise(clause.without("arrival_horizon").tokens)
        whens = (
            word for before, word in pairs if before.type in _WHEN or has_class(word, "PART_OF_A_PERIOD")
        )
        self.subject.require(word for word in whens if word in words)
        if clause.has("arrival_horizon") and self.draft.tree.has("arrival_span"):
            raise Misfit

    def _dated(self, node: Node) -> Horizon:
        """`this year` is usually a whole one, though only part of it is left."""
        token = node["date"].figures[0]
        if node.has("BY", "before"):
            return dates.asked_deadline(self.draft, token, node)
        stretch, whole = dates.stretch(self.draft, token), _named_period(token)
        options: list[Horizon] = [whole, stretch] if whole else [stretch]
        return options[0] if isinstance(stretch, Window) else self.draft.usually(*options)

    def _horizon(self, clause: Node) -> Horizon:
        node = clause.first("arrival_horizon") or only(self.draft.tree, "arrival_span")
        if node is None or (node.has("date") and not (self.period or node.has("BY", "before"))):
            return self.period or Amount(1)
        if node.has("date"):
            return self._dated(node)
        if not node.has("TRY", "try_word", "ECHO"):
            return amount_of(self.draft, node.first("length", "period") or node)
        if self.period and not mentions(node, "STEPS"):
            raise Misfit
        return Amount(number(node) if node.figures else 1)

    def read_arrival_chance(self, clause: Node) -> list[Question]:
        return [self.so_many(clause.without("arrival_horizon"), Arrivals(self._horizon(clause)))]

    def read_wait_chance(self, clause: Node) -> list[Question]:
        wait, side = amount_of(self.draft, clause["limit"]), side_of(clause)
        if self.period is None or side not in (">", "≥", "<", "≤"):
            raise Misfit
        none = Compare(Arrivals(Amount(wait.value, wait.unit or self.period.unit)), "=", Amount(0))
        return [as_asked(none if side in ">≥" else none.negated(), clause)]

    def read_arrival_measure(self, clause: Node) -> list[Question]:
        of = Arrivals(self._horizon(clause))
        is_expected = mentions(clause, "EXPECTS") and not clause.has("interval", "quantile")
        return [Mean(of)] if is_expected else measures(self.draft, clause, of)

    def read_arrival_wait(self, clause: Node) -> list[Question]:
        return measures(self.draft, clause, Gap())


def _period(draft: Draft, node: Node) -> Amount | None:
    if this := node.first("this_span"):
        return _named_period(this.figures[0])
    span = node.first("period", "length")
    return amount_of(draft, span) if span else None


def _counted(node: Node) -> list[Token]:
    """The `goals` of `2.5 goals`, or of `the average number of goals is 2.5`."""
    plurals = [word for word in open_words(node.tokens) if is_plural(word.key)]
    nouns = [word for word in plurals if not has_class(word, "TIMES", "GETS", "SAYS", "EXPECTED")]
    return [word for word in nouns if word in node.words("noun")] or nouns * node.has("BE", "COLON")


def _check_is_a_rate(draft: Draft, node: Node, mean: float, period: Amount | None) -> None:
    is_averaged, counted = node.has("AVERAGE", "EXPECTED"), _counted(node)
    if not node.has("period", "try_word"):
        is_of_events = counted or period or mean % 1 or not content_words(draft.tree)
        is_lone = not (counted or period or draft.tree.has(*_QUESTIONS) or mentions(node, "EXPECTS"))
        if (
            mean > _LARGEST_USUAL
            or is_lone
            or not is_of_events
            or mentions(node, "STAR", "POINTS", "DEGREES")
        ):
            draft.doubt(node, "may be an estimate rather than an average count of events", 130)
    elif not is_averaged and node.has("REPEATS"):
        draft.doubt(node, "may be a schedule rather than an average")
    elif not (is_averaged or counted) and mean > _LARGEST_USUAL:
        draft.doubt(node, "may be an amount rather than a count of events")
    is_prose = node.has("I", "WE", "THEY") or content_words(node.without("how_usual"))
    if is_prose and not draft.tree.has(*_QUESTIONS):
        draft.doubt_that_it_asks(60)


def frequency(draft: Draft) -> Family:
    node = draft.tree["usually"]
    if mentions(Node("", draft.tree.words("try_word")), "UNIT"):  # `per year` is a period.
        raise Misfit
    mean, period = number(node["how_usual"]) if node.has("how_usual") else 1, _period(draft, node)
    if not draft.tree.has("POISSON"):
        _check_is_a_rate(draft, node, mean, period)
    draft.is_timed = period is not None
    evidence = draft.placed(Frequency(mean, period, *label_of(_counted(node))), node)
    return Family(evidence, ArrivalAsker(draft, node, period))
