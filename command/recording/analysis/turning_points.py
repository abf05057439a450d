"""What decided a battle: blows in flank and rear, feints, reserves and ground, as the men moved.

Nothing here reads an order, so a feint that nobody meant is told like any other.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from command.base.words import capital
from command.recording.analysis.contacts import Blow
from command.recording.analysis.telling import Teller, when
from command.recording.analysis.timeline import Chronicle
from command.rules.units import TICKS_PER_SECOND

_MOST, _MOST_OF_THE_LOSERS = 5, 1
_TELLS_S = 150  # a group that breaks within this time of a blow was broken by it
_STILL_AT_IT_S = 20  # if the two were fighting as lately as this
_HELD_BACK_S, _ENGAGED_SHARE = 20, 0.4  # a reserve comes so long after so much of its army fights
_SLIGHT_SHARE = 0.05  # of its army, under which nothing that befalls a group decides anything
_STILL_S, _STILL_M = 15, 5  # a group that moves no more than this is standing
_CHASE_S, _CHASE_M, _BAIT_M = 45, 25, 110  # time and least length of a chase; and the bait's start
_YIELDED_M, _DRIVEN_M = 40, 10
_LULL_S = 15  # a longer pause is the end of a fight
_SLOPE, _SLOPE_M = 0.08, 10  # the least that tells, over this far to each side of the fight
_ODDS, _CRAMPED_SHARE = 1.5, 0.15  # an army so much larger, with no more at blows, had no room


class TurningPoint(NamedTuple):
    tick: int
    side: int  # whose doing it was
    weight: int  # the men whom it broke or held up
    text: str


def turning_points(chronicle: Chronicle) -> list[str]:
    """In order of time: the winner's weightiest, and the best that the loser did."""
    finder, winner = _Finder(chronicle), chronicle.recording.header.winner
    found = sorted(finder.all(), key=lambda point: (-point.weight, point.tick))
    others = [point for point in found if winner not in (None, point.side)][:_MOST_OF_THE_LOSERS]
    told = [point for point in found if winner in (None, point.side)][: _MOST - len(others)]
    if not found and chronicle.breaks and chronicle.contacts.fights and winner is not None:
        return ["No flank was turned, and no reserve told. It was decided face to face."]
    return [f"{capital(point.text)}." for point in sorted(told + others)]


class _Finder:
    """Groups go by their numbers, and moments by their frames."""

    def __init__(self, chronicle: Chronicle) -> None:
        self._chronicle, self._contacts = chronicle, chronicle.contacts
        self._teller, self._recording = Teller(chronicle), chronicle.recording
        self._ticks, self._sizes = self._recording.header.ticks, chronicle.greatest
        self._sides = [side for side, _ in chronicle.groups]
        armies = chronicle.standing.max(axis=0)
        self._weighty = {
            group
            for group, side in enumerate(self._sides)
            if side < self._recording.armies and self._sizes[group] >= _SLIGHT_SHARE * armies[side]
        }
        self._fights = {
            (by, on): fight
            for (by, on), fight in self._contacts.fights.items()
            if on in self._weighty and self._sides[by] < self._recording.armies
        }

    def all(self) -> Iterator[TurningPoint]:
        blows = self._telling_blows()
        yield from (self._blow(blow) for blow in blows)
        yield from self._reserves(but={blow.by for blow in blows})
        yield from self._feints()
        yield from self._ground_given()
        yield from self._slopes()
        yield from self._narrows()

    def _telling_blows(self) -> list[Blow]:
        """The first on each group that then broke, taking a blow of its own before a wrap."""
        first: dict[int, Blow] = {}
        for blow in sorted(self._contacts.blows.values(), key=lambda b: (b.wrapped, b.tick)):
            if (blow.by, blow.on) in self._fights and self._beat(blow.by, blow.on, blow.tick):
                first.setdefault(blow.on, blow)
        return list(first.values())

    def _blow(self, blow: Blow) -> TurningPoint:
        by, on, where = self._name(blow.by), self._name(blow.on), ("flank", "rear")[blow.rear]
        deed = f"{by} struck {on} in the {where}"
        is_first = blow.on == next(foe for group, foe in self._contacts.fights if group == blow.by)
        if blow.wrapped:
            deed = f"{by} lapped round the {where} of {on}"
        elif is_first and self._waited(blow.by) >= _HELD_BACK_S:
            deed = f"{by}, held back until then, struck {on} in the {where}"
        it, seconds = "they" if on.endswith("s") else "it", self._broke(blow.on, blow.tick)
        text = f"{deed} at {when(blow.tick)}, and {it} broke in {seconds} s"
        weight = int(self._sizes[blow.on]) // (1 + blow.wrapped)
        return TurningPoint(blow.tick, self._sides[blow.by], weight, text)

    def _reserves(self, but: set[int]) -> Iterator[TurningPoint]:
        centres, before = self._contacts.centres, self._frames_after(-_HELD_BACK_S)
        for (by, on), fight in self._fights.items():
            index, tick, waited = fight.first, self._ticks[fight.first], self._waited(by)
            if by in but or by not in self._weighty or waited < _HELD_BACK_S:
                continue
            but = but | {by}
            went_in = _length(centres[index, by] - centres[before[index], by]) > _STILL_M
            seconds = self._beat(by, on, tick)
            if seconds and went_in and self._contacts.unbroken[index, on]:
                text = (
                    f"{self._name(by)} went in fresh at {when(tick)}, {waited} s after the lines "
                    f"met, and {self._name(on)} broke in {seconds} s"
                )
                yield TurningPoint(tick, self._sides[by], int(self._sizes[on]), text)

    def _feints(self) -> Iterator[TurningPoint]:
        """Groups that stood, were shown a flight, left their ground after it, and broke."""
        centres = self._contacts.centres
        before, after = self._frames_after(-_STILL_S), self._frames_after(_CHASE_S)
        for chaser in sorted(self._weighty):
            track = centres[:, chaser]
            stood = _length(track - track[before]) <= _STILL_M
            left = stood & (_length(track[after] - track) >= _CHASE_M)
            left &= self._contacts.unbroken[after, chaser]
            for index in np.flatnonzero(left & ~np.roll(left, -1)).tolist():
                bait = self._bait(chaser, int(before[index]), index, int(after[index]))
                tick = self._ticks[index]
                seconds = self._broke(chaser, tick, 2 * _TELLS_S)
                if bait is not None and seconds is not None:
                    end = self._recording.index_at(tick + seconds * TICKS_PER_SECOND)
                    metres = np.nanmax(_length(track[index : end + 1] - track[index]))
                    text = (
                        f"{self._name(bait)} feigned flight at {when(tick)}, and drew "
                        f"{self._name(chaser)} {metres:.0f} m out of position"
                    )
                    yield TurningPoint(tick, self._sides[bait], 2 * int(self._sizes[chaser]), text)
                    break

    def _bait(self, chaser: int, before: int, start: int, end: int) -> int | None:
        """The nearest enemy who had come up to it, and then made off ahead of it, unbroken."""
        contacts, centres = self._contacts, self._contacts.centres
        way = centres[end, chaser] - centres[start, chaser]
        along = (centres[: end + 1] - centres[start, chaser]) @ (way / _length(way))
        nearest = np.fmin.reduce(along[before:], axis=0)
        gaps = _length(centres[start] - centres[start, chaser])
        fits = (along[end] - nearest >= _CHASE_M) & (gaps <= _BAIT_M) & (nearest > 0)
        fits &= np.fmax.reduce(along[: start + 1], axis=0) - nearest >= _CHASE_M
        fits &= contacts.unbroken[before : end + 1].all(axis=0)
        fits &= (contacts.fighting[start : end + 1] > 0).mean(axis=0) < 0.5  # or it was pushed
        sides = np.array(self._sides)
        fits &= (sides != sides[chaser]) & (sides < self._recording.armies)
        return int(np.where(fits, gaps, np.inf).argmin()) if fits.any() else None

    def _ground_given(self) -> Iterator[TurningPoint]:
        """Groups that went back under blows: a long way in order, or until they broke."""
        centres, winner = self._contacts.centres, self._recording.header.winner
        told: set[int] = set()
        for (by, on), fight in self._fights.items():
            start, end = fight.first, min(fight.last, self._end_of_stand(on, fight.first))
            way = centres[start, on] - centres[start, by]
            metres = float((centres[end, on] - centres[start, on]) @ way) / max(1, np.hypot(*way))
            tick, seconds = self._ticks[start], _seconds(self._ticks[end] - self._ticks[start])
            if on in told or by not in self._weighty or not fight.frontal:
                continue
            if metres >= _YIELDED_M and winner == self._sides[on]:
                told.add(on)
                text = (
                    f"{self._name(on)} gave {metres:.0f} m of ground from {when(tick)}, and kept "
                    f"{self._name(by)} at blows for {seconds} s"
                )
                yield TurningPoint(tick, self._sides[on], int(self._sizes[by]), text)
            elif metres >= _DRIVEN_M and self._broke(on, self._ticks[end], _CHASE_S) is not None:
                told.add(on)
                text = (
                    f"{self._name(by)} drove {self._name(on)} back {metres:.0f} m in {seconds} s, "
                    f"from {when(tick)} until the break"
                )
                yield TurningPoint(tick, self._sides[by], int(self._sizes[on]) // 3, text)

    def _end_of_stand(self, group: int, start: int) -> int:
        """The last frame of a fight in which a group was still at blows and unbroken."""
        last = start
        for index in range(start, len(self._ticks)):
            paused = _seconds(self._ticks[index] - self._ticks[last])
            if paused > _LULL_S or not self._contacts.unbroken[index, group]:
                break
            last = index if self._contacts.fighting[index, group] else last
        return last

    def _slopes(self) -> Iterator[TurningPoint]:
        """For each army, the largest of its groups that fought uphill and broke."""
        heights, told = self._recording.frame(0).grid("elevation"), set()
        frontal = [pair for pair, fight in self._fights.items() if fight.frontal]
        for by, on in sorted(frontal, key=lambda pair: -self._sizes[list(pair)].sum()):
            index = self._fights[by, on].first
            upper, lower = self._contacts.centres[index, [by, on]]
            way = (upper - lower) / max(1, _length(upper - lower)) * _SLOPE_M
            ends = (upper + lower) / 2 + np.array([way, -way])
            xs, ys = np.clip(ends, 0, np.array(heights.shape[::-1]) - 1).astype(int).T
            slope = float(np.subtract(*heights[ys, xs].tolist())) / 10 / (2 * _SLOPE_M)
            tick = self._ticks[index]
            seconds = self._beat(by, on, tick, 2 * _TELLS_S)
            if slope >= _SLOPE and seconds is not None and self._sides[on] not in told:
                told.add(self._sides[on])
                text = (
                    f"{self._name(by)} had the high ground: {self._name(on)} fought up a slope "
                    f"of one in {1 / slope:.0f} from {when(tick)}, and broke in {seconds} s"
                )
                yield TurningPoint(tick, self._sides[by], 2 * int(self._sizes[on]), text)

    def _narrows(self) -> Iterator[TurningPoint]:
        """Tells if the loser had the numbers, and no room to use them."""
        winner, loser = self._recording.header.winner, self._chronicle.worse_off
        if winner is None or winner == loser or not self._fights:
            return
        few, many = self._chronicle.standing.max(axis=0)[[winner, loser]].tolist()
        most = self._contacts.fighting[:, np.array(self._sides) == loser].sum(axis=1).max()
        if many >= _ODDS * few and 0 < most <= _CRAMPED_SHARE * many:
            text = (
                f"{self._teller.whose(loser)} numbers never told: of {many:,} men against "
                f"{few:,}, no more than {most:,} were ever at blows at once"
            )
            yield TurningPoint(min(self._chronicle.fought.values()), winner, few, text)

    def _name(self, group: int) -> str:
        return self._teller.name(*self._chronicle.groups[group])

    def _waited(self, group: int) -> int:
        """Seconds from when its army was fairly engaged until it came to blows itself."""
        fought, key = self._chronicle.fought, self._chronicle.groups[group]
        men, army = 0, self._chronicle.standing[:, key[0]].max()
        for other, tick in fought.items():  # which is in order of time
            men += self._sizes[self._chronicle.groups.index(other)] * (other[0] == key[0])
            if key in fought and men >= _ENGAGED_SHARE * army:
                return _seconds(fought[key] - tick)
        return 0

    def _beat(self, by: int, on: int, since: int, within: int = _TELLS_S) -> int | None:
        """As `_broke`, but only if the other was still at it."""
        seconds = self._broke(on, since, within)
        lasted = _seconds(self._ticks[self._fights[by, on].last] - since)
        return seconds if seconds and seconds <= lasted + _STILL_AT_IT_S else None

    def _broke(self, group: int, since: int, within: int = _TELLS_S) -> int | None:
        """Seconds from a tick until a group broke, if it did within a time."""
        wanted = ("break", *self._chronicle.groups[group])
        for moment in self._chronicle.moments:
            seconds = _seconds(moment.tick - since)
            if (moment.kind, moment.side, moment.group) == wanted and 0 <= seconds <= within:
                return max(1, seconds)
        return None

    def _frames_after(self, seconds: int) -> np.ndarray:
        """For each frame, the one that is so much later, or else the first or the last."""
        ticks = np.array(self._ticks)
        return np.minimum(ticks.searchsorted(ticks + seconds * TICKS_PER_SECOND), len(ticks) - 1)


def _length(vectors: np.ndarray) -> np.ndarray:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def _seconds(ticks: int) -> int:
    return ticks // TICKS_PER_SECOND
