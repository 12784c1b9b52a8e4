"""What the checks share: lists of chances, what they are chances of, and how many are asked about."""

from collections.abc import Sequence

from bot.meaning.amounts import Amount, tidy
from bot.meaning.questions import Compare, Variable
from bot.reading.chances import chance_of, format_of
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Asker
from bot.reading.questions import is_negated, side_of
from bot.reading.subjects import Subject, has_class, label_of, open_words
from bot.reading.tallies import agreement, are_failures, side, sided
from bot.reading.values import number
from grammar.nodes import Node, Token
from grammar.vocabulary import WORDS

#: Words that any outcome, or any try, may be called by.
_GENERIC = ("HAPPENS", "GETS", "TRY", "TRUE", "VALUE", "ASKING", "SAYS", "MET", "INDEPENDENT", "GENERIC")
_EITHER_OUTCOME = "could be what has that chance, or its opposite"
ASKS_NOTHING = "asks nothing, so it may not be meant for me"


def chances_in(draft: Draft, clauses: Sequence[Node], *, is_scale_free: bool = False) -> tuple[float, ...]:
    """A % sign on the last covers bare numbers. Without one, they are percentages only as a guess."""
    lost = [
        clause
        for clause in clauses
        if clause.has("bare") and 1 < number(clause["odds"]) <= 100 and not format_of(draft, clause, clause["odds"])
    ]
    if lost and not (clauses[-1].has("PCT", "CENTS") or (is_scale_free and len(lost) == len(clauses))):
        draft.doubt(lost[0]["odds"], "may be a percentage", 60 if len(lost) == len(clauses) else 30)
    are_percentages = [clause for clause in clauses if lost and clause.has("bare") and (clause in lost or number(clause["odds"]) == 1)]
    if any(number(clause["odds"]) > 100 for clause in are_percentages):
        raise Misfit
    return tuple(
        tidy(number(clause["odds"]) / 100) if clause in are_percentages else chance_of(draft, clause)
        for clause in clauses
    )


def content_words(*nodes: Node) -> list[Token]:
    """The open words that could name an outcome."""
    tried = [word for node in nodes for word in node.words("try_word")]
    words = open_words(token for node in nodes for token in node.tokens)
    words += [word for node in nodes if node.has("P") for word in node.words("LETTER")]
    return [word for word in words if side(word) or not (word in tried or has_class(word, *_GENERIC))]


def outcome_words(clause: Node) -> list[Token]:
    """Those after its chance: the `rain` of `30% chance of rain`."""
    start = clause["odds"].span[0] if clause.has("odds") else clause.span[1]
    return [word for word in content_words(clause) if word.start > start]


def _is_a_name(word: Token) -> bool:
    return word.key not in WORDS


def name_in(words: list[Token]) -> list[str]:
    """The first that is fit to stand for the subject."""
    return [*label_of([word for word in words if _is_a_name(word)][:1])]


def comes_after(tree: Node, clause: Node) -> Node | None:
    """The clause that runs into this one, with no punctuation between them."""
    before = tree.children[tree.children.index(clause) - 1] if clause in tree.children[1:] else None
    return before if isinstance(before, Node) else None


def _valence(words: list[Token]) -> int:
    """-1 if they tell of something going wrong, 1 if of its going right, and otherwise 0."""
    if are_failures(words) or any(has_class(word, "DEAD", "RISKY") and word.type == "W" for word in words):
        return -1
    return any((own := side(word)) and own.is_valued or has_class(word, "SURVIVES") for word in words)


class CheckAsker(Asker):
    gives_a_chance = True

    def __init__(self, draft: Draft, *evidence: Node) -> None:
        super().__init__(Subject(draft, *evidence, *draft.tree.all("heading", "tries_told")))
        self.told = content_words(*evidence, *draft.tree.all("label", "heading", "tries_told"))
        self.outcomes = [word for node in evidence for word in outcome_words(node)]

    def check(self, clause: Node) -> None:
        """With no punctuation between them, two questions are one that has been cut in two."""
        before = comes_after(self.draft.tree, clause)
        if before and self.reader(before) and before.tokens[-1].type != "QUERY" and not clause.has("P"):
            raise Misfit

    def is_opposite(self, clause: Node) -> bool:
        """Whether the question is of the opposite of what the evidence gives a chance of."""
        words = content_words(clause)
        votes = {agreement(word, own) for word in sided(words) for own in sided(self.told)} - {None}
        if len(votes) == 1:
            return (not votes.pop()) != clause.has("opposite")
        new = [word for word in words if not self.subject.mentions(word)]
        told, asked = _valence(self.subject.evidence.tokens), _valence(new)
        if told and asked and not votes:
            is_opposite = told != asked
            return is_opposite and self.draft.either(new[0], _EITHER_OUTCOME, True, False)
        is_strange = bool(self.outcomes) and new == words and not all(has_class(word, "SUCCEEDS") for word in new)
        if votes or asked < 0 or is_strange:
            # With no word to go by, small chances are risks and large ones are hopes.
            likelier = asked < 0 and (bool(self.outcomes) or self.is_hopeful)
            return self.draft.either(words[0], _EITHER_OUTCOME, likelier, not likelier)
        return clause.has("opposite")

    @property
    def is_hopeful(self) -> bool:
        return any(number(odds) > 0.5 for odds in self.subject.evidence.all("odds") if odds.has("PCT", "bare"))

    def so_many(self, clause: Node, of: Variable, every: float | None = None) -> Compare:
        """The clause's count: at least one, where it names none."""
        counted = clause.first("hits", "plain_hits", "as_many")
        if clause.has("every_one", "in_a_row") and every is not None:
            event = Compare(of, "=", Amount(every))
        elif clause.has("none_at_all", "never_once"):
            event = Compare(of, "=", Amount(0))
        else:
            event = self._counted(counted, of, every) if counted else Compare(of, "≥", Amount(1))
        return self.draft.placed(event.negated() if is_negated(clause) else event, clause)

    def _counted(self, node: Node, of: Variable, every: float | None) -> Compare:
        limits = [Amount(number(limit)) for limit in node.all("limit")]
        if (own := side_of(node)) in (">", "<") and limits[0].value % 1 == 0.5:  # A bookmaker's line.
            return Compare(of, "≥" if own == ">" else "≤", Amount(limits[0].value // 1 + (own == ">")))
        if own:
            return Compare(of, own, *limits)
        exactly, at_least = (Compare(of, own, limits[0]) for own in "=≥")
        if every is not None and limits[0].value > every:
            raise Misfit
        if limits[0].value in (0, every):
            return exactly
        options = (at_least, exactly) if limits[0].value == 1 or node.name == "as_many" else (exactly, at_least)
        return self.draft.either(node, "could mean exactly that many or at least that many", *options)
