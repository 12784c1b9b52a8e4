"""What each kind of post says, and the mark by which it is known in its channel."""

from typing import Any

from bot.chat.rounds.announcements import unveiling, verdict_message
from bot.chat.rounds.card import card, last_call, reminder
from bot.chat.rounds.tables import posted_table
from bot.rounds import results
from bot.rounds.database import Database
from bot.rounds.debts import PostKind
from bot.rounds.outbox import Post
from bot.rounds.records import Tournament


def mark_of(post: Post) -> str:
    """It tells a post from the subject's earlier ones of the same kind."""
    subject = post.subject
    if isinstance(subject, Tournament):
        return f"{post.kind}{subject.postings}"
    if post.kind is PostKind.RESOLUTION:
        return f"{post.kind}{subject.resolution_version}"
    return f"{post.kind}{subject.asking if subject.asking > 1 else ''}"


async def compose(database: Database, post: Post) -> dict[str, Any]:
    subject, mark = post.subject, mark_of(post)
    if isinstance(subject, Tournament):
        return posted_table(await database.survey(results.table_of, subject), mark)
    if post.kind is PostKind.REVEAL:
        return await unveiling(database, subject, mark)
    if post.kind is PostKind.RESOLUTION:
        return await verdict_message(await database.survey(results.verdict_of, subject), mark)
    plain = {PostKind.CARD: card, PostKind.LAST_CALL: last_call, PostKind.REMINDER: reminder}
    return plain[post.kind](subject, mark)
