"""Commands made from the user's own numbers, for a message that no model could read."""

from bot.reading import dates
from bot.reading.sheet import Sheet
from grammar.nodes import Figure

_MOST_FIGURES = 8
_MOST_GUESSES = 9


def _evidence_from(sheet: Sheet) -> list[str]:
    first = sheet.figures[0]
    value, *others = (sheet.typed(figure.value) for figure in sheet.figures[:_MOST_FIGURES])
    if dates.as_date(first.value):
        return [f"running since {value}", f"must end by {value}"]
    if others:
        patterns = (
            ("{0} of {1}", "{1} of {0}", "{0} times in {1}", "{0} within {1}") if len(others) == 1 else ()
        )
        lists = [f"{keyword} {', '.join([value, *others])}" for keyword in ("pool", "samples", "trend")]
        return [pattern.format(value, others[0]) for pattern in patterns] + lists
    if first.kind == "percent":
        return [f"{value} per year", f"sample {value}"]
    return [f"survived {value}" if first.kind else f"{value} so far", f"sample {value}", f"at most {value}"]


def guesses(sheet: Sheet) -> list[str]:
    """Most won't run; those that do are offered."""
    if sheet.figures:
        asked = "".join(f", {sheet.typed(clause)}" for clause in sheet.questions)
        commands = [
            evidence + ending for ending in dict.fromkeys((asked, "")) for evidence in _evidence_from(sheet)
        ]
        return commands[:_MOST_GUESSES]
    figures = [part for part in sheet.layout.message.parts if isinstance(part, Figure)]
    asked = "".join(f", p({sheet.typed(figure)})" for figure in figures[:1])
    return [
        evidence + asked
        for evidence in ("survived 5y", "2% per year", "7 of 10", "sample 100", "sample $100")
    ]
