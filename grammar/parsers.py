"""Opens the Lark grammars."""

from importlib.resources import files
from typing import Any

from lark import Lark, Transformer
from lark.lexer import Lexer


class _FedByHand(Lexer):
    """The phrase and clause parsers are fed classed words one by one, so they lex nothing."""

    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, _text: object) -> Any:  # type: ignore[override]  # noqa: ANN401
        return iter(())


def _source(name: str) -> str:
    return files("grammar").joinpath(f"{name}.lark").read_text("utf-8")


def open_lexer(name: str) -> Lark:
    return Lark(_source(name), parser=None, lexer="basic")


def open_parser(name: str, transformer: Transformer[Any, Any], rule: str) -> Lark:
    return Lark(_source(name), parser="lalr", lexer=_FedByHand, start=rule, transformer=transformer)
