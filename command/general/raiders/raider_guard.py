"""Stands between a general and the raiders: he is shown a battle without them.

It detaches men to catch the warlord, to retake a place or to guard the baggage, in that order, and
gives them back when the threat has passed. Until a raider is known of, it does nothing.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from command.base.compass import Point, ahead, distance
from command.general.estimates.geometry import bearing, gap, gap_to
from command.general.estimates.land import on_field
from command.general.raiders.threat import menacing
from command.knowledge.matchup import matchups
from command.knowledge.raiders import is_raider
from command.knowledge.view import GroupReport, Sighting, View
from command.orders.names import fold
from command.orders.order import Action, Advance, Charge, Order, Portion, Split
from command.rules.rules import Rules

Purpose = Literal["ransom", "retake", "guard"]


@dataclass
class Detachment:
    """A group that has been taken from the general to deal with raiders."""

    name: str
    raised: float  # when it was detached
    order: int | None = None  # the split that makes it, until that is known to have arrived
    goal: Point | None = None
    purpose: Purpose | None = None
    charging: bool = False
    sent: float = 0.0  # when it was last given an order


@dataclass
class RaiderGuardMemory:
    details: list[Detachment] = field(default_factory=list)
    orders: list[int] = field(default_factory=list)  # its own, among the commander's
    unmade: list[str] = field(default_factory=list)  # groups whose making was never confirmed
    splits: int = 0
    last_raised: float = -1e6
    last_needed: float = 0.0
    used: dict[str, int] = field(default_factory=dict)  # orders given for each purpose


@dataclass(frozen=True)
class _Duty:
    purpose: Purpose
    at: Point
    worth: float  # that it needs


class RaiderGuard:
    def __init__(self, rules: Rules, memory: RaiderGuardMemory | None = None) -> None:
        self.memory = memory or RaiderGuardMemory()
        self._rules, self._table, self._kind = rules, rules.rearguard, matchups(rules).kind

    def think(self, view: View, general: Callable[[View], list[Order]] | None) -> list[Order]:
        """Its own orders, and then the general's for the rest of the army, if he is to think."""
        self._check_detachments(view)
        orders: list[Order] = []
        if duty := self._duty(view):
            self.memory.last_needed = view.time
            self._direct(view, duty, orders)
            self._detach(view, duty, orders)
        idle = view.time - self.memory.last_needed >= self._table.release_s
        if idle or not self._line(view):
            self._release(self.memory.details)
        if general:
            orders += general(self._without_raiders(view, _riders_for(orders)))
        return orders

    def _check_detachments(self, view: View) -> None:
        """Notes which splits have been confirmed, and releases detachments that are lost."""
        groups = {group.name: group for group in view.groups}
        for party in list(self.memory.details):
            group = groups.get(party.name)
            if party.order is not None and group:
                states = (order.state for order in view.orders if order.number == party.order)
                answered = next(states, None) in ("answered", "done")
                party.order = None if answered or group.lieutenant else party.order
            late = party.order is not None and view.time - party.raised > 3 * self._table.resend_s
            if group is None or group.morale in ("routing", "gone") or late:
                self._release([party])
        leaderless = [group.name for group in view.groups if not group.lieutenant]
        self.memory.unmade = [name for name in self.memory.unmade if name in leaderless]

    def _release(self, details: list[Detachment]) -> None:
        self.memory.unmade += [party.name for party in details if party.order is not None]
        self.memory.details = [each for each in self.memory.details if each not in details]

    def _duty(self, view: View) -> _Duty | None:
        """The most pressing task against the raiders that the army can afford."""
        news, table = view.raiders, self._table
        if news is None:
            return None
        bands = [e for e in view.enemies if is_raider(view, e) and e.morale != "routing"]
        held = [p for p in news.places if p.state == "held" and p.side in (None, view.side)]
        held.sort(key=lambda place: (place.side is None, distance(place.at, view.at)))
        wanted: list[tuple[Purpose, Point]] = [("retake", place.at) for place in held]
        if news.warlord and news.warlord.state == "at large":
            wanted.insert(0, ("ransom", news.warlord.at))
        if not wanted and news.threat == "none":
            return None
        army = sum(self._worth(group) for group in view.groups if _stands(group))
        most = army * table.most_share
        for purpose, at in wanted:
            there = [b for b in bands if gap_to(b.bounds, at) <= table.upon_m]
            needed = self._worth_needed(there, most)
            if needed <= most * table.odds_times:
                return _Duty(purpose, at, min(needed, most))
        baggage = ("baggage", view.side, "safe")
        own = [place for place in news.places if (place.kind, place.side, place.state) == baggage]
        near = menacing(bands, view.time, self._rules)
        if own and near and news.threat != "none":
            needed = max(self._worth_needed([band], most) for band in near)
            return _Duty("guard", own[0].at, min(needed, most))
        return None

    def _worth_needed(self, bands: list[Sighting], most: float) -> float:
        """The worth to send. Shouted numbers swell, so hearsay gets at most half of what he can."""
        odds: float = self._table.odds_times
        needs = [min(self._worth(b) * odds, math.inf if b.morale else most / 2) for b in bands]
        return sum(needs) if needs else most / 2

    def _direct(self, view: View, duty: _Duty, orders: list[Order]) -> None:
        """Orders the detachments to run until they are near, and to charge from there."""
        groups = {group.name: group for group in view.groups}
        for party in (each for each in self.memory.details if each.order is None):
            group, waited = groups[party.name], view.time - party.sent
            metres, guarding = distance(group.at, duty.at), duty.purpose == "guard"
            charging = not guarding and metres <= self._table.charge_m
            slack = max(self._table.same_goal_m, metres / 4)
            moved = party.goal is None or distance(party.goal, duty.at) > slack
            changed = moved or (party.purpose, party.charging) != (duty.purpose, charging)
            posted = guarding and metres <= 2 * self._table.same_goal_m
            patience = (
                self._table.least_s if changed else math.inf if posted else self._table.resend_s
            )
            action = (
                Charge(_aim(view, group, duty, self._table.overshoot_m))
                if charging
                else Advance(duty.at, run=True)
            )
            if waited >= patience and self._tell(view, group, action, orders):
                party.purpose, party.goal, party.sent = duty.purpose, duty.at, view.time
                party.charging = charging
                self.memory.used[duty.purpose] = self.memory.used.get(duty.purpose, 0) + 1

    def _detach(self, view: View, duty: _Duty, orders: list[Order]) -> None:
        """Detaches more men if needed, from the free group that could be there soonest."""
        memory, away = self.memory, {party.name for party in self.memory.details}
        line = self._line(view)
        # Only horse can run the warlord down, so while there is any to send, foot do not count.
        horse_only = duty.purpose == "ransom" and any(map(self._rides, line))
        fit = [group for group in view.groups if self._rides(group) or not horse_only]
        lacking = duty.worth - sum(self._worth(group) for group in fit if group.name in away)
        if lacking < duty.worth / 3 or view.time - memory.last_raised < self._table.resend_s:
            return
        tasked = {aim.group for aim in view.aims}
        free = [
            group
            for group in fit
            if group in line
            and (group.morale, self._kind(group.troops).tool) == ("steady", "none")
            and group.activity != "fighting"
            and group.name not in tasked
        ]
        for group in sorted(free, key=lambda group: self._delay(group, duty.at)):
            heads = max(self._table.fewest, math.ceil(lacking / self._kind(group.troops).worth))
            if group.count <= heads * self._table.whole_group_times:
                if (
                    len(line) > 1
                    and self._worth(group) <= duty.worth * self._table.whole_group_times
                ):
                    memory.details.append(Detachment(group.name, view.time))
                    memory.last_raised = view.time
                    return
            elif memory.splits < self._table.most_splits:
                self._split(view, group, heads, orders)
                return

    def _split(self, view: View, group: GroupReport, heads: int, orders: list[Order]) -> None:
        memory, taken = self.memory, {fold(each.name) for each in view.groups}
        names = (f"rearguard{number}" for number in range(1, len(taken) + 2))
        name = next(name for name in names if name not in taken)
        if self._tell(view, group, Split(Portion(count=heads), name), orders):
            memory.details.append(Detachment(name, view.time, order=memory.orders[-1]))
            memory.splits, memory.last_raised = memory.splits + 1, view.time

    def _tell(self, view: View, group: GroupReport, action: Action, orders: list[Order]) -> bool:
        """Appends an order by voice or rider. Returns False if neither can take it."""
        in_earshot = gap_to(group.bounds, view.at) < view.voice * self._rules.delivery.earshot_share
        if not in_earshot and _riders_for(orders) >= view.messengers:
            return False
        self.memory.orders.append(len(view.orders) + len(orders))
        orders.append(Order((fold(group.name),), action, "shout" if in_earshot else "messenger"))
        return True

    def _without_raiders(self, view: View, riders_taken: int) -> View:
        bands = [enemy for enemy in view.enemies if is_raider(view, enemy)]
        enemies = tuple(enemy for enemy in view.enemies if not is_raider(view, enemy))
        away, own = self._away(), set(self.memory.orders)
        groups = (_hide_raider_fight(g, bands, enemies) for g in view.groups if g.name not in away)
        return replace(
            view,
            groups=tuple(groups),
            enemies=enemies,
            orders=tuple(o for o in view.orders if o.number not in own) if own else view.orders,
            messengers=view.messengers - riders_taken,
        )

    def _away(self) -> list[str]:
        return [*self.memory.unmade, *(party.name for party in self.memory.details)]

    def _line(self, view: View) -> list[GroupReport]:
        away = self._away()
        return [group for group in view.groups if _stands(group) and group.name not in away]

    def _worth(self, report: GroupReport | Sighting) -> float:
        return report.count * self._kind(report.troops).worth

    def _rides(self, group: GroupReport) -> bool:
        return self._kind(group.troops).mounted

    def _delay(self, group: GroupReport, to: Point) -> tuple[bool, float]:
        """A sort key for whom to send: the quickest first, and archers last."""
        kind = self._kind(group.troops)
        return kind.range > 0, distance(group.at, to) / kind.speed


def _aim(view: View, group: GroupReport, duty: _Duty, overshoot: int) -> Point:
    """Where to aim a charge: past the warlord, who would be gone from where he was."""
    if duty.purpose != "ransom":
        return duty.at
    return on_field(view.ground, ahead(duty.at, bearing(group.at, duty.at), overshoot))


def _stands(group: GroupReport) -> bool:
    return group.count > 0 and group.morale not in ("routing", "gone")


def _riders_for(orders: list[Order]) -> int:
    return sum(order.via == "messenger" for order in orders)


def _hide_raider_fight(
    group: GroupReport, bands: list[Sighting], enemies: tuple[Sighting, ...]
) -> GroupReport:
    """The report, with a fight against raiders alone hidden: it is not the battle's start."""
    if not bands or group.activity not in ("fighting", "shooting"):
        return group
    raiders, army = (
        min((gap(group.bounds, enemy.bounds) for enemy in some), default=math.inf)
        for some in (bands, enemies)
    )
    return replace(group, activity="holding") if raiders < army else group
