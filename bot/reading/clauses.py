"""What one clause says for the whole message."""

from bot.reading.draft import Draft, Misfit
from bot.reading.values import number
from grammar.nodes import Node


def only(tree: Node, *names: str) -> Node | None:
    """The one clause of these kinds, if there is any."""
    found = tree.all(*names)
    if found[1:]:
        raise Misfit
    return found[0] if found else None


def check_how_many(tree: Node, *sizes: int) -> None:
    """The `three` of `three quotes` must be how many there are."""
    if any(number(count) not in sizes for count in tree.all("how_many")):
        raise Misfit


def smoothing_of(draft: Draft) -> float:
    node = only(draft.tree, "smoothing")
    return number(node) if node else 1


def shared_horizon(draft: Draft, clause: Node, *names: str) -> Node | None:
    """The next in the message, or else the last. With several, that is a guess."""
    found = sorted(draft.tree.all(*names), key=lambda node: node.span)
    if not (found and clause.tokens):
        return found[0] if found else None
    chosen = next((node for node in found if node.span > clause.span), found[-1])
    is_next_to_it = (clause, chosen) in zip(draft.tree.nodes, draft.tree.nodes[1:], strict=False)
    if found[1:] and not is_next_to_it:
        draft.doubt(clause, "doesn't say which of the times it is for")
    return chosen
