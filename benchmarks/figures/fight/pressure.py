"""Lines that push and give way, and keep their order on the way in."""

from functools import partial
from statistics import mean, median

from benchmarks.figures.fight.experiment import Experiment, Runs, median_of, rate, study
from benchmarks.figures.fight.measures import gap, share_broken, share_in_files, share_pressed
from benchmarks.figures.fight.watching import (
    BLUE,
    RED,
    all_men,
    front,
    run_to_contact,
    standing,
    to_the_end,
)
from benchmarks.figures.frame import Body, Frame, engage, on_a_slope
from benchmarks.figures.staging import NO_MORALE, Table, moments, time_until
from benchmarks.figures.study import Row, Verdict
from command import Battle

GRADIENT = 0.15


def deep_against_thin(seed: int, variant: str) -> Battle:
    ranks = 24 if variant == "deep" else 8
    blue, red = [Body("line", 25 * ranks, ranks, -10)], [Body("line", 200, 8, 10)]
    return engage(seed, blue, red, 160, NO_MORALE)


def down_a_slope(seed: int, variant: str) -> Battle:
    blue, red = [Body("line", 200, 8, -10)], [Body("line", 200, 8, 10)]
    slope = partial(on_a_slope, gradient=GRADIENT) if variant == "downhill" else None
    return engage(seed, blue, red, 160, NO_MORALE, terrain=slope)


def ground_gained(battle: Battle) -> Table:
    if not run_to_contact(battle):
        return {"gained": None}
    before = front(battle)
    battle.advance(30)
    after = front(battle)
    return {"gained": None if before is None or after is None else after - before}


def _gains(what: str, variant: str, control: str) -> Row:
    def judge(runs: Runs) -> Verdict:
        each = [run[variant]["gained"] or 0.0 for run in runs]
        words = f"{median(each):.1f} m ({min(each):.1f} to {max(each):.1f})"
        words += f"; {control}, {median_of(runs, control, 'gained'):.1f} m"
        return words, 4 <= median(each) <= 20

    return Row(what, "4–20 m", judge)


def _equals_stay_put(runs: Runs) -> Verdict:
    moves = [run["equals"]["gained"] for run in runs]
    if None in moves:
        return f"no contact in {moves.count(None)} of {len(runs)} runs", False
    moved = median(map(abs, moves))
    return f"{moved:.1f} m", moved < 2


def _alike_on_the_diagonal(runs: Runs) -> Verdict:
    straight, diagonal = (median_of(runs[odd::2], "deep", "gained") for odd in (0, 1))
    alike = min(straight, diagonal) >= 2 / 3 * max(straight, diagonal) > 0
    return f"{straight:.1f} m straight, {diagonal:.1f} m diagonal", alike


def yielding(seed: int, variant: str) -> Battle:
    order = "give ground" if variant == "giving" else "hold"
    return engage(seed, [Body("line", 400, 8, 20, order=order)], [Body("line", 400, 8, 50)], 240)


def ground_given(battle: Battle) -> Table:
    if not run_to_contact(battle) or (first := front(battle)) is None:
        return {"given": None, "unbroken": False}
    last = first
    for _ in moments(battle, 90, 2):
        if share_broken(all_men(battle, BLUE)) >= 0.1:
            return {"given": first - last, "unbroken": False}
        if (now := front(battle)) is not None:
            last = now
    return {"given": first - last, "unbroken": True}


def _gives_thirty_metres(runs: Runs) -> Verdict:
    given, held = (median_of(runs, variant, "given") for variant in ("giving", "holding"))
    return f"{given:.1f} m; holding, {held:.1f} m", given >= 30


def approach(seed: int, variant: str) -> Battle:
    order = "charge" if variant == "charging" else "advance"
    blue = [Body("line", 400, 8, -40, order=order)]
    return engage(seed, blue, [Body("line", 400, 8, 40, order=None)])


def files_kept(battle: Battle) -> Table:
    frame = Frame.of(battle)
    before = frame.spots(all_men(battle, BLUE))

    def is_close() -> bool:
        return gap(standing(battle, BLUE), standing(battle, RED)) <= 10

    if time_until(battle, is_close, 120, 0.5) is None:
        return {"in_files": 0.0}
    return {"in_files": share_in_files(before, frame.spots(all_men(battle, BLUE)))}


def two_lines(seed: int, variant: str) -> Battle:
    order = "charge" if variant == "charging" else None
    blue = [Body("line", 280, 7, -20), Body("second", 280, 7, -42, order=order)]
    return engage(seed, blue, [Body("line", 400, 10, 20, order=None)])


def second_line_pressed(battle: Battle) -> Table:
    run_to_contact(battle)
    battle.advance(25)
    shares = [
        share_pressed(standing(battle, BLUE, [1]), standing(battle, BLUE, [0]))
        for _ in moments(battle, 35, 5)
    ]
    return {"pressed": mean(shares or [0.0])}


def equal_blocks(seed: int, variant: str) -> Battle:
    order = None if variant == "one holding" else "charge"
    return engage(seed, [Body("line", 400, 16, -15)], [Body("line", 400, 16, 15, order=order)])


STUDIES = [
    study(
        "depth",
        "600 men in 24 ranks and 200 in 8 charge each other, with morale off. The control is 8 "
        "ranks against 8. Ground gained is how far the line of contact moves in the 30 s after the "
        "first man fights. Medians.",
        Experiment(deep_against_thin, ground_gained, ("deep", "equals")),
        _gains("24 ranks against 8: ground gained", "deep", "equals"),
        Row("Equals: ground gained or lost", "under 2 m", _equals_stay_put),
        Row("Ground gained, straight against diagonal", "within a third", _alike_on_the_diagonal),
    ),
    study(
        "slope",
        f"200 a side in 8 ranks charge each other on an even slope of {GRADIENT:.0%}, with morale "
        "off. Ground gained is measured as in `fight-depth`.",
        Experiment(down_a_slope, ground_gained, ("downhill", "level")),
        _gains("Downhill against equals: ground gained", "downhill", "level"),
    ),
    study(
        "give-ground",
        "400 men in 8 ranks are told to give ground, or to hold, and their equals charge them. The "
        "line of contact is followed for 90 s, or until they break: a tenth of them run. Median.",
        Experiment(yielding, ground_given, ("giving", "holding")),
        Row("`give ground` against equals, in 90 s", "at least 30 m", _gives_thirty_metres),
        rate("… and still unbroken", "unbroken", "giving", "holding", least=0.8),
    ),
    study(
        "files",
        "400 men in 8 ranks charge, or march, at a line 80 m off. When the gap first falls to 10 "
        "m, a man is in his file if he has moved as the median man has, to within 1 m sideways and "
        "3 m ahead or behind. Mean.",
        Experiment(approach, files_kept, ("charging", "marching")),
        rate("A charging line: men in their files", "in_files", "charging", "marching", least=0.9),
    ),
    study(
        "second-line",
        "Two lines of 280, 15 m apart, charge 400 who hold, all on a 40 m front. In the control "
        "the second line holds. Pressed is within 2 m of a man of the first line, routers aside. "
        "Mean, from 30 to 60 s after contact.",
        Experiment(two_lines, second_line_pressed, ("charging", "holding")),
        rate("A second line pressed into the first", "pressed", "charging", "holding", under=0.05),
    ),
    study(
        "decided",
        "400 men in 16 ranks charge their equals from 30 m.",
        Experiment(equal_blocks, to_the_end, ("one holding", "both charging")),
        rate(
            "Equal blocks, one holding: undecided at 600 s",
            "undecided",
            "one holding",
            "both charging",
            under=0.05,
        ),
    ),
]
