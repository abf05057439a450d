"""Scores. An agent's reward for a step is how much his side's score has changed."""

from collections.abc import Callable

import numpy as np

from command.battle.battle import Battle

Score = Callable[[Battle, str], float]
_ROUTING, _TO_COME = 2, 6  # states in Battle.soldiers()


def victory(battle: Battle, side: str) -> float:
    """1 for a win, -1 for a loss, and otherwise 0."""
    winner = battle.outcome()["winner"] if battle.over else None
    return 0.0 if winner is None else 1.0 if winner == side else -1.0


def advantage(battle: Battle, side: str) -> float:
    """`victory`, plus the share of his army that still stands, less that of the other armies."""
    people = battle.soldiers()
    soldiers = (people["group"] >= 0) & (people["side"] < len(battle.setup.sides))
    own = people["side"] == battle.setup.side_index(side)
    stands = (people["state"] < _ROUTING) | (people["state"] == _TO_COME)
    ours, theirs = (
        np.count_nonzero(stands & army) / (np.count_nonzero(army) or 1)
        for army in (soldiers & own, soldiers & ~own)
    )
    return victory(battle, side) + float(ours - theirs)


SCORES: dict[str, Score] = {"victory": victory, "advantage": advantage}
