"""Tallies, and which of their two outcomes a question is about."""

from dataclasses import dataclass, field

from bot.meaning.amounts import Amount, tidy
from bot.meaning.evidence import Tally
from bot.meaning.questions import Compare, Count, Next, Question, Rate, Variable
from bot.reading.assembly import Asker, Family
from bot.reading.draft import Draft, Misfit
from bot.reading.questions import compared, is_negated, measures, side_of
from bot.reading.subjects import Subject, has_class, label_of, open_words, stems, words_in
from bot.reading.values import amount_of, number, only, smoothing_of
from bot.units import NO_UNIT, Unit, factor
from grammar.nodes import Node, Token
from grammar.vocabulary import Side, classes_of, is_past, is_plural

_ANY_SUCCESS = "success"


def side(word: Token) -> Side | None:
    return classes_of(word.key).get("SIDED")


def _sided(words: list[Token]) -> list[Token]:
    return [word for word in words if side(word)]


def _agreement(first: Token, second: Token) -> bool | None:
    """Whether two outcomes are the same one, or opposites; None if they are unrelated."""
    one, other = side(first), side(second)
    if (
        one
        and other
        and (
            one.pair == other.pair
            or (one.is_valued and other.is_valued and _ANY_SUCCESS in (one.pair, other.pair))
        )
    ):
        return one.is_first == other.is_first
    return True if stems([first]) == stems([second]) else None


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


def _said(node: Node) -> list[Token]:
    """`7 of 10 wins` has no other word for its outcome than that for its trials."""
    said = words_in(node, "outcome", "subject")
    return said + _sided(words_in(node, "tried")) * (not _sided(said) and not node.has("outcome"))


def _single(draft: Draft, node: Node) -> Trials:
    total = amount_of(draft, node["total_count"])
    count = {"streak": total.value, "clean": 0.0}.get(node.name)
    if count is None:
        count = tidy(
            number(node["part"]) * (total.value if node["part"].tokens[0].type in ("SHARE", "PCT") else 1)
        )
    if (
        node.has("part")
        and node["part"].tokens[0].type == "TIME"
        and amount_of(draft, node["part"]).unit != (total.unit or amount_of(draft, node["part"]).unit)
    ):
        raise Misfit
    if (
        total.unit
        and node.name != "streak"
        and not any(token.type in ("OF", "OUT_OF", "SLASH") for token in node.tokens)
    ):
        draft.doubt(node, "may be events over time", 130)
    if (
        any(token.type == "FOR" for token in node.tokens)
        and len(_sided(words_in(node, "outcome", "tried"))) > 1
    ):
        raise Misfit
    if len(node.all("negation")) > (node.name != "clean"):
        raise Misfit
    said = _said(node) or open_words(draft.tree.first("label"))[:1]
    other = open_words(draft.tree.first("label"))[1:2] if not _said(node) else []
    return Trials(count, total.value, said, other, words_in(node, "tried"), total.unit, node.has("negation"))


def _pair(draft: Draft, node: Node) -> Trials:
    first, second = node.all("side")
    counts = [number(part.first("count", "occasions") or part) for part in (first, second)]
    one, other = (words_in(part, "outcome", "subject", "tried") for part in (first, second))
    both = Trials(counts[0], sum(counts), one, other)
    part = Trials(counts[1], counts[0], other, [], one, is_negated=second.has("negation"))
    opposed = [(a, b) for a in one for b in other if _agreement(a, b) is False]
    if first.has("negation") or not (one and (other or second.has("negation"))):
        raise Misfit
    if second.has("negation") and not first.has("tried") and stems(other) <= stems(one):
        return Trials(counts[0], sum(counts), one)
    if (
        opposed
        and is_plural(opposed[0][0].key) == is_plural(opposed[0][1].key)
        and not second.has("of_them", "negation")
    ):
        return both
    is_total = any(has_class(word, "TRIAL", "TRIED") for word in one) or second.has("of_them")
    is_verb_first = any(word.start < second.figures[0].start for word in other if second.figures)
    is_total |= (
        first.has("tried")
        and not opposed
        and not is_verb_first
        and any(is_past(w.key) or side(w) for w in other[:1])
        and not second.has("tried")
    )
    if is_total and counts[0] >= counts[1]:
        return part
    options = [part, both] if counts[0] >= counts[1] and (first.has("tried") or not opposed) else [both]
    options = options[::-1] if is_verb_first and not first.has("tried") else options
    if has_class(other[0] if other else one[0], "TRIAL", "TRIED") or (
        second.has("tried") and _sided(one) and not _sided(other)
    ):
        options.insert(0, Trials(counts[0], counts[1], one, [], other))
    draft.doubt(
        node, "may not be a tally", 0 if _sided(one + other) or any(is_past(w.key) for w in other) else 70
    )
    return draft.either(node, "could be two outcomes, or a total and its part", *options)


class TrialQuestions:
    def __init__(self, draft: Draft, subject: Subject, trials: Trials) -> None:
        self.draft, self.subject, self.trials = draft, subject, trials
        self.other_label = label_of(_sided(trials.other) or trials.other)

    @property
    def askers(self) -> dict[str, Asker]:
        methods = (
            self.next_trial,
            self.so_many,
            self.all_next,
            self.some_next,
            self.rate_event,
            self.trial_measure,
        )
        return {method.__name__: method for method in methods}

    def _vote(self, word: Token) -> bool | None:
        """Whether the word is of the opposite outcome; None if it is of neither."""
        for words, is_opposite in ((self.trials.counted, False), (self.trials.other, True)):
            found = {_agreement(word, own) for own in words} - {None}
            if len(found) == 1:
                return is_opposite == found.pop()
        own = side(word)
        if own and own.is_valued and not (self.trials.counted or self.trials.other):
            return not own.is_first
        return None

    def _check_trials(self, node: Node) -> None:
        """`the next election` is no next game."""
        is_one = not node.has("window")
        for word in words_in(node, "trial_noun"):
            is_verb = is_one and (is_plural(word.key) or is_past(word.key) or side(word))
            is_free = not (self.trials.tried or self.trials.unit or is_verb)
            if not (is_free or has_class(word, "TRIAL")):
                self.subject.require([word])
        for span in node.all("next_span"):
            if amount_of(self.draft, span).unit != self.trials.unit:
                self.subject.require(span.tokens)
        self.subject.check_person(node)

    def _is_turned_round(self, words: list[Token]) -> bool:
        """After `we beat Leeds`, `Leeds wins` is not the outcome counted."""
        told, asked = _sided(self.trials.counted), _sided(words)
        if not (told and asked):
            return False
        objects = [word for word in self.trials.counted if word.start > told[0].start and not side(word)]
        objects += words_in(self.subject.evidence, "object")
        doers = [word for word in words if word.start < asked[0].start]
        return bool(stems(doers) & (stems(objects) - stems(self.trials.tried)))

    def _is_opposite(self, node: Node) -> bool:
        """Whether the clause speaks of the outcome whose words the tally doesn't have."""
        self._check_trials(node)
        words = words_in(node, "result", "unsaid")
        votes = {word: vote for word in words if (vote := self._vote(word)) is not None}
        unknown = [word for word in words if word not in votes and not self.subject.mentions(word)]
        found = {votes[word] for word in _sided(list(votes)) or votes}
        only_trials = words and not votes and bool(_sided(self.trials.counted))
        if unknown or len(found) > 1 or only_trials or self._is_turned_round(words):
            is_bad = {not own.is_first for word in unknown if (own := side(word)) and own.is_valued}
            likelier = bool(found and found.pop()) or (
                (is_bad == {True}) != self._counts_failures and bool(is_bad)
            )
            problem = "could be the outcome you counted or its opposite"
            return self.draft.either((unknown or words)[0], problem, likelier, not likelier)
        is_opposite = found.pop() if found else self.trials.is_negated
        if is_opposite and not self.other_label:
            self.other_label = label_of(_sided([word for word, vote in votes.items() if vote]))
        return is_opposite != node.has("opposite")

    @property
    def _counts_failures(self) -> bool:
        return any((own := side(word)) and own.is_valued and not own.is_first for word in self.trials.counted)

    def next_trial(self, node: Node) -> list[Question]:
        for nth in node.all("nth"):
            if number(nth) != self.trials.trials + 1:
                self.draft.doubt(nth, "isn't the next one")
        event = Next(self._is_opposite(node) != is_negated(node))
        return [self.draft.usually(event, event.negated())]

    def _count(self, node: Node) -> Count:
        window = amount_of(self.draft, node["window"])
        scale = factor(window.unit, self.trials.unit) if window.unit else 1
        if scale != 1:
            self.draft.doubt(node["window"], "isn't a number of trials", 100 if scale else 300)
        if not node.has("upcoming") and window.value > self.trials.trials and node.name == "so_many":
            self.draft.doubt(node["window"], "may include the trials so far")
        return Count(window.value * (scale or 1), self._is_opposite(node))

    def so_many(self, node: Node) -> list[Question]:
        count = self._count(node)
        if node.has("any"):
            return [self._some(node, count)]
        event = compared(self.draft, node, count, "=")
        if not side_of(node) and event.limit not in (Amount(0), Amount(count.trials)):
            at_least = compared(self.draft, node, count, "≥")
            options = (at_least, event) if node["limit"].tokens[0].key == "one" else (event, at_least)
            event = self.draft.either(
                node["limit"], "could mean exactly that many or at least that many", *options
            )
        return [event]

    def _some(self, node: Node, count: Count) -> Compare:
        return Compare(count, "=", Amount(0)) if is_negated(node) else Compare(count, "≥", Amount(1))

    def all_next(self, node: Node) -> list[Question]:
        count = self._count(node)
        every, none = (Compare(count, "=", Amount(limit)) for limit in (count.trials, 0))
        problem = "could mean all of them, none of them or at least one"
        if is_negated(node):
            return [
                every.negated()
                if node.has("all")
                else self.draft.either(node, problem, none, every.negated())
            ]
        if self._counts_failures and not node.has("result", "all") and self.trials.count < self.trials.trials:
            return [self.draft.either(node["window"], problem, none, every, none.negated())]
        run = self.trials.count
        if (
            not node.has("upcoming", "all")
            and run == self.trials.trials
            and count.trials > run
            and not count.is_opposite
        ):
            more = Compare(Count(count.trials - run), "=", Amount(count.trials - run))
            return [
                self.draft.either(
                    node["window"], "could include the run so far or come after it", more, every
                )
            ]
        return [every]

    def some_next(self, node: Node) -> list[Question]:
        count = self._count(node)
        event = self._some(node, count)
        if node.has("a", "not"):
            return [event]
        every = Compare(count, "=", Amount(count.trials))
        return [self.draft.either(node, "could mean at least once or every time", event, every)]

    def rate_event(self, node: Node) -> list[Question]:
        event = compared(self.draft, node, Rate(self._is_opposite(node)), "≥")
        return [event if side_of(node) else self.draft.usually(event, event.negated())]

    def trial_measure(self, node: Node) -> list[Question]:
        if node.has("not"):
            raise Misfit
        return measures(
            self.draft, node, self._count(node) if node.has("window") else Rate(self._is_opposite(node))
        )

    def claimed(self, node: Node) -> Variable | None:
        is_rate = node.has("opposite") or any(token.type == "RATE" for token in node.tokens)
        return self._count(node) if node.has("window") else Rate(node.has("opposite")) if is_rate else None


def _check_is_no_numbering(draft: Draft, node: Node, told: Trials) -> None:
    """With nothing asked, `episode 3 of 8` is chat, and `7/10` a fraction."""
    if len(draft.tree.nodes) > 1 + draft.tree.has("label") or node.name != "tally":
        return
    is_told = (
        any(side(word) or is_past(word.key) or is_plural(word.key) for word in told.counted) or told.tried
    )
    is_fraction = any(
        token.type in ("SLASH", "IN", "FOR", "FROM", "ON", "SHARE", "PCT") for token in node.tokens
    )
    if not is_told and (told.counted or is_fraction):
        draft.doubt(node, "may not be a tally")


def trials(draft: Draft) -> Family:
    node = only(draft.tree, "tally", "streak", "clean", "pair")
    assert node
    told = _pair(draft, node) if node.name == "pair" else _single(draft, node)
    _check_is_no_numbering(draft, node, told)
    count = told.trials - told.count if told.is_negated and told.count <= told.trials else told.count
    subject = Subject(draft, node)
    asks = TrialQuestions(draft, subject, told)
    tally = draft.placed(Tally(count, told.trials, smoothing_of(draft)), node)
    label = label_of(
        _sided(told.counted)
        or (words_in(node, "outcome") and told.counted)
        or open_words(draft.tree.first("label"))[:1]
    )
    family = Family(tally, subject, asks.askers, label, Rate(), asks.claimed, gives_a_chance=True)
    family.usual = (Next(is_opposite=True),) if told.is_negated else ()
    family.more_labels = lambda: asks.other_label if label else ()
    return family
