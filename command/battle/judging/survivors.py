"""What a battle leaves: every soldier as he now is, and whatever else lies on the field."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from command.battle.state.battle_state import BattleState
from command.scenario.veterans import MOUNT, VETERAN
from command.sim.state import codes


class Fate(IntEnum):
    STOOD, RAN, SURRENDERED, DEAD = range(4)


_FATES = {
    codes.ROUTING: Fate.RAN,
    codes.LEFT: Fate.RAN,
    codes.SURRENDERED: Fate.SURRENDERED,
    codes.DEAD: Fate.DEAD,
}


@dataclass(frozen=True)
class Survivors:
    """`people`, `sides` and `fates` have a row for each soldier, in the order of the Setup."""

    people: NDArray[np.void]  # as veterans
    sides: NDArray[np.int8]
    fates: NDArray[np.int8]
    leaders: dict[int, str]  # the row and name of each who now leads a group
    litter: NDArray[np.void]  # veterans' records that hold loose mounts, and the gear of other dead
    arrows_shot: int


def survivors_of(state: BattleState) -> Survivors:
    men, soldiers = state.w.men, np.arange(state.w.now["people"])
    fates = np.array(
        [_FATES.get(status, Fate.STOOD) for status in range(codes.STOWED + 1)], np.int8
    )
    others = men["role"] != codes.BEAST  # staff and raiders
    others[soldiers] = False
    loose = np.flatnonzero((men["role"] == codes.BEAST) & (men["state"] == codes.STEADY))
    strays = np.zeros(len(loose), VETERAN)
    _note_mounts(state, strays, np.arange(len(loose)), loose)
    return Survivors(
        people=_as_veterans(state, soldiers),
        sides=men["side"][soldiers],
        fates=fates[state.states[soldiers]],
        leaders={g.leader: g.leader_name for g in state.staff.groups.values() if g.leader >= 0},
        litter=np.concatenate(
            [strays, _as_veterans(state, np.flatnonzero(others & (state.states == codes.DEAD)))]
        ),
        arrows_shot=int(state.w.now["loosed"]),
    )


def _as_veterans(state: BattleState, rows: NDArray[np.intp]) -> NDArray[np.void]:
    men, kits, gear = state.w.men[rows], state.w.kits[rows], state.w.gear[rows]
    people = np.zeros(len(rows), VETERAN)
    for name in ("melee", "missile", "arrows"):
        people[name] = kits[name]
    people["wounds"], people["courage"] = men["hurt"], men["courage"]
    people["item"][:, :MOUNT] = gear["item"]
    people["condition"][:, :MOUNT] = np.where(gear["item"] > 0, gear["condition"], 0)
    riders = np.flatnonzero(men["mount"] >= 0)
    _note_mounts(state, people, riders, men["mount"][riders])
    return people


def _note_mounts(
    state: BattleState, people: NDArray[np.void], riders: np.ndarray, beasts: np.ndarray
) -> None:
    breeds = state.w.kits["breed"][beasts]
    people["item"][riders, MOUNT] = breeds + 1
    people["condition"][riders, MOUNT] = (
        state.w.mounts["health"][breeds] - state.w.men["hurt"][beasts]
    )
