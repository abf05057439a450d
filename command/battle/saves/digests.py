"""Digests of a battle's state: of the whole, to tell runs apart, and of each part, to say where."""

import hashlib
import zlib
from dataclasses import fields

import numpy as np
from pydantic import TypeAdapter

from command.battle.state.battle_state import BattleState
from command.battle.state.staff_state import StaffState

STAFF_JSON = TypeAdapter(StaffState)


def state_hash(state: BattleState) -> str:
    digest = hashlib.sha256(STAFF_JSON.dump_json(state.staff))
    for array in state.w.state().values():
        digest.update(array.reshape(-1).view(np.uint8).data)
    return digest.hexdigest()[:32]


def field_digests(state: BattleState) -> dict[str, int]:
    """A checksum for each field of each array, as `men.nerve`, and then for the staff's records."""
    digests = {}
    for name, array in state.w.state().items():
        for field in array.dtype.names or ("",):
            column = array[field] if field else array
            digests[f"{name}.{field}".rstrip(".")] = zlib.crc32(column.tobytes())
    for each in fields(StaffState):
        text = STAFF_JSON.dump_json(state.staff, include={each.name})
        digests[f"staff.{each.name}"] = zlib.crc32(text)
    return digests
