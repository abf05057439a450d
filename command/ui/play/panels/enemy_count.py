"""How many the enemy are, when only a part of them is in sight."""

from dataclasses import replace

from command.knowledge.view import Sighting, View
from command.ui.toolkit.phrases import is_fresh
from command.ui.toolkit.text import Rect

_MARGIN_METRES = 10


class EnemyCount:
    """How many men each enemy group is thought to have.

    Those hidden by dust or by the ranks in front are still there, so a count falls only when the
    whole group is in plain sight.
    """

    def __init__(self) -> None:
        self._counts: dict[tuple[str, str], int] = {}

    def reckon(self, view: View) -> list[Sighting]:
        """The View's enemies, each with the men that it is thought to have."""
        reckoned = []
        for enemy in view.enemies:
            key, count = (enemy.side, enemy.name), enemy.count
            if count < self._counts.get(key, 0) and not _is_in_plain_sight(view, enemy):
                count = self._counts[key]
            if enemy.morale is not None:  # hearsay grows in the telling, and is not kept
                self._counts[key] = count
            reckoned.append(enemy if count == enemy.count else replace(enemy, count=count))
        return reckoned


def _is_in_plain_sight(view: View, enemy: Sighting) -> bool:
    if view.picture is None or enemy.source != "seen" or not is_fresh(view.time - enemy.time):
        return False
    left, top, right, bottom = enemy.bounds
    ground = Rect(left, top, right - left, bottom - top).inset(-_MARGIN_METRES, -_MARGIN_METRES)
    return bool(view.picture.visible[ground.slices][::2, ::2].mean() > 0.9)
