"""Forecasts that have resolved."""

from bot.meaning.bets import Forecast, Resolved, Score
from bot.meaning.questions import Question
from bot.reading.checks.asker import CheckAsker
from bot.reading.checks.lists import chances_in
from bot.reading.checks.words import agreements, content_words
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.sides import are_failures, sided
from bot.reading.subjects import any_has, has_class, mentions, open_words, stems
from bot.reading.values import number
from grammar.nodes import Node
from grammar.vocabulary import WORDS

_EITHER_WAY = "could mean that it happened or that it didn't"
_VERDICTS = ("CAME_TRUE", "CAME_FALSE", "HAPPENS")


class ScoreAsker(CheckAsker):
    def usual(self) -> list[Question]:
        return [Score(is_log=self.draft.tree.has("LOG_SCORE") and not self.draft.tree.has("SCORE_NAME"))]


def _as_a_number(said: Node, outcome: Node) -> bool:
    """`outcome = 1`"""
    is_labelled = all(has_class(word, "RESOLVES") for word in outcome.words("W"))
    if number(outcome) not in (0, 1) or said.has("not") or not is_labelled:
        raise Misfit
    return bool(number(outcome))


def _as_told(draft: Draft, said: Node, outcome: Node, *, is_denied: bool) -> bool:
    """After `gave Harris 60%`, `she lost` is clear, and `Trump won` isn't."""
    told = content_words(said)
    words = [word for word in content_words(outcome) if not has_class(word, *_VERDICTS, "RESOLVES")]
    if not (words or is_denied or mentions(outcome, *_VERDICTS)):
        raise Misfit
    votes = agreements(words, told)
    is_opposite = votes == {False} or (not votes and (are_failures(words) or mentions(outcome, "FLOPS")))
    happened = (is_denied == is_opposite) != said.has("not")
    strangers = stems(word for word in words if word.key not in WORDS) - stems(open_words(said.tokens))
    is_unclear = (strangers and told) or len(votes) > 1 or (not votes and sided(told) and sided(words))
    if is_unclear or (said.has("not") and not (words or is_denied)):
        likelier = happened != bool(strangers and sided(words))
        return draft.either(outcome, _EITHER_WAY, likelier, not likelier)
    return happened


def _happened(draft: Draft, said: Node, outcome: Node, chance: float) -> bool:
    if outcome.has("one_or_zero"):
        return _as_a_number(said, outcome)
    if mentions(outcome, "VOID"):
        raise draft.fault(outcome, "is neither yes nor no, so there is nothing to score")
    if outcome.has("not") and any_has([*outcome.tokens, *draft.tree.words("BUT")], "SO_FAR"):
        draft.insist(outcome, "may mean that it is still open")
    is_denied = outcome.has("not", "said_no") or mentions(outcome, "CAME_FALSE")
    if not mentions(outcome, "WAS_RIGHT", "WAS_WRONG"):
        return _as_told(draft, said, outcome, is_denied=is_denied)
    # Someone who said 30% and was right probably saw it fail.
    is_right = mentions(outcome, "WAS_RIGHT") != is_denied
    return is_right if chance > 0.5 else draft.either(outcome, _EITHER_WAY, not is_right, is_right)


def scored(draft: Draft) -> Family:
    tree, nodes = draft.tree, draft.tree.all("resolved")
    forecasts = tuple(
        Forecast(chance, _happened(draft, node["said_chance"], node["came_out"], chance))
        for node, chance in zip(nodes, chances_in(draft, nodes), strict=True)
    )
    if not forecasts[1:]:
        forecasts = (draft.usually(forecasts[0], forecasts[0]._replace(happened=not forecasts[0].happened)),)
    aside = Node("", tree.all("context"))
    if mentions(aside, "CAME_TRUE", "HAPPENS") and draft.tree.has("said_no", "not"):
        draft.insist(aside, _EITHER_WAY)
    said = Node("", tree.all("said_chance"))
    is_a_forecast = (
        said.has("CHANCE", "SURE") or mentions(said, "SAYS", "THOUGHT", "ESTIMATE") or not content_words(said)
    )
    if not tree.has("SCORE_NAME", "LOG_SCORE") and (
        mentions(said, "MARKS") or not (is_a_forecast or mentions(said, "HAD"))
    ):
        draft.doubt(said, "may not be a forecast")
    return Family(Resolved(forecasts), ScoreAsker(draft, *nodes), is_command=True)
