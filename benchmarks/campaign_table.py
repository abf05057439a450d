"""Plays many campaigns, and prints the table in docs/campaign.md.

    python -m benchmarks.campaign_table [--seeds 40] [--scale 0.125] [--jobs 1] [--log FILE]

With --log, each campaign is appended to FILE as it ends, and those already there are not replayed.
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
from command.campaign.battle_types import battle_types
from command.campaign.campaign import Campaign
from command.campaign.soundness import check_campaign

# Each player: the difficulty, and the one order that he gives (None for the level-3 general).
PLAYERS = {
    "general-1": (1, None),
    "general-3": (3, None),
    "general-5": (5, None),
    "silent-3": (3, ""),
    "charge-3": (3, "all: charge"),
}


def play(player: str, seed: int, scale: float) -> dict:
    compile_kernels()
    difficulty, says = PLAYERS[player]
    started, balanced = time.process_time(), True
    campaign = Campaign.begin(seed, difficulty, {"campaign": {"scale_share": scale}})
    while not campaign.over:
        before = campaign.roster.books()  # equipping comes after this, so it is checked too
        summary = play_battle(campaign, says=says)
        check_campaign(campaign)
        after = campaign.roster.books()
        balanced &= before + Counter(summary.gained) == after + Counter(summary.lost)
    return campaign.result() | {
        "player": player,
        "scale": scale,
        "balanced": balanced,
        "recruits": sum(each.gained.get("people", 0) for each in campaign.summaries),
        "losses": sum(each.lost.get("people", 0) for each in campaign.summaries),
        "cpu_s": round(time.process_time() - started, 1),
    }


def share(results: list[bool]) -> str:
    return f"{sum(results)} of {len(results)} ({sum(results) / max(1, len(results)):.0%})"


def wins(runs: list[dict], kind: str, players: str) -> str:
    fought = (each for run in runs if run["player"].startswith(players) for each in run["battles"])
    return share([battle["won"] for battle in fought if battle["type"] == kind])


def report(runs: list[dict]) -> None:
    print("| Player | First battle won | Campaign won | Endings | Recruits ÷ losses | CPU s |")
    print("|---|---|---|---|---|---|")
    for player in PLAYERS:
        if own := [run for run in runs if run["player"] == player]:
            endings = Counter(run["ending"] for run in own).most_common()
            recruits, losses = (sum(run[key] for run in own) for key in ("recruits", "losses"))
            cells = (
                share([run["battles"][0]["won"] for run in own]),
                share([run["won"] for run in own]),
                ", ".join(f"{ending} {count}" for ending, count in endings),
                f"{recruits / max(1, losses):.1%}",
                f"{statistics.mean(run['cpu_s'] for run in own):.1f}",
            )
            print(f"| {player} | {' | '.join(cells)} |")
    print("\n| Type | Won at difficulty 3 | Won at 1, 3 and 5 |\n|---|---|---|")
    for name in battle_types():
        print(f"| `{name}` | {wins(runs, name, 'general-3')} | {wins(runs, name, 'general')} |")
    print(f"\nThe books balanced in {share([run['balanced'] for run in runs])}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--scale", type=float, default=0.125)
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=list(PLAYERS))
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--log", type=Path)
    args = parser.parse_args()
    logged = args.log.read_text().splitlines() if args.log and args.log.exists() else []
    runs = [run for run in map(json.loads, logged) if run["scale"] == args.scale]
    done = {(run["player"], run["seed"]) for run in runs}
    seeds = range(args.first_seed, args.first_seed + args.seeds)
    wanted = [(p, seed) for seed in seeds for p in args.players if (p, seed) not in done]
    jobs = (delayed(play)(player, seed, args.scale) for player, seed in wanted)
    for run in Parallel(args.jobs, return_as="generator")(jobs):
        runs.append(run)
        print(run["player"], run["seed"], run["ending"], file=sys.stderr)
        if args.log:
            with args.log.open("a") as log:
                print(json.dumps(run), file=log)
    report(runs)


if __name__ == "__main__":
    main()
