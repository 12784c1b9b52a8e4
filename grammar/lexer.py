"""Text into words. Here only typography counts: which characters, and which of them touch."""

import re
import unicodedata
from fractions import Fraction
from functools import cache
from typing import cast

import lark
from lark.lexer import BasicLexer

from grammar.nodes import Token, Unreadable
from grammar.sources import compiled, texts
from grammar.vocabulary import WORDS, classes_of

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
_DECORATION = frozenset("`\"'“”„«»_#•\\{}")
_MAY_START_A_CODE = {"UNIT", "SCALE", "SIDED", "AFFECTED"}
_SUPERSCRIPT_DIGITS = str.maketrans(_KEPT, "0123456789-")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_TOLD = re.compile(r"\b([a-z]{2,}) (?:is|are) (?:about |between )?[$€£]?\d")
_OPERANDS = re.compile(r"\b([a-z]+) (?:[-+*/×]|minus|plus|times|divided by) (?=([a-z]+))")
_PLUS_BEFORE_A_WORD = re.compile(r"(?<=\d)\+ ([^\W\d]+)\b")
_SPACED_DIGITS = re.compile(r"(?<![\w.,:/])(?<!\d )[1-9]\d{0,2}( \d{3})+(?![\d,]?\d| \d)")


def _alternatives(source: str) -> str:
    """Lark's terminals, in its order of priority. Those that it ignores have no name."""
    lexer = cast(BasicLexer, lark.Lark(source, parser=None, lexer="basic").lexer)
    return "|".join(
        f"(?{':' if each.name in lexer.ignore_types else f'P<{each.name}>'}{each.pattern.to_regexp()})"
        for each in lexer.terminals
    )


@cache
def _tokenizer() -> re.Pattern[str]:
    """`Lark.lex` would build its lexer anew for each message."""
    return re.compile(compiled("tokens", texts("tokens.lark")[0], _alternatives))


def _plain_character(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if unicodedata.category(character) in ("Cf", "Cc", "Mn", "Me", "Cs") and character != "\n":
        return " "
    folded = unicodedata.normalize("NFKC", character)
    return folded if len(folded) == 1 and character not in _KEPT else character


def _unit_first(found: re.Match[str]) -> str:
    """`10+ years` is `10 years+`."""
    return f" {found[1]}+" if "UNIT" in classes_of(found[1].lower()) else found[0]


def spellings(text: str) -> list[str]:
    """In plain characters, each in its place. `48 500` may be one number or two, and `48 000` is one."""
    plain = text if text.isascii() and text.isprintable() else "".join(map(_plain_character, text))
    plain = _PLUS_BEFORE_A_WORD.sub(_unit_first, plain)
    joined = _SPACED_DIGITS.sub(lambda found: found[0].replace(" ", ","), plain)
    apart = _SPACED_DIGITS.sub(lambda found: found[0].replace(" ", "," if " 0" in found[0] else " "), plain)
    return list(dict.fromkeys([apart, joined]))


def _word(kind: str, key: str, start: int, end: int, value: object = None) -> Token:
    return Token(kind, value, key, start, end, 0)


def _respelt(cause: str, text: str, start: int, end: int, readings: list[str]) -> Unreadable:
    return Unreadable(cause, (start, end), *(text[:start] + reading + text[end:] for reading in readings))


def _is_a_list(pieces: list[str]) -> bool:
    """`3,5,8` and `1.5,2.5`, but not `2,5` or `1,00,000`."""
    are_numbers = all(re.fullmatch(r"(?!0\d)\d+(\.\d+)?", piece) for piece in pieces)
    return are_numbers and (len(pieces) > 2 or all("." in piece for piece in pieces))


def _numbers(typed: str, start: int, end: int, text: str) -> list[Token]:
    if ("," not in typed and typed.count(".") < 2) or _THOUSANDS.fullmatch(typed):
        return [_word("DIGITS", typed, start, end, float(typed.replace(",", "")))]
    pieces = typed.split(",")
    if _is_a_list(pieces):
        spans = (found.span() for found in re.compile("[^,]+|,").finditer(text, start, end))
        return [word for span in spans for word in _words(text, *span)]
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
    if typed == "#" and (text.startswith((" in ", " of "), end) or text.endswith(", # ", 0, end + 1)):
        return [_word("SYMBOL", typed, start, end)]
    if typed == "'" and text[start - 1 : start].isdigit() and text[end : end + 1].isdigit():
        raise Unreadable("I don't read ' between digits. Write a height as 5 ft 10 in.", (start, end))
    return [] if typed in _DECORATION else [_word("SYMBOL", typed, start, end)]


def defined_names(text: str) -> set[str]:
    """A word before `=`; before `:` if it is used again; or before `is` if it is then used in a sum."""
    lower = text.lower()
    told = set(_TOLD.findall(lower))
    told &= {name for pair in _OPERANDS.findall(lower) for name in pair} if told else told
    colons = {
        name for name in re.findall(r"([^\W\d]\w*):", lower) if len(re.findall(rf"\b{name}\b", lower)) > 1
    }
    colons -= {name for name in colons if name in WORDS and WORDS[name].is_filler}
    return {
        *re.findall(r"\b([^\W\d]\w*) *=(?! *(?:how|what|\?|>))", lower),
        *colons,
        *(told if len(told) > 1 else ()),
    }


def _code(typed: str, start: int, end: int, text: str) -> list[Token]:
    """Digits belong to the word before them, unless that is a keyword or a variable."""
    letters, names = re.split(r"[-\d]", typed)[0], defined_names(text)
    is_keyword = letters.isalpha() and (
        letters in WORDS and WORDS[letters].weight and not WORDS[letters].classes.keys() <= _MAY_START_A_CODE
    )
    if typed in WORDS or typed in names or not (is_keyword or letters in names):
        return [_word("WORD", typed, start, end)]
    cut = start + len(letters)
    return [_word("WORD", letters, start, cut), *_words(text, cut, end)]


def _joiner(typed: str, start: int, end: int, text: str) -> list[Token]:
    return [_word("SYMBOL", typed, start, end)] if defined_names(text) else []


_READERS = {
    "DIGITS": _numbers,
    "SLASHED": _slashed_date,
    "MONTH_YEAR": _month_and_year,
    "DECADE": _decade,
    "SCIENTIFIC": _scientific,
    "FRACTION": _fraction,
    "SUPERSCRIPT": _exponent,
    "SYMBOL": _symbol,
    "CODE": _code,
    "JOINER": _joiner,
}


def _words(text: str, begin: int, stop: int) -> list[Token]:
    words: list[Token] = []
    for found in _tokenizer().finditer(text[begin:stop]):
        if kind := found.lastgroup:
            typed, start, end = found[0].lower(), begin + found.start(), begin + found.end()
            reader = _READERS.get(kind)
            words += reader(typed, start, end, text) if reader else [_word(kind, typed, start, end)]
    return words


def lex(text: str) -> list[Token]:
    return _words(text, 0, len(text))
