"""The safety rule: a model takes each part that it uses, and whatever matters must be taken."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property

from bot.render.lines import clipped
from grammar.nodes import Clause, Figure, Formula, Message, Node, Part, Span, Unreadable, Word, class_of
from grammar.vocabulary import BINDING, BINDING_IN_QUESTIONS

#: Links that only hold a sentence together: `a sample of 5`, `it is at 240`.
NEUTRAL = ("OF", "AT")


class Layout:
    """A message with its look-ups, shared by every model that tries it."""

    def __init__(self, message: Message, now: datetime, claim: Clause | None = None) -> None:
        self.message, self.now, self.claim = message, now, claim
        clauses = [clause for clause in message.clauses if clause is not claim]
        self.statements = [clause for clause in clauses if not clause.is_question]
        self.questions = [clause for clause in clauses if clause.is_question]
        self.figures = [figure for clause in self.statements for figure in clause.figures]
        self.classes = {kind for clause in self.statements for kind in clause.classes}
        self.asked_classes = {kind for clause in self.questions for kind in clause.classes}
        self.has_formula = any(isinstance(part, Formula) for part in message.parts)
        self.positions = {part: index for index, part in enumerate(message.parts)}
        self.homes = {part: clause for clause in reversed(message.clauses) for part in clause.parts}

    @cached_property
    def stems(self) -> set[str]:
        return {part.stem for clause in self.statements for part in clause.parts if isinstance(part, Word)}

    @cached_property
    def is_asked(self) -> bool:
        """Whether anything is asked or claimed. If not, the message may be only chat."""
        heads = {
            "CHANCE",
            "P_OPEN",
            "HOW_MUCH",
            "HOW_MANY",
            "MEAN",
            "AVERAGE",
            "WHAT",
            "NEXT",
            "WILL",
            "BE",
            "RATED",
        }
        has_phrase = any(not isinstance(part, Word) for clause in self.questions for part in clause.parts)
        return self.claim is not None or has_phrase or not heads.isdisjoint(self.asked_classes)


class Sheet:
    """One model's attempt at a message."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.text, self.now = layout.message.text, layout.now
        self.statements, self.questions = layout.statements, layout.questions
        #: The figures of the statements.
        self.figures = layout.figures
        self.taken: set[Part] = set()

    @property
    def is_asked(self) -> bool:
        return self.layout.is_asked

    def untaken_figures(self) -> list[Figure]:
        return [figure for figure in self.figures if figure not in self.taken]

    def says(self, *classes: str) -> bool:
        return not self.layout.classes.isdisjoint(classes)

    def asks(self, *classes: str) -> bool:
        return not self.layout.asked_classes.isdisjoint(classes)

    def mentions(self, word: Word) -> bool:
        """Whether the evidence has this word, in any of its forms."""
        return word.stem in self.layout.stems

    def words(self, *classes: str) -> list[Word]:
        return (
            [word for clause in self.statements for word in clause.words(*classes)]
            if self.says(*classes)
            else []
        )

    def anywhere(self, *classes: str) -> list[Word]:
        """Words of these classes in the evidence or the questions."""
        asked = (
            [word for clause in self.questions for word in clause.words(*classes)]
            if self.asks(*classes)
            else []
        )
        return self.words(*classes) + asked

    def clause_of(self, part: Part) -> Clause:
        return self.layout.homes[part]

    def beside(self, part: Part, offset: int) -> Part | None:
        index = self.layout.positions[part] + offset
        parts = self.layout.message.parts
        return parts[index] if 0 <= index < len(parts) else None

    def class_beside(self, part: Part, offset: int) -> str:
        return class_of(self.beside(part, offset))

    def word_after(self, part: Part) -> Word | None:
        following = self.beside(part, 1)
        return following if isinstance(following, Word) else None

    def typed(self, part: Node | Clause) -> str:
        """With plain, single spaces."""
        start, end = part.span
        return " ".join(self.text[start:end].split())

    def quoted(self, part: Node | Clause) -> str:
        return f"“{clipped(self.typed(part), 40)}”"

    def edited(self, span: Span, replacement: str) -> str:
        return f"{self.text[: span[0]]}{replacement}{self.text[span[1] :]}".strip()

    def take(self, figure: Figure, *marks: str) -> Figure:
        """Uses `figure`, provided that the reading accounts for each of its marks."""
        compares_a_deadline = figure.has("ABOVE", "BELOW") and figure.has(
            "WITHIN", "BY", "BEFORE", "UNTIL", "THROUGH"
        )
        if compares_a_deadline or figure.marks.difference(marks, NEUTRAL):
            bare = self.edited(figure.span, self.typed(figure.value))
            raise Unreadable(f"I can't use {self.quoted(figure)} here as it is worded.", figure.span, bare)
        self.taken.add(figure)
        return figure

    def use(self, parts: Iterable[Part]) -> bool:
        """Uses `parts`, and says whether there were any."""
        found = list(parts)
        self.taken.update(found)
        return bool(found)

    def negation(self, clause: Clause, *classes: str) -> bool:
        """Uses one negation. A second is left over, so that a double negative is refused."""
        return self.use(clause.words(*classes or ("NOT",))[:1])

    def leftover(self, clause: Clause) -> Part | None:
        """The first part of `clause` that would change the sum and was not used."""
        binding = BINDING_IN_QUESTIONS if clause.is_question else BINDING
        for part in clause.parts:
            if part in self.taken:
                continue
            if isinstance(part, Figure | Formula) or (clause.is_question and not isinstance(part, Word)):
                return part
            if isinstance(part, Word) and part.type in binding and not self._leads_to_used(part, clause):
                return part
        return None

    def _leads_to_used(self, word: Word, clause: Clause) -> bool:
        """`but` is used when what it brings in is: `but the typical rating is 4.7`."""
        if word.type != "CONTRAST":
            return False
        if len(clause.parts) == 1 and (following := self.beside(word, 1)) in self.layout.homes:
            return self.layout.homes[following].is_question
        return any(figure in self.taken for figure in clause.figures)
