"""Reads a running battle in its frame, and runs it on to the moments that trials wait for."""

from collections.abc import Sequence

from benchmarks.figures.fight.measures import line_of_contact
from benchmarks.figures.frame import Frame, Spots
from benchmarks.figures.staging import ROUTING, Men, Table, fight_out, on_field, time_until
from command import Battle

BLUE, RED = 0, 1
_LONGEST_APPROACH_S = 90


def all_men(battle: Battle, side: int) -> Men:
    """All of a side's soldiers, living or dead, in rows that never change."""
    men = battle.soldiers()
    return men[(men["side"] == side) & (men["group"] >= 0)]


def standing(battle: Battle, side: int, groups: Sequence[int] = ()) -> Spots:
    """Where a side's steady and wavering men are."""
    men = on_field(battle, side, groups)
    return Frame.of(battle).spots(men[men["state"] < ROUTING])


def front(battle: Battle) -> float | None:
    return line_of_contact(standing(battle, BLUE), standing(battle, RED))


def blue_group(battle: Battle, name: str) -> Table:
    return battle.outcome()["sides"]["blue"]["groups"][name]


def run_to_contact(battle: Battle, name: str = "line") -> bool:
    """Runs on until a man of a blue group is fighting, and says whether one ever was."""
    waited = time_until(battle, lambda: blue_group(battle, name)["fighting"], _LONGEST_APPROACH_S)
    return waited is not None


def to_the_end(battle: Battle) -> Table:
    winner = fight_out(battle)["winner"]
    return {"won": winner == "blue", "undecided": winner is None}
