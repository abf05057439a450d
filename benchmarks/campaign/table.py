"""Plays many campaigns, and prints the tables in docs/measurements.md.

    python -m benchmarks.campaign.table [--seeds 10] [--first-seed 100] [--scale 1] [--jobs 2]
        [--players ...] [--log FILE] [--write]

The usual player has twice as many seeds. With --log, each campaign is appended to FILE as it ends,
and those already there are not replayed. With --write, the tables replace those in the page.
"""

import argparse
import json
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from joblib import Parallel, delayed

from command import Battle
from command.base.rates import wilson_interval
from command.battle.warmup import compile_kernels
from command.campaign.auto import play_battle
from command.campaign.campaign import Campaign
from command.campaign.staging.battle_types import battle_types
from command.campaign.staging.battlefield import OWN
from command.campaign.storage.invariants import check_campaign

# Each player: the difficulty, and his general's level or else the one order that he gives.
PLAYERS = {
    "usual": (3, 3),
    "best": (3, 5),
    "easy": (1, 3),
    "hard": (5, 3),
    "charge": (3, "all: charge"),
}
PAGE = Path(__file__).parents[2] / "docs" / "measurements.md"
BEGIN, END = "<!-- campaign_table -->", "<!-- /campaign_table -->"


def play(player: str, seed: int, scale: float) -> dict:
    compile_kernels()
    (difficulty, command), outcomes = PLAYERS[player], []
    says = command if isinstance(command, str) else None

    def fight(setup):
        battle = Battle(setup, None if says else {OWN: command})
        battle.advance(setup.duration)
        outcomes.append(battle.outcome())
        return battle

    started, balanced = time.process_time(), True
    campaign = Campaign.begin(seed, difficulty, {"campaign": {"scale_share": scale}})
    while not campaign.over:
        before = campaign.roster.books()  # equipping comes after this, so it is checked too
        summary = play_battle(campaign, fight, says)
        check_campaign(campaign)
        after = campaign.roster.books()
        balanced &= before + Counter(summary.gained) == after + Counter(summary.lost)
    raiders = [each["sides"]["raiders"] for each in outcomes if "raiders" in each["sides"]]
    return campaign.result() | {
        "player": player,
        "scale": scale,
        "balanced": balanced,
        "undecided": [each["winner"] is None for each in outcomes],
        "warlords": sum(each["warlord"]["visits"] for each in raiders),
        "ransoms": sum(bool(each.raids.ransom) for each in campaign.summaries),
        "plundered": sum(
            bool(s.raids.spoils_share or s.raids.baggage_share) for s in campaign.summaries
        ),
        "cpu_s": round(time.process_time() - started, 1),
    }


def share(results: list[bool]) -> str:
    return f"{sum(results)} of {len(results)}" if results else ""


def table(heads: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def verdict(values: list, least: float, most: float) -> str:
    if not values:
        return "Not run"
    mean = statistics.mean(values)
    figure = f"{share(values)} ({mean:.0%})" if isinstance(values[0], bool) else f"{mean:.0%}"
    return figure if least <= mean <= most else f"{figure}: **missed**"


def targets(runs: list[dict]) -> list[list[str]]:
    usual, best, easy, hard, charge = ([r for r in runs if r["player"] == p] for p in PLAYERS)

    def won(some):
        return [run["won"] for run in some]

    def cost(some):
        return [1 - run["battles"][0]["alive"] / run["battles"][0]["start"] for run in some]

    later = [battle["won"] for run in charge for battle in run["battles"][2:]]
    undecided = [each for run in runs for each in run["undecided"]]
    clearly = wilson_interval(sum(won(usual)), len(usual))[1] if usual else 0
    return [
        [what, wanted, verdict(*measured)]
        for what, wanted, *measured in (
            ("Difficulty 3: the opening won", "85%", won(r["battles"][0] for r in usual), 0.85, 1),
            ("Its cost, of the army", "15–30%", cost(usual), 0.15, 0.3),
            ("The campaign won", "10–40%", won(usual), 0.1, 0.4),
            ("By a level-5 general", "Above level 3's 95% interval", won(best), clearly, 1),
            ("Difficulty 1: the campaign won", "70%", won(easy), 0.7, 1),
            ("The cost of its opening", "12%", cost(easy), 0.12, 1),
            ("Difficulty 5: the campaign won", "Under 10%", won(hard), 0, 0.0999),
            ("Difficulty 3, only `all: charge`: the campaign won", "Never", won(charge), 0, 0),
            ("Its battles won, after the second", "Under a third", later, 0, 0.333),
            ("Battles that nobody won", "Under 3%", undecided, 0, 0.0299),
            ("Campaigns whose books balance", "All", [run["balanced"] for run in runs], 1, 1),
        )
    ]


def report(runs: list[dict]) -> str:
    def results(kind, player):
        fought = (each for run in runs if run["player"] == player for each in run["battles"])
        return share([battle["won"] for battle in fought if battle["type"] == kind])

    types = [
        [f"`{name}`", *(results(name, p) for p in ("usual", "best", "charge"))]
        for name in battle_types()
    ]
    seeds, usual = (
        [run["seed"] for run in runs],
        [r for r in runs if r["player"] == "usual"] or runs,
    )
    mean = {
        key: statistics.mean(run[key] for run in usual)
        for key in ("cpu_s", "plundered", "warlords", "ransoms")
    }
    return "\n\n".join(
        (
            f"Seeds {min(seeds)} to {max(seeds)}, at scale {runs[0]['scale']:g}.",
            table(["What", "Target", "Measured"], targets(runs)),
            table(["Won at difficulty 3", "Level 3", "Level 5", "`all: charge`"], types),
            "A campaign at difficulty 3 takes {cpu_s:.0f} CPU seconds. Raiders plunder something "
            "in {plundered:.1f} of its battles.\nTheir warlord comes {warlords:.1f} times, and the "
            "general ransoms him {ransoms:.1f} times.".format(**mean),
        )
    )


def write_page(text: str) -> None:
    before, _, rest = PAGE.read_text().partition(BEGIN)
    PAGE.write_text(f"{before}{BEGIN}\n{text}\n{END}{rest.partition(END)[2]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=100)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=list(PLAYERS))
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--log", type=Path)
    parser.add_argument("--write", action="store_true")
    args = parser.parse_args()
    logged = args.log.read_text().splitlines() if args.log and args.log.exists() else []
    runs = [run for run in map(json.loads, logged) if run["scale"] == args.scale]
    done = {(run["player"], run["seed"]) for run in runs}
    seeds = range(args.first_seed, args.first_seed + args.seeds)
    wanted = [(player, seed) for seed in seeds for player in args.players]
    wanted += [(player, seed + args.seeds) for player, seed in wanted if player == "usual"]
    jobs = (delayed(play)(*each, args.scale) for each in wanted if each not in done)
    for run in Parallel(args.jobs, return_as="generator_unordered")(jobs):
        runs.append(run)
        print(run["player"], run["seed"], run["ending"], file=sys.stderr)
        if args.log:
            with args.log.open("a") as log:
                print(json.dumps(run), file=log)
    print(text := report(runs))
    if args.write:
        write_page(text)


if __name__ == "__main__":
    main()
