"""What each kind of message costs `ask`, as a multiple of a sure one of the same length."""

import time
import timeit
from statistics import fmean

from bot.ask import ask
from tests.bench import messages
from tests.bench.targets import against
from tests.language.asking import NOW

COUNT = 300


def _seconds(text, after=None):
    """The best of three: the first also unfolds the grammar, as a running bot has long since done."""
    return min(timeit.repeat(lambda: ask(text, NOW, after), timer=time.process_time, repeat=3, number=1))


def measure():
    sure = {text: _seconds(text) for text in messages.drawn(4 * COUNT, "sure")}
    ordinary = fmean(sure.values())
    commands = fmean(map(_seconds, messages.printed(COUNT)))
    lines = [f"sure: {ordinary * 1000:.2f} ms; the same as printed commands: {commands * 1000:.2f} ms"]
    for name, verdicts in (("guess", ("guessed", "misguessed", "questioned")), ("refusal", ("refused",))):
        texts = messages.drawn(COUNT, *verdicts)
        alike = (sorted(sure, key=lambda other, text=text: abs(len(other) - len(text)))[:5] for text in texts)
        ratio = fmean(map(_seconds, texts)) / fmean(sure[other] for others in alike for other in others)
        lines.append(f"{name}: {ratio:.1f}× a sure answer of its length " + against("5× or less", ratio <= 5))
    following = fmean(_seconds(phrase["text"], phrase["after"]) for phrase in messages.follow_ups())
    slowest, text = max((_seconds(text) / ordinary, text) for text in messages.LONGEST)
    return [
        *lines,
        f"follow-up: {following / ordinary:.1f}× a sure answer",
        f"slowest at the limits: {slowest:.0f}× ({text[:30]}…) " + against("50× or less", slowest <= 50),
    ]
