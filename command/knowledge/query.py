"""The query language: a start set, then verbs, WITH filters, SORT and LIMIT, left to right."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput

from command.base.comparisons import COMPARISONS
from command.base.errors import InputError, suggest
from command.knowledge.store import Node, Store, Value

LONGEST_QUERY = 16_000

_GRAMMAR = r"""
start: origin _step*
origin: STAR | _name ("," _name)*
_name: WORD | TEXT
_step: follow | keep | sort | limit
follow: WORD
keep: "with"i test ("," test)*
test: WORD COMPARE (NUMBER | TEXT | WORD)
sort: "sort"i [ARROW] WORD
limit: "limit"i NUMBER

STAR: "*"
ARROW: "<" | ">"
COMPARE: "<=" | ">=" | "!=" | "==" | "=" | "<" | ">"
WORD: /[^\W\d][\w-]*/
TEXT: /'[^']*'|"[^"]*"/
NUMBER: /-?[0-9]{1,15}(\.[0-9]{1,15})?(?![\w.])/
%ignore /\s+/
"""
_EXAMPLE = "horseman COUNTEREDBY INGAME WITH side = 'own', count > 200 SORT < distance LIMIT 3"
_COMPARISONS = COMPARISONS | {"=": COMPARISONS["=="]}


@dataclass(frozen=True)
class _Follow:
    verb: Token

    def apply(self, store: Store, nodes: list[Node]) -> list[Node]:
        verb = self.verb.casefold()
        if verb not in store.inverses:
            remedy = suggest(verb, [*store.inverses, "with", "sort", "limit"])
            raise _error(self.verb, f"there is no verb {str(self.verb)!r}", remedy)
        return list(dict.fromkeys(end for node in nodes for end in node.follow(verb)))


@dataclass(frozen=True)
class _Test:
    key: Token
    comparison: str
    value: Value

    def apply(self, store: Store, nodes: list[Node]) -> list[Node]:
        key = _known_property(store, self.key)
        wanted, given = _describe(store.property_types[key]), _describe(type(self.value))
        if wanted != given:
            raise _error(self.key, f"{key} is {wanted}, not {given}", f"Compare it with {wanted}.")
        holds, value = _COMPARISONS[self.comparison], _folded(self.value)
        return [
            n for n in nodes if key in n.properties and holds(_folded(n.properties[key]), value)
        ]


@dataclass(frozen=True)
class _Sort:
    key: Token
    falling: bool

    def apply(self, store: Store, nodes: list[Node]) -> list[Node]:
        key = _known_property(store, self.key)
        having = [node for node in nodes if key in node.properties]
        having.sort(key=lambda node: _folded(node.properties[key]), reverse=self.falling)
        return having + [node for node in nodes if key not in node.properties]


@dataclass(frozen=True)
class _Limit:
    most: int

    def apply(self, store: Store, nodes: list[Node]) -> list[Node]:
        return nodes[: self.most]


_Step = _Follow | _Test | _Sort | _Limit


def run_query(store: Store, text: str, start: list[Node] | None = None) -> list[Node]:
    """The nodes that a query finds. `*` stands for `start`, or else for every node."""
    origin, steps = _parse(text)
    if origin[0].type == "STAR":
        nodes = store.nodes if start is None else start
    else:
        nodes = list(dict.fromkeys(node for name in origin for node in _named(store, name)))
    for step in steps:
        nodes = step.apply(store, nodes)
    return nodes


def properties_used(text: str) -> list[str]:
    """The properties that a query filters or sorts by."""
    keys = (step.key.casefold() for step in _parse(text)[1] if isinstance(step, _Test | _Sort))
    return list(dict.fromkeys(keys))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


@lru_cache(maxsize=256)
def _parse(text: str) -> tuple[tuple[Token, ...], tuple[_Step, ...]]:
    if len(text) > LONGEST_QUERY:
        raise InputError("it is too long", "query", f"Keep to {LONGEST_QUERY:,} characters.")
    try:
        tree: Any = _parser().parse(text)
    except UnexpectedInput as error:
        raise _syntax_error(error) from None
    origin, *clauses = tree.children
    return tuple(origin.children), tuple(step for clause in clauses for step in _steps(clause))


def _steps(clause: Tree[Any]) -> list[_Step]:
    parts: list[Any] = clause.children
    if clause.data == "follow":
        return [_Follow(parts[0])]
    if clause.data == "sort":
        return [_Sort(parts[1], falling=parts[0] == ">")]
    if clause.data == "limit":
        if not parts[0].isdigit():
            raise _error(parts[0], f"cannot keep {parts[0]} answers", "Give a whole number.")
        return [_Limit(int(parts[0]))]
    tests = (test.children for test in parts)
    return [_Test(key, str(comparison), _value(value)) for key, comparison, value in tests]


def _value(token: Token) -> Value:
    if token.type == "NUMBER":
        return float(token)
    if token.type == "TEXT":
        return token[1:-1]
    return {"true": True, "false": False}.get(token.casefold(), str(token))


def _named(store: Store, token: Token) -> list[Node]:
    name = token[1:-1] if token.type == "TEXT" else str(token)
    if nodes := store.named(name):
        return nodes
    raise _error(token, f"nothing is called {name!r}", suggest(name, store.names))


def _known_property(store: Store, token: Token) -> str:
    key = token.casefold()
    if key not in store.property_types:
        remedy = suggest(key, store.property_types)
        raise _error(token, f"nothing has a property {str(token)!r}", remedy)
    return key


def _describe(kind: type) -> str:
    return {str: "text", bool: "true or false"}.get(kind, "a number")


def _folded(value: Value) -> Any:
    return value.casefold() if isinstance(value, str) else value


def _error(token: Token, cause: str, remedy: str) -> InputError:
    return InputError(cause, f"query, column {(token.start_pos or 0) + 1}", remedy)


def _syntax_error(error: Any) -> InputError:
    remedy = f"A query looks like: {_EXAMPLE}"
    if not isinstance(error, UnexpectedCharacters) and error.token.type == "$END":
        return InputError("it ends too soon", "query", remedy)
    found = error.char if isinstance(error, UnexpectedCharacters) else str(error.token)
    place = f"query, column {error.pos_in_stream + 1}"
    return InputError(f"{found!r} does not belong here", place, remedy)
