"""The general's reading of one View. Each judgement is made only when something asks for it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from command.base.compass import Point, distance
from command.general.estimates.control import ControlMap, control_between
from command.general.estimates.forecast import Forecaster
from command.general.estimates.geometry import CONTACT, Frame, bearing, centre, gap, towards
from command.general.estimates.land import (
    Barrier,
    barrier_between,
    height_at,
    line_run,
    standing_room,
)
from command.general.estimates.nearby import Nearby
from command.general.estimates.presumed import presumed
from command.general.estimates.search import SearchMap
from command.general.estimates.unit import Unit, enemy_unit, men_in, own_unit
from command.general.estimates.ways import Going, Ways
from command.general.memory import Errand, GeneralMemory, Verb
from command.knowledge.facts import Facts
from command.knowledge.view import Aim, View
from command.rules.rules import Rules


class Situation:
    def __init__(
        self,
        view: View,
        rules: Rules,
        skills: frozenset[str],
        conditions: Mapping[str, Callable[["Situation"], object]],
        memory: GeneralMemory,
        forecaster: Forecaster,
        facts: Facts,
    ) -> None:
        self.view = view
        self.now = view.time
        self.ground = view.ground
        self.rules = rules
        self.tuning = rules.general
        self.news, self.judgement, self.timing = rules.news, rules.judgement, rules.timing
        self.delivery, self.own_post = rules.delivery, rules.own_post
        self.marches, self.targeting, self.turning = rules.marches, rules.targeting, rules.turning
        self.attack, self.defence, self.line_rules = rules.attack, rules.defence, rules.battle_line
        self.rounds = rules.rounds
        self.memory = memory
        self.signalled: list[str] = []  # groups for which to sound the horn that they wait for
        self.at_council = False  # his orders go straight to his lieutenants
        self.forecaster = forecaster
        self._skills = skills
        self._conditions = conditions
        self._facts = facts
        self._truths: dict[str, bool] = {}
        self._opponents: dict[Unit, list[Unit]] = {}
        self._going: dict[bool, Going] = {}

    def knows(self, skill: str) -> bool:
        return skill in self._skills

    def holds(self, condition: str) -> bool:
        """Whether a condition such as `a and not b` is true. The empty one always is."""
        for term in condition.split(" and ") if condition else ():
            name = term.removeprefix("not ")
            if name not in self._truths:
                self._truths[name] = bool(self._conditions[name](self))
            if self._truths[name] != (name == term):
                return False
        return True

    def forget_conditions(self) -> None:
        """Call after changing the memory that conditions read."""
        self._truths.clear()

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
    def enemy_width(self) -> float:
        """Metres from end to end of his foot, seen or supposed."""
        frame, line = self.frame, main_body(self.whole_enemy, self.judgement.line_share)
        ends = [
            frame.right(f.at) + hand * frame.half_width(f.bounds) for f in line for hand in (-1, 1)
        ]
        return max(ends, default=0) - min(ends, default=0)

    @cached_property
    def near_whole_enemy(self) -> Nearby[Unit]:
        return Nearby(self.whole_enemy)

    @cached_property
    def at_hand(self) -> list[Unit]:
        """His standing groups, but for those that are away on their own."""
        return [unit for unit in self.army if unit.name not in self.memory.away] or self.army

    @cached_property
    def near_army(self) -> Nearby[Unit]:
        return Nearby(self.army)

    @cached_property
    def near_foes(self) -> Nearby[Unit]:
        return Nearby(self.foes)

    @cached_property
    def near_enemy_line(self) -> Nearby[Unit]:
        return Nearby(self.enemy_line)

    @cached_property
    def quarry(self) -> Nearby[Unit]:
        """The foes whom his men may be sent against: at a defended place, only those near it."""
        if not (place := self.defended):
            return self.near_foes
        leash = self.targeting.leash_m
        return Nearby([foe for foe in self.foes if distance(foe.at, place) < leash + foe.radius])

    @cached_property
    def engaged_foes(self) -> list[Unit]:
        return [foe for foe in self.foes if self.opponents_of(foe)]

    @cached_property
    def advancing(self) -> list[Unit]:
        """Those of the line who are marching into the enemy."""
        errands = self.memory.errands
        return [u for u in self.line if u.name in errands and errands[u.name].step.onset]

    @cached_property
    def slowest_foe_speed(self) -> float:
        return min((foe.kind.speed for foe in self.foes), default=0.0)

    @cached_property
    def line_men(self) -> int:
        return men_in(self.line)

    @cached_property
    def line(self) -> Sequence[Unit]:
        return main_body(
            [unit for unit in self.army if unit not in self.reserve], self.judgement.line_share
        )

    @cached_property
    def reserve(self) -> list[Unit]:
        return [unit for unit in self.army if unit.name in self.memory.reserve]

    def hold_back(self, units: Sequence[Unit]) -> None:
        """Makes these the reserve, and so the rest of the foot the line."""
        self.memory.reserve = [unit.name for unit in units]
        for judgement in (
            "reserve",
            "line",
            "line_men",
            "centre",
            "frame",
            "line_gap",
            "advancing",
        ):
            vars(self).pop(judgement, None)

    @cached_property
    def enemy_line(self) -> Sequence[Unit]:
        return main_body(self.foes, self.judgement.line_share)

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

    @cached_property
    def odds(self) -> float:
        return self.forecaster.balance(self.army, self.foes)

    @cached_property
    def outshot(self) -> bool:
        """Whether enemy archers are doing more harm than ours, so that waiting loses."""
        if (
            self.now - self.memory.galled_time > self.news.lately_s
            or self.now - self.memory.coming_time < self.judgement.unprovoked_s
        ):
            return False
        shooting = men_in(unit for unit in self.army if unit.activity == "shooting")
        return men_in(self.enemy_archers) > self.judgement.outshot_share * shooting

    @cached_property
    def needed_odds(self) -> float:
        """The least odds at which he attacks. They fall the longer nothing happens."""
        if not self.knows("forecast"):
            return 0.0
        since = max(self.memory.contact_time, min(self.memory.busy_time, self.memory.phase_time))
        idle = (self.now - since) / max(self.tuning.stalemate_s, 1)
        late = self.now / self.view.duration
        easing = (
            max(0.0, idle - 0.5) * self.judgement.idle_easing_share
            + max(0.0, late - self.judgement.early_share) * self.judgement.late_easing_times
        )
        if self.outshot:
            easing += self.judgement.outshot_easing_share
        return float(self.tuning.battle_times * max(0.0, 1 - easing))

    @cached_property
    def goal(self) -> Aim | None:
        """An objective that he must march to."""
        kinds = ("take", "break_out", "escort")
        return next((aim for aim in self.view.aims if aim.kind in kinds and aim.at), None)

    @cached_property
    def defended(self) -> Point | None:
        """The place that he must defend, if any. If he need only survive, it is where he began."""
        for aim in self.view.aims:
            if aim.kind in ("hold", "survive"):
                return aim.at or self.memory.home
        return None

    @cached_property
    def barrier(self) -> Barrier | None:
        """Water or a wall between him and where he is going."""
        end = self.goal.at if self.goal and self.goal.at else self.enemy_centre
        return barrier_between(self.ground, self.centre, end)

    @cached_property
    def open_run(self) -> float:
        """Metres that his line can go straight ahead, before water, rock or bog breaks it up."""
        if not self.knows("form a bridgehead") or self.goal or self.defended:
            return 1e6
        far = distance(self.centre, self.enemy_centre) - self.attack.dress_m
        half = self.line_men / max(1, self.tuning.ranks) / 2
        run = line_run(self.ground, self.frame, far, half, self.attack.bog_m)
        return run if run < far - 1 else 1e6

    @cached_property
    def control(self) -> ControlMap:
        control = control_between(
            self.army, self.whole_enemy, self.ground, self.rules, self.memory.owners
        )
        self.memory.owners = control.packed_owners()
        return control

    @cached_property
    def search(self) -> SearchMap:
        return SearchMap(self.ground, self.rules.search, self.memory.searched)

    def ways(self, unit: Unit, clear: bool = True) -> Ways:
        """`clear`: of both armies, and not only of bad ground."""
        mounted = unit.kind.mounted
        if mounted not in self._going:
            self._going[mounted] = Going(self.ground, mounted, self.rules)
        if not clear:
            return Ways(self._going[mounted], unit, (), None, self.rules)
        obstacles = [*self.whole_enemy, *(other for other in self.army if other is not unit)]
        if self.holds("enemy_coming"):
            obstacles += map(self._swept, self.enemy_line)
        control = self.control if self.knows("control map") else None
        return Ways(self._going[mounted], unit, obstacles, control, self.rules)

    def _swept(self, foe: Unit) -> Unit:
        """An enemy, stretched over the ground that he will cross on his way to our line."""
        x, y = Frame((0, 0), self.frame.facing).place(-max(0, self.frame.ahead(foe.at)), 0)
        left, top, right, bottom = foe.bounds
        box = left + min(x, 0), top + min(y, 0), right + max(x, 0), bottom + max(y, 0)
        return replace(foe, bounds=box, activity="fighting")

    def counters(self, unit: Unit, other: Unit) -> bool:
        """Whether he knows that the first has the better of the second, beyond their worth."""
        return self.knows("counters") and other.kind.name in self._facts.countered_by(
            unit.kind.name
        )

    def give(self, errand: Errand) -> None:
        """Makes it the group's errand in place of any other."""
        name, sent = errand.step.group, self._sent_against
        if (old := self.memory.errands.get(name)) and old.step.enemy:
            sent[old.step.enemy].remove(name)
        if errand.step.enemy:
            sent.setdefault(errand.step.enemy, []).append(name)
        self.memory.errands[name] = errand

    def sent_against(self, foe: Unit) -> list[Unit]:
        """His standing groups whose errand is to fight that enemy."""
        units = (self.groups.get(name) for name in self._sent_against.get(foe.name, ()))
        return [unit for unit in units if unit and unit.standing]

    @cached_property
    def _sent_against(self) -> dict[str, list[str]]:
        sent: dict[str, list[str]] = {}
        for name, errand in self.memory.errands.items():
            if errand.step.enemy:
                sent.setdefault(errand.step.enemy, []).append(name)
        return sent

    @cached_property
    def within_relay(self) -> set[str]:
        """The groups that a shout should reach, passed from one to the next."""
        rules = self.delivery
        carries = {
            "holding": rules.holding_relay_m,
            "shooting": rules.shooting_relay_m,
            "marching": rules.marching_relay_m,
            "withdrawing": rules.marching_relay_m,
            "charging": rules.charging_relay_m,
        }
        earshot = self.view.voice * rules.earshot_share
        speakers = self.near_army.within((*self.view.at, *self.view.at), earshot)
        reached = {unit.name for unit in speakers}
        for speaker in speakers:  # grows as it is walked
            for unit in self.near_army.within(speaker.bounds, carries.get(speaker.activity, 0)):
                if unit.name in reached:
                    continue
                if gap(speaker.bounds, unit.bounds) < carries.get(unit.activity, 0):
                    reached.add(unit.name)
                    speakers.append(unit)
        return reached

    def was_told_to(self, unit: Unit, *verbs: Verb) -> bool:
        errand = self.memory.errands.get(unit.name)
        return errand is not None and errand.step.verb in verbs

    def forecast(
        self, attackers: Sequence[Unit], defenders: Sequence[Unit], flankers: Sequence[Unit] = ()
    ) -> float:
        return self.forecaster.odds(attackers, defenders, self.ground, flankers)

    def opponents_of(self, unit: Unit) -> list[Unit]:
        """The groups of the other side that this one is fighting hand to hand."""
        if unit not in self._opponents:
            near = (self.near_foes if unit.friend else self.near_army).within(unit.bounds, CONTACT)
            self._opponents[unit] = [o for o in near if "fighting" in (unit.activity, o.activity)]
        return self._opponents[unit]

    def in_bowshot(self, archers: Unit, place: Point, margin: float = 0) -> bool:
        drop = height_at(self.ground, archers.at) - height_at(self.ground, place)
        reach = archers.kind.range + max(0.0, drop) * self.rules.missile.height_times
        return bool(distance(archers.at, place) < reach + margin)

    def room(self, point: Point) -> Point:
        return standing_room(self.ground, point)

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
