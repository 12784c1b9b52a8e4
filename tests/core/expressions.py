"""Expressions written as Python, where `to(a, b)` is a range and `normal(a, b)` names a shape."""

import ast

from bot.core.arithmetic import Draw, Operation
from bot.core.ranges import LogitNormal, Lognormal, Normal, Uniform

SHAPES = {
    "to": Lognormal.spanning,
    "normal": Normal.spanning,
    "share": LogitNormal.spanning,
    "uniform": Uniform,
}
OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}


def expression(source):
    names = {}

    def build(node):
        match node:
            case ast.Constant(value):
                return float(value)
            case ast.Name(name):
                return names[name]
            case ast.UnaryOp(operand=operand):
                return Operation("neg", (build(operand),))
            case ast.BinOp(left, operator, right):
                return Operation(OPERATORS[type(operator)], (build(left), build(right)))
            case ast.Call(ast.Name(name), arguments) if name in SHAPES:
                return Draw(SHAPES[name](*map(ast.literal_eval, arguments)))
            case ast.Call(ast.Name(name), arguments):
                return Operation(name, tuple(map(build, arguments)))
        raise ValueError(node)

    *assignments, last = ast.parse(source).body
    for assignment in assignments:
        names[assignment.targets[0].id] = build(assignment.value)
    return build(last.value)
