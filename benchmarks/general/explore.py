"""Battles in which level 5 picks his plans at random, and lacks a random half of his skills.

One such set of battles shows what each plan and skill is worth, and the look-ahead's model is
fitted to it. Each is a line of JSON in a file, which a later run adds to.
"""

import json
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from command.general.assessment.situation import Situation
from command.general.estimates.playout import BODY, Field
from command.general.plans import look_ahead
from command.general.plans.planner import Outline
from command.trials.tournaments.scenarios import Contender, Match
from command.trials.tournaments.tournament import result_of, start

GROUNDS = ("fields", "hills", "forest", "plain")
OPPONENTS = ("charge", "hold", "3", "4")
SKILLS = (
    "horn signals",
    "standing reactions",
    "plans",
    "stand firm",
    "flank march",
    "go round",
    "envelop",
    "enfilade",
    "bombard",
    "feigned flight",
)


def explore(seed: int, soldiers: int) -> dict[str, Any]:
    dice = random.Random(seed)
    opponent = dice.choice(OPPONENTS)
    share = dice.uniform(0.8, 1.15) * (1 if opponent.isdigit() else 0.8)
    lacks = tuple(skill for skill in SKILLS if dice.random() < 0.5)
    pair = Contender("5", share, lacks), Contender(opponent, without=("look ahead",))
    match = Match(pair, GROUNDS[seed % len(GROUNDS)], seed, dice.random() < 0.5, soldiers)
    record: dict[str, Any] = {"seed": seed, "opponent": opponent, "share": share, "lacks": lacks}
    temper = dice.random()

    def at_random(s: Situation, outlines: Sequence[Outline]) -> Outline:
        """He keeps to the same taste all battle. The last choice before the lines meet counts."""
        names = [[m.name for m in each.methods if m.rival and not m.basic] for each in outlines]
        taste = [random.Random(f"{temper} {each}").random() for each in names]
        chosen = int(np.argmax(taste))
        if "fields" not in record or not s.memory.contact_time:
            fields = look_ahead.fields_of(s, outlines[chosen])
            record["methods"], record["offered"] = (
                names[chosen],
                sorted({n for each in names for n in each}),
            )
            record["odds"] = s.odds
            record["fields"] = [
                (w, f.bodies.tolist(), f.edges.tolist(), f.volleys.tolist()) for w, f in fields
            ]
        return outlines[chosen]

    battle = start(match)
    with patch.object(look_ahead, "choose", at_random):
        battle.advance(battle.setup.duration)
    return record | {"winner": result_of(match, battle).winner}


def records(path: Path, seeds: range, soldiers: int) -> list[dict[str, Any]]:
    """Fights those that the file lacks."""
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    kept = {record["seed"]: record for record in map(json.loads, lines)}
    for seed in seeds:
        if seed not in kept:
            kept[seed] = explore(seed, soldiers)
            with path.open("a", encoding="utf-8") as file:
                print(json.dumps(kept[seed]), file=file)
    return [kept[seed] for seed in seeds]


def fields_in(record: dict[str, Any]) -> list[tuple[float, Field]]:
    return [
        (
            weight,
            Field(np.array(list(map(tuple, bodies)), BODY), np.array(edges), np.array(volleys)),
        )
        for weight, bodies, edges, volleys in record["fields"]
    ]
