"""What one kind of troops is worth against another, worked out from the rule tables alone."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from command.rules.missiles import is_shot, is_thrown
from command.rules.rules import Rules

_DECISIVE_SHARE = 0.5  # of a man, brought down by each archer before it comes to blows


@dataclass(frozen=True)
class Kind:
    name: str
    mounted: bool
    speed: float  # metres a second on the march
    range: int  # 0 unless they shoot from afar; a volley before contact does not count
    size: int  # tiles on a side
    tool: str
    braces: bool
    worth: float  # in men of the first kind in the table


class Matchups:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._tuning = rules.forecast
        self._yardstick: str = next(iter(rules.troops))
        self._edges: dict[tuple[str, str], float] = {}
        self._kinds = {name: self._describe(name) for name in rules.troops}

    def kind(self, troops: str) -> Kind:
        """What a kind of troops is like. One that hearsay could not name counts as the first."""
        return self._kinds.get(troops) or self._kinds[self._yardstick]

    def edge(self, troops: str, other: str) -> float:
        """How many of `other` one of `troops` is a match for, hand to hand."""
        key = (troops, other)
        if key not in self._edges:
            ratio = self._damage_rate(troops, other) / self._damage_rate(other, troops)
            self._edges[key] = min(max(ratio**self._tuning.quality_share, 1e-3), 1e3)
        return self._edges[key]

    def volley(self, troops: str, other: str) -> float:
        """How many of `other` one of `troops` brings down in a minute's shooting."""
        shooter, target = self._troop(troops), self._troop(other)
        bow = self._rules.weapons[shooter.weapon]
        if not is_shot(bow, self._rules):
            return 0.0
        return float(60 / max(bow.interval_s, 0.1) * self._shot(shooter, target))

    def counters(self, troops: str, other: str) -> bool:
        """Whether they do clearly better against `other` than their general worth suggests."""
        ours, theirs = self.kind(troops), self.kind(other)
        edge = self.edge(troops, other)
        if ours.range and not theirs.range:
            if ours.mounted and not theirs.mounted:  # never caught, they empty their quivers
                shooter = self._troop(troops)
                arrows = self._rules.weapons[shooter.weapon].arrows
                return bool(arrows * self._shot(shooter, self._troop(other)) >= _DECISIVE_SHARE)
            closing_minutes = ours.range / max(theirs.speed, 0.1) / 60
            felled = self.volley(troops, other) * closing_minutes
            return felled >= _DECISIVE_SHARE and not theirs.mounted
        if theirs.range and not ours.range:
            if theirs.mounted:
                return ours.mounted and ours.speed >= theirs.speed and edge > 1
            return ours.mounted or not self.counters(other, troops) and edge > 1.5
        special = edge * theirs.worth / ours.worth
        footing = edge * (theirs.size / ours.size)  # on an equal frontage
        margin = self._tuning.counter_times
        return bool(special >= margin and footing >= 0.9 or footing >= margin**3 and special >= 1)

    def _troop(self, name: str) -> Any:
        return self._rules.troops.get(name) or self._rules.troops[self._yardstick]

    def _describe(self, name: str) -> Kind:
        troop = self._troop(name)
        mount = self._rules.mounts.get(troop.mount)
        weapon = self._rules.weapons[troop.weapon]
        return Kind(
            name=name,
            mounted=mount is not None,
            speed=max(0.1, mount.trot_mps if mount else self._rules.march.walk_mps),
            range=weapon.range_m if is_shot(weapon, self._rules) else 0,
            size=mount.size if mount else 1,
            tool=troop.tool,
            braces=mount is None and self._hand_weapon(troop).brace_chance >= 0.5,
            worth=self.edge(name, self._yardstick),
        )

    def _hand_weapon(self, troop: Any) -> Any:
        weapon = self._rules.weapons[troop.weapon]
        return self._rules.weapons[troop.sidearm] if weapon.range_m else weapon

    def _shot(self, shooter: Any, target: Any) -> float:
        """The share of a man that one missile takes out of the fight."""
        weapon = self._rules.weapons[shooter.weapon]
        hits = self._tuning.arrow_hit_chance * (1 + shooter.missile_skill / 4) * weapon.hit_times
        unblocked = 1 - self._rules.shields[target.shield].arrow_chance
        return float(hits * unblocked * self._harm(weapon, target))

    def _harm(self, weapon: Any, target: Any) -> float:
        """The share of a man that one hit takes out of the fight."""
        stopped = self._rules.armours[target.armour].stop_chance * (1 - weapon.pierce_share)
        wound = 1 / max(self._rules.melee.wounds, 1)
        harm = (1 - stopped) * (weapon.kill_chance + (1 - weapon.kill_chance) * wound)
        if mount := self._rules.mounts.get(target.mount):
            on_mount = (1 - mount.hide_chance) / mount.health
            harm += mount.exposed_share * (on_mount - harm)
        return float(harm)

    def _damage_rate(self, troops: str, other: str) -> float:
        """The rate at which one man wears down the other kind's will to stand."""
        striker, target = self._troop(troops), self._troop(other)
        weapon, tuning = self._hand_weapon(striker), self._tuning
        step = self._rules.melee.skill_times
        skill = (1 + step * striker.melee_skill) / (1 + step * target.melee_skill)
        unblocked = 1 - self._rules.shields[target.shield].block_chance
        ranks = 1 + tuning.second_rank_share * (weapon.reach - 1)
        blows = weapon.hit_times * skill * ranks / max(weapon.interval_s, 0.1)
        punch = blows * unblocked * self._harm(weapon, target) * self._mount_factor(striker, target)
        if is_thrown(missile := self._rules.weapons[striker.weapon], self._rules):
            punch *= 1 + min(1, missile.arrows * self._shot(striker, target))
        return float(max(punch, 1e-4) / max(target.courage_share, 0.05) ** tuning.courage_times)

    def _mount_factor(self, striker: Any, target: Any) -> float:
        """What a mount adds: much against foot that cannot brace, and against lighter beasts."""
        mount = self._rules.mounts.get(striker.mount)
        if mount is None:
            return 1.0
        if theirs := self._rules.mounts.get(target.mount):
            return float(max(1.0, mount.weight / max(theirs.weight, 1)) ** 2)
        braced = self._hand_weapon(target).brace_chance ** max(mount.weight, 1)
        return float(1 + self._tuning.charge_times * mount.weight * (1 - braced))


@lru_cache(maxsize=8)
def matchups(rules: Rules) -> Matchups:
    return Matchups(rules)
