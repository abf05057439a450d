"""Reads a scenario's sides and groups, and fills in what they leave out."""

import math
from dataclasses import dataclass, field
from typing import Any

from command.base.compass import NAMES, Point, direction_of
from command.base.tomlfile import KeyPath
from command.general.behaviour.library import behaviour_name
from command.orders.names import fold
from command.scenario.deployment import middle_of, usual_depth
from command.scenario.files.reader import Reader
from command.scenario.files.tables import MOST_SOLDIERS, General, GroupTable, SideTable
from command.scenario.setup import MOST_GROUPS, MOST_SIDES, GroupSetup


@dataclass
class Army:
    """As much of one side as could be read."""

    path: KeyPath
    table: SideTable
    group_tables: dict[KeyPath, GroupTable] = field(default_factory=dict)
    group_names: list[str] = field(default_factory=list)  # with those that scripts will make
    plans: dict[KeyPath, list[str]] = field(default_factory=dict)  # by group
    general: General = "script"
    groups: dict[KeyPath, GroupSetup] = field(default_factory=dict)
    _folded: set[str] = field(default_factory=set)

    @property
    def name(self) -> str:
        return self.table.name

    def has_group(self, name: str) -> bool:
        return fold(name) in self._folded

    def add_group(self, name: str) -> None:
        if not self.has_group(name):
            self._folded.add(fold(name))
            self.group_names.append(" ".join(name.split()))


def read_armies(reader: Reader, raw: Any) -> list[Army]:
    if raw in (None, []):
        reader.report(("side",), "the scenario has no sides", "Add a [[side]] with a name.")
    armies: list[Army] = []
    for path, entry in reader.each(raw, ("side",), MOST_SIDES):
        table = reader.salvage(SideTable, entry, path)
        army = Army(path, table or SideTable(name=f"side {len(armies) + 1}"))
        if any(fold(other.name) == fold(army.name) for other in armies):
            reader.report((*path, "name"), f"two sides are called '{army.name}'", "Rename one.")
        _read_groups(reader, army, entry.get("group"))
        armies.append(army)
    total = sum(group.count for army in armies for group in army.group_tables.values())
    if total > MOST_SOLDIERS:
        reader.report(("side",), f"{total:,} soldiers are too many", f"Keep to {MOST_SOLDIERS:,}.")
        reader.finish()
    return armies


def _read_groups(reader: Reader, army: Army, raw: Any) -> None:
    if raw in (None, []):
        reader.report(army.path, f"'{army.name}' has no troops", "Add a [[side.group]].")
    for path, entry in reader.each(raw, (*army.path, "group"), MOST_GROUPS):
        if table := reader.read(GroupTable, entry, path):
            army.group_tables[path] = table
        if isinstance(name := entry.get("name"), str):
            if army.has_group(name):
                reader.report((*path, "name"), f"two groups are called '{name}'", "Rename one.")
            army.add_group(name)


def complete_armies(armies: list[Army], scripted: set[str], auto: bool) -> None:
    """Gives each army its general and its groups."""
    has_player = any(army.table.general == "player" for army in armies)
    for army in armies:
        usual: General = "script" if army.name in scripted or army.plans else "ai"
        if army is armies[0] and not has_player:
            usual = "player"
        army.general = army.table.general or usual
        if auto and army.general == "player":
            army.general = "ai"
        facing = _towards_enemy(army, armies)
        army.groups = {
            path: _group(table, facing, army.general, army.plans.get(path, []))
            for path, table in army.group_tables.items()
        }


def _group(table: GroupTable, usual_facing: int, general: General, plan: list[str]) -> GroupSetup:
    return GroupSetup(
        name=table.name,
        troops=table.troops,
        count=table.count,
        at=table.at,
        facing=usual_facing if table.facing is None else table.facing,
        depth=min(table.count, table.depth or usual_depth(table.formation, table.count)),
        formation=table.formation,
        initiative=general == "ai" if table.initiative is None else table.initiative,
        behaviour=table.behaviour and behaviour_name(table.behaviour),
        plan=tuple(plan),
        arrives=table.arrives or None,
    )


def _middle(groups: list[GroupTable]) -> Point:
    """Of those who are there at the start, if any are."""
    present = [group for group in groups if not group.arrives] or groups
    return middle_of([(group.at, group.count) for group in present])


def _towards_enemy(army: Army, armies: list[Army]) -> int:
    middles = {
        other.path: _middle([*other.group_tables.values()])
        for other in armies
        if other.group_tables
    }
    own = middles.pop(army.path, None)
    if own is None or not middles:
        return NAMES.index("east")
    x, y = min(middles.values(), key=lambda middle: math.dist(own, middle))
    return direction_of(x - own[0], y - own[1])
