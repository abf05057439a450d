"""Paces, crowds in gaps, and finding the way."""

import math
import os
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.figures.staging import (
    Point,
    grass,
    group,
    moments,
    on_field,
    places,
    side,
    stage,
    time_until,
)
from benchmarks.figures.study import Study, Unavailable, bounded
from command.terrain.mapfile import load_map

MARCH = 1.5  # m/s
GAP_M = 4
MAZE = "maze512-32-9.map"
MAZE_ROWS = 40
# Troops, order, the stretch timed in metres from the start, and the reported range of speeds.
GAITS = {
    "Quick march": ("spearman", "advance east 100", (20, 80), (1.5, 1.5)),
    "Double time": ("spearman", "run east 100", (20, 80), (2.7, 2.7)),
    "Horse at a walk": ("horseman", "advance east 40", (8, 32), (2, 2)),
    "Horse at a trot": ("horseman", "advance east 150", (30, 120), (3.6, 3.6)),
    "Horse at a canter": ("horseman", "run east 150", (30, 120), (4.5, 7.5)),
    "Horse at a gallop": ("horseman", "charge", (145, 185), (11, 13)),
}


def _speed(seed: int, troops: str, say: str, stretch: tuple[int, int]) -> float | None:
    count = 200 if troops == "spearman" else 40
    sides = [side("blue", (10, 40), group("body", troops, count, (30, 40), "east", count // 20))]
    if say == "charge":
        sides.append(side("red", (250, 40), group("mark", "peasant", 200, (230, 40), "west", 5)))
    battle = stage(seed, (260, 80), *sides)
    began = on_field(battle, 0)["x"].mean()
    battle.order("blue", f"body: {say}")

    def time_to(metres: int) -> float | None:
        return time_until(
            battle, lambda: on_field(battle, 0)["x"].mean() >= began + metres, 99, 0.1
        )

    time_to(stretch[0])
    seconds = time_to(stretch[1])
    return seconds and (stretch[1] - stretch[0]) / seconds


def paces(seed: int) -> dict[str, float | None]:
    return {name: _speed(seed, *gait[:3]) for name, gait in GAITS.items()}


def corridor(seed: int) -> dict[str, float | None]:
    ground = grass(60, 12)
    ground[[4, 7]] = "#"
    battle = stage(
        seed, ground, side("blue", (2, 1), group("one", "peasant", 1, (3, 5), "east", 1))
    )
    battle.order("blue", "one: advance to 56,5")
    time_until(battle, lambda: on_field(battle)["x"][0] >= 8, 30, 0.1)
    return {"seconds": time_until(battle, lambda: on_field(battle)["x"][0] >= 48, 90, 0.1)}


def _file_through(seed: int, gaps: tuple[int, ...]) -> tuple[float | None, int]:
    """Seconds from the first man through a wall to the last, and how many got through."""
    ground = grass(200, 120)
    ground[:, 90:92] = "#"
    for top in gaps:
        ground[top : top + GAP_M, 90:92] = "."
    crowd = group("crowd", "peasant", 1000, (60, 60), "east", 20)
    battle = stage(seed, ground, side("blue", (44, 60), crowd))
    battle.order("blue", "crowd: advance to 150,60")
    first, through = 0.0, 0
    for gone in moments(battle, 800):
        through = int((on_field(battle)["x"] >= 92).sum())
        first = first if through else gone
        if through == 1000:
            return gone - first, through
    return None, through


def gaps(seed: int) -> dict[str, Any]:
    central, through = _file_through(seed, (58,))
    one, two = _file_through(seed, (46,))[0], _file_through(seed, (46, 70))[0]
    flow = central and 1000 / GAP_M / central
    return {"flow": flow, "through": through, "ratio": one and two and one / two}


def _maze_rows() -> tuple[Path, list[tuple[Point, Point, float]]]:
    usual = Path(__file__).parents[3] / "shared" / "data" / "movingai"
    maze = Path(os.environ.get("MOVINGAI", usual), MAZE)
    listing = maze.with_name(f"{MAZE}.scen")
    if not (maze.exists() and listing.exists()):
        raise Unavailable(f"set MOVINGAI to the folder that holds {MAZE} and {listing.name}")
    rows = []
    for line in listing.read_text("ascii").splitlines()[1:]:
        *ends, length = line.split()[4:]
        x, y, goal_x, goal_y = map(int, ends)
        rows.append(((x, y), (goal_x, goal_y), float(length)))
    return maze, [row for row in rows if row[2] > 80]


def _room_near(passable: np.ndarray, place: Point, apart_from: Point | None = None) -> Point:
    """The nearest centre of an open 3 × 3 square."""
    nearby = [(place[0] + dx, place[1] + dy) for dx in range(-5, 6) for dy in range(-5, 6)]
    return next(
        (x, y)
        for x, y in sorted(nearby, key=lambda tile: math.dist(tile, place))
        if min(x, y) > 0
        and passable[y - 1 : y + 2, x - 1 : x + 2].sum() == 9
        and (apart_from is None or math.dist((x, y), apart_from) > 3)
    )


def maze(run: int, known_m: int | None = None) -> dict[str, float | None]:
    path, rows = _maze_rows()
    start, goal, length = rows[run * len(rows) // MAZE_ROWS]
    passable = load_map(path).passable()
    at = _room_near(passable, start)
    nine = side("blue", _room_near(passable, at, at), group("nine", "spearman", 9, at, "east", 3))
    rules = {"fatigue": {"enabled": False}} | ({"sight": {"survey_m": known_m}} if known_m else {})
    battle = stage(run, path, nine, rules=rules, duration=6000)
    battle.order("blue", f"nine: advance to {goal[0]},{goal[1]}")
    best = length / MARCH

    def has_arrived() -> bool:
        return bool(np.hypot(*(places(on_field(battle)) - goal).T).max() <= 5)

    seconds = time_until(battle, has_arrived, 2 * best)
    return {"ratio": seconds and seconds / best}


STUDIES = [
    Study(
        "paces",
        "The centre of 200 foot or 40 horse is timed over a stretch of flat grass, once under way. "
        "The target is the reported speed, give or take 10%.",
        paces,
        3,
        [
            bounded(name, name, 0.9 * least, 1.1 * most, "{:.2f} m/s")
            for name, (*_, (least, most)) in GAITS.items()
        ],
    ),
    Study(
        "corridor",
        "One man walks a corridor 2 m wide.",
        corridor,
        5,
        [bounded("40 m of corridor (RiMEA test 1)", "seconds", 26, 34, "{:.1f} s")],
    ),
    Study(
        "gaps",
        "1,000 men are sent beyond a wall, and timed from the first through to the last. It has "
        "one gap ahead of them; or two, 24 m apart; or one of those two.",
        gaps,
        5,
        [
            bounded("People through a 4 m gap, per metre a second", "flow", 0.8, 2.3, "{:.2f}"),
            bounded("Those who get through", "through", 1000, 1000, "{:,}"),
            bounded("Closing one of two gaps (RiMEA test 9)", "ratio", 1.6, 2.4, "{:.2f} ×"),
        ],
    ),
    Study(
        "maze",
        f"Nine men, with fatigue off, walk {MAZE_ROWS} routes of 80 m or more in Moving AI's "
        f"`{MAZE}`, until all are within 5 m of the goal. `MOVINGAI` names the folder with the map "
        "and its `.scen` file, which are not shipped. The commander knows the ground within 400 m, "
        "and beyond that they try dead ends, which the best route does not.",
        maze,
        MAZE_ROWS,
        [bounded("Time in a maze, over the best route's", "ratio", most=1.35, form="{:.2f} ×")],
    ),
    Study(
        "maze-known",
        "The same, but he knows the whole maze.",
        partial(maze, known_m=1000),
        MAZE_ROWS,
        [bounded("… in one that is known", "ratio", most=1.35, form="{:.2f} ×")],
    ),
]
