"""Counts of several outcomes, and which of them a question names."""

from string import ascii_uppercase

from bot.meaning.evidence import Counts
from bot.meaning.questions import OneOf, Question
from bot.reading.clauses import only, smoothing_of
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Asker, Family
from bot.reading.questions import is_negated
from bot.reading.subjects import Subject, any_has, has_class, stems, typed
from bot.reading.values import number
from grammar.nodes import Node
from grammar.vocabulary import is_past, is_plural


class OutcomeAsker(Asker):
    def __init__(self, subject: Subject, names: dict[str, set[str]]) -> None:
        super().__init__(subject)
        #: Each outcome's name, with its stems.
        self.names = names

    def _named(self, node: Node) -> str:
        """The outcome with just these words, or else with some of them; or else one not seen yet."""
        words, asked = node.tokens, stems(node.tokens)
        found = [name for name, own in self.names.items() if own == asked]
        found = found or [name for name, own in self.names.items() if own and (asked <= own or own <= asked)]
        if len(found) == 1:
            self.subject.require(word for word in words if not has_class(word, "PICKED", "TRIAL"))
            return found[0]
        is_a_name = not (
            words[1:] or is_plural(words[0].key) or has_class(words[0], "POSSIBLE", "PICKED", "SIDED")
        )
        if not (is_a_name and self.draft.tree.has("options")):
            self.draft.doubt(node, "isn't one of the outcomes that you counted", 200)
        return typed(self.draft, words)

    def read_one_of(self, clause: Node) -> list[Question]:
        if any_has(clause.words("PICKED"), "SIDED") and not clause.has("NEXT", "JUST_NEXT"):
            self.draft.doubt(clause, "may be about more than the next one")
        self.subject.require(word for word in clause.words("trial_noun") if is_plural(word.key))
        return [OneOf(tuple(dict.fromkeys(map(self._named, clause.all("asked_name")))), is_negated(clause))]

    def read_each_share(self, clause: Node) -> list[Question]:
        if any(stems([word]) in self.names.values() for word in clause.words("RANK")):
            raise Misfit  # `a win` names one of them.
        self.draft.strangers += [word for word in clause.words("JUST_NEXT") if has_class(word, "NEW")]
        return []


def outcomes(draft: Draft) -> Family:
    tree, options = draft.tree, only(draft.tree, "options")
    entries, is_asked = tree.all("name_first", "count_first"), tree.has("one_of", "each_share", "smoothing")
    names = [
        typed(draft, entry.words("name")) or ascii_uppercase[at % 26] for at, entry in enumerate(entries)
    ]
    if len({name.lower() for name in names}) < len(names) or not (entries or is_asked or tree.has("OPTIONS")):
        raise Misfit
    if any(any_has(entry.words("name")[-1:], "MONEY") for entry in entries):
        raise Misfit  # Printed before its count, the name would make that an amount.
    if tree.has("count_first") and any_has(tree.words("PICKED"), "SIDED") and is_past(names[0].lower()):
        raise Misfit  # In `won 14 drew 9`, each count follows its name.
    are_results = all(has_class(word, "SIDED") for entry in entries for word in entry.words("name")[-1:])
    if not (are_results or is_asked or tree.has("counted", "options")):
        draft.doubt(tree["counts"], "may be a list rather than counts of outcomes", 40)
    if any_has(tree.tokens, "CONTAINER") and not tree.has("PICKED", "SO_FAR", "MET"):
        draft.doubt(
            tree["counts"] if tree.has("counts") else None,
            "may be all that it holds, rather than draws so far",
        )
    if 0 < len(tree.words("VERSUS")) < len(entries) - 1:
        draft.doubt(tree.words("VERSUS")[0], "may set two tallies side by side")
    counts = tuple(number(entry.first("count", "occasions") or entry) for entry in entries)
    if any(number(total) != sum(counts) for total in tree.all("all_told")):
        raise Misfit
    evidence = Counts(tuple(names), counts, number(options) if options else len(names), smoothing_of(draft))
    subject = Subject(draft, *tree.all("options", "counts", "few_counts"))
    asker = OutcomeAsker(
        subject, {name: stems(entry.words("name")) for name, entry in zip(names, entries, strict=True)}
    )
    return Family(draft.placed(evidence, subject.evidence), asker, is_command=tree.has("counted"))
