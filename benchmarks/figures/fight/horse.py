"""Horse against foot: into the front, into the rear, stopped, and shooting."""

from collections import deque

import numpy as np

from benchmarks.figures.fight.experiment import Experiment, Runs, gain, rate, study
from benchmarks.figures.fight.measures import gap, share_broken
from benchmarks.figures.fight.watching import (
    BLUE,
    RED,
    all_men,
    blue_group,
    run_to_contact,
    standing,
    to_the_end,
)
from benchmarks.figures.frame import BACK, Body, engage, send
from benchmarks.figures.staging import ROUTING, Table, moments, time_until
from benchmarks.figures.study import Row, Verdict
from command import Battle

_AT_GRIPS_M = 3  # between top left tiles: a horse's length and a spear's
_SWORDS = {"troops": {"spearless": {"like": "spearman", "weapon": "sword"}}}


def knights_in_front(seed: int, variant: str) -> Battle:
    troops = "spearman" if variant == "spears" else "spearless"
    blue = [Body("horse", 200, 8, -50, troops="knight")]
    return engage(seed, blue, [Body("line", 400, 8, 30, order=None, troops=troops)], 240, _SWORDS)


def horse_on_pinned_foot(seed: int, variant: str) -> Battle:
    """The lines meet at 0, and the enemy's rear is then 8 m ahead."""
    ahead, turn = (58, BACK) if variant == "rear" else (-50, None)
    horse = Body("horse", 100, 4, ahead, waits=True, troops="horseman", turn=turn)
    return engage(seed, [Body("line", 300, 6, -10), horse], [Body("line", 400, 8, 10)], 240)


def broken_by_horse(battle: Battle) -> Table:
    run_to_contact(battle)
    battle.advance(5)
    send(battle, "horse")
    broke = time_until(battle, lambda: share_broken(all_men(battle, RED)) >= 0.5, 60, 2) is not None
    return {"won": broke, "undecided": False}


def into_a_deep_block(seed: int, variant: str) -> Battle:
    troops, ranks = ("horseman", 5) if variant == "horse" else ("spearman", 3)
    blue = [Body("horse", 100, ranks, -30, troops=troops)]
    return engage(seed, blue, [Body("line", 480, 12, 30, order=None)], 240)


def _run_until_stopped(battle: Battle) -> bool:
    """Runs on until blue is at the enemy and its centre has moved under 2 m in 2 s."""
    centres: deque[np.ndarray] = deque(maxlen=3)
    for _ in moments(battle, 120):
        horse = standing(battle, BLUE)
        if not len(horse):
            return False
        centres.append(horse.mean(axis=0))
        slow = len(centres) == centres.maxlen and np.hypot(*(centres[-1] - centres[0])) < 2
        if slow and gap(horse, standing(battle, RED)) <= 2 * _AT_GRIPS_M:
            return True
    return False


def drawing_off(battle: Battle) -> Table:
    def is_fighting() -> bool:
        return blue_group(battle, "horse")["fighting"] > 0

    def is_clear() -> bool:
        if share_broken(all_men(battle, BLUE)) >= 0.5:
            return False
        centre = standing(battle, BLUE).mean(axis=0, keepdims=True)
        return gap(centre, standing(battle, RED)) >= 20 and not is_fighting()

    drew_off = _run_until_stopped(battle) and time_until(battle, is_clear, 30) is not None
    again = drew_off and time_until(battle, is_fighting, 120) is not None
    return {"drew_off": drew_off, "again": again}


def horse_archers(seed: int, variant: str) -> Battle:
    order = "skirmish" if variant == "skirmishing" else "hold"
    blue = [Body("horse", 200, 4, -40, order=order, troops="horse_archer")]
    return engage(seed, blue, [Body("line", 400, 8, 80)], 480, duration=300)


def caught_and_lost(battle: Battle) -> Table:
    def is_caught() -> bool:
        return gap(standing(battle, BLUE), standing(battle, RED)) <= _AT_GRIPS_M

    caught = time_until(battle, is_caught, battle.setup.duration) is not None
    battle.advance(battle.setup.duration)
    return {"caught": caught, "lost": float((all_men(battle, BLUE)["state"] > ROUTING).mean())}


def _never_caught(runs: Runs) -> Verdict:
    caught, held = (sum(run[way]["caught"] for run in runs) for way in ("skirmishing", "holding"))
    return f"{caught} of {len(runs)} runs; holding, {held}", caught == 0


STUDIES = [
    study(
        "knights",
        "200 knights charge 400 spearmen from 80 m, both in 8 ranks on a 50 m front. The foot "
        "holds. In the control it has swords for spears.",
        Experiment(knights_in_front, to_the_end, ("spears", "against swords")),
        rate("Knights into steady spears: wins", "won", "spears", "against swords", under=0.3),
    ),
    study(
        "horse-rear",
        "300 foot and 400 charge each other on a 50 m front. 5 s after contact, 100 horsemen "
        "charge the 400 from 50 m: from behind, or from in front through their own foot. Broken is "
        "half of the living running or gone, within 60 s.",
        Experiment(horse_on_pinned_foot, broken_by_horse, ("rear", "front")),
        rate("Horse into the rear of pinned foot breaks it", "won", "rear", None, least=0.8),
        gain("… against into its front", "won", "rear", "front", 30),
    ),
    study(
        "horse-stopped",
        "100 horsemen, or 100 foot, charge 480 in 12 ranks who hold. They are stopped when within "
        "6 m of the enemy and slower than 1 m/s. They have drawn off when they are unbroken, none "
        "is fighting, and their centre is 20 m from any enemy. They have 120 s to fight again.",
        Experiment(into_a_deep_block, drawing_off, ("horse", "foot")),
        rate("Stopped horse draws off within 30 s", "drew_off", "horse", "foot", least=0.8),
        rate("… and comes again", "again", "horse", "foot", least=0.8),
    ),
    study(
        "horse-archers",
        "400 foot charge 200 horse archers from 120 m, for 300 s on a plain 480 m square. Caught "
        f"is any rider within {_AT_GRIPS_M} m of an enemy, routers aside. Lost is dead, fled or "
        "taken; the mean.",
        Experiment(horse_archers, caught_and_lost, ("skirmishing", "holding")),
        Row("Skirmishing horse archers caught by foot", "never", _never_caught),
        rate("… and the men they lose", "lost", "skirmishing", "holding", under=0.1),
    ),
]
