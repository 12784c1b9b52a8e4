"""`ballpark ask`: one message, a chat prompt, or a message on each line of input."""

import io
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, get_args

from bot.ask import RULES, ask, asks_for_help
from bot.reply import Answer, Need, Refusal

_WIDEST_POINTER = 100


def as_json(reply: Answer | Refusal, *, why: bool) -> dict[str, Any]:
    if isinstance(reply, Refusal):
        guesses = [as_json(guess, why=why) for guess in reply.guesses]
        offers = {"suggestions": reply.suggestions, "guesses": guesses, "examples": reply.examples}
        return {"ok": False, "error": reply.error, **offers}
    return {
        "ok": True,
        "model": reply.rule.name,
        "reading": reply.reading,
        "headline": reply.headline,
        "explanation": reply.explanation,
        "answers": [
            {"kind": result.kind, "values": result.values, "unit": result.unit} for result in reply.results
        ],
        "suggestions": reply.suggestions,
    } | ({"why": dict(reply.why)} if why else {})


def as_text(text: str, reply: Answer | Refusal, *, why: bool) -> str:
    if isinstance(reply, Refusal):
        lines = [reply.error]
        if reply.span and len(text) <= _WIDEST_POINTER:
            start, end = reply.span
            lines += [f"  {text}", f"  {' ' * start}{'^' * max(1, end - start)}"]
        for guess in reply.guesses:
            lines += [
                f"Try: {guess.reading}",
                *(f"  {result.headline}: {result.line}" for result in guess.results),
            ]
        lines += [f"Try: {suggestion}" for suggestion in reply.suggestions if not reply.guesses]
        lines += [f"For example: {example}" for example in reply.examples]
    else:
        lines = [f"> {reply.reading}"] * reply.is_follow_up
        lines += [line for result in reply.results for line in (result.headline, result.line)]
        lines += [f"{title}: {paragraph}" for title, paragraph in reply.why if why]
        lines += [f"Or: {suggestion}" for suggestion in reply.suggestions]
    # What someone typed must not drive the terminal that shows it.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)


def _prompted() -> Iterator[str]:
    from platformdirs import user_state_path
    from prompt_toolkit import PromptSession
    from prompt_toolkit.history import FileHistory

    history = FileHistory(user_state_path("ballpark", ensure_exists=True) / "history")
    session: PromptSession[str] = PromptSession("> ", history=history)
    print(f"Try “{RULES[0].examples[0]}”. Type help for more, or quit.")
    while True:
        try:
            line = session.prompt().strip()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if line.lower() in ("quit", "exit"):
            return
        yield line


def _help() -> str:
    lines = ["Give some evidence, and what you want to know. After an answer, try “what about 30y?”."]
    for need in get_args(Need):
        rules = [f"  {rule.title:<28}{rule.examples[0]}" for rule in RULES if rule.need == need]
        lines += ["", need.capitalize(), *rules] if rules else []
    return "\n".join(lines)


@dataclass
class Terminal:
    json: bool
    why: bool
    chart: Path | None
    now: datetime | None
    #: The message that the next may follow up.
    after: str | None

    def run(self, message: str | None) -> int:
        assert isinstance(sys.stdout, io.TextIOWrapper)
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        earlier = ask(self.after, self._now) if self.after else None
        if isinstance(earlier, Refusal):
            print(f"--after needs a message that gets an answer. {earlier.error}", file=sys.stderr)
            return 1
        self.after = earlier.reading if earlier else None
        try:
            if message is not None:
                return 0 if self._reply(message) else 1
            is_chat = sys.stdin.isatty()
            for line in _prompted() if is_chat else io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig"):
                if line.strip():
                    self._reply(line.strip(), is_chat=is_chat)
        except UnicodeError:
            print("The input isn't UTF-8. Save or convert it as UTF-8, and try again.", file=sys.stderr)
            return 1
        return 0

    @property
    def _now(self) -> datetime:
        return self.now or datetime.now(UTC)

    def _reply(self, text: str, *, is_chat: bool = False) -> bool:
        # Arguments and the prompt keep undecodable bytes as lone surrogates, which this refuses.
        text.encode()
        if not self.json and asks_for_help(text):
            print(_help(), flush=True)
            return True
        reply = ask(text, self._now, self.after)
        if is_chat and isinstance(reply, Answer):
            self.after = reply.reading
        shown = json.dumps(as_json(reply, why=self.why)) if self.json else as_text(text, reply, why=self.why)
        print(shown, flush=True)
        return isinstance(reply, Answer) and (self.chart is None or self._draw(text, reply, self.chart))

    def _draw(self, text: str, answer: Answer, path: Path) -> bool:
        from bot.timeline import chart_of

        if (chart := chart_of(answer, self._now)) is None:
            print("This answer is one number, so there is nothing to draw.", file=sys.stderr)
            return False
        from bot.render.chart import draw

        try:
            path.write_bytes(
                draw(chart, answer.reading if answer.is_follow_up else text, answer.headline).png
            )
        except OSError as error:
            print(f"Can't write {path}: {error.strerror}.", file=sys.stderr)
            return False
        return True
