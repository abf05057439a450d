"""Follows each group through a recording: where it stood, whom it fought, and from which side."""

from dataclasses import dataclass

import numpy as np

from command.base.compass import STEP_X, STEP_Y, Point
from command.recording.storage.frame import Frame, Rows
from command.recording.storage.layout import State

FRONT, FLANK, REAR = range(3)
# Which of those a man strikes, by the eighths of a turn between his facing and his enemy's line's.
_ASPECTS = np.array([REAR, REAR, FLANK, FRONT, FRONT, FRONT, FLANK, REAR])
_STEPS = np.array([STEP_X, STEP_Y]).T
_REACH = 4  # tiles ahead of a man in which his enemy is looked for: a pike's, or past a horse
_FORMED_SHARE = 0.5  # of a group, facing one way, for it to have a flank at all
_UNBROKEN_SHARE = 0.85  # of its men on the field, standing
_FEW = 5  # men on a flank who make no blow
_TURNING_SHARE = 0.25  # of the men fighting a group, on its flanks and rear, for it to be turned


@dataclass(frozen=True)
class Blow:
    """The first time that one group had another's flank or rear. Groups go by their numbers."""

    tick: int
    by: int
    on: int
    rear: bool
    at: Point
    wrapped: bool  # it did not come as a body: its spare files went round


@dataclass
class Fight:
    """One group's fighting with another, from the first frame of it to the last."""

    first: int
    last: int
    frontal: bool = False  # it has been at the other's front


class Contacts:
    """Series are indexed [frame, group], with the groups of all sides numbered in one run."""

    def __init__(self, frames: int, groups: int) -> None:
        self.centres = np.full((frames, groups, 2), np.nan, np.float32)  # of the men who stand
        self.fighting = np.zeros((frames, groups), np.int32)
        self.unbroken = np.zeros((frames, groups), np.bool_)
        self.fights: dict[tuple[int, int], Fight] = {}  # by the two groups, earliest first
        self.blows: dict[tuple[int, int], Blow] = {}  # by the same pairs
        self._groups = groups

    def note(self, index: int, frame: Frame, numbers: np.ndarray) -> None:
        """`numbers` are the groups of the frame's `soldiers`."""
        stands, many = frame["state"][frame.soldiers] < State.ROUTING, self._groups
        rows, groups = frame.soldiers[stands], numbers[stands]
        men = np.bincount(groups, minlength=many)
        for axis, name in enumerate("xy"):
            sums = np.bincount(groups, frame[name][rows], many)
            self.centres[index, men > 0, axis] = sums[men > 0] / men[men > 0]
        present = np.bincount(numbers, minlength=many)
        self.unbroken[index] = (men > 0) & (men >= _UNBROKEN_SHARE * present)
        fights = frame["pose"][rows] >= 8
        self.fighting[index] = np.bincount(groups[fights], minlength=many)
        if fights.any():
            self._note_fights(index, frame, rows, groups, np.flatnonzero(fights))

    def _note_fights(
        self, index: int, frame: Frame, rows: Rows, groups: np.ndarray, fighters: Rows
    ) -> None:
        facings = frame["pose"][rows] & 7
        ways = np.bincount(groups * 8 + facings, minlength=8 * self._groups).reshape(-1, 8)
        formed = ways.max(axis=1) >= _FORMED_SHARE * ways.sum(axis=1)
        formed &= self.unbroken[index]
        foes = _foes(frame, rows, fighters)
        fighters, foes = fighters[foes >= 0], groups[foes[foes >= 0]]
        fronts, pairs = ways.argmax(axis=1), groups[fighters] * self._groups + foes
        aspects = _ASPECTS[(facings[fighters] - fronts[foes]) % 8]
        straight_on = np.isin((facings[fighters] - fronts[groups[fighters]]) % 8, (7, 0, 1))
        blows = []
        for number in np.unique(pairs).tolist():
            by, on = pair = divmod(number, self._groups)
            fight = self.fights.setdefault(pair, Fight(index, index))
            fight.last = index
            if pair in self.blows or not formed[on]:
                continue
            front, flank, rear = np.bincount(aspects[pairs == number], minlength=3).tolist()
            fight.frontal |= front >= max(_FEW, 2 * (flank + rear))
            if flank + rear >= max(_FEW, _TURNING_SHARE * (front + flank + rear)):
                strikers = (pairs == number) & (aspects != FRONT)
                wrapped = bool(fight.frontal or straight_on[strikers].mean() < 0.5)
                at = frame.middle(rows[fighters[strikers]])
                blows.append(Blow(frame.tick, by, on, rear > flank, at, wrapped))
        # Men who turn to meet a blow are not striking one.
        for blow in sorted(blows, key=lambda blow: blow.wrapped):
            against = self.blows.get((blow.on, blow.by))
            if against is None or against.wrapped:
                self.blows[blow.by, blow.on] = blow


def _foes(frame: Frame, rows: Rows, fighters: Rows) -> Rows:
    """For each of the `fighters` among `rows`, the first enemy of those ahead of him, or -1."""
    places = np.column_stack([frame["x"][rows], frame["y"][rows]]).astype(np.int64)
    sides, stride = frame["side"][rows], np.array([1, frame.size[0] + 2 * _REACH])
    order = np.argsort(tiles := places @ stride, kind="stable")
    tiles, ahead = tiles[order], _STEPS[frame["pose"][rows[fighters]] & 7]
    found = np.full(len(fighters), -1)
    beside = ahead[:, ::-1] * (1, -1)
    for reach in range(_REACH, 0, -1):  # so that the nearest is found last
        for aside in (1, -1, 0):
            wanted = (places[fighters] + reach * ahead + aside * beside) @ stride
            at = np.minimum(np.searchsorted(tiles, wanted), len(tiles) - 1)
            hit = (tiles[at] == wanted) & (sides[order[at]] != sides[fighters])
            found[hit] = order[at[hit]]
    return found
