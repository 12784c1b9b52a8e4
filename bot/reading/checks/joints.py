"""All, any or none of several independent events."""

from bot.meaning.chances import Among, Independent
from bot.meaning.questions import Compare, Question
from bot.reading.checks.asker import CheckAsker
from bot.reading.checks.lists import chances_in
from bot.reading.checks.words import content_words
from bot.reading.clauses import check_how_many
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.pools import BARE_LIST, MORE_THAN_A_WHOLE
from bot.reading.subjects import mentions, stems
from grammar.nodes import Node

_ASKS = ("CHANCE", "MY_CHANCES", "P", "QUERY", "WHAT")
_NEARLY_A_WHOLE = 0.93


class JointAsker(CheckAsker):
    def _check_singled_out(self, clause: Node) -> None:
        """The first entry's words may be of them all, but `no wind` is of one."""
        first, *rest = (stems(content_words(entry)) for entry in self.draft.tree.all("listed_chance"))
        named = [own - first & stems(content_words(clause)) for own in rest]
        if any(named) and not (all(named) and clause.has("every_one", "some_one", "NONE", "WITHOUT")):
            self.draft.insist(clause, "may be about only some of them")

    def _event(self, clause: Node) -> Compare:
        """A `not` after the count turns the events round, and one before it the question."""
        parts = [node.name for node in clause.nodes if node.name != "how_many"]
        is_turned, size = parts[-1] == "not", len(self.draft.tree.all("listed_chance"))
        if parts.count("not") > 1:
            raise Misfit
        if is_turned and clause.has("every_one"):
            self.draft.insist(clause, "could mean none of them or not all of them")
        of = Among(size, self.is_opposite(clause) != is_turned)
        return self.so_many(clause.without("not") if is_turned else clause, of, size)

    def read_so_many_happen(self, clause: Node) -> list[Question]:
        tree, event = self.draft.tree, self._event(clause)
        if any(map(self.is_opposite, tree.all("any_chance_of_it"))):
            raise Misfit
        self._check_singled_out(clause)
        others = [node for node in tree.all("so_many_happen") if node is not clause]
        is_a_denial = clause.has("not") and clause.span > tree.all("listed_chance")[-1].span
        is_contradicted = is_a_denial or any(self._event(node) != event for node in others)
        if is_contradicted and not clause.has(*_ASKS):
            self.draft.insist(clause, "may be a fact rather than a question")
        return [event]


def _ends_in_a_claim(entries: list[Node]) -> bool:
    *earlier, last = (mentions(entry, "SAYS") for entry in entries)
    return len(earlier) > 1 and last and not any(earlier) and entries[-1].has("I", "WE")


def _may_be_rivals(entries: list[Node]) -> bool:
    """Unless each says what it wins."""
    return not all(mentions(entry, "WINS") and content_words(entry)[2:] for entry in entries)


def _is_only_a_name(draft: Draft, entry: Node) -> bool:
    """`Labour 60%` and `silver 15%`, but not `rain 30%`."""
    words = content_words(entry)
    is_proper = (
        len(words) == 1 and draft.text[slice(*words[0].span)].istitle() and not entry.has("OF", "CHANCE")
    )
    return is_proper or mentions(entry, "PLACES")


def _check_independence(draft: Draft, entries: list[Node], chances: tuple[float, ...]) -> None:
    if all(entry.has("DATE", "YEAR") and not content_words(entry) for entry in entries[1:]):
        draft.insist(entries[-1], "may be a later deadline for the same event")
    is_whole = (
        _NEARLY_A_WHOLE <= sum(chances) <= 1 and not Node("", entries).has("OF") and content_words(*entries)
    )
    are_names = all(_is_only_a_name(draft, entry) for entry in entries[1:])
    is_a_contest = (is_whole or are_names or mentions(draft.tree, "WINS")) and not draft.tree.has("I", "WE")
    is_a_contest = is_a_contest and sum(chances) <= MORE_THAN_A_WHOLE
    if is_a_contest and draft.tree.has("some_one", "none_at_all") and _may_be_rivals(entries):
        draft.doubt(Node("", entries), "may be rivals, of which only one can win", 110)


def joint(draft: Draft) -> Family:
    tree, entries = draft.tree, draft.tree.all("listed_chance")
    check_how_many(tree, len(entries))
    if tree.has("EXCLUSIVE") or _ends_in_a_claim(entries):
        raise Misfit
    chances = chances_in(draft, entries)
    if not tree.has("INDEPENDENT"):
        _check_independence(draft, entries, chances)
        if not tree.has("so_many_happen"):
            is_likely = tree.has("any_chance_of_it") or (tree.has("AND") and not tree.has("COMMA"))
            draft.doubt(None, BARE_LIST, 0 if is_likely else 25)
        if (tree.has("context", "WE", "THEY", "WAS") or content_words(tree)) and not tree.has(
            *_ASKS, "JOINT"
        ):
            draft.doubt_that_it_asks()
    return Family(Independent(chances), JointAsker(draft, *entries), is_command=True)
