"""Judges a plan's conditions, by what its lieutenant sees, hears and has been told."""

from functools import cached_property

from command.base.frozen import amended
from command.battle.belief import reports
from command.battle.belief.lieutenant_news import cues_round
from command.battle.belief.lieutenant_view import view_of
from command.battle.state.battle_state import BattleState, Tallies
from command.battle.state.groups import Group
from command.general.behaviour.memory import LieutenantMemory
from command.general.behaviour.senses import Senses
from command.general.estimates.forecast import Forecaster
from command.general.estimates.geometry import CONTACT, gap, gap_to
from command.knowledge.view import GroupReport, Sighting, View
from command.orders.conditions import Condition, Nearby, Test
from command.rules.units import TICKS_PER_SECOND, to_ticks
from command.sim.state.codes import NEWS_TICKS


class Outlook:
    """One look round by a lieutenant, taken only if something asks for it."""

    def __init__(self, state: BattleState, group: Group) -> None:
        self._state, self._group = state, group

    @cached_property
    def _look(self) -> tuple[View, dict[int, Sighting]] | None:
        state, group = self._state, self._group
        return view_of(state, group, self._seen) if group.id in self._seen else None

    @cached_property
    def _seen(self) -> Tallies:
        state, leader = self._state, self._group.leader
        return reports.look_round(state, leader) if state.is_on_field(leader) else {}

    @property
    def enemies(self) -> dict[int, Sighting]:
        """The latest that he has of each."""
        return self._group.told.enemies | (self._look[1] if self._look else {})

    @property
    def friends(self) -> dict[int, GroupReport]:
        """The latest that he has of each, which he also keeps in mind."""
        state, told = self._state, self._group.told.groups
        numbers = {each.name: each.id for each in state.groups_of(state.side_of(self._group.id))}
        told |= {numbers[each.name]: each for each in (self._look[0].groups if self._look else ())}
        return told

    def holds(self, condition: Condition) -> bool:
        if not any(all(map(self._may_pass, option)) for option in condition):
            return False
        return self._senses is not None and self._senses.judge(condition)[0]

    def _may_pass(self, test: Test) -> bool:
        """False if it asks for an enemy of whom there is no sign. That spares him a closer look."""
        sense, state = test.sense, self._state
        if not (test.wanted and isinstance(sense, Nearby) and not sense.friend):
            return True
        if (own := self._seen.get(self._group.id)) is None:
            return False
        box, side = (own.left, own.top, own.right, own.bottom), state.side_of(self._group.id)
        riders, coming = "riders" in sense.qualities, "coming" in sense.qualities
        known = [
            (t.troop, (t.left, t.top, t.right, t.bottom))
            for number, t in self._seen.items()
            if state.side_of(number) != side
            and (not coming or reports.activity_of(t) in ("marching", "charging"))
        ]
        if not coming:  # which hearsay never says
            blur, memory = reports.HEARSAY_BLUR, to_ticks(state.rules.sight.memory_s)
            known += [
                (cue.troop, (cue.x - blur, cue.y - blur, cue.x + blur, cue.y + blur))
                for cue in cues_round(state, self._group, memory).values()
            ]
        return any(
            not (riders and state.rules.troops[state.troop_names[troop]].mount == "none")
            and gap(box, bounds) <= sense.metres
            for troop, bounds in known
        )

    @cached_property
    def _senses(self) -> Senses | None:
        if self._look is None:
            return None
        state, (view, _) = self._state, self._look
        assert view.charter is not None
        oldest = state.time - state.rules.plans.told_s
        if self._group.told_at / TICKS_PER_SECOND >= oldest:
            oldest = 0  # whatever a rider has just brought is news
        friends = [self._as_heard(view, report) for report in self.friends.values()]
        # Old news counts for as long as the rules say, and not only as long as a behaviour's would.
        current = tuple(amended(r, time=state.time) for r in friends if r.time >= oldest)
        memory = LieutenantMemory(men_before_fight=self._group.start)
        forecaster = state.cached(Forecaster, lambda: Forecaster(state.rules))
        return Senses(amended(view, groups=current), view.charter, state.rules, forecaster, memory)

    def _as_heard(self, view: View, report: GroupReport) -> GroupReport:
        """A friend out of sight is in trouble if cries of it come from where he last was."""
        state = self._state
        if report.time == state.time or view.charter is None:
            return report
        if view.charter.help_at and gap_to(report.bounds, view.charter.help_at) <= CONTACT:
            return amended(report, activity="fighting", morale="wavering", time=state.time)
        for cue in cues_round(state, self._group, NEWS_TICKS).values():
            if cue.engaged and gap_to(report.bounds, (cue.x, cue.y)) <= CONTACT:
                return amended(report, activity="fighting", time=cue.seen / TICKS_PER_SECOND)
        return report
