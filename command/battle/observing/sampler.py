"""Samples the World, for frames and tables of what happened. It changes nothing."""

from enum import IntEnum

import numpy as np

from command.battle.battle import Battle
from command.battle.observing.sampling import BODY_TRACKS, FIRST_SELDOM, sample
from command.sim.state import codes

Arrays = dict[str, np.ndarray]
Columns = tuple[np.ndarray, ...]

_MOST_CRIES = 16  # kept from each second; every shout of an order is kept as well
_DUST_STEP = 8  # finer steps cannot be seen, and would change in every frame


class Detail(IntEnum):
    BRISK = 0  # who is where, doing what, and what they hear
    USUAL = 1  # and their nerve, the blood, the dust and the noise
    ALL = 2  # and what the commanders remember of the ground; the first frame must be this


class Sampler:
    def __init__(self, battle: Battle) -> None:
        self._state = state = battle._state
        width = np.int16 if len(state.w.clusters) < 1 << 15 else np.int32
        self._bodies = np.zeros((len(BODY_TRACKS), len(state.w.men)), width)
        self._groups, self._sides = (self._bodies[BODY_TRACKS.index(n)] for n in ("group", "side"))
        self._ideas = np.zeros(len(state.w.clusters), np.int16)
        self._loosed = self._shouted = state.tick - 1
        self._hearers = state.w.calls["heard"][: state.w.now["calls"]].copy()
        self._taken = np.where(state.w.briefs["told"], state.w.briefs["call"], -1).reshape(-1)
        self._waiting: dict[int, tuple[list[int], np.ndarray]] = {}  # by call

    @property
    def bodies(self) -> int:
        return len(self._state.w.men)

    @property
    def sight(self) -> int:
        return int(self._state.w.now["sight"])

    def arrays(self, detail: Detail = Detail.ALL) -> Arrays:
        """The tracks that may have changed, valid until the next call."""
        w = self._state.w
        changed = sample(w, self._bodies, self._ideas, detail == Detail.ALL)
        arrays = {
            name: self._bodies[number]
            for number, name in enumerate(BODY_TRACKS)
            if number < FIRST_SELDOM or detail == Detail.ALL or changed >> number & 1
        }
        arrays["ideas"] = self._ideas
        if w.now["breaches"] or detail == Detail.ALL:
            arrays["tile"] = w.tile.reshape(-1).view(np.uint8)
        if detail == Detail.BRISK:
            del arrays["nerve"]
            return arrays
        dust = w.dust.reshape(-1) // (codes.THICK_DUST * _DUST_STEP // 255 + 1) * _DUST_STEP
        arrays["blood"], arrays["dust"] = w.blood.reshape(-1), dust.astype(np.uint8)
        arrays["noise"] = (w.noise.reshape(-1) >> 2 << 1).astype(np.uint8)
        if detail == Detail.ALL:
            arrays["known_tile"] = w.known_tile.reshape(-1)
            arrays["known_blood"] = w.known_blood.reshape(-1)
        return arrays

    def arrows(self) -> Columns | None:
        """Those in the air that were loosed since the last call."""
        w, since, self._loosed = self._state.w, self._loosed, self._state.tick
        if not w.now["arrows"]:
            return None
        flying = w.arrows[: w.now["arrows"]]
        new = np.flatnonzero(flying["loosed"] > since)
        new = new[np.argsort(flying["loosed"][new], kind="stable")]
        return tuple(
            flying[name][new] for name in ("loosed", "lands", "from_x", "from_y", "x", "y")
        )

    def listen(self) -> np.ndarray:
        """Shouts uttered since the last call, for `shouts`. A spent one is kept for a second."""
        w, since, self._shouted = self._state.w, self._shouted, self._state.tick
        shouts = w.shouts[: w.now["shouts"]]
        start = shouts["start"]
        new = ((start > since) & (start <= self._shouted)).nonzero()[0]
        if len(new) > _MOST_CRIES:
            kept = shouts["idea"].take(new) == codes.ORDER
            kept[:: len(new) // _MOST_CRIES + 1] = True
            new = new[kept]
        return shouts.take(new)

    def shouts(self, heard: list[np.ndarray]) -> Columns:
        w = self._state.w
        shouts = np.frombuffer(b"".join(each.tobytes() for each in heard), w.shouts.dtype)
        shouts = shouts.take(np.argsort(shouts["start"], kind="stable"))
        ordered = shouts["idea"] == codes.ORDER
        subject = shouts["troop"].astype(np.int32)
        staff, calls = self._state.staff, w.calls[: w.now["calls"]]
        # A step of a plan is the lieutenant's own shout, and not the commander's words.
        steps = [
            staff.tasks[staff.addressed[n]].parent is not None for n in calls["first"].tolist()
        ]
        subject[ordered] = np.where(steps, -1, calls["order"])[shouts["subject"][ordered]]
        names = ("start", "x", "y", "carries", "side", "idea")
        return *(shouts[name] for name in names), subject, shouts["horn"]

    def hearers(self) -> list[tuple[int, np.ndarray]]:
        """For each commander's order, the men who have taken it up since the last call."""
        w = self._state.w
        calls, before = w.calls[: w.now["calls"]], self._hearers
        self._hearers, gained = calls["heard"].copy(), calls["heard"].copy()
        gained[: len(before)] -= before
        spreading = ((gained > 0) & (calls["order"] >= 0)).nonzero()[0]
        if len(spreading) == 0:
            return []
        return [(int(calls["order"][call]), self._new_hearers(call)) for call in spreading.tolist()]

    def _new_hearers(self, call: int) -> np.ndarray:
        """The men with a part in it are looked for again only when it reaches another group."""
        state, record = self._state, self._state.w.calls[call]
        numbers = state.staff.addressed[record["first"] : record["first"] + record["count"]]
        groups = [
            state.staff.tasks[number].group
            for number in numbers
            if state.staff.tasks[number].reached
        ]
        if call not in self._waiting or self._waiting[call][0] != groups:
            self._waiting[call] = groups, self._parts_in(call, groups)
        briefs, slots = state.w.briefs.reshape(-1), self._waiting[call][1]
        told = (briefs["told"][slots] != 0) & (briefs["call"][slots] == call)
        self._waiting[call], self._taken[slots[told]] = (groups, slots[~told]), call
        return slots[told] // codes.BRIEFS

    def _parts_in(self, call: int, groups: list[int]) -> np.ndarray:
        """Only the run of rows that the groups lie in is searched."""
        state, named = self._state, np.zeros(self.bodies, np.bool_)
        for group in groups:
            named |= (self._groups == group // state.side_count) & (
                self._sides == state.side_of(group)
            )
        first, stop = int(named.argmax()), len(named) - int(named[::-1].argmax())
        held = state.w.briefs[first:stop].reshape(-1)["call"]
        slots = (held == call).nonzero()[0] + first * codes.BRIEFS
        return slots[self._taken[slots] != call]
