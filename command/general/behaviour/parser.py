"""Reads the behaviour language. Each line stands alone, so every bad line is reported."""

import re
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from typing import Any

from lark import Lark, UnexpectedCharacters, UnexpectedInput

from command.base.errors import InputError, raise_any
from command.general.behaviour.actions import ACTIONS, NEED_THEM
from command.general.behaviour.model import Behaviour, Rule, RuleAction
from command.orders import conditions
from command.orders.conditions import Condition, Nearby, phrases, read_condition, words_of
from command.orders.order import FORMATIONS

ACT_AS = "act as"
MOST_RULES = 200
MOST_PROBLEMS = 20  # that are reported
LONGEST_LINE = 400
_WITH_DISTANCE = ("fall back", "scout")

_PLAIN_ACTIONS = [verb for verb in ACTIONS if verb not in (*_WITH_DISTANCE, "form")]
_GRAMMAR = f"""
?start: leash | rule | otherwise
leash: "stay" "within" _metres "of" "our" "post"
rule: "when" options ":" deeds
otherwise: ("otherwise" | "always") ":" deeds
deeds: deed ("," deed)*
deed: plain | going _metres | form formation | act_as NAME
_metres: NUMBER ("m" | "metres" | "meters")
_limit: NUMBER "%"?
!plain: {phrases(_PLAIN_ACTIONS)}
!going: {phrases(_WITH_DISTANCE)}
!form: "form"
!formation: {phrases(FORMATIONS)}
!act_as: "act" "as"
NAME: /\\w[\\w -]*/
NUMBER: /[0-9]{{1,5}}(?![0-9])/
%ignore /\\s+/
{conditions.GRAMMAR}
"""


def parse_behaviour(name: str, source: str) -> Behaviour:
    """Raises InputError placed by line; the caller adds the file or the behaviour's name."""
    rules: list[Rule] = []
    problems: list[InputError] = []
    leash = None
    for number, line in enumerate(source.removeprefix("\ufeff").split("\n"), 1):
        if not (text := line.partition("#")[0].strip().lower()):
            continue
        try:
            tree = _parse_line(text)
            if tree.data == "leash":
                leash = int(tree.children[0])
            else:
                rules.append(_rule(tree, number, rules))
        except InputError as error:
            problems.append(error.at(f"line {number}"))
            if len(problems) == MOST_PROBLEMS:
                break
    raise_any(problems)
    if not rules:
        remedy = "Add one, such as: when enemy within 30 m: charge them"
        raise InputError("it has no rules", "line 1", remedy)
    about = re.match(r"\s*#(.*)", source)
    return Behaviour(name, about[1].strip() if about else "", leash, tuple(rules))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


def _parse_line(text: str) -> Any:
    if len(text) > LONGEST_LINE:
        raise InputError("the line is too long", remedy="Split it into several rules.")
    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        raise _syntax_error(text, error) from None


def _rule(tree: Any, number: int, earlier: list[Rule]) -> Rule:
    if earlier and earlier[-1].options == ((),):
        cause = f"this rule comes after 'otherwise' on line {earlier[-1].line}, so is never tried"
        raise InputError(cause, remedy="Move it above that line.")
    if len(earlier) >= MOST_RULES:
        raise InputError("there are too many rules", remedy=f"Keep to {MOST_RULES}.")
    options: Condition = ((),)
    if tree.data == "rule":
        options = read_condition(tree.children[0].children)
    deeds = tuple(map(_action, tree.children[-1].children))
    names_them = all(any(isinstance(t.sense, Nearby) and t.wanted for t in o) for o in options)
    for action in deeds:
        if action.verb in NEED_THEM and not names_them:
            remedy = "Say who in the condition, such as: when enemy within 50 m"
            raise InputError(f"'{action.verb}' does not say who is meant", remedy=remedy)
        if action.verb == ACT_AS and len(deeds) > 1:
            raise InputError("'act as' must be the only action", remedy="Give it its own rule.")
    return Rule(number, options, deeds)


def _action(tree: Any) -> RuleAction:
    head, *rest = tree.children
    if head.data == "going":
        return RuleAction(words_of(head), metres=int(rest[0]))
    if head.data == "form":
        return RuleAction("form", word=words_of(rest[0]))
    return RuleAction(words_of(head), word=" ".join(rest[0].split()) if rest else "")


def _syntax_error(text: str, error: Any) -> InputError:
    ended = not isinstance(error, UnexpectedCharacters) and error.token.type == "$END"
    start = len(text) if ended else error.pos_in_stream
    while not ended and start and text[start - 1].isalpha() and text[start].isalpha():
        start -= 1  # back to the start of a word whose first letters happened to be a keyword
    choices = _what_may_follow(text[:start])
    listed = f"Next comes one of: {', '.join(choices)}."
    if ended:
        return InputError("the line ends too soon", remedy=listed)
    found = re.match(r"\w+|.", text[start:], re.DOTALL)
    word = found[0] if found else ""
    nearest = get_close_matches(word, choices, n=1)
    remedy = f"Did you mean '{nearest[0]}'?" if nearest else listed
    return InputError(f"{word!r} is not understood here", remedy=remedy)


def _what_may_follow(start: str) -> list[str]:
    parser = _parser().parse_interactive(start)
    with suppress(UnexpectedInput):  # cut short, it may lex otherwise: offer what fits there
        parser.exhaust_lexer()
    spelled = {"NUMBER": "a number", "NAME": "a behaviour's name", "$END": "the end of the line"}
    names = parser.accepts()
    return sorted(spelled.get(n) or _parser().get_terminal(n).pattern.value for n in names)
