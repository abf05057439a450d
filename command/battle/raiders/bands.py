"""What a band does: attack what is near and weak, else make for a place, else wander."""

from typing import Any

from command.base.compass import Point, ahead, distance
from command.base.dice import draw
from command.battle.belief import reports
from command.battle.orders.own_orders import shout
from command.battle.staff import assaults
from command.battle.state.battle_state import BattleState, Tallies
from command.battle.state.groups import Group
from command.battle.state.raid_state import Band, Errand
from command.battle.state.raider_lookup import places_of, pressure_of, raider_side, raiding_of
from command.knowledge.matchup import matchups
from command.orders.order import Advance, Charge
from command.rules.units import TICKS_PER_SECOND

_SAME_GOAL = 12  # metres
_REPEAT_TICKS = 30 * TICKS_PER_SECOND  # an order may have been lost in the din
_ROUTER_SHARE = 0.1  # of a man's worth


def think(state: BattleState) -> None:
    period = max(1, round(state.rules.raiders.think_s))
    for band in raiding_of(state).bands:
        group = state.staff.groups[band.group]
        if not state.is_on_field(group.leader):
            band.place = band.place if group.strength else None
        elif (state.tick - band.appeared) // TICKS_PER_SECOND % period == 0:
            _choose(state, band, group)


def _choose(state: BattleState, band: Band, group: Group) -> None:
    seen, here = reports.look_round(state, group.leader), state.place(group.leader)
    own = seen.get(group.id)
    if own is None or reports.morale_of(own) == "routing":
        band.errand = band.place = None
    elif assaults.handle_horse(state, group, seen):
        return
    elif prey := _prey(state, own, seen):
        band.place = None if band.errand == "lurk" else band.place
        _order(state, band, group, "attack", prey)
    elif own.fighting or _lies_in_wait(state, band):
        return
    elif (index := _place_for(state, band, here)) is not None:
        held = raiding_of(state).places[index].state == "held"
        band.place = index if held else None
        _order(state, band, group, "hold" if held else "raid", places_of(state)[index].at)
    elif band.errand != "wander" or state.tick - band.ordered >= _REPEAT_TICKS:
        way = draw(state.setup.seed, "wander", band.appeared, band.target, state.tick) % 8
        onwards = ahead(here, way, pressure_of(state).metres(state.rules.raiders.wander_m))
        _order(state, band, group, "wander", state.on_map(onwards))


def _lies_in_wait(state: BattleState, band: Band) -> bool:
    if band.errand != "lurk" or band.place is None:
        return False
    return raiding_of(state).places[band.place].state == "safe"


def _prey(state: BattleState, own: Any, seen: Tallies) -> Point | None:
    """The nearest group within reach that the band thinks it can beat."""
    table, kinds = state.rules.raiders, matchups(state.rules)

    def strength(tally: Any) -> float:
        men = tally.count - tally.routing * (1 - _ROUTER_SHARE)
        return float(men * kinds.kind(state.troop_names[tally.troop]).worth)

    near = pressure_of(state).metres(table.near_m)
    weak = [
        tally
        for number, tally in seen.items()
        if state.side_of(number) != raider_side(state)
        and tally.nearest_span <= near
        and strength(tally) <= table.odds_times * strength(own)
    ]
    return state.place(min(weak, key=lambda tally: tally.nearest_span).nearest) if weak else None


def _place_for(state: BattleState, band: Band, here: Point) -> int | None:
    """The one that it holds, or the nearest that is neither burnt nor another band's."""
    raiding, places = raiding_of(state), places_of(state)
    if band.place is not None and raiding.places[band.place].state == "held":
        return band.place
    others = {other.place for other in raiding.bands if other is not band}
    worth_having = [
        index
        for index, (place, now) in enumerate(zip(places, raiding.places, strict=True))
        if place.kind != "cache"
        and (now.state == "safe" or now.state == "held" and index not in others)
    ]
    return min(worth_having, key=lambda index: distance(here, places[index].at), default=None)


def _order(state: BattleState, band: Band, group: Group, errand: Errand, goal: Point) -> None:
    same = band.errand == errand and band.goal and distance(band.goal, goal) <= _SAME_GOAL
    there = distance(state.place(group.leader), goal) <= _SAME_GOAL
    if same and (there or state.tick - band.ordered < _REPEAT_TICKS):
        return
    band.errand, band.goal, band.ordered = errand, goal, state.tick
    escorting = (warlord := raiding_of(state).at_large) and warlord.horde == band.group
    run = errand != "wander" and not escorting
    action = Charge(to=goal) if errand == "attack" else Advance(to=goal, run=run)
    shout(state, group, action)
