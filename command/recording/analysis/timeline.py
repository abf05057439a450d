"""Goes through a recording's frames once, for its figures over time and its key events."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from command.base.compass import Point
from command.base.words import capital
from command.knowledge.view import Role
from command.orders.titles import written
from command.recording.analysis.contacts import Contacts
from command.recording.recording import Recording
from command.recording.storage.frame import Frame
from command.recording.storage.layout import NERVE_LEVELS, Harm, State
from command.rules.units import TICKS_PER_SECOND
from command.terrain.ground import Tile

Kind = Literal[
    "arrows", "contact", "flank", "break", "rally", "commander", "arrival", "breach", "order", "end"
]

# How a man was lost. Whoever was killed as he ran counts as that, whatever struck him.
CAUSES = ("front", "flank", "arrows", "charge", "running", "unknown", "fled", "gave up")
KILLED = CAUSES[:6]
_HARMS = {
    Harm.BLOW: "front",
    Harm.FLANK_BLOW: "flank",
    Harm.ARROW: "arrows",
    Harm.TRAMPLED: "charge",
    Harm.IMPALED: "charge",
}
_CAUSE_OF_HARM = np.array([CAUSES.index(_HARMS.get(harm, "unknown")) for harm in range(128)])  # type: ignore[call-overload]
_BROKEN_SHARE, _RALLIED_SHARE = 0.25, 0.05  # of a group's men on the field, running
_REMNANT_SHARE = 0.25  # of its greatest strength, under which a group makes no more news
_DETACHMENT_SHARE = 0.2  # of the largest group, under which one is not part of "the line"
_A_FIGHT = 30  # deaths
_SETTLING_TICKS = 20 * TICKS_PER_SECOND
_NEVER = np.iinfo(np.int32).max
_WARLORDS_ENDS = {State.FLED: "got away", State.SURRENDERED: "was taken", State.DEAD: "fell"}
_STATES = len(State)


@dataclass(frozen=True)
class Moment:
    tick: int
    kind: Kind
    text: str
    side: int | None = None
    at: Point | None = None
    group: int | None = None


@dataclass(frozen=True)
class Break:
    """The first of a side's groups to run, small detachments apart."""

    side: int
    group: int
    tick: int  # when a quarter of it was running
    began: int  # when the first of those turned
    at: Point  # where they stood


class Chronicle:
    """A recording's figures over time, and its key events.

    Series are indexed [frame, side], and count soldiers only.
    """

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self._armies = recording.header.armies
        self._firsts = np.cumsum([0, *(len(army.groups) for army in self._armies)])
        self.groups = [  # the side and index of each, by its number
            (s, g) for s, army in enumerate(self._armies) for g in range(len(army.groups))
        ]
        shape, bodies = (len(recording), len(self._armies)), len(recording.frame(0)["x"])
        self.standing, self.morale = np.zeros(shape, np.int64), np.zeros(shape)
        self.moments: list[Moment] = []
        self.breaks: dict[int, Break] = {}  # by side, earliest first
        self.fought: dict[tuple[int, int], int] = {}  # when each side and group came to blows
        self.action = (0, 0, recording.header.width - 1, recording.header.height - 1)
        self._ran = np.full(bodies, _NEVER, np.int32)  # when each man last began to run
        self._ran_from = np.zeros((bodies, 2), np.int32)
        self.greatest = np.zeros(len(self.groups), np.int64)  # each group's strength, by number
        self.contacts = Contacts(len(recording), len(self.groups))
        self._turned: dict[int, tuple[bool, int]] = {}  # whether a group is broken, and since when
        self._read()

    @property
    def worse_off(self) -> int:
        """The player if he lost; else, of the armies that did not win, the one that lost most."""
        lost = self.standing.max(axis=0) - self.standing[-1]
        winner, player = self.recording.header.winner, self.recording.player
        if player is not None and winner not in (None, player):
            return player
        return max(range(self.recording.armies), key=lambda side: (side != winner, lost[side]))

    def name(self, side: int, group: int | None = None) -> str:
        army = self._armies[side]
        if group is None:
            return army.name
        return (
            f"{self.whose(side)} {self.names(side)[group]}" if army.general else "a band of raiders"
        )

    def names(self, side: int) -> list[str]:
        """Of a side's groups, as a person would write them."""
        return [written(name) for name in self._armies[side].groups]

    def whose(self, side: int) -> str:
        name = self._armies[side].name
        if name.istitle() and name.endswith(("sh", "ch")):  # the English left, the French horse
            return f"the {name}"
        return f"{name}'" if name.endswith("s") else f"{name}'s"

    def losses(self, frame: Frame) -> list[np.ndarray]:
        """For each side, head counts by [group, cause], with a last column for the men who are
        left."""
        rows = np.flatnonzero(frame.enlisted)
        state = frame["state"][rows]
        cause = np.where(state == State.DEAD, _CAUSE_OF_HARM[frame["harm"][rows]], len(CAUSES))
        cause[(self._ran[rows] <= frame.tick) & (state == State.DEAD)] = CAUSES.index("running")
        cause[state == State.FLED] = CAUSES.index("fled")
        cause[state == State.SURRENDERED] = CAUSES.index("gave up")
        return np.split(self._by_group(frame, rows, cause, len(CAUSES) + 1), self._firsts[1:-1])

    def _by_group(self, frame: Frame, rows: np.ndarray, kinds: np.ndarray, many: int) -> np.ndarray:
        groups = self._firsts[frame["side"][rows]] + frame["group"][rows]
        counts = np.bincount(groups * many + kinds, minlength=len(self.groups) * many)
        return counts.reshape(-1, many)

    def _read(self) -> None:
        last, boxes = self.recording.frame(0), []
        for index, frame in enumerate(self.recording):
            rows = np.flatnonzero(frame.enlisted)
            counts = self._by_group(frame, rows, frame["state"][rows], _STATES)
            self._add_to_series(index, frame, rows)
            self._note_runners(frame)
            numbers = self._firsts[frame["side"][frame.soldiers]] + frame["group"][frame.soldiers]
            self.contacts.note(index, frame, numbers)
            self._note_contact(frame, numbers)
            self._note_breaks(frame, counts)
            self._note_latecomers(frame, last)
            self._note_arrivals(frame, last)
            self._note_commanders_and_walls(frame, last)
            if index % (1 + len(self.recording) // 24) == 0:
                boxes += _extent(frame, self.recording.armies)
            last = frame
        dead = np.flatnonzero((last["state"] == State.DEAD) & last.enlisted)
        if len(dead) >= _A_FIGHT:  # stragglers end up anywhere, so go by the start and the fallen
            boxes = [*_extent(self.recording.frame(0), self.recording.armies), _box(last, dead, 5)]
        if boxes:
            self.action = (*np.min(boxes, axis=0)[:2].tolist(), *np.max(boxes, axis=0)[2:].tolist())
        self._note_blows()
        self._note_arrows_orders_and_end()
        self.moments.sort(key=lambda moment: moment.tick)

    def _add_to_series(self, index: int, frame: Frame, rows: np.ndarray) -> None:
        """Records men standing and morale: the mean nerve of the living, with 0 for routers."""
        sides, states, many = frame["side"][rows], frame["state"][rows], len(self._armies)
        standing = states < State.ROUTING
        self.standing[index] = np.bincount(sides[standing], minlength=many)
        nerve = np.bincount(sides, (frame["nerve"][rows] + 0.5) * standing, many)
        alive = np.bincount(sides[states != State.DEAD], minlength=many)
        self.morale[index] = nerve / np.maximum(1, alive) / NERVE_LEVELS

    def _note_runners(self, frame: Frame) -> None:
        state, ran = frame["state"], self._ran
        ran[state < State.ROUTING] = _NEVER
        turned = np.flatnonzero((state == State.ROUTING) & (ran == _NEVER))
        ran[turned] = frame.tick
        self._ran_from[turned] = np.column_stack([frame["x"][turned], frame["y"][turned]])

    def _note_contact(self, frame: Frame, numbers: np.ndarray) -> None:
        fights = frame["pose"][frame.soldiers] >= 8
        rows, numbers = frame.soldiers[fights], numbers[fights]
        for number in np.flatnonzero(np.bincount(numbers)).tolist():
            side, group = key = self.groups[number]
            news = key not in self.fought and (side < self.recording.armies or not self.fought)
            if news and not self._lately("contact", frame.tick):
                opening = "" if self.fought else "First blows: "
                text = capital(f"{opening}{self.name(side, group)} met the enemy")
                at = frame.middle(rows[numbers == number])
                self.moments.append(Moment(frame.tick, "contact", text, side, at, group))
            self.fought.setdefault(key, frame.tick)

    def _lately(self, kind: Kind, tick: int) -> bool:
        return any(m.kind == kind and 0 <= tick - m.tick < _SETTLING_TICKS for m in self.moments)

    def _note_breaks(self, frame: Frame, counts: np.ndarray) -> None:
        counts[self._firsts[self.recording.armies] :] = 0  # raiders keep no line
        present, running = counts[:, : State.FLED].sum(axis=1), counts[:, State.ROUTING]
        self.greatest = np.maximum(self.greatest, present)
        for number in np.flatnonzero(present > _REMNANT_SHARE * self.greatest).tolist():
            broken, since = self._turned.get(number, (False, -_SETTLING_TICKS))
            share = running[number] / present[number]
            turns = share <= _RALLIED_SHARE if broken else share >= _BROKEN_SHARE
            if turns and frame.tick - since >= _SETTLING_TICKS:
                self._turned[number] = not broken, frame.tick
                (self._rally if broken else self._break)(frame, *self.groups[number])

    def _break(self, frame: Frame, side: int, group: int) -> None:
        rows = frame.members(side, group)
        rows = rows[frame["state"][rows] == State.ROUTING]
        first = rows[np.argsort(self._ran[rows], kind="stable")[: len(rows) // 4 + 1]]
        places = self._ran_from[first]
        x, y = places[np.abs(places - np.median(places, axis=0)).sum(axis=1).argmin()].tolist()
        text = f"{capital(self.name(side, group))} broke"
        self.moments.append(Moment(frame.tick, "break", text, side, (x, y), group))
        sizes = self.greatest[self._firsts[side] : self._firsts[side + 1]]
        if sizes[group] >= _DETACHMENT_SHARE * sizes.max():
            began = int(np.median(self._ran[first]))
            self.breaks.setdefault(side, Break(side, group, frame.tick, began, (x, y)))

    def _rally(self, frame: Frame, side: int, group: int) -> None:
        text = f"{capital(self.name(side, group))} rallied"
        at = frame.middle(frame.members(side, group))
        self.moments.append(Moment(frame.tick, "rally", text, side, at, group))

    def _note_latecomers(self, frame: Frame, last: Frame) -> None:
        come = np.flatnonzero(frame.enlisted & ~last.enlisted)
        come = come[frame["side"][come] < self.recording.armies]
        numbers = self._firsts[frame["side"][come]] + frame["group"][come]
        for number in np.unique(numbers).tolist():
            side, group = self.groups[number]
            text, at = (
                f"{capital(self.name(side, group))} came",
                frame.middle(come[numbers == number]),
            )
            self.moments.append(Moment(frame.tick, "arrival", text, side, at, group))

    def _note_arrivals(self, frame: Frame, last: Frame) -> None:
        """Notes when raiders come, and when their warlord comes or goes."""
        before, side = last["state"], self.recording.armies
        state, raider = frame["state"], frame["side"] == side
        changed = np.flatnonzero((state != before) & raider)
        come = changed[before[changed] == State.ABSENT]
        if len(come) and not self._lately("arrival", frame.tick):
            at = frame.middle(come)
            self.moments.append(Moment(frame.tick, "arrival", "Raiders came", side, at))
        for row in changed[frame["role"][changed] == Role.COMMANDER].tolist():
            if deed := "came" if row in come else _WARLORDS_ENDS.get(state[row]):
                kind: Kind = "commander" if state[row] == State.DEAD else "arrival"
                text = f"The warlord {deed}"
                self.moments.append(Moment(frame.tick, kind, text, side, frame.place(row)))

    def _note_commanders_and_walls(self, frame: Frame, last: Frame) -> None:
        for side in range(self.recording.armies):
            whose, row = capital(self.whose(side)), last.note.beliefs[side].row
            if last.has_commander(side) and frame["state"][row] in (State.DEAD, State.SURRENDERED):
                text = f"{whose} commander fell"
                self.moments.append(Moment(frame.tick, "commander", text, side, frame.place(row)))

        if frame["tile"] is not last["tile"] and not self._lately("breach", frame.tick):
            for y, x in np.argwhere(frame.grid("tile") != last.grid("tile"))[:1].tolist():
                ladder = frame.grid("tile")[y, x] == Tile.LADDER
                text = "A ladder went up" if ladder else "A gate gave way"
                self.moments.append(Moment(frame.tick, "breach", text, at=(x, y)))

    def _note_blows(self) -> None:
        for blow in self.contacts.blows.values():
            (side, group), on = self.groups[blow.by], self.groups[blow.on]
            armies = max(side, on[0]) < self.recording.armies
            if armies and not blow.wrapped and not self._lately("flank", blow.tick):
                where = "rear" if blow.rear else "flank"
                text = capital(f"{self.name(side, group)} struck {self.name(*on)} in the {where}")
                self.moments.append(Moment(blow.tick, "flank", text, side, blow.at, group))

    def _note_arrows_orders_and_end(self) -> None:
        recording, arrows = self.recording, self.recording.tables["arrows"]
        if len(arrows["loosed"]):
            at = int(arrows["from_x"][0]), int(arrows["from_y"][0])
            self.moments.append(Moment(int(arrows["loosed"][0]), "arrows", "First arrows", at=at))
        for order in recording.annals.orders:
            lost = order.side == (recording.player or 0) and not self._lately("order", order.tick)
            if lost and any(part.miscarried for part in order.parts):
                text = f"An order went astray: {order.say}"
                self.moments.append(Moment(order.tick, "order", text, order.side))
        winner, ending = recording.header.winner, recording.header.ending
        text = "The battle ended" if winner is None else f"{capital(self.name(winner))} won"
        text = text if ending else "The recording stops"
        self.moments.append(Moment(recording.header.ticks[-1], "end", text, winner))


def _extent(frame: Frame, armies: int) -> list[tuple[float, ...]]:
    """Where the standing men and the commanders are, less strays."""
    rows = frame.soldiers[frame["state"][frame.soldiers] < State.ROUTING]
    rows = rows[frame["side"][rows] < armies]
    commanders = [
        (*frame.place(belief.row), *frame.place(belief.row))
        for side, belief in enumerate(frame.note.beliefs)
        if frame.has_commander(side)
    ]
    return [*commanders, *([_box(frame, rows, 2)] if len(rows) else [])]


def _box(frame: Frame, rows: np.ndarray, strays: int) -> tuple[float, ...]:
    """The bounds of some men, leaving out `strays` per cent at each edge."""
    edges = (strays, 100 - strays)
    (left, right), (top, bottom) = (np.percentile(frame[axis][rows], edges) for axis in "xy")
    return left, top, right, bottom
