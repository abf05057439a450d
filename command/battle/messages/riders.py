"""Messengers and gallopers: real riders, who take time, look for people, and can be killed."""

from itertools import chain

import numpy as np

from command.base.compass import Point, ahead, distance
from command.battle.belief import raider_news, reports
from command.battle.belief.commander_news import learn_of_task, progress_of, receive, state_of
from command.battle.belief.log import note
from command.battle.belief.lookup import messengers_at_hand
from command.battle.belief.reckoning import places_to_seek
from command.battle.messages.calls import voice
from command.battle.movement.known_map import scouting_of_rider, study_ground
from command.battle.movement.routes import find_riders_route, is_long_ride
from command.battle.state.battle_state import BattleState, Tallies
from command.battle.state.groups import Group
from command.battle.state.staff_state import News, Ride
from command.rules.units import TICKS_PER_SECOND, to_ticks
from command.sim.staff import aim_rider, bring_on, goal_of_rider, is_clear, sees, stow
from command.sim.state.codes import STOWED

_SPEAKING = 9  # metres at which a rider hands over his message
_ANSWER_TICKS = 2 * TICKS_PER_SECOND
_SEARCH_RING = 120  # metres


def ride_to(state: BattleState, row: int, goal: Point) -> None:
    w, field, here, scout = state.w, -1, state.place(row), scouting_of_rider(state, row)
    scout.plan, scout.bound_for = None, goal
    if not is_clear(w, *here, *goal, 1):
        number = int(w.men["move_plan"][row])
        w.move_plans["field"][number] = -1  # which frees it to be used again
        known = study_ground(state, scout, here, state.rules.progress.scout_m)
        scout.plan = None if known.w is w and not is_long_ride(state, here, goal) else number
        if not is_clear(known.w, *here, *goal, 1):
            field, goal = find_riders_route(state, known, here, goal)
    aim_rider(w, row, *goal, field)


def send_with_orders(state: BattleState, side: int, tasks: list[int]) -> None:
    """Each group gets a rider of its own while they last; then riders call on several."""
    rows, home = messengers_at_hand(state, side)[: len(tasks)], state.place(state.commander(side))
    staff = state.rules.staff
    for index, row in enumerate(rows):
        share = tasks[index :: len(rows)]
        sought = (places_to_seek(state, side, state.staff.tasks[number], home) for number in share)
        stops = [home, *chain.from_iterable(sought), home]
        seconds = sum(map(distance, stops, stops[1:])) / max(1, state.rules.march.ride_mps)
        overdue = state.tick + to_ticks(2 * seconds + staff.search_s * (len(share) + 1))
        ride = Ride(row, side, home, share, list(share), overdue=overdue)
        for number in share:
            state.staff.tasks[number].known = "sent"
        state.staff.rides.append(ride)
        _set_out(state, ride)


def send_galloper(state: BattleState, group: Group, news: News) -> bool:
    return send_rider(
        state, state.side_of(group.id), state.place(group.leader), group.commander_at, news
    )


def send_rider(state: BattleState, side: int, start: Point, home: Point, news: News) -> bool:
    """Sends news to the commander, who is thought to be at `home`, if a galloper is free."""
    for row in state.staff.sides[side].gallopers:
        if state.states[row] == STOWED and bring_on(state.w, row, *start):
            state.staff.rides.append(Ride(row, side, home, news=news))
            ride_to(state, row, home)
            return True
    return False


def gather_news(state: BattleState, group: Group, seen: Tallies, news: News) -> None:
    """Adds what a lieutenant can tell of his own group, its orders and the enemy."""
    side = state.side_of(group.id)
    for number, tally in seen.items():
        if number == group.id:
            news.groups[number] = reports.riders_report(state, group, tally)
        elif state.side_of(number) != side:
            news.enemies[number] = reports.sighting(state, number, tally, "messenger")
    for number in state.staff.sides[side].unsettled:
        task = state.staff.tasks[number]
        if task.group == group.id and task.reached:
            news.tasks[number] = state_of(task)
            if progress := progress_of(state, task):
                news.plans[number] = progress
    raider_news.gather(state, group, news)


def follow_riders(state: BattleState) -> None:
    state.staff.rides = [ride for ride in list(state.staff.rides) if _ride_on(state, ride)]


def _ride_on(state: BattleState, ride: Ride) -> bool:
    """Whether the ride goes on. A dead messenger's does, until the commander gives him up."""
    if not state.is_on_field(ride.row) and not ride.fallen:
        ride.fallen = True
        for number in ride.tasks:
            if state.staff.tasks[number].call is None:
                state.staff.tasks[number].end("lost", "the messenger was killed")
    if ride.overdue is not None and ride.overdue <= state.tick:
        _give_up_on(state, ride)
    if ride.fallen:
        return ride.overdue is not None
    if ride.tasks:
        _seek_group(state, ride)
        return True
    return not _come_home(state, ride)


def _give_up_on(state: BattleState, ride: Ride) -> None:
    ride.overdue = None
    note(state, ride.side, "note", "A messenger is long overdue")
    for number in ride.carried:
        if state.staff.tasks[number].known == "sent":
            learn_of_task(state, ride.side, number, "lost", "the messenger has not come back")


def _set_out(state: BattleState, ride: Ride) -> None:
    """To wherever the group's orders should have taken it, and then round about."""
    ride.looking_since = ride.delivered_at = None
    if not ride.tasks:
        ride_to(state, ride.row, ride.home)
        return
    task = state.staff.tasks[ride.tasks[0]]
    first, *likely = places_to_seek(state, ride.side, task, state.place(ride.row))
    facing = state.staff.sides[ride.side].groups[task.group].facing
    ring = [ahead(first, (facing + turn) % 8, _SEARCH_RING) for turn in (0, 2, 4, 6)]
    ride.places, ride.likely = [*map(state.on_map, likely + ring)], len(likely)
    ride_to(state, ride.row, state.on_map(first))


def _seek_group(state: BattleState, ride: Ride) -> None:
    task = state.staff.tasks[ride.tasks[0]]
    group = state.staff.groups[task.group]
    if ride.delivered_at is not None:
        if state.tick - ride.delivered_at >= _ANSWER_TICKS:
            officer = group.leader if state.is_on_field(group.leader) else ride.row
            gather_news(state, group, reports.look_round(state, officer), ride.news)
            ride.news.headline = f"A messenger is back from {group.name}"
            _next_stop(state, ride)
        return
    tally = reports.look_round(state, ride.row, task.group).get(task.group)
    if tally is None:
        _search(state, ride, group)
    elif _approach(state, ride.row, tally.nearest):
        voice(state, tally.nearest, ride.tasks[:1])
        ride.delivered_at, group.commander_at = state.tick, ride.home
        ride_to(state, ride.row, state.place(ride.row))
    elif _has_stopped(state, ride.row):
        _search(state, ride, group)  # he can see them, but cannot get to them


def _search(state: BattleState, ride: Ride, group: Group) -> None:
    if ride.looking_since is None and _has_stopped(state, ride.row):
        if ride.likely and ride.places:
            ride.likely -= 1
            ride_to(state, ride.row, ride.places.pop(0))
        else:
            ride.looking_since = state.tick
    if ride.looking_since is None:
        return
    if state.tick - ride.looking_since > to_ticks(state.rules.staff.search_s):
        reason = f"the messenger could not find {group.name}"
        state.staff.tasks[ride.tasks[0]].end("lost", reason)
        ride.news.tasks[ride.tasks[0]] = "lost", reason
        _next_stop(state, ride)
    elif ride.places and _has_stopped(state, ride.row):
        ride_to(state, ride.row, ride.places.pop(0))


def _next_stop(state: BattleState, ride: Ride) -> None:
    ride.tasks = ride.tasks[1:]
    _set_out(state, ride)


def _has_stopped(state: BattleState, row: int) -> bool:
    there = distance(state.place(row), goal_of_rider(state.w, row)) <= 3
    return there or state.column("men", "stuck")[row] >= 100


def _approach(state: BattleState, row: int, other: int) -> bool:
    """Rides towards a man in sight. Whether he is near enough to speak to."""
    here, there = state.place(row), state.place(other)
    metres = distance(here, there)
    if metres <= _SPEAKING:
        return True
    # A new route is dear, so he takes one only when the old would miss by a good deal.
    if is_clear(state.w, *here, *there, 1) or (
        state.tick % (3 * TICKS_PER_SECOND) == 0
        and distance(goal_of_rider(state.w, row), there) > max(_SPEAKING - 3, metres / 3)
    ):
        ride_to(state, row, there)
    return False


def _come_home(state: BattleState, ride: Ride) -> bool:
    commander = state.commander(ride.side)
    if not state.is_on_field(commander):
        return False
    if _has_stopped(state, ride.row):
        ride.looking_since = state.tick  # not here: he asks the way from now on
    if ride.looking_since is None and not sees(state.w, ride.row, commander):
        return False
    if not _approach(state, ride.row, commander):
        return False
    receive(state, ride.side, ride.news)
    move_plans = state.w.move_plans
    if ride.row in state.staff.sides[ride.side].gallopers:
        stow(state.w, ride.row)
    else:
        own, leaders = state.w.men["move_plan"][np.array([ride.row, commander])]
        move_plans["follow"][own], move_plans["field"][own] = (
            commander,
            move_plans["field"][leaders],
        )
    return True
