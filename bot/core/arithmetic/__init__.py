"""Arithmetic on ranges: exact where there is a closed form, and otherwise on fixed points."""

from bot.core.arithmetic.evaluation import Outcome, evaluate
from bot.core.arithmetic.expression import Draw, Expression, Operation

__all__ = ["Draw", "Expression", "Operation", "Outcome", "evaluate"]
