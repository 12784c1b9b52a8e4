"""The amounts that may be odds or a market's prices, by how they are typed."""

from dataclasses import replace

from grammar.nodes import Figure, Token
from grammar.places import Places

_SHORTEST_MONEYLINE = 100
#: Each unit's terminal, and how many of it a contract pays.
_PRICES = {"cent": ("CENTS", 100), "dollar": ("DOLLAR_PRICE", 1)}


def _offer_moneyline(places: Places, index: int, amount: Token) -> None:
    """`+150` and `-200`. The ML of `-135 ML` is no millilitre."""
    figure, sign = amount.value, places.at(index - 1)
    line = replace(figure, unit=None) if figure.unit and figure.unit.key == "milliliter" else figure
    if not line.is_plain or abs(line.value) < _SHORTEST_MONEYLINE:
        return
    is_signed = places.touch(index) and not (places.touch(index - 1) and places.at(index - 2).get("DIGITS"))
    if line.value < 0:
        places[index].tokens.append(replace(amount, type="SIGNED", value=line))
    elif is_signed and sign.word.key in "+-":
        line = replace(line, value=line.value if sign.word.key == "+" else -line.value)
        sign.tokens.append(replace(amount, type="SIGNED", value=line, start=sign.word.start))


def _offer_price(places: Places, index: int, amount: Token) -> None:
    """`45c`, `45 cents` and `$0.45`."""
    figure, after = amount.value, places.at(amount.following).word
    if not figure.unit and after.key == "c" and places.touch(amount.following):
        amount, unit = replace(amount, end=after.end, following=amount.following + 1), "cent"
    else:
        unit = figure.unit.key if figure.unit else ""
    name, payout = _PRICES.get(unit, ("", 0))
    if name and 0 <= figure.value <= payout:
        places[index].tokens.append(replace(amount, type=name, value=Figure(figure.value / payout)))


def offer_prices(places: Places) -> None:
    for index, amount in places.each("AMOUNT"):
        _offer_moneyline(places, index, amount)
        _offer_price(places, index, amount)
        if not amount.value.unit and 0 <= amount.value.value < 1:
            places[index].tokens.append(amount.as_a("PROPORTION"))
