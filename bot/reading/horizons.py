"""How far ahead a question looks, where it doesn't say itself."""

from bot.reading.draft import Draft
from grammar.nodes import Node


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
