"""Follow-ups that say just what to change in the earlier command: a figure, a list, a unit or a word."""

from bot.meaning.classes import Person
from bot.meaning.evidence import PooledChances, Ratio, Samples, Series, clauses
from bot.meaning.request import Request
from bot.reading.rewriting import Edit, Rewriter
from bot.reading.substitution import in_other_units, swapped_figures, without_figure
from grammar.nodes import Node

_LISTS: dict[type, str] = {Ratio: "ratio", Samples: "samples", Series: "trend", PooledChances: "pool"}


def reworded(rewriter: Rewriter, node: Node) -> list[Edit]:
    earlier, told, asked, text = rewriter.earlier, rewriter.told, rewriter.asked, rewriter.draft.text
    keyword = _LISTS.get(type(earlier.evidence))

    def is_longer(new: Request) -> bool:
        return type(new.evidence) is type(earlier.evidence) and new.evidence != earlier.evidence

    match node.name:
        case "swap":
            return [*map(Edit, swapped_figures(str(earlier), node, text))]
        case "addition":
            return [Edit(clauses(told, text[slice(*node["new_figure"].span)], asked), is_longer)]
        case "new_list" if keyword:
            return [Edit(f"{keyword} {text[slice(*node['new_values'].span)]}? {asked}")]
        case "removal" if keyword:
            return [Edit(clauses(shorter, asked)) for shorter in without_figure(told, node)]
        case "other_sex" if isinstance(earlier.evidence, Person):
            return [Edit(f"{node.words('ANYONE')[0].key} {str(earlier).partition(' ')[2]}")]
        case "unit_meant":
            commands = in_other_units(str(earlier), node.tokens[0], text)
            return [Edit(command, lambda new: new != earlier, is_doubtful=True) for command in commands]
    return []
