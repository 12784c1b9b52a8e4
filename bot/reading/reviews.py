"""Star ratings: means with their numbers of reviews, or a histogram."""

from dataclasses import dataclass, field
from itertools import pairwise

from bot.reading import dates
from bot.reading.measures import measure, noun_of, whole_count
from bot.reading.naming import spelled
from bot.reading.sheet import Sheet
from grammar.nodes import Figure, Range, Unreadable, Word

USUAL_SCALE = 5
_SCORE_WORDS = ("RATED", "STAR", "AVERAGE", "TYPICAL", "MEAN")
_COUNT_MARKS = ("FROM", "WITH", "BY", "ON", "OVER", "AFTER", "IN", "OUT_OF", "MULTIPLY", "FOR", "TOTAL")
_BEFORE_A_NAME = ("PAUSE", "STOP", "RANK", "OR", "CLOSE", "QUERY", "REVIEWS", "AND")

_RECENT_YEARS = 60


@dataclass(frozen=True)
class Item:
    name: str
    mean: float | None
    reviews: float


@dataclass(frozen=True)
class Reviews:
    items: list[Item]
    scale: float
    typical: float | None


@dataclass
class _Sorted:
    """In `4.4/5 (286)`, a score, a scale and a count."""

    scores: list[Figure] = field(default_factory=list)
    scales: list[Figure] = field(default_factory=list)
    counts: list[Figure] = field(default_factory=list)

    @property
    def is_out_of(self) -> bool:
        return any(figure.has("SLASH", "OUT_OF") for figure in self.scales)


def _counts_reviews(sheet: Sheet, figure: Figure) -> bool:
    after = [sheet.class_beside(figure, offset) for offset in (1, 2)]
    is_one_rating = figure.number == 1 and getattr(sheet.word_after(figure), "key", "") == "rating"
    return figure.kind == "" and (
        after[0] in ("REVIEWS", "PEOPLE") or after == ["NAME", "REVIEWS"] or is_one_rating
    )


def _is_scale(sheet: Sheet, figure: object) -> bool:
    if not isinstance(figure, Figure):
        return False
    is_named = "SCALE_OF" in (sheet.class_beside(figure, offset) for offset in (-1, 1, 2))
    follows_score = isinstance(sheet.beside(figure, -1), Figure) and figure.has("SLASH", "OUT_OF", "OF")
    return is_named or (follows_score and not _counts_reviews(sheet, figure))


def _is_score(sheet: Sheet, figure: Figure) -> bool:
    if _counts_reviews(sheet, figure) or figure.kind == "times" or figure.has("MULTIPLY"):
        return False
    before = sheet.class_beside(figure, -1)
    is_named = before in _SCORE_WORDS or (before == "BE" and sheet.clause_of(figure).has(*_SCORE_WORDS))
    is_decimal = figure.amount is not None and figure.amount.form == "decimal" and figure.amount.scale == 1
    return figure.kind == "star" or is_named or is_decimal or _is_scale(sheet, sheet.beside(figure, 1))


def _is_about_ratings(sheet: Sheet, found: _Sorted) -> bool:
    if sheet.says("STAR", "RATED") or any(score.kind == "star" for score in found.scores):
        return True
    if any(_counts_reviews(sheet, count) for count in found.counts):
        return bool(found.scores) or sheet.says("REVIEWS")
    is_bracketed = bool(found.counts) and all(
        sheet.class_beside(count, -1) == "OPEN" for count in found.counts
    )
    is_ranked = len(found.scores) == len(found.counts) > 1 and bool(sheet.anywhere("RANK"))
    is_from = bool(found.counts) and all(count.has("FROM") for count in found.counts)
    is_mean = any(score.number % 1 for score in found.scores)
    return is_ranked or ((is_bracketed or (is_from and is_mean)) and bool(found.scales))


def _scale(sheet: Sheet, found: _Sorted) -> float:
    tops = set()
    for figure in found.scales:
        value = sheet.take(figure, "SLASH", "OUT_OF", "ON", "FROM").value
        if isinstance(value, Range) and getattr(value.low, "value", None) != 1:
            raise Unreadable("I only know scales that start at 1.", figure.span)
        top = value.high if isinstance(value, Range) else value
        tops.add(whole_count(sheet, Figure(*figure.span, top, frozenset())))
    # Beside `9/10`, a bare `4.5 stars` is out of five.
    unscaled = [
        score for score in found.scores if score.kind == "star" and sheet.beside(score, 1) not in found.scales
    ]
    if not tops or (unscaled and found.is_out_of):
        tops.add(USUAL_SCALE)
    if len(tops) > 1 or min(tops) < 2:
        raise Unreadable("The ratings need one scale, from 1 up to 2 or more.", found.scales[-1].span)
    return tops.pop()


def _score(sheet: Sheet, figure: Figure, scale: float) -> float:
    sheet.take(figure, "WITH", "FOR", "ON")
    if figure.amount is None or figure.kind not in ("", "star"):
        raise Unreadable(f"{sheet.quoted(figure)} isn't a rating.", figure.span)
    value = measure(figure.amount)[0]
    if not 1 <= value <= scale:
        out_of_ten = sheet.edited(figure.value.span, f"{value:g}/10")
        raise Unreadable(
            f"A rating of {value:g} isn't on a scale of 1 to {scale:g}.", figure.span, out_of_ten
        )
    return value


def _size(sheet: Sheet, count: Figure) -> float:
    noun = noun_of(sheet, count)
    is_other_thing = noun is not None and noun.type == "NAME" and noun.is_plural
    if noun and is_other_thing and not (_counts_reviews(sheet, count) or count.has("FROM", "BY")):
        raise Unreadable(f"I need a number of reviews, not of {sheet.quoted(noun)}.", noun.span)
    sheet.take(count, *_COUNT_MARKS)
    is_dated = count.has("IN") or sheet.class_beside(count, -1) == "OPEN"
    if (
        is_dated
        and dates.as_date(count.value)
        and 0 <= sheet.now.year - count.number < _RECENT_YEARS
        and not _counts_reviews(sheet, count)
    ):
        as_count = sheet.edited(count.value.span, f"{sheet.typed(count.value)} reviews")
        raise Unreadable(
            f"{sheet.quoted(count.value)} could be a year or a number of reviews.", count.span, as_count
        )
    return whole_count(sheet, count)


def _typical(sheet: Sheet, found: _Sorted) -> Figure | None:
    """The score called typical; or, where one score has no count, the one called an average."""
    cues = ("TYPICAL", "PRIOR", *("AVERAGE", "MEAN") * (len(found.scores) > len(found.counts) > 0))
    for word in (word for cue in cues for word in reversed(sheet.words(cue))):
        figures = sheet.clause_of(word).figures
        near = figures if len(figures) == 1 else [figure for figure in figures if figure.start > word.start]
        if near and near[0] in found.scores and not any(figure in found.counts for figure in near):
            sheet.use([word])
            return near[0]
    return None


def _name(sheet: Sheet, first: Figure) -> str:
    words: list[Word] = []
    for distance in range(1, 7):
        part = sheet.beside(first, -distance)
        if not isinstance(part, Word) or part.type in _BEFORE_A_NAME:
            break
        if part.type == "NAME" or (sheet.typed(part) == "A" and not words):
            words.insert(0, part)
        elif words:
            break
    return spelled(sheet, words[-2:])


def _is_histogram(sheet: Sheet, found: _Sorted, names: list[str]) -> bool:
    pairs = list(zip(found.scores, found.counts, strict=True))
    stars = {score.number for score in found.scores if score.kind == "star" and score.number % 1 == 0}
    if len(pairs) < 2 or len(stars) < len(pairs) or found.is_out_of or all(names):
        return False
    if all(sheet.beside(count, 1) is score for score, count in pairs):
        return True  # `6 five-star reviews`
    if sheet.anywhere("RANK", "OR"):
        return False
    if any(count.has("FROM", "WITH") and count.start > score.start for score, count in pairs):
        raise Unreadable(
            "I can't tell whether these are one item's reviews or several items.", pairs[1][0].span
        )
    return True


def _items(sheet: Sheet, found: _Sorted, scale: float) -> list[Item]:
    means = [_score(sheet, score, scale) for score in found.scores]
    sizes = [_size(sheet, count) for count in found.counts]
    if not means and sizes == [0]:
        return [Item("", None, 0)]
    if len(sizes) == len(means) + 1 > 2 and sizes[0] == sum(sizes[1:]):
        del found.counts[0], sizes[0]  # `8 reviews: five 5-star, three 4-star`
    if len(means) == 1 and not sizes:
        offers = (f"{means[0]:g}/{scale:g} from {size} reviews" for size in (3, 100))
        cause = f"{means[0]:g} from how many reviews? The fewer, the less it counts."
        raise Unreadable(cause, found.scores[0].span, *offers)
    if len(means) != len(sizes) or not means:
        raise Unreadable("Each rating needs its number of reviews, and each number its rating.")
    pairs = [
        sorted(pair, key=lambda figure: figure.start) for pair in zip(found.scores, found.counts, strict=True)
    ]
    if any(earlier[1].start > later[0].start for earlier, later in pairwise(pairs)):
        raise Unreadable("I can't tell which number of reviews goes with which rating.", found.counts[0].span)
    names = [_name(sheet, first) for first, _ in pairs]
    if _is_histogram(sheet, found, names):
        stars = sum(mean * size for mean, size in zip(means, sizes, strict=True))
        return [Item("", stars / sum(sizes) if stars else None, sum(sizes))]
    if not all(names) or len(set(names)) < len(names):
        names = [f"#{index + 1}" for index in range(len(names))]
    return [
        Item(name, mean if size else None, size) for name, mean, size in zip(names, means, sizes, strict=True)
    ]


def read_reviews(sheet: Sheet) -> Reviews | None:
    found = _Sorted()
    for figure in sheet.untaken_figures():
        role = (
            found.scales
            if _is_scale(sheet, figure)
            else found.scores
            if _is_score(sheet, figure)
            else found.counts
        )
        role.append(figure)
    if not _is_about_ratings(sheet, found):
        return None
    scale = _scale(sheet, found)
    if typical := _typical(sheet, found):
        found.scores.remove(typical)
    sheet.use(sheet.words("AVERAGE", "MEAN", "ALL", "OR", "ANOTHER"))
    usual = _score(sheet, typical, scale) if typical else None
    return Reviews(_items(sheet, found, scale), scale, usual)
