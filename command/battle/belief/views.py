"""The door by which knowledge goes out: builds a View from what a commander knows, and no more."""

from functools import cached_property
from typing import Any

import numpy as np

from command.base.frozen import amended, maker
from command.battle.belief.horn_range import horn_range
from command.battle.belief.lookup import messengers_at_hand
from command.battle.belief.picture import commanders_picture
from command.battle.belief.raider_news import raider_report
from command.battle.belief.reckoning import plan_reports
from command.battle.state.battle_state import BattleState
from command.battle.state.tasks import OrderRecord, Task
from command.knowledge.view import OrderReport, OrderState, PlanReport, View
from command.rules.units import TICKS_PER_SECOND
from command.scenario.aims import aims_of
from command.sim.staff import carries
from command.sim.state.codes import COMMANDER
from command.terrain.ground import Ground, Tile

_view: Any = maker(View)
_NO_NEWS = {"going_to": None, "messengers": 0, "messengers_out": 0, "orders": (), "events": ()}
_PRECEDENCE: tuple[OrderState, ...] = (
    "answered",
    "sent",
    "shouted",
    "done",
    "superseded",
    "refused",
    "lost",
)


class _Passing(View):
    """A View whose dear parts are built only if they are read, which must be at once."""

    source: tuple[BattleState, int]

    @cached_property
    def plans(self) -> tuple[PlanReport, ...]:
        return plan_reports(*self.source)

    @cached_property
    def orders(self) -> tuple[OrderReport, ...]:
        return _order_reports(*self.source, self.plans)

    @cached_property
    def horn(self) -> int:
        return horn_range(*self.source)[0]

    @cached_property
    def horn_reaches(self) -> tuple[str, ...]:
        return horn_range(*self.source)[1]


_passing: Any = maker(_Passing)


def commanders_view(state: BattleState, side: int, with_picture: bool) -> View:
    parts, plans = _commanders_parts(state, side), plan_reports(state, side)
    parts["horn"], parts["horn_reaches"] = horn_range(state, side)
    if with_picture:
        parts["ground"], parts["picture"] = commanders_picture(state, side, parts["ground"])
    return _view(**parts, plans=plans, orders=_order_reports(state, side, plans))


def passing_view(state: BattleState, side: int) -> View:
    """A commander's View with no picture, for one who is done with it before anything happens."""
    view: View = _passing(**_commanders_parts(state, side), source=(state, side))
    return view


def officers_view(state: BattleState, side: int, row: int, **known: Any) -> View:
    """What any officer of a side knows without being told, and what this one has `known`."""
    horn = carries(state.w, row, True)
    return _view(**_common_parts(state, side, row), horn=horn, **_NO_NEWS, **known)


def _commanders_parts(state: BattleState, side: int) -> dict[str, Any]:
    row, known = state.commander(side), state.staff.sides[side]
    own_move = None if known.own_move is None else state.staff.orders[known.own_move]
    return _common_parts(state, side, row) | {
        "going_to": own_move.to if own_move else None,
        "messengers": len(messengers_at_hand(state, side)),
        "messengers_out": sum(r.side == side and r.overdue is not None for r in state.staff.rides),
        "groups": tuple(known.groups.values()),
        "enemies": tuple(known.enemies.values()),
        "events": tuple(known.events),
        "standards": tuple(known.standards.values()),
        "signs": tuple(known.signs.values()),
        "routed": tuple(known.routed.values()),
        "can_ride": state.column("men", "role")[row] == COMMANDER,
        "raiders": raider_report(state, side),
    }


def _common_parts(state: BattleState, side: int, row: int) -> dict[str, Any]:
    """The hour, the weather and the map."""
    return state.cached((_fixed_parts, side), lambda: _fixed_parts(state, side)) | {
        "time": state.time,
        "at": state.place(row),
        "alive": state.is_on_field(row),
        "voice": carries(state.w, row, False),
        "ground": _known_ground(state, side),
    }


def _fixed_parts(state: BattleState, side: int) -> dict[str, Any]:
    setup = state.setup
    return {
        "side": setup.sides[side].name,
        "sides": setup.side_names,
        "duration": setup.duration,
        "sight": int(state.w.now["sight"]),
        "weather": _weather(state),
        "aims": aims_of(setup, side),
    }


def _weather(state: BattleState) -> str:
    weather = state.setup.weather
    flags = {
        "night": weather.night,
        "fog": weather.fog,
        "rain": weather.rain,
        "wind": weather.wind is not None,
    }
    return ", ".join(word for word, applies in flags.items() if applies) or "clear"


def _known_ground(state: BattleState, side: int) -> Ground:
    if ("ground", side) not in state.caches:
        tiles = state.w.known_tile[side].copy()
        elevation = np.where(tiles == Tile.UNKNOWN, np.int16(0), state.w.elevation)
        tiles.flags.writeable = elevation.flags.writeable = False
        state.caches["ground", side] = Ground(tiles, elevation)
    return state.caches["ground", side]


def _order_reports(
    state: BattleState, side: int, plans: tuple[PlanReport, ...]
) -> tuple[OrderReport, ...]:
    """A long battle has hundreds of orders, so each is built again only when word of it changes."""
    built = state.caches.setdefault(("orders", side), {})
    tasks, orders = state.staff.tasks, []
    for number, order in enumerate(state.staff.sides[side].orders):
        record = state.staff.orders[order]
        word = [tasks[task].known for task in record.tasks] or record.status
        if order not in built or built[order][0] != word:
            built[order] = word, _order_report(state, number, record)
        orders.append(built[order][1])
    astir = {plan.order for plan in plans if not (plan.waiting and plan.delivered)}
    for number in {plan.order for plan in plans} - astir:
        orders[number] = amended(orders[number], waiting=True)
    return tuple(orders)


def _is_answered(task: Task) -> bool:
    """Word from a group that it could not carry an order out shows that it had the order."""
    failed = task.known == "lost" and task.reached and task.known_reason == task.reason
    return failed or task.known in ("answered", "done")


def _is_unheard(task: Task) -> bool:
    """Whether he has learned that it ended without ever reaching the group."""
    return not task.reached and task.known in ("lost", "superseded") and task.known == task.status


def _order_report(state: BattleState, number: int, record: OrderRecord) -> OrderReport:
    tasks = [state.staff.tasks[task] for task in record.tasks]
    names = [state.staff.groups[task.group].name for task in tasks]
    status: OrderState = "answered" if record.status == "active" else record.status
    reason = record.reason
    if tasks:
        best = min(tasks, key=lambda task: _PRECEDENCE.index(task.known))
        status, reason = best.known, best.known_reason
        failed = next((task for task in tasks if task.known in ("refused", "lost")), None)
        if status in ("done", "superseded") and failed:
            status, reason = "lost", failed.known_reason
        elif status == "done" and any(map(_is_unheard, tasks)):
            status = "superseded"
    unheard = (name for name, task in zip(names, tasks, strict=True) if _is_unheard(task))
    answered = (name for name, task in zip(names, tasks, strict=True) if _is_answered(task))
    return OrderReport(
        number=number,
        time=record.tick / TICKS_PER_SECOND,
        say=record.say,
        via=record.via,
        groups=tuple(names),
        answered=tuple(answered),
        state=status,
        reason=reason,
        carried=record.carried,
        to=record.to,
        at_council=record.at_council,
        unheard=tuple(unheard),
    )
