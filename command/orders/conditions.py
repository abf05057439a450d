"""Conditions, as behaviours and orders both write them: their words, grammar and typed form.

What the words mean is in `general/behaviour/senses.py`.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

INTENTS = ("hold", "advance", "charge", "attack", "withdraw", "skirmish")
STATES = (
    *("steady", "wavering", "routing", "fighting", "attacked", "losing", "surrounded"),
    *("under fire", "tired", "mounted", "archers", "hidden", "posted", "within earshot"),
)
MEASURES = ("men", "losses", "arrows", "fatigue")
QUALITIES = (
    *("weaker", "stronger", "busy", "free", "exposed", "flanking", "lone", "shaken", "fleeing"),
    *("coming", "hard-pressed", "trespassing"),
)
KINDS = ("foot", "riders", "archers", "spears", "fighters")
ANY_DISTANCE = 99_999  # metres, for `in sight`


@dataclass(frozen=True)
class State:
    """`we are tired`, `told to hold`."""

    word: str
    kind: Literal["state"] = "state"


@dataclass(frozen=True)
class Measure:
    """`arrows below 5`."""

    word: str
    above: bool
    limit: int
    kind: Literal["measure"] = "measure"


@dataclass(frozen=True)
class Nearby:
    """`weaker enemy archers within 80 m`. The nearest such group becomes "them"."""

    friend: bool
    qualities: tuple[str, ...]
    metres: int
    kind: Literal["nearby"] = "nearby"


@dataclass(frozen=True)
class GroupIs:
    """`centre is wavering`, `enemy archers are routing`. Only orders can name a group."""

    name: str  # for an enemy, his group or his troops; or nothing, for any enemy
    word: str
    enemy: bool = False
    kind: Literal["group_is"] = "group_is"


Sense = State | Measure | Nearby | GroupIs


@dataclass(frozen=True)
class Test:
    sense: Sense
    wanted: bool = True  # false after `not` or `no`


Condition = tuple[tuple[Test, ...], ...]  # it holds when all the tests of any option pass


def phrases(each: Iterable[str]) -> str:
    """Some phrases as alternatives in a Lark grammar."""
    return " | ".join(" ".join(f'"{word}"' for word in phrase.split()) for phrase in each)


# The grammar that includes this says how `_metres` and `_limit` are spelled.
GRAMMAR = f"""
options: option ("or" option)*
option: _test ("and" _test)*
_test: state | told | measure | nearby
state: ("we" "are")? [negation] state_word
told: [negation] "told" "to" intent
measure: measure_word comparison _limit
nearby: [negation] qualities party [kind] _is? ("within" _metres | "in" "sight")
qualities: quality*
_is: "is" | "are"
!negation: "not" | "no"
!comparison: "above" | "below"
!party: "enemy" | "friends"
!state_word: {phrases(STATES)}
!intent: {phrases(INTENTS)}
!measure_word: {phrases(MEASURES)}
!quality: {phrases(QUALITIES)}
!kind: {phrases(KINDS)}
"""


def words_of(tree: Any) -> str:
    return " ".join(tree.children)


def read_condition(options: Iterable[Any]) -> Condition:
    """From the children of a parsed `options`."""
    return tuple(tuple(map(_read_test, option.children)) for option in options)


def _read_test(tree: Any) -> Test:
    if isinstance(tree, Test):
        return tree
    parts = tree.children
    if tree.data == "measure":
        return Test(Measure(words_of(parts[0]), words_of(parts[1]) == "above", _whole(parts[2])))
    wanted = parts[0] is None
    if tree.data != "nearby":
        return Test(State(words_of(parts[1])), wanted)
    _, qualities, party, kind, *metres = parts
    words = (*map(words_of, qualities.children), *([words_of(kind)] if kind else []))
    reach = _whole(metres[0]) if metres else ANY_DISTANCE
    return Test(Nearby(words_of(party) == "friends", words, reach), wanted)


def _whole(number: str) -> int:
    return round(float(re.sub(r"[^\d.-]", "", number)[:20]))


def is_known(sense: Sense) -> bool:
    """Whether it is made of the language's words, as one that was never parsed may not be."""
    if isinstance(sense, Nearby):
        return set(sense.qualities) <= {*QUALITIES, *KINDS}
    if isinstance(sense, Measure):
        return sense.word in MEASURES
    return sense.word in STATES or (isinstance(sense, State) and sense.word in INTENTS)
