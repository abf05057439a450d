"""The tables of a scenario file: their keys, types, limits and defaults."""

import unicodedata
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, model_validator

from command.base.compass import Point
from command.base.errors import InputError, suggest
from command.general.characters import CHARACTERS, Character
from command.knowledge.view import PlaceKind
from command.orders.names import check_group_name, check_name, find_direction, find_troops, fold
from command.orders.order import FORMATIONS, Formation
from command.scenario.setup import MOST_ACTIVITY
from command.terrain.generate import KINDS
from command.terrain.glyphs import LARGEST_SIDE
from command.terrain.heights import MOST_RELIEF

FORMAT = 1
MOST_SOLDIERS = 2_000_000
MOST_SECONDS = 86_400
MOST_ORDERS = 10_000
MOST_PLANS = 20  # sentences, for one group
MOST_EXPECTATIONS = 1_000
MOST_OBJECTIVES = 100
MOST_SEEDS = 100_000
LARGEST_SEED = 2**63 - 1

General = Literal["player", "script", "ai"]
Goal = Literal["rout", "take", "hold", "survive", "break_out", "escort", "kill_commander"]

# For each kind of objective: the keys that it needs, and those that it may also have.
_OBJECTIVE_KEYS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "rout": ((), ()),
    "take": (("at",), ("radius", "seconds")),
    "hold": (("at",), ("radius", "seconds")),
    "survive": ((), ("seconds",)),
    "break_out": (("at",), ("radius", "share")),
    "escort": (("at", "group"), ("radius", "share")),
    "kill_commander": ((), ()),
}


def _shown(value: Any) -> str:
    if isinstance(value, bool | dict):
        return "a table" if isinstance(value, dict) else str(value).lower()
    if isinstance(value, int) and value.bit_length() > 128:
        return "that number"
    text = "that list" if isinstance(value, list) else str(value)[:60]
    return f"the text '{text}'" if isinstance(value, str) else text


def checked_number(value: Any, least: float, most: float, whole: bool = True) -> Any:
    remedy = f"Give a {'whole ' if whole else ''}number from {least:,} to {most:,}."
    remedy = f"Give {least}." if least == most else remedy
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise InputError(f"{_shown(value)} is not a number", remedy=remedy)
    if not least <= value <= most:
        raise InputError(f"{_shown(value)} is out of range", remedy=remedy)
    if whole and value != int(value):
        raise InputError(f"{value} is not a whole number", remedy=remedy)
    return int(value) if whole else float(value)


def _number(least: float, most: float, whole: bool = True) -> BeforeValidator:
    schema: Any = Annotated[int if whole else float, Field(ge=least, le=most)]
    return BeforeValidator(lambda value: checked_number(value, least, most, whole), schema)


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f"{_shown(value)} is not text", remedy='Put it in "quotes".')
    return value.strip()


def _prose(value: Any) -> str:
    text = unicodedata.normalize("NFC", _text(value)).replace("\t", " ")
    if any(char != "\n" and (char < " " or "\x7f" <= char <= "\x9f") for char in text):
        raise InputError("the text holds a control character", remedy="Leave it out.")
    return text


def _title(value: Any) -> str:
    return " ".join(_prose(value).split())


def _side_name(value: Any) -> str:
    check_name(_text(value))
    return _title(value)


def _group_name(value: Any) -> str:
    check_group_name(_text(value))
    return _title(value)


def _flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{_shown(value)} is neither true nor false", remedy="Give true or false.")
    return value


def _point(value: Any) -> Point:
    if not isinstance(value, list) or len(value) != 2:
        raise InputError(f"{_shown(value)} is not a place", remedy="Give [x, y], as in [140, 192].")
    x, y = (checked_number(part, -1_000_000, 1_000_000) for part in value)
    return x, y


def _one_of(what: str, choices: Sequence[str]) -> BeforeValidator:
    def choose(value: Any) -> str:
        word = fold(_text(value)).replace(" ", "_").replace("-", "_")
        if word not in choices:
            raise InputError(f"there is no {what} called '{value}'", remedy=suggest(word, choices))
        return word

    schema: Any = Annotated[str, Field(json_schema_extra={"enum": [*choices]})]
    return BeforeValidator(choose, schema)


def _troops(value: Any, info: ValidationInfo) -> str:
    assert info.context is not None
    return find_troops(_text(value), info.context["rules"])


def _table(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        remedy = "Start it with its name in [brackets], with its keys on the lines below."
        raise InputError(f"{_shown(value)} is not a table", remedy=remedy)
    return value


def _behaviours(value: Any) -> str | dict[str, str]:
    if isinstance(value, str):
        return value
    return {name: source for name, source in _table(value).items() if _text(source) is not None}


def _plan(value: Any) -> str | list[str]:
    if not isinstance(value, list):
        return _text(value)
    if len(value) > MOST_PLANS:
        raise InputError(f"{len(value):,} sentences are too many", remedy=f"Keep to {MOST_PLANS}.")
    return [_text(each) for each in value]


def _arrival(value: Any) -> float | str:
    if not isinstance(value, str):
        return float(checked_number(value, 0, MOST_SECONDS, whole=False))
    if not value.strip() or value.strip().replace(".", "", 1).isdecimal():
        remedy = 'Give seconds without quotes, or a condition such as "blue.killed > 50".'
        raise InputError(f"{_shown(value)} is neither a time nor a condition", remedy=remedy)
    return value.strip()


Text = Annotated[str, BeforeValidator(_text)]
Flag = Annotated[bool, BeforeValidator(_flag)]
Place = Annotated[Point, BeforeValidator(_point)]
Direction = Annotated[int, BeforeValidator(lambda value: find_direction(_text(value)))]
Seconds = Annotated[float, _number(0, MOST_SECONDS, whole=False)]
Seed = Annotated[int, _number(0, LARGEST_SEED)]
Count = Annotated[int, _number(1, MOST_SOLDIERS)]
Metres = Annotated[int, _number(1, LARGEST_SIDE)]
Sentences = Annotated[list[str], Field(max_length=MOST_PLANS)]
Nested = Annotated[dict[str, Any], BeforeValidator(_table)]


class Table(BaseModel):
    """A table's model. Nested ones stay raw and are read apart, so that no fault hides another."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class ScenarioTable(Table):
    format: Annotated[int, _number(FORMAT, FORMAT)] = FORMAT
    name: Annotated[str, BeforeValidator(_title)] = ""
    description: Annotated[str, BeforeValidator(_prose)] = ""
    seed: Seed = 0
    duration: Annotated[float, _number(0.1, MOST_SECONDS, whole=False)] = 900.0
    map: Nested = {}
    weather: Nested = {}
    rules: Nested = {}
    behaviours: Annotated[str | dict[str, str], BeforeValidator(_behaviours)] = {}
    raiders: Nested | None = None
    side: Any = None
    objective: Any = None
    order: Any = None
    expect: Any = None


class MapTable(Table):
    generate: Annotated[str, _one_of("kind of map", KINDS)] = "plain"
    width: Metres = 512
    height: Metres = 384
    seed: Seed | None = None
    file: Text | None = None
    scale: Metres = 1
    heights: Text | None = None
    relief_m: Annotated[float, _number(0, MOST_RELIEF, whole=False)] | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        given = self.model_fields_set
        if "file" in given and (others := sorted(given & {"generate", "width", "height", "seed"})):
            raise InputError(f"a map file has no use for '{others[0]}'", others[0], "Remove one.")
        if "heights" in given:
            self._check_heights(given)
        elif "relief_m" in given:
            raise InputError("only 'heights' have a relief", "relief_m", "Name a file of heights.")
        elif "scale" in given and "file" not in given:
            raise InputError("only a map file has a scale", "scale", "Set width and height.")
        return self

    def _check_heights(self, given: set[str]) -> None:
        if others := sorted(given & {"generate", "seed"}):
            raise InputError(f"'heights' have no use for '{others[0]}'", others[0], "Remove one.")
        if (size := given & {"width", "height"}) and (len(size) == 1 or "scale" in given):
            remedy = "Give both width and height, or else scale."
            raise InputError("the size of the heights is unclear", min(size), remedy)


class WeatherTable(Table):
    night: Flag = False
    fog: Flag = False
    rain: Flag = False
    wind: Direction | None = None


class RaidersTable(Table):
    activity: Annotated[float, _number(0, MOST_ACTIVITY, whole=False)] = 1.0
    kills: Annotated[int, _number(0, MOST_SOLDIERS)] = 0
    place: Any = None


class PlaceTable(Table):
    kind: Annotated[PlaceKind, _one_of("kind of place", get_args(PlaceKind))]
    at: Place
    name: Annotated[str, BeforeValidator(_side_name)] = ""
    side: Text | None = None
    radius: Annotated[int, _number(1, 200)] | None = None

    @model_validator(mode="after")
    def _has_an_owner(self) -> Self:
        if self.kind == "baggage" and self.side is None:
            raise InputError("baggage needs 'side'", remedy="Say whose it is.")
        return self


class SideTable(Table):
    name: Annotated[str, BeforeValidator(_side_name)]
    general: Annotated[General, _one_of("kind of general", get_args(General))] | None = None
    level: Annotated[int, _number(1, 5)] = 3
    character: Annotated[Character, _one_of("character", CHARACTERS)] = "steady"
    commander: Place | None = None
    group: Any = None


class GroupTable(Table):
    name: Annotated[str, BeforeValidator(_group_name)]
    troops: Annotated[str, BeforeValidator(_troops)]
    count: Count
    at: Place
    facing: Direction | None = None
    depth: Count | None = None
    formation: Annotated[Formation, _one_of("formation", FORMATIONS)] = "line"
    initiative: Flag | None = None
    behaviour: Text | None = None
    plan: Annotated[str | Sentences, BeforeValidator(_plan)] = []
    arrives: Annotated[Seconds | str, BeforeValidator(_arrival)] = 0.0


class ObjectiveTable(Table):
    side: Text | None = None
    kind: Annotated[Goal, _one_of("objective", get_args(Goal))]
    at: Place | None = None
    radius: Metres = 20
    seconds: Seconds | None = None
    group: Text | None = None
    share: Annotated[float, _number(0.001, 1, whole=False)] = 0.5

    @model_validator(mode="after")
    def _suits_its_kind(self) -> Self:
        needed, optional = _OBJECTIVE_KEYS[self.kind]
        given = self.model_fields_set - {"side", "kind"}
        if missing := sorted(set(needed) - given):
            raise InputError(f"'{self.kind}' needs '{missing[0]}'", remedy="Add that key.")
        if spare := sorted(given - {*needed, *optional}):
            raise InputError(f"'{self.kind}' has no use for this key", spare[0], "Remove it.")
        return self


class OrderTable(Table):
    at: Seconds = 0.0
    when: Text | None = None
    after: Seconds = 0.0
    side: Text | None = None
    say: Text

    @model_validator(mode="after")
    def _has_one_time(self) -> Self:
        given = self.model_fields_set
        if {"at", "when"} <= given:
            remedy = "Keep one, or add 'and seconds >= 60' to the condition."
            raise InputError("'at' cannot go with 'when'", "at", remedy)
        if "after" in given and "when" not in given:
            raise InputError("'after' counts from a 'when'", "after", "Add one, or use 'at'.")
        return self


class ExpectTable(Table):
    that: Text
    by: Seconds | None = None
    at: Seconds | None = None
    always: Flag = False
    seeds: Annotated[int, _number(1, MOST_SEEDS)] | None = None
    rate: Annotated[float, _number(0.001, 1, whole=False)] = 1.0

    @model_validator(mode="after")
    def _has_one_time(self) -> Self:
        if self.at is not None and (self.by is not None or self.always):
            raise InputError("'at' cannot go with 'by' or 'always'", "at", "Keep one of them.")
        if "rate" in self.model_fields_set and self.seeds is None:
            raise InputError("a rate is a share of some seeds", "rate", "Add 'seeds = 100'.")
        return self
