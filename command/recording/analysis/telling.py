"""The words that the accounts of a battle have in common."""

from command.base.words import clock
from command.recording.analysis.timeline import Chronicle
from command.rules.units import TICKS_PER_SECOND


class Teller:
    """Names sides and groups to the player, if there was one: "your reserve", "their left"."""

    def __init__(self, chronicle: Chronicle) -> None:
        self._chronicle, self._recording = chronicle, chronicle.recording

    def whose(self, side: int) -> str:
        player = self._recording.player
        if side == player:
            return "your"
        is_the_enemy = player is not None and self._recording.armies == 2
        return "their" if is_the_enemy else self._chronicle.whose(side)

    def name(self, side: int, group: int) -> str:
        whose, name = self.whose(side), self._chronicle.names(side)[group]
        everyone = [
            each for n in range(self._recording.armies) for each in self._chronicle.names(n)
        ]
        if whose in ("your", "their") or not name.istitle() or everyone.count(name) > 1:
            return f"{whose} {name}"
        return f"the {name}" if name.endswith(("s", "sh", "ch")) else name  # a people, or a man


def when(tick: int) -> str:
    return clock(tick / TICKS_PER_SECOND)


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
