"""Groups phrases into statements and questions, by clauses.lark."""

from functools import cache
from typing import Any, cast

from lark import Lark, Token, Transformer

from grammar.nodes import Clause, Part
from grammar.parsers import open_parser
from grammar.roles import Role, Roles


class _Grouper(Transformer[Role, Any]):
    def message(self, children: list[Any]) -> list[Clause]:
        return [child for child in children if isinstance(child, Clause)]

    def statement(self, roles: list[Role]) -> Clause:
        return Clause([role.part for role in roles])

    def question(self, roles: list[Role]) -> Clause:
        return Clause([role.part for role in roles], is_question=True)


@cache
def _parser() -> Lark:
    return open_parser("clauses", _Grouper(), "message")


def clauses(parts: list[Part]) -> list[Clause]:
    parser = _parser().parse_interactive()
    for role in Roles(parts):
        parser.feed_token(cast(Token, role))
    return cast(list[Clause], parser.feed_eof())
