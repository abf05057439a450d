"""The invariants of a battle. Kernels have no bounds checks, so a loaded save must pass these.

Tests and soaks check them too. Each raises ValueError, naming what is wrong.
"""

import numpy as np

from command.battle.theatre import Theatre
from command.sim import codes


def check_world(t: Theatre) -> None:
    _check_indexes(t)
    _check_ledger(t)
    _check_bodies(t)
    _check_clusters(t)


def _require(holds: bool | np.bool_, what: str) -> None:
    if not holds:
        raise ValueError(what)


def _check_indexes(t: Theatre) -> None:
    w, state = t.w, t.w.state()
    width, height, bodies = t.setup.ground.width, t.setup.ground.height, len(w.men)
    clusters, calls, drills = (len(state[name]) for name in ("clusters", "calls", "drills"))
    groups, troops, breeds = int(w.now["groups"]), len(t.troop_names), len(w.mounts)
    # For each array: its fields, and the half-open range that they must lie in.
    limits: dict[str, dict[str, tuple[int, int]]] = {
        "now": {
            "width": (width, width + 1),
            "height": (height, height + 1),
            "wind": (-1, 8),
            "sides": (t.sides, t.sides + 1),
            "people": (0, bodies),
            "groups": (0, len(w.tallies) + 1),
            "strays impacts struck": (0, 1),
            "sight ambient tick": (0, 1 << 30),
        },
        "sides": {"commander": (0, bodies), "home": (0, 8)},
        "men": {
            "x": (0, width),
            "y": (0, height),
            "size": (1, 4),
            "facing post": (0, 8),
            "side": (0, codes.NOBODY + 1),
            "cluster": (-1, clusters),
            "drill": (0, drills),
            "next previous foe mount": (-1, bodies),
            "group": (-1, groups),
            "state": (0, 7),
        },
        "kits": {
            "call": (-1, calls),
            "blamed": (0, bodies),
            "below": (0, bodies + 1),
            "roll": (-1, groups),
            "troop": (0, troops),
            "breed": (-1, breeds),
            "next_brief": (0, codes.BRIEFS),
            "banked": (0, 1),
        },
        "briefs": {"call": (-1, calls), "drill": (-1, drills), "post": (-1, 8)},
        "blocks": {"first": (0, bodies), "second": (0, bodies + 1)},
        "clusters": {
            "first": (-1, bodies),
            "bucket_next mark": (-1, clusters),
            "newest_call": (-1, calls),
            "x left right fight_x": (0, width),
            "y top bottom fight_y": (0, height),
            "group": (-1, groups),
            "side": (0, t.sides),
            "nearest": (-1, 8),
            "breed": (-1, breeds),
        },
        "lookouts": {"": (0, bodies)},
        "cues": {"x": (0, width), "y": (0, height), "breed": (-1, breeds), "troop": (0, troops)},
        "memories": {"call": (-1, calls)},
        "seats": {"cluster": (0, clusters)},
        "spare": {"": (0, clusters)},
        "fresh": {"": (0, clusters)},
        "buckets": {"": (-1, clusters)},
        "shouts": {
            "speaker": (0, bodies),
            "x place_x": (0, width),
            "y place_y": (0, height),
            "idea": (0, codes.IDEAS),
            "side": (0, t.sides),
            "bearing": (-1, 8),
            "breed": (-1, breeds),
        },
        "arrows": {
            "shooter": (0, bodies),
            "weapon": (0, len(w.weapons)),
            "from_x": (0, width),
            "from_y": (0, height),
        },
        "addressees": {"call": (0, calls), "group": (0, groups)},
        "drills": {
            "field": (codes.LATER, len(w.fields)),
            "follow": (-1, bodies),
            "heading": (-1, 8),
            "tile_x goal_x way_x": (0, width),
            "tile_y goal_y way_y": (0, height),
        },
        "tile": {"": (0, len(w.ground))},
        "loot": {"": (0, bodies + 1)},
    }
    for name, ranges in limits.items():
        for names, (least, beyond) in ranges.items():
            for field in names.split(" "):
                values = state[name][field] if field else state[name]
                _require(
                    ((values >= least) & (values < beyond)).all(), f"{name}.{field} is out of range"
                )
    sizes = np.array([len(w.weapons), len(w.weapons), len(w.armours), len(w.shields)])
    _require(((w.gear["item"] >= 0) & (w.gear["item"] < sizes)).all(), "gear is out of range")
    ends = state["calls"]["first"] + state["calls"]["count"]
    _require((ends <= len(state["addressees"])).all(), "a call names addressees that do not exist")


def _check_ledger(t: Theatre) -> None:
    ledger, now, bodies = t.ledger, t.w.now, len(t.w.men)
    groups, commands = ledger.groups.values(), ledger.commands
    _require(len(commands) == t.sides, "a side has no command")
    _require(len(ledger.addressed) == now["addressees"], "the orders in the air disagree")
    rows = [row for command in commands for row in command.messengers + command.gallopers]
    rows += [ride.row for ride in ledger.rides] + [max(0, group.leader) for group in groups]
    tasks = [task for record in ledger.orders for task in record.tasks]
    tasks += [task for ride in ledger.rides for task in ride.tasks + ride.carried]
    tasks += [task for command in commands for task in command.unsettled]
    indexes = {
        "row": (rows, bodies),
        "task": (tasks + ledger.active + ledger.addressed, len(ledger.tasks)),
        "order": ([order for command in commands for order in command.orders], len(ledger.orders)),
        "drill": ([group.drill for group in groups], now["drills"]),
        "call": ([task.call for task in ledger.tasks if task.call is not None], now["calls"]),
        "group": ([group.id for group in groups], now["groups"]),
        "side": (
            [each.side for each in ledger.rides] + [each.side for each in ledger.orders],
            t.sides,
        ),
    }
    for name, (values, beyond) in indexes.items():
        _require(
            all(0 <= value < beyond for value in values), f"the ledger has a {name} out of range"
        )
    _require(all(task.group in ledger.groups for task in ledger.tasks), "an order is for no group")


def _check_bodies(t: Theatre) -> None:
    w = t.w
    rows = np.flatnonzero(t.states <= codes.ROUTING)
    men, expected, tiles = w.men[rows], np.zeros_like(w.body), 0
    for offset in range(9):
        down, across = divmod(offset, 3)
        covers = men["size"] > max(down, across)
        ys, xs = men["y"][covers] + down, men["x"][covers] + across
        expected[ys, xs] = (rows[covers] + 1 << 3) | men["side"][covers]
        tiles += len(xs)
    _require(np.count_nonzero(expected) == tiles, "two bodies share a tile")
    _require(np.array_equal(expected, w.body), "the grid and the soldiers disagree")
    _require(w.ground["open"][w.tile[expected > 0]].all(), "somebody stands in a wall")


def _check_clusters(t: Theatre) -> None:
    men, clusters = t.w.men, t.w.state()["clusters"]
    rows = np.flatnonzero(men["cluster"] >= 0)
    members = men[rows]
    _require((members["state"] <= codes.ROUTING).all(), "a cluster holds somebody who is gone")
    for name, weights in (("count", None), ("sum_x", members["x"]), ("sum_y", members["y"])):
        recount = np.bincount(members["cluster"], weights, minlength=len(clusters))
        _require(
            np.array_equal(recount, clusters[name]), f"a cluster's {name} differs from a recount"
        )
    linked = members["next"] >= 0
    following = men[members["next"][linked]]
    _require(np.array_equal(following["previous"], rows[linked]), "a cluster's list is broken")
    _require(
        np.array_equal(following["cluster"], members["cluster"][linked]), "two lists are crossed"
    )
    heads = np.sort(clusters["first"][clusters["count"] > 0])
    _require(
        np.array_equal(heads, rows[members["previous"] < 0]), "a cluster has lost its first member"
    )
