"""How many raiders there are, how often they come, and with what. Activity enters only here."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from command.rules.rules import Rules
from command.rules.units import TICKS_PER_SECOND
from command.scenario.setup import MOST_GROUPS, MOST_RAIDER_SCALE, Setup, SideSetup
from command.scenario.veterans import (
    ARMOUR,
    LEVEL,
    MOUNT,
    SHIELD,
    VETERAN,
    WEAPON,
    issue,
    item_worths,
    of_kind,
)

_MOST_ROWS = 100_000


class Pressure:
    """How hard raiders press each army, worked out from the setup. Lists are by army."""

    def __init__(self, setup: Setup) -> None:
        assert setup.raiders is not None
        self._setup, self._raiders, self._rules = setup, setup.raiders, setup.rules
        table, activity = setup.rules.raiders, setup.raiders.activity
        worths = [_gear_worth(side, setup.rules) for side in setup.sides]
        stopped = setup.raiders.stage >= table.stop_stage
        self.tiers = [bisect_right(table.tier_worth_times, worth) for worth in worths]
        self.pressures: list[float] = [
            0 if stopped or worth >= table.stop_worth_times else table.pressure_by_tier_times[tier]
            for worth, tier in zip(worths, self.tiers, strict=True)
        ]
        # In ticks, or None for an army that is left alone.
        self.intervals = [
            self.ticks(table.interval_s / (pressure * activity))
            if pressure * activity > 1e-9
            else None
            for pressure in self.pressures
        ]
        self.band = self._heads(table.band)
        self.horde = round(self.band * setup.rules.warlord.horde_times)
        kills = setup.rules.warlord.kills * setup.raiders.scale
        self.kills_to_summon = max(1, round(kills / max(activity, 1e-9)))

    def ticks(self, seconds: float) -> int:
        """A span of the raiders' time in this battle's ticks: whole seconds, and at least one."""
        return max(1, round(seconds * self._raiders.lengths)) * TICKS_PER_SECOND

    def metres(self, metres: float) -> int:
        return round(metres * self._raiders.lengths)

    def cap(self, seconds: float) -> int:
        """The most who may be on the field, their warlord included."""
        table, minutes = self._rules.raiders, seconds / 60 / self._raiders.lengths
        grown = table.cap + table.cap_a_minute * minutes + table.cap_a_stage * self._raiders.stage
        return self._heads(min(grown, table.ceiling))

    def ransom(self, tier: int) -> dict[str, int]:
        """Horses and arms, by their names in the rules."""
        table = self._rules.warlord
        horses = Counter({self._rules.raiders.mount: self._heads(table.horses_by_tier[tier])})
        return horses + Counter({table.arm_by_tier[tier]: self._heads(table.arms_by_tier[tier])})

    def most(self) -> int:
        """The most raiders who could appear in this battle. Each has a row, so saves depend on
        it."""
        span = self._setup.duration * TICKS_PER_SECOND - self.ticks(self._rules.raiders.quiet_s)
        raids = sum(math.floor(span / each) + 1 for each in self.intervals if each and span >= 0)
        hordes = min(raids, self._rules.warlord.visits) * max(0, self.horde - self.band)
        return int(min(min(raids, MOST_GROUPS) * self.band + hordes, _MOST_ROWS))

    def _heads(self, count: float) -> int:
        return math.ceil(round(count * self._raiders.activity * self._raiders.scale, 6))


def scale_for(sides: Sequence[SideSetup], rules: Rules) -> float:
    """What raiders' numbers are multiplied by, for armies of these sizes."""
    mean = sum(group.count for side in sides for group in side.groups) / len(sides)
    share = max(mean / max(1, rules.raiders.full_army), rules.raiders.least_share)
    return float(min(share, MOST_RAIDER_SCALE))


def _gear_worth(side: SideSetup, rules: Rules) -> float:
    """The mean worth of what an army's people carry."""
    total = 0
    for group in side.groups:
        people = group.veterans.people if group.veterans else of_kind(group.troops, 1, rules)
        for slot in (WEAPON, ARMOUR, SHIELD):
            total += item_worths(rules, slot)[people["item"][:, slot]].mean() * group.count
    return float(total / sum(group.count for group in side.groups))


def raiders_of(tier: int, count: int, rules: Rules) -> NDArray[np.void]:
    """People who are armed to match an army of some tier."""
    table, people = rules.raiders, np.zeros(count, VETERAN)
    issue(people, WEAPON, table.weapon_by_tier[tier], rules)
    issue(people, ARMOUR, table.armour_by_tier[tier], rules)
    issue(people, SHIELD, table.shield_by_tier[tier], rules)
    issue(people, MOUNT, table.mount, rules)
    people["melee"] = people["missile"] = table.skill_by_tier[tier] * LEVEL
    people["arrows"] = rules.weapons[table.weapon_by_tier[tier]].arrows
    people["courage"] = round(table.courage_share * 1000)
    return people
