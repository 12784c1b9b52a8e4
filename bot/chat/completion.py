"""Autocomplete for /ask: examples at first, then the answer so far."""

from itertools import zip_longest
from typing import get_args

from discord.app_commands import Choice

from bot.ask import RULES
from bot.chat import sizes
from bot.chat.markup import clip, length, one_line
from bot.chat.question import Question
from bot.chat.reading import annotated
from bot.reply import Answer, Need, Refusal, Rule

_SHORTEST_NOTE = 12


def choices_for(text: str) -> list[Choice[str]]:
    if not text:
        offers = {rule.examples[0]: f"Example: {rule.title}" for rule in _needs_in_turn()}
    elif length(text) > sizes.CHOICE:
        # No choice could hold the text, and Enter would send the first choice in its place.
        return []
    else:
        offers = _readings(text, Question.now(text).reply())
        offers |= {
            example: f"Example: {rule.title}"
            for rule in RULES
            for example in rule.examples
            if example not in offers and _has_each_word(f"{rule.title} {example}", text)
        }
    fitting = [_choice(command, note) for command, note in offers.items() if length(command) <= sizes.CHOICE]
    return fitting[: sizes.CHOICES_SHOWN]


def _needs_in_turn() -> list[Rule]:
    """There are more rules than choices, and a phone shows the first few: each need gets its turn."""
    groups = ([rule for rule in RULES if rule.need == need] for need in get_args(Need))
    return [rule for turn in zip_longest(*groups) for rule in turn if rule]


def _has_each_word(entry: str, typed: str) -> bool:
    return all(word in entry.casefold() for word in typed.casefold().split())


def _readings(text: str, reply: Answer | Refusal) -> dict[str, str]:
    """Commands with their notes. The text itself comes first, since Enter sends the first choice."""
    if isinstance(reply, Refusal) and reply.guesses:
        own, others = reply.error, {guess.reading: f"{guess.headline} if you mean" for guess in reply.guesses}
    else:
        own = reply.headline if isinstance(reply, Answer) else reply.error
        others = dict.fromkeys(reply.suggestions, "or try")
    return {text: own} | {command: note for command, note in others.items() if command != text}


def _choice(command: str, note: str) -> Choice[str]:
    """The note gives way to the command, which must stay whole."""
    note = one_line(note).replace("⟦", "").replace("⟧", "")
    room = sizes.CHOICE - length(annotated("", command))
    if length(note) > room:
        # Cut between words: half a number would be a wrong number.
        note = clip(note, room).rpartition(" ")[0] + "…" if room >= _SHORTEST_NOTE else ""
    return Choice(name=annotated(note, command) if note.strip("…") else command, value=command)
