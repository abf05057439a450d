"""Messengers and gallopers: real riders, who take time, look for people, and can be killed."""

from typing import Any

import numpy as np

from command.base.compass import Point, ahead, distance
from command.battle import reports
from command.battle.calls import voice
from command.battle.intelligence import learn_of_task, receive, state_of
from command.battle.ledger import Group, News, Ride
from command.battle.log import note
from command.battle.raiders import tidings
from command.battle.routes import RIDER, find_route
from command.battle.theatre import Theatre
from command.rules.units import TICKS_PER_SECOND, to_ticks
from command.sim.staff import bring_on, is_clear, sees, stow
from command.sim.state.codes import STOWED

_SPEAKING = 9  # metres at which a rider hands over his message
_CATCHING_UP = 40  # metres from the commander at which a messenger still counts as at hand
_ANSWER_TICKS = 2 * TICKS_PER_SECOND
_SEARCH_RING = 120  # metres


def at_hand(t: Theatre, side: int) -> list[int]:
    """The messengers who could be sent now, nearest first."""
    away, commander = {ride.row for ride in t.ledger.rides}, t.place(t.commander(side))
    idle = [row for row in t.ledger.commands[side].messengers if row not in away]
    near = [(distance(t.place(row), commander), row) for row in idle if t.is_on_field(row)]
    return [row for metres, row in sorted(near) if metres <= _CATCHING_UP]


def ride_to(t: Theatre, row: int, goal: Point) -> None:
    w, field = t.w, -1
    number = int(w.men["move_plan"][row])
    w.move_plans["field"][number] = -1
    if not is_clear(w, *t.place(row), *goal, 1):
        field, goal = find_route(t, t.place(row), goal, RIDER, 0)
    plan = w.move_plans[number]
    plan["goal_x"], plan["goal_y"], plan["field"], plan["follow"] = *goal, field, -1
    w.move_plans["field"][w.move_plans["follow"] == row] = field


def send_with_orders(t: Theatre, side: int, tasks: list[int]) -> None:
    """Each group gets a rider of its own while they last; then riders call on several."""
    rows, home = at_hand(t, side)[: len(tasks)], t.place(t.commander(side))
    known, staff = t.ledger.commands[side].groups, t.rules.staff
    for index, row in enumerate(rows):
        share = tasks[index :: len(rows)]
        stops = [home, *(known[t.ledger.tasks[number].group].at for number in share), home]
        seconds = sum(map(distance, stops, stops[1:])) / max(1, t.rules.march.ride_mps)
        overdue = t.tick + to_ticks(2 * seconds + staff.search_s * (len(share) + 1))
        ride = Ride(row, side, home, share, list(share), overdue=overdue)
        for number in share:
            t.ledger.tasks[number].known = "sent"
        t.ledger.rides.append(ride)
        _set_out(t, ride)


def send_galloper(t: Theatre, group: Group, news: News) -> bool:
    return send_rider(t, t.side_of(group.id), t.place(group.leader), group.commander_at, news)


def send_rider(t: Theatre, side: int, start: Point, home: Point, news: News) -> bool:
    """Sends news to the commander, who is thought to be at `home`, if a galloper is free."""
    for row in t.ledger.commands[side].gallopers:
        if t.states[row] == STOWED and bring_on(t.w, row, *start):
            t.ledger.rides.append(Ride(row, side, home, news=news))
            ride_to(t, row, home)
            return True
    return False


def gather_news(t: Theatre, group: Group, seen: dict[int, Any], news: News) -> None:
    """Adds what a lieutenant can tell of his own group, its orders and the enemy."""
    side = t.side_of(group.id)
    for number, tally in seen.items():
        if number == group.id:
            news.groups[number] = reports.lieutenants_report(t, group, tally, "messenger")
        elif t.side_of(number) != side:
            news.enemies[number] = reports.sighting(t, number, tally, "messenger")
    for number in t.ledger.commands[side].unsettled:
        task = t.ledger.tasks[number]
        if task.group == group.id and task.reached:
            news.tasks[number] = state_of(task)
    if t.setup.raiders:
        tidings.gather(t, group, news)


def follow_riders(t: Theatre) -> None:
    t.ledger.rides = [ride for ride in list(t.ledger.rides) if _ride_on(t, ride)]


def _ride_on(t: Theatre, ride: Ride) -> bool:
    """Whether the ride goes on. A dead messenger's does, until the commander gives him up."""
    if not t.is_on_field(ride.row) and not ride.fallen:
        ride.fallen = True
        for number in ride.tasks:
            if t.ledger.tasks[number].call is None:
                t.ledger.tasks[number].end("lost", "the messenger was killed")
    if ride.overdue is not None and ride.overdue <= t.tick:
        _give_up_on(t, ride)
    if ride.fallen:
        return ride.overdue is not None
    if ride.tasks:
        _seek_group(t, ride)
        return True
    return not _come_home(t, ride)


def _give_up_on(t: Theatre, ride: Ride) -> None:
    ride.overdue = None
    note(t, ride.side, "note", "A messenger is long overdue")
    for number in ride.carried:
        if t.ledger.tasks[number].known == "sent":
            learn_of_task(t, ride.side, number, "lost", "the messenger has not come back")


def _set_out(t: Theatre, ride: Ride) -> None:
    """To where the group was last known, then to where it was last sent, then round about."""
    ride.looking_since = ride.delivered_at = None
    if not ride.tasks:
        ride_to(t, ride.row, ride.home)
        return
    group, tasks = t.ledger.tasks[ride.tasks[0]].group, t.ledger.tasks
    known = t.ledger.commands[ride.side]
    earlier = [
        tasks[n]
        for order in known.orders
        for n in t.ledger.orders[order].tasks
        if n < ride.tasks[0]
    ]
    sent_to = [task.to for task in earlier if task.group == group and task.to][-1:]
    report = known.groups[group]
    ring = [
        t.on_map(ahead(report.at, (report.facing + turn) % 8, _SEARCH_RING))
        for turn in (0, 2, 4, 6)
    ]
    ride.places = [*sent_to, *ring]
    ride_to(t, ride.row, report.at)


def _seek_group(t: Theatre, ride: Ride) -> None:
    task = t.ledger.tasks[ride.tasks[0]]
    group = t.ledger.groups[task.group]
    if ride.delivered_at is not None:
        if t.tick - ride.delivered_at >= _ANSWER_TICKS:
            officer = group.leader if t.is_on_field(group.leader) else ride.row
            gather_news(t, group, reports.look_round(t, officer), ride.news)
            ride.news.headline = f"A messenger is back from {group.name}"
            _next_stop(t, ride)
        return
    tally = reports.look_round(t, ride.row, task.group).get(task.group)
    if tally is None:
        _search(t, ride, group)
    elif _approach(t, ride.row, tally.nearest):
        voice(t, tally.nearest, ride.tasks[:1])
        ride.delivered_at, group.commander_at = t.tick, ride.home
        ride_to(t, ride.row, t.place(ride.row))
    elif _has_stopped(t, ride.row):
        _search(t, ride, group)  # he can see them, but cannot get to them


def _search(t: Theatre, ride: Ride, group: Group) -> None:
    if ride.looking_since is None and _has_stopped(t, ride.row):
        ride.looking_since = t.tick
    if ride.looking_since is None:
        return
    if t.tick - ride.looking_since > to_ticks(t.rules.staff.search_s):
        reason = f"the messenger could not find {group.name}"
        t.ledger.tasks[ride.tasks[0]].end("lost", reason)
        ride.news.tasks[ride.tasks[0]] = "lost", reason
        _next_stop(t, ride)
    elif ride.places and _has_stopped(t, ride.row):
        ride_to(t, ride.row, ride.places.pop(0))


def _next_stop(t: Theatre, ride: Ride) -> None:
    ride.tasks = ride.tasks[1:]
    _set_out(t, ride)


def _goal_of(t: Theatre, row: int) -> Point:
    return t.goal_of(t.w.men["move_plan"][row])


def _has_stopped(t: Theatre, row: int) -> bool:
    return distance(t.place(row), _goal_of(t, row)) <= 3 or t.w.men["stuck"][row] >= 100


def _approach(t: Theatre, row: int, other: int) -> bool:
    """Rides towards a man in sight. Whether he is near enough to speak to."""
    here, there = t.place(row), t.place(other)
    metres = distance(here, there)
    if metres <= _SPEAKING:
        return True
    # A new route is dear, so he takes one only when the old would miss by a good deal.
    missing = distance(_goal_of(t, row), there) > max(_SPEAKING - 3, metres / 3)
    if is_clear(t.w, *here, *there, 1) or (missing and t.tick % (3 * TICKS_PER_SECOND) == 0):
        ride_to(t, row, there)
    return False


def _come_home(t: Theatre, ride: Ride) -> bool:
    commander = t.commander(ride.side)
    if not t.is_on_field(commander):
        return False
    if _has_stopped(t, ride.row):
        ride.looking_since = t.tick  # not here: he asks the way from now on
    if ride.looking_since is None and not sees(t.w, ride.row, commander):
        return False
    if not _approach(t, ride.row, commander):
        return False
    receive(t, ride.side, ride.news)
    move_plans = t.w.move_plans
    if ride.row in t.ledger.commands[ride.side].gallopers:
        stow(t.w, ride.row)
    else:
        own, leaders = t.w.men["move_plan"][np.array([ride.row, commander])]
        move_plans["follow"][own], move_plans["field"][own] = (
            commander,
            move_plans["field"][leaders],
        )
    return True
