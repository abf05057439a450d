"""Both armies as a general pictures them from one View: who stands where, and who is the line."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from command.base.compass import Point, distance
from command.general.estimates.forecast import Forecaster
from command.general.estimates.geometry import CONTACT, Frame, bearing, centre, towards
from command.general.estimates.nearby import Nearby
from command.general.estimates.presumed import presumed
from command.general.estimates.unit import Unit, enemy_unit, men_in, own_unit
from command.general.memory import GeneralMemory
from command.knowledge.view import View
from command.rules.rules import Rules

_OF_THE_LINE = ("reserve", "line", "line_men", "centre", "frame", "line_gap", "advancing")


class Forces:
    def __init__(
        self, view: View, rules: Rules, memory: GeneralMemory, forecaster: Forecaster
    ) -> None:
        self.view = view
        self.now = view.time
        self.ground = view.ground
        self.rules = rules
        self.news, self.judgement = rules.news, rules.judgement
        self.memory = memory
        self.forecaster = forecaster
        self._opponents: dict[Unit, list[Unit]] = {}

    @cached_property
    def groups(self) -> dict[str, Unit]:
        """His own groups that still exist, each where he estimates that it now is."""
        matchups = self.forecaster.matchups
        units = (own_unit(g, matchups, self.now) for g in self.view.groups if g.morale != "gone")
        return {unit.name: self._brought_up_to_date(unit) for unit in units if unit.count > 0}

    @cached_property
    def army(self) -> list[Unit]:
        """His groups that are not routing."""
        return [unit for unit in self.groups.values() if unit.standing]

    @cached_property
    def at_hand(self) -> list[Unit]:
        """His standing groups, but for those that are away on their own."""
        return [unit for unit in self.army if unit.name not in self.memory.away] or self.army

    @cached_property
    def sighted(self) -> dict[str, Unit]:
        """Enemy groups, routers included, that may still be near where they were last known."""
        matchups, missing = self.forecaster.matchups, self.memory.missing
        return {
            s.name: enemy_unit(s, matchups, self.now)
            for s in self.memory.sightings.values()
            if s.morale != "gone" and s.count > 0 and s.time > missing.get(s.name, -1)
        }

    @cached_property
    def foes(self) -> list[Unit]:
        """The known enemy groups that stand. Far-off remnants count only if there is no more."""
        standing, most = [u for u in self.sighted.values() if u.standing], self.memory.most_seen
        foes = [
            unit
            for unit in standing
            if unit.count >= self.judgement.remnant_share * most.get(unit.name, 0)
            or self.near_army.within(unit.bounds, self.judgement.near_m)
        ]
        kind = self.forecaster.matchups.kind
        riders_only = all(kind(each.troops).mounted for each in self.memory.sightings.values())
        early = self.now < 2 * self.judgement.early_share * self.view.duration
        return foes if foes or (riders_only and early) else standing

    @cached_property
    def whole_enemy(self) -> list[Unit]:
        """His foes, and those whom he supposes to be with them unseen."""
        if not self.foes:
            return []
        matchups, frame = self.forecaster.matchups, Frame(self.enemy_centre, self.frame.facing)
        seen = [enemy_unit(each, matchups, self.now) for each in self.memory.sightings.values()]
        unseen = presumed(self.army, seen, self.enemy_line, frame, self.rules)
        return self.foes + [each for each in unseen if each.shoots or not self.memory.contact_time]

    @cached_property
    def line(self) -> Sequence[Unit]:
        committed = [unit for unit in self.army if unit not in self.reserve]
        return main_body(committed or self.army, self.judgement.line_share)

    @cached_property
    def reserve(self) -> list[Unit]:
        return [unit for unit in self.army if unit.name in self.memory.reserve]

    def hold_back(self, units: Sequence[Unit]) -> None:
        """Makes these the reserve, and so the rest of the foot the line."""
        self.memory.reserve = [unit.name for unit in units]
        for judgement in _OF_THE_LINE:
            vars(self).pop(judgement, None)

    @cached_property
    def line_men(self) -> int:
        return men_in(self.line)

    @cached_property
    def advancing(self) -> list[Unit]:
        """Those of the line who are marching into the enemy."""
        errands = self.memory.errands
        return [u for u in self.line if u.name in errands and errands[u.name].step.onset]

    @cached_property
    def enemy_line(self) -> Sequence[Unit]:
        return main_body(self.foes, self.judgement.line_share)

    @cached_property
    def enemy_width(self) -> float:
        """Metres from end to end of his foot, seen or supposed."""
        frame, line = self.frame, main_body(self.whole_enemy, self.judgement.line_share)
        ends = [
            frame.right(f.at) + hand * frame.half_width(f.bounds) for f in line for hand in (-1, 1)
        ]
        return max(ends, default=0) - min(ends, default=0)

    @cached_property
    def enemy_archers(self) -> list[Unit]:
        """Those he knows of. Until he has seen some, he assumes archers like his own."""
        if any(sighting.kind.range for sighting in self.sighted.values()) or not self.foes:
            return [foe for foe in self.foes if foe.shoots]
        unseen = men_in(self.army) - sum(e.count for e in self.view.enemies)
        ours = [unit for unit in self.army if unit.kind.range]
        if not ours or unseen < self.news.unseen_archers_share * men_in(self.army):
            return []
        place = Frame(self.enemy_centre, self.frame.facing).place(15, 0)
        return [replace(unit, friend=False, at=place, arrows=30) for unit in ours]

    @cached_property
    def engaged_foes(self) -> list[Unit]:
        return [foe for foe in self.foes if self.opponents_of(foe)]

    @cached_property
    def slowest_foe_speed(self) -> float:
        return min((foe.kind.speed for foe in self.foes), default=0.0)

    @cached_property
    def near_army(self) -> Nearby[Unit]:
        return Nearby(self.army)

    @cached_property
    def near_foes(self) -> Nearby[Unit]:
        return Nearby(self.foes)

    @cached_property
    def near_whole_enemy(self) -> Nearby[Unit]:
        return Nearby(self.whole_enemy)

    @cached_property
    def near_enemy_line(self) -> Nearby[Unit]:
        return Nearby(self.enemy_line)

    @cached_property
    def centre(self) -> Point:
        return centre(self.line) if self.army else self.view.at

    @cached_property
    def enemy_centre(self) -> Point:
        if self.foes:
            return centre(self.enemy_line)
        return self.ground.width // 2, self.ground.height // 2

    @cached_property
    def frame(self) -> Frame:
        """Centred on his main body, and facing the enemy's.

        An army does not turn for a small angle, and faces a diagonal only if the enemy does.
        """
        facing = self.memory.facing
        kept = Frame(self.centre, self.view.groups[0].facing if facing is None else facing)
        slack = (
            self.judgement.close_turn_times
            if self.line_gap < self.judgement.quarters_m
            else self.judgement.turn_times
        )
        if abs(kept.right(self.enemy_centre)) <= slack * kept.ahead(self.enemy_centre):
            return kept
        way = bearing(self.centre, self.enemy_centre)
        if way % 2 == 0 or any(foe.facing == (way + 4) % 8 for foe in self.enemy_line):
            return Frame(self.centre, way)
        square = (Frame(self.centre, (way + turn) % 8) for turn in (-1, 1))
        return max(
            square,
            key=lambda f: (
                f.ahead(self.enemy_centre) * (self.judgement.same_way_times if f == kept else 1.0)
            ),
        )

    @cached_property
    def line_gap(self) -> float:
        """The narrowest gap between the two main bodies."""
        return min((self.near_enemy_line.least_gap(u.bounds) for u in self.line), default=1e6)

    @cached_property
    def separation(self) -> float:
        """The narrowest gap between the armies, leaving out scouts."""
        ours = [
            u for u in self.at_hand if self.memory.behaviours.get(u.name) != "scout"
        ] or self.army
        return min((self.near_foes.least_gap(unit.bounds) for unit in ours), default=1e6)

    def opponents_of(self, unit: Unit) -> list[Unit]:
        """The groups of the other side that this one is fighting hand to hand."""
        if unit not in self._opponents:
            near = (self.near_foes if unit.friend else self.near_army).within(unit.bounds, CONTACT)
            self._opponents[unit] = [o for o in near if "fighting" in (unit.activity, o.activity)]
        return self._opponents[unit]

    def _brought_up_to_date(self, unit: Unit) -> Unit:
        """Corrects a report: for men out of sight, and for the march since it was made."""
        unit.count = max(unit.count, self.memory.strengths.get(unit.name, 0))
        errand = self.memory.errands.get(unit.name)
        if unit.age < self.news.reckon_s or not errand or errand.sent is None or not errand.step.to:
            return unit
        if unit.activity == "fighting" or not unit.standing:
            return unit
        if errand.step.plan:
            plans = (plan for plan in self.view.plans if plan.group == unit.name and plan.step >= 0)
            return _moved(unit, next((plan.at for plan in plans), unit.at))
        marched = (
            max(0.0, min(unit.age, self.now - errand.due)) * unit.kind.speed * self.news.pace_share
        )
        return _moved(
            unit, towards(unit.at, errand.step.to, min(marched, distance(unit.at, errand.step.to)))
        )


def _moved(unit: Unit, to: Point) -> Unit:
    dx, dy = to[0] - unit.at[0], to[1] - unit.at[1]
    left, top, right, bottom = unit.bounds
    unit.at, unit.bounds = to, (left + dx, top + dy, right + dx, bottom + dy)
    return unit


def main_body(units: Sequence[Unit], least_share: float) -> Sequence[Unit]:
    """The foot who fight hand to hand, if they are a real part of the army."""
    line = [unit for unit in units if not unit.kind.mounted and not unit.shoots]
    return line if line and men_in(line) >= least_share * men_in(units) else units
