"""The sanity check: a chance that somebody gives, set against any model's."""

from collections.abc import Sequence

from bot.meaning.request import Belief, Unanswerable
from bot.models.baseline import TINY, Finding
from bot.render.amounts import exact_percent
from bot.render.numbers import number, percent
from bot.reply import Result


def odds_ratio(claim: Belief, findings: Sequence[Finding]) -> Finding:
    chances = [finding for finding in findings if finding.result.kind == "probability"]
    claimed = exact_percent(claim.chance)
    if len(chances) != 1:
        cause = f"A claim of {claimed} is a chance, so it needs one question about a chance to go with."
        raise Unanswerable(cause, claim, None)
    (baseline,) = chances
    chance = baseline.result.values[0]
    if min(chance, baseline.complement) <= TINY or baseline.result.headline[0].isalpha():
        raise Unanswerable("The rule's own chance is too near 0% or 100% to compare odds with.", claim, None)
    ratio = claim.chance / (1 - claim.chance) * baseline.complement / chance
    digits = 2 if abs(ratio - 1) > 0.1 else 3
    times = f"1/{number(1 / ratio, 2)} of" if ratio < 0.1 else f"{number(ratio, digits)}×"
    rule = percent(chance, baseline.complement)
    worth = f"{number(max(ratio, 1 / ratio), digits)} to 1 {'in favour' if ratio > 1 else 'against'}"
    line = (
        f"Getting from the rule's {rule} to {claimed} takes evidence worth {worth} that the rule hasn't seen."
    )
    odds = [number(value) for value in (claim.chance / (1 - claim.chance), chance / baseline.complement)]
    working = f"The claim's odds over the rule's are {' / '.join(odds)} = {number(ratio)}."
    if abs(ratio - 1) < 0.005:
        line = f"A claim of {claimed} is what the rule gives anyway."
    return Finding(Result("odds_ratio", (ratio,), None, f"{times} this rule's odds", line), working=working)
