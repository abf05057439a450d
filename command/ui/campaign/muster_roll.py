"""The army as a table: a row to each group, and a column to each thing that it carries."""

from typing import NamedTuple

import numpy as np
from tcod.console import Console

from command.campaign.assignment.gear import single_items
from command.campaign.roster import LEVEL, MOUNT, WEAPON, Roster
from command.ui import theme
from command.ui.text import Rect, fill, put

_NAME, _SKILL, _LEADER = 15, 4, 18  # columns
_STRIPE = theme.mix(theme.PANEL, theme.BAR, 0.45)

Counts = dict[str, int]


class Roll(NamedTuple):
    groups: dict[str, Counts]  # "people", and each item in use by name
    skills: dict[str, float]
    leaders: dict[str, str]
    spare: Counts


def call_roll(roster: Roster) -> Roll:
    people, items, size = roster.people, single_items(roster.rules), len(roster.groups)
    counts = {"people": np.bincount(people["group"], minlength=size)}
    spare = {"people": 0, "unarmed": 0}
    for name, gear in items.items():
        carried = people["item"][:, gear.slot] == gear.items[0]
        counts[name] = np.bincount(people["group"][carried], minlength=size)
        kind = (roster.spare["slot"] == gear.slot) & (roster.spare["item"] == gear.items[0])
        spare[name] = int(kind.sum())
    counts["unarmed"] = np.bincount(people["group"][people["item"][:, WEAPON] == 0], minlength=size)
    sums = np.bincount(people["group"], np.maximum(people["melee"], people["missile"]), size)
    skill = sums / np.maximum(counts["people"], 1) / LEVEL
    return Roll(
        {g: {name: int(n[i]) for name, n in counts.items()} for i, g in enumerate(roster.groups)},
        dict(zip(roster.groups, skill.tolist(), strict=True)),
        {each.group: each.name for each in roster.lieutenants if each.group},
        spare,
    )


def draw_roll(
    console: Console, area: Rect, roster: Roster, before: Roll, after: Roll, first: int
) -> int:
    """Shows `after`, coloured where it differs. Returns the first group that it showed."""
    fill(console, area, theme.PANEL)
    columns, width = _columns(roster, area.width - _NAME - _SKILL - 2, before, after)
    left = area.x + 1 + _NAME + _SKILL
    right = left + width * len(columns)
    staggered = any(len(name) >= width for name in columns)
    for index, name in enumerate(columns):
        label = name[: 2 * width - 1] if staggered else name
        y = area.y + 1 - (staggered and index % 2)
        put(console, left + (index + 1) * width - len(label), y, label, theme.DIM)
    put(console, left - 5, area.y + 1 - staggered, "skill", theme.DIM)
    leaders = area.right - right >= _LEADER
    put(console, right + 3, area.y + 1, "lieutenant" * leaders, theme.DIM)
    names, room = list(after.groups), area.height - 3
    changed = [i for i, name in enumerate(names) if after.groups[name] != before.groups.get(name)]
    if changed and not first <= changed[-1] < first + room and len(changed) < len(names):
        first = changed[-1] - room + 1
    first = max(0, min(first, len(names) - room))
    rows = [(n, after.groups[n], before.groups.get(n, {})) for n in names[first : first + room]]
    for row, (name, counts, old) in enumerate([*rows, ("spare", after.spare, before.spare)]):
        y, is_group = area.y + 2 + row, row < len(rows)
        if row % 2 == 0 or not is_group:
            fill(console, Rect(area.x, y, area.width, 1), _STRIPE if is_group else theme.BAR)
        ink = (theme.WHITE if old else theme.GOOD) if is_group else theme.GOLD
        put(console, area.x + 3, y, name, ink, right=area.x + 1 + _NAME)
        if is_group:
            put(console, area.x + 1, y, str(first + row + 1) * (first + row < 9), theme.GOLD)
            put(console, left - _SKILL, y, f"{after.skills[name]:4.1f}", theme.SKY)
            leader = after.leaders.get(name, "") * leaders
            put(console, right + 3, y, leader, theme.DIM, right=area.right)
        for index, column in enumerate(columns):
            _draw_count(console, left + index * width, y, width, counts[column], old.get(column, 0))
    for y, mark, more in ((2, "↑", first), (1 + room, "↓", len(names) > first + room)):
        put(console, area.x, area.y + y, mark * bool(more), theme.GOLD)
    return first


def _columns(roster: Roster, room: int, *rolls: Roll) -> tuple[list[str], int]:
    """What there is any of. Where that is too much, the worst weapons are left out."""
    rows = [row for roll in rolls for row in (*roll.groups.values(), roll.spare)]
    items = single_items(roster.rules)
    names = ["people", *sorted(items, key=lambda name: items[name].slot != MOUNT)]
    names.insert(
        max(i for i, n in enumerate(names) if i and items[n].slot == WEAPON) + 1, "unarmed"
    )
    names = [name for name in names if any(row[name] for row in rows)]
    while len(names) * 5 > room:
        minor = [n for n in names if n in items and items[n].slot == WEAPON] or names
        names.remove(min(minor, key=lambda n: sum(r[n] for r in rolls[-1].groups.values())))
    return names, min(room // len(names), max(7, min(10, (room - _LEADER) // len(names))))


def _draw_count(console: Console, x: int, y: int, width: int, count: int, old: int) -> None:
    text = f"{count:,}" if width > 5 else str(count)
    ink = theme.TEXT if count == old else theme.GOOD if count > old else theme.BAD
    if count == old == 0:
        text, ink = "·", theme.RULE
    put(console, x + width - len(text), y, text, ink)
