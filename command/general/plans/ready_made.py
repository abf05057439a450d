"""Whole plans of battle, laid out for one army and its ground from the commander's View."""

from collections.abc import Callable
from dataclasses import dataclass

from command.general.estimates.geometry import Frame
from command.general.estimates.land import is_barred
from command.general.plans.roles import Army, Body
from command.knowledge.view import View
from command.orders.conditions import Condition, GroupIs, Nearby, Test
from command.orders.names import fold
from command.orders.order import (
    Action,
    Advance,
    Charge,
    Follow,
    GiveGround,
    OnHorn,
    Plan,
    Skirmish,
    Step,
    Wait,
    When,
)
from command.rules.rules import Rules

Orders = dict[str, tuple[Action, ...]]  # what each group is to know from the start, by name
LEFT, RIGHT = -1, 1
_HANDS = {LEFT: "left", RIGHT: "right"}


@dataclass(frozen=True)
class ReadyPlan:
    name: str
    about: str  # the idea, and when to sound each horn
    orders: Orders
    movers: tuple[str, ...] = ()  # those who leave the line, each with a Plan among its orders


def ready_made(view: View, rules: Rules) -> list[ReadyPlan]:
    """Those that this army can carry out on this ground."""
    army = Army.in_view(view, rules)
    methods: list[Callable[[], ReadyPlan | None]] = [
        lambda: hold_and_counter(army),
        lambda: hook(army, LEFT),
        lambda: hook(army, RIGHT),
        lambda: envelop(army),
        lambda: feigned_flight(army),
        lambda: refuse(army, LEFT),
        lambda: refuse(army, RIGHT),
    ]
    return [plan for method in methods if army.line and (plan := method())]


def hold_and_counter(army: Army) -> ReadyPlan:
    """The line stands. Those behind it go in when it fails, and all of them on the horn."""
    orders, shift = _bowmen(army), army.way_uphill()
    for body in army.line:
        climb = Advance(army.place(body.ahead + shift, body.right), facing=army.facing)
        orders[body.name] = (*[climb] * bool(shift), OnHorn(Charge(direction=army.facing)))
    for body in army.reserves:
        orders[body.name] = (*_backs_up(army, body, army.line), OnHorn(Charge()))
    for body in army.horse:
        orders[body.name] = (_meets_riders(army), OnHorn(Charge(), 2))
    about = "Take the high ground. " * bool(shift) + "Let them come, and tire. Sound horn 1 "
    about += "when they falter, and the foot go in."
    return ReadyPlan(
        "Hold and counter", about + " Horn 2 looses the horse." * bool(army.horse), orders
    )


def hook(army: Army, hand: int) -> ReadyPlan | None:
    """The line pins the enemy, and one group goes round to strike his flank."""
    striker = army.striker(hand)
    if striker is None or not (way := _way_round(army, striker, hand)):
        return None
    about = (
        f"Send {striker.name} wide on the {_HANDS[hand]}, to wait there and strike when it sees "
        "the lines meet, or on horn 2. Horn 1 sends the line in, if they will not come."
    )
    return ReadyPlan(
        f"{_HANDS[hand].capitalize()} hook",
        about,
        _anvil(army, [striker]) | {striker.name: way},
        (striker.name,),
    )


def envelop(army: Army) -> ReadyPlan | None:
    """The middle holds, and a group from each wing closes on the enemy's flanks."""
    left = army.striker(LEFT)
    right = left and army.striker(RIGHT, but=left)
    if not (left and right) or all(body in (left, right) for body in army.line):
        return None
    ways = {left.name: _way_round(army, left, LEFT), right.name: _way_round(army, right, RIGHT)}
    if not all(ways.values()):
        return None
    about = (
        f"Send {left.name} and {right.name} wide, to close in when they see the lines meet, or "
        "on horn 2. Horn 1 sends the line in, if they will not come."
    )
    return ReadyPlan("Envelop", about, _anvil(army, [left, right]) | ways, tuple(ways))


def feigned_flight(army: Army) -> ReadyPlan | None:
    """One group goes up to the enemy and runs, to draw him on to the rest."""
    rules, bait = army.tuning, army.bait()
    if bait is None:
        return None
    out = army.front + max(rules.short_m, army.enemy_ahead - army.front - rules.lure_m)
    lure = Advance(army.place(out, bait.right), facing=army.facing)
    home = Advance(
        army.place(min(bait.ahead, army.front), bait.right), facing=army.facing, run=True
    )
    threatened = (*near(rules.flee_m, "foot"), *near(rules.meet_riders_m, "riders"))
    flight = Plan((home, Wait(horn=1), Charge()))
    others = [body for body in army.line if body is not bait]
    orders = _bowmen(army) | {body.name: _stands(army) for body in others}
    for body in army.reserves + army.horse:
        orders[body.name] = (*_backs_up(army, body, others), OnHorn(Charge()))
    feint = Plan((lure, Wait(until=threatened), *flight.steps))
    orders[bait.name] = feint, When(threatened, flight), OnHorn(flight, 2)
    about = (
        f"Send {bait.name} up close, to run when they come, or on horn 2. When they are strung "
        "out in the chase, sound horn 1, and everyone turns on them."
    )
    return ReadyPlan("Feigned flight", about, orders, (bait.name,))


def refuse(army: Army, hand: int) -> ReadyPlan | None:
    """One wing hangs back and yields, while the other attacks with all who can be spared."""
    if len(army.line) < 2:
        return None
    weak, *others = sorted(army.line, key=lambda body: -hand * body.right)
    strong = others[-1]
    back = Advance(army.place(weak.ahead - army.tuning.refused_m, weak.right), facing=army.facing)
    orders = _bowmen(army) | {weak.name: (Plan((back, GiveGround())), OnHorn(Charge(), 2))}
    orders |= {body.name: _stands(army) for body in others}
    for body in army.reserves:
        orders[body.name] = (Follow(fold(strong.name), supports=True), OnHorn(Charge(), 2))
    for body in army.horse:
        way = _way_round(army, body, -hand) if body is army.striker(-hand) else ()
        orders[body.name] = way or (*_backs_up(army, body, [weak]), OnHorn(Charge(), 2))
    about = (
        f"Keep {weak.name} back, to give ground. Horn 1 sends the rest in, with the weight "
        f"behind {strong.name}. Horn 2 throws in everyone."
    )
    return ReadyPlan(f"Refuse the {_HANDS[hand]}", about, orders)


def _anvil(army: Army, strikers: list[Body]) -> Orders:
    """Orders for all who do not go round."""
    line = [body for body in army.line if body not in strikers]
    orders = _bowmen(army) | {body.name: _stands(army) for body in line}
    for body in army.reserves + army.horse:
        if body not in strikers:
            orders[body.name] = (*_backs_up(army, body, line), OnHorn(Charge(), 2))
    return orders


def _stands(army: Army) -> tuple[Action, ...]:
    """They take the shock standing and then go in, or go in on horn 1: straight on, in line."""
    charge, struck = Charge(direction=army.facing), near(army.tuning.struck_m, "busy", "foot")
    return When(struck, Plan((Wait(max(1, round(army.tuning.shock_s))), charge))), OnHorn(charge)


def _meets_riders(army: Army) -> Action:
    """Horse that is caught standing is weak."""
    return When(near(army.tuning.meet_riders_m, "coming", "riders"), Charge())


def near(metres: int, *qualities: str) -> Condition:
    return ((Test(Nearby(False, qualities, metres)),),)


def _backs_up(army: Army, body: Body, line: list[Body]) -> tuple[Action, ...]:
    """It follows the group ahead of it, and helps that when it fails."""
    if not line:
        return ()
    friend = min(line, key=lambda each: abs(each.right - body.right))
    if body.mounted:
        fails = ((Test(GroupIs(fold(friend.name), "wavering")),),)
        return _meets_riders(army), When(fails, Charge())
    return (Follow(fold(friend.name), supports=True),)


def _bowmen(army: Army) -> Orders:
    return {body.name: (Skirmish(),) for body in army.bowmen}


def _way_round(army: Army, body: Body, hand: int) -> tuple[Action, ...]:
    """To beside where the lines should meet. Nothing, if the field has no room there."""
    rules = army.tuning
    reach = army.edge(hand, but=body) + rules.clear_m + body.half_depth
    side = army.place(army.front + body.half_width + rules.beyond_m, hand * reach)
    if hand * Frame(army.origin, army.facing).right(side) < reach - rules.clear_m:
        return ()
    side = army.cover_near(side) or side
    if is_barred(army.ground, army.place(body.ahead, body.right), side):
        return ()
    corner = army.place(min(body.ahead, army.front - rules.clear_m), hand * reach)
    direct = hand * body.right >= reach - rules.clear_m - body.half_width
    inwards = (army.facing - 2 * hand) % 8
    steps: list[Step] = [] if direct else [Advance(corner)]
    steps += [
        Advance(side, facing=inwards),
        Wait(until=near(rules.strike_m, "busy", "foot")),
        Charge(),
    ]
    guard = _meets_riders(army) if body.mounted else When(near(rules.meet_m, "fighters"), Charge())
    return Plan(tuple(steps)), guard, OnHorn(Charge(), 2)
