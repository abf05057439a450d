"""Keys that the player may rebind. Screens are written in the usual keys, and ask what is meant."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from command.base.errors import InputError


class Action(NamedTuple):
    usual: str
    label: str


# The names are stored in players' settings.
ACTIONS = {
    "advance": Action("a", "Advance"),
    "charge": Action("c", "Charge"),
    "withdraw": Action("w", "Withdraw"),
    "defend": Action("d", "Defend this ground"),
    "rally": Action("r", "Rally"),
    "turn": Action("t", "Turn to face"),
    "engage": Action("e", "Engage an enemy"),
    "form": Action("f", "Form…"),
    "run": Action("u", "Run"),
    "give ground": Action("(", "Give ground"),
    "wheel": Action(")", "Wheel…"),
    "relieve": Action("%", "Relieve another group"),
    "skirmish": Action("*", "Skirmish"),
    "split": Action("/", "Split, or send men to another group"),
    "merge": Action("&", "Merge"),
    "initiative": Action("y", "Use your own judgement, as…"),
    "signal": Action("!", "On hearing the horn…"),
    "when": Action("#", "When…"),
    "support": Action("^", "Follow or support another group"),
    "plan": Action(";", "Draw a plan"),
    "cancel": Action("delete", "Cancel a plan"),
    "horn 1": Action("f5", "Sound horn 1"),
    "horn 2": Action("f6", "Sound horn 2"),
    "horn 3": Action("f7", "Sound horn 3"),
    "orders": Action("o", "Every order"),
    "via": Action("v", "By shout, horn or rider"),
    "move": Action("m", "Move yourself"),
    "type": Action(":", "Type an order"),
    "add": Action(",", "Pick another group too"),
    "pause": Action("space", "Pause"),
    "slower": Action("<", "Slower"),
    "faster": Action(">", "Faster"),
    "next": Action("n", "Run on to the next event"),
    "left": Action("h", "Left"),
    "down": Action("j", "Down"),
    "up": Action("k", "Up"),
    "right": Action("l", "Right"),
    "closer": Action("+", "Closer"),
    "wider": Action("-", "Wider"),
    "whole": Action("z", "Close, the whole field, the action"),
    "follow": Action("@", "Follow yourself"),
    "group": Action("g", "Go to the picked group"),
    "warlord": Action("p", "Go to the raiders' warlord"),
    "look": Action("x", "Look at a cell"),
    "log": Action("b", "Read the log"),
    "control": Action("i", "Who holds the ground"),
    "hand over": Action("f8", "Hand over to a general, or take back"),
    "save": Action("s", "Save"),
    "menu": Action("q", "Menu"),
}
_BY_USUAL = {action.usual: name for name, action in ACTIONS.items()}
_NAMED_KEYS = ("space", "backspace", "delete", "home", "end", "pageup", "pagedown")
_FUNCTION_KEYS = tuple(f"f{number}" for number in range(2, 13))
_FIXED = "0123456789?."
# Russian, Ukrainian and Greek keyboards type no Latin letters, so theirs go by their place.
_PLACES = {
    "йцукенгшщзфывапролдячсмитьі": "qwertyuiopasdfghjklzxcvbnms",
    "ςερτυθιοπασδφγηξκλζχψωβνμ": "wertyuiopasdfghjklzxcvbnm",
}
_LATIN = {
    case(own): case(usual)
    for layout in _PLACES.items()
    for own, usual in zip(*layout, strict=True)
    for case in (str.upper, str.lower)
}


def latin(key: str) -> str:
    """The letter that the same key types on a US keyboard, if it types another alphabet's."""
    return _LATIN.get(key, key)


def can_bind(key: str) -> bool:
    if len(key) == 1:
        return key.isprintable() and key == key.lower().strip() and key not in _FIXED
    return key in _NAMED_KEYS or key in _FUNCTION_KEYS


class Keymap:
    """The player's key for each action. Every action has one, and no key has two actions."""

    def __init__(self, changes: Mapping[str, object] | None = None) -> None:
        """`changes` are keys by action. Any that cannot be used is passed over."""
        self.keys = {name: action.usual for name, action in ACTIONS.items()}
        for name, key in (changes or {}).items():
            if name in ACTIONS and isinstance(key, str) and can_bind(key):
                self.bind(name, key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Keymap) and self.keys == other.keys

    @property
    def changes(self) -> dict[str, str]:
        return {name: key for name, key in self.keys.items() if key != ACTIONS[name].usual}

    def bind(self, name: str, key: str) -> str | None:
        """Gives an action a key. If another had it, they swap, and its name is returned."""
        if not can_bind(key):
            remedy = "Digits, capitals, arrows, Enter, Tab, ? and . keep their jobs."
            raise InputError(f"{key} cannot be used", remedy=remedy)
        key, before = latin(key), self.keys[name]
        other = next((each for each, bound in self.keys.items() if bound == key), name)
        self.keys[other], self.keys[name] = before, key
        return None if other == name else other

    def meaning(self, pressed: str) -> str:
        """The usual key for what this one does. Empty if its job has gone to another key."""
        key = latin(pressed)
        if len(key) == 1 and key != key.lower():
            meant = self.meaning(key.lower())
            return meant.upper() if len(meant) == 1 else meant
        for name, bound in self.keys.items():
            if bound == key:
                return ACTIONS[name].usual
        return "" if key in _BY_USUAL else key

    def shown(self, usual: str) -> str:
        """The key that the player must press, for what the usual key does."""
        if len(usual) == 1 and usual != usual.lower():
            key = self.shown(usual.lower())
            has_capital = len(key) == 1 and key != key.upper()
            return key.upper() if has_capital else f"{self.shown('v')} {key}"
        return self.keys[_BY_USUAL[usual]] if usual in _BY_USUAL else usual

    def spell(self, text: str, form: str = "[{}]") -> str:
        """Puts the player's own key in place of each `[usual key]`."""
        return re.sub(r"\[(\S+?)\]", lambda found: form.format(self.shown(found[1])), text)
