"""The range of each stored number that serves as an index, a length or a loop's bound."""

import numpy as np

from command.base.require import require, require_range
from command.battle.state.battle_state import BattleState
from command.rules.lint import TOOLS, TOP_SKILL
from command.sim.state import codes
from command.terrain.ground import Tile
from command.terrain.paths import UNREACHED

# For each array: its fields, and the half-open range that they must lie in.
Limits = dict[str, dict[str, tuple[int, int]]]

_ANY = 1 << 31
_SWIFTEST = 1 << 24  # millimetres in a tick; far above what any rules allow


def check_ranges(state: BattleState) -> None:
    w, arrays = state.w, state.w.state()
    for name, ranges in (
        _of_field(state) | _of_bodies(state) | _of_clusters(state) | _of_orders(state)
    ).items():
        for names, (least, beyond) in ranges.items():
            for field in names.split(" "):
                values = arrays[name][field] if field else arrays[name]
                require_range(values, least, beyond, f"{name}.{field}")
    for slot, catalogue in enumerate((w.weapons, w.weapons, w.armours, w.shields)):
        require_range(w.gear["item"][:, slot], 0, len(catalogue), "gear")
    plain = (w.tile == Tile.GRASS).all() and not w.elevation.any()
    require(w.now["rugged"] or plain, "the ground is not as flat as it claims")
    require(
        (arrays["arrows"]["lands"] > arrays["arrows"]["loosed"]).all(), "an arrow takes no time"
    )
    require(((w.briefs["told"] != 0) | (w.briefs["call"] >= 0)).all(), "a brief has no call")
    ends = arrays["calls"]["first"].astype(np.int64) + arrays["calls"]["count"]
    require_range(ends, 0, len(arrays["addressees"]) + 1, "a call's last addressee")
    require(
        arrays["move_plans"]["size"][arrays["move_plans"]["moving"] != 0].all(),
        "a march has no size",
    )
    _check_subjects(state, arrays)


def _check_subjects(state: BattleState, arrays: dict[str, np.ndarray]) -> None:
    known = np.zeros(len(state.w.tallies) + 1, bool)
    require_range(list(state.staff.groups), 0, state.w.now["groups"], "a group's number")
    known[[*state.staff.groups, -1]] = True
    named = [arrays[name]["group"] for name in ("men", "clusters", "cues", "addressees")]
    for shouts in (arrays["shouts"], arrays["heard"]):
        for idea, beyond in ((codes.ORDER, "calls"), (codes.ANSWER, "addressees")):
            require_range(
                shouts["subject"][shouts["idea"] == idea], 0, state.w.now[beyond], "a shout"
            )
        named.append(shouts["subject"][shouts["idea"] >= codes.SIGHTING])
    for groups in (*named, state.w.listed_group):
        require_range(groups, -1, state.w.now["groups"], "a group")
        require(known[groups].all(), "a group is not in the ledger")


def _of_field(state: BattleState) -> Limits:
    w, width, height = state.w, state.setup.ground.width, state.setup.ground.height
    return {
        "now": {
            "width": (width, width + 1),
            "height": (height, height + 1),
            "wind": (-1, 8),
            "sides": (state.side_count, state.side_count + 1),
            "people": (0, len(w.men)),
            "groups": (0, len(w.tallies) + 1),
            "shouts": (0, len(w.shouts)),
            "strays shovers struck cut_off planned": (0, 1),
            "sight tick bow_times corpses breaches": (0, codes.FAR),
            "ambient": (-1000, 1000),
        },
        "sides": {"commander": (0, len(w.men)), "home": (0, 8)},
        "tile": {"": (0, len(w.ground))},
        "known_tile": {"": (0, len(w.ground))},
        "loot": {"": (0, len(w.men) + 1)},
        "fields": {"": (0, w.now["pages"])},
        "pages": {"": (0, UNREACHED + 1)},
        "dust": {"": (0, codes.THICK_DUST + 1)},
    }


def _of_bodies(state: BattleState) -> Limits:
    w, now, bodies = state.w, state.w.now, len(state.w.men)
    across, down = (0, state.setup.ground.width), (0, state.setup.ground.height)
    return {
        "men": {
            "x": across,
            "y": down,
            "size": (1, 4),
            "facing ordered_facing front": (0, 8),
            "in_file": (0, codes.WAITING + 1),
            "side": (0, codes.NOBODY + 1),
            "cluster": (-1, now["clusters"]),
            "move_plan": (0, now["move_plans"]),
            "foe mount": (-1, bodies),
            "state": (0, codes.STOWED + 1),
            "role": (0, codes.BEAST + 1),
            "style": (0, codes.PURSUING + 1),
            "dice_id fatigue hurt": (0, _ANY),
        },
        "kits": {
            "call": (-1, now["calls"]),
            "order": (-1, len(state.staff.orders)),
            "previous": (-1, bodies),
            "blamed": (0, bodies),
            "corpse_below": (0, bodies + 1),
            "troop": (0, len(state.troop_names)),
            "breed": (-1, len(w.mounts)),
            "tool": (0, len(TOOLS)),
            "melee missile": (0, TOP_SKILL * codes.LEVEL + 1),
            "next_brief": (0, codes.BRIEFS),
            "harm": (0, codes.IMPALED + 1),
            "banked": (0, 1),
        },
        "fighters": {"intent": (0, 1), "last_front": (0, 8), "disorder": (0, codes.DISORDERED + 1)},
        "next_member": {"": (-1, bodies)},
        "pace": {"": (-_SWIFTEST, _SWIFTEST)},
        "progress": {"": (-_ANY, _SWIFTEST)},
        "blocks": {"first": (0, bodies), "second": (0, bodies + 1)},
        "arrows": {
            "shooter": (0, bodies),
            "weapon": (0, len(w.weapons)),
            "from_x": across,
            "from_y": down,
        },
    }


def _of_clusters(state: BattleState) -> Limits:
    bodies, clusters, calls = len(state.w.men), state.w.now["clusters"], state.w.now["calls"]
    across, down = (0, state.setup.ground.width), (0, state.setup.ground.height)
    breeds = (-1, len(state.w.mounts))
    return {
        "clusters": {
            "first": (-1, bodies),
            "bucket_next mark": (-1, clusters),
            "newest_call": (-1, calls),
            "x left right fight_x": across,
            "y top bottom fight_y": down,
            "side": (0, state.side_count),
            "nearest": (-1, 8),
            "front heeded escape": (0, 8),
            "leading_plan": (0, state.w.now["move_plans"]),
            "breed": breeds,
            "key movers fighters wavering routing": (0, _ANY),
        },
        "lookouts": {"": (0, bodies)},
        "cues": {
            "x threat_x": across,
            "y threat_y": down,
            "breed": breeds,
            "troop": (0, len(state.troop_names)),
            "count": (0, _ANY),
        },
        "cries": {"x": across, "y": down},
        "memories": {"call": (-1, calls)},
        "turn_order": {"cluster": (0, clusters)},
        "spare": {"": (0, clusters)},
        "fresh": {"": (0, clusters)},
        "buckets": {"": (-1, clusters)},
    }


def _of_orders(state: BattleState) -> Limits:
    w, bodies, calls = state.w, len(state.w.men), state.w.now["calls"]
    width, height = state.setup.ground.width, state.setup.ground.height
    shout = {
        "speaker": (0, bodies),
        "x place_x": (0, width),
        "y place_y": (0, height),
        "idea": (0, codes.IDEAS),
        "side": (0, state.side_count),
        "bearing": (-1, 8),
        "breed": (-1, len(w.mounts)),
        "troop": (0, len(state.troop_names)),
        "start count carries": (0, _ANY),
    }
    return {
        "shouts": shout,
        "heard": shout | {"origin": (0, state.side_count)},
        "briefs": {
            "call": (-1, calls),
            "move_plan": (-1, w.now["move_plans"]),
            "ordered_facing": (-1, 8),
        },
        "calls": {"order": (-1, len(state.staff.orders)), "first count heard": (0, _ANY)},
        "addressees": {"call": (0, calls), "group": (0, _ANY), "hearer": (-1, bodies)},
        "move_plans": {
            "field": (codes.LATER, len(w.fields)),
            "follow": (-1, bodies),
            "heading": (-1, 8),
            "stance": (0, codes.YIELD + 1),
            "size": (0, 4),
            "x": (0, (width - 1) * codes.STRIDE + 1),
            "y": (0, (height - 1) * codes.STRIDE + 1),
            "tile_x goal_x way_x": (0, width),
            "tile_y goal_y way_y": (0, height),
            "pace count": (0, _ANY),
        },
    }
