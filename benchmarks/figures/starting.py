"""The first battle and the puzzles: lost by one plain order, and won by a plan."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from benchmarks.figures.staging import fight_out
from benchmarks.figures.study import Row, Study, Verdict
from command import Battle
from command.general.plans.ready_made import ready_made
from command.scenario.council import ScenarioCouncil
from command.scenario.files.loading import load_scenario
from command.ui.launch import FIRST_BATTLE, player_side, setup_for
from command.ui.puzzles.progress import puzzle_names

SEEDS = 40
WON, LOST, UNDECIDED = "won", "lost", "undecided"


def by_one_order(scenario: str, say: str, seed: int) -> Battle:
    setup = setup_for(scenario, seed)
    battle = Battle(setup)
    battle.order(player_side(setup), say)
    return battle


def by_ready_made_plan(scenario: str, name: str, seed: int) -> Battle:
    setup = setup_for(scenario, seed)
    side = player_side(setup)
    plans = {plan.name: plan for plan in ready_made(Battle(setup).view(side), setup.rules)}
    council = ScenarioCouncil(setup, side)
    council.set_orders(plans[name].orders)
    return Battle(council.setup())


def by_its_solution(puzzle: str, seed: int) -> Battle:
    """What its script first says to groups is said at the council. The rest is said in battle."""
    setup = load_scenario(puzzle, seed)
    side = player_side(setup)
    opening = [o for o in setup.script if o.side == side and not (o.at or o.when)]
    told = [order for order in opening if not order.say.startswith("me:")]
    rest = tuple(order for order in setup.script if order not in told)
    council = ScenarioCouncil(replace(setup, script=rest), side)
    for order in told:
        council.brief(order.say)
    return Battle(council.setup())


def result(battle: Battle) -> str:
    winner = fight_out(battle)["winner"]
    return UNDECIDED if winner is None else WON if winner == player_side(battle.setup) else LOST


def _row(what: str, kind: str, target: str, holds: Callable[[float], bool]) -> Row:
    def judge(results: list[str]) -> Verdict:
        return f"{results.count(kind)} of {len(results)}", holds(results.count(kind) / len(results))

    return Row(what, target, judge)


def _study(name: str, method: str, start: Callable[[int], Battle], *rows: Row) -> Study:
    return Study(name, method, lambda seed: result(start(seed)), SEEDS, rows)


_DECIDED = _row(
    "… undecided at the time limit", UNDECIDED, "at most 1 in 40", lambda s: s <= 1 / 40
)


def _plain_opening(verb: str) -> Study:
    return _study(
        f"opening-{verb}",
        "The player shouts that as the clock starts, and does nothing more.",
        partial(by_one_order, FIRST_BATTLE, f"all: {verb}"),
        _row(f"`first-blood` won by `all: {verb}`", WON, "at most 20%", lambda s: s <= 0.2),
        _DECIDED,
    )


def _planned_opening(name: str, plan: str) -> Study:
    return _study(
        f"opening-{name}",
        "The player picks that ready-made plan at the council, and does nothing more: he neither "
        "moves nor sounds a horn.",
        partial(by_ready_made_plan, FIRST_BATTLE, plan),
        _row(f"`first-blood` won by *{plan}*", WON, "at least 70%", lambda s: s >= 0.7),
        _DECIDED,
    )


def _puzzle(name: str) -> list[Study]:
    method = (
        "The player shouts `all: charge` and does nothing more; or he gives the file's solution at "
        "the council, rides where it says, and sounds its horns on cues that he could see."
    )
    charged = _row(f"`{name}` won by a charge", WON, "under 20%", lambda s: s < 0.2)
    solved = _row("… and by its idea", WON, "over 80%", lambda s: s > 0.8)
    return [
        _study(f"{name}-charge", method, partial(by_one_order, name, "all: charge"), charged),
        _study(f"{name}-idea", method, partial(by_its_solution, name), solved),
    ]


STUDIES = [
    *map(_plain_opening, ("advance", "charge")),
    _planned_opening("ridge", "Hold and counter"),
    _planned_opening("hook", "Left hook"),
    *(study for name in puzzle_names() for study in _puzzle(name)),
]
