"""The task network: for each task, its methods in order of preference."""

from command.general.plans import (
    attack,
    bombardment,
    crossings,
    defence,
    forming_up,
    marches,
    melee,
    rounds,
    set_pieces,
)
from command.general.plans.planner import Method, Task

_AS_PLANNED = ("not surprised", "not enemy_moved", "not line_held_up")
_ROOM = "not enemy_close"  # to manoeuvre
_FREE = f"{_ROOM} and not must_keep_place"
_STORM = Method("storm the gate", attack.storm_the_gate, needs=("walled_off",))

DOMAIN: dict[str, tuple[Method, ...]] = {
    "form up": (Method("form line", marches.form_line),),
    "find the enemy": (
        Method(
            "comb the field",
            marches.comb_the_field,
            when="enemy_scattered",
            needs=("not plan_old",),
        ),
        Method("send scouts", marches.send_scouts),
        Method("search", lambda s, units: [Task("search", units)], basic=True),
    ),
    "search": (Method("sweep", marches.sweep, needs=("not bound_done",)),),
    "close up": (
        Method(
            "march on the enemy",
            marches.march_on_the_enemy,
            needs=("not bound_done", "not enemy_moved"),
        ),
    ),
    "reach the goal": (
        _STORM,
        Method("march on the goal", marches.march_on_the_goal, needs=("not plan_old",)),
    ),
    "attack": (
        _STORM,
        Method("press on", marches.press_on, when="at_close_quarters", basic=True),
        Method("wait for the rest", marches.wait_for_the_rest, needs=("line_held_up",)),
        Method(
            "form a bridgehead",
            forming_up.form_a_bridgehead,
            when=f"{_ROOM} and time_to_spare and not enemy_coming",
            needs=("not formed_up", "not enemy_moved"),
        ),
        Method(
            "feigned flight",
            set_pieces.feigned_flight,
            when=f"{_ROOM} and time_to_spare and not outshot",
            needs=("not plan_done", "not enemy_coming"),
            wily=True,
        ),
        Method(
            "bombard",
            bombardment.bombard,
            when=f"{_ROOM} and not enemy_coming and not lately_in_contact",
            needs=("has_arrows", "time_to_shoot", "not outshot", "not mark_lost", "not hammer_due"),
        ),
        Method(
            "keep a reserve",
            lambda s, units: attack.keep_a_reserve(s, units, "assault"),
            rival=True,
        ),
        Method("with every man", lambda s, units: [Task("assault", units)], basic=True, rival=True),
        Method(
            "stand off",
            defence.stand_off,
            when=f"{_ROOM} and looks_ahead",
            needs=("time_to_wait", "not outshot", "not enemy_stirred", "not in_contact"),
            rival=True,
        ),
        Method("stand", marches.stand, needs=("not plan_old",)),
    ),
    "assault": (
        Method(
            "hammer and anvil",
            attack.hammer_and_anvil,
            wily=True,
            when=_ROOM,
            needs=_AS_PLANNED,
            rival=True,
        ),
        Method("frontal assault", attack.frontal_assault, needs=_AS_PLANNED, rival=True),
        Method("rush", attack.rush, when="not weighs_odds"),
    ),
    "weigh": (Method("weigh", attack.weigh, basic=True),),
    "defend": (
        Method("press on", marches.press_on, when="in_contact", basic=True),
        Method("hold the crossing", defence.hold_the_crossing, when=_ROOM),
        Method(
            "keep a reserve",
            lambda s, units: attack.keep_a_reserve(s, units, "position"),
            rival=True,
        ),
        Method(
            "with every man", lambda s, units: [Task("position", units)], basic=True, rival=True
        ),
    ),
    "position": (
        *(
            Method(name, method, _FREE, ("not outflanked",), rival=True, wily=True)
            for name, method in set_pieces.WAYS_ROUND.items()
        ),
        Method(
            "hold the line",
            defence.hold_the_line,
            needs=("not outflanked", "not enemy_stirred"),
            rival=True,
        ),
    ),
    "exploit": (Method("press on", marches.press_on, basic=True),),
    "pursue": (Method("run them down", marches.run_them_down),),
    "regroup": (Method("gather", marches.gather),),
    "withdraw": (Method("fall back", marches.fall_back),),
    "commit": (
        Method("rally", melee.rally),
        Method("rest", melee.rest),
        Method("cross elsewhere", crossings.cross_elsewhere),
        Method("leave to lieutenant", melee.leave_to_lieutenant, "in_contact", basic=True),
        Method("head off", melee.head_off, when="lines_apart"),
        Method("ride round", rounds.ride_round),
        Method("relieve", melee.relieve, when="in_contact"),
        Method("go round", rounds.go_round, when="in_contact"),
        Method("carry on", melee.carry_on, basic=True),
        Method("keep the line", melee.keep_the_line),
        Method("fall on", melee.fall_on),
        Method("shoot", melee.shoot),
        Method("strike", melee.strike),
        Method("support", melee.support),
        Method("ride round", rounds.ride_far_round, when="in_contact"),
        Method("hold back", melee.hold_back),
        Method("keep up", melee.keep_up),
        Method("go for the nearest", melee.go_for_the_nearest),
    ),
}
