"""Staged attacks of one group on another, for checking the forecast against what happens."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from joblib import Parallel, delayed

from command.battle.battle import Battle
from command.general.estimates.forecast import Forecaster
from command.general.estimates.unit import Unit, enemy_unit, own_unit
from command.knowledge.matchup import matchups
from command.rules.rules import load_rules
from command.scenario.files.loading import parse_scenario
from command.terrain.ground import Ground

TROOPS = ("peasant", "spearman", "swordsman", "axeman", "archer", "horseman", "knight")
GROUNDS = ("plain", "fields", "hills", "marsh")
_SIDE = """
[[side]]
name = "{side}"
general = "script"
[[side.group]]
name = "men"
troops = "{troops}"
count = {count}
at = [{x}, 100]
facing = "{facing}"
depth = 6
"""


@dataclass(frozen=True)
class Staged:
    """The two groups as the attacking commander saw them, and whether he won."""

    attacker: Unit
    defender: Unit
    ground: Ground
    succeeded: bool

    def odds(self, forecaster: Forecaster) -> float:
        return forecaster.odds([self.attacker], [self.defender], self.ground)


def rated_attacks(seeds: Iterable[int], keep: Path | None = None) -> list[tuple[float, bool]]:
    """For each attack, the chance of success that he gives it, and whether it succeeded."""
    forecaster = Forecaster(load_rules())
    return [(forecaster.chance(a.odds(forecaster)), a.succeeded) for a in attacks(seeds, keep)]


def attacks(seeds: Iterable[int], keep: Path | None = None) -> list[Staged]:
    """Those in the folder `keep` are not fought again. Empty it when the fight changes."""
    staged = Parallel(n_jobs=-1)(delayed(stage)(seed, keep) for seed in seeds)
    return [each for each in staged if each]


def stage(seed: int, keep: Path | None = None) -> Staged | None:
    """None if the commander sees under two thirds of the enemy: that would test his eyes."""
    battle = Battle(parse_scenario(_scenario(seed)))
    view, kinds = battle.view("blue", picture=False), matchups(battle.setup.rules)
    if not view.enemies or 3 * view.enemies[0].count < 2 * battle.setup.sides[1].groups[0].count:
        return None
    note = keep and keep / f"{seed}.txt"
    if note and note.exists():
        winner = note.read_text(encoding="utf-8")
    else:
        battle.order("blue", "all: attack enemy men")
        battle.advance(battle.setup.duration)
        winner = str(battle.outcome()["winner"])
        if note:
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_text(winner, encoding="utf-8")
    attacker, defender = own_unit(view.groups[0], kinds, 0), enemy_unit(view.enemies[0], kinds, 0)
    return Staged(attacker, defender, view.ground, winner == "blue")


def _scenario(seed: int) -> str:
    """Sizes are by price (a rider counts as three), so many fights are close and many are not."""
    dice, rules = random.Random(seed), load_rules()
    text = f"format = 1\nseed = {seed}\nduration = 900\nrules.ending.pursuit_s = 10\n"
    text += f'[map]\ngenerate = "{dice.choice(GROUNDS)}"\nwidth = 240\nheight = 200\n'
    for side, x, facing in (("blue", 80, "east"), ("red", 160, "west")):
        troops = dice.choice(TROOPS)
        count = dice.randint(120, 360) // (1 if rules.troops[troops].mount == "none" else 3)
        text += _SIDE.format(side=side, troops=troops, count=count, x=x, facing=facing)
    return text
