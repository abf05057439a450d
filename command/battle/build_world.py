"""Turns a Setup into the World and the ledger at the first instant of a battle."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point, direction_of
from command.base.dice import draw, draws
from command.battle.movement.layout import outward_posts
from command.battle.state.battle_state import BattleState
from command.battle.state.groups import Group
from command.battle.state.lieutenancy import appoint_lieutenant
from command.battle.state.raid_state import Place, Raiding
from command.battle.state.raider_lookup import raider_side
from command.battle.state.staff_state import CueProgress, SideStaff, StaffState
from command.rules.lint import TOOLS
from command.scenario.deployment import (
    first_on_field,
    group_sizes,
    group_tiles,
    middle_man,
    middle_of,
    usual_depth,
)
from command.scenario.raiders.strength import Pressure
from command.scenario.setup import MOST_GROUPS, GroupSetup, Setup
from command.scenario.veterans import MOUNT, kinds_of, of_kind
from command.sim.staff import bring_on
from command.sim.state import codes
from command.sim.state.allocate import Extent, allocate, append
from command.sim.state.seeding import seed_clusters, stand
from command.sim.state.surface import derive_surface
from command.sim.state.world import World
from command.terrain.ground import Tile

_FEWEST_GALLOPERS = 3


@dataclass
class _Rows:
    """Hands out runs of rows: soldiers first, in file order, staff, mounts, and then raiders."""

    used: int = 0

    def take(self, count: int) -> range:
        self.used += count
        return range(self.used - count, self.used)


def empty_world(setup: Setup) -> World:
    """A World of the right size for a setup, with nobody in it."""
    groups = [group for side in setup.sides for group in side.groups]
    mounted = [count for group in groups if (count := _mount_count(group, setup))]
    staff = sum(_staff_count(setup, side) for side in range(len(setup.sides)))
    raiders = [count for count in _raider_counts(setup) if count]
    extent = Extent(
        width=setup.ground.width,
        height=setup.ground.height,
        sides=len(setup.side_names),
        bodies=staff + sum(group.count for group in groups) + sum(mounted) + sum(raiders),
        blocks=len(setup.sides) + len(groups) + len(mounted) + len(raiders),
        groups=MOST_GROUPS * len(setup.side_names),
    )
    return allocate(extent, setup.rules)


def build_world(setup: Setup) -> BattleState:
    w = empty_world(setup)
    _lay_ground(w, setup)
    for name in ("cluster", "foe", "mount", "group"):
        w.men[name] = -1
    for name in ("order", "call", "breed"):
        w.kits[name] = -1
    w.listed_group[...] = -1
    w.briefs["told"], w.briefs["call"], w.buckets[...] = True, -1, -1
    append(w, "move_plans", stance=codes.HOLD, field=-1, follow=-1)
    cued = [CueProgress() for order in setup.script if order.when is not None]
    state = BattleState(setup, w, StaffState(listed_rows=[], sides=[], cued=cued))
    rows, armies = _Rows(), len(setup.sides)
    runs = [[rows.take(group.count) for group in side.groups] for side in setup.sides]
    w.now["people"] = rows.used
    state.staff.listed_rows.append((0, rows.used))
    blocks = [rows.take(_staff_count(setup, side)) for side in state.armies]
    for side, army in enumerate(runs):
        for index, (group, block) in enumerate(zip(setup.sides[side].groups, army, strict=True)):
            _add_group(state, index * state.side_count + side, group, block)
            blocks.append(block)
            if mounts := _mount_count(group, setup):
                blocks.append(rows.take(mounts))
                saddle(state, _people_of(group, setup), block, blocks[-1])
    raiders = [rows.take(count) for count in _raider_counts(setup)]
    # The kernels look for each side's staff in the block of that number.
    blocks[armies:armies] = filter(None, raiders)
    w.blocks[...] = [(block.start, block.stop) for block in blocks]
    _take_the_field(state, blocks[:armies])
    if raiders:
        _hide_raiders(state, *raiders)
    return state


def _raider_counts(setup: Setup) -> list[int]:
    """Rows for their warlords, their riders and their mounts."""
    if setup.raiders is None:
        return []
    riders = Pressure(setup).most()
    return [max(1, setup.rules.warlord.visits), riders, riders]


def _hide_raiders(state: BattleState, warlords: range, riders: range, mounts: range) -> None:
    """Their rows sleep until a raid wakes them."""
    assert state.setup.raiders is not None
    side = raider_side(state)
    _equip(state, range(warlords.start, mounts.stop), "horseman", side, "raiders")
    _equip(state, warlords, "knight", side, "warlords")
    state.w.men["state"][warlords.start :] = codes.STOWED
    state.w.men["role"][warlords] = codes.COMMANDER
    state.w.gear[mounts.start :] = 0
    state.w.sides[side] = (warlords.start, codes.NEVER, 0)
    state.staff.sides.append(SideStaff([], []))
    tally = [*state.setup.raiders.kills, *[0] * side][:side]
    places = [Place() for _ in state.setup.raiders.places]
    state.staff.raiding = Raiding(riders.start, len(riders), [], tally, [0] * side, places)


def _mount_count(group: GroupSetup, setup: Setup) -> int:
    return int((group_sizes(group, setup.rules) > 1).sum())


def _staff_count(setup: Setup, side: int) -> int:
    gallopers = max(_FEWEST_GALLOPERS, len(setup.sides[side].groups))
    return 1 + int(setup.rules.staff.messengers) + gallopers


def _lay_ground(w: World, setup: Setup) -> None:
    ground, weather, rules, now = setup.ground, setup.weather, setup.rules.weather, w.now
    w.tile[...], w.elevation[...] = ground.tiles, ground.elevation
    now["seed"] = draw("battle", setup.seed)
    now["width"], now["height"], now["sides"] = ground.width, ground.height, len(setup.side_names)
    now["rugged"] = bool((ground.tiles != Tile.GRASS).any() or ground.elevation.any())
    sight = setup.rules.sight.range_m
    for applies, times in (
        (weather.night, rules.night_times),
        (weather.fog, rules.fog_times),
        (weather.rain, rules.rain_times),
    ):
        if applies:
            sight *= times
    now["sight"], now["ambient"] = round(sight), round(2 * setup.ambient_db)
    now["wet"] = weather.rain
    now["wind"] = -1 if weather.wind is None else weather.wind
    now["bow_times"] = round(codes.WHOLE * (rules.wet_bow_times if weather.rain else 1))
    w.noise[...] = now["ambient"]
    derive_surface(w)


def _equip(state: BattleState, block: range, troops: str, side: int, *whose: int | str) -> None:
    rows, troop = slice(block.start, block.stop), state.rules.troops[troops]
    men, kits = state.w.men[rows], state.w.kits[rows]
    men["side"], men["size"] = side, 1
    men["dice_id"] = draws(len(block), state.setup.seed, "luck", *whose)
    temper = round(state.rules.morale.temper_share * codes.WHOLE)
    spread = draws(len(block), state.setup.seed, "temper", *whose) % (2 * temper + 1) - temper
    men["nerve"] = men["courage"] = round(troop.courage_share * codes.WHOLE) + spread
    kits["troop"], kits["tool"] = state.troop_names.index(troops), TOOLS.index(troop.tool)
    _arm(state, rows, of_kind(troops, 1, state.rules))
    state.w.gear["condition"][rows] = codes.SOUND_CONDITION


def _arm(state: BattleState, rows: slice, people: NDArray[np.void]) -> None:
    men, kits, gear = state.w.men[rows], state.w.kits[rows], state.w.gear[rows]
    for name in ("melee", "missile", "arrows"):
        kits[name] = people[name]
    for name in ("item", "condition"):
        gear[name] = people[name][:, : codes.SLOTS]
    shoots = state.w.weapons["range"][gear["item"][:, codes.WEAPON]] > 0
    men["hurt"], men["bowman"] = people["wounds"], shoots & (kits["arrows"] > 0)


def seat_veterans(state: BattleState, rows: slice, people: NDArray[np.void]) -> None:
    """Each is known for what he carries; but men with rams or ladders are known for those."""
    _arm(state, rows, people)
    kits = state.w.kits[rows]
    state.w.men["nerve"][rows] = state.w.men["courage"][rows] = people["courage"]
    kits["troop"] = np.where(
        kits["tool"] == codes.NO_TOOL, kinds_of(people, state.rules), kits["troop"]
    )


def _add_group(state: BattleState, number: int, setup: GroupSetup, block: range) -> None:
    side, rows = state.side_of(number), slice(block.start, block.stop)
    _equip(state, block, setup.troops, side, "group", side, number // state.side_count)
    if setup.veterans:
        seat_veterans(state, rows, setup.veterans.people)
    men, tiles, boxed = state.w.men[rows], group_tiles(setup, state.rules), setup.formation == "box"
    men["x"], men["y"] = men["place_x"], men["place_y"] = tiles.T
    men["facing"] = men["front"] = men["ordered_facing"] = state.w.fighters["last_front"][rows] = (
        outward_posts(tiles - setup.at) if boxed else setup.facing
    )
    men["size"], men["group"] = group_sizes(setup, state.rules), number
    state.list_in(number, rows)
    men["move_plan"] = plan = append(
        state.w, "move_plans", stance=codes.HOLD, field=-1, follow=-1, keeps_front=boxed
    )
    in_line = setup.formation in ("line", "loose")
    state.staff.groups[number] = Group(
        id=number,
        name=setup.name,
        formation=setup.formation,
        depth=setup.depth if in_line else usual_depth("line", setup.count),
        facing=setup.facing,
        commander_at=state.setup.sides[side].commander,
        awaited=setup.arrives is not None,
        start=setup.count,
        reported_count=setup.count,
        move_plan=plan,
        behaviour=setup.behaviour or ("auto" if setup.initiative else None),
        intent_at=setup.at,
    )
    if setup.arrives is not None:
        men["state"] = codes.STOWED
    elif setup.lieutenant:
        group = state.staff.groups[number]
        group.leader, group.leader_name = block[middle_man(setup, state.rules)], setup.lieutenant
    state.w.now["groups"] = max(state.w.now["groups"], number + 1)


def _people_of(group: GroupSetup, setup: Setup) -> NDArray[np.void]:
    if group.veterans:
        return group.veterans.people
    return of_kind(group.troops, group.count, setup.rules)


def saddle(state: BattleState, people: NDArray[np.void], soldiers: range, block: range) -> None:
    """Makes a block of rows the mounts of those of the soldiers who have one."""
    rows, men = slice(block.start, block.stop), state.w.men
    mounted = np.flatnonzero(people["item"][:, MOUNT])
    beasts, riders, breeds = men[rows], soldiers.start + mounted, people["item"][mounted, MOUNT] - 1
    beasts["role"], beasts["state"], beasts["side"] = codes.BEAST, codes.STOWED, codes.NOBODY
    beasts["size"], beasts["mount"] = men["size"][riders], riders
    beasts["dice_id"] = draws(len(block), int(men["dice_id"][soldiers.start]), "mounts")
    beasts["hurt"] = state.w.mounts["health"][breeds] - people["condition"][mounted, MOUNT]
    state.w.kits["breed"][rows], men["mount"][riders] = breeds, block


def _take_the_field(state: BattleState, staffs: list[range]) -> None:
    w, soldiers = state.w, np.flatnonzero(state.states[: state.w.now["people"]] != codes.STOWED)
    displaced = [row for side in state.setup.sides for row in _standing_on(state, side.commander)]
    stand(w, np.setdiff1d(soldiers, displaced))
    for side, block in enumerate(staffs):
        _add_staff(state, side, block)
    for row in displaced:
        _make_room(state, row)
    for own_staff in state.staff.sides:
        for row in own_staff.messengers:
            bring_on(w, row, *state.place(int(w.move_plans["follow"][w.men["move_plan"][row]])))
    form_clusters(state, soldiers)
    for group in state.staff.groups.values():
        if group.leader < 0:
            appoint_lieutenant(state, group)


def form_clusters(state: BattleState, rows: NDArray[np.intp]) -> None:
    """For men who have just been put on the grid."""
    shuffled = rows[np.argsort(state.w.men["dice_id"][rows], kind="stable")]
    seed_clusters(state.w, shuffled.astype(np.int64))


def _standing_on(state: BattleState, place: Point) -> list[int]:
    men = state.w.men[: state.w.now["people"]]
    across, down = place[0] - men["x"], place[1] - men["y"]
    covers = (across >= 0) & (across < men["size"]) & (down >= 0) & (down < men["size"])
    return np.flatnonzero(covers & (men["state"] != codes.STOWED)).tolist()


def _make_room(state: BattleState, row: int) -> None:
    """A commander who starts among his men takes one's tile, and that man stands aside."""
    man, (x, y) = state.w.men[row], state.place(row)
    size = int(man["size"])
    empty = np.lib.stride_tricks.sliding_window_view(state.w.body == 0, (size, size)).all(
        axis=(2, 3)
    )
    height, width = np.shape(empty)
    ys, xs = np.nonzero(empty & (state.w.room[:height, :width] >= size))
    if len(xs) == 0:
        man["state"] = codes.LEFT
        return
    nearest = np.argmin((xs - x) ** 2 + (ys - y) ** 2)
    man["x"], man["y"] = man["place_x"], man["place_y"] = xs[nearest], ys[nearest]
    stand(state.w, np.array([row], np.int64))


def _add_staff(state: BattleState, side: int, block: range) -> None:
    w, setup, commander = state.w, state.setup.sides[side], block.start
    _equip(state, block, "horseman", side, "staff", side)
    _equip(state, block[:1], "knight", side, "commander", side)
    staff, (x, y) = w.men[block.start : block.stop], setup.commander
    facing = max(first_on_field(setup.groups), key=lambda group: group.count).facing
    staff["role"], staff["state"], staff["x"], staff["y"] = codes.MESSENGER, codes.STOWED, x, y
    staff["facing"] = staff["ordered_facing"] = facing
    staff["role"][0], staff["state"][0] = codes.COMMANDER, codes.STEADY
    staff["move_plan"] = [
        append(
            w,
            "move_plans",
            field=-1,
            follow=-1 if row == commander else commander,
            goal_x=x,
            goal_y=y,
        )
        for row in block
    ]
    stand(w, np.array([commander], np.int64))
    w.sides[side] = (commander, codes.NEVER, _way_home(state, side, facing))
    first_galloper = commander + 1 + state.rules.staff.messengers
    state.staff.listed_rows.append((commander, first_galloper))
    messengers, gallopers = range(commander + 1, first_galloper), range(first_galloper, block.stop)
    state.staff.sides.append(SideStaff(list(messengers), list(gallopers), surveyed_from=(x, y)))


def _way_home(state: BattleState, side: int, facing: int) -> int:
    """Routers run to the rear; from an army that faces all ways, towards the nearest edge."""
    groups = first_on_field(state.setup.sides[side].groups)
    if 2 * sum(g.count for g in groups if g.facing == facing) > sum(g.count for g in groups):
        return (facing + 4) % 8
    x, y = middle_of([(group.at, group.count) for group in groups])
    return direction_of(2 * x - state.setup.ground.width, 2 * y - state.setup.ground.height)
