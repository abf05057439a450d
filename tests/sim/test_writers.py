"""Which phase writes which of a man's columns."""

from collections import defaultdict

import pytest

from command import Battle
from command.campaign.single import single_battle
from command.sim.state.records import FIGHTER, KIT, MAN
from command.trials.benchmark import start_melee

OWNERS = {
    "layout": "listed_group briefed next_brief",
    "obey": "order call move_plan group ordered_facing place_x place_y holds_fire owes",
    "shelter": "shift_x shift_y",
    "morale": "nerve courage alarm state dismay",
    "decide": "foe facing front in_file rank style aim_x aim_y pace dawdle",
    "fatigue": "fatigue disorder last_front",
    "melee": "melee ready",
    "press": "bout burden intent",
    "archery": "missile arrows bowman",
    "move": "x y progress stuck shoved_at crushed_until jostled",
    "wounds": "hurt size mount corpse_below fell banked blamed harm",
    "clusters": "cluster next previous",
}
WATCHED = ("men", "fighters", "kits", "pace", "progress")
NEVER_WRITTEN = "dice_id side role troop breed tool"

_HIT = "banked blamed harm "
_LEAVES = "state fell foe pace cluster next previous "
_CHANGES_PLACE = "place_x place_y shift_x shift_y "
_HALTS = "pace style stuck "
_ENDS_THE_LAST = "dawdle in_file pace shift_x shift_y "
_REPLANS = "aim_x aim_y ordered_facing facing "
ALSO = {
    # An order that is taken up ends the last, and those already in the ranks make room.
    "obey": "briefed " + _ENDS_THE_LAST,
    # A man who has not heard an order takes it up from his neighbours.
    "touch": _ENDS_THE_LAST + "move_plan group ordered_facing place_x place_y owes",
    "shelter": _CHANGES_PLACE,
    # A file's burden is handed down its ranks, and a second line means to step back.
    "decide": _CHANGES_PLACE + "stuck ordered_facing burden intent",
    # Mounts ride men down, intents are used up, and a man who takes the front takes its lull.
    "move": _CHANGES_PLACE + _HALTS + _LEAVES + _HIT + _REPLANS + "intent bout",
    "fatigue": "jostled",  # cleared once it has been paid for, as is `owes` below
    # Hits are banked by whoever deals them. The dead and the yielding leave at once.
    "melee": _HIT + "bowman",
    "archery": _HIT + "ready",
    "wounds": _LEAVES + _CHANGES_PLACE + _HALTS + "x y facing nerve",  # an elephant may go mad
    "morale": _LEAVES + _CHANGES_PLACE + _HALTS + "corpse_below in_file owes",
    # Errands.
    "scavenge": _HALTS + "aim_x aim_y ready arrows bowman x y size mount state place_x place_y",
    "siege": _HALTS + "aim_x aim_y ready",
    "staff": "state pace x y",
    "minds": "state x y order",
}


def writes_in(battle, seconds):
    written, arrays = defaultdict(set), battle._state.w.arrays

    def watched(phase, step):
        def run(w):
            before = {name: arrays[name].copy() for name in WATCHED}
            step(w)
            for name, old in before.items():
                new = arrays[name]
                if old.tobytes() != new.tobytes():
                    changed = [f for f in old.dtype.names or () if (old[f] != new[f]).any()]
                    written[phase].update(changed if old.dtype.names else [name])

        return run

    battle._phases = {phase: watched(phase, step) for phase, step in battle._phases.items()}
    battle.advance(seconds)
    return written


def test_every_column_has_one_owner():
    listed = " ".join([*OWNERS.values(), NEVER_WRITTEN]).split()
    assert sorted(listed) == sorted([*MAN.names, *FIGHTER.names, *KIT.names, "pace", "progress"])


@pytest.mark.parametrize("kind", ["melee", "elephants"])
def test_no_other_phase_writes_it_but_for_the_reasons_listed(kind):
    small = {"campaign": {"scale_share": 0.05}}
    battle = (
        start_melee(600, 1)
        if kind == "melee"
        else Battle(single_battle(kind, 3, auto=True, overrides=small))
    )
    written = writes_in(battle, 45)
    assert {"x", "y"} <= written["move"]
    assert {*OWNERS, *ALSO} <= set(battle._phases)
    for phase, columns in written.items():
        assert columns <= set(f"{OWNERS.get(phase, '')} {ALSO.get(phase, '')}".split()), phase
