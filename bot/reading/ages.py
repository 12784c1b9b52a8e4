"""How long something has been going."""

from dataclasses import dataclass

from bot.reading import dates
from bot.reading.measures import measure, require_positive, unit_set_by
from bot.reading.sheet import Sheet
from bot.render.amounts import exact, result
from bot.units import YEAR, Unit
from grammar.nodes import Clause, Figure, Unreadable

_ONGOING = ("BEEN", "SO_FAR", "CONTINUES", "THIS", "OLD", "NOW")
#: Words that make an amount a finished case rather than an age.
FINISHED = ("SAMPLE", "ESTIMATE", "MY_GUESS", "FIRST", "PAST")


@dataclass(frozen=True)
class Age:
    value: float
    unit: Unit
    #: The start, if it was given as a date.
    since: str = ""

    @property
    def words(self) -> str:
        return result(self.value, self.unit) if self.since else exact(self.value, self.unit)

    @property
    def command(self) -> str:
        if self.since:
            return f"running since {self.since}"
        return f"survived {self.words}" if self.unit.kind not in ("", "count") else f"{self.words} so far"


def is_ongoing(sheet: Sheet, figure: Figure) -> bool:
    """Whether the wording says that it is still going on, whatever else it says."""
    clause = sheet.clause_of(figure)
    has_lasted = any(sheet.class_beside(word, -1) in ("HAVE", "BE", "IT") for word in clause.words("LASTED"))
    is_under_way = figure.kind in ("time", "m") and sheet.class_beside(figure, 1) in ("IN", "INTO")
    following = sheet.beside(figure, 1)
    is_under_way |= isinstance(following, Figure) and following.has("INTO")
    return figure.has("SINCE", "OLD") or clause.has(*_ONGOING) or has_lasted or is_under_way


def _is_start(sheet: Sheet, figure: Figure, clause: Clause) -> bool:
    if figure.has("SINCE"):
        return True
    if figure.has("AGO"):
        return not clause.has("PAST", "HAPPENS") and (
            clause.has("STARTED", "SINCE", "FIRST", "TOOK") or figure.has("FROM")
        )
    is_date = dates.as_date(figure.value, any_year=figure.has("IN")) is not None
    follows_verb = sheet.class_beside(figure, -1) in ("STARTED", "STOP", "COLON")
    return (
        is_date
        and clause.has("STARTED")
        and (figure.has("IN", "ON", "FROM") or follows_verb or figure.kind == "date")
    )


def is_age(sheet: Sheet, figure: Figure) -> bool:
    clause = sheet.clause_of(figure)
    if figure.has("AT_MOST", "BELOW", "BY", "MORE", "ROW", "NEXT", "UNTIL") or figure.kind in (
        "range",
        "odds",
        "percent",
    ):
        return False
    if _is_start(sheet, figure, clause):
        return True
    if (
        figure.kind in ("date", "star", "times", "ordinal")
        or figure.has("AGO", "INTO")
        or sheet.class_beside(figure, 1) == "TERM"
    ):
        return False
    if is_ongoing(sheet, figure):
        return figure.kind in ("time", "m") or not clause.has("NOW", "THIS") or clause.has("SO_FAR")
    if clause.has(*FINISHED):
        return False
    is_time = figure.kind in ("time", "m")
    return clause.has("LASTED", "ALIVE") or (
        is_time and figure.has("FOR") and not clause.has("MUST", "WILL", "TOOK")
    )


def _check_is_not_over(sheet: Sheet, figure: Figure) -> None:
    """`been closed for a year` is a state that lasts, but `ran 7 years and was cancelled` has ended."""
    home = sheet.clause_of(figure)
    for word in sheet.words("DEAD", "ENDS"):
        clause = sheet.clause_of(word)
        is_state = clause is home and (clause.has("BEEN", "SO_FAR") or figure.has("SINCE", "FOR", "OLD"))
        is_past = word.key.endswith(("ed", "broke", "dead", "gone")) or sheet.class_beside(word, -1) == "BE"
        is_other_figure = clause is not home and bool(clause.figures)
        if (
            (is_past or clause is home)
            and not is_other_figure
            and not (is_state and word.start < figure.start)
        ):
            if not clause.has("TERM", "MUST", "WILL") and sheet.class_beside(word, -1) != "WITHOUT":
                raise Unreadable(f"{sheet.quoted(word)} suggests that it's over already.", word.span)


def take_age(sheet: Sheet, figure: Figure) -> Age:
    clause = sheet.clause_of(figure)
    sheet.take(
        figure,
        "SINCE",
        "FOR",
        "OLD",
        "AGO",
        "PAST",
        "TOTAL",
        "ON",
        "FROM",
        "WITH",
        "TO",
        *["IN"] * _is_start(sheet, figure, clause),
    )
    sheet.use(word for word in sheet.words("ROW") if word.key == "streak")
    _check_is_not_over(sheet, figure)
    date = dates.as_date(figure.value, any_year=True) if _is_start(sheet, figure, clause) else None
    if date:
        start = dates.moment(sheet, figure, date, future=False)
        return Age(-start.in_unit(YEAR), YEAR, start.label)
    if figure.amount is None or (
        figure.has("SINCE", "AGO") and not (figure.has("AGO") and figure.kind in ("time", "m"))
    ):
        raise Unreadable(f"I can't tell when {sheet.quoted(figure)} was.", figure.span)
    value, _ = measure(figure.amount)
    return Age(require_positive(sheet, figure, value, "An age"), unit_set_by(sheet, figure, figure.amount))
