"""Opens the Lark grammars."""

from importlib.resources import files
from typing import Any

from lark import Lark
from lark.lexer import Lexer


class _FedByHand(Lexer):
    """The phrase and clause parsers are fed classed words one by one, so they lex nothing."""

    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, _text: object) -> Any:  # type: ignore[override]  # noqa: ANN401
        return iter(())


def open_grammar(name: str, *, lexes: bool = False, **options: Any) -> Lark:  # noqa: ANN401
    source = files("grammar").joinpath(f"{name}.lark").read_text("utf-8")
    return Lark(source, parser="lalr", lexer="basic" if lexes else _FedByHand, **options)
