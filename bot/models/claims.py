"""The sanity check: what somebody says, set against any model's baseline."""

from bot.models.baseline import TINY, Baseline, Finding
from bot.reading.chances import Stated, stated_chances, take_uncertain_chance
from bot.reading.direction import DIRECTION_WORDS
from bot.reading.naming import names, telling
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.render.amounts import exact_percent
from bot.render.numbers import number, percent
from bot.reply import Curve, Result
from grammar.nodes import Clause, Message, Unreadable, class_of

Answered = list[tuple[Question, Finding]]


def _is_said(clause: Clause) -> bool:
    is_real_question = clause.is_question and (
        clause.has("CHANCE", "P_OPEN", "HOW_MUCH", "HOW_MANY") or class_of(clause.parts[0]) == "CLAIM"
    )
    return not is_real_question and (clause.has("CLAIM", "MY_GUESS") or clause.has_mark("SURE"))


def _goes_on_as_a_list(message: Message, clause: Clause) -> bool:
    """`three of us said 20%, 35% and 60%`"""
    following = message.clauses[message.clauses.index(clause) + 1 :][:1]
    return any(
        not other.is_question and other.figures and other.classes <= {"AND"} for other in following
    ) and (following[0].figures[0].kind == clause.figures[-1].kind and len(following[0].figures) == 1)


def claim_in(message: Message) -> Clause | None:
    """The one clause that may be a claim rather than evidence."""
    holders = [clause for clause in message.clauses if clause.figures]
    check = next((clause for clause in message.clauses if clause.has("PLAUSIBLE")), None)
    if check and check.figures:
        return None if check.has("CHANCE", "P_OPEN") and check.is_question else check
    said = list(filter(_is_said, holders))
    if check and not said:
        # `the builder quoted 3 months, plausible?`
        said = [clause for clause in holders if clause.span < check.span and not clause.is_question][-1:]
    if not said and any(clause.is_question for clause in message.clauses) and len(holders) > 1:
        # `…, p(next)? my supervisor estimates 90%`
        last = holders[-1]
        said = (
            [last]
            if last.has("ESTIMATE") and last.figures[0].kind == "percent" and not last.is_question
            else []
        )
    # In `Ann says 70%, Bo 55%, pool them`, everybody's number is evidence.
    others = [
        clause
        for clause in holders
        if clause not in said and not clause.is_question and not clause.has("POOL")
    ]
    pools_people = any(clause.has("POOL") for clause in message.clauses) and any(
        o.has("NAME", "THEY") for o in others
    )
    is_listed = len(said) == 1 and _goes_on_as_a_list(message, said[0])
    return said[0] if not is_listed and len(said) == 1 and not pools_people else None


def question_in(sheet: Sheet, claim: Clause) -> Question | None:
    """What a claim such as `I say 80% it reaches 20y` is about, where it says so itself."""
    stated = stated_chances(sheet, claim)
    if not stated or stated[0].is_bare:
        return None
    rest = Clause([part for part in claim.parts if part.start >= stated[0].span[1]], is_question=True)
    return Question("chance", rest) if rest.figures or rest.has("NEXT") or telling(rest.parts) else None


def _odds_ratio(claimed: float, baseline: Finding) -> Finding:
    chance = baseline.result.values[0]
    ratio = claimed / (1 - claimed) * baseline.complement / chance
    digits = 2 if abs(ratio - 1) > 0.1 else 3
    times = f"1/{number(1 / ratio, 2)} of" if ratio < 0.1 else f"{number(ratio, digits)}×"
    rule, claim = percent(chance, baseline.complement), exact_percent(claimed)
    worth = f"{number(max(ratio, 1 / ratio), digits)} to 1 {'in favour' if ratio > 1 else 'against'}"
    line = (
        f"Getting from the rule's {rule} to {claim} takes evidence worth {worth} that the rule hasn't seen."
    )
    if abs(ratio - 1) < 0.005:
        line = f"A claim of {claim} is what the rule gives anyway."
    return Finding(Result("odds_ratio", (ratio,), None, f"{times} this rule's odds", line))


def _claimed_chance(sheet: Sheet, claim: Clause, answered: Answered, chances: Answered) -> Stated | None:
    """The claim as a probability; None if it is an amount."""
    stated = next(iter(stated_chances(sheet, claim)), None)
    if stated is None or stated.figures[0] is not claim.figures[0]:
        return None
    amount = stated.figures[0].amount
    if stated.is_bare and amount:
        # `I say 80` beside a chance has lost its % sign, which `take_chance` points out.
        is_percentage = amount.scale == 1 and amount.value <= 100 and not claim.has("PLAUSIBLE")
        return stated if chances and (0 < amount.value < 1 or is_percentage) else None
    chart = answered[-1][1].chart
    if stated.figures[0].kind != "percent" or not (isinstance(chart, Curve) and chart.unit == "%"):
        return stated
    if claim.has("PLAUSIBLE") and any(
        f.kind == "percent" for question, _ in chances for f in question.clause.figures
    ):
        raise Unreadable(
            f"{sheet.quoted(claim)} could be about the chance or about the percentage itself.", claim.span
        )
    return stated if chances and not claim.has("RATE") else None


def check_claim(sheet: Sheet, baseline: Baseline, claim: Clause, answered: Answered) -> Finding:
    chances = [(question, finding) for question, finding in answered if finding.result.kind == "probability"]
    stated = _claimed_chance(sheet, claim, answered, chances)
    if stated is None:
        return baseline.percentile(sheet, Question("chance", claim), answered[-1][0])
    claimed = take_uncertain_chance(sheet, stated, "which no amount of evidence reaches")
    if len(chances) != 1:
        cause = f"{sheet.quoted(claim)} is a chance, so it needs one question about a chance to go with."
        raise Unreadable(cause, claim.span, baseline.command)
    question, finding = chances[0]
    if min(finding.result.values[0], finding.complement) <= TINY or finding.result.headline[0].isalpha():
        raise Unreadable("The rule's own chance is too near 0% or 100% to compare odds with.", claim.span)
    for word in telling(claim.parts):
        says_of_what = word.start > stated.span[0] or (
            word.key != "down" and (word.type in DIRECTION_WORDS or word.side)
        )
        if says_of_what and not names(word, telling(question.clause.parts)):
            cause = f"I can't tell whether {sheet.quoted(word)} is what you asked about or its opposite."
            raise Unreadable(cause, word.span, sheet.edited(claim.span, f"I say {exact_percent(claimed)}"))
    return _odds_ratio(claimed, finding)
