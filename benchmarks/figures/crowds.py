"""Clusters, fog, determinism and fairness."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.figures.staging import (
    Men,
    fight_out,
    group,
    moments,
    on_field,
    places,
    side,
    stage,
)
from benchmarks.figures.study import Row, Study, Verdict, always, bounded
from command import Battle
from command.battle.saves.invariants import check_world
from command.knowledge.view import Role

_FRESH_PROCESS = """
import sys
from command import Battle
battle = Battle.from_scenario("first-blood", int(sys.argv[1]))
battle.order("blue", "all: charge")
battle.advance(120)
print(battle.hash)
"""


def count_clusters(seed: int) -> dict[str, int]:
    battle = stage(
        seed,
        (512, 384),
        side("blue", (76, 192), group("host", "peasant", 8000, (100, 192), "east", 40)),
        side("red", (436, 192), group("host", "peasant", 8000, (412, 192), "west", 40)),
    )

    def count() -> int:
        clusters = on_field(battle)["cluster"]
        return len(np.unique(clusters[clusters >= 0]))

    at_start = count()
    battle.order("blue", "all: advance east")
    battle.order("red", "all: advance west")
    return {"start": at_start, "most": max(count() for _ in moments(battle, 60, 0.3))}


def _share_near_centre(men: Men) -> float:
    members = men[men["cluster"] >= 0]
    clusters, at = members["cluster"], places(members)
    counts = np.bincount(clusters)[clusters]
    off = [np.abs(axis - np.bincount(clusters, axis)[clusters] / counts) for axis in at.T]
    return float((np.maximum(*off) <= 7).sum() / len(men))


def _share_unseen(battle: Battle, present: int) -> float:
    picture = battle.view("blue").picture
    assert picture is not None
    seen = (picture.figures["side"] == 0) & (picture.figures["role"] == Role.SOLDIER)
    return 1 - int(seen.sum()) / present


def _is_sound(battle: Battle) -> bool:
    try:
        check_world(battle._state)  # the stored sums are no part of the public surface
    except ValueError:
        return False
    return True


def watch_first_blood(seed: int) -> dict[str, Any]:
    battle = Battle.from_scenario("first-blood", seed)
    joined, near, sound, most_fighting, unseen = 1.0, 1.0, True, 0, None
    # 0.7 s, so that the looks fall on every tick of the clusters' one-second round.
    for look, _ in enumerate(moments(battle, battle.setup.duration, 0.7)):
        men = on_field(battle)
        joined = min(joined, float((men["cluster"] >= 0).mean()))
        near = min(near, _share_near_centre(men))
        if look % 10 == 0:
            sound &= _is_sound(battle)
            groups = battle.outcome()["sides"]["blue"]["groups"].values()
            if (fighting := sum(each["fighting"] for each in groups)) > most_fighting:
                most_fighting = fighting
                unseen = _share_unseen(battle, int((men["side"] == 0).sum()))
    return {"joined": joined, "near": near, "sound": sound, "unseen": unseen}


def repeat_a_battle(seed: int) -> dict[str, bool]:
    whole, sliced = (Battle.from_scenario("first-blood", seed) for _ in range(2))
    for battle in (whole, sliced):
        battle.order("blue", "all: charge")
    whole.advance(120)
    for seconds in (0.1, 0.3, 7, 2.6) * 10:
        sliced.advance(seconds)
    with tempfile.TemporaryDirectory() as folder:
        sliced.save(Path(folder, "midway.save"))
        resumed = Battle.load(Path(folder, "midway.save"))
    for battle in (sliced, resumed):
        battle.advance(20)
    elsewhere = subprocess.run(
        [sys.executable, "-c", _FRESH_PROCESS, str(seed)],
        env=os.environ | {"PYTHONHASHSEED": str(seed + 1)},
        capture_output=True,
        text=True,
        check=True,
    )
    return {"same": whole.hash == sliced.hash == resumed.hash == elsewhere.stdout.strip()}


def mirror_battle(run: int, upright: bool) -> tuple[str | None, str]:
    """Who won, and who was listed first. The two camps are mirror images, tile for tile."""

    def camp(name: str, along: int, commander: int, facing: str) -> dict[str, Any]:
        at, post = ((31, each) if upright else (each, 31) for each in (along, commander))
        return side(name, post, group("band", "swordsman", 200, at, facing, 8))

    low, high = ("north", "south") if upright else ("west", "east")
    camps = [camp(low, 20, 10, high), camp(high, 43, 52, low)][:: -1 if run % 2 else 1]
    battle = stage(run, (63, 63), *camps)
    for each in camps:
        battle.order(each["name"], "all: charge")
    return fight_out(battle)["winner"], camps[0]["name"]


def _even(winners: list[bool], name: str) -> Verdict:
    share = sum(winners) / max(1, len(winners))
    return f"{name} {share:.1%}", 0.46 <= share <= 0.54


def _fairness(low: str, high: str) -> Study:
    def by_camp(runs: list[tuple[str | None, str]]) -> Verdict:
        return _even([winner == low for winner, _ in runs if winner], low)

    def by_order(runs: list[tuple[str | None, str]]) -> Verdict:
        return _even([winner == first for winner, first in runs if winner], "first")

    def undecided(runs: list[tuple[str | None, str]]) -> Verdict:
        count = sum(winner is None for winner, _ in runs)
        return str(count), count == 0

    return Study(
        f"fair-{low}-{high}",
        f"200 swordsmen a side, {low} and {high}, charge each other until one is beaten. Odd seeds "
        "list the sides in the other order. Every draw counts as a stalemate, though it comes of "
        "both armies running away, and being beaten in the same second.",
        lambda run: mirror_battle(run, upright=low == "north"),
        2000,
        [
            Row(f"Mirror battles, {low} v {high}: wins", "46–54%", by_camp),
            Row("The same, by order in the file", "46–54%", by_order),
            Row("The same: stalemates", "0", undecided),
        ],
        cases=2,
    )


STUDIES = [
    Study(
        "clusters",
        "Two packed 200 × 40 blocks advance on each other. Clusters are counted every 0.3 s.",
        count_clusters,
        5,
        [
            bounded("Clusters for 16,000 men, at the start", "start", most=260),
            bounded("The most in the first minute of an advance", "most", most=340),
        ],
    ),
    Study(
        "first-blood",
        "The whole battle, with no orders from the player. Membership is the worst of a look every "
        "0.7 s; sums are recounted every 7 s. His sight is judged when most of his men are "
        "fighting. He sees through 100 m of crowd, which is most of his 245 m front. A front of "
        "285 m hides enough, but *Left hook* then loses.",
        watch_first_blood,
        3,
        [
            bounded("Living soldiers who are in a cluster", "joined", 0.99, form="{:.1%}"),
            bounded("Those within 7 m of its centre on each axis", "near", 0.95, form="{:.1%}"),
            always("Stored position sums equal a recount", "sound"),
            bounded("His own army out of the commander's sight", "unseen", 1 / 3, form="{:.0%}"),
        ],
    ),
    Study(
        "determinism",
        "Two minutes of `first-blood` are run in one call, in uneven slices, through a save made "
        "at 100 s, and in another process.",
        repeat_a_battle,
        2,
        [always("The same seed and orders give the same hash", "same")],
    ),
    _fairness("west", "east"),
    _fairness("north", "south"),
]
