"""Reads the World for a recording, and changes nothing in it."""

import numpy as np

from command.battle.battle import Battle
from command.battle.raiders.tidings import place_report, places_of, raider_report
from command.battle.recording.codec import Arrays
from command.battle.recording.frame import Frame
from command.battle.recording.layout import BODY_TRACKS, Belief, Note
from command.battle.recording.sampling import sample
from command.battle.theatre import Theatre
from command.sim import codes
from command.sim.errands import carries

Columns = tuple[np.ndarray, ...]

_MOST_CRIES = 16  # kept from each second; every shout of an order is kept as well
_DUST_STEP = 8  # finer steps cannot be seen, and would change in every frame


class Probe:
    def __init__(self, t: Theatre) -> None:
        self._t = t
        self._bodies = np.zeros((len(BODY_TRACKS), 0), np.int32)
        self._ideas = np.zeros(0, np.int32)
        self._loosed = self._shouted = t.tick - 1
        self._hearers = t.w.calls["heard"][: t.w.now["calls"]].copy()
        self._taken = np.where(t.w.briefs["told"], t.w.briefs["call"], -1).reshape(-1)

    @classmethod
    def of(cls, battle: Battle) -> "Probe":
        return cls(battle._t)

    def frame(self) -> Frame:
        """The battle as it stands, valid until the next call."""
        ground = self._t.setup.ground
        return Frame(self._t.tick, (ground.width, ground.height), self.arrays(True), self.note())

    @property
    def bodies(self) -> int:
        return len(self._t.w.men)

    @property
    def sight(self) -> int:
        return int(self._t.w.now["sight"])

    def arrays(self, everything: bool) -> Arrays:
        """The tracks, valid until the next call. Without `everything`, less the slow ones."""
        w = self._t.w
        if (self._bodies.shape[1], len(self._ideas)) != (len(w.men), len(w.clusters)):
            self._bodies, everything = np.zeros((len(BODY_TRACKS), len(w.men)), np.int32), True
            self._ideas = np.zeros(len(w.clusters), np.int32)
        sample(w, self._bodies, self._ideas, everything)
        dust = w.dust.reshape(-1) // (codes.THICK_DUST * _DUST_STEP // 255 + 1) * _DUST_STEP
        arrays = dict(zip(BODY_TRACKS, self._bodies, strict=True)) | {
            "ideas": self._ideas,
            "blood": w.blood.reshape(-1),
            "noise": (w.noise.reshape(-1) >> 2 << 1).astype(np.uint8),
            "dust": dust.astype(np.uint8),
        }
        if everything or w.now["breaches"]:
            arrays["tile"] = w.tile.reshape(-1).view(np.uint8)
        if everything:
            arrays["known_tile"] = w.known_tile.reshape(-1)
            arrays["known_blood"] = w.known_blood.reshape(-1)
        return arrays

    def note(self) -> Note:
        t, beliefs = self._t, []
        for side, known in enumerate(t.ledger.commands):
            row = t.commander(side) if side < t.armies else -1
            raiders = raider_report(t, side) if t.setup.raiders and row >= 0 else None
            voice = carries(t.w, row, False) if t.is_on_field(row) else 0
            reports = tuple(known.groups.values()), tuple(known.enemies.values())
            beliefs.append(Belief(row, voice, *reports, raiders))
        leaders = [group.leader for group in t.ledger.groups.values() if group.leader >= 0]
        places = range(len(places_of(t)) if t.setup.raiders else 0)
        return Note(leaders, beliefs, tuple(place_report(t, index, "seen") for index in places))

    def arrows(self) -> Columns | None:
        """Those in the air that were loosed since the last call."""
        w, since, self._loosed = self._t.w, self._loosed, self._t.tick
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
        w, since, self._shouted = self._t.w, self._shouted, self._t.tick
        shouts = w.shouts[: w.now["shouts"]]
        start = shouts["start"]
        new = ((start > since) & (start <= self._shouted)).nonzero()[0]
        if len(new) > _MOST_CRIES:
            kept = shouts["idea"].take(new) == codes.ORDER
            kept[:: len(new) // _MOST_CRIES + 1] = True
            new = new[kept]
        return shouts.take(new)

    def shouts(self, heard: list[np.ndarray]) -> Columns:
        w = self._t.w
        shouts = np.frombuffer(b"".join(each.tobytes() for each in heard), w.shouts.dtype)
        shouts = shouts.take(np.argsort(shouts["start"], kind="stable"))
        ordered = shouts["idea"] == codes.ORDER
        subject = shouts["troop"].astype(np.int32)
        subject[ordered] = w.calls["order"][shouts["subject"][ordered]]
        names = ("start", "x", "y", "carries", "side", "idea")
        return *(shouts[name] for name in names), subject, shouts["horn"]

    def hearers(self) -> list[tuple[int, np.ndarray]]:
        """For each commander's order, the men who have taken it up since the last call."""
        w = self._t.w
        calls, before = w.calls[: w.now["calls"]], self._hearers
        self._hearers, gained = calls["heard"].copy(), calls["heard"].copy()
        gained[: len(before)] -= before
        spreading = ((gained > 0) & (calls["order"] >= 0)).nonzero()[0]
        if len(spreading) == 0:
            return []
        briefs = w.briefs.reshape(-1)
        if len(self._taken) < len(briefs):
            self._taken = np.r_[self._taken, np.full(len(briefs) - len(self._taken), -1, np.int32)]
        slots = (briefs["call"] >= spreading[0]).nonzero()[0]
        slots = slots[briefs["told"][slots] != 0]
        held = briefs["call"][slots]
        new = held != self._taken[slots]
        slots, held = slots[new], held[new]
        self._taken[slots] = held
        return [
            (int(calls["order"][call]), slots[held == call] // codes.BRIEFS) for call in spreading
        ]
