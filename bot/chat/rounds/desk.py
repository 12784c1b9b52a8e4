"""What every handler of a round needs: the store, who is asking, and the words for a fault."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import discord

from bot.chat import sizes, wording
from bot.chat.flood import form_wait, slow_down
from bot.chat.markup import escape, one_line
from bot.chat.responding import APOLOGY, report, say
from bot.chat.rounds.controls import Draft
from bot.chat.rounds.courier import Courier
from bot.rounds.database import Database
from bot.rounds.errors import CLOSED, StoreError, Unconfirmed
from bot.rounds.records import Person
from bot.rounds.rules import Refused, Unsure

log = logging.getLogger(__name__)

NOT_A_MEMBER = (
    "Rounds need me to be a member of the server. Here I'm only installed on an account, so I couldn't post "
    "a reveal or a reminder later. Ask someone who manages the server to add me."
)
NOT_A_SERVER = "Rounds belong to a server, so use this in one that I'm a member of."
NOT_SAVED = "I couldn't save that, because my storage isn't answering. Please try again in a minute."
MAYBE_SAVED = (
    "My storage stopped answering while I saved that, so I can't tell whether it was kept. "
    "Please check in a minute."
)
NOT_READ = "My storage isn't answering just now. Please try again in a minute."
# A form or a list of choices can't be deferred, and Discord waits three seconds.
_PROMPT_SECONDS = 2


@dataclass(frozen=True)
class Desk:
    database: Database
    courier: Courier


DESKS: dict[discord.Client, Desk] = {}


def desk_of(interaction: discord.Interaction) -> Desk:
    if interaction.client not in DESKS:
        raise StoreError(CLOSED)
    return DESKS[interaction.client]


def guild_id_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refused(NOT_A_SERVER)
    if not interaction.is_guild_integration():
        raise Refused(NOT_A_MEMBER)
    return interaction.guild_id


def person(interaction: discord.Interaction) -> Person:
    return Person(interaction.user.id, one_line(interaction.user.display_name))


@asynccontextmanager
async def promptly() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(_PROMPT_SECONDS):
            yield
    except TimeoutError:
        raise StoreError("The database is too slow to answer.") from None


@asynccontextmanager
async def explained(
    interaction: discord.Interaction, draft: Draft | None = None, *, saving: bool = False
) -> AsyncIterator[None]:
    """Tells the member about a refusal, an absent database or a bug, and hands back what they typed."""

    def kept(at_fault: str = "") -> dict[str, Any]:
        return {"embeds": draft.embeds(at_fault), "view": draft.view()} if draft else {}

    try:
        yield
    except Unsure as guess:
        assert draft is not None
        await _ask_which(interaction, guess, draft)
    except Refused as refusal:
        offers = (f"-# Try: {escape(one_line(offer), 300)}" for offer in refusal.suggestions)
        lines = [escape(str(refusal), 1_000), *offers, *wording.examples(refusal.examples)]
        await say(interaction, "\n".join(lines), **kept(refusal.field))
    except StoreError as error:
        log.warning("%s", error)
        cause = MAYBE_SAVED if isinstance(error, Unconfirmed) else NOT_SAVED if saving else NOT_READ
        await say(interaction, cause, **kept())
    except Exception as error:
        await report(error, lambda: say(interaction, APOLOGY, **kept()))


async def _ask_which(interaction: discord.Interaction, guess: Unsure, draft: Draft) -> None:
    shown = [(each.value + each.aside, each.explanation) for each in guess.readings]
    labels = wording.reading_labels([each.value for each in guess.readings])
    commands = (each.text for each in guess.readings)
    await say(
        interaction,
        wording.doubt(str(guess), shown, sizes.CONTENT),
        embeds=draft.embeds(guess.field),
        view=draft.choice(dict(zip(commands, labels, strict=True)), guess.read_at),
    )


def count_form(interaction: discord.Interaction) -> None:
    """Call inside `explained`, so that a form past the flood limit is handed back."""
    if interaction.type is discord.InteractionType.modal_submit and (wait := form_wait(interaction)):
        raise Refused(slow_down(wait))
