"""Classes of trials, whose tally goes through Laplace's rule."""

from bisect import bisect_right
from dataclasses import replace

from bot.meaning.classes import Launch, PollLead
from bot.meaning.evidence import Tally
from bot.meaning.request import Unanswerable
from bot.models.base_rates.figures import FIGURES, cited, counted, rule_for
from bot.models.baseline import Finding, Model, Setting
from bot.models.succession import Succession

_METHOD = "The tally goes through Laplace's rule."
_LARGEST_LEAD = 100


class Record(Succession):
    def __init__(self, name: str, tally: Tally, premise: str, outcomes: list[str], setting: Setting) -> None:
        super().__init__(tally, setting)
        self.premise, self.outcomes, self.opposite = f"{premise} ({cited(name)})", outcomes, outcomes[1]
        self.working = f"{counted(name)} {self.working}"

    def _next(self, is_opposite: bool) -> Finding:
        """The member's case is a new one, rather than the next of these."""
        finding, outcome = super()._next(is_opposite), self.outcomes[is_opposite]
        line = f"{self.premise}, the chance of {outcome} is {self._sum(is_opposite)}, {self.method}."
        return replace(finding, result=replace(finding.result, line=line))


def _poll_leads(lead: PollLead, setting: Setting) -> Succession:
    if not 0 < lead.points <= _LARGEST_LEAD:
        raise Unanswerable(f"A lead is more than 0 points, and at most {_LARGEST_LEAD}.", lead)
    figures = FIGURES["poll_lead"]
    band = bisect_right(figures["leads"], lead.points) - 1
    least, *most = figures["leads"][band : band + 2]
    size = f"{least} to {most[0]}" if most else f"{least} or more"
    won, races = figures["successes"][band], figures["trials"][band]
    premise = f"With a late poll lead of {size} points winning {won} of {races} US races"
    return Record("poll_lead", Tally(won, races), premise, ["a win", "a loss"], setting)


def _launches(launch: Launch, setting: Setting) -> Succession:
    figures, prefix = FIGURES["launch"], "first_" * launch.is_first
    successes, trials = figures[f"{prefix}successes"], figures[f"{prefix}trials"]
    what = "first launches of a rocket or variant" if launch.is_first else "orbital launches"
    premise = f"With {successes} of {trials} {what} succeeding"
    return Record("launch", Tally(successes, trials), premise, ["success", "failure"], setting)


MODELS = (
    Model(
        rule_for(
            "poll_lead",
            "how often",
            "Poll leads",
            "A built-in base rate: how often the leader in an election's last polls wins.",
            ("poll lead of 4 points",),
            _METHOD,
        ),
        {PollLead: _poll_leads},
    ),
    Model(
        rule_for(
            "launch",
            "how often",
            "Rocket launches",
            "A built-in base rate: how often an orbital launch succeeds, or a new rocket's first.",
            ("first launch of a new rocket", "orbital launch, chance it fails?"),
            _METHOD,
        ),
        {Launch: _launches},
    ),
)
