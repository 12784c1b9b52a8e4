"""Probabilities as people write them: 30%, 0.3, 1 in 40, 1:4, 4:1 against."""

from dataclasses import dataclass

from bot.reading.measures import measure
from bot.reading.sheet import Sheet
from bot.render.numbers import percent
from grammar.nodes import Amount, Clause, Figure, Odds, Span, Unreadable

_LINKS = ("WITH", "FROM", "ON", "FOR", "TO", "SURE")
_FRACTION_LINKS = ({"IN"}, {"SLASH"}, {"OUT_OF"}, {"PER"})


@dataclass(frozen=True)
class Stated:
    """One or two figures that may be a probability."""

    figures: tuple[Figure, ...]

    @property
    def span(self) -> Span:
        return self.figures[0].start, self.figures[-1].end

    @property
    def is_bare(self) -> bool:
        return len(self.figures) == 1 and self.figures[0].kind == ""


def _odds(figure: Figure, clause: Clause) -> tuple[float, float] | None:
    if isinstance(figure.value, Odds):
        return figure.value.in_favour, figure.value.against
    # `3 to 1` is odds only where it is called that.
    is_called_odds = figure.has("AGAINST") or any(
        "odds" in word.key for word in clause.words("CHANCE", "PRIOR")
    )
    if is_called_odds and figure.ends and not any(end.unit for end in figure.ends):
        return figure.ends[0].value, figure.ends[1].value
    return None


def stated_chances(sheet: Sheet, clause: Clause) -> list[Stated]:
    found: list[Stated] = []
    for figure in clause.figures:
        if found and found[-1].is_bare and figure.kind == "" and figure.marks in _FRACTION_LINKS:
            part = found[-1].figures[0]
            if figure in (sheet.beside(part, 1), sheet.beside(part, 2)):
                found[-1] = Stated((part, figure))
                continue
        if figure.kind in ("", "percent") or _odds(figure, clause):
            found.append(Stated((figure,)))
    return found


def take_chance(sheet: Sheet, stated: Stated) -> float:
    first = stated.figures[0]
    typed = sheet.text[first.value.start : stated.span[1]]
    if odds := _odds(first, sheet.clause_of(first)):
        sheet.take(first, "AGAINST", *_LINKS)
        is_a_price = any(word.key.startswith("book") for word in sheet.clause_of(first).words("CLAIM"))
        if is_a_price and odds[0] != odds[1] and not first.has("AGAINST"):
            offers = (
                sheet.edited(first.value.span, f"{typed} against"),
                sheet.edited(first.value.span, percent(odds[0] / sum(odds))),
            )
            raise Unreadable(
                f"A bookmaker's {typed} is usually against, but I read odds as in favour.",
                first.span,
                *offers,
            )
        part, whole = odds[first.has("AGAINST")], sum(odds)
    else:
        sheet.take(first, *_LINKS)
        sheet.use(stated.figures)
        values = [measure(figure.value)[0] for figure in stated.figures if isinstance(figure.value, Amount)]
        part, whole = values[0], values[1] if values[1:] else 1
        if typed.replace(" ", "") == "50/50":
            whole = 100
    if stated.is_bare and 1 < part <= 100:
        cause = f"A chance can't be {typed}. For a percentage, add the % sign."
        raise Unreadable(cause, stated.span, sheet.edited(first.value.span, f"{typed}%"))
    if not (0 < whole < float("inf") and 0 <= part <= whole):
        raise Unreadable(f"A chance lies between 0% and 100%, and “{typed[:40]}” doesn't.", stated.span)
    return part / whole


def take_uncertain_chance(sheet: Sheet, stated: Stated, consequence: str) -> float:
    """A chance strictly between 0% and 100%."""
    chance = take_chance(sheet, stated)
    if chance in (0, 1):
        span = stated.figures[0].value.start, stated.span[1]
        offers = (sheet.edited(span, near) for near in (("1%", "0.1%") if chance == 0 else ("99%", "99.9%")))
        raise Unreadable(f"{percent(chance)} is a certainty, {consequence}.", span, *offers)
    return chance
