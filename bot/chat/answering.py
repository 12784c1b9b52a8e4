"""A question's reply as a Discord message, and what the buttons under it do."""

import re
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, Self, TypedDict

import discord
from discord.ui import Button, DynamicItem

from bot.chat import sizes, wording
from bot.chat.flood import admit
from bot.chat.markup import length
from bot.chat.pictures import TooManyCharts, picture_file
from bot.chat.question import Question, answer_in, checksum, moment_of, stamp
from bot.chat.quoting import OUT_OF_DATE, SMALL, long_quote, question_of, quote
from bot.chat.responding import acknowledge, boundary, say, think, view_of
from bot.chat.rounds.opening import AskGroupButton
from bot.entries import kind_of
from bot.reply import Answer, Bars, Curve, Refusal

if TYPE_CHECKING:
    from bot.render.chart import Picture

BUSY = "I have a lot of charts to draw just now. Try again in a minute."
_STALE_AFTER = timedelta(days=1)


class Parts(TypedDict):
    content: str
    embeds: list[discord.Embed]
    view: discord.ui.View


def compose(question: Question, reply: Answer | Refusal, *, in_server: bool) -> Parts:
    labels, footer = wording.offers(question.text, reply)
    if discord.utils.utcnow() - question.asked_at > _STALE_AFTER:
        footer.append(
            f"{SMALL}As of {discord.utils.format_dt(question.asked_at, 'D')}, when it was first asked."
        )
    room = sizes.CONTENT - sum(length(line) + 1 for line in footer)
    content = "\n".join([wording.body(reply, room), *footer])
    quoted = f"{quote(question.text, reply.span if isinstance(reply, Refusal) else None)}\n{content}".lstrip()
    fits = length(quoted) <= sizes.CONTENT

    buttons: list[DynamicItem[Any]] = []
    if isinstance(reply, Answer):
        if reply.chart is not None:
            buttons.append(AnswerButton("chart", question.asked_at, "Chart"))
        buttons.append(AnswerButton("why", question.asked_at, "Why?"))
        if in_server and kind_of(reply):
            buttons.append(AskGroupButton(question.asked_at))
    # By action, since Discord rejects a message in which two buttons share an id.
    follow_ups = dict(zip(map(checksum, reply.suggestions), labels, strict=True))
    buttons += (AnswerButton(action, question.asked_at, label, row=1) for action, label in follow_ups.items())
    return Parts(
        content=quoted if fits else content,
        embeds=[] if fits else long_quote(question.text),
        view=view_of(*buttons),
    )


async def respond(interaction: discord.Interaction, question: Question) -> None:
    """An answer is for the channel; a guess or a refusal is for the asker alone."""
    reply = question.reply()
    # A user install can be used in a server that the bot is not in, where it could not run a round.
    in_server = interaction.client.get_guild(interaction.guild_id or 0) is not None
    parts = compose(question, reply, in_server=in_server)
    private = isinstance(reply, Refusal)
    await acknowledge(interaction, lambda: interaction.response.send_message(**parts, ephemeral=private))


class AnswerButton(DynamicItem[Button[Any]], template=r"ask:(?P<action>chart|why|[0-9a-f]{8}):(?P<at>\d+)"):
    def __init__(self, action: str, asked_at: datetime, label: str | None, row: int = 0) -> None:
        super().__init__(Button(label=label, custom_id=f"ask:{action}:{stamp(asked_at)}"), row=row)
        self._action = action
        self._asked_at = asked_at

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(match["action"], moment_of(match["at"]), None)

    async def callback(self, interaction: discord.Interaction) -> None:
        async with boundary(interaction):
            if interaction.message is not None and await admit(interaction, chart=self._action == "chart"):
                await self._act(interaction, interaction.message)

    async def _act(self, interaction: discord.Interaction, message: discord.Message) -> None:
        if self._action not in ("chart", "why"):
            await self._run_suggestion(interaction, message)
        elif (answer := answer_in(message, self._asked_at)) and self._action == "why":
            embed = discord.Embed(title=answer.rule.title, description=wording.why(answer))
            await say(interaction, embed=embed)
        elif answer and answer.chart is not None:
            await _send_chart(interaction, answer.chart, answer.headline)
        else:
            await say(interaction, OUT_OF_DATE)

    async def _run_suggestion(self, interaction: discord.Interaction, message: discord.Message) -> None:
        reply = Question(question_of(message), self._asked_at).reply()
        commands = {checksum(command): command for command in reply.suggestions}
        if self._action in commands:
            await respond(interaction, Question(commands[self._action], self._asked_at))
        else:
            await say(interaction, OUT_OF_DATE)


async def _send_chart(interaction: discord.Interaction, chart: Curve | Bars, title: str) -> None:
    def draw() -> "Picture":
        from bot.render.chart import draw

        return draw(chart, title)

    await think(interaction)
    try:
        await say(interaction, files=[await picture_file(draw)])
    except TooManyCharts:
        await say(interaction, BUSY)
