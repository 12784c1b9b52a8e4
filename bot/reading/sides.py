"""Which side of a threshold a question means. Each function gives None where the wording leaves it open."""

from dataclasses import dataclass

from bot.reading import dates
from bot.reading.direction import Heading, heading, strangers
from bot.reading.events import side_of
from bot.reading.sheet import Sheet
from bot.units import Unit
from grammar.nodes import Clause, Date, Figure, Unreadable, class_of
from grammar.roles import COMPARISONS

CLOSING = ("WITHIN", "BY", "BEFORE")
LASTING = ("FOR", "UNTIL", "THROUGH")
_PACE_WORDS = ("faster", "slower", "quicker")


@dataclass(frozen=True)
class Axis:
    """How to read a threshold on one quantity."""

    unit: Unit
    #: A typical size, against which a bare year is judged.
    typical: float = 0
    #: Whether it is a life, which can be asked about from its start or from now.
    is_life: bool = False
    #: What `twice` is twice of.
    anchor: float | None = None


class Wording:
    """The words around one threshold."""

    def __init__(self, sheet: Sheet, clause: Clause, figure: Figure, axis: Axis) -> None:
        self.sheet, self.clause, self.figure, self.axis = sheet, clause, figure, axis
        self.negated = sheet.negation(clause, "NOT", "NEVER")
        self.strangers = strangers(sheet, clause)
        self.heading = self._heading()

    def _heading(self) -> Heading:
        found = heading(self.sheet, self.clause)
        if self.axis.is_life:
            return found
        if not self.axis.unit.is_time or not self.clause.has("CONTINUES", "ENDS", "DEAD"):
            return None
        lasts, ends = self.clause.has("CONTINUES"), self.clause.has("ENDS", "DEAD")
        is_still_not = self.negated and all(word.key == "still" for word in self.clause.words("CONTINUES"))
        return "ends" if ends and (not lasts or is_still_not) else "unclear" if ends else "lasts"

    @property
    def is_understood(self) -> bool:
        return self.heading is not None or not self.strangers

    def side(self) -> str | None:
        figure, clause = self.figure, self.clause
        if self.heading == "unclear" or (self.negated and self.axis.is_life and not self.is_understood):
            return None
        if clause.has("COMPLETES") and dates.as_date(figure.value) and not figure.has(*CLOSING, "IN"):
            return None  # `the whole of 2030`
        if clause.has("FALLS", "RISES") and not self.axis.is_life and not figure.has(*COMPARISONS):
            return ("≤" if clause.has("FALLS") else "≥") if figure.has("TO") else None
        if figure.has(*COMPARISONS):
            side = side_of(figure)
            return side if side and self._comparison_holds(side) else None
        if figure.has("AFTER"):
            if self.heading == "ends" and (clause.has("BE") or self.negated):
                return "≤"  # `is done after 4 weeks`
            return ">" if self.is_understood or not self.axis.is_life else None
        return self._side_of_deadline() if figure.has(*CLOSING, "IN") else self._side_of_bare_amount()

    def _comparison_holds(self, side: str) -> bool:
        figure, typed = self.figure, self.sheet.typed(self.figure).lower()
        if figure.has("NEXT") and side in "<>":
            return False
        if figure.has(*CLOSING) if side in ">≥" else figure.has("UNTIL", "THROUGH", "AFTER"):
            return False
        if not self.axis.unit.is_time and any(word in typed for word in _PACE_WORDS):
            return False
        if self.clause.has("FALLS", "RISES") and (" than" in typed or side in "≥≤"):
            return False  # `drops more than 20` is a change, not a level.
        if self.axis.is_life and typed.startswith("over") and "from" in typed:
            return self.heading is not None  # `it is over a year from now`
        if self.axis.is_life and figure.has("IN"):
            return self.heading == "ends" or (self.heading is None and not self.strangers)
        return True

    def _side_of_deadline(self) -> str | None:
        figure, axis = self.figure, self.axis
        if self.heading == "lasts":
            return "≥" if figure.has("BY", "IN") else None
        if self.heading is None:
            is_margin = figure.has("BY") and not dates.as_date(figure.value)  # `overruns by 2 weeks`
            is_nearness = figure.has("WITHIN", "IN") and not axis.unit.is_time and axis.unit.kind != "length"
            if is_margin or (is_nearness and not axis.is_life):
                return None
            if axis.is_life and (self.strangers or figure.has("IN")):
                return None
        return "<" if figure.has("BEFORE") else "≤"

    def _aims_low(self) -> bool:
        """`only 2 weeks`, `get it for $5k` and `keep it to 3` hope for that much or less."""
        figure, clause = self.figure, self.clause
        is_only = not {"only", "just"}.isdisjoint(
            self.sheet.text[clause.span[0] : figure.start].lower().split()
        )
        if is_only or self.axis.is_life:
            return is_only
        is_price = figure.has("FOR") and not self.axis.unit.is_time and clause.has("I")
        is_held_down = figure.has("TO") and (
            clause.has("DEAD") or any(word.stem == "keep" for word in clause.words("CONTINUES"))
        )
        return is_price or is_held_down

    def _side_of_bare_amount(self) -> str | None:
        figure, clause, sheet = self.figure, self.clause, self.sheet
        if self.heading == "ends":
            if clause.has("REACHES", "BE") and sheet.use(clause.words("BEFORE")):
                return "<"  # `dies before it turns 10`
            is_period = figure.has("NEXT") or (
                isinstance(figure.value, Date) and figure.value.relative is not None
            )
            return "≤" if (self.negated if figure.has(*LASTING) else is_period) else None
        # `beats 3k` is upward, but a time or a price may be beaten from below.
        if self.axis.unit.kind not in ("time", "money", "m") and getattr(
            sheet.beside(figure, -1), "key", ""
        ) in (
            "beat",
            "beats",
        ):
            return ">"
        if self.negated and figure.has("UNTIL") and self.heading is None:
            return None if self.axis.is_life else "<"  # `not until 2050` is not before it.
        if self._aims_low():
            return None
        if figure.has(*LASTING, "MORE"):
            return "≥"
        # `ends down 50` is a change, and in `2 hours will do` the amount is the subject.
        before = sheet.beside(figure, -1)
        is_offset = (
            before in self.strangers
            or class_of(before) in ("FIRST", "PAST")
            or (class_of(before) == "DEAD" and not self.axis.is_life)
        )
        if not figure.marks and (is_offset or sheet.class_beside(figure, 1) in ("WILL", "BE")):
            return None
        if figure.has("NEXT") and self.heading is None and clause.has("LIGHT", "HAPPENS"):
            return None
        return "≥" if self.is_understood or clause.has("REACHES", "TAKES", "TOOK") else None

    def both_sides(self, cause: str = "") -> Unreadable:
        sheet, figure = self.sheet, self.figure
        value = sheet.typed(figure.value)
        is_date = self.axis.unit.is_time and dates.as_date(figure.value) is not None
        if is_date:
            readings = f"p(still going in {value})", f"p(ends by {value})"
        elif self.axis.is_life and figure.has("MORE", "NEXT", "IN", "WITHIN"):
            readings = f"p(lasts another {value})", f"p(ends within {value})"
        else:
            readings = f"p(at least {value})", f"p(under {value})"
        spot = self.strangers[-1] if self.strangers else self.clause
        choice = "lasting or ending" if self.axis.is_life or is_date else f"above {value} or below"
        offers = (sheet.edited(self.clause.span, reading) for reading in readings)
        return Unreadable(
            cause or f"I can't tell whether {sheet.quoted(spot)} means {choice}.", spot.span, *offers
        )
