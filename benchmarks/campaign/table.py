"""Plays many campaigns, with raiders and without, and prints the tables in docs/campaign.md.

    python -m benchmarks.campaign.table [--seeds 40] [--scale 0.125] [--jobs 1] [--log FILE]
        [--raiders both|on|off] [--players ...] [--write]

With --log, each campaign is appended to FILE as it ends, and those already there are not replayed.
With --write, the tables replace those in the page.
"""

import argparse
import json
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from joblib import Parallel, delayed

from command.battle.warmup import compile_kernels
from command.campaign.auto import play_battle
from command.campaign.campaign import Campaign
from command.campaign.staging.battle_types import battle_types
from command.campaign.storage.invariants import check_campaign

# Each player: the difficulty, and the one order that he gives (None for the level-3 general).
PLAYERS = {
    "general-1": (1, None),
    "general-3": (3, None),
    "general-5": (5, None),
    "silent-3": (3, ""),
    "charge-3": (3, "all: charge"),
}
# What, its target in words, whose it is, whether only the first battle counts, and its limits.
BANDS = (
    ("Difficulty 3: first battle won", "85% or more", "general-3", True, 0.85, 1),
    ("Difficulty 3: campaign won", "10–40%", "general-3", False, 0.1, 0.4),
    ("Difficulty 1: campaign won", "70% or more", "general-1", False, 0.7, 1),
    ("Difficulty 5: campaign won", "Under 10%", "general-5", False, 0, 0.0999),
    ("No orders, difficulty 3", "5% or less", "silent-3", False, 0, 0.05),
    ("Only `all: charge`, difficulty 3", "5% or less", "charge-3", False, 0, 0.05),
)
COUNTED = ("recruits", "losses", "raiders", "plundered", "ransoms", "cpu_s")
RAIDED = {"both": (True, False), "on": (True,), "off": (False,)}
PAGE = Path(__file__).parents[2] / "docs" / "campaign.md"
BEGIN, END = "<!-- campaign_table -->", "<!-- /campaign_table -->"


def play(player: str, seed: int, raided: bool, scale: float) -> dict:
    compile_kernels()
    difficulty, says = PLAYERS[player]
    started, balanced = time.process_time(), True
    peace = {} if raided else {"raiders": {"activity_by_difficulty_times": [0] * 5}}
    campaign = Campaign.begin(seed, difficulty, {"campaign": {"scale_share": scale}} | peace)
    while not campaign.over:
        before = campaign.roster.books()  # equipping comes after this, so it is checked too
        summary = play_battle(campaign, says=says)
        check_campaign(campaign)
        after = campaign.roster.books()
        balanced &= before + Counter(summary.gained) == after + Counter(summary.lost)
    raids = [each.raids for each in campaign.summaries]
    return campaign.result() | {
        "raided": raided,
        "raiders": sum(each.came for each in raids),
        "plundered": sum(bool(each.spoils_share or each.baggage_share) for each in raids),
        "ransoms": sum(bool(each.ransom) for each in raids),
        "player": player,
        "scale": scale,
        "balanced": balanced,
        "recruits": sum(each.gained.get("people", 0) for each in campaign.summaries),
        "losses": sum(each.lost.get("people", 0) for each in campaign.summaries),
        "cpu_s": round(time.process_time() - started, 1),
    }


def share(results: list[bool]) -> str:
    return f"{sum(results)} of {len(results)} ({sum(results) / max(1, len(results)):.0%})"


def table(heads: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def verdict(results: list[bool], least: float, most: float) -> str:
    if not results:
        return "Not run"
    return f"{share(results)}: {'met' if least <= statistics.mean(results) <= most else 'missed'}"


def figures(runs: list[dict]) -> dict[tuple[str, str], str]:
    """Each figure of one column, by what it is and its target."""
    cells = {}
    for what, target, player, first_only, least, most in BANDS:
        own = [run for run in runs if run["player"] == player]
        won = [(run["battles"][0] if first_only else run)["won"] for run in own]
        cells[what, target] = verdict(won, least, most)
    mixed = [len(set(results(runs, name, "general"))) == 2 for name in battle_types()]
    cells["Types that are both won and lost", "All"] = verdict(mixed if runs else [], 1, 1)
    balanced = [run["balanced"] for run in runs]
    cells["Campaigns whose books balance throughout", "All"] = verdict(balanced, 1, 1)
    usual = [run for run in runs if run["player"] == "general-3"]
    totals = {key: sum(run[key] for run in usual) for key in COUNTED}
    each = {key: total / max(1, len(usual)) for key, total in totals.items()}
    for what, target, text in (
        (
            "recruits, to losses",
            "Under 10%",
            f"{totals['recruits'] / max(1, totals['losses']):.1%}",
        ),
        ("people lost in a campaign", "", f"{each['losses']:.0f}"),
        ("raiders met in a campaign", "", f"{each['raiders']:.0f}"),
        ("battles in which a place or baggage is plundered", "", f"{each['plundered']:.1f}"),
        ("battles in which the warlord is ransomed", "", f"{each['ransoms']:.2f}"),
        ("CPU seconds for a campaign", "", f"{each['cpu_s']:.1f}"),
    ):
        cells[f"Difficulty 3: {what}", target] = text if usual else "Not run"
    return cells


def results(runs: list[dict], kind: str, players: str) -> list[bool]:
    fought = (each for run in runs if run["player"].startswith(players) for each in run["battles"])
    return [battle["won"] for battle in fought if battle["type"] == kind]


def report(runs: list[dict]) -> str:
    columns = [[run for run in runs if run["raided"] == raided] for raided in (True, False)]
    heads = ["With raiders", "Without"]
    with_raiders, without = map(figures, columns)
    bands = [[*key, cell, without[key]] for key, cell in with_raiders.items()]
    types = [
        [f"`{name}`", *(share(results(column, name, "general-3")) for column in columns)]
        for name in battle_types()
    ]
    seeds = [run["seed"] for run in runs]
    return "\n\n".join(
        (
            f"Seeds {min(seeds)} to {max(seeds)}, at scale {runs[0]['scale']}.",
            table(["What", "Target", *heads], bands),
            table(["Type, won at difficulty 3", *heads], types),
        )
    )


def write_page(text: str) -> None:
    before, _, rest = PAGE.read_text().partition(BEGIN)
    PAGE.write_text(f"{before}{BEGIN}\n{text}\n{END}{rest.partition(END)[2]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--scale", type=float, default=0.125)
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=list(PLAYERS))
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--log", type=Path)
    parser.add_argument("--raiders", choices=RAIDED, default="both")
    parser.add_argument("--write", action="store_true")
    args = parser.parse_args()
    logged = args.log.read_text().splitlines() if args.log and args.log.exists() else []
    runs = [run for run in map(json.loads, logged) if run["scale"] == args.scale]
    done = {(run["player"], run["seed"], run["raided"]) for run in runs}
    seeds = range(args.first_seed, args.first_seed + args.seeds)
    wanted = [(p, seed, r) for seed in seeds for p in args.players for r in RAIDED[args.raiders]]
    jobs = (delayed(play)(*each, args.scale) for each in wanted if each not in done)
    for run in Parallel(args.jobs, return_as="generator")(jobs):
        runs.append(run)
        print(run["player"], run["seed"], run["raided"], run["ending"], file=sys.stderr)
        if args.log:
            with args.log.open("a") as log:
                print(json.dumps(run), file=log)
    print(text := report(runs))
    if args.write:
        write_page(text)


if __name__ == "__main__":
    main()
