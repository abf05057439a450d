"""What a plan is worth: overlap, a deep wing, a detachment, a reserve and a pass."""

from functools import partial

import numpy as np

from benchmarks.figures.fight.experiment import Experiment, gain, rate, study
from benchmarks.figures.fight.measures import count_wheeled
from benchmarks.figures.fight.watching import (
    BLUE,
    RED,
    all_men,
    blue_group,
    front,
    run_to_contact,
    standing,
    to_the_end,
)
from benchmarks.figures.frame import BACK, LEFT, Body, Frame, engage, in_a_pass, send
from benchmarks.figures.staging import ROUTING, Table, time_until
from benchmarks.figures.study import Study
from command import Battle

# The men who hold the pass. In the open, 400 of them should be an even match for 1,200 spearmen.
BETTER_MEN = {
    "like": "spearman",
    "melee_skill": 4,
    "armour": "mail",
    "weapon": "sword",
    "courage_share": 0.95,
}


def wide_against_narrow(seed: int, variant: str) -> Battle:
    ranks = 8 if variant == "wide" else 12
    return engage(seed, [Body("line", 480, ranks, -15)], [Body("line", 480, 12, 15)])


def wings_and_winner(battle: Battle) -> Table:
    frame = Frame.of(battle)
    across, enemy = frame.spots(all_men(battle, BLUE))[:, 1], standing(battle, RED)[:, 1]
    wings = across < enemy.min() - 1.5, across > enemy.max() + 1.5

    def have_wheeled() -> bool:
        men, red, line = all_men(battle, BLUE), standing(battle, RED), front(battle)
        if line is None:
            return False
        for wing in wings:
            left = men[wing & (men["state"] < ROUTING)]
            wheeled = count_wheeled(frame.spots(left), left["facing"] - frame.facing, red, line)
            if wheeled < wing.sum() / 4:
                return False
        return True

    overlaps = all(map(np.any, wings))
    wheeled = overlaps and run_to_contact(battle) and time_until(battle, have_wheeled, 60, 2)
    return {"wheeled": bool(wheeled)} | to_the_end(battle)


def deep_wing(seed: int, variant: str, enemy_order: str | None) -> Battle:
    blue = [Body("line", 480, 8, -15)]
    if variant == "deep wing":
        blue = [
            Body("line", 320, 16, -15, 20),
            Body("refused", 160, 4, -65, -10, order="give ground"),
        ]
    return engage(seed, blue, [Body("line", 480, 8, 15, order=enemy_order)], 240)


def detached(seed: int, variant: str) -> Battle:
    """The lines meet at 0, and the enemy then covers 0 to 10 m ahead and 25 m to each side."""
    line = Body("line", 350, 7, -10)
    blue = {
        "flank": [line, Body("detachment", 150, 6, 5, 65, waits=True, turn=LEFT)],
        "rear": [line, Body("detachment", 150, 6, 50, 0, waits=True, turn=BACK)],
        "all in front": [Body("line", 500, 10, -10)],
    }
    return engage(seed, blue[variant], [Body("line", 500, 10, 10)], 240)


def _has_second_body(battle: Battle) -> bool:
    return len(battle.setup.sides[BLUE].groups) > 1


def send_after_contact(battle: Battle) -> Table:
    if _has_second_body(battle):
        run_to_contact(battle)
        battle.advance(5)
        send(battle, "detachment")
    return to_the_end(battle)


def with_a_reserve(seed: int, variant: str) -> Battle:
    blue = [Body("line", 600, 15, -10)]
    if variant == "reserve":
        reserve = Body("reserve", 200, 5, -35, order="relieve line", waits=True)
        blue = [Body("line", 400, 10, -10), reserve]
    return engage(seed, blue, [Body("line", 600, 15, 10)])


def is_crisis(line: Table) -> bool:
    """Whether a group of the outcome has lost half its nerve, or a tenth of it is shaken."""
    return line["wavering"] + line["routing"] >= line["alive"] / 10 or line["nerve"] < 0.5


def relieve_at_the_crisis(battle: Battle) -> Table:
    if _has_second_body(battle):
        time_until(battle, lambda: is_crisis(blue_group(battle, "line")), battle.setup.duration, 2)
        send(battle, "reserve")
    return to_the_end(battle)


def few_against_many(seed: int, variant: str) -> Battle:
    blue = [Body("line", 400, 20, 0, order=None, troops="better")]
    red = [Body("line", 1200, 20, 40)]
    rock = partial(in_a_pass, width=20, start=-30, end=10) if variant == "pass" else None
    return engage(seed, blue, red, 240, {"troops": {"better": BETTER_MEN}}, 1200, rock)


def _deep_wing(name: str, verb: str, enemy_order: str | None) -> Study:
    stage = partial(deep_wing, enemy_order=enemy_order)
    what = f"A deep wing, the other refused, beats an even line that {verb}"
    return study(
        name,
        "480 a side on a 60 m front. A wing of 320 in 16 ranks charges, and 160 in 4 ranks stand "
        "50 m farther back, told to give ground. The enemy is in 8 ranks. In the control a line "
        "like his charges.",
        Experiment(stage, to_the_end, ("deep wing", "an even line")),
        rate(what, "won", "deep wing", "an even line", least=0.6),
    )


STUDIES = [
    study(
        "wide",
        "480 men in 8 ranks and 480 in 12 charge each other. A wing is the men who overlap the "
        "enemy. Both have wheeled in if, within 60 s of contact, a quarter of each is past the "
        "line of contact, within 5 m of the enemy and facing inwards.",
        Experiment(wide_against_narrow, wings_and_winner, ("wide", "equally wide")),
        rate("A line 1.5 times as wide: its wings wheel in", "wheeled", "wide", None, least=0.7),
        rate("… and it wins", "won", "wide", "equally wide", least=0.7),
    ),
    _deep_wing("wing-holding", "holds", None),
    _deep_wing("wing-charging", "charges", "charge"),
    study(
        "detachment",
        "500 a side charge each other on a 50 m front. 150 of one side wait 40 m from where the "
        "enemy's flank or rear will be, and charge 5 s after contact.",
        Experiment(detached, send_after_contact, ("flank", "rear", "all in front")),
        gain("30% detached to the flank: wins", "won", "flank", "all in front", 30),
        gain("The same to the rear, against to the flank", "won", "rear", "flank", 0),
    ),
    study(
        "reserve",
        "600 a side charge each other on a 40 m front. 200 of one side wait 25 m behind the fight. "
        "They relieve the rest when its nerve falls under 0.5, or a tenth of it wavers or runs.",
        Experiment(with_a_reserve, relieve_at_the_crisis, ("reserve", "one deep line")),
        gain("A third put in at the crisis: wins", "won", "reserve", "one deep line", 20),
    ),
    study(
        "pass",
        "1,200 men in 20 ranks charge 400 better men in 20 ranks, who hold 10 m inside a pass 20 m "
        "wide and 40 m long, for up to 20 minutes. The control has no rock.",
        Experiment(few_against_many, to_the_end, ("pass", "open")),
        rate("400 better men in a pass repulse 1,200", "won", "pass", None, least=0.8),
        rate("… and in the open are an even match", "won", "open", None, least=0.3, under=0.7),
    ),
]
