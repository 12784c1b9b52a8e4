"""Words with several senses, told apart by their neighbours: `last` in `will it last` and `the last 20`."""

from grammar.nodes import Word
from grammar.senses import amounts, comparisons, dates, signs, sums, units, words
from grammar.senses.place import AMOUNT_ENDS, NOUNS, Place

_SENSES = (
    amounts.SENSES
    | comparisons.SENSES
    | dates.SENSES
    | signs.SENSES
    | sums.SENSES
    | units.SENSES
    | words.SENSES
)


def _is_label(at: Place) -> bool:
    """In arithmetic, the words after an amount say what it counts: `3 cups of coffee`."""
    word = at[0]
    if at[-1].type not in AMOUNT_ENDS:
        return False
    if word.type in ("OF", "FOR"):
        return at[1].type in NOUNS | {"THEY"}
    if word.type == "CHANCE":
        return at[1].type in ("MULTIPLY", "SLASH")
    return word.type in NOUNS or (at[-1].type == "NOUN" and at[-1].key in ("of", "for"))


def settle(classed: list[Word], text: str, *, arithmetic: bool) -> list[Word]:
    """Gives each word the one class that it has in this message."""
    at = Place(classed, text, arithmetic)
    while at.coming:
        word = at[0]
        if sense := _SENSES.get(word.type):
            word.type = sense(at)
        if arithmetic and _is_label(at):
            word.type = "NOUN"
        elif (
            arithmetic and word.type == "NAME" and at[-1].type in ("PLUS", "MINUS") and at[1].type == "MONEY"
        ):
            word.type = "FILLER"  # plus bills $150
        at.coming.pop()
        if word.type != "FILLER":
            at.done.append(word)
    return at.done
