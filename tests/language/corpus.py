"""Model-written messages, each with what it means and how it is read today.

A line's right answer is its `values`, from separate implementations of the formulas, or those of the command
in `means`. A line with `refuse` must not be answered outright, and one with `may_refuse` needn't be. `after`
is the message that it follows up. `verdict` and `reading` record the reply, so that any change shows:
`python -m tests.language.corpus` rewrites them for `git diff` to review.
"""

import json
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from bot.ask import ask
from bot.reply import Answer
from tests.language.asking import NOW, answer, values_of

FILES = sorted(Path(__file__).with_name("phrases").glob("*.jsonl"))
#: Two wordings of one sum may be sampled in another order.
_SAMPLING = 0.012


def phrases(*names):
    paths = [path for path in FILES if not names or path.stem in names]
    return [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]


def _now(phrase):
    return datetime.fromisoformat(phrase["now"]).replace(tzinfo=UTC) if "now" in phrase else NOW


def _is_right(phrase, found):
    if "refuse" in phrase:
        return False
    if phrase.get("values_are_textbook"):
        found = answer(f"{found.reading}, textbook", _now(phrase))
    wanted = phrase.get("values") or values_of(answer(phrase["means"], _now(phrase)))
    got = [(value, result.kind) for result in found.results for value in result.values]
    return len(got) == len(wanted) and all(
        abs(value - want)
        <= phrase.get("tolerance", _SAMPLING) * (min(want, 1 - want) if kind == "probability" else abs(want))
        + 1e-12
        for (value, kind), want in zip(got, wanted, strict=True)
    )


def judged(phrase):
    """The command that it was read as, and a verdict. A first guess is `guessed` only if it is right."""
    found = ask(phrase["text"], _now(phrase), phrase.get("after"))
    if isinstance(found, Answer):
        return {"verdict": "sure" if _is_right(phrase, found) else "misread", "reading": found.reading}
    if not found.guesses:
        return {"verdict": "refused"}
    first = found.guesses[0]
    verdict = "questioned" if "refuse" in phrase else "guessed" if _is_right(phrase, first) else "misguessed"
    return {"verdict": verdict, "reading": first.reading}


def recorded(phrase):
    return {key: phrase[key] for key in ("verdict", "reading") if key in phrase}


def main():
    for path in FILES:
        lines = [{k: v for k, v in p.items() if k not in recorded(p)} | judged(p) for p in phrases(path.stem)]
        path.write_text("".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines), "utf-8")
        print(path.stem, dict(Counter(line["verdict"] for line in lines)))


if __name__ == "__main__":
    main()
