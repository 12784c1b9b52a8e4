"""A tally, with the questions about it."""

from bot.meaning.evidence import Tally
from bot.reading.clauses import smoothing_of
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.sides import is_a_result
from bot.reading.subjects import Subject, any_has, mentions
from bot.reading.tallies import TALLIES
from bot.reading.trial_questions import TrialAsker


def trials(draft: Draft) -> Family:
    (node,) = draft.tree.all(*TALLIES)
    told = TALLIES[node.name](draft, node)
    # With nothing asked, `episode 3 of 8` is chat, and `7/10` a fraction.
    is_alone = node.name == "tally" and draft.tree.nodes == [node] and not told.tried
    if (
        is_alone
        and not any(map(is_a_result, told.counted))
        and (told.counted or node.has("SHARE", "PCT") or not node.has("OF", "OUT_OF"))
    ):
        draft.doubt(node, "may not be a tally")
    if not draft.tree.has("NEXT", "JUST_NEXT", "window", "interval", "quantile", "limit", "TRUE") and any_has(
        draft.tree.words("CHANCE", "RATE"), "WHAT_SHARE"
    ):
        raise Misfit  # `what percent is 30 of 120` is a sum.
    if mentions(draft.tree, "COIN") and mentions(draft.tree, "FAIR_COIN"):
        draft.insist(node, "is of a fair coin, whose past flips tell nothing")
    count = told.trials - told.count if told.is_negated and told.count <= told.trials else told.count
    asker = TrialAsker(Subject(draft, node), told)
    return Family(draft.placed(Tally(count, told.trials, smoothing_of(draft)), node), asker, asker.labels)
