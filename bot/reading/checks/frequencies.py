"""Events at a known average rate."""

from bot.meaning.amounts import Amount
from bot.meaning.days import Window
from bot.meaning.questions import Horizon, Mean, Question, Wait
from bot.meaning.repeats import Arrivals, Frequency
from bot.reading import dates
from bot.reading.checks.parts import ASKS_NOTHING, CheckAsker, content_words
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.questions import measures
from bot.reading.subjects import has_class, label_of, open_words
from bot.reading.values import amount_of, number, only
from bot.units import UNITS, unit_of
from grammar.nodes import Node, Token
from grammar.vocabulary import is_plural

#: With no period, a larger average is likelier a guess at a size than a rate of events.
_LARGEST_UNTIMED = 30


def _named_period(token: Token) -> Amount | None:
    """`next month` and `today` stand for one of them, since the rate is steady."""
    grain, _ = dates.typed_date(token).relative or ("", 0)
    return Amount(1, unit_of(UNITS[grain])) if grain in UNITS else None


class ArrivalAsker(CheckAsker):
    def __init__(self, draft: Draft, node: Node, frequency: Frequency) -> None:
        super().__init__(draft, node)
        self.frequency, self.variable = frequency, Arrivals(frequency.period or Amount(1))

    def check(self, clause: Node) -> None:
        """What is counted must be what has the average."""
        super().check(clause)
        words = content_words(clause.without("arrival_horizon"))
        if self.told and not any(map(self.subject.mentions, words)):
            self.subject.require(word for word in words if not has_class(word, "SUCCEEDS", "EXPECT", "WAIT"))

    def _dated(self, node: Node) -> Horizon:
        token = node["date"].figures[0]
        if node.has("BY", "before"):
            return dates.asked_deadline(self.draft, token, node)
        stretch, whole = dates.stretch(self.draft, token), _named_period(token)
        if whole and not isinstance(stretch, Window) and dates.period(self.draft, token, future=True)[0] < self.draft.today:
            return self.draft.usually(whole, stretch)
        return whole or stretch

    def _horizon(self, clause: Node) -> Horizon:
        node = clause.first("arrival_horizon") or only(self.draft.tree, "arrival_span")
        period, told = self.frequency.period, self.subject.evidence
        if node is None or (period is None and node.has("date") and (told.has("this_span") or not node.has("BY", "before"))):
            return period or Amount(1)
        if node.has("date"):
            return self._dated(node)
        if node.has("TRY", "try_word", "ECHO"):
            if period and not any(word.key == "periods" for word in node.tokens):
                raise Misfit
            return Amount(number(node) if node.figures else 1)
        return amount_of(self.draft, node.first("length", "period") or node)

    def read_arrival_chance(self, clause: Node) -> list[Question]:
        return [self.so_many(clause.without("arrival_horizon"), Arrivals(self._horizon(clause)))]

    def read_arrival_measure(self, clause: Node) -> list[Question]:
        of = Arrivals(self._horizon(clause))
        is_expected = any(word.key.startswith("expected") for word in clause.tokens)
        return [Mean(of)] if is_expected and not clause.has("interval", "quantile") else measures(self.draft, clause, of)

    def read_arrival_wait(self, clause: Node) -> list[Question]:
        return measures(self.draft, clause, Wait())


def _period(draft: Draft, node: Node) -> Amount | None:
    if this := node.first("this_span"):
        return _named_period(this.figures[0])
    span = node.first("period", "length")
    return amount_of(draft, span) if span else None


def frequency(draft: Draft) -> Family:
    tree, node = draft.tree, draft.tree["usually"]
    is_averaged, period = tree.has("POISSON") or node.has("AVERAGE", "EXPECTED"), _period(draft, node)
    is_each = node.has("period", "try_word")
    if not (is_averaged or is_each):
        raise Misfit
    mean = number(node["how_usual"]) if node.has("how_usual") else 1
    nouns = [word for word in open_words(node.tokens) if is_plural(word.key) and not has_class(word, "TIMES", "GETS", "HAPPENS", "SAYS")]
    counted = [word for word in nouns if word in node.words("noun")] or [word for word in nouns if node.has("BE", "COLON")]
    if not (is_each or tree.has("POISSON")) and (mean > _LARGEST_UNTIMED or not (counted or period or mean % 1 or not content_words(tree))):
        draft.doubt(node, "may be an estimate rather than an average count of events", 130)
    if not (is_averaged or counted) and mean > _LARGEST_UNTIMED:
        draft.doubt(node, "may be an amount rather than a count of events")
    if not node.has("how_usual") and not is_averaged:
        draft.doubt(node, "may be a schedule rather than an average")
    if not tree.has("arrival_chance", "arrival_measure", "arrival_wait", "POISSON") and (node.has("I", "WE", "THEY") or content_words(node.without("how_usual"))):
        draft.doubt(None, ASKS_NOTHING, 60)
    evidence = draft.placed(Frequency(mean, period, *label_of(counted[-1:])), node)
    draft.is_timed = period is not None
    return Family(evidence, ArrivalAsker(draft, node, evidence))
