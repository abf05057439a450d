"""Plays one battle between officers while checking it, and counts what they used."""

from collections import Counter
from dataclasses import dataclass, field

from command.battle.battle import Battle
from command.battle.scenario import parse_scenario
from command.battle.soundness import check_world
from command.battle.tournament_field import Contender, Match, scenario_text
from command.general.behaviour.library import AUTO, load_behaviours
from command.general.phases import doctrine
from command.general.plans.domain import DOMAIN

FORGOTTEN_SECONDS = 120
_STRIDE = 10


@dataclass
class Soak:
    battles: int = 0
    timed_out: int = 0
    groups: int = 0
    forgotten: list[str] = field(default_factory=list)
    used: Counter[str] = field(default_factory=Counter)

    def play(self, battle: Battle, label: str) -> None:
        """Raises if the battle crashes or breaks an invariant."""
        idle: Counter[tuple[str, str]] = Counter()
        longest: Counter[tuple[str, str]] = Counter()
        while not battle.over:
            battle.advance(_STRIDE)
            if round(battle.time) % 100 == 0 or battle.over:
                check_world(battle._t)
            for side in battle.generals():
                for name, is_idle in _idlers(battle, side).items():
                    idle[side, name] = idle[side, name] + _STRIDE if is_idle else 0
                    longest[side, name] = max(longest[side, name], idle[side, name])
        self.battles += 1
        self.timed_out += battle.outcome()["ending"] == "time"
        self.groups += len(longest)
        self.forgotten += [f"{label} {who}" for who, s in longest.items() if s > FORGOTTEN_SECONDS]
        for general in battle.generals().values():
            self.used.update(general.memory.used)
            self.used["phase white flag"] += 1  # each starts there
        for group in battle._t.ledger.groups.values():
            used = group.mind.used if group.mind else {}
            self.used.update({f"behaviour {name}": count for name, count in used.items()})

    def unused(self) -> list[str]:
        methods = {method.name for task in DOMAIN.values() for method in task if not method.basic}
        wanted = [f"phase {name}" for name in doctrine(5).phases]
        wanted += [f"plan {name}" for name in sorted(methods)]
        wanted += [f"behaviour {name}" for name in load_behaviours({}) if name != AUTO]
        return [name for name in wanted if not self.used[name]]


def _idlers(battle: Battle, side: str) -> dict[str, bool]:
    """Which groups the general knows to be standing about, unordered, while others fight."""
    view = battle.view(side, picture=False)
    fresh = [group for group in view.groups if view.time - group.time < 30]
    fighting = any(group.activity == "fighting" for group in fresh)
    ordered = {n for order in view.orders if view.time - order.time < _STRIDE for n in order.groups}
    return {
        group.name: fighting
        and (group.morale, group.activity) == ("steady", "holding")
        and group.name not in ordered
        for group in view.groups
    }


def errand(number: int, seed: int, soldiers: int) -> Battle:
    """Battles that a tournament lacks: in fog or by night, and for a castle or a village."""
    kind, extra = _ERRANDS[number % len(_ERRANDS)]
    pair = Contender("5"), Contender("4", share=(0.5, 1.0)[number // len(_ERRANDS) % 2])
    return Battle(parse_scenario(scenario_text(Match(pair, kind, seed, False, soldiers)) + extra))


_TAKE = '[[objective]]\nside = "blue"\nkind = "take"\nat = [430, 224]\nradius = 30\nseconds = 30\n'
_ERRANDS = (
    ("fields", "[weather]\nfog = true\n"),
    ("castle", _TAKE),
    ("marsh", "[weather]\nnight = true\n"),
    ("village", _TAKE),
    ("pass", ""),
)
