"""People who bring their own skills, wounds and gear to a battle, as the campaign's do."""

import base64
import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from command.rules.missiles import shot_weapons, thrown_weapons
from command.rules.rules import Rules

SLOTS = 5
WEAPON, SIDEARM, ARMOUR, SHIELD, MOUNT = range(SLOTS)  # all but the last are the simulation's
SOUND = 10  # the condition of undamaged gear
LEVEL = 100  # experience in one level of skill
_CATALOGUES = ("weapons", "weapons", "armours", "shields", "mounts")
_LARGEST_UNPACKED = 64 << 20

# Saves hold these records as bytes: a new field needs a new save format.
#   melee, missile: experience.  courage: thousandths
#   item: an index into `item_names`.  condition: 1 to SOUND; for a mount, the wounds it can take
VETERAN = np.dtype(
    [
        ("melee", "<i2"),
        ("missile", "<i2"),
        ("courage", "<i2"),
        ("arrows", "<i2"),
        ("wounds", "i1"),
        ("item", "i1", (SLOTS,)),
        ("condition", "i1", (SLOTS,)),
    ]
)


@dataclass(frozen=True)
class Veterans:
    """One group's people, packed as text so that a Setup stays a plain value."""

    packed: str

    @classmethod
    def of(cls, people: NDArray[np.void]) -> "Veterans":
        """From any records that have a veteran's fields."""
        records = np.zeros(len(people), VETERAN)
        for name in VETERAN.names or ():
            records[name] = people[name]
        return cls(base64.b64encode(zlib.compress(records.tobytes(), 1)).decode())

    @cached_property
    def people(self) -> NDArray[np.void]:
        packed = base64.b64decode(self.packed)
        return np.frombuffer(zlib.decompressobj().decompress(packed, _LARGEST_UNPACKED), VETERAN)


def item_names(rules: Rules, slot: int) -> list[str]:
    """What each number means in a slot. The first is always "none"."""
    names = list(rules.tables[_CATALOGUES[slot]])
    return ["none", *names] if slot == MOUNT else names


def item_worths(rules: Rules, slot: int) -> NDArray[np.int64]:
    """The worth of each item of a slot. Mounts have none."""
    return np.array([item["worth"] for item in rules.tables[_CATALOGUES[slot]].values()])


def issue(people: NDArray[np.void], slot: int, name: str, rules: Rules) -> None:
    """Gives everyone an undamaged item in a slot, or empties it if the name is "none"."""
    people["item"][:, slot] = item = item_names(rules, slot).index(name)
    people["condition"][:, slot] = item and (rules.mounts[name].health if slot == MOUNT else SOUND)


def of_kind(troops: str, count: int, rules: Rules) -> NDArray[np.void]:
    """Fresh people of one kind of troops."""
    troop, people = rules.troops[troops], np.zeros(count, VETERAN)
    people["melee"], people["missile"] = troop.melee_skill * LEVEL, troop.missile_skill * LEVEL
    people["courage"] = round(troop.courage_share * 1000)
    people["arrows"] = rules.weapons[troop.weapon].arrows
    gear = (troop.weapon, troop.sidearm, troop.armour, troop.shield, troop.mount)
    for slot, name in enumerate(gear):
        issue(people, slot, name, rules)
    return people


def body_sizes(people: NDArray[np.void], rules: Rules) -> NDArray[np.int64]:
    sizes = np.array([1, *(mount.size for mount in rules.mounts.values())])
    return sizes[people["item"][:, MOUNT]]


def kinds_of(people: NDArray[np.void], rules: Rules) -> NDArray[np.intp]:
    """What an onlooker would take each person for, as an index into the rules' troops.

    The mount counts for most, then whether he shoots or throws, then his weapon, armour, shield
    and skill.
    """
    kinds = np.concatenate([of_kind(name, 1, rules) for name in rules.troops])
    shoots = shot_weapons(rules)
    reach = np.array([weapon.reach for weapon in rules.weapons.values()])

    stops = np.array([armour.stop_chance for armour in rules.armours.values()])
    own, usual = people["item"][:, None, :], kinds["item"][None, :, :]

    def apart(values: np.ndarray, slot: int) -> np.ndarray:
        return np.abs(values[own[..., slot]].astype(float) - values[usual[..., slot]])

    unlike = (
        1000 * (own[..., MOUNT] != usual[..., MOUNT])
        + 300 * apart(shoots, WEAPON)
        + 100 * apart(thrown_weapons(rules), WEAPON)
        + 30 * apart(reach, WEAPON)
        + 20 * (own[..., WEAPON] != usual[..., WEAPON])
        + 3 * apart(item_worths(rules, WEAPON), WEAPON)
        + 16 * apart(stops, ARMOUR)
        + 2 * (own[..., SHIELD] != usual[..., SHIELD])
        + 2 * np.abs(people["melee"][:, None] - kinds["melee"]) / LEVEL
        + 100 * np.array([troop.tool != "none" for troop in rules.troops.values()])
    )
    return unlike.argmin(axis=1)


def usual_kind(people: NDArray[np.void], rules: Rules) -> str:
    """The kind of troops that most of some people would be taken for."""
    return str(list(rules.troops)[np.bincount(kinds_of(people, rules)).argmax()])
