"""Measures every figure in docs/general.md: `python -m benchmarks.general.table`."""

import argparse
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.general.runs import ROOT, Runs
from benchmarks.general.soak import FORGOTTEN_SECONDS, Record, Trial, special_trials, unused
from benchmarks.general.staged import stage
from benchmarks.general.tricks import TRICKS
from command.battle.battle import Battle
from command.battle.warmup import compile_kernels
from command.general.estimates.forecast import Forecaster
from command.general.general import General
from command.general.lieutenant import Lieutenant
from command.knowledge.facts import Facts
from command.rules.rules import load_rules
from command.trials.tournaments.scenarios import Contender
from command.trials.tournaments.tournament import Standing, schedule, start

HEADING = "| What | Wanted | Measured | |"
GROUNDS = ("fields", "hills", "forest", "river")
Row = tuple[str, str, str, bool | None]  # what, wanted, measured, whether it is met

# The first contender, the second, and the least share of battles that the first must win.
PAIRINGS = (
    (Contender("3"), Contender("charge"), 0.8),
    (Contender("3"), Contender("hold"), 0.65),
    (Contender("5"), Contender("1"), 0.8),
    (Contender("5", share=0.75), Contender("charge"), 0.5),
    *((Contender(str(level)), Contender(str(level - 1)), None) for level in range(2, 6)),
)
ABLATIONS = {
    "the defend, exploit, regroup and withdraw phases": (
        "defend", "exploit", "regroup", "withdraw",
    ),
    "the planner's manoeuvres": (
        "keep a reserve", "pin and flank", "hammer and anvil", "refused flank", "go round",
        "envelop", "enfilade", "high ground", "hold the crossing", "left hook", "right hook",
        "both wings", "feigned flight",
    ),
    "the forecast": ("forecast",),
    "counters from the store": ("counters",),
    "the control map": ("control map",),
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


def battles(options: Any) -> Iterator[Row]:
    """The soak is the pairings' battles, and some more for objectives and weather."""
    trials = special_trials(max(8, options.battles * 2 // 5), options.seed, options.soldiers)
    for first, second, least in PAIRINGS:
        pairing = duel((first, second), options.battles, options)
        row = standing((first, second), options.runs.play(pairing))
        trials += pairing
        men = "" if first.share == 1 else f" with {first.share:.0%} of the men"
        wanted = f"{least:.0%}" if least else "more won than lost"
        met = row.rate >= least if least else row.wins > row.losses
        yield f"{first}{men} v {second}", wanted, score(row), met
    yield from soak(trials, options.runs.play(trials), options.verbose)


def soak(trials: list[Trial], records: list[Record], verbose: bool) -> Iterator[Row]:
    count = len(records)
    yield "Soak: battles with no crash or broken invariant", "500", str(count), count >= 500
    share = sum(record.timed_out for record in records) / count
    yield "Soak: reach the time limit", "under 5%", f"{share:.1%}", share < 0.05
    idle = unused(records)
    yield "Soak: phases, plans and behaviours unused", "none", ", ".join(idle) or "none", not idle
    forgotten, groups = sum(len(r.forgotten) for r in records), sum(r.groups for r in records)
    what = f"Soak: groups left idle for {FORGOTTEN_SECONDS} s of a fight"
    yield what, "none", f"{forgotten} of {groups:,}", not forgotten
    if verbose:
        print(dict(sorted(sum((Counter(r.used) for r in records), Counter()).items())))
        for trial, record in zip(trials, records, strict=True):
            if record.timed_out or record.forgotten:
                match, late = trial.match, "timed out" * record.timed_out
                who = " v ".join(map(str, match.contenders))
                print(who, match.ground, match.seed, match.swapped, late, *record.forgotten)


def ablations(options: Any) -> Iterator[Row]:
    """Level 5, whole and then less one part, against the level below on the same fields."""
    for what, without in {"": (), **ABLATIONS}.items():
        pair = Contender("5", without=without), Contender("4")
        records = options.runs.play(duel(pair, options.battles // 5 * 2, options))
        yield (
            f"Ablation: {'without ' + what if what else 'whole'}",
            "",
            score(standing(pair, records)),
            None,
        )


def tricks(options: Any) -> Iterator[Row]:
    pair = Contender("5"), Contender("hold")
    for what in TRICKS:
        records = options.runs.play(duel(pair, options.battles // 10 * 2, options, what))
        row = standing(pair, records)
        measured = f"{score(row)}; he fell in {sum(record.fell for record in records)}"
        yield f"level 5 v {what}", "more won than lost", measured, row.wins > row.losses


def forecast(options: Any) -> Iterator[Row]:
    forecaster = Forecaster(load_rules())
    staged = [each for n in range(4 * options.battles) if (each := stage(options.seed + n))]
    rated = [each for each in staged if each.odds(forecaster) >= forecaster.favourable]
    right, successes = (sum(each.succeeded for each in some) for some in (rated, staged))
    for what, whole, least in (
        ("Attacks rated favourable that succeed", len(rated), 0.8),
        ("Successful attacks that were rated favourable", successes, 0.5),
    ):
        share = right / max(1, whole)
        yield what, f"{least:.0%}", f"{share:.0%} of {whole}", share >= least
    yield "Staged attacks that succeed, rated or not", "", f"{successes} of {len(staged)}", None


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


def cost(options: Any) -> Iterator[Row]:
    pair = Contender("5"), Contender("4")
    battle: Battle = start(schedule(pair, 1, GROUNDS, options.seed, 8000)[0])
    spent, thinks = [0.0], [(mind, mind.think) for mind in (General, Lieutenant)]
    for mind, think in thinks:
        mind.think = _timed(think, spent)
    began = time.process_time()
    battle.advance(battle.setup.duration)
    share = spent[0] / (time.process_time() - began)
    for mind, think in thinks:
        mind.think = think
    yield "Generals' and lieutenants' share of a 16,000 battle", "20%", f"{share:.1%}", share <= 0.2


def _timed(think: Callable[..., Any], spent: list[float]) -> Callable[..., Any]:
    def timed(*arguments: Any) -> Any:
        began = time.process_time()
        orders = think(*arguments)
        spent[0] += time.process_time() - began
        return orders

    return timed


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
    parts = {part.__name__: part for part in (battles, forecast, queries, cost, tricks, ablations)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    parser.add_argument("--battles", type=int, default=100, help="for each pairing; 10 or more")
    parser.add_argument("--soldiers", type=int, default=2000, help="a side")
    parser.add_argument("--seed", type=int, default=10_000, help="tuning used seeds under 1,000")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    parser.add_argument("--keep", type=Path, help="a file of results, from which to go on")
    parser.add_argument("--write", action="store_true", help="put the rows into docs/general.md")
    parser.add_argument("--verbose", action="store_true", help="list the soak's counts and faults")
    options = parser.parse_args()
    if options.battles < 10:
        parser.error("--battles must be 10 or more")
    options.runs = Runs(options.jobs, options.keep)
    compile_kernels()
    print(HEADING, "|---|---|---|---|", sep="\n")
    for name in options.only:
        for what, wanted, measured, met in parts[name](options):
            verdict = {True: "met", False: "**miss**", None: ""}[met]
            line = f"| {what[0].upper()}{what[1:]} | {wanted} | {measured} | {verdict} |"
            print(line, flush=True)
            if options.write:
                write_rows([line], ROOT / "docs" / "general.md")


if __name__ == "__main__":
    main()
