"""Text into words. Here only typography counts: which characters, and which of them touch."""

import re
import unicodedata
from fractions import Fraction
from functools import cache

import lark

from grammar.nodes import Token, Unreadable
from grammar.sources import source
from grammar.vocabulary import WORDS, Weight

# One character for one, so that spans stay true to what was typed.
_LOOKALIKES = {
    **dict.fromkeys("−‐‑‒﹣", "-"),
    **dict.fromkeys("’‘ʼ′´", "'"),
    **dict.fromkeys("✕✖⨯", "×"),
    **dict.fromkeys("∗⋅", "*"),
    **dict.fromkeys("⁄∕", "/"),
    "⩾": "≥",
    "⩽": "≤",
    "―": "—",
}
_KEPT = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_DECORATION = frozenset("`\"'“”„«»_•\\{}")
_SUPERSCRIPT_DIGITS = str.maketrans(_KEPT, "0123456789-")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_SPACED_DIGITS = re.compile(r"(?<![\w.,:/])(?<!\d )[1-9]\d{0,2}( \d{3})+(?![\d,]?\d| \d)")


@cache
def _tokenizer() -> lark.Lark:
    return lark.Lark(source("tokens.lark"), parser=None, lexer="basic")


def _plain_character(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if unicodedata.category(character) in ("Cf", "Cc", "Mn", "Me", "Cs") and character != "\n":
        return " "
    folded = unicodedata.normalize("NFKC", character)
    return folded if len(folded) == 1 and character not in _KEPT else character


def spellings(text: str) -> list[str]:
    """The text in plain characters, each in its place. `48 500` may be one number or two, and `48 000` is one."""
    plain = text if text.isascii() and text.isprintable() else "".join(map(_plain_character, text))
    joined = _SPACED_DIGITS.sub(lambda found: found[0].replace(" ", ","), plain)
    apart = _SPACED_DIGITS.sub(lambda found: found[0].replace(" ", "," if " 0" in found[0] else " "), plain)
    return list(dict.fromkeys([apart, joined]))


def _word(kind: str, key: str, start: int, end: int, value: object = None) -> Token:
    return Token(kind, value, key, start, end, 0)


def _respelt(cause: str, text: str, start: int, end: int, readings: list[str]) -> Unreadable:
    return Unreadable(cause, (start, end), *(text[:start] + reading + text[end:] for reading in readings))


def _numbers(typed: str, start: int, end: int, text: str) -> list[Token]:
    """One number, or the list in `3,5,8`."""
    if ("," not in typed and typed.count(".") < 2) or _THOUSANDS.fullmatch(typed):
        return [_word("DIGITS", typed, start, end, float(typed.replace(",", "")))]
    pieces = typed.split(",")
    is_list = len(pieces) > 2 or (len(pieces) == 2 and "." in pieces[0] and "." in pieces[1])
    looks_grouped = any(re.fullmatch(r"0\d+(\.\d+)?", piece) for piece in pieces)
    if is_list and not looks_grouped and all(piece.count(".") < 2 for piece in pieces):
        words = []
        for piece in pieces:
            stop = start + len(piece)
            words += [_word("DIGITS", piece, start, stop, float(piece)), _word("COMMA", ",", stop, stop + 1)]
            start = stop + 1
        return words[:-1]
    if len(pieces) == 2:
        readings = [typed.replace(".", "").replace(",", "."), ", ".join(pieces)]
        cause = f"“{typed}” could be {readings[0]} or two numbers. Use a point for decimals."
    else:
        readings = [re.sub("[.,]", "", typed), ", ".join(pieces)]
        cause = f"The digits of “{typed}” aren't grouped in a way I can be sure of."
    raise _respelt(cause, text, start, end, readings)


def _slashed_date(typed: str, start: int, end: int, text: str) -> list[Token]:
    first, second, year = map(int, re.split("[-/.]", typed))
    pairs = ((second, first), (first, second))
    readings = list(dict.fromkeys(f"{year}-{month:02}-{day:02}" for month, day in pairs if month <= 12))
    if len(readings) == 1:
        return [_word("CALENDAR", readings[0], start, end)]
    cause = f"“{typed}” could have the day or the month first." if readings else f"“{typed}” isn't a date."
    raise _respelt(cause, text, start, end, readings)


def _month_and_year(typed: str, start: int, end: int, _text: str) -> list[Token]:
    return [_word("CALENDAR", "-".join(reversed(typed.split("/"))), start, end)]


def _decade(typed: str, start: int, end: int, text: str) -> list[Token]:
    year = int(typed.strip("'s"))
    year += 0 if year > 100 else 1900 if year > 20 else 2000
    lead = re.search(r"(the )?((early|mid|late)[ -])?$", text[:start], re.IGNORECASE)
    cause = f"“{typed}” is a whole decade, and I need one date."
    raise _respelt(cause, text, lead.start() if lead else start, end, [str(year), str(year + 9)])


def _scientific(typed: str, start: int, end: int, _text: str) -> list[Token]:
    factor, _, power = typed.rpartition("×")
    spelling = f"{factor or 1}e{power[2:].translate(_SUPERSCRIPT_DIGITS)}"
    return [_word("DIGITS", spelling, start, end, float(spelling))]


def _fraction(typed: str, start: int, end: int, _text: str) -> list[Token]:
    spelled = typed if typed.isascii() else f"{typed[:-1]} {unicodedata.normalize('NFKC', typed[-1])}"
    *whole, part = spelled.replace("⁄", "/").split()
    return [_word("DIGITS", typed, start, end, sum(map(float, whole)) + float(Fraction(part)))]


def _exponent(typed: str, start: int, end: int, _text: str) -> list[Token]:
    exponent = typed.translate(_SUPERSCRIPT_DIGITS).replace("-", "", typed.count("⁻") - 1)
    return [_word("SYMBOL", "^", start, start), _word("DIGITS", exponent, start, end, float(exponent))]


def _symbol(typed: str, start: int, end: int, text: str) -> list[Token]:
    if typed == "'" and text[start - 1 : start].isdigit() and text[end : end + 1].isdigit():
        raise Unreadable("I don't read ' between digits. Write a height as 5 ft 10 in.", (start, end))
    return [] if typed in _DECORATION else [_word("SYMBOL", typed, start, end)]


_READERS = {
    "DIGITS": _numbers,
    "SLASHED": _slashed_date,
    "MONTH_YEAR": _month_and_year,
    "DECADE": _decade,
    "SCIENTIFIC": _scientific,
    "FRACTION": _fraction,
    "SUPERSCRIPT": _exponent,
    "SYMBOL": _symbol,
}


def defined_names(words: list[Token]) -> set[str]:
    """A word before `=`, or before `:` if it is used again."""
    keys = [word.key for word in words]
    return {
        word.key
        for word, following, value in zip(words, words[1:], words[2:], strict=False)
        if word.type == "WORD"
        and (following.key == "=" or (following.key == ":" and keys.count(word.key) > 1))
        if value.key not in ("how", "what", "?")
    }


def _starts_a_code(words: list[Token], index: int, names: set[str]) -> bool:
    """Whether digits belong to this word, as in `H5N1`, `GPT-4` and `#1` but not `x10` or `sub-4`."""
    word = words[index]
    rest = words[index + 1 : index + 3]
    rest = (
        rest[1:]
        if rest and rest[0].key == "-" and rest[0].start == word.end and word.type == "WORD"
        else rest
    )
    if not rest or rest[0].type != "DIGITS" or rest[0].start > word.end + (rest[0] is not words[index + 1]):
        return False
    if word.key in names or (
        index and words[index - 1].type == "DIGITS" and words[index - 1].end == word.start
    ):
        return False
    entry = WORDS.get(word.key + rest[0].key) or WORDS.get(word.key)
    is_name = not entry or (
        entry.weight <= Weight.CUE and entry.classes.keys() <= {"UNIT", "SCALE", "SIDED", "AFFECTED"}
    )
    return word.key == "#" or (word.type == "WORD" and is_name and word.key + rest[0].key not in WORDS)


def _joined(words: list[Token]) -> list[Token]:
    """Names keep their digits, and `five-year` reads as if spaced."""
    names, joined, index = defined_names(words), [], 0
    while index < len(words):
        word = words[index]
        following = (
            words[index + 1] if index + 1 < len(words) and words[index + 1].start == word.end else None
        )
        is_code = following and _starts_a_code(words, index, names)
        is_tight = bool(joined) and joined[-1].end == word.start and joined[-1].type in ("WORD", "DIGITS")
        index += 1
        if following and is_code:
            while index < len(words) and words[index].start == word.end and _goes_on_a_code(words, index):
                word.type, word.key, word.end = "WORD", word.key + words[index].key, words[index].end
                index += 1
        elif (
            following
            and word.key + following.key in WORDS
            and following.type == "DIGITS"
            and not _has_suffix(words, index)
        ):
            word.key, word.end, index = word.key + following.key, following.end, index + 1
        elif following and following.type == "WORD" and word.key == "@":
            index += 1
            continue
        elif word.key == "#" or (
            word.key == "-" and is_tight and following and following.type == "WORD" and not names
        ):
            continue
        joined.append(word)
    return joined


def _has_suffix(words: list[Token], index: int) -> bool:
    return (
        index + 1 < len(words)
        and words[index + 1].start == words[index].end
        and words[index + 1].type == "WORD"
    )


def _goes_on_a_code(words: list[Token], index: int) -> bool:
    is_inner_hyphen = words[index].key == "-" and words[index - 1].type == "WORD"
    return words[index].type in ("WORD", "DIGITS") or is_inner_hyphen


def lex(text: str) -> list[Token]:
    words: list[Token] = []
    for token in _tokenizer().lex(text):
        start, typed = token.start_pos or 0, token.lower()
        if reader := _READERS.get(token.type):
            words += reader(typed, start, start + len(token), text)
        else:
            words.append(_word(token.type, typed, start, start + len(token)))
    return _joined(words)
