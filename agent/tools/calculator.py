import ast
import math
import operator
import re

from django.utils.translation import gettext_lazy
from pydantic import Field
from simpleeval import InvalidExpression, SimpleEval

from agent.context import TurnContext
from agent.tools.base import Arguments, Tool, ToolError
from language.script import fold

_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    # In floats a huge power overflows at once, where integers would compute for minutes.
    ast.Pow: math.pow,
}
_FUNCTIONS = {"abs": abs, "min": min, "max": max, "sqrt": math.sqrt, "round": lambda x, n=0: round(float(x), n)}
_SPELLINGS = str.maketrans({"×": "*", "÷": "/", "−": "-", "^": "**", "²": "**2", "³": "**3", "%": "/100"})
_ARITHMETIC = re.compile(r"[\da-z\s.,()+\-*/]+")


class Calculation(Arguments):
    expression: str = Field(max_length=500)


def evaluate(expression: str) -> float:
    plain = fold(expression.translate(_SPELLINGS)).strip()
    try:
        if not _ARITHMETIC.fullmatch(plain):
            raise InvalidExpression
        result = float(SimpleEval(operators=_OPERATORS, functions=_FUNCTIONS, names={}).eval(plain))
    except ZeroDivisionError:
        raise ToolError("It divides by zero.") from None
    except (InvalidExpression, SyntaxError, TypeError, ValueError, OverflowError, RecursionError):
        raise ToolError("Use only numbers, + - * / ^ and brackets.") from None
    if not math.isfinite(result):
        raise ToolError("The result is too large.")
    return result


def _calculate(context: TurnContext, arguments: Calculation) -> str:
    return f"{evaluate(arguments.expression):.10g}"


CALCULATE = Tool(
    name="calculate",
    description="Do any arithmetic, such as 72/1.7^2.",
    arguments=Calculation,
    activity=gettext_lazy("Doing the arithmetic"),
    run=_calculate,
)
