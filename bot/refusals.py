"""What to say where there is no answer."""

from collections.abc import Iterator

from bot.choice import Guessed
from bot.meaning.amounts import LIKELY_YEARS
from bot.render.lines import clipped, listed
from grammar.nodes import Span, Token, Unreadable
from grammar.parsing import Message

_FEW_WORDS, _GRAVE_DOUBT = 3, 100
_NO_EVIDENCE = "I see a question but no evidence, and I won't make any up."
_WOULD_HELP = {
    "deadline_shape": "For a base rate, tell me how often it has happened and in how long, "
    "or how long things have been as they are.",
    "count_shape": "For a base rate, tell me how many there were in some stretch of the past, "
    "or how many so far this year.",
    "level_shape": "For a base rate, tell me its last few values, or where it is now and its volatility.",
    "any_shape": "For a base rate, tell me how cases like it turned out: so many out of so many.",
}


def _finds_evidence(guess: Guessed) -> bool:
    """Unlike a guess that takes the 2028 of an election for an age."""
    reading, request = guess.answers[0].reading, guess.answers[0].solution.request
    parse, doubts = reading.parse, reading.draft.doubts
    counts = [word.value for word in parse.tree.words("AMOUNT", "N") if word.value.is_plain]
    if not reading.draft.is_timed and any(count.value in LIKELY_YEARS for count in counts):
        return False
    if len(parse.tree.figures) > _FEW_WORDS:
        return True
    is_forced = len(parse.skipped) > (0 if parse.is_doubtful else _FEW_WORDS)
    is_asked = bool(request.questions) or not (doubts or parse.is_doubtful)
    return is_asked and not is_forced and sum(doubt.cost for doubt in doubts) < _GRAVE_DOUBT


def without_evidence(message: Message, guess: Guessed | None) -> str | None:
    """For a forecasting question alone: which fact would give a base rate for one of its shape."""
    if guess and _finds_evidence(guess):
        return None
    parse = next(iter(message.framed("unfounded")), None)
    return f"{_NO_EVIDENCE} {_WOULD_HELP[parse.tree.nodes[-1].name]}" if parse else None


def unread(message: Message, *, follows: bool) -> Unreadable:
    if follows:
        return Unreadable(
            "I can't read that by itself or as a follow-up. A follow-up gives another amount, asks another "
            "question, adds your own chance, or changes the evidence after “what if”."
        )
    if not message.has_values:
        return Unreadable(
            "I work from numbers: how long something has lasted, a datapoint, a tally, a rate or a range."
        )
    return Unreadable(
        "I can't fit that together. I need some evidence, such as an age, a datapoint, a tally or a rate, "
        "and a question about it; and I never skip a number, a negation or a comparison."
    )


def misspelt(text: str, word: Token, keyword: str) -> Unreadable:
    cause = f"I don't know “{clipped(text[slice(*word.span)])}”. Did you mean “{keyword}”?"
    return Unreadable(cause, word.span, text[: word.start] + keyword + text[word.end :])


def _phrases(text: str, spans: list[Span]) -> Iterator[Span]:
    """Neighbouring words as one."""
    start, end = spans[0]
    for begin, stop in spans[1:]:
        if len(text[end:begin].split()) > 1:
            yield start, end
            start = begin
        end = stop
    yield start, end


def doubt_about(guess: Guessed) -> tuple[str, Span | None]:
    """Why it is only a guess, as a question, and where."""
    reading = guess.answers[0].reading
    text, doubts = reading.draft.text, reading.draft.doubts
    words = [span for span in reading.skipped if text[span[0]].isalnum()]
    phrases = list(_phrases(text, words)) if words else []
    quoted = [f"“{clipped(text[slice(*span)], 40)}”" for span in phrases]
    reasons = [f"I skipped {listed(quoted, 3)}."] if phrases else []
    reasons += [doubt.why for doubt in doubts[:1]]
    if guess.answers[1:]:
        why = f"{' '.join(reasons) or 'That can be read in more than one way.'} Which did you mean?"
    else:
        why = f"{' '.join(reasons) or 'That leaves some of its meaning unsaid.'} Did you mean this?"
    return why, phrases[0] if phrases else next((doubt.span for doubt in doubts), None)
