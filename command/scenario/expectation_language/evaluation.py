"""Parses an expectation's `that`, and evaluates it on an outcome."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from command.base.comparisons import COMPARISONS
from command.base.errors import InputError
from command.orders.names import fold

LONGEST_CLAIM = 2_000
DEEPEST_NESTING = 50

Node = Tree[Token]

_QUOTED = r"""(?:"[^"]*"|'[^']*')"""
_NAME = r"""[^\s.,\[\]()+\-*\/<>=!&|"']+"""
_GRAMMAR = rf"""
?any_of: all_of ("or"i all_of)*
?all_of: negation ("and"i negation)*
?negation: "not"i negation -> denial
    | comparison
?comparison: arithmetic (COMPARE arithmetic)*
?arithmetic: product ((PLUS | MINUS) product)*
?product: signed (TIMES signed)*
?signed: MINUS signed -> negative
    | "abs"i "(" any_of ")" -> absolute
    | "(" any_of ")"
    | NUMBER -> number
    | TEXT -> text
    | PATH -> path

COMPARE: /[<>=!]=|[<>]/
PLUS: "+"
MINUS: "-"
TIMES: /[*\/]/
NUMBER.2: /(?:\d+(?:_\d+)*(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?(?![\w.])/
TEXT.2: /{_QUOTED}(?![.\[])/
PATH: /(?:{_NAME}|{_QUOTED})(?:\.(?:{_NAME}|{_QUOTED})|\[(?:-?\d+|{_QUOTED})\])*/i
%ignore /\s+/
"""
_STEP = re.compile(rf"{_QUOTED}|-\d+|{_NAME}")
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    **COMPARISONS,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
CONSTANTS = {"null": None, "true": True, "false": False}

# The value of a field that does not exist yet. Unlike null, it makes every comparison false.
ABSENT: Any = object()


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", start="any_of")


@lru_cache(maxsize=2048)
def parse_claim(text: str) -> Node:
    if len(text) > LONGEST_CLAIM:
        raise InputError("it is too long", remedy=f"Keep to {LONGEST_CLAIM:,} characters.")
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        raise _syntax_error(text, error) from None
    level = [tree]
    for _ in range(DEEPEST_NESTING):
        level = [child for node in level for child in branches(node)]
    if level:
        raise InputError("it is nested too deeply", remedy=f"Keep to {DEEPEST_NESTING} levels.")
    return tree


def _syntax_error(text: str, error: UnexpectedInput) -> InputError:
    remedy = "Write a comparison, such as blue.alive >= 100."
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return InputError("it ends too soon", f"column {len(text) + 1}", remedy)
    start = error.pos_in_stream or 0
    word = text[start:].split()[0][:40]
    hints = {
        "=": "Compare with ==.",
        "&": "Write 'and'.",
        "|": "Write 'or'.",
        "!": "Write 'not'.",
        ",": "Write numbers without commas.",
    }
    if word[0].isalpha():
        remedy = "Join comparisons with 'and' or 'or'. Quote a name with spaces: blue.'left wing'."
    cause = f"'{word}' makes no sense here"
    return InputError(cause, f"column {start + 1}", hints.get(word[0], remedy))


def branches(node: Node) -> list[Node]:
    return [child for child in node.children if isinstance(child, Tree)]


def tokens(node: Node) -> list[Token]:
    return [child for child in node.children if isinstance(child, Token)]


def steps_of(path: str) -> list[str]:
    return [step[1:-1] if step[0] in "\"'" else step for step in _STEP.findall(path)]


def shortcuts(table: Mapping[str, Any]) -> Mapping[str, Any]:
    """The names that skip a level here: `blue.spears` is short for `sides.blue.groups.spears`."""
    inner = table.get("sides") if "winner" in table else table.get("groups")
    return inner if isinstance(inner, dict) and not isinstance(table.get("alive"), dict) else {}


def step_into(value: Any, step: str, last: bool) -> Any:
    """One field of a table or one item of a list, or ABSENT."""
    if isinstance(value, list):
        index = int(step) if re.fullmatch(r"-?\d+", step) else len(value)
        return value[index] if -len(value) <= index < len(value) else ABSENT
    if not isinstance(value, dict):
        return ABSENT
    field = _named(value, step)
    # A group may share its name with a count, as in `blue.routing.alive`.
    if field is not ABSENT and (last or isinstance(field, dict | list)):
        return field
    inner = _named(shortcuts(value), step)
    return field if inner is ABSENT else inner


def _named(table: Mapping[str, Any], name: str) -> Any:
    value = _stored(table, name)
    return value() if callable(value) else value


def _stored(table: Mapping[str, Any], name: str) -> Any:
    if name in table:
        return table[name]
    for simplify in (fold, _underscored):
        wanted = simplify(name)
        for key, value in table.items():
            if simplify(key) == wanted:
                return value
    return ABSENT


def _underscored(name: str) -> str:
    return fold(name).replace(" ", "_").replace("-", "_")


def judge_claim(text: str, outcome: Mapping[str, Any]) -> tuple[bool, dict[str, Any]]:
    """Whether the claim holds, and the value of each field that it names.

    A field that is dear to work out may be given as a function, which is called only if named.
    """
    found: dict[str, Any] = {}
    return _evaluate(parse_claim(text), outcome, found) is True, found


def _evaluate(node: Node, outcome: Mapping[str, Any], found: dict[str, Any]) -> Any:
    values = [_evaluate(branch, outcome, found) for branch in branches(node)]
    words = tokens(node)
    match node.data:
        case "any_of":
            return any(values)
        case "all_of":
            return all(values)
        case "denial":
            return not values[0]
        case "comparison":
            return all(map(_compare, words, values, values[1:]))
        case "number":
            return float(words[0])
        case "text":
            return words[0][1:-1]
        case "path":
            return _look_up(str(words[0]), outcome, found)
    return _calculate(node.data, words, values)


def _look_up(path: str, outcome: Mapping[str, Any], found: dict[str, Any]) -> Any:
    if path.lower() in CONSTANTS:
        return CONSTANTS[path.lower()]
    value, steps = outcome, steps_of(path)
    for number, step in enumerate(steps, 1):
        value = step_into(value, step, last=number == len(steps))
    found[path] = None if value is ABSENT else value
    return value


def _compare(sign: str, left: Any, right: Any) -> bool:
    if left is ABSENT or right is ABSENT:
        return False
    if isinstance(left, str) and isinstance(right, str):
        left, right = fold(left), fold(right)
    comparable = sign in ("==", "!=") or _are_numbers([left, right])
    return comparable and _OPERATORS[sign](left, right)


def _calculate(kind: str, signs: Sequence[str], values: list[Any]) -> Any:
    if not _are_numbers(values):
        return ABSENT
    result = float(values[0])
    if kind in ("negative", "absolute"):
        return -result if kind == "negative" else abs(result)
    for sign, value in zip(signs, values[1:], strict=True):
        if sign == "/" and value == 0:
            return ABSENT
        result = _OPERATORS[sign](result, value)
    return result


def _are_numbers(values: list[Any]) -> bool:
    return all(isinstance(value, int | float) for value in values)
