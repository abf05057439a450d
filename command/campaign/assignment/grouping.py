"""Moving people between groups, and sorting a whole army into groups by what it carries."""

import math
from dataclasses import replace

import numpy as np

from command.base.errors import InputError
from command.campaign.army.roster import MOST_GROUPS, MOUNT, WEAPON, Roster, item_names
from command.campaign.assignment.armoury import Rows
from command.campaign.assignment.gear import column, plural, worths
from command.campaign.assignment.request import Where
from command.orders.names import check_group_name, fold
from command.rules.missiles import shot_weapons

_NUMERALS = "I II III IV V VI VII VIII IX X XI XII".split()  # noqa: SIM905
_MOUNTED = 1000  # roles below this are weapons; from here on, mounts


def move(roster: Roster, rows: Rows, where: Where) -> tuple[Roster, str]:
    """The roster after it, and the name of the group that they are now in."""
    name = where.name if where.name is not None else free_name(roster, rows)
    if is_new := fold(name) not in map(fold, roster.groups):
        check_group_name(name)
        roster = replace(roster, groups=(*roster.groups, name))
    elif where.must_be_new:
        raise InputError(f"there is already a group called '{name}'", remedy="Choose another name.")
    index, people = roster.group_index(name), roster.people.copy()
    people["group"][rows] = index
    moved = replace(roster, people=people).tidied()
    if is_new and len(moved.groups) > MOST_GROUPS:
        cause = f"an army has at most {MOST_GROUPS} groups"
        raise InputError(cause, remedy="Move one group into another first.")
    return post_idle(moved, [name]) if is_new else moved, roster.groups[index]


def rename(roster: Roster, group: str, name: str) -> Roster:
    check_group_name(name)
    if fold(name) != fold(group) and fold(name) in map(fold, roster.groups):
        remedy = f"To join them, say: move {group} into {name}."
        raise InputError(f"there is already a group called '{name}'", remedy=remedy)
    return replace(
        roster,
        groups=tuple(name if each == group else each for each in roster.groups),
        lieutenants=tuple(
            replace(each, group=name) if each.group == group else each
            for each in roster.lieutenants
        ),
    )


def free_name(roster: Roster, rows: Rows) -> str:
    """A name that says what most of these people are."""
    stem = _role_name(roster, int(np.bincount(_roles(roster)[rows]).argmax()))
    names = [stem, *(f"{stem} {_numeral(number)}" for number in range(1, MOST_GROUPS + 1))]
    return next(name for name in names if fold(name) not in map(fold, roster.groups))


def regroup(roster: Roster) -> Roster:
    """A group to each weapon and each kind of mount, large ones split and small ones joined."""
    table, roles = roster.rules.equipping, _join_small(roster, _roles(roster))
    people, names = roster.people.copy(), list[str]()
    kinds = sorted(np.unique(roles).tolist(), key=lambda role: _role_order(roster, role))
    largest = max(1, table.largest_group_share * len(roster))
    for done, role in enumerate(kinds):
        rows = np.flatnonzero(roles == role)
        rows = rows[np.argsort(-people["melee"][rows], kind="stable")]
        room = MOST_GROUPS - len(names) - (len(kinds) - done - 1)
        parts = max(1, min(math.ceil(len(rows) / largest), room))
        people["group"][rows] = len(names) + np.arange(len(rows)) * parts // len(rows)
        stem = _role_name(roster, role)
        names += [f"{stem} {_numeral(part)}" if parts > 1 else stem for part in range(parts)]
    sorted_out = replace(roster, people=people, groups=tuple(names)).tidied()
    counts = sorted_out.head_counts()
    return post_idle(sorted_out, sorted(counts, key=lambda name: -counts[name]))


def gather_arms(roster: Roster) -> Roster:
    """Moves riders and archers out of groups of foot, and foot out of theirs, to the smallest
    group of their own arm. One is made for an arm that has none, if there is room."""
    roles, people, groups = _roles(roster), roster.people.copy(), list(roster.groups)
    shoots = shot_weapons(roster.rules)[people["item"][:, WEAPON]]
    arms = np.where(roles > _MOUNTED, roles, shoots)
    members = [arms[people["group"] == index] for index in range(len(groups))]
    usual = [int(np.bincount(each).argmax()) if len(each) else -1 for each in members]
    strays = arms != np.array(usual)[people["group"]]
    for arm in np.unique(arms[strays]).tolist():
        rows = np.flatnonzero(strays & (arms == arm))
        homes = [index for index, each in enumerate(usual) if each == arm]
        if homes:
            people["group"][rows] = min(homes, key=lambda index: len(members[index]))
        elif len(groups) < MOST_GROUPS:
            people["group"][rows] = len(groups)
            groups.append(free_name(replace(roster, groups=tuple(groups)), rows))
    gathered = replace(roster, people=people, groups=tuple(groups)).tidied()
    return post_idle(gathered, groups[len(roster.groups) :])


def post_idle(roster: Roster, groups: list[str]) -> Roster:
    """Lieutenants with no post take those of these groups that have no leader."""
    idle = [each.name for each in roster.lieutenants if each.group is None]
    leaderless = [group for group in groups if roster.lieutenant_of(group) is None]
    for name, group in zip(idle, leaderless, strict=False):
        roster = roster.post(name, group)
    return roster


def _numeral(index: int) -> str:
    return _NUMERALS[index] if index < len(_NUMERALS) else str(index + 1)


def _roles(roster: Roster) -> Rows:
    items = roster.people["item"].astype(np.intp)
    return np.where(items[:, MOUNT] > 0, _MOUNTED + items[:, MOUNT], items[:, WEAPON])


def _role_name(roster: Roster, role: int) -> str:
    if role > _MOUNTED:
        beast = item_names(roster.rules, MOUNT)[role - _MOUNTED]
        return "Riders" if role == _MOUNTED + 1 else plural(beast).capitalize()
    if role == shot_weapons(roster.rules).argmax():
        return "Archers" if role else "Rabble"
    weapon = item_names(roster.rules, WEAPON)[role]
    commoner = next(iter(roster.rules.troops.values()))
    name = commoner.plural if weapon == commoner.weapon else plural(weapon) if role else "rabble"
    return str(name).capitalize()


def _role_order(roster: Roster, role: int) -> tuple[int, int]:
    """A sort key: the line first, the best armed at its head; then bows, and then mounts."""
    if role > _MOUNTED:
        return 2, role
    shoots = shot_weapons(roster.rules)[role]
    return int(shoots), -int(worths(roster.rules, WEAPON)[role])


def _join_small(roster: Roster, roles: Rows) -> Rows:
    """Merges small roles into the most alike. Only hand weapons mix, not bows or mounts."""
    rules, least = roster.rules, roster.rules.equipping.smallest_group_share * len(roster)
    reach, worth = column(rules, WEAPON, "reach"), worths(rules, WEAPON)
    counts = np.bincount(roles[roles < _MOUNTED], minlength=len(reach))
    line = np.flatnonzero((counts > 0) & ~shot_weapons(rules)).tolist()
    for role in sorted(line, key=lambda role: counts[role]):
        others = np.array([other for other in line if other != role], np.intp)
        if counts[role] < least and len(others):
            unlike = 3 * abs(reach[others] - reach[role]) + abs(worth[others] - worth[role])
            into = others[unlike.argmin()]
            roles = np.where(roles == role, into, roles)
            counts[into] += counts[role]
            line.remove(role)
    return roles
