"""The army as a table: a row to each group, and a column to each thing that it carries."""

from typing import NamedTuple

import numpy as np
from tcod.console import Console

from command.base.words import capital
from command.campaign.army.roster import LEVEL, MOUNT, SIDEARM, WEAPON, Roster
from command.campaign.assignment.gear import single_items
from command.ui.toolkit import theme
from command.ui.toolkit.text import Rect, clip, fill, put

_NAME, _SKILL, _LEADER = 15, 4, 14  # columns
_STRIPE = theme.mix(theme.PANEL, theme.BAR, 0.45)

Counts = dict[str, int]


class ArmyCounts(NamedTuple):
    groups: dict[str, Counts]  # "people", and each item in use by name
    skills: dict[str, float]  # each group's mean level
    leaders: dict[str, str]  # lieutenants, by group
    spare: Counts
    sidearms: Counts


class Column(NamedTuple):
    name: str
    right: int  # the first screen column after it
    width: int
    tight: bool  # no room for commas or a whole heading


def count_army(roster: Roster) -> ArmyCounts:
    people, items, size = roster.people, single_items(roster.rules), len(roster.groups)
    counts = {"people": np.bincount(people["group"], minlength=size)}
    spare, sidearms = {}, {}
    for name, gear in items.items():
        carried = people["item"][:, gear.slot] == gear.items[0]
        counts[name] = np.bincount(people["group"][carried], minlength=size)
        kind = (roster.spare["slot"] == gear.slot) & (roster.spare["item"] == gear.items[0])
        spare[name] = int(kind.sum())
        if gear.slot == WEAPON:
            sidearms[name] = int((people["item"][:, SIDEARM] == gear.items[0]).sum())
    counts["unarmed"] = np.bincount(people["group"][people["item"][:, WEAPON] == 0], minlength=size)
    sums = np.bincount(people["group"], np.maximum(people["melee"], people["missile"]), size)
    skill = sums / np.maximum(counts["people"], 1) / LEVEL
    return ArmyCounts(
        {g: {name: int(n[i]) for name, n in counts.items()} for i, g in enumerate(roster.groups)},
        dict(zip(roster.groups, skill.tolist(), strict=True)),
        {each.group: each.name for each in roster.lieutenants if each.group},
        spare,
        sidearms,
    )


def draw_army_table(
    console: Console, area: Rect, roster: Roster, before: ArmyCounts, after: ArmyCounts, first: int
) -> int:
    """Shows `after`, coloured where it differs. Returns the first group that it showed."""
    fill(console, area, theme.PANEL)
    left = area.x + 1 + _NAME + _SKILL
    columns = _lay_out(roster, _column_widths(roster, before, after), left, area.right - 1)
    _draw_headings(console, area, columns)
    stores = [("spare", after.spare, before.spare)]
    if area.height > len(after.groups) + 3 and any(after.sidearms.values()):
        stores.insert(0, ("side arms", after.sidearms, before.sidearms))
    names, room = list(after.groups), area.height - 2 - len(stores)
    changed = [i for i, name in enumerate(names) if after.groups[name] != before.groups.get(name)]
    if 0 < len(changed) < len(names) and not first <= changed[-1] < first + room:
        first = changed[-1] - room + 1
    first = max(0, min(first, len(names) - room))
    y, right = area.y + 2, columns[-1].right + 3
    for number, name in enumerate(names[first : first + room], first + 1):
        fill(console, Rect(area.x, y, area.width, 1), _STRIPE if number % 2 else theme.PANEL)
        ink = theme.WHITE if name in before.groups else theme.GOOD
        put(console, area.x + 1, y, str(number) * (number < 10), theme.GOLD)
        put(console, area.x + 3, y, capital(name), ink, right=left - _SKILL)
        put(console, left - _SKILL, y, f"{after.skills[name]:4.1f}", theme.SKY)
        _draw_counts(console, y, columns, after.groups[name], before.groups.get(name, {}))
        if area.right - right >= _LEADER:
            put(console, right, area.y + 1, "lieutenant", theme.DIM)
            put(console, right, y, after.leaders.get(name, ""), theme.DIM, right=area.right)
        y += 1
    for row, (name, counts, old) in enumerate(stores, y):
        fill(console, Rect(area.x, row, area.width, 1), theme.BAR)
        put(console, area.x + 3, row, name, theme.GOLD if name == "spare" else theme.DIM)
        _draw_counts(console, row, columns, counts, old)
    put(console, area.x, area.y + 2, "↑" * bool(first), theme.GOLD)
    put(console, area.x, y - 1, "↓" * (len(names) > first + room), theme.GOLD)
    return first


def _column_widths(roster: Roster, *tables: ArmyCounts) -> dict[str, int]:
    """What there is any of, in order, with the columns that its largest figure needs."""
    rows = [row for each in tables for row in (*each.groups.values(), each.sidearms, each.spare)]
    items = single_items(roster.rules)
    arms = [name for name, gear in items.items() if gear.slot in (MOUNT, WEAPON)]
    names = ["people", *arms, "unarmed", *(name for name in items if name not in arms)]
    most = {name: max(row.get(name, 0) for row in rows) for name in names}
    return {name: max(len(str(count)), 3) + 1 for name, count in most.items() if count}


def _lay_out(roster: Roster, needed: dict[str, int], left: int, right: int) -> list[Column]:
    """Returns the widest columns that fit. At worst, the poorest weapons are left out."""
    arms = [name for name, gear in single_items(roster.rules).items() if gear.slot == WEAPON]
    names = list(needed)
    while sum(needed[name] for name in names) > right - left:
        names.remove(next((name for name in reversed(arms) if name in names), names[-1]))
    layouts = [
        [max(len(name) + 2, 8) for name in names],
        [max(len(name) + 1, needed[name] + 1) for name in names],
        [max(min(len(name) + 1, 7), needed[name] + 1) for name in names],
    ]
    widths = next((each for each in layouts if sum(each) <= right - left), None)
    tight, widths = widths is None, widths or [needed[name] for name in names]
    ends = (left + np.cumsum(widths)).tolist()
    return [Column(*each, tight) for each in zip(names, ends, widths, strict=True)]


def _draw_headings(console: Console, area: Rect, columns: list[Column]) -> None:
    """Writes the headings. Over tight columns every other one is raised, to be legible."""
    put(console, area.x + _NAME + _SKILL - 4, area.y + 1 - columns[0].tight, "skill", theme.DIM)
    for index, (name, right, width, tight) in enumerate(columns):
        label = clip(name, 7 if tight else width - 1)
        put(console, right - len(label), area.y + 1 - (tight and index % 2), label, theme.DIM)


def _draw_counts(console: Console, y: int, columns: list[Column], new: Counts, old: Counts) -> None:
    for name, right, _, tight in columns:
        count, was = new.get(name, 0), old.get(name, 0)
        text = str(count) if tight else f"{count:,}"
        ink = theme.TEXT if count == was else theme.GOOD if count > was else theme.BAD
        if count == was == 0:
            text, ink = "·", theme.RULE
        put(console, right - len(text), y, text, ink)
