"""Star ratings: means with their numbers of reviews, or a histogram."""

from dataclasses import dataclass

from bot.reading.measures import measure, noun_of, whole_count
from bot.reading.naming import spelled
from bot.reading.sheet import Sheet
from grammar.nodes import Figure, Unreadable, Word

USUAL_SCALE = 5
_SCORE_WORDS = ("RATED", "STAR", "AVERAGE", "TYPICAL", "MEAN")
_COUNT_MARKS = ("FROM", "WITH", "BY", "ON", "OVER", "AFTER", "IN", "OUT_OF", "MULTIPLY", "FOR", "TOTAL")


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


def _counts_reviews(sheet: Sheet, figure: Figure) -> bool:
    after = [sheet.class_beside(figure, offset) for offset in (1, 2)]
    word = sheet.word_after(figure)
    is_named = after[0] in ("REVIEWS", "PEOPLE") or after == ["NAME", "REVIEWS"]
    return figure.kind == "" and (
        is_named
        or (
            word is not None
            and word.key == "rating"
            and figure.amount is not None
            and figure.amount.value == 1
        )
    )


def _is_scale(sheet: Sheet, figure: Figure, previous: Figure | None) -> bool:
    if sheet.class_beside(figure, -1) == "SCALE_OF" or "SCALE_OF" in (
        sheet.class_beside(figure, offset) for offset in (1, 2)
    ):
        return True
    follows_score = previous is not None and sheet.beside(figure, -1) is previous
    return follows_score and figure.has("SLASH", "OUT_OF", "OF") and not _counts_reviews(sheet, figure)


def _scale(sheet: Sheet, scales: list[Figure]) -> float:
    tops = set()
    for figure in scales:
        sheet.take(figure, "SLASH", "OUT_OF", "ON", "FROM")
        low, high = getattr(figure.value, "low", None), getattr(figure.value, "high", figure.value)
        if low is not None and getattr(low, "value", None) != 1:
            raise Unreadable("I only know scales that start at 1.", figure.span)
        tops.add(whole_count(sheet, Figure(*figure.span, high, frozenset())))
    if len(tops) > 1 or min(tops, default=USUAL_SCALE) < 2:
        raise Unreadable("The ratings need one scale, from 1 up to 2 or more.", scales[-1].span)
    return tops.pop() if tops else USUAL_SCALE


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


def _name(sheet: Sheet, first: Figure) -> str:
    words: list[Word] = []
    for distance in range(1, 7):
        part = sheet.beside(first, -distance)
        if not isinstance(part, Word) or part.type in (
            "PAUSE",
            "STOP",
            "RANK",
            "OR",
            "CLOSE",
            "QUERY",
            "REVIEWS",
            "AND",
        ):
            break
        if part.type == "NAME" or (sheet.typed(part) == "A" and not words):
            words.insert(0, part)
        elif words:
            break
    return spelled(sheet, words[-2:])


def _is_histogram(sheet: Sheet, pairs: list[tuple[Figure, Figure]], names: list[str], scaled: bool) -> bool:
    stars = [
        score.amount.value
        for score, _ in pairs
        if score.amount and score.kind == "star" and score.amount.is_whole
    ]
    if len(pairs) < 2 or len(set(stars)) < len(pairs) or scaled or all(names):
        return False
    if all(count.start < score.start and sheet.beside(count, 1) is score for score, count in pairs):
        return True  # `6 five-star reviews`
    is_comparison = sheet.says("RANK", "OR") or sheet.asks("RANK", "OR")
    if not is_comparison and any(
        count.has("FROM", "WITH") and count.start > score.start for score, count in pairs
    ):
        raise Unreadable(
            "I can't tell whether these are one item's reviews or several items.", pairs[1][0].span
        )
    return not is_comparison


def _typical(sheet: Sheet, scores: list[Figure], counts: list[Figure]) -> Figure | None:
    for cue in ("TYPICAL", "PRIOR", "AVERAGE", "MEAN")[: 4 if len(scores) > len(counts) else 2]:
        for word in reversed(sheet.words(cue)):
            clause = sheet.clause_of(word)
            after = [figure for figure in clause.figures if figure in scores and figure.start > word.start]
            alone = (
                [figure for figure in clause.figures if figure in scores] if len(clause.figures) == 1 else []
            )
            if (found := after or alone) and not any(
                figure in counts for figure in clause.figures if figure.start > word.start
            ):
                sheet.use([word])
                return found[0]
    return None


def read_reviews(sheet: Sheet, figures: list[Figure]) -> Reviews | None:
    scales: list[Figure] = []
    scores: list[Figure] = []
    counts: list[Figure] = []
    for previous, figure, following in zip([None, *figures], figures, [*figures[1:], None], strict=False):
        before = sheet.class_beside(figure, -1)
        if _is_scale(sheet, figure, previous):
            scales.append(figure)
        elif _counts_reviews(sheet, figure) or figure.kind == "times" or figure.has("MULTIPLY"):
            counts.append(figure)
        elif (
            figure.kind == "star"
            or (
                following is not None
                and _is_scale(sheet, following, figure)
                and sheet.beside(figure, 1) is following
            )
            or (figure.amount is not None and figure.amount.form == "decimal" and figure.amount.scale == 1)
            or before in _SCORE_WORDS
            or (sheet.clause_of(figure).has(*_SCORE_WORDS) and before == "BE")
        ):
            scores.append(figure)
        else:
            counts.append(figure)
    is_bracketed = bool(scales and counts) and all(
        sheet.class_beside(count, -1) == "OPEN" for count in counts
    )
    is_bracketed |= len(scores) == len(counts) > 1 and (sheet.says("RANK") or sheet.asks("RANK"))
    has_reviews = any(_counts_reviews(sheet, count) for count in counts) and (
        bool(scores) or sheet.says("REVIEWS")
    )
    if not (
        is_bracketed or has_reviews or sheet.says("STAR", "RATED") or any(f.kind == "star" for f in figures)
    ):
        return None
    scale = _scale(sheet, scales)
    unscaled = [score for score in scores if score.kind == "star" and sheet.beside(score, 1) not in scales]
    if unscaled and scale != USUAL_SCALE and any(figure.has("SLASH", "OUT_OF") for figure in scales):
        raise Unreadable("The ratings need one scale.", unscaled[0].span)
    typical_figure = _typical(sheet, scores, counts)
    typical = _score(sheet, typical_figure, scale) if typical_figure else None
    scores = [score for score in scores if score is not typical_figure]
    sheet.use(sheet.words("AVERAGE", "MEAN", "ALL"))
    means = [_score(sheet, score, scale) for score in scores]
    for count in counts:
        noun = noun_of(sheet, count)
        if (
            noun
            and noun.type == "NAME"
            and noun.is_plural
            and not (_counts_reviews(sheet, count) or count.has("FROM", "BY"))
        ):
            raise Unreadable(f"I need a number of reviews, not of {sheet.quoted(noun)}.", noun.span)
    sizes = [whole_count(sheet, sheet.take(count, *_COUNT_MARKS)) for count in counts]
    if not scores and sizes == [0]:
        return Reviews([Item("", None, 0)], scale, typical)
    if len(sizes) == len(means) + 1 > 2 and sizes[0] == sum(sizes[1:]):
        counts, sizes = counts[1:], sizes[1:]  # `8 reviews: five 5-star, three 4-star`
    if len(means) != len(sizes) or not means:
        if len(means) == 1 and not sizes:
            offers = (f"{means[0]:g}/{scale:g} from {size} reviews" for size in (3, 100))
            raise Unreadable(
                f"{means[0]:g} from how many reviews? The fewer, the less it counts.", scores[0].span, *offers
            )
        raise Unreadable(
            "Each rating needs its number of reviews, and each number its rating.",
            None,
            "4.4/5 from 286 reviews",
        )
    pairs = list(zip(scores, counts, strict=True))
    ordered = [sorted(pair, key=lambda figure: figure.start) for pair in pairs]
    if any(earlier[1].start > later[0].start for earlier, later in zip(ordered, ordered[1:], strict=False)):
        raise Unreadable("I can't tell which number of reviews goes with which rating.", counts[0].span)
    names = [_name(sheet, pair[0]) for pair in ordered]
    if _is_histogram(sheet, pairs, names, any(f.has("SLASH", "OUT_OF") for f in scales)):
        total = sum(sizes)
        mean = sum(star * size for star, size in zip(means, sizes, strict=True)) / total if total else None
        return Reviews([Item("", mean, total)], scale, typical)
    names = (
        names
        if all(names) and len(set(names)) == len(names)
        else [f"#{index + 1}" for index in range(len(names))]
    )
    return Reviews(
        [
            Item(name, mean if size else None, size)
            for name, mean, size in zip(names, means, sizes, strict=True)
        ],
        scale,
        typical,
    )
