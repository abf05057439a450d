"""Reads a scenario's [raiders] table, and says what its expectations may ask about them."""

from collections.abc import Sequence
from typing import Any, get_args

from command.base.errors import InputError
from command.knowledge.view import RAIDERS, PlaceKind, PlaceState, WarlordState
from command.orders.names import fold
from command.rules.rules import Rules
from command.scenario.deployment import check_on_map
from command.scenario.expectation_language.type_check import NUMBER, numbers, words
from command.scenario.files import tables
from command.scenario.files.armies import Army
from command.scenario.files.reader import Reader
from command.scenario.files.sentences import spelling_of
from command.scenario.raiders.sites import Surveyor
from command.scenario.raiders.strength import scale_for
from command.scenario.setup import MOST_PLACES, MOST_SIDES, RaiderSetup, SideSetup
from command.terrain.ground import Ground

_PATH = (RAIDERS,)


def read_raiders(
    reader: Reader,
    raw: dict[str, Any],
    armies: list[Army],
    sides: Sequence[SideSetup],
    ground: Ground | None,
    seed: int,
) -> RaiderSetup:
    """Reads as much of the table as it can. Places are left out if anything else was wrong."""
    sound = reader.problem_count == 0
    table = reader.salvage(tables.RaidersTable, raw, _PATH) or tables.RaidersTable()
    if len(armies) >= MOST_SIDES:
        cause = f"raiders are a side, and a battle has at most {MOST_SIDES}"
        reader.report(_PATH, cause, "Remove a [[side]], or [raiders].")
    for army in armies:
        if fold(army.name) == RAIDERS:
            reader.report((*army.path, "name"), "[raiders] makes a side of that name", "Rename it.")
    entries = reader.each(table.place, (*_PATH, "place"), MOST_PLACES - MOST_SIDES)
    listed = {path: reader.read(tables.PlaceTable, entry, path) for path, entry in entries}
    if not (ground and sides and sound):
        return RaiderSetup(table.activity)
    surveyor = Surveyor(ground, sides, reader.rules, seed)
    for path, place in listed.items():
        if place:
            _add_place(reader, path, place, surveyor, [side.name for side in sides], ground)
    surveyor.add_baggage()
    if table.place is None:
        surveyor.add_settlements()
    kills = (table.kills,) * len(sides)
    return RaiderSetup(
        table.activity, tuple(surveyor.places), scale_for(sides, reader.rules), kills
    )


def _add_place(
    reader: Reader,
    path: tuple[str | int, ...],
    place: tables.PlaceTable,
    surveyor: Surveyor,
    sides: list[str],
    ground: Ground,
) -> None:
    side = None
    with reader.checking(*path, "side"):
        side = place.side and spelling_of("side", place.side, sides)
    with reader.checking(*path, "at"):
        check_on_map(place.at, ground)
        if not ground.passable()[place.at[1], place.at[0]]:
            raise InputError("nobody can stand there", remedy="Choose open ground beside it.")
    if any(fold(other.name) == fold(place.name) for other in surveyor.places):
        reader.report((*path, "name"), f"two places are called '{place.name}'", "Rename one.")
    surveyor.add(place.kind, place.at, side, place.name, place.radius or 0)


def outcome_fields(raiders: RaiderSetup, armies: list[Army], rules: Rules) -> dict[str, Any]:
    """The fields that the raiders' side adds to an outcome, each with its Kind."""

    names = [army.name for army in armies]
    against = numbers("tier pressure raids kills tally")
    against["ransom"] = dict.fromkeys([rules.raiders.mount, *rules.warlord.arm_by_tier], NUMBER)
    place = numbers("plundered retaken")
    place |= {"kind": words(*get_args(PlaceKind)), "state": words(*get_args(PlaceState))}
    warlord = numbers("appeared deadline ended visits")
    warlord |= {"state": words("absent", *get_args(WarlordState)), "captor": words(*names)}
    return numbers("raids on_field cap") | {
        "against": dict.fromkeys(names, against),
        "places": {each.name: place for each in raiders.places},
        "warlord": warlord,
    }
