"""Compounding: a rate, a doubling time, or two values some time apart."""

from dataclasses import replace

from bot.meaning.amounts import Amount, tidy
from bot.meaning.days import Day
from bot.meaning.growth import Compounded, Grew, Growth, RatePer, TimeTo
from bot.meaning.questions import Level, Question
from bot.reading import dates
from bot.reading.checks.parts import ASKS_NOTHING, CheckAsker, content_words, name_in
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.questions import asked_unit
from bot.reading.subjects import has_class
from bot.reading.values import amount_of, beside, listed_amounts, measured, number, only
from bot.units import PERCENT, YEAR, factor
from grammar.nodes import Node, Token
from grammar.vocabulary import classes_of

_A_YEAR = Amount(1, YEAR)
_CHANGES = ("GROWS", "SHRINKS", "GROWTH", "EARNS")
_ASKS = ("rate_per", "time_to", "QUERY", "WHAT", "WHERE", "HOW_BIG", "HOW_MUCH", "HOW_MANY", "ASKING", "VALUE")


def _years_between(first: Day, last: Day) -> Amount:
    """To the nearest month, so that 2019 to 2024 is five."""
    months = 12 * last.since(first, YEAR)
    return Amount(tidy((round(months) if abs(months - round(months)) < 0.1 else months) / 12), YEAR)


def _day(draft: Draft, token: Token) -> Day:
    return dates.period(draft, token, future=False)[0]


class GrowthAsker(CheckAsker):
    gives_a_chance = False

    def __init__(self, draft: Draft, evidence: Growth | Grew, nodes: list[Node]) -> None:
        super().__init__(draft, *nodes)
        self.evidence = evidence
        self.start = evidence.start if isinstance(evidence, Growth) else evidence.last
        dated = Node("", [*draft.tree.all("starting"), *draft.tree.all("point")[1:]]).all("start")
        #: When the amount was, if that wasn't now.
        self.since = dated[0] if dated else None

    def read_later(self, clause: Node) -> list[Question]:
        if not clause.has("length", "date"):
            if not self.draft.tree.has("time_to", "rate_per") and not any(node.has("length", "date") for node in self.draft.tree.all("later")):
                raise Misfit
            return []
        ahead: Amount | Day
        if clause.has("length"):
            ahead = amount_of(self.draft, clause["length"])
        else:
            ahead = dates.asked_deadline(self.draft, clause["date"].figures[0], clause)
        if self.since and isinstance(ahead, Day):
            ahead = _years_between(_day(self.draft, self.since.figures[0]), ahead)
        elif self.since:
            self.draft.insist(clause, "could be counted from then or from now")
        return [Compounded(Level(ahead))]

    def read_time_to(self, clause: Node) -> list[Question]:
        target: Amount | float = 0.5 if clause.has("HALF_LIFE") else 2
        if node := clause.first("target"):
            target = beside(self.draft, amount_of(self.draft, node), node, self.start)
            if target.unit == PERCENT and not (self.start and self.start.unit == PERCENT):
                is_change = clause.has("BY") or any(has_class(word, "GROWS", "SHRINKS") for word in clause.tokens) and not clause.has("TO")
                sign = -1 if isinstance(self.evidence, Growth) and self.evidence.rate < 0 else 1
                target = tidy(1 + sign * target.value) if is_change else target.value
        elif clause.has("times_over"):
            target = number(clause["times_over"])
        if self.since:
            self.draft.insist(clause, "could be counted from then or from now")
        unit = asked_unit(clause) or (measured(clause.words("SPAN")[0]).unit if clause.has("SPAN") else None)
        is_dated = clause.has("dated") or any(word.key.startswith(("what", "which")) for word in clause.words("WHEN"))
        return [self.draft.placed(TimeTo(target=target, unit=unit, is_dated=is_dated), clause)]

    def read_rate_per(self, clause: Node) -> list[Question]:
        period = only(clause, "period")
        per = amount_of(self.draft, period) if period else _A_YEAR if clause.has("CAGR") else None
        if isinstance(self.evidence, Grew):
            return [RatePer(period=per)] if per else []
        if per is None or per == self.evidence.period:
            raise Misfit
        return [RatePer(period=per)]


def _paced(draft: Draft, node: Node) -> Growth:
    period, rate = only(node, "period"), measured(node.words("PCT")[0]).value
    falls = [word for word in node.tokens if has_class(word, "SHRINKS")]
    if not period and not any(has_class(word, "EARNS", "CAGR") for word in node.tokens):
        draft.doubt(node, "doesn't say in how long")
    if falls and (rate < 0 or not node.has("shrinks")):
        raise Misfit
    if not node.has("GROWS", "EARNS", "shrinks", "CAGR", "PLUS", "GROWTH_RATE"):
        is_money = any(token.value.kind == "money" for token in Node("", draft.tree.all("starting")).figures if token.type != "DATE")
        is_applied = node.has("AT") and draft.tree.has("starting") and not draft.tree.has("CHANCE")
        if not (is_money or is_applied or rate < 0 or draft.tree.has("times_over", "DOUBLING_TIME", "compounded")):
            draft.doubt(node, "may not be a rate of growth", 300 if draft.tree.has("CHANCE") else 110)
    if any(has_class(word, "INFLATION") for word in draft.tree.tokens) and any(word.key in ("worth", "buy", "value", "power") for word in draft.tree.tokens):
        rate = draft.either(node, "could raise a price or shrink what money buys", tidy(1 / (1 + rate) - 1), rate)
    return Growth(-rate if falls else rate, amount_of(draft, period) if period else _A_YEAR)


def _compounded(draft: Draft, growth: Growth) -> Growth:
    """6% a year, compounded monthly, is 0.5% a month."""
    node = only(draft.tree, "compounded")
    if node is None:
        return growth
    period = amount_of(draft, node["period"])
    scale = factor(period.unit, growth.period.unit)
    if not scale or growth.period.value <= 0:
        raise Misfit
    return replace(growth, rate=tidy(growth.rate * period.value * scale / growth.period.value), period=period)


def _doubling(draft: Draft, node: Node) -> Growth:
    times = measured(node.words("MULTIPLE")[0]).value if node.has("MULTIPLE") else 0.5 if node.has("HALF_LIFE") else 2
    return Growth(times - 1, amount_of(draft, node.first("period") or node["length"]))


def _length(draft: Draft, node: Node) -> Amount:
    if node.has("length"):
        return amount_of(draft, node["length"])
    first, *rest = node.all("start", "date")
    if first.has("AGO") and not rest:
        return amount_of(draft, first)
    if node.has("AGO"):
        raise Misfit
    return _years_between(_day(draft, first.figures[0]), _day(draft, rest[0].figures[0]) if rest else draft.today)


def _grew(draft: Draft, node: Node) -> Grew:
    if node.name == "grew":
        first, last = listed_amounts(draft, [point["amount"] for point in node.all("point")])
        return Grew(first, last, _length(draft, node))
    doubled = [classes_of(word.key)["MULTIPLE"] for word in node.words("DOUBLED")]
    change = doubled[0] if doubled else measured(node.words("N", "PCT")[0]).value
    times = tidy(1 + (-change if node.has("shrinks") else change)) if node.has("PCT") else change
    return Grew(Amount(1), Amount(times), _length(draft, node))


def growth(draft: Draft) -> Family:
    tree, start = draft.tree, only(draft.tree, "starting")
    (node,) = tree.all("pace", "doubling", "grew", "multiplied")
    evidence: Growth | Grew
    if node.name in ("grew", "multiplied"):
        if start or tree.has("compounded") or (node.name == "multiplied" and any(each.has("length", "date") for each in tree.all("later"))):
            raise Misfit
        evidence = _grew(draft, node)
        if not tree.has("rate_per", "times_over", "DOUBLING_TIME", "HALF_LIFE") and not any(has_class(word, *_CHANGES) for word in node.tokens):
            draft.doubt(node, "may not be compound growth", 140)
    else:
        evidence = _compounded(draft, _paced(draft, node) if node.name == "pace" else _doubling(draft, node))
        evidence = replace(evidence, start=amount_of(draft, start["amount"]) if start else None)
    if start and isinstance(evidence, Growth) and evidence.start and evidence.start.unit == PERCENT:
        draft.insist(node, "could be in points or relative")
    told = start or node
    first = [word for word in content_words(told) if word is told.tokens[0] and not has_class(word, *_CHANGES)]
    is_prose = bool(first) or tree.has("context", "I", "WE", "THEY", "BE", "WAS", "HAVE")
    if is_prose and not tree.has(*_ASKS):
        draft.doubt(None, ASKS_NOTHING, 60)
    labels = name_in(first)
    return Family(draft.placed(evidence, node), GrowthAsker(draft, evidence, [node, *[start] * bool(start)]), labels, is_command=True)
