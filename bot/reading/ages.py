"""How long something has been going."""

from dataclasses import dataclass

from bot.reading import dates
from bot.reading.measures import kinds_of_thing, measure, noun_of, require_positive, unit_set_by
from bot.reading.sheet import Sheet
from bot.render.amounts import exact, result
from bot.units import YEAR, Unit
from grammar.nodes import Figure, Unreadable, Word, class_of

_TIMES = ("time", "m")
_MARKS = ("SINCE", "FOR", "OLD", "AGO", "PAST", "TOTAL", "ON", "FROM", "WITH", "TO", "ROW")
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
    clause, following = sheet.clause_of(figure), sheet.beside(figure, 1)
    has_lasted = any(sheet.class_beside(word, -1) in ("HAVE", "BE", "IT") for word in clause.words("LASTED"))
    is_so_far_in = figure.kind in _TIMES and class_of(following) in ("IN", "INTO")
    is_into_term = isinstance(following, Figure) and following.has("INTO")
    is_so_far_in |= figure.kind == "time" and figure.has("AT") and sheet.class_beside(figure, -1) == "BE"
    return figure.has("SINCE", "OLD") or clause.has(*_ONGOING) or has_lasted or is_so_far_in or is_into_term


def _is_start(sheet: Sheet, figure: Figure) -> bool:
    clause = sheet.clause_of(figure)
    if figure.has("SINCE"):
        return True
    if figure.has("AGO"):
        began = figure.has("FROM") or clause.has("STARTED", "SINCE", "FIRST", "TOOK")
        return began and not clause.has("PAST", "HAPPENS")
    follows_verb = sheet.class_beside(figure, -1) in ("STARTED", "STOP", "COLON")
    is_year = figure.has("IN") or (
        follows_verb and not noun_of(sheet, figure) and len(sheet.typed(figure)) == 4
    )
    if not clause.has("STARTED") or not dates.as_date(figure.value, any_year=is_year):
        return False
    return figure.has("IN", "ON", "FROM") or follows_verb or figure.kind == "date"


def is_age(sheet: Sheet, figure: Figure) -> bool:
    clause, is_time = sheet.clause_of(figure), figure.kind in _TIMES
    if figure.has("AT_MOST", "BELOW", "BY", "MORE", "NEXT", "UNTIL") or figure.kind in (
        "range",
        "odds",
        "percent",
    ):
        return False
    if _is_start(sheet, figure):
        return True
    if figure.kind in ("date", "star", "times", "ordinal", "share") or figure.has("AGO", "INTO"):
        return False
    if sheet.class_beside(figure, 1) == "TERM" or (
        figure.has("ROW") and not (is_time and clause.has("BEEN", "LASTED"))
    ):
        return False
    if is_ongoing(sheet, figure):
        return is_time or not clause.has("NOW", "THIS") or clause.has("SO_FAR")
    if any(word.key == "lived" for word in clause.words("LASTED")):
        return False
    goes_on_for = is_time and figure.has("FOR") and not clause.has("MUST", "WILL", "TOOK")
    goes_on_for |= any(word.key == "lindy" for word in sheet.anywhere("LASTED"))
    # `I've had it 10 days`, `she has worked here 5 years`
    verbs = [word for word in clause.words("HAVE", "NAME") if word.key == "had" or word.is_past]
    has_had = any(sheet.class_beside(word, -1) == "HAVE" for word in verbs)
    goes_on_for |= is_time and has_had and not figure.marks and len(clause.figures) == 1
    return not clause.has(*FINISHED) and (clause.has("LASTED", "ALIVE") or goes_on_for)


def _has_ended(sheet: Sheet, word: Word, figure: Figure) -> bool:
    """`ran 7 years and was cancelled` has, but `been closed for a year` and `the shutdown began` last."""
    clause = sheet.clause_of(word)
    if clause.has("TERM", "MUST", "WILL") or sheet.class_beside(word, -1) == "WITHOUT":
        return False
    if word.type == "BEFORE":
        return clause is sheet.clause_of(figure) and word.start > figure.start and not figure.has("AGO")
    if clause is sheet.clause_of(figure):
        is_state = clause.has("BEEN", "SO_FAR") or figure.has("SINCE", "FOR", "OLD")
        is_subject = sheet.class_beside(word, 1) in ("STARTED", "HAVE", "LASTED", "BE")
        return word.start > figure.start or not (is_state or is_subject)
    is_past = word.key.endswith(("ed", "broke", "dead", "gone")) or sheet.class_beside(word, -1) in (
        "BE",
        "AND",
    )
    return is_past and not clause.figures


def take_age(sheet: Sheet, figure: Figure) -> Age:
    is_start = _is_start(sheet, figure)
    is_still = any(word.key == "still" for word in sheet.clause_of(figure).words("CONTINUES"))
    sheet.take(figure, *_MARKS, *["IN"] * is_start, *["AFTER"] * is_still)
    sheet.use(word for word in sheet.words("ROW") if word.key == "streak")
    sheet.use(kinds_of_thing(sheet) if figure.kind == "" and not is_start else ())
    for word in sheet.words("DEAD", "ENDS", "BEFORE"):
        if _has_ended(sheet, word, figure):
            raise Unreadable(f"{sheet.quoted(word)} suggests that it's over already.", word.span)
    if is_start and (date := dates.as_date(figure.value, any_year=True)):
        start = dates.moment(sheet, figure, date, future=False)
        return Age(-start.in_unit(YEAR), YEAR, start.label)
    if figure.amount is None or (is_start and figure.kind not in _TIMES):
        raise Unreadable(f"I can't tell when {sheet.quoted(figure)} was.", figure.span)
    value, _ = measure(figure.amount)
    return Age(require_positive(sheet, figure, value, "An age"), unit_set_by(sheet, figure, figure.amount))
