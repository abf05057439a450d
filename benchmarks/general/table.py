"""Measures the general for docs/measurements.md: `python -m benchmarks.general.table`."""

import argparse
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.general import explore
from benchmarks.general.runs import ROOT, Runs
from benchmarks.general.soak import (
    FORGOTTEN_SECONDS,
    GROUNDS,
    Record,
    Trial,
    special_trials,
    unused,
)
from benchmarks.general.staged import rated_attacks
from benchmarks.general.tricks import STANDING, TRICKS
from command.battle.warmup import compile_kernels
from command.knowledge.facts import Facts
from command.rules.rules import load_rules
from command.trials.tournaments.scenarios import Contender
from command.trials.tournaments.tournament import Standing, schedule

HEADING = "| What | Wanted | Measured | |"
Row = tuple[str, str, str, bool | None]  # what, wanted, measured, whether it is met

FIVE = Contender("5")
MANOEUVRES = "the planner's manoeuvres"
ABLATIONS = {
    MANOEUVRES: (*explore.MANOEUVRES, "hammer and anvil", "keep a reserve"),
    "the defend, exploit, regroup and withdraw phases": (
        "defend", "exploit", "regroup", "withdraw",
    ),
    "the forecast": ("forecast",),
    "counters from the store": ("counters",),
    "the control map": ("control map",),
    "looking ahead": ("look ahead",),
    "his council": ("council",),
}  # fmt: skip


def duel(
    pair: tuple[Contender, Contender], count: int, options: Any, trick: str = ""
) -> list[Trial]:
    matches = schedule(pair, count, GROUNDS, options.seed, options.soldiers)
    return [Trial(match, trick=trick) for match in matches]


def standing(pair: tuple[Contender, Contender], records: list[Record]) -> Standing:
    won = Counter(record.winner for record in records)
    return Standing(pair, won[0], won[1], won[None])


def score(row: Standing) -> str:
    low, high = row.interval
    return f"{row.rate:.0%} ({low:.0%}–{high:.0%}); {row.wins}–{row.losses}–{row.draws}"


def won(what: str, least: float, trials: list[Trial], options: Any) -> Row:
    """A row for the share of some battles that the first contender wins."""
    row = standing(trials[0].match.contenders, options.runs.play(trials))
    options.fought += trials
    return what, f"{least:.0%}", score(row), row.rate >= least


def ladder(options: Any) -> Iterator[Row]:
    for level in range(2, 6):
        pair = Contender(str(level)), Contender(str(level - 1))
        yield won(f"{pair[0]} v {pair[1]}", 0.62, duel(pair, options.battles, options), options)


def ablations(options: Any) -> Iterator[Row]:
    for what, without in ABLATIONS.items():
        trials = duel((FIVE, Contender("5", without=without)), options.battles, options)
        yield won(
            f"level 5 v himself without {what}",
            0.7 if what == MANOEUVRES else 0.58,
            trials,
            options,
        )


def tricks(options: Any) -> Iterator[Row]:
    for what in TRICKS:
        share, least = (0.8, 0.65) if what == STANDING else (1.0, 0.85)
        trials = duel((Contender("5", share), Contender("hold")), options.battles, options, what)
        men = f" with {share:.0%} of the men" * (share < 1)
        yield won(f"level 5{men} v {what}", least, trials, options)


def endings(options: Any) -> Iterator[Row]:
    """Over the battles of the parts that came before, and more for objectives and weather."""
    trials = options.fought + special_trials(options.battles, options.seed, options.soldiers)
    yield from soak(trials, options.runs.play(trials), options.verbose)


def soak(trials: list[Trial], records: list[Record], verbose: bool) -> Iterator[Row]:
    count = len(records)
    yield "Battles with no crash or broken invariant", "all", f"{count:,} of {count:,}", None
    share = sum(record.timed_out for record in records) / count
    yield "Battles that reach the time limit", "under 2%", f"{share:.1%}", share < 0.02
    idle = unused(records)
    yield "Phases, plans and behaviours unused", "none", ", ".join(idle) or "none", not idle
    forgotten, groups = sum(len(r.forgotten) for r in records), sum(r.groups for r in records)
    what = f"Groups left idle for {FORGOTTEN_SECONDS} s of a fight"
    yield what, "none", f"{forgotten} of {groups:,}", not forgotten
    if verbose:
        print(dict(sorted(sum((Counter(r.used) for r in records), Counter()).items())))
        for trial, record in zip(trials, records, strict=True):
            if record.timed_out or record.forgotten:
                match, late = trial.match, "timed out" * record.timed_out
                who = " v ".join(map(str, match.contenders))
                print(who, match.ground, match.seed, match.swapped, late, *record.forgotten)


def forecast(options: Any) -> Iterator[Row]:
    rated = rated_attacks(range(options.seed, options.seed + 10 * options.battles))
    likely = [succeeded for chance, succeeded in rated if 0.7 <= chance <= 0.9]
    share = sum(likely) / max(1, len(likely))
    what = "Attacks that he rates at 70–90% succeed"
    yield what, "70–90%", f"{share:.0%} of {len(likely)}", 0.7 <= share <= 0.9


def queries(options: Any) -> Iterator[Row]:
    shipped = list(load_rules().troops)
    added = {f"kind{n}": {"like": shipped[n % len(shipped)]} for n in range(60)}
    rules = load_rules({"troops": added})
    facts, kinds = Facts(rules), list(rules.troops)
    for n in range(500):
        more: Any = {
            "age": n % 60,
            "distance": n * 7 % 500,
            "morale": ("steady", "wavering")[n % 2],
        }
        facts.add_group(f"g{n}", ("own", "enemy")[n // 70 % 2], kinds[n % len(kinds)], 50 + n, more)
    page = (ROOT / "docs" / "queries.md").read_text(encoding="utf-8")
    examples = re.findall(r"```query\n(.*?)```", page, re.DOTALL)[0].splitlines()
    facts.ask("spear")  # builds the parser
    slowest = {}
    for example in examples:
        began = time.process_time()
        for repeat in range(20):
            facts.ask(example + " " * repeat)  # a new text, so that it is parsed each time
        slowest[example] = (time.process_time() - began) / 20 * 1000
    named = max(ms for example, ms in slowest.items() if not example.startswith("*"))
    edges = f"on {facts.store.edge_count:,} edges"
    yield "Slowest example from a name", "under 1 ms", f"{named:.2f} ms {edges}", named < 1
    worst = max(slowest.values())
    yield "Slowest example of all", "under 15 ms", f"{worst:.2f} ms", worst < 15


def write_rows(lines: list[str], page: Path) -> None:
    """Each row takes the place of the one that measures the same thing, or ends the table."""
    text = page.read_text(encoding="utf-8").split("\n")
    for line in lines:
        head = text.index(HEADING)
        end = next(n for n in range(head, len(text)) if not text[n].startswith("|"))
        same = (n for n in range(head, end) if text[n].split("|")[1] == line.split("|")[1])
        at = next(same, end)
        text[at : at + (at < end)] = [line]
    page.write_text("\n".join(text), encoding="utf-8")


def main() -> None:
    parts = {
        part.__name__: part for part in (ladder, ablations, tricks, endings, forecast, queries)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    parser.add_argument("--battles", type=int, default=100, help="for each pairing; 10 or more")
    parser.add_argument("--soldiers", type=int, default=2000, help="a side")
    parser.add_argument("--seed", type=int, default=10_000, help="tuning used seeds under 1,000")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    parser.add_argument("--keep", type=Path, help="a file of results, from which to go on")
    parser.add_argument("--write", action="store_true", help="update docs/measurements.md")
    parser.add_argument("--verbose", action="store_true", help="list the soak's counts and faults")
    options = parser.parse_args()
    if options.battles < 10:
        parser.error("--battles must be 10 or more")
    options.fought = []
    options.runs = Runs(options.jobs, options.keep)
    compile_kernels()
    print(HEADING, "|---|---|---|---|", sep="\n")
    for name in options.only:
        for what, wanted, measured, met in parts[name](options):
            verdict = {True: "met", False: "**miss**", None: ""}[met]
            line = f"| {what[0].upper()}{what[1:]} | {wanted} | {measured} | {verdict} |"
            print(line, flush=True)
            if options.write:
                write_rows([line], ROOT / "docs" / "measurements.md")


if __name__ == "__main__":
    main()
