"""The general's reading of one View. Each judgement is made only when something asks for it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar, cast

from command.base.compass import Point, distance
from command.general.assessment.forces import Forces
from command.general.estimates.control import ControlMap, control_between
from command.general.estimates.forecast import Forecaster
from command.general.estimates.geometry import Frame, gap
from command.general.estimates.land import (
    Barrier,
    barrier_between,
    height_at,
    line_run,
    standing_room,
)
from command.general.estimates.nearby import Nearby
from command.general.estimates.search import SearchMap
from command.general.estimates.unit import Unit, men_in
from command.general.estimates.ways import Course, Going, Ways
from command.general.memory import Errand, GeneralMemory, Verb
from command.knowledge.facts import Facts
from command.knowledge.view import Aim, View
from command.rules.rules import Rules

Condition = Callable[["Situation"], object]
Found = TypeVar("Found")


class Situation(Forces):
    def __init__(
        self,
        view: View,
        rules: Rules,
        skills: frozenset[str],
        conditions: Mapping[str, Condition],
        memory: GeneralMemory,
        forecaster: Forecaster,
        facts: Facts,
    ) -> None:
        super().__init__(view, rules, memory, forecaster)
        self.tuning, self.timing = rules.general, rules.timing
        self.delivery, self.own_post = rules.delivery, rules.own_post
        self.marches, self.targeting, self.rounds = rules.marches, rules.targeting, rules.rounds
        self.attack, self.defence, self.line_rules = rules.attack, rules.defence, rules.battle_line
        self.signalled: list[str] = []  # groups for which to sound the horn that they wait for
        self.at_council = False  # his orders go straight to his lieutenants
        self._skills = skills
        self._conditions = conditions
        self._facts = facts
        self._truths: dict[str, bool] = {}
        self._found: dict[object, object] = {}
        self._courses: dict[tuple[bool, bool], Course] = {}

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

    def once(self, find: Callable[["Situation", Unit], Found], unit: Unit) -> Found:
        """A costly search for a group, made only the first time that it is asked for."""
        if (find, unit) not in self._found:
            self._found[find, unit] = find(self, unit)
        return cast(Found, self._found[find, unit])

    def forget_conditions(self) -> None:
        """Call after changing the memory that conditions read."""
        self._truths.clear()

    @cached_property
    def quarry(self) -> Nearby[Unit]:
        """The foes whom his men may be sent against: at a defended place, only those near it."""
        if not (place := self.defended):
            return self.near_foes
        leash = self.targeting.leash_m
        return Nearby([foe for foe in self.foes if distance(foe.at, place) < leash + foe.radius])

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
    def intruders(self) -> list[Unit]:
        """Enemy riders on ground that he controls, where their own army cannot help them."""
        if not self.knows("control map") or not self.holds("riders_at_large"):
            return []
        riders = (f for f in self.foes if f.kind.mounted and f.age < self.news.fresh_s)
        return [f for f in riders if self.control.threat(f.at) < self.targeting.intruder_share]

    @cached_property
    def search(self) -> SearchMap:
        return SearchMap(self.ground, self.rules.search, self.memory.searched)

    def ways(self, unit: Unit, clear: bool = True) -> Ways:
        """`clear`: of both armies, and not only of bad ground."""
        key = unit.kind.mounted, clear
        if key not in self._courses:
            self._courses[key] = self._course(*key)
        return Ways(self._courses[key], unit, self.rules)

    def _course(self, mounted: bool, clear: bool) -> Course:
        going = Going(self.ground, mounted, self.rules)
        if not clear:
            return Course(going, (), None, self.rules)
        # Riders are left out: the way may be their own, and they are soon gone in any case.
        obstacles = [*self.whole_enemy, *(unit for unit in self.army if not unit.kind.mounted)]
        if self.holds("enemy_coming"):
            obstacles += map(self._swept, self.enemy_line)
        control = self.control if self.knows("control map") else None
        return Course(going, obstacles, control, self.rules)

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

    def in_bowshot(self, archers: Unit, place: Point, margin: float = 0) -> bool:
        drop = height_at(self.ground, archers.at) - height_at(self.ground, place)
        reach = archers.kind.range + max(0.0, drop) * self.rules.missile.height_times
        return bool(distance(archers.at, place) < reach + margin)

    def room(self, point: Point) -> Point:
        return standing_room(self.ground, point)
