"""Text into words, each with its class in the vocabulary."""

import re
import unicodedata
from functools import cache
from itertools import pairwise

from lark import Lark, Token

from grammar.nodes import Unreadable, Word
from grammar.parsers import open_lexer
from grammar.vocabulary import BEGINNINGS, WORDS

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
_DECORATION = frozenset("`\"'“”„«»_|#•\\{}")
_SUPERSCRIPT_DIGITS = str.maketrans(_KEPT, "0123456789-")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")


@cache
def _tokenizer() -> Lark:
    return open_lexer("tokens")


def _plain(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if unicodedata.category(character) in ("Cf", "Cc", "Mn", "Me", "Cs") and character != "\n":
        return " "
    folded = unicodedata.normalize("NFKC", character)
    return folded if len(folded) == 1 and character not in _KEPT else character


def _numbers(token: Token, start: int, text: str) -> list[Word]:
    """One number, or the list in `3,5,8`."""
    end = start + len(token)
    if _THOUSANDS.fullmatch(token) or ("," not in token and token.count(".") < 2):
        return [Word(start, end, "DIGITS", token.lower(), float(token.replace(",", "")))]
    pieces = token.split(",")
    is_list = len(pieces) > 2 or (len(pieces) == 2 and "." in pieces[0] and "." in pieces[1])
    looks_grouped = any(re.fullmatch(r"0\d+(\.\d+)?", piece) for piece in pieces)
    if is_list and not looks_grouped and all(piece.count(".") < 2 for piece in pieces):
        words = []
        for piece in pieces:
            stop = start + len(piece)
            words += [Word(start, stop, "DIGITS", piece, float(piece)), Word(stop, stop + 1, "PAUSE", ",")]
            start = stop + 1
        return words[:-1]
    if len(pieces) == 2:
        readings = [token.replace(".", "").replace(",", "."), ", ".join(pieces)]
        cause = f"“{token}” could be {readings[0]} or two numbers. Use a point for decimals."
    else:
        readings = [re.sub("[.,]", "", token), ", ".join(pieces)]
        cause = f"The digits of “{token}” aren't grouped in a way I can be sure of."
    raise Unreadable(cause, (start, end), *(text[:start] + reading + text[end:] for reading in readings))


def _slashed_date(token: Token, start: int, text: str) -> Word:
    end = start + len(token)
    first, second, year = map(int, re.split("[-/.]", token))
    readings = dict.fromkeys(
        f"{year}-{month:02}-{day:02}" for month, day in ((second, first), (first, second)) if month <= 12
    )
    if len(readings) == 1:
        return Word(start, end, "CALENDAR", next(iter(readings)))
    cause = f"“{token}” could have the day or the month first." if readings else f"“{token}” isn't a date."
    raise Unreadable(cause, (start, end), *(text[:start] + reading + text[end:] for reading in readings))


def _raw_words(text: str) -> list[Word]:
    plain = text if text.isascii() and text.isprintable() else "".join(map(_plain, text))
    words: list[Word] = []
    for token in _tokenizer().lex(plain):
        start = token.start_pos or 0
        end = start + len(token)
        if token.type == "DIGITS":
            words += _numbers(token, start, text)
        elif token.type == "SLASHED":
            words.append(_slashed_date(token, start, text))
        elif token.type == "SCIENTIFIC":
            factor, _, power = token.rpartition("×")
            spelling = f"{factor or 1}e{power[2:].translate(_SUPERSCRIPT_DIGITS)}"
            words.append(Word(start, end, "DIGITS", spelling, float(spelling)))
        elif token.type == "SUPERSCRIPT":
            exponent = token.translate(_SUPERSCRIPT_DIGITS)
            words += [Word(start, start, "POWER", "^"), Word(start, end, "DIGITS", exponent, float(exponent))]
        elif token.type == "CLOCK":
            words.append(Word(start, end, "VAGUE", token.lower()))
        elif token == "'" and plain[start - 1 : start].isdigit() and plain[end : end + 1].isdigit():
            raise Unreadable("I don't read ' between digits. Write a height as 5 ft 10 in.", (start, end))
        elif token not in _DECORATION or token.type != "SYMBOL":
            words.append(Word(start, end, token.type, token.lower()))
    return words


def _without_joining_hyphens(words: list[Word]) -> list[Word]:
    """`five-year` and `5-star` read as if spaced."""
    return [
        word
        for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False)
        if not (
            word.key == "-"
            and before
            and after
            and (before.end, after.start) == word.span
            and before.type in ("WORD", "DIGITS")
            and after.type == "WORD"
        )
    ]


def _longest_entry(words: list[Word], index: int) -> tuple[str, int]:
    """The longest vocabulary entry that starts at `index`, and where it stops."""
    spelling = words[index].key
    best = spelling, index + 1
    for stop in range(index + 1, len(words)):
        following = words[stop]
        if following.type == "DIGITS" and following.start == words[stop - 1].end:
            glued = spelling + following.key
            follows_unit = stop + 1 < len(words) and words[stop + 1].start == following.end
            if glued in WORDS and not (follows_unit and words[stop + 1].type == "WORD"):
                return glued, stop + 1
        if spelling not in BEGINNINGS:
            break
        spelling = f"{spelling} {following.key}"
        if spelling in WORDS:
            best = spelling, stop + 1
    return best


def _unlisted_class(word: Word) -> str:
    if word.type in ("WORD", "CLITIC"):
        return "NAME" if word.key.replace("_", "").replace("'", "").isalpha() or "_" in word.key else "SYMBOL"
    if word.type != "SYMBOL":
        return word.type
    if word.key == "–":
        return "MINUS"
    # An emoji is only colour, but an unknown sign, currency or numeral might change the sum.
    return "SYMBOL" if unicodedata.category(word.key[0]) in ("Sm", "Sc", "No", "Nl") else "EMOJI"


def _defined_names(words: list[Word]) -> set[str]:
    return {word.key for word, following in pairwise(words) if word.type == "WORD" and following.key == "="}


def lex(text: str, *, variables: bool = False) -> list[Word]:
    """The classed words of `text`, without filler. With `variables`, a word before `=` is one throughout."""
    raw = _raw_words(text)
    names = _defined_names(raw) if variables else set()
    if not names:
        raw = _without_joining_hyphens(raw)
    words: list[Word] = []
    index, filler = 0, ""
    while index < len(raw):
        word = raw[index]
        after_number = index > 0 and raw[index - 1].type == "DIGITS"
        if word.key in names and not (after_number and WORDS.get(word.key, ("",))[0] in ("UNIT", "SCALE")):
            word.type, stop = "VARIABLE", index + 1
        elif word.type == "DIGITS":
            stop = index + 1
        else:
            word.key, stop = _longest_entry(raw, index)
            word.end = raw[stop - 1].end
            word.type, word.value = WORDS.get(word.key) or (_unlisted_class(word), None)
        index = stop
        if word.type == "FILLER":
            filler = word.key
        else:
            word.filler, filler = filler, ""
            words.append(word)
    return words
