"""What a piece of gear does, and what a change of gear does to a group, in plain figures."""

from typing import NamedTuple

import numpy as np

from command.campaign.army.roster import ARMOUR, MOUNT, SHIELD, SIDEARM, WEAPON, Roster, item_names
from command.campaign.assignment.gear import Gear, column
from command.rules.missiles import shot_weapons, thrown_weapons
from command.rules.rules import Rules

_NOTICED = 0.03  # the least change that is worth a word


class Fitness(NamedTuple):
    """A group's gear, as a mean for each of its people."""

    harm: float  # done hand to hand, against the first kind of troops' weapon
    guard: float  # the share of blows from the front that are stopped
    arrow_guard: float  # and of arrows
    brace: float  # the chance of stopping a horse
    shooting: float  # the share who shoot or throw
    riding: float


def describe(gear: Gear, rules: Rules) -> str:
    """Of one item; or of the first two of a kind."""
    names = item_names(rules, gear.slot)
    says = {WEAPON: _weapon, ARMOUR: _armour, SHIELD: _shield, MOUNT: _mount}[gear.slot]
    facts = {names[item]: ", ".join(filter(None, says(item, rules))) for item in gear.items[:2]}
    return " ".join(f"{name.replace('_', ' ').capitalize()}: {facts[name]}." for name in facts)


def changes(before: Roster, after: Roster) -> list[str]:
    """A sentence for each group whose fighting it alters."""
    sentences = []
    for name in after.groups:
        if name in before.groups and (
            words := _differences(fitness(before, name), fitness(after, name))
        ):
            sentences.append(f"{name}: {', '.join(words)}.")
    return sentences


def fitness(roster: Roster, group: str) -> Fitness:
    items, rules = (
        roster.people["item"][roster.people["group"] == roster.group_index(group)],
        roster.rules,
    )
    if len(items) == 0:
        return Fitness(0, 0, 0, 0, 0, 0)
    missile = (shot_weapons(rules) | thrown_weapons(rules))[items[:, WEAPON]]
    in_hand = np.where(missile, items[:, SIDEARM], items[:, WEAPON])
    through = 1 - column(rules, ARMOUR, "stop_chance")[items[:, ARMOUR]]

    def stopped(by_shield: str) -> float:
        return 1 - (through * (1 - column(rules, SHIELD, by_shield)[items[:, SHIELD]])).mean()

    return Fitness(
        _harm(rules)[in_hand].mean(),
        stopped("block_chance"),
        stopped("arrow_chance"),
        column(rules, WEAPON, "brace_chance")[in_hand].mean(),
        missile.mean(),
        (items[:, MOUNT] > 0).mean(),
    )


def _differences(was: Fitness, now: Fitness) -> list[str]:
    words = []
    if was.harm and abs(now.harm / was.harm - 1) >= _NOTICED:
        words.append(f"{now.harm / was.harm - 1:+.0%} harm done")
    for what, old, new in zip(
        ("blows stopped", "arrows stopped", "horse stopped", "shooting", "riding"),
        was[1:],
        now[1:],
        strict=True,
    ):
        if abs(new - old) >= _NOTICED:
            words.append(f"{what} {100 * old:.0f}→{new:.0%}")
    return words


def _harm(rules: Rules) -> np.ndarray:
    """Men put out of the fight in a given time. A hit that does not kill wounds."""
    kills, hits, interval = (
        column(rules, WEAPON, key) for key in ("kill_chance", "hit_times", "interval_s")
    )
    rate = hits * (kills + (1 - kills) / max(1, rules.melee.wounds)) / np.maximum(interval, 0.1)
    return np.asarray(rate / max(1e-6, rate[item_names(rules, WEAPON).index(_yardstick(rules))]))


def _yardstick(rules: Rules) -> str:
    return str(next(iter(rules.troops.values())).weapon)


def _weapon(item: int, rules: Rules) -> list[str]:
    name = item_names(rules, WEAPON)[item]
    weapon = rules.weapons[name]
    pierces = f"passes {weapon.pierce_share:.0%} of armour" * (weapon.pierce_share >= 0.2)
    if weapon.range_m:
        verb = "is thrown" if thrown_weapons(rules)[item] else "shoots"
        return [f"{verb} {weapon.range_m} m", f"{weapon.arrows} shots", pierces]
    return [
        f"harm ×{_harm(rules)[item]:.1f}" if name != _yardstick(rules) else "poor",
        f"{weapon.reach} ranks strike" * (weapon.reach > 1),
        f"stops {weapon.brace_chance:.0%} of horse" * (weapon.brace_chance >= 0.2),
        pierces,
        f"{weapon.charge_times:g}× at a gallop" * (weapon.charge_times > 2),
        "soon breaks" * (weapon.wear_chance >= 0.5),
    ]


def _armour(item: int, rules: Rules) -> list[str]:
    armour = rules.armours[item_names(rules, ARMOUR)[item]]
    return [f"stops {armour.stop_chance:.0%} of hits", f"{armour.burden_times - 1:.0%} more tiring"]


def _shield(item: int, rules: Rules) -> list[str]:
    shield = rules.shields[item_names(rules, SHIELD)[item]]
    return [
        f"stops {shield.block_chance:.0%} of blows and {shield.arrow_chance:.0%} of arrows in front"
    ]


def _mount(item: int, rules: Rules) -> list[str]:
    mount = rules.mounts[item_names(rules, MOUNT)[item]]
    return [
        f"{mount.gallop_mps:g} m/s at a gallop",
        "rides down loose or shaken foot",
        f"takes {mount.health} wounds",
        "may run mad" * (mount.panic_chance > 0),
    ]
