"""A multiple choice round's options, and where they are named in an entry."""

import re
from collections.abc import Sequence

from bot.reply import Refusal

#: What the grammar takes for an option's name.
_MARK = "☐"
# Not the comma of 1,000.
_COMMA = re.compile(r"(?<!\d),|,(?!\d{3}(?!\d))")
_LAST_JOINER = re.compile(r"^\s*(?:and|or)\s", re.IGNORECASE)


def read_options(text: str) -> tuple[str, ...]:
    """Separated by commas; or, so that they can hold commas, by lines or semicolons."""
    separator = next((mark for mark in "\n;" if mark in text.strip()), None)
    pieces = text.split(separator) if separator else _COMMA.split(text)
    if separator != "\n":
        pieces[-1] = _LAST_JOINER.sub("", pieces[-1])
    return tuple(filter(None, (" ".join(piece.split()).strip(" ,") for piece in pieces)))


def read_option(text: str, options: Sequence[str]) -> int | Refusal:
    folded = [option.casefold() for option in options]
    if (typed := " ".join(text.split()).casefold()) in folded:
        return folded.index(typed)
    return Refusal(f"That isn't one of the options, which are: {', '.join(options)}.")


def masked(text: str, options: Sequence[str]) -> tuple[str, dict[int, int]]:
    """The text with a mark in place of each option's name, and the index of the option at each mark.

    A name may be any text, so only the rest is the grammar's to read. Every character keeps its place.
    """
    longest_first = sorted(range(len(options)), key=lambda index: -len(options[index]))
    names = "|".join(f"({re.escape(options[index])})" for index in longest_first)
    # The hyphen of `Reds-50` goes with the name, or it would be a minus.
    whole_name = re.compile(
        rf"(?<!\w)(?<!\d\.)(?:{names})(?![^\W\d]|(?<=\d)(?:\d|\.\d| ?%))(?:(?<!\d)-(?=\d))?", re.IGNORECASE
    )
    places: dict[int, int] = {}
    name_ended: int | None = None

    def mark(found: re.Match[str]) -> str:
        nonlocal name_ended
        # Among options such as 10, 20 and 30, the second number of `10: 20` is a chance.
        follows_a_name = name_ended is not None and not text[name_ended : found.start()].strip(" :=-")
        if follows_a_name and found[0][0].isdigit():
            return found[0]
        places[found.start()], name_ended = longest_first[(found.lastindex or 1) - 1], found.end()
        return _MARK.ljust(len(found[0]))

    return whole_name.sub(mark, text.replace(_MARK, " ")), places
