"""How often a player who sets out to catch the raiders' warlord does.

    python -m benchmarks.campaign.warlord [--battles 20] [--first-seed 100] [--jobs 2]

Each battle is of a type whose enemy keeps to his ground, and the first raid brings the warlord.
The player sends his riders and his reserve at him, and says so again every half minute.
"""

import argparse
from collections import Counter

from joblib import Parallel, delayed

from command import Battle
from command.battle.warmup import compile_kernels
from command.campaign.single import single_deployment
from command.campaign.staging.battlefield import OWN
from command.campaign.staging.deployment import Deployment
from command.campaign.staging.raiders import with_places, with_raiders
from command.campaign.worldmap import Spoils

TYPES = ("take-the-hill", "force-the-river", "night-raid", "mountain-pass")
_AGAIN, _STAGE = 30, 4  # seconds; battles so far


class Hunter:
    def __init__(self):
        self.told = -_AGAIN

    def orders(self, view):
        warlord = view.raiders.warlord
        if not warlord or warlord.state != "at large" or view.time - self.told < _AGAIN:
            return []
        self.told = view.time
        return ["riders, reserve: attack enemy warlord by messenger"]


def hunt(seed: int) -> str:
    compile_kernels()
    usual, _ = single_deployment(TYPES[seed % len(TYPES)], seed, 3)
    site = with_places(usual.battlefield, Spoils(), usual.rules)
    setup = Deployment(site, usual.roster).setup("The hunt", "")
    battle = Battle(
        with_raiders(setup, site, 3, _STAGE, usual.rules.warlord.kills), {OWN: Hunter()}
    )
    while not battle.over:
        battle.advance(10)
        warlord = battle.outcome()["sides"]["raiders"]["warlord"]
        if warlord["state"] not in ("absent", "at large"):
            unknown = battle.view(OWN, picture=False).raiders.warlord is None
            return "never heard of" if unknown else warlord["state"]
    return "the battle ended first"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--battles", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.battles)
    for fate, count in Counter(Parallel(args.jobs)(map(delayed(hunt), seeds))).most_common():
        print(f"{count} of {args.battles}: {fate}")


if __name__ == "__main__":
    main()
