"""Words with several senses, told apart by their neighbours: `last` in `will it last` and `the last 20`."""

from collections.abc import Callable

from grammar.nodes import Word
from grammar.vocabulary import LOOSE_DATES, TWO_PART_UNITS, UNITS, UnitName

NUMERALS = frozenset({"DIGITS", "ONES", "TEENS", "TENS"})
NUMBER_ENDS = NUMERALS | {"SCALE", "HUNDRED", "AND_A_HALF"}
_AMOUNT_STARTS = NUMERALS | {"MONEY", "HALF", "REPEATS", "NEGATIVE"}
_AMOUNT_ENDS = NUMBER_ENDS | {"UNIT", "MONEY", "PERCENT", "PER_UNIT", "CLOSE", "VARIABLE", "NOUN"}
_DATE_LINKS = frozenset({"IN", "BY", "SINCE", "UNTIL", "BEFORE", "AFTER", "THROUGH", "EDGE", "FROM", "ON"})
_BREAKS = frozenset({"", "PAUSE", "STOP", "QUERY", "COLON"})
_DETERMINERS = frozenset({"the", "my", "our", "your", "his", "their", "these", "those"})
_NOUNS = frozenset(
    {"NAME", "TRIAL", "PEOPLE", "REVIEWS", "POINTS", "STEPS", "OPTIONS", "HAPPENS", "SHARES", "SAMPLE", "TEST"}
    | {"TOOK", "RATE", "ALIVE", "DEAD", "REACHES", "CHANCE", "TERM", "COUNTS", "CLAIM"}
)
_NOTHING = Word(-1, -1, "", "")


class Place:
    """A word among its neighbours: `at[-1]` is the word before it."""

    def __init__(self, done: list[Word], coming: list[Word], text: str, arithmetic: bool) -> None:
        self.done, self.coming, self.text, self.arithmetic = done, coming, text, arithmetic

    def __getitem__(self, offset: int) -> Word:
        words, index = (self.done, offset) if offset < 0 else (self.coming, -1 - offset)
        return words[index] if -index <= len(words) else _NOTHING

    def touches(self, offset: int) -> bool:
        """Whether nothing stands between the word at `offset` and the one after it."""
        return self[offset].end == self[offset + 1].start

    def follows_number(self) -> bool:
        return self[-1].type in NUMBER_ENDS and not self[0].filler

    def amount_at(self, offset: int) -> bool:
        word, following = self[offset], self[offset + 1]
        if word.type == "A":
            return following.type in ("UNIT", "SCALE", "HUNDRED")
        return word.type in _AMOUNT_STARTS or (word.type == "MINUS" and self.touches(offset))

    def absorb(self, count: int = 1) -> None:
        """Makes the following words part of this one."""
        word = self.coming.pop()
        for _ in range(count):
            word.end = self.coming.pop().end
        self.coming.append(word)

    def typed(self) -> str:
        return self.text[self[0].start : self[0].end]


def is_year(word: Word) -> bool:
    return word.type == "DIGITS" and len(word.key) == 4 and word.key.isdigit() and 1000 <= word.value <= 2200


def _unit(at: Place) -> str:
    word, before = at[0], at[-1]
    if word.key == "s" and is_year(before) and before.value % 10 == 0 and at.touches(-1):
        return "VAGUE"
    if word.key == "t" and at.typed() == "T" and at.touches(-1) and before.type == "DIGITS":
        word.value = 1e12
        return "SCALE"
    if word.key == "w" and at.typed() == "W" and any(_is_power(other) for other in at.done + at.coming):
        word.value = UNITS["watt"]
    if at.typed() in ("mW", "Mb", "Gb", "Tb", "Kb"):
        return "SYMBOL"
    if word.key in ("pound", "pounds") and any(other.key == "£" for other in at.done + at.coming):
        word.value = UNITS["sterling"]
        return "MONEY"
    if at.follows_number() or (before.type == "MORE" and at[-2].type in NUMBER_ENDS):
        return "UNIT"
    if word.key == "second" and before.type != "A":
        return "NEXT"
    if before.type in ("ANOTHER", "NEXT", "PAST", "WITHIN") and word.key == word.value.singular:
        at.done.append(Word(word.start, word.start, "IMPLIED_ONE", ""))
        return "UNIT"
    is_everyday_word = len(word.key) == 1 or word.key in ("ha", "stone", "yard", "foot", "mi", "mo", "gal")
    return "NAME" if is_everyday_word and before.type not in ("IN", "CLOSE", "A") else "UNIT"


def _is_power(word: Word) -> bool:
    return isinstance(word.value, UnitName) and word.value.kind in ("power", "energy")


def _scale(at: Place) -> str:
    if len(at[0].key) > 1:
        return "SCALE" if at[-1].type in NUMBER_ENDS | {"A", "HALF"} or at[0].key != "grand" else "NAME"
    return "SCALE" if at.follows_number() and (at.touches(-1) or at[0].key == "k") else "NAME"


def _name(at: Place) -> str:
    word = at[0]
    if word.key == "m" and (at.follows_number() or at[-1].type in ("MORE", "IN")):
        if at.typed() == "M":
            word.value = 1e6
            return "SCALE"
        return "LETTER_M"
    if word.key == "times" or (word.key == "x" and (at[-1].type in _AMOUNT_ENDS or at.arithmetic)):
        is_count = at[-1].type in NUMBER_ENDS | {"MORE", "NO"} or at.arithmetic
        return "TIMES" if is_count else "TRIAL" if word.key == "times" else "MULTIPLY"
    if word.key == "x" and at[1].type == "DIGITS":
        return "MULTIPLY"
    if word.key in ("st", "nd", "rd", "th") and at[-1].type == "DIGITS" and at.touches(-1):
        return "ORDINAL"
    if word.key in ("birthday", "anniversary") and at[-1].type == "ORDINAL":
        at.done.pop()
        word.value = UNITS["year"]
        return "UNIT"
    if word.key in ("everyone", "here") or not at.touches(0):
        return "NAME"
    # GPT-4, B737, v2
    if at[1].type == "DIGITS" and at[1].key.isdigit() and not (at.touches(1) and at[2].type == "UNIT"):
        at.absorb()
    elif at[1].key == "-" and at.touches(1) and at[2].type == "DIGITS" and not at.arithmetic:
        at.absorb(2)
    word.key = at.typed().lower()
    return "NAME"


def _time(at: Place) -> str:
    return "TIMES" if at[0].key == "time" and at.follows_number() else "TRIAL"


def _last(at: Place) -> str:
    is_adjective = at[0].filler in _DETERMINERS or at[-1].type in _BREAKS | {"OF", "OUT_OF", "IN", "OVER", "SINCE"}
    is_adverb = at[1].key.endswith("ed") or at[1].type in ("HAPPENS", "TOOK") or at[1].side is not None
    return "PAST" if is_adjective or is_adverb or at[-1].key in ("'s", "its", "her") else "CONTINUES"


def _past(at: Place) -> str:
    is_preposition = at[0].key == "past" and at[0].filler not in _DETERMINERS and at[-1].type not in _BREAKS
    is_preposition &= at[-1].type not in ("OF", "OUT_OF", "IN", "OVER", "FOR")
    return "ABOVE" if is_preposition and (at.amount_at(1) or at[1].type in ("MONTH", "EDGE")) else "PAST"


def _relative(at: Place) -> str:
    """`the last year` is a length of time, where `last year` is a date."""
    word = at[0]
    grain, offset = word.value
    if offset and word.key != "yesterday" and (word.filler == "the" or at[-1].type in ("WITHIN", "IN", "OVER")):
        at.done.append(Word(word.start, word.start, "NEXT" if offset > 0 else "PAST", ""))
        at.done.append(Word(word.start, word.start, "IMPLIED_ONE", ""))
        word.value = UNITS[grain]
        return "UNIT"
    return "RELATIVE"


def _over(at: Place) -> str:
    if at[1].type in ("NEXT", "PAST", "LAST") or (at[1].type == "RELATIVE" and at[1].filler == "the"):
        return "IN"
    if at.amount_at(1) or at[1].type in ("ANOTHER", "NAME"):
        return "OVER"
    return "ENDS"


def _limit(at: Place) -> str:
    """`at most 8y` leads its amount; `8y at most` trails it."""
    word = at[0]
    upper = word.type in ("AT_MOST", "MAX")
    if word.key in ("min", "max") and at[1].type == "OPEN" and (at.touches(0) or not at.follows_number()):
        return "FUNCTION"
    if word.key == "min" and (at.follows_number() or at[-1].type in ("MORE", "IN")):
        word.value = UNITS["minute"]
        return "UNIT"
    if at.amount_at(1) or at[1].type in _DATE_LINKS | {"ANOTHER", "MONTH", "CALENDAR", "WITHIN"}:
        if at[1].type != "IN" or at[-1].type not in _AMOUNT_ENDS | {"TIMES", "REPEATS"}:
            return "ABOVE" if word.key == "tops" else "AT_MOST" if upper else "AT_LEAST"
    if at[-1].type in _AMOUNT_ENDS | {"MORE", "TOTAL", "TIMES", "REPEATS", "LETTER_M", "YEAR", "MONTH"}:
        return "OR_LESS" if upper else "OR_MORE"
    return "BOUND" if upper and word.key != "up to" else "AT_MOST" if upper else "AT_LEAST"


def _minus(at: Place) -> str:
    word, after_amount = at[0], at[-1].type in _AMOUNT_ENDS | {"LETTER_M"}
    if after_amount and at.touches(-1) and at.touches(0) and at[1].type in ("DIGITS", "MONEY"):
        return "TO" if word.key == "–" else "DASH"
    if at.arithmetic and (after_amount or at.touches(0) or at[-1].type in ("OPEN", "TO", "MULTIPLY", "MINUS")):
        return "MINUS"
    if (at.touches(0) or word.key == "minus") and at[1].type in NUMERALS | {"MONEY"}:
        return "NEGATIVE"
    joins_amounts = after_amount and at[1].type in ("DIGITS", "MONEY") and at[2].type != "PERCENT"
    return "MINUS" if joins_amounts or word.key == "minus" else "PAUSE" if after_amount else "COLON"


def _plus(at: Place) -> str:
    if at[-1].type in _AMOUNT_ENDS | {"LETTER_M"} and at.touches(-1) and not at.amount_at(1):
        return "PLUS" if at.arithmetic and at[1].type in ("OPEN", "VARIABLE", "FUNCTION") else "OR_MORE"
    return "PLUS"


def _asterisk(at: Place) -> str:
    """Multiplication, a power, a star, or Markdown's emphasis."""
    if at[0].key != "*":
        return "MULTIPLY"
    run = 1
    while at[run].key == "*" and at.touches(run - 1):
        run += 1
    ends_operand = at[-1].type in _AMOUNT_ENDS | {"LETTER_M"}
    starts_operand = at.amount_at(run) or at[run].type in ("OPEN", "VARIABLE", "MINUS", "SHAPE", "BETWEEN")
    starts_operand |= at[run].type in ("FUNCTION", "MIN", "MAX")
    spaced = not at.touches(-1) and not at.touches(run - 1)
    at.absorb(run - 1)
    if ends_operand and starts_operand:
        return {1: "MULTIPLY", 2: "POWER"}.get(run, "SYMBOL")
    if run == 1 and at[-1].type == "DIGITS" and at.touches(-1) and at[1].type in ("FROM", "WITH", "COLON", "REVIEWS"):
        return "STAR"
    is_emphasis = run > 1 or not (spaced or (at.touches(-1) and at.touches(0) and at[1].type != "QUERY"))
    return "FILLER" if is_emphasis or not at.done else "MULTIPLY"


def _per(at: Place) -> str:
    """`per year`, `/yr` and, in arithmetic, `a day` and `per guest` become one word."""
    word, following = at[0], at[1]
    if word.type == "A" and not (at.arithmetic and at[-1].type in _AMOUNT_ENDS):
        return "A"
    if following.type in ("UNIT", "MONEY") or following.key == "min":
        word.value = following.value or UNITS["minute"]
    elif at.arithmetic and following.type in _NOUNS and word.type != "A":
        word.value = following.key
    else:
        return word.type
    at.absorb()
    return "PER_UNIT"


def _and(at: Place) -> str:
    if at[1].type == "A" and at[2].type == "HALF":
        at.absorb(2)
        return "AND_A_HALF"
    if at[-1].type in ("HUNDRED", "SCALE") and at[-2].type != "DIGITS" and at[1].type in NUMERALS - {"DIGITS"}:
        inside_between = any(at[-back].type == "BETWEEN" for back in (2, 3, 4))
        return "AND" if inside_between or at[2].type in ("HUNDRED", "SCALE") else "ALSO"
    return "ALSO" if _is_second_part(at, 1) and at[-3].type != "BETWEEN" else "AND"


def _is_second_part(at: Place, offset: int) -> bool:
    """Whether the amount at `offset` finishes the one before, as in `2y 6mo`."""
    number, unit = at[offset], at[offset + 1]
    if at[-1].type != "UNIT" or number.type not in NUMERALS:
        return False
    smaller = TWO_PART_UNITS.get(at[-1].value.key, {})
    spelled = {"min": "minute", "m": "minute" if "minute" in smaller else "month", "in": "inch"}
    key = unit.value.key if unit.type == "UNIT" else spelled.get(unit.key)
    return key in smaller and number.value < smaller[key]


def _numeral(at: Place) -> str:
    word = at[0]
    if _is_second_part(at, 0) and not word.filler:
        if at[1].key == "in":
            at[1].type, at[1].value = "UNIT", UNITS["inch"]
        at.done.append(Word(word.start, word.start, "ALSO", ""))
    elif word.type != "DIGITS":
        if at[-1].type == "SCALE" and at[-2].type != "DIGITS" and at[1].type == "HUNDRED":
            at.done.append(Word(word.start, word.start, "ALSO", ""))
    elif word.key.isdigit():
        return _in_date(at)
    return word.type


def _in_date(at: Place) -> str:
    word = at[0]
    if is_year(word) and at[-1].key in LOOSE_DATES:
        at[-1].type = "VAGUE"
    ordinal = int(at[1].key in ("st", "nd", "rd", "th") and at.touches(0))
    if len(word.key) == 4 and at[1].type not in ("UNIT", "SCALE", "PERCENT"):
        if at[-1].type in ("PAUSE", "OF") and at[-2].type == ("DAY" if at[-1].key == "," else "MONTH"):
            at.done.pop()
        return "YEAR" if at[-1].type in ("MONTH", "DAY") else "DIGITS"
    if len(word.key) <= 2:
        of = int(bool(ordinal) and at[2].type == "OF")
        before_month = at[1 + ordinal + of].type == "MONTH" and at[-1].type != "MONTH"
        after_month = at[-1].type == "MONTH" and at[-2].type != "DAY" and at[1].type not in ("UNIT", "PERCENT")
        if before_month or after_month:
            at.absorb(ordinal + of * before_month)
            return "DAY"
    return "DIGITS"


def _month(at: Place) -> str:
    is_date = at[-1].type in _DATE_LINKS | {"DAY", "ABOVE", "TO", "BETWEEN", "PAST"} or at[1].type == "DIGITS"
    if is_date and at[1].key == "." and at[2].type == "DIGITS":
        at.absorb()
    return "MONTH" if is_date or at[0].key not in ("may", "march", "mar", "jan") else "NAME"


def _no(at: Place) -> str:
    """`no` is an outcome in `7 yes, 3 no`, and otherwise a count of zero."""
    is_outcome = at.follows_number() or at[1].type in _BREAKS | {"DIGITS", "CLOSE"}
    return "NAME" if at[0].key == "no" and is_outcome else "NO"


def _colon(at: Place) -> str:
    both_numbers = at[-1].type == "DIGITS" and at[1].type == "DIGITS"
    return "RATIO_COLON" if both_numbers and at.touches(-1) == at.touches(0) else "COLON"


def _chance(at: Place) -> str:
    if at[0].key == "p" and at.touches(0) and at[1].type == "DIGITS":
        at[0].value = at[1].value
        at.absorb()
        return "P_NUMBER"
    if at[1].type == "OPEN" and (at.touches(0) or at[0].key in ("p", "pr")):
        at.absorb()
        return "P_OPEN"
    return "CHANCE"


def _around(at: Place) -> str:
    """`around 5 years` is a hedge; `still around` is survival."""
    return "FILLER" if at.amount_at(1) and at[-1].type not in ("BEEN", "CONTINUES") else "CONTINUES"


def _era(at: Place) -> str:
    return "ERA" if at[-1].type == "DIGITS" else "GIVEN" if at[0].key == "bc" else "NAME"


def _shape(at: Place) -> str:
    return "SHAPE" if at.amount_at(1) or at[1].type in ("OPEN", "BETWEEN") else "NAME"


def _against(at: Place) -> str:
    """`4:1 against` and `odds against`, but not `against Leeds`."""
    if at[-1].type == "CHANCE":
        return "NOT"
    is_odds = at[-1].type in NUMERALS and at[-2].type in ("RATIO_COLON", "TO", "SLASH", "DASH")
    return "AGAINST" if is_odds or at[1].type in _BREAKS else "WITH"


def _equals(at: Place) -> str:
    return "EXACTLY" if at[-1].type == "P_OPEN" else "EQUALS"


_BY_CLASS: dict[str, Callable[[Place], str]] = {
    **dict.fromkeys(("AT_MOST", "AT_LEAST", "MAX", "MIN"), _limit),
    **dict.fromkeys(("PER", "SLASH", "A"), _per),
    **dict.fromkeys(NUMERALS, _numeral),
    "AGAINST": _against,
    "AND": _and,
    "CHANCE": _chance,
    "COLON": _colon,
    "EQUALS": _equals,
    "ERA": _era,
    "LAST": _last,
    "MINUS": _minus,
    "MONTH": _month,
    "MULTIPLY": _asterisk,
    "NAME": _name,
    "NO": _no,
    "OVER": _over,
    "PAST": _past,
    "PLUS": _plus,
    "RELATIVE": _relative,
    "SCALE": _scale,
    "SHAPE": _shape,
    "TRIAL": _time,
    "UNIT": _unit,
}


def settle(words: list[Word], text: str, *, arithmetic: bool) -> list[Word]:
    """Gives each word the one class that it has in this message."""
    at = Place([], words[::-1], text, arithmetic)
    while at.coming:
        word = at.coming[-1]
        sense = _around if word.key == "around" else _BY_CLASS.get(word.type)
        if sense:
            word.type = sense(at)
        if arithmetic and at[-1].type in _AMOUNT_ENDS | {"LETTER_M"}:
            if word.type == "OF" and at[1].type in _NOUNS | {"THEY"}:
                word.type = "NOUN"
            elif word.type in _NOUNS - {"CHANCE", "CLAIM"} or at[-1].key == "of":
                word.type = "NOUN"
            elif word.type == "CHANCE" and at[1].type in ("MULTIPLY", "SLASH"):
                word.type = "NOUN"
        at.coming.pop()
        if word.type != "FILLER":
            at.done.append(word)
    return at.done
