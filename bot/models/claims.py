"""The sanity check: what somebody says, set against any model's baseline."""

from bot.models.baseline import TINY, Baseline, Finding
from bot.reading.chances import stated_chances, take_uncertain_chance
from bot.reading.direction import DIRECTION_WORDS
from bot.reading.outcomes import names_label, telling
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.render.amounts import exact
from bot.render.numbers import number, percent
from bot.reply import Curve, Result
from bot.units import unit_of
from grammar.builder import PERCENT
from grammar.nodes import Clause, Figure, Message, Unreadable


def claim_in(message: Message) -> Clause | None:
    """The one clause that may be a claim rather than evidence."""
    holders = [clause for clause in message.clauses if clause.figures]
    checks = [clause for clause in message.clauses if clause.has("PLAUSIBLE")]
    if checks and checks[0].figures:
        return checks[0]
    said = [
        clause
        for clause in holders
        if (clause.has("CLAIM") or any(figure.has("SURE") for figure in clause.figures))
        and not (clause.is_question and clause.has("CHANCE", "P_OPEN", "HOW_MUCH", "HOW_MANY"))
    ]
    if not said and checks:
        # `the builder quoted 3 months, plausible?`
        said = [clause for clause in holders if clause.span < checks[0].span and not clause.is_question][-1:]
    is_pool_of_names = any(clause.has("POOL") for clause in message.clauses) and any(
        clause.has("NAME", "THEY") and not clause.has("POOL") for clause in holders if clause not in said and not clause.is_question
    )
    return said[0] if len(said) == 1 and not is_pool_of_names else None


def question_in(sheet: Sheet, claim: Clause) -> Question | None:
    """What a claim such as `I say 80% it reaches 20y` is about, where it says so itself."""
    stated = stated_chances(sheet, claim)
    if not stated or stated[0].is_bare:
        return None
    rest = [part for part in claim.parts if part.start >= stated[0].span[1]]
    if not any(isinstance(part, Figure) for part in rest) and not (telling(rest) or Clause(rest).has("NEXT")):
        return None
    return Question("chance", Clause(rest, is_question=True, typed=(rest[0].start, rest[-1].end)))


def _against_chance(claimed: float, baseline: Finding) -> Finding:
    chance = baseline.result.values[0]
    ratio = claimed / (1 - claimed) * baseline.complement / chance
    times = f"{number(ratio, 2 if abs(ratio - 1) > 0.1 else 3)}×"
    if ratio < 0.1:
        times = f"1/{number(1 / ratio, 2)} of"
    needed = f"evidence of {number(max(ratio, 1 / ratio), 2)} to 1 {'for' if ratio >= 1 else 'against'} that the rule doesn't have"
    line = f"A claim of {exact(claimed, unit_of(PERCENT))} against the rule's {percent(chance, baseline.complement)} "
    line += "agrees with it." if abs(ratio - 1) < 0.005 else f"needs {needed}."
    return Finding(Result("odds_ratio", (ratio,), None, f"{times} this rule's odds", line))


def check_claim(sheet: Sheet, baseline: Baseline, claim: Clause, answered: list[tuple[Question, Finding]]) -> Finding:
    chances = [(question, finding) for question, finding in answered if finding.result.kind == "probability"]
    stated = stated_chances(sheet, claim)
    first = stated[0].figures[0] if stated else None
    is_fraction = bool(first and first.amount and 0 < first.amount.value < 1 and chances)
    is_unsaid_percent = bool(first and chances and not claim.has("PLAUSIBLE") and first.amount and first.amount.scale == 1 and first.amount.value <= 100)
    is_chance = bool(stated) and first is claim.figures[0] and (not stated[0].is_bare or is_fraction or is_unsaid_percent)
    is_share = bool(first and first.kind == "percent" and isinstance(chart := answered[-1][1].chart, Curve) and chart.unit == "%")
    if is_chance and is_share and chances and chances[0][0].clause.figures and chances[0][0].clause.figures[0].kind == "percent" and claim.has("PLAUSIBLE"):
        raise Unreadable(f"{sheet.quoted(claim)} could be about the chance or about the percentage itself.", claim.span)
    if not is_chance or (is_share and (not chances or claim.has("RATE"))):
        return baseline.percentile(sheet, Question("chance", claim), answered[-1][0])
    claimed = take_uncertain_chance(sheet, stated[0], "which no amount of evidence reaches")
    if len(chances) != 1:
        cause = f"{sheet.quoted(claim)} is a chance, so it needs exactly one question about a chance to go with it."
        raise Unreadable(cause, claim.span)
    question, finding = chances[0]
    if min(finding.result.values[0], finding.complement) <= TINY or finding.result.headline.startswith(("under", "over")):
        raise Unreadable("The rule's own chance is too near 0% or 100% to compare odds with.", claim.span)
    about = [word for word in telling(claim.parts) if word.start > stated[0].span[0] or word.type in DIRECTION_WORDS or word.side]
    for word in about:
        if not names_label(word, telling(question.clause.parts)):
            raise Unreadable(f"I can't tell whether {sheet.quoted(word)} is what you asked about or its opposite.", word.span)
    sheet.use(about)
    return _against_chance(claimed, finding)
