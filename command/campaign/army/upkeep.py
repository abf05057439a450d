"""Upkeep between battles: mending gear, and adding what has been found."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from command.base.errors import InputError
from command.campaign.army.recruiting import farmers
from command.campaign.army.roster import (
    ARMOUR,
    LEVEL,
    MOUNT,
    SHIELD,
    SOUND,
    WEAPON,
    Books,
    Pieces,
    Roster,
    count_pieces,
    item_names,
    pieces,
    pieces_of,
)
from command.campaign.army.traits import MASTERY, has
from command.campaign.scale import heads
from command.rules.rules import Rules
from command.scenario.veterans import item_worths


def repair(roster: Roster) -> tuple[Roster, int]:
    """Those with a craft mend the most valuable gear first. Returns how many pieces."""
    people, spare, rules = roster.people.copy(), roster.spare.copy(), roster.rules
    smiths = np.array([has(roster.lieutenant_of(name), "smith") for name in roster.groups], bool)
    effort = people["craft"] * np.where(smiths[people["group"]], rules.traits.smith_times, 1)
    points = int(effort.sum() * rules.aftermath.repairs / LEVEL)
    gear = np.concatenate([pieces_of(people), spare])
    damage = np.where(gear["slot"] == MOUNT, 0, SOUND - gear["condition"].astype(int))
    order = np.lexsort((-damage, -_worths(gear, rules)))
    mended = np.zeros(len(gear), np.int8)
    mended[order] = np.diff(np.minimum(np.cumsum(damage[order]), points), prepend=0)
    carried = np.nonzero(people["item"])
    people["condition"][carried] += mended[: len(carried[0])]
    spare["condition"] += mended[len(carried[0]) :]
    if mended.any():
        practised = np.minimum(people["craft"].astype(int) + rules.aftermath.craft_lesson, MASTERY)
        people["craft"] = np.where(people["craft"] > 0, practised, 0)
    return replace(roster, people=people, spare=spare), int(np.count_nonzero(mended))


def stock(gear: Mapping[str, int], rules: Rules) -> tuple[Pieces, int]:
    """Undamaged pieces, and their arrows, for full-size counts of gear by name."""
    return as_pieces({name: heads(count, rules) for name, count in gear.items()}, rules)


def as_pieces(gear: Mapping[str, int], rules: Rules) -> tuple[Pieces, int]:
    """Like `stock`, for counts that are to scale already."""
    found, arrows = [pieces(rules, WEAPON, "none", 0)], 0
    for name, count in gear.items():
        slots = [s for s in (WEAPON, ARMOUR, SHIELD, MOUNT) if name in item_names(rules, s)[1:]]
        if not slots:
            raise InputError(f"there is no gear or mount called '{name}'", "finds")
        found.append(pieces(rules, slots[0], name, count))
        arrows += len(found[-1]) * (rules.weapons[name].arrows if slots[0] == WEAPON else 0)
    return np.concatenate(found), arrows


def add_gear(roster: Roster, gear: Pieces, arrows: int) -> tuple[Roster, Books]:
    """The roster with more spare gear and arrows, and a count of what was added."""
    spare = np.concatenate([roster.spare, gear])
    added = count_pieces(gear, roster.rules) + Counter(arrows=arrows)
    return replace(roster, spare=spare, arrows=roster.arrows + arrows), added


def add_stragglers(roster: Roster, count: int, *whose: int | str) -> Roster:
    """Adds unarmed stragglers to the largest group."""
    recruits = farmers(count, roster.rules, *whose)
    recruits["item"] = recruits["condition"] = 0
    recruits["group"] = np.bincount(roster.people["group"], minlength=1).argmax()
    return replace(roster, people=np.concatenate([roster.people, recruits]))


def _worths(gear: Pieces, rules: Rules) -> np.ndarray:
    """Each piece's worth as a share of the best in its slot, so that armour ranks with weapons."""
    worths = np.zeros(len(gear))
    for slot in (WEAPON, ARMOUR, SHIELD):
        values, here = item_worths(rules, slot), gear["slot"] == slot
        worths[here] = values[gear["item"][here]] / max(1, values.max())
    return worths
