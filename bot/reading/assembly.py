"""Puts a family's evidence together with the questions and the claim around it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bot.meaning.days import Day
from bot.meaning.evidence import Evidence
from bot.meaning.questions import Chance, Compare, Events, Level, Measure, Question, Total, Touches, Variable
from bot.meaning.request import Assertion, Belief, Request
from bot.reading import dates
from bot.reading.draft import Draft, Misfit
from bot.reading.questions import limit_of, merged
from bot.reading.subjects import Subject, label_of, open_words
from bot.reading.values import only, uncertain_chance
from bot.units import PERCENT
from grammar.nodes import Date, Node

Asker = Callable[[Node], list[Question]]
_WRAPPERS = ("aged_in_question", "sum_in_question")
_PROSE = frozenset({"BE", "WAS", "WILL", "HAVE", "HAD"})


@dataclass
class Family:
    """What a family made of its evidence, and how it reads each kind of question."""

    evidence: Evidence
    subject: Subject
    askers: Mapping[str, Asker]
    labels: tuple[str, ...] = ()
    #: What a question or a claim is of, where it doesn't say.
    variable: Variable = field(default_factory=Variable)
    #: What a claim says that it is of, if it does.
    claimed: Callable[[Node], Variable | None] = lambda _: None
    #: Whether its answer, with nothing asked, is a chance.
    gives_a_chance: bool = False
    #: Whether a keyword, such as `pool`, says what is wanted.
    is_command: bool = False
    #: What is asked, with nothing asked, where that isn't the model's usual question.
    usual: tuple[Question, ...] = ()
    #: Labels that only the questions supply.
    more_labels: Callable[[], tuple[str, ...]] = tuple


def _clauses(tree: Node) -> Iterator[Node]:
    for node in tree.nodes:
        yield from node.nodes if node.name in _WRAPPERS else [node]


def _sequel(draft: Draft, node: Node, earlier: Question | None) -> Question:
    """`and within 20?` is the question before it with another amount."""
    token = node.figures[0]
    is_date = isinstance(token.value, Date)
    limit = dates.deadline(draft, token, node) if is_date else limit_of(draft, Node("limit", [token]), node)
    if isinstance(earlier, Compare) and isinstance(earlier.of, Events):
        return replace(earlier, of=Events(limit))
    is_later = isinstance(limit, Day) or limit.unit.is_time
    if isinstance(earlier, Touches):
        return replace(earlier, horizon=limit) if is_later else replace(earlier, level=limit)
    if isinstance(earlier, Compare) and isinstance(earlier.of, Level) and is_later:
        return replace(earlier, of=Level(limit))
    if not isinstance(earlier, Compare) or earlier.upper or type(limit) is not type(earlier.limit):
        raise Misfit
    is_ahead = token.type == "MORE_AMOUNT" or any(
        word.type in ("ANOTHER", "WITHIN", "IN", "NEXT") for word in node.tokens
    )
    ends = any(word.type in ("WITHIN", "BY") for word in node.tokens)
    if (
        (is_ahead and isinstance(earlier.of, Total))
        or (ends and earlier.side in ">≥")
        or (token.type == "MORE_AMOUNT" and earlier.side in "<≤")
    ):
        raise Misfit
    return replace(earlier, limit=limit)


def _without_vague_summaries(asked: list[tuple[Node, Question]], plain: Variable) -> list[Question]:
    def is_vague(node: Node, question: Question) -> bool:
        return type(question) is Measure and not node.has("summary")

    vague = [
        question for node, question in asked if is_vague(node, question) and isinstance(question, Measure)
    ]
    rest = [question for node, question in asked if not is_vague(node, question)]
    if len({question.of for question in vague} - {plain}) > 1 or any(isinstance(q.of, Events) for q in vague):
        return [question for _, question in asked]
    if not vague:
        return rest
    whole = vague[0]
    for question in vague[1:]:
        whole = merged(whole, question, plain)
    if any(isinstance(question, Measure) for question in rest):
        return [
            merged(whole, question, plain) if isinstance(question, Measure) else question for question in rest
        ]
    first = next(index for index, pair in enumerate(asked) if is_vague(*pair))
    return [*rest[:first], whole, *rest[first:]]


def _questions(draft: Draft, family: Family) -> list[Question]:
    asked: list[tuple[Node, Question]] = []
    for before, node in pairwise([Node(""), *_clauses(draft.tree)]):
        if node.name == "sequel":
            asked.append(
                (node, _sequel(draft, node, asked[-1][1] if asked and asked[-1][0] is before else None))
            )
        elif node.name in family.askers:
            family.subject.check(node)
            asked += [(node, question) for question in family.askers[node.name](node)]
    if len(asked) > 1:
        # A bare `how likely?` only frames the question beside it.
        asked = [(node, question) for node, question in asked if node.tokens] or asked[:1]
    if any(isinstance(question, Chance) for _, question in asked):
        draft.strangers += [token for node, _ in asked if node.has("vague") for token in node.tokens]
        asked = [(node, question) for node, question in asked if not node.has("vague")]
    questions = _without_vague_summaries(asked, family.variable)
    # Several clauses may make up one question, as in `which is better? rank them`.
    return list(dict.fromkeys(questions)) if len(questions) < 4 else questions


def _belief(draft: Draft, node: Node) -> Belief:
    odds = node.first("odds") or Node("odds", node.figures[:1])
    is_said = any(token.type == "SAYS" for token in node.tokens) and not node.has("claimant")
    if odds.has("bare") and odds.figures[0].value.value >= 1 and not is_said:
        raise Misfit
    consequence = "which no amount of evidence reaches"
    return Belief(uncertain_chance(draft, odds, consequence, are_a_bookmakers=node.has("bookie")))


def _claimed_event(draft: Draft, family: Family, node: Node, questions: list[Question]) -> Belief:
    """`I say 80% it reaches 20y` asks its own question, or answers the one asked, or the opposite."""
    event, belief = node.nodes[-1], _belief(draft, node)
    if not event.tokens:
        raise Misfit
    family.subject.check(event)
    (own,) = family.askers[event.name](event)
    chances = [question for question in questions if isinstance(question, Chance)]
    if not chances:
        questions.append(own)
    elif isinstance(own, Chance) and own.negated() in chances:
        return Belief(round(1 - belief.chance, 14))
    elif own not in chances:
        raise Misfit
    return belief


def _is_belief(draft: Draft, family: Family, node: Node, questions: list[Question]) -> bool:
    if node.has("fraction", "odds_pair") or not node.figures:
        return node.has("odds")
    figure = node.figures[0].value
    asks_chance = any(isinstance(question, Chance) for question in questions) or (
        family.gives_a_chance and not questions
    )
    is_of_percentages = draft.anchor is not None and draft.anchor.unit == PERCENT
    if (
        isinstance(figure, Date)
        or figure.kind not in ("", "percent")
        or (node.name == "assertion" and family.claimed(node))
    ):
        return False
    if figure.kind == "percent" and asks_chance and is_of_percentages and node.name == "assertion":
        return draft.either(node, "could be about the chance or the percentage itself", False, True)
    if figure.kind == "percent":
        return asks_chance or not (is_of_percentages or family.gives_a_chance)
    return (
        asks_chance
        and (0 < figure.value < 1 or (node.has("odds") and figure.value <= 100))
        and node.tokens[-1].type != "PLAUSIBLE"
    )


def _claim(draft: Draft, family: Family, questions: list[Question]) -> Belief | Assertion | None:
    node = only(draft.tree, "belief", "claimed", "assertion")
    if node is None:
        return None
    if node.name == "claimed":
        return draft.placed(_claimed_event(draft, family, node, questions), node)
    family.subject.check(node)
    if _is_belief(draft, family, node, questions):
        return draft.placed(_belief(draft, node), node)
    asked_of = [question.of for question in questions if isinstance(question, Measure | Compare)]
    is_measured = bool(questions) and isinstance(questions[-1], Measure)
    last = asked_of[-1] if asked_of and (is_measured or not draft.is_timed) else family.variable
    amount = limit_of(draft, node.first("limit") or Node("limit", node.figures[:1]), node)
    return draft.placed(Assertion(amount, family.claimed(node) or last), node)


def _check_asks_something(draft: Draft, family: Family) -> None:
    """A command may leave its question out, but prose that asks nothing may be chat."""
    evidence = family.subject.evidence
    is_prose = draft.tree.has("context") or evidence.has("subject", "instance", "object")
    is_prose |= any(token.type in _PROSE for token in evidence.tokens)
    is_asked = any(node.name in family.askers for node in _clauses(draft.tree))
    if is_prose and not (family.is_command or is_asked):
        draft.doubt(Node(""), "asks nothing, so it may not be meant for me", 40)


def assembled(draft: Draft, family: Family) -> Request:
    questions = _questions(draft, family) or list(family.usual)
    claim = _claim(draft, family, questions)
    if not claim:
        _check_asks_something(draft, family)
    typed_labels = tuple(
        label for word in open_words(draft.tree.first("label")) for label in label_of([word])
    )
    labels = (family.labels or typed_labels[-1:]) + family.more_labels()
    return Request(family.evidence, tuple(questions), claim, labels, draft.tree.has("textbook"))
