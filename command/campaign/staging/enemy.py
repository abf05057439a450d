"""The enemy's army. It depends on the stage, the difficulty and the depth in his land, only."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from command.base.dice import draws
from command.campaign.army.recruiting import vary_courage
from command.campaign.scale import heads
from command.campaign.staging.battle_types import Band, BattleType
from command.campaign.story import data
from command.campaign.worldmap.world import LAST_STAGE
from command.rules.rules import Rules
from command.scenario.veterans import ARMOUR, LEVEL, SHIELD, issue, of_kind, usual_kind

DIFFICULTIES = range(1, 6)
USUAL_DIFFICULTY = 3
_TOP_LEVEL, _TOP_GRADE = 5, 3


@dataclass(frozen=True)
class Strength:
    count: int
    grade: float  # of gear and skill
    level: int  # of the general


def strength(kind: BattleType, stage: int, difficulty: int, depth: float, rules: Rules) -> Strength:
    table, along = rules.enemy, stage / LAST_STAGE
    hardness = DIFFICULTIES.index(difficulty) / (len(DIFFICULTIES) - 1)
    count = _interpolate(table.by_stage, along)
    count *= 1 + kind.graded * (_interpolate(table.by_difficulty_times, hardness) - 1)
    count *= kind.strength * (1 + (table.deepest_times - 1) * depth)
    grade = _interpolate(table.grade_by_stage_times, along)
    grade *= _interpolate(table.grade_by_difficulty_times, hardness)
    level = _interpolate(table.level_by_stage, along)
    level += table.level_step_times * (difficulty - USUAL_DIFFICULTY)
    return Strength(heads(count, rules), grade, min(max(round(level), 1), _TOP_LEVEL))


def raise_band(band: Band, power: Strength, seed: int, rules: Rules) -> NDArray[np.void]:
    """The people of one enemy group: a mixture of the two grades nearest to the army's."""
    count, grades = max(1, round(power.count * band.share)), data("armies")["arms"][band.arm]
    lower = min(int(power.grade), len(grades) - 1)
    better = round(count * (power.grade - lower)) if lower + 1 < len(grades) else 0
    parts = ((grades[lower], count - better), (grades[min(lower + 1, len(grades) - 1)], better))
    people = np.concatenate([_of_grade(grade, some, rules) for grade, some in parts])
    people = people[np.argsort(draws(count, seed, band.name, "order"), kind="stable")]
    courage = _interpolate(rules.enemy.courage_by_grade_share, power.grade / _TOP_GRADE)
    people["courage"] = round(courage * 1000)
    vary_courage(people, rules, seed, band.name)
    return people


def forces(kind: BattleType, power: Strength, rules: Rules) -> dict[str, int]:
    """How many there are of each kind of troops, by its plural."""
    counts: Counter[str] = Counter()
    for band in kind.band:
        people = raise_band(band, power, 0, rules)
        counts[rules.troops[usual_kind(people, rules)].plural] += len(people)
    return dict(counts)


def _interpolate(values: list[float], share: float) -> float:
    return float(np.interp(share, np.linspace(0, 1, len(values)), values))


def _of_grade(grade: dict[str, Any], count: int, rules: Rules) -> NDArray[np.void]:
    if grade["troops"] not in rules.troops:  # a player's own kind has taken its name
        grade = {"troops": "spearman"}
    people = of_kind(grade["troops"], count, rules)
    for slot, key in ((ARMOUR, "armour"), (SHIELD, "shield")):
        if key in grade:
            issue(people, slot, grade[key], rules)
    if "skill" in grade:
        skill = "missile" if rules.troops[grade["troops"]].missile_skill else "melee"
        people[skill] = grade["skill"] * LEVEL
    return people
