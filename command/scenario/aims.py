"""A side's objectives in words, as its commander is given them."""

from command.base.words import clock
from command.knowledge.view import Aim
from command.scenario.setup import Objective, Setup


def aims_of(setup: Setup, side: str | int) -> tuple[Aim, ...]:
    """What a side's commander is told to do. With no objective, that is to rout the enemy."""
    name = setup.sides[side].name if isinstance(side, int) else side
    objectives = [objective for objective in setup.objectives if objective.side == name]
    if not objectives and len(setup.sides) > 1:
        objectives = [Objective(name, "rout")]
    return tuple(
        Aim(goal.kind, _words(goal, setup), goal.at, goal.radius if goal.at else 0, goal.group)
        for goal in objectives
    )


def _words(goal: Objective, setup: Setup) -> str:
    place = f"{goal.at[0]},{goal.at[1]}" if goal.at else ""
    until = clock(deadline_of(goal, setup))
    keep = f" and keep it for {goal.seconds:g} s" if goal.seconds else ""
    return {
        "rout": "Rout the enemy",
        "take": f"Take the ground at {place}{keep}",
        "hold": f"Hold the ground at {place} until {until}",
        "survive": f"Survive until {until}",
        "break_out": f"Break out to {place} with {goal.share:.0%} of the army",
        "escort": f"Bring {goal.share:.0%} of {goal.group} safely to {place}",
        "kill_commander": "Kill the enemy commander",
    }[goal.kind]


def deadline_of(goal: Objective, setup: Setup) -> float:
    return setup.duration if goal.seconds is None else goal.seconds
