"""From format 3 to format 4, which keeps path fields in pages and moves some of a man's columns."""

import numpy as np

from command.battle.saves.migrations.stored import StoredBattle

_PAGE, _UNREACHED = 32, 1 << 30


def to_format_4(save: StoredBattle) -> None:
    men, kits = save.arrays["men"], save.arrays["kits"]
    save.arrays |= {"next_member": men["next"], "listed_group": kits["listed_group"]}
    save.drop_fields("men", "next")
    save.drop_fields("kits", "listed_group")
    save.move_fields("men", "kits", "previous")
    save.move_fields("kits", "men", "courage", "alarm")
    if "fighters" in save.arrays:  # format 1 had none
        save.move_fields("fighters", "men", "rank", "burden")
    _cut_into_pages(save)


def _cut_into_pages(save: StoredBattle) -> None:
    count, height, width = save.arrays["fields"].shape
    if (height, width) != save.arrays["tile"].shape:
        raise ValueError("the path fields do not fit the map")
    rows, columns = -(-height // _PAGE), -(-width // _PAGE)
    whole = np.full((count, rows * _PAGE, columns * _PAGE), _UNREACHED, np.int32)
    whole[:, :height, :width] = save.arrays["fields"]
    squares = whole.reshape(count, rows, _PAGE, columns, _PAGE).swapaxes(2, 3)
    reached = (squares != _UNREACHED).any(axis=(3, 4))
    blank = np.full((1, _PAGE, _PAGE), _UNREACHED, np.int32)
    save.arrays["fields"] = np.cumsum(reached).reshape(reached.shape) * reached
    save.arrays["pages"] = np.concatenate([blank, squares[reached]])
    save.add_field("now", "pages", len(save.arrays["pages"]))
