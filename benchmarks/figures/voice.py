"""Shouts, noise, horns and messengers, and what a commander can know."""

from statistics import median
from typing import Any

import numpy as np

from benchmarks.figures.staging import (
    DEAD,
    NO_MORALE,
    grass,
    group,
    moments,
    on_field,
    places,
    side,
    stage,
    time_until,
)
from benchmarks.figures.study import Row, Study, Verdict, always, bounded
from command import Battle

SPEED_OF_SOUND = 343
GALLOP = 13  # m/s, the top of the reported range
REPORTED_RANGES = {45: 75, 55: 24, 65: 7, 75: 2}  # dB of noise: metres


def _has_heard(battle: Battle, order: int, group: int = 0) -> bool:
    return bool((on_field(battle, 0, [group])["order"] == order).any())


def shout_across_a_field(seed: int) -> dict[str, Any]:
    line = group("line", "spearman", 3000, (170, 20), "north", 10)
    lone = group("lone", "spearman", 200, (170, 232), "north", 10)
    battle = stage(seed, (340, 250), side("blue", (14, 20), line, lone))
    order = battle.order("blue", "all: face south")
    metres = np.hypot(*(places(on_field(battle, 0, [0])) - (14, 20)).T)
    in_time = True
    for gone in moments(battle, 5, 0.1):
        holders = on_field(battle, 0, [0])["order"] == order
        in_time &= bool((metres[holders] <= SPEED_OF_SOUND * gone).all())
    battle.advance(115)
    return {"in time": in_time and holders.any(), "deaf": not _has_heard(battle, order, 1)}


def _shout_is_heard(seed: int, noise: int, metres: int) -> bool:
    listener = group("listener", "spearman", 1, (110 - metres, 10), "east", 1)
    rules = {"sound": {"quiet_db": noise, "march_db": max(55, noise)}, "relay": {"enabled": False}}
    battle = stage(seed, (120, 20), side("blue", (110, 10), listener), rules=rules)
    order = battle.order("blue", "listener: hold")
    battle.advance(2)
    return _has_heard(battle, order)


def shout_ranges(seed: int) -> dict[str, int]:
    ranges = {}
    for noise in REPORTED_RANGES:
        heard, unheard = 0, 110
        while unheard - heard > 1:
            metres = (heard + unheard) // 2
            if _shout_is_heard(seed, noise, metres):
                heard = metres
            else:
                unheard = metres
        ranges[str(noise)] = heard
    return ranges


def _pass_down_a_line(seed: int, melee: bool) -> tuple[float, float]:
    """The share of the line that has the order after 30 s, and the order's speed along it."""
    sides = [side("blue", (16, 43), group("line", "spearman", 4000, (220, 40), "north", 10))]
    if melee:
        sides.append(
            side("red", (220, 10), group("line", "spearman", 4000, (220, 28), "south", 10))
        )
    battle = stage(seed, (440, 64), *sides, rules=NO_MORALE)
    if melee:
        battle.order("red", "all: charge by horn")
    battle.advance(15)
    order = battle.order("blue", "line: hold")
    speed = 0.0
    for gone in moments(battle, 30, 0.5):
        men = on_field(battle, 0)
        holders = men[men["order"] == order]
        speed = float(holders["x"].max(initial=20) - 20) / gone
        if len(holders) == len(men):
            break
    return len(holders) / len(men), speed


def noise(seed: int) -> dict[str, float]:
    reached, in_melee = _pass_down_a_line(seed, melee=True)
    return {"reached": reached, "melee": in_melee, "quiet": _pass_down_a_line(seed, False)[1]}


def _quiet_is_quicker(runs: list[dict[str, float]]) -> Verdict:
    quiet, melee = (median(run[key] for run in runs) for key in ("quiet", "melee"))
    met = all(run["quiet"] >= 2 * run["melee"] and run["quiet"] > 0 for run in runs)
    return f"{quiet:.0f} m/s against {melee:.1f} m/s", met


def countermand(seed: int) -> dict[str, Any]:
    host = group("host", "peasant", 8000, (60, 120), "east", 40)
    battle = stage(seed, (300, 240), side("blue", (36, 120), host))
    advance = battle.order("blue", "all: advance east")
    battle.advance(15)
    battle.order("blue", "me: move to 60,120")
    battle.advance(5)
    hold = battle.order("blue", "all: hold")
    held, relapsed, seconds = np.zeros(8000, bool), np.zeros(8000, bool), None
    for gone in moments(battle, 90, 0.5):
        orders = on_field(battle)["order"]
        relapsed |= held & (orders == advance)
        held |= orders == hold
        if seconds is None and (orders == hold).mean() >= 0.99:
            seconds = gone
    return {"seconds": seconds, "relapsed": int(relapsed.sum())}


def _outpost() -> dict[str, Any]:
    """A side whose only group has its nearest man 600 m from the commander."""
    return side("blue", (20, 40), group("outpost", "spearman", 100, (622, 40), "east", 5))


def call_an_outpost(seed: int) -> dict[str, float | None]:
    def delay(say: str, limit: int, step: float) -> float | None:
        battle = stage(seed, (680, 80), _outpost())
        order = battle.order("blue", say)
        return time_until(battle, lambda: _has_heard(battle, order), limit, step)

    return {
        "horn": delay("all: advance east by horn", 20, 0.1),
        "rider": delay("outpost: face north by messenger", 200, 0.5),
    }


def waylay_a_rider(seed: int) -> dict[str, bool]:
    ground = grass(680, 80)
    ground[:34, 280:340] = ground[46:, 280:340] = "A"
    picket = side("red", (370, 10), group("picket", "swordsman", 120, (310, 40), "west", 10))
    battle = stage(seed, ground, _outpost(), picket)
    order = battle.order("blue", "outpost: face north by messenger")
    battle.advance(240)
    men = battle.soldiers()
    staff = men[(men["side"] == 0) & (men["group"] < 0)]
    return {"killed": bool((staff["state"] == DEAD).any()), "heard": _has_heard(battle, order)}


def _dead_men_deliver_nothing(runs: list[dict[str, bool]]) -> Verdict:
    arrivals = [run["heard"] for run in runs if run["killed"]]
    return f"{sum(arrivals)} of {len(arrivals)} killed", bool(arrivals) and not any(arrivals)


def differ_out_of_sight(seed: int) -> dict[str, bool]:
    def battle_with(raiders: int) -> Battle:
        guard = group("guard", "spearman", 100, (40, 40), "east", 5)
        outpost = group("outpost", "spearman", 100, (900, 40), "east", 5)
        red = side("red", (990, 40), group("raiders", "axeman", raiders, (960, 40), "west", 10))
        battle = stage(seed, (1000, 80), side("blue", (20, 40), guard, outpost), red)
        battle.order("red", "all: charge")
        return battle

    few, many = battle_with(60), battle_with(300)
    equal = True
    # A galloper from the outpost needs this long to come within sight, 300 m from the commander.
    for _ in moments(few, (880 - 300) // GALLOP):
        many.advance(1)
        equal &= few.view("blue") == many.view("blue")
    for battle in (few, many):
        battle.advance(120)
    return {"equal until news": equal and few.view("blue") != many.view("blue")}


STUDIES = [
    Study(
        "sound",
        "An order is shouted from the end of a 300 m line, which is checked every tick. A second "
        "group stands 200 m from it for two minutes.",
        shout_across_a_field,
        10,
        [
            always("Nobody holds an order before distance ÷ 343 m/s", "in time"),
            always("A lone group 200 m away never hears a shout", "deaf"),
        ],
    ),
    Study(
        "earshot",
        "The farthest that one man hears the commander, with the background noise set to each "
        "level and no relaying. The target is the reported range, give or take 10% or a tile.",
        shout_ranges,
        1,
        [
            bounded(
                f"A shout in {noise} dB of noise (reported: {metres} m)",
                str(noise),
                metres - max(1, metres // 10),
                metres + max(1, metres // 10),
                "{:.0f} m",
            )
            for noise, metres in REPORTED_RANGES.items()
        ],
    ),
    Study(
        "noise",
        "An order is shouted from one end of a line 400 m long and 10 deep: once quiet, and once "
        "in melee along its whole front, with morale off.",
        noise,
        10,
        [
            bounded(
                "A line in melee that has an order in 30 s", "reached", most=0.5, form="{:.0%}"
            ),
            Row("The order's speed, quiet against melee", "at least twice", _quiet_is_quicker),
        ],
    ),
    Study(
        "countermand",
        "8,000 packed men are told to advance and, 20 s later, to hold. The commander rides up "
        "behind them first: from where he began, his voice no longer reaches the rear rank.",
        countermand,
        10,
        [
            bounded("Until 99% hold a countermand", "seconds", most=60, form="{:.0f} s"),
            bounded("Men who go back to the old order", "relapsed", 0, 0),
        ],
    ),
    Study(
        "outpost",
        "The time until the first man of a quiet group 600 m away has the order. No rider can beat "
        f"a gallop of {GALLOP} m/s.",
        call_an_outpost,
        10,
        [
            bounded("A horn, over 600 m", "horn", 1.7, 5, "{:.1f} s"),
            bounded("A messenger, over 600 m", "rider", 600 / GALLOP, form="{:.0f} s"),
        ],
    ),
    Study(
        "waylaid",
        "The same ride, through a defile that the enemy holds.",
        waylay_a_rider,
        20,
        [Row("Orders that arrive though the rider was killed", "0", _dead_men_deliver_nothing)],
    ),
    Study(
        "views",
        "An outpost 880 m away is attacked by 60 men, or by 300. The commander's Views must be "
        "equal every second until a galloper could be in sight, and must differ two minutes later.",
        differ_out_of_sight,
        5,
        [always("Views are equal until news could have come", "equal until news")],
    ),
]
