"""Boxes, turning to face an attack, and standing still."""

from statistics import median
from typing import Any

import numpy as np

from benchmarks.figures.staging import (
    ROUTING,
    Men,
    faces,
    group,
    moments,
    on_field,
    places,
    side,
    stage,
    time_until,
)
from benchmarks.figures.study import Row, Study, Verdict, bounded
from command import Battle

FORMATIONS = ("line", "column", "wedge", "loose", "box")
SECTORS = 24
STRAGGLING_M = 5
_LONGEST_STAND = 600


def _thousand(seed: int) -> Battle:
    men = group("spears", "spearman", 1000, (80, 100), "east", 10)
    return stage(seed, (300, 200), side("blue", (70, 100), men))


def _square(men: Men) -> tuple[np.ndarray, np.ndarray]:
    """Each man's offset from the centre, and his distance from it along the farther axis."""
    offsets = places(men) - places(men).mean(axis=0)
    return offsets, np.abs(offsets).max(axis=1)


def is_box(men: Men) -> bool:
    """Empty in the middle, and with a wall of men on every bearing from it."""
    offsets, reach = _square(men)
    wall = np.median(reach)
    in_wall = np.abs(reach - wall) <= STRAGGLING_M
    sectors = (np.arctan2(*offsets[in_wall].T) / (2 * np.pi) * SECTORS // 1).astype(int) % SECTORS
    thinnest = np.bincount(sectors, minlength=SECTORS).min()
    return bool((reach < wall / 2).mean() < 0.01 and thinnest >= len(men) / SECTORS / 3)


def share_facing_out(men: Men) -> float:
    """Of the outer rank: the first and last man of every row and column of tiles."""
    outer = np.zeros(len(men), bool)
    for along, across in ("xy", "yx"):
        ordered = np.lexsort((men[along], men[across]))
        changes = np.diff(men[across][ordered]) != 0
        outer[ordered[np.r_[True, changes] | np.r_[changes, True]]] = True
    return float(faces(men, _square(men)[0])[outer].mean())


def box_drill(seed: int) -> dict[str, Any]:
    battle = _thousand(seed)
    battle.order("blue", "spears: form box")
    formed = None
    for gone in moments(battle, 90):
        men = on_field(battle)
        formed = (formed or gone) if is_box(men) and share_facing_out(men) >= 0.8 else None
    outwards = share_facing_out(on_field(battle))
    goal = places(on_field(battle)).mean(axis=0).round().astype(int) + (100, 0)
    battle.order("blue", f"spears: advance to {goal[0]},{goal[1]}")
    arrived, boxed, stragglers = None, [], 0.0
    for gone in moments(battle, 240):
        men = on_field(battle)
        reach = _square(men)[1]
        boxed.append(is_box(men))
        stragglers = max(stragglers, (np.abs(reach - np.median(reach)) > STRAGGLING_M).mean())
        if np.hypot(*(places(men).mean(axis=0) - goal)) <= 2:
            arrived = gone
            break
    marched = {"arrived": arrived, "boxed": np.mean(boxed), "stragglers": stragglers}
    return {"formed": formed, "outwards": outwards} | marched


def _near_enemy(battle: Battle) -> tuple[Men, np.ndarray]:
    """The first side's men within 10 m of an enemy, and the offset to the nearest."""
    men, enemies = on_field(battle, 0), on_field(battle, 1)
    offsets = places(enemies)[None] - places(men)[:, None]
    nearest = offsets[np.arange(len(men)), (offsets**2).sum(axis=2).argmin(axis=1)]
    near = np.hypot(*nearest.T) <= 10
    return men[near], nearest[near]


def attack_from_behind(seed: int) -> dict[str, float]:
    blue = side("blue", (130, 70), group("spears", "spearman", 1000, (110, 70), "east", 20))
    red = side("red", (40, 70), group("swords", "swordsman", 400, (60, 70), "east", 8))
    battle = stage(seed, (200, 140), blue, red)
    battle.order("red", "all: charge")
    time_until(battle, lambda: len(_near_enemy(battle)[0]), 90)
    battle.advance(15)
    return {"facing": float(faces(*_near_enemy(battle)).mean())}


def _stand(seed: int, formation: str) -> float:
    """Seconds until half of 400 surrounded men are dead, running or taken."""
    ringed = group("spears", "spearman", 400, (70, 70), "east", 8)
    rules = {"conduct": {"turn_to_threats": False, "box_unordered": False}}
    if formation == "box":
        ringed, rules = ringed | {"formation": "box", "depth": 4}, {}
    posts = {"south": (70, 25), "west": (115, 70), "north": (70, 115), "east": (25, 70)}
    ring = [group(f"{way}ward", "spearman", 100, at, way, 4) for way, at in posts.items()]
    sides = side("blue", (70, 70), ringed), side("red", (10, 10), *ring)
    battle = stage(seed, (140, 140), *sides, rules=rules)
    battle.order("red", "all: charge by horn")

    def is_broken() -> bool:
        return bool((on_field(battle, 0)["state"] < ROUTING).sum() < 200)

    return time_until(battle, is_broken, _LONGEST_STAND, 2) or _LONGEST_STAND


def _box_outlasts(runs: list[tuple[float, float]]) -> Verdict:
    box, line = (median(times) for times in zip(*runs, strict=True))
    longer = sum(box > line for box, line in runs) / len(runs)
    lasted = "holds" if box == _LONGEST_STAND else f"{box:.0f} s"
    words = f"box {lasted}, line {line:.0f} s; longer in {longer:.0%}"
    return words, box >= 1.5 * line and longer >= 0.8


def stand_after_a_march(run: int) -> dict[str, int | None]:
    battle = _thousand(run)
    battle.order("blue", f"spears: form {FORMATIONS[run % len(FORMATIONS)]}")
    battle.advance(90)
    order = battle.order("blue", "spears: advance to 170,110")
    if not time_until(
        battle, lambda: battle.outcome()["orders"][order]["status"] == "done", 300, 5
    ):
        return {"stirred": None}
    battle.advance(30)
    stance = on_field(battle)[["x", "y", "facing"]]
    stirred = np.zeros(len(stance), bool)
    for _ in moments(battle, 30, 0.5):
        stirred |= on_field(battle)[["x", "y", "facing"]] != stance
    return {"stirred": int(stirred.sum())}


STUDIES = [
    Study(
        "box",
        "A line of 1,000 forms a box and, at 90 s, marches 100 m. A box has under 1% of its men in "
        f"its inner half, and a wall in each of {SECTORS} sectors. A straggler is over "
        f"{STRAGGLING_M} m from the middle of the wall, at the worst second of the march.",
        box_drill,
        10,
        [
            bounded("1,000 men form a hollow box", "formed", most=90, form="{:.0f} s"),
            bounded("Its outer rank facing outwards", "outwards", 0.8, form="{:.0%}"),
            bounded("The box marches 100 m", "arrived", most=180, form="{:.0f} s"),
            bounded("The part of the march for which it is a box", "boxed", 1, 1, "{:.0%}"),
            bounded("Stragglers", "stragglers", most=0.02, form="{:.1%}"),
        ],
    ),
    Study(
        "rear",
        "400 men charge the rear of 1,000. Those within 10 m of an attacker are counted 15 s after "
        "the first comes that near. Facing him is to within one compass point.",
        attack_from_behind,
        10,
        [bounded("Men attacked from behind who face about", "facing", 0.8, form="{:.0%}")],
    ),
    Study(
        "surrounded",
        "400 spearmen are charged from four sides by 400 more: once in a box, and once in a line "
        "that may not turn. They last until half are dead, running or taken. Medians.",
        lambda seed: (_stand(seed, "box"), _stand(seed, "line")),
        100,
        [Row("A surrounded box outlasts a line", "1.5×, and longer in 80%", _box_outlasts)],
    ),
    Study(
        "still",
        "1,000 men march 90 m in each of the five formations. From 30 s after the order is done, "
        "they are watched for 30 s.",
        stand_after_a_march,
        10,
        [bounded("Men who step or turn after arriving", "stirred", 0, 0)],
        cases=len(FORMATIONS),
    ),
]
