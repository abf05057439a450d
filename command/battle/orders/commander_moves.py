"""Orders that a commander gives himself: to ride somewhere, to follow a group, to stay or turn."""

from command.base.compass import Point, ahead, distance
from command.base.errors import InputError
from command.battle.belief import lookup
from command.battle.belief.log import note
from command.battle.messages import riders
from command.battle.movement.layout import to_the_edge
from command.battle.movement.routes import is_cut_off
from command.battle.movement.stations import place_behind
from command.battle.orders.vetting import check_step
from command.battle.state.battle_state import BattleState
from command.battle.state.tasks import OrderRecord
from command.orders import order as orders
from command.rules.units import to_ticks
from command.sim.state.codes import COMMANDER


def move_commander(state: BattleState, side: int, order: orders.Order, say: str) -> int:
    """Returns the order's id."""
    row, known, action = state.commander(side), state.staff.sides[side], order.action
    man, goal = state.w.men[row], state.place(row)
    check_step(state, side, action)
    if man["role"] != COMMANDER:
        raise InputError("a lieutenant commands now, and he stays with his men")
    if isinstance(action, orders.Advance):
        way = int(man["facing"]) if action.direction is None else action.direction
        goal = action.to or state.on_map(
            ahead(goal, way, action.metres) if action.metres else to_the_edge(state, goal, way)
        )
    elif isinstance(action, orders.Follow):
        goal = _behind(state, side, lookup.find_group(state, side, action.group))
    if isinstance(action, orders.Face):
        man["ordered_facing"] = action.direction
    else:
        known.stays = isinstance(action, orders.Hold)
    known.rode_from = None
    if known.own_move is not None:
        state.staff.orders[known.own_move].status = "superseded"
    known.own_move = state.staff.add_order(OrderRecord(side, state.tick, say, order, to=goal))
    state.w.kits["order"][row] = known.own_move
    riders.ride_to(state, row, goal)
    return known.own_move


def _behind(state: BattleState, side: int, group: int) -> Point:
    report = state.staff.sides[side].groups[group]
    # Men who turn to fight or to run do not turn their commander's place round with them.
    facing = report.facing
    if report.source == "seen" and report.time >= state.time - 2:
        facing = state.staff.groups[group].facing
    return place_behind(
        state, report, facing, state.staff.groups[group].depth, state.rules.plans.follow_m
    )


def _keep_up(state: BattleState, side: int, record: OrderRecord, name: str) -> None:
    try:
        goal = _behind(state, side, lookup.find_group(state, side, name))
    except InputError as error:
        record.status, record.reason = "lost", error.cause
        return
    if record.to is None or distance(goal, record.to) > state.rules.plans.follow_slack_m / 2:
        record.to = goal
        riders.ride_to(state, state.commander(side), goal)


def follow_own_move(state: BattleState, side: int, record: OrderRecord) -> None:
    own_staff, row = state.staff.sides[side], state.commander(side)
    here, plan = state.place(row), int(state.w.men["move_plan"][row])
    if own_staff.lost_commander:
        record.status, record.reason = "lost", "the commander fell"
    elif record.order and isinstance(record.order.action, orders.Follow):
        _keep_up(state, side, record, record.order.action.group)
    elif here == state.goal_of(plan):
        record.status = "done"
        if record.to and is_cut_off(state, plan, record.to):
            record.status, record.reason = (
                "lost",
                f"there is no way to {record.to[0]},{record.to[1]}",
            )
    elif (
        own_staff.rode_from is None
        or distance(own_staff.rode_from, here) > state.rules.progress.nudge_m
    ):
        own_staff.rode_from, own_staff.rode_at = here, state.tick
    elif state.tick - own_staff.rode_at > to_ticks(3 * state.rules.progress.stalled_s):
        record.status, record.reason = "lost", "the commander could not get through"
        riders.ride_to(state, row, here)
    if record.status == "lost" and not own_staff.lost_commander:
        note(state, side, "report", f"Order lost: {record.reason}")
