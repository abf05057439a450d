"""Measures every figure in docs/general.md: `python -m benchmarks.general_table`."""

import argparse
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from benchmarks.general_soak import FORGOTTEN_SECONDS, Soak, errand
from benchmarks.general_staged import stage
from benchmarks.general_tricks import TRICKS
from command.base.errors import InputError
from command.battle.battle import Battle
from command.battle.tournament import Standing, result_of, schedule, standings, start
from command.battle.tournament_field import SIDES, Contender
from command.battle.warmup import compile_kernels
from command.general.forecast import Forecaster
from command.general.general import General
from command.general.lieutenant import Lieutenant
from command.knowledge.facts import Facts
from command.rules.rules import load_rules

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
        "defend",
        "exploit",
        "regroup",
        "withdraw",
    ),
    "the forecast": ("forecast",),
    "counters from the store": ("counters",),
}


def duel(pair: tuple[Contender, Contender], battles: int, options: Any, soak: Soak) -> Standing:
    results = []
    for match in schedule(pair, battles, GROUNDS, options.seed, options.soldiers):
        battle = start(match)
        soak.play(battle, f"{pair[0]} v {pair[1]}, seed {match.seed}, swapped {match.swapped}:")
        results.append(result_of(match, battle))
    return standings(results)[0]


def score(row: Standing) -> str:
    low, high = row.interval
    return f"{row.rate:.0%} ({low:.0%}–{high:.0%}); {row.wins}–{row.losses}–{row.draws}"


def battles(options: Any) -> Iterator[Row]:
    soak = Soak()
    for number in range(options.battles // 5):
        soak.play(errand(number, options.seed + number, options.soldiers), f"errand {number}:")
    for first, second, least in PAIRINGS:
        row = duel((first, second), options.battles, options, soak)
        men = "" if first.share == 1 else f" with {first.share:.0%} of the men"
        wanted = f"{least:.0%}" if least else "more won than lost"
        met = row.rate >= least if least else row.wins > row.losses
        yield f"{first}{men} v {second}", wanted, score(row), met
    yield (
        "Soak: battles with no crash or broken invariant",
        "500",
        str(soak.battles),
        soak.battles >= 500,
    )
    share = soak.timed_out / soak.battles
    yield "Soak: reach the time limit", "under 5%", f"{share:.1%}", share < 0.05
    unused = soak.unused()
    yield (
        "Soak: phases, plans and behaviours unused",
        "none",
        ", ".join(unused) or "none",
        not unused,
    )
    what = f"Soak: groups left idle for {FORGOTTEN_SECONDS} s of a fight"
    yield what, "none", f"{len(soak.forgotten)} of {soak.groups}", not soak.forgotten
    if options.verbose:
        print(*soak.forgotten, dict(sorted(soak.used.items())), sep="\n")


def ablations(options: Any) -> Iterator[Row]:
    for what, without in ABLATIONS.items():
        pair = Contender("5"), Contender("5", without=without)
        row = duel(pair, options.battles, options, Soak())
        yield f"level 5 v level 5 without {what}", "", score(row), None


def tricks(options: Any) -> Iterator[Row]:
    pair = Contender("5"), Contender("hold")
    for what, trick in TRICKS.items():
        results, fell = [], 0
        for match in schedule(pair, options.battles // 5, GROUNDS, options.seed, options.soldiers):
            battle = start(match)
            general, player = SIDES[:: -1 if match.swapped else 1]
            battle.advance(10)
            while not battle.over:
                with suppress(InputError):  # the trickster has fallen
                    trick(battle, player)
                battle.advance(10)
            results.append(result_of(match, battle))
            fell += battle.outcome()["sides"][general]["commander"] == "dead"
        row = standings(results)[0]
        measured = f"{score(row)}; he fell in {fell}"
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
    page = (Path(__file__).parents[1] / "docs" / "queries.md").read_text(encoding="utf-8")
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
    yield f"Slowest example from a name, {edges}", "under 1 ms", f"{named:.2f} ms", named < 1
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


def main() -> None:
    parts = {part.__name__: part for part in (battles, forecast, queries, cost, tricks, ablations)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    parser.add_argument("--battles", type=int, default=100, help="for each pairing")
    parser.add_argument("--soldiers", type=int, default=2000, help="a side")
    parser.add_argument("--seed", type=int, default=10_000, help="tuning used seeds under 1,000")
    parser.add_argument("--verbose", action="store_true", help="list the soak's counts")
    options = parser.parse_args()
    compile_kernels()
    print("| What | Wanted | Measured | |\n|---|---|---|---|")
    for name in options.only:
        for what, wanted, measured, met in parts[name](options):
            verdict = {True: "met", False: "**miss**", None: ""}[met]
            print(
                f"| {what[0].upper()}{what[1:]} | {wanted} | {measured} | {verdict} |", flush=True
            )


if __name__ == "__main__":
    main()
