"""Battles in which level 5 picks his plans at random, and lacks a random half of his manoeuvres.

They come in twos, on one field against one opponent, and the second has the manoeuvres that the
first lacks. One set of them shows what each is worth, and the look-ahead's model is fitted to it.
Each is a line of JSON in a file, which a later run adds to.
"""

import json
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from joblib import Parallel, delayed

from benchmarks.general.soak import GROUNDS, Trial, play
from benchmarks.general.tricks import STANDING, TRICKS
from command.general.assessment.situation import Situation
from command.general.estimates.playout import BODY, Field
from command.general.plans import look_ahead
from command.general.plans.planner import Outline
from command.trials.tournaments.scenarios import Contender, Match

_OPEN = ("fields", "hills", "plain", "village")
_CROSSED = ("river", "marsh", "pass")
MANOEUVRES = {  # and the ground that suits each
    "overlap": GROUNDS,
    "ride round": _OPEN,
    "go round": GROUNDS,
    "head off": _OPEN,
    "relieve": GROUNDS,
    "bombard": _OPEN,
    "wait for the rest": GROUNDS,
    "hold the crossing": _CROSSED,
    "form a bridgehead": _CROSSED,
    "cross elsewhere": _CROSSED,
}
OPPONENTS = ("3", "4", "5", "charge", "a sudden counter-charge", STANDING)


def explore(number: int, soldiers: int) -> dict[str, Any]:
    seed, second = divmod(number, 2)
    dice = random.Random(seed)
    opponent, ground = dice.choice(OPPONENTS), GROUNDS[seed % len(GROUNDS)]
    share = dice.uniform(0.9, 1.2) * (0.7 if opponent == "charge" else 1)
    lacks = tuple(name for name in MANOEUVRES if (dice.random() < 0.5) == second)
    trick = opponent if opponent in TRICKS else ""
    other = Contender("hold" if trick else opponent, without=("look ahead",))
    match = Match(
        (Contender("5", share, lacks), other), ground, seed, dice.random() < 0.5, soldiers
    )
    record: dict[str, Any] = {"number": number, "opponent": opponent, "ground": ground}
    record |= {"share": share, "lacks": lacks}

    def at_random(s: Situation, outlines: Sequence[Outline]) -> Outline:
        """He keeps to the same taste all battle. The last choice before the lines meet counts."""
        names = [[m.name for m in each.methods if m.rival and not m.basic] for each in outlines]
        taste = [random.Random(f"{number} {each}").random() for each in names]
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

    with patch.object(look_ahead, "choose", at_random):
        played = play(Trial(match, trick=trick))
    return record | {"winner": played.winner, "used": played.used}


def records(path: Path, count: int, soldiers: int, jobs: int) -> list[dict[str, Any]]:
    """Fights those that the file lacks."""
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    kept = {record["number"]: record for record in map(json.loads, lines)}
    new = (delayed(explore)(number, soldiers) for number in range(count) if number not in kept)
    for record in Parallel(jobs, return_as="generator")(new):
        kept[record["number"]] = record
        with path.open("a", encoding="utf-8") as file:
            print(json.dumps(record), file=file)
    return [kept[number] for number in range(count)]


def fields_in(record: dict[str, Any]) -> list[tuple[float, Field]]:
    return [
        (
            weight,
            Field(np.array(list(map(tuple, bodies)), BODY), np.array(edges), np.array(volleys)),
        )
        for weight, bodies, edges, volleys in record["fields"]
    ]
