"""The door by which knowledge goes out: builds a View from what a commander knows, and no more."""

import numpy as np

from command.base.frozen import amended, maker
from command.battle.ledger import OrderRecord, Task
from command.battle.objectives import aims_of
from command.battle.picture import commanders_picture
from command.battle.raiders.tidings import raider_report
from command.battle.riders import at_hand
from command.battle.theatre import Theatre
from command.knowledge.view import OrderReport, OrderState, View
from command.sim.staff import carries
from command.sim.state.codes import COMMANDER
from command.terrain.ground import Ground, Tile

_view = maker(View)
_PRECEDENCE: tuple[OrderState, ...] = (
    "answered",
    "sent",
    "shouted",
    "done",
    "superseded",
    "refused",
    "lost",
)


def commanders_view(t: Theatre, side: int, with_picture: bool) -> View:
    row, known = t.commander(side), t.ledger.commands[side]
    view = bare_view(t, side, row)
    ground, picture = (
        commanders_picture(t, side, view.ground) if with_picture else (view.ground, None)
    )
    own_move = None if known.own_move is None else t.ledger.orders[known.own_move]
    return amended(
        view,
        going_to=own_move.to if own_move else None,
        messengers=len(at_hand(t, side)),
        messengers_out=sum(
            ride.side == side and ride.overdue is not None for ride in t.ledger.rides
        ),
        ground=ground,
        groups=tuple(known.groups.values()),
        enemies=tuple(known.enemies.values()),
        orders=_order_reports(t, side),
        events=tuple(known.events),
        picture=picture,
        can_ride=bool(t.w.men["role"][row] == COMMANDER),
        raiders=raider_report(t, side) if t.setup.raiders else None,
    )


def bare_view(t: Theatre, side: int, row: int) -> View:
    """What any officer of a side knows without being told: the hour, the weather and the map."""
    setup = t.setup
    if ("aims", side) not in t.caches:
        t.caches["aims", side] = aims_of(setup, side)
    return _view(
        side=setup.sides[side].name,
        sides=t.side_names,
        time=t.time,
        duration=setup.duration,
        at=t.place(row),
        going_to=None,
        alive=bool(t.is_on_field(row)),
        voice=carries(t.w, row, False),
        horn=carries(t.w, row, True),
        sight=int(t.w.now["sight"]),
        weather=_weather(t),
        messengers=0,
        messengers_out=0,
        ground=_known_ground(t, side),
        groups=(),
        enemies=(),
        orders=(),
        events=(),
        aims=t.caches["aims", side],
    )


def _weather(t: Theatre) -> str:
    weather = t.setup.weather
    flags = {
        "night": weather.night,
        "fog": weather.fog,
        "rain": weather.rain,
        "wind": weather.wind is not None,
    }
    return ", ".join(word for word, applies in flags.items() if applies) or "clear"


def _known_ground(t: Theatre, side: int) -> Ground:
    if ("ground", side) not in t.caches:
        tiles = t.w.known_tile[side].copy()
        elevation = np.where(tiles == Tile.UNKNOWN, np.int16(0), t.w.elevation)
        tiles.flags.writeable = elevation.flags.writeable = False
        t.caches["ground", side] = Ground(tiles, elevation)
    return t.caches["ground", side]


def _order_reports(t: Theatre, side: int) -> tuple[OrderReport, ...]:
    """A long battle has hundreds of orders, so each is built again only when word of it changes."""
    built = t.caches.setdefault(("orders", side), {})
    tasks, orders = t.ledger.tasks, []
    for number, order in enumerate(t.ledger.commands[side].orders):
        record = t.ledger.orders[order]
        word = [tasks[task].known for task in record.tasks] or record.status
        if order not in built or built[order][0] != word:
            built[order] = word, _order_report(t, number, record)
        orders.append(built[order][1])
    return tuple(orders)


def _is_answered(task: Task) -> bool:
    """Word from a group that it could not carry an order out shows that it had the order."""
    failed = task.known == "lost" and task.reached and task.known_reason == task.reason
    return failed or task.known in ("answered", "done")


def _order_report(t: Theatre, number: int, record: OrderRecord) -> OrderReport:
    tasks = [t.ledger.tasks[task] for task in record.tasks]
    names = [t.ledger.groups[task.group].name for task in tasks]
    state: OrderState = "answered" if record.status == "active" else record.status
    reason = record.reason
    if tasks:
        best = min(tasks, key=lambda task: _PRECEDENCE.index(task.known))
        state, reason = best.known, best.known_reason
        failed = next((task for task in tasks if task.known in ("refused", "lost")), None)
        if state == "done" and failed:
            state, reason = "lost", failed.known_reason
    answered = (name for name, task in zip(names, tasks, strict=True) if _is_answered(task))
    return OrderReport(
        number=number,
        time=record.time,
        say=record.say,
        via=record.via,
        groups=tuple(names),
        answered=tuple(answered),
        state=state,
        reason=reason,
        carried=record.carried,
        to=record.to,
    )
