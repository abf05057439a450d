"""From the first release's saves to format 2."""

import numpy as np

from command.base.require import require
from command.battle.saves.migrations.stored import StoredBattle
from command.rules.stored import without_first_defaults

_ARRAYS = (
    "now sides men kits gear briefs pace progress blocks broken clusters lookouts cues cries "
    "memories answers seats spare fresh buckets shouts heard arrows calls addressees drills fields "
    "tile elevation body blood loot work known_tile known_blood crowd near noise dust ground"
)
_WITHDRAW = 3
_NEVER = -1_000_000


def to_format_2(save: StoredBattle) -> None:
    # Later, a lost array could not be told from one that format 1 never had.
    require(save.arrays.keys() == set(_ARRAYS.split()), "these are not format 1's arrays")
    save.rules = without_first_defaults(save.rules)
    _rename(save)
    _form_files(save)


def _rename(save: StoredBattle) -> None:
    save.rename_array("drills", "move_plans")
    save.rename_array("seats", "turn_order")
    save.rename_fields("men", luck="dice_id", drill="move_plan", post="ordered_facing")
    save.rename_fields("kits", roll="listed_group", below="corpse_below")
    save.rename_fields("briefs", drill="move_plan", post="ordered_facing")
    save.rename_fields("arrows", luck="dice_id")
    for group in save.ledger["groups"].values():
        group["move_plan"] = group.pop("drill")


def _form_files(save: StoredBattle) -> None:
    """Men had no files. Each starts in good order, and finds his file at his next decision."""
    men, plans = save.arrays["men"], save.arrays["move_plans"]
    save.add_field("men", "front", men["facing"])
    save.add_field("clusters", "heeded", np.maximum(0, save.arrays["clusters"]["nearest"]))
    for name in ("fought_at", "armed_at", "hurried_at"):
        save.add_field("clusters", name, _NEVER)
    withdrawing = plans["stance"] == _WITHDRAW
    save.add_field("move_plans", "keeps_front", (plans["boxed"] != 0) | withdrawing)
    save.add_field("move_plans", "leaves", withdrawing)
    save.drop_fields("men", "minded")
    save.drop_fields("clusters", "boxed")
    save.drop_fields("move_plans", "boxed", "seek")
    save.drop_fields("now", "impacts")
    for group in save.ledger["groups"].values():
        if group["intent"] in ("charge", "attack") and group["intent_task"] is not None:
            group["assault"] = {"task": group["intent_task"]}
