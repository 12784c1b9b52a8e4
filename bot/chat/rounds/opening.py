"""Opening a round: /round, and the forms and buttons that complete one."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.chat.flood import wait_turn
from bot.chat.forms import submitted
from bot.chat.markup import escape, one_line
from bot.chat.question import this_second
from bot.chat.responding import say, think, view_of
from bot.chat.rounds import finding, phrases
from bot.chat.rounds.access import moderates, new_place
from bot.chat.rounds.card import upkeep_buttons
from bot.chat.rounds.controls import DRAFT, Draft, Pick, button, draft_in, is_under_a_draft
from bot.chat.rounds.desk import count_form, desk_of, explained, person
from bot.chat.rounds.fates import Fate
from bot.chat.rounds.opening_form import FIELDS, packed, show_form, suits, unpacked
from bot.chat.rounds.posting import check_can_post, way_in
from bot.chat.rounds.typed import as_seen, clock_of, options_in, time_in, to_read, zone_note
from bot.entries import kind_asked
from bot.limits import MESSAGE_CHARACTERS, UNIT_CHARACTERS
from bot.rounds import limits, reading, rules, store, words
from bot.rounds.debts import PostKind
from bot.rounds.records import Kind, Round
from bot.rounds.times import Clock

CARD_REFUSED = "Discord wouldn't let me post in this channel, so the round was not opened."
CARD_LATER = "Its card will appear as soon as Discord takes it."
WHICH_KIND = "What kind of answer does that question take? Nothing is open yet."
WHICH_OPTIONS = "That reads as multiple choice, so I need its options. Nothing is open yet."
_LISTED_OPTIONS = 300
_CARD_DELAYS = {
    Fate.LATER: CARD_LATER,
    Fate.QUEUED: "I'll post its card as soon as I can.",
    Fate.BROKEN: "A bug of mine kept me from posting its card. It's in my log.",
}


@app_commands.command(name="round", description="Ask the channel for estimates, sealed until the reveal")
@app_commands.describe(
    **{name: field.hint for name, field in FIELDS.items()} | {"question": "What should everyone estimate?"},
    kind="Leave it out, and I'll tell from the question",
)
@app_commands.choices(
    kind=[app_commands.Choice(name=name, value=kind.value) for kind, name in words.KINDS.items()]
)
@app_commands.autocomplete(tournament=finding.complete_running_tournament)
# Offered to user installs too, so that they are told why a round can't run there.
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
async def round_command(
    interaction: discord.Interaction,
    question: Range[str, 1, limits.QUESTION_CHARACTERS],
    closes: Range[str, 1, limits.MOMENT_CHARACTERS] = "",
    options: Range[str, 1, limits.OPTIONS_CHARACTERS] = "",
    unit: Range[str, 1, UNIT_CHARACTERS] = "",
    kind: str = "",
    due: Range[str, 1, limits.MOMENT_CHARACTERS] = "",
    criteria: Range[str, 1, limits.CRITERIA_CHARACTERS] = "",
    baseline: Range[str, 1, MESSAGE_CHARACTERS] = "",
    tournament: Range[str, 1, limits.NAME_CHARACTERS] = "",
    truth: Range[str, 1, limits.MOMENT_CHARACTERS] = "",
) -> None:
    worded = {"question": question, "options": options, "criteria": criteria, "truth": truth}
    # Spelled out now, since Discord won't say again whom a tag names when a draft comes back.
    typed = {name: as_seen(interaction, text) for name, text in worded.items()}
    typed |= {"unit": unit, "closes": closes, "due": due, "baseline": baseline, "tournament": tournament}
    values = {name: text.strip() for name, text in typed.items()}
    implied = Kind.CHOICE if values["options"] else Kind.RANGE if values["unit"] else None
    await _open(interaction, Kind(kind) if kind else implied, this_second(), values)


def _inferred(values: Mapping[str, str]) -> Kind | None:
    asked = kind_asked(to_read(values["question"]))
    return Kind(asked) if asked else None


async def _ask_which_kind(interaction: discord.Interaction, draft: Draft, *, seems_choice: bool) -> None:
    buttons = {
        kind: button(name.capitalize(), "open-kind", packed(kind, this_second()), DRAFT)
        for kind, name in words.KINDS.items()
    }
    if seems_choice:
        buttons = {Kind.CHOICE: (likely := buttons[Kind.CHOICE])} | buttons
        likely.label, likely.style = "Give the options", discord.ButtonStyle.primary
    asked = WHICH_OPTIONS if seems_choice else WHICH_KIND
    await say(interaction, asked, embeds=draft.embeds(), view=view_of(*buttons.values()))


async def take_kind(interaction: discord.Interaction, argument: str) -> None:
    kind, asked_at = unpacked(argument)
    if kind is Kind.CHOICE:
        await show_form_again(interaction, argument)
    else:
        await _open(interaction, kind, asked_at, draft_in(interaction))


async def show_form_again(interaction: discord.Interaction, argument: str) -> None:
    (kind, asked_at), values = unpacked(argument), draft_in(interaction)
    await show_form(interaction, kind or _inferred(values), asked_at, values, DRAFT)


async def take_form(interaction: discord.Interaction, argument: str) -> None:
    kind, asked_at = unpacked(argument)
    unshown = {name: text for name, text in draft_in(interaction).items() if suits(name, kind)}
    await _open(interaction, kind, asked_at, unshown | submitted(interaction))


async def take_pick(interaction: discord.Interaction, argument: str) -> None:
    pick = Pick.of(argument)
    await _open(interaction, *unpacked(pick.argument), draft_in(interaction), pick)


def _read(
    interaction: discord.Interaction, kind: Kind, asked_at: datetime, clock: Clock, values: Mapping[str, str]
) -> Round:
    """The baseline is read as of `asked_at`, so that it is the answer that the opener saw."""
    typed, place = dict.fromkeys(FIELDS, "") | dict(values), new_place(interaction)
    round_ = Round(
        **vars(place),
        opener=person(interaction),
        question=one_line(as_seen(interaction, typed["question"])),
        kind=kind,
        opened_at=clock.now,
        unit=reading.read_unit(typed["unit"]),
        options=options_in(interaction, typed["options"]),
        criteria=one_line(as_seen(interaction, typed["criteria"])),
        closes_at=clock.read("closes", time_in(typed["closes"])),
        due_at=clock.read("due", time_in(typed["due"])),
        vouched=moderates(interaction, place),
    )
    rules.check_wording_and_times(round_)
    baseline, truth = to_read(typed["baseline"]), to_read(typed["truth"])
    return replace(
        round_,
        baseline=reading.read_baseline(baseline, round_, asked_at) if baseline else None,
        sealed=reading.read_truth("truth", truth, round_, clock.local) if truth else None,
    )


def _confirmation(round_: Round, fate: Fate, clock: Clock) -> str:
    joined = f" in **{escape(round_.tournament_name)}**" * bool(round_.tournament_id)
    lines = [f"Round {round_.number} is open{joined}, as a {words.KINDS[round_.kind]} round."]
    lines += [] if fate is Fate.SENT else [_CARD_DELAYS[fate]]
    lines += [*phrases.times(round_), *zone_note(clock)] if round_.closes_at or round_.due_at else []
    if round_.options:
        lines.append(f"{len(round_.options)} options: {escape(' · '.join(round_.options), _LISTED_OPTIONS)}")
    if round_.kind is Kind.RANGE and not round_.unit:
        lines.append("-# It has no `unit`, so answers are plain numbers.")
    if round_.sealed:
        lines.append(f"Truth, sealed until the reveal: **{escape(words.outcome(round_.sealed, round_))}**")
    if round_.baseline:
        lines.append(
            f"Baseline, kept off the card: {phrases.bold_estimate(round_.baseline.estimate, round_)}"
        )
        lines.append(f"-# {escape(one_line(round_.baseline.reading), 450)}")
    return "\n".join(lines)


async def _open(
    interaction: discord.Interaction,
    kind: Kind | None,
    asked_at: datetime,
    values: Mapping[str, str],
    pick: Pick | None = None,
) -> None:
    # Private, because anyone can look up the options of a command that was answered in public.
    await think(interaction, in_place=is_under_a_draft(interaction))
    draft = Draft("open", packed(kind, asked_at), values)
    async with explained(interaction, draft, saving=True):
        count_form(interaction)
        check_can_post(interaction)
        desk, clock = desk_of(interaction), await clock_of(interaction)
        await wait_turn(interaction)
        kind = kind or _inferred(values)
        if kind is None or (kind is Kind.CHOICE and not values.get("options")):
            await _ask_which_kind(interaction, draft, seems_choice=kind is not None)
            return
        draft.argument = packed(kind, asked_at)
        round_ = draft.read(lambda typed, _: _read(interaction, kind, asked_at, clock, typed), pick)
        if name := values.get("tournament"):
            tournament = await finding.tournament_meant(interaction, name)
            round_ = replace(round_, tournament_id=tournament.id, tournament_name=tournament.name)
        round_ = await desk.database.write(store.open_round, round_)
        fate = await desk.courier.fate_of(round_.id, PostKind.CARD)
        if fate is Fate.REFUSED:
            raise rules.Refused(CARD_REFUSED + way_in(interaction))
        await say(
            interaction, _confirmation(round_, fate, clock), embeds=[], view=view_of(*upkeep_buttons(round_))
        )
