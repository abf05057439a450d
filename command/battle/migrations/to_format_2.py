"""From the first release's saves to format 2."""

from command.base.require import require
from command.battle.migrations.stored import StoredBattle
from command.rules.stored import without_first_defaults

_ARRAYS = (
    "now sides men kits gear briefs pace progress blocks broken clusters lookouts cues cries "
    "memories answers seats spare fresh buckets shouts heard arrows calls addressees drills fields "
    "tile elevation body blood loot work known_tile known_blood crowd near noise dust ground"
)


def to_format_2(save: StoredBattle) -> None:
    # Later, a lost array could not be told from one that format 1 never had.
    require(save.arrays.keys() == set(_ARRAYS.split()), "these are not format 1's arrays")
    save.rules = without_first_defaults(save.rules)
    _rename(save)


def _rename(save: StoredBattle) -> None:
    save.rename_array("drills", "move_plans")
    save.rename_array("seats", "turn_order")
    save.rename_fields("men", luck="dice_id", drill="move_plan", post="ordered_facing")
    save.rename_fields("kits", roll="listed_group", below="corpse_below")
    save.rename_fields("briefs", drill="move_plan", post="ordered_facing")
    save.rename_fields("arrows", luck="dice_id")
    for group in save.ledger["groups"].values():
        group["move_plan"] = group.pop("drill")
