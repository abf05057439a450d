"""Brings a band on to the field, from the rows that have slept since the battle began."""

import math

import numpy as np

from command.base.compass import Point, direction_of
from command.base.dice import draws
from command.battle.deployment import usual_depth
from command.battle.enlist import saddle, seat_veterans
from command.battle.ledger import Group
from command.battle.officers import appoint_lieutenant
from command.battle.raiders.field import pressure_of, raiding_of
from command.battle.raiders.pressure import raiders_of
from command.battle.raiders.records import Band
from command.battle.theatre import Theatre
from command.knowledge.view import RAIDERS
from command.sim.state import codes
from command.sim.state.allocate import append
from command.sim.state.seeding import seed_clusters, stand


def ground_needed(t: Theatre, count: int) -> int:
    """The side of the square that holds so many riders."""
    return math.ceil(math.sqrt(count)) * int(t.rules.mounts[t.rules.raiders.mount].size)


def square(t: Theatre, count: int, corner: Point) -> np.ndarray:
    """A tile for each rider."""
    files, size = math.ceil(math.sqrt(count)), t.rules.mounts[t.rules.raiders.mount].size
    return np.column_stack(np.divmod(np.arange(count), files)) * size + corner


def muster(t: Theatre, army: int, tiles: np.ndarray, title: str = RAIDERS) -> Band:
    """A band that is armed to match an army, with a rider on each tile."""
    w, raiding, count = t.w, raiding_of(t), len(tiles)
    block = range(raiding.first_row + raiding.used, raiding.first_row + raiding.used + count)
    rows, number = slice(block.start, block.stop), len(raiding.bands) * t.sides + t.armies
    x, y = tiles.mean(axis=0).astype(int).tolist()
    facing = direction_of(t.setup.ground.width // 2 - x, t.setup.ground.height // 2 - y)
    people = raiders_of(pressure_of(t).tiers[army], count, t.rules)
    temper = round(t.rules.morale.temper_share * codes.WHOLE)
    people["courage"] += (
        draws(count, t.setup.seed, RAIDERS, block.start) % (2 * temper + 1) - temper
    )
    seat_veterans(t, rows, people)
    men, plan = w.men[rows], append(w, "move_plans", stance=codes.HOLD, field=-1, follow=-1)
    men["x"], men["y"] = men["place_x"], men["place_y"] = tiles.T
    men["facing"] = men["front"] = men["ordered_facing"] = facing
    men["size"], men["state"] = t.rules.mounts[t.rules.raiders.mount].size, codes.STEADY
    men["group"], men["move_plan"], w.kits["listed_group"][rows] = number, plan, number
    saddle(t, people, block, range(block.start + raiding.rows, block.stop + raiding.rows))
    w.now["groups"] = max(w.now["groups"], number + 1)
    w.sides["home"][t.armies] = (facing + 4) % 8
    everyone = np.arange(block.start, block.stop, dtype=np.int64)
    stand(w, everyone)
    seed_clusters(w, everyone)

    name, depth = f"{title} {len(raiding.bands) + 1}", 2 * usual_depth("line", count)
    group = Group(
        number, name, "line", min(count, depth), facing, (x, y), start=count, move_plan=plan
    )
    t.ledger.groups[number] = group
    appoint_lieutenant(t, group)
    t.ledger.listed.append((block.start, block.stop))
    raiding.used += count
    raiding.bands.append(Band(number, army, t.tick))
    return raiding.bands[-1]
