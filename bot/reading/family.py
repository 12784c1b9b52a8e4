"""What a family of constructions makes of its evidence."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.meaning.evidence import Evidence
from bot.meaning.questions import Question, Variable
from bot.reading.subjects import Subject
from grammar.nodes import Node


class Asker:
    """Reads a family's questions. Each kind has a method, named `read_` and then the name of its rule."""

    #: What a question or a claim is of, where it doesn't say.
    variable = Variable()
    #: Whether the answer, with nothing asked, is a chance.
    gives_a_chance = False

    def __init__(self, subject: Subject) -> None:
        self.subject, self.draft = subject, subject.draft

    def reader(self, clause: Node) -> Callable[[Node], list[Question]] | None:
        return getattr(self, f"read_{clause.name}", None)

    def read_any_chance(self, clause: Node) -> list[Question]:
        if not self.gives_a_chance and not self.draft.tree.has("limit", "date", "horizon"):
            self.draft.doubt(clause, "doesn't say the chance of what")
        return []

    def read_any_answer(self, clause: Node) -> list[Question]:
        return []

    def check(self, clause: Node) -> None:
        """Notes the clause's words that don't agree with the evidence."""
        self.subject.check(clause)

    def claimed(self, clause: Node) -> Variable | None:
        """What a claim says that it is of, if it does."""
        return None

    def usual(self) -> list[Question]:
        """What is asked, with nothing asked, where that isn't the model's usual question."""
        return []


@dataclass
class Family:
    evidence: Evidence
    asker: Asker
    #: The user's word for the subject. A question may add to it.
    labels: list[str] = field(default_factory=list)
    #: Whether a keyword, such as `pool`, says that an answer is wanted.
    is_command: bool = False


class ChanceAsker(Asker):
    gives_a_chance = True
