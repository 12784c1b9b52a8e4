"""People's text survives the trip into Markdown and back, within Discord's sizes."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.ask import RULES, ask
from bot.chat.answering import compose
from bot.chat.markup import escape, length, one_line
from bot.chat.question import Question
from bot.chat.quoting import earlier_of, question_of
from bot.chat.reading import question_in
from bot.reply import Answer, Refusal, Result
from tests.chat.reading_replies import labels

seeded = settings(derandomize=True, deadline=None, max_examples=150)
PIECES = [*"\\*_~|`<>[]()#-+@:/. \n\t1aé😀", "-# ", "1. ", "```", "@everyone", "https://a.com/b_c"]
awkward = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
ME = 111111111111111111


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("2*3*4", r"2\*3\*4"),
        ("||a|| ~~b~~ `c`", r"\|\|a\|\| \~\~b\~\~ \`c\`"),
        ("<@1> <t:1:R> @here", r"\<@1> \<t\:1:R> \@here"),
        ("[a](https://b.org) discord.gg/c", r"\[a](https\://b.org) discord.gg\/c"),
        ("- a\n> b\n# c\n1. d\n-# e", "\\- a\n\\> b\n\\# c\n1\\. d\n\\-# e"),
        ("p(>4m), 1:4, 4.66/5, 2019-03-14", "p(>4m), 1:4, 4.66/5, 2019-03-14"),
    ],
)
def test_escape(text, markdown):
    assert escape(text) == markdown


@seeded
@given(awkward.map(lambda text: " ".join(text.split())).filter(bool))
def test_a_markdown_parser_reads_escaped_text_as_that_text(text):
    _, inline, _ = MarkdownIt().enable("strikethrough").parse(escape(text))
    assert [(token.type, token.content) for token in inline.children] == [("text", text)]


@seeded
@given(awkward, st.integers(1, 20))
def test_a_cut_leaves_no_half_escape(text, limit):
    cut = escape(text, limit)
    assert length(cut) <= limit
    assert "\\…" not in cut.replace("\\\\", "")


@pytest.mark.parametrize(
    ("content", "question"),
    [
        (f"<@{ME}> 7 of 10", "7 of 10"),
        (f"7<@!{ME}>0", "7 0"),
        (f"<@{ME + 1}> 3, <@{ME + 2}> 4, <@!{ME + 1}>", "userA 3, userB 4, userA"),
        (f"5<a:k9:{ME + 1}>6 </round open:{ME + 1}>", "5 emojiA 6 commandA"),
        ("by <t:1893456000:D> or <t:1893520800>", "by 2030-01-01 or 2030-01-01 18:00 UTC"),
        ("  a = 2 to 5 \r\n\r\n a * a ", "a = 2 to 5\na * a"),
    ],
)
def test_question_in(content, question):
    assert question_in(content, {ME}) == question


async def test_any_question_comes_back_whole_from_a_reply_that_fits(env):
    request = ask("7 of 10", env.now()).request
    verdicts = st.sampled_from(["sure", "guessed", "refused"])

    @seeded
    @given(awkward, st.sampled_from([1, 20, 2000]), st.integers(0, 40), st.integers(0, 40), verdicts)
    def check(piece, repeats, start, end, verdict):
        text = question_in((piece * repeats)[:2000], set())
        after = one_line(text[::-1]) if text and verdict == "guessed" else None
        suggestions = tuple(f"{text} {number}" for number in range(3))
        results = (Result("probability", (0.5,), None, f"5{piece}", (piece * 200)[:200]),) * 8
        answer = Answer(request, RULES[0], results, "", suggestions)
        reply = {
            "sure": answer,
            "guessed": Refusal(f"No: {text}", (start, end), suggestions, (answer,) * 3),
            "refused": Refusal(f"No: {text}", (start, end), suggestions, examples=RULES[0].examples[:2]),
        }[verdict]
        parts = compose(Question.now(text, after), reply, in_server=True)
        sent = SimpleNamespace(
            content=parts["content"].strip(), embeds=parts["embeds"], components=parts["view"].to_components()
        )
        assert length(parts["content"]) <= 2000
        assert all(length(embed.description) <= 4096 for embed in parts["embeds"])
        assert all(length(label) <= 80 for label in labels(sent))
        assert question_of(sent) == text
        assert all(len(embed) <= 6000 for embed in sent.embeds)
        assert earlier_of(sent) == after or length(after) > 1900

    check()
