"""Brings a band on to the field, from the rows that have slept since the battle began."""

import math

import numpy as np

from command.base.compass import Point, direction_of
from command.base.dice import draws
from command.battle.build_world import saddle, seat_veterans
from command.battle.state.battle_state import BattleState
from command.battle.state.groups import Group
from command.battle.state.lieutenancy import appoint_lieutenant
from command.battle.state.raid_state import Band
from command.battle.state.raider_lookup import pressure_of, raider_side, raiding_of
from command.knowledge.view import RAIDERS
from command.scenario.deployment import usual_depth
from command.scenario.raiders.strength import raiders_of
from command.sim.state import codes
from command.sim.state.allocate import append
from command.sim.state.seeding import seed_clusters, stand


def ground_needed(state: BattleState, count: int) -> int:
    """The side of the square that holds so many riders."""
    return math.ceil(math.sqrt(count)) * int(state.rules.mounts[state.rules.raiders.mount].size)


def square(state: BattleState, count: int, corner: Point) -> np.ndarray:
    """A tile for each rider."""
    files, size = math.ceil(math.sqrt(count)), state.rules.mounts[state.rules.raiders.mount].size
    return np.column_stack(np.divmod(np.arange(count), files)) * size + corner


def spawn_band(state: BattleState, army: int, tiles: np.ndarray, title: str = RAIDERS) -> Band:
    """A band that is armed to match an army, with a rider on each tile."""
    w, raiding, count = state.w, raiding_of(state), len(tiles)
    block = range(raiding.first_row + raiding.used, raiding.first_row + raiding.used + count)
    rows, number = (
        slice(block.start, block.stop),
        len(raiding.bands) * state.side_count + raider_side(state),
    )
    x, y = tiles.mean(axis=0).astype(int).tolist()
    facing = direction_of(state.setup.ground.width // 2 - x, state.setup.ground.height // 2 - y)
    people = raiders_of(pressure_of(state).tiers[army], count, state.rules)
    temper = round(state.rules.morale.temper_share * codes.WHOLE)
    people["courage"] += (
        draws(count, state.setup.seed, RAIDERS, block.start) % (2 * temper + 1) - temper
    )
    seat_veterans(state, rows, people)
    men, plan = w.men[rows], append(w, "move_plans", stance=codes.HOLD, field=-1, follow=-1)
    men["x"], men["y"] = men["place_x"], men["place_y"] = tiles.T
    men["facing"] = men["front"] = men["ordered_facing"] = facing
    men["size"], men["state"] = state.rules.mounts[state.rules.raiders.mount].size, codes.STEADY
    men["group"], men["move_plan"] = number, plan
    state.list_in(number, rows)
    saddle(state, people, block, range(block.start + raiding.rows, block.stop + raiding.rows))
    w.now["groups"] = max(w.now["groups"], number + 1)
    w.sides["home"][raider_side(state)] = (facing + 4) % 8
    everyone = np.arange(block.start, block.stop, dtype=np.int64)
    stand(w, everyone)
    seed_clusters(w, everyone)

    name, depth = f"{title} {len(raiding.bands) + 1}", 2 * usual_depth("line", count)
    group = Group(
        number, name, "line", min(count, depth), facing, (x, y), start=count, move_plan=plan
    )
    state.staff.groups[number] = group
    appoint_lieutenant(state, group)
    state.staff.listed_rows.append((block.start, block.stop))
    raiding.used += count
    raiding.bands.append(Band(number, army, state.tick))
    return raiding.bands[-1]
