"""The odds of a fight, from numbers, arms, nerve, weariness, ground and the side struck."""

from collections.abc import Sequence

from command.base.compass import distance
from command.general.estimates.geometry import centre, side_struck
from command.general.estimates.land import height_at, tile_at
from command.general.estimates.unit import Unit, men_in, worth_of
from command.knowledge.matchup import Kind, matchups
from command.rules.rules import Rules
from command.terrain.ground import Ground, Tile

OVERWHELMING = 20.0
_BAD_FOOTING = (Tile.MUD, Tile.FORD, Tile.DITCH)


class Forecaster:
    def __init__(self, rules: Rules) -> None:
        self.matchups = matchups(rules)
        self._tuning = rules.forecast
        self.favourable: float = self._tuning.favourable_times

    def odds(
        self,
        attackers: Sequence[Unit],
        defenders: Sequence[Unit],
        ground: Ground,
        flankers: Sequence[Unit] = (),
    ) -> float:
        """The attackers' strength over the defenders'. An even fight is 1.

        `flankers` are those of the attackers who will have gone round a flank before they strike.
        """
        attackers = [unit for unit in attackers if unit.standing]
        defenders = [unit for unit in defenders if unit.standing]
        if not attackers or not defenders:
            return OVERWHELMING if attackers else 0.0
        facing_us, facing_them = _mix(defenders), _mix(attackers)
        ours = sum(
            self._strength(unit, facing_us, ground) * self._angle(unit, defenders, unit in flankers)
            for unit in attackers
        )
        theirs = sum(self._strength(unit, facing_them, ground) for unit in defenders)
        # Archers do not close: they stand and shoot at an enemy who stands, and take what he sends.
        duel = all(a.shoots for a in attackers) and all(d.activity == "holding" for d in defenders)
        minutes = self._tuning.duel_s / 60
        ours *= self._left_after_arrows(attackers, defenders, minutes * duel)
        if duel:
            theirs *= self._left_after_arrows(defenders, attackers, minutes)
        rise = height_at(ground, centre(defenders)) - height_at(ground, centre(attackers))
        most = self._tuning.most_slope_high
        slope = (1 + self._tuning.height_share) ** max(-most, min(most, rise))
        return float(min(OVERWHELMING, ours / max(theirs * slope, 1e-6)))

    def chance(self, odds: float) -> float:
        """The chance that an attack at these odds succeeds, against men who stand to meet it."""
        ratio = (odds / max(self._tuning.even_times, 0.01)) ** self._tuning.certainty_times
        return float(ratio / (1 + ratio))

    def balance(self, ours: Sequence[Unit], theirs: Sequence[Unit]) -> float:
        """The odds between two forces, wherever and however they may come to meet."""
        if not ours or not theirs:
            return OVERWHELMING if ours else 0.0
        facing_us, facing_them = _mix(theirs), _mix(ours)
        own = sum(self._strength(unit, facing_us, None) for unit in ours)
        other = sum(self._strength(unit, facing_them, None) for unit in theirs)
        return min(OVERWHELMING, own / max(other, 1e-6))

    def _strength(self, unit: Unit, opponents: dict[Kind, float], ground: Ground | None) -> float:
        tuning, edge = self._tuning, self.matchups.edge
        # Each side takes the root of its edge, so that the two together make the whole of it.
        against = sum(
            share * edge(unit.kind.name, o.name) * o.worth for o, share in opponents.items()
        )
        strength = unit.count * (against * unit.kind.worth) ** (tuning.edge_share / 2)
        if unit.kind.mounted:
            strength *= tuning.riders_times
        strength *= 1 - (1 - tuning.spent_share) * unit.fatigue / 100
        if unit.morale == "wavering":
            strength *= tuning.wavering_share
        tile = tile_at(ground, unit.at) if ground else Tile.GRASS
        if tile in _BAD_FOOTING or tile == Tile.FOREST and unit.kind.mounted:
            strength *= tuning.bad_ground_share
        return float(strength)

    def _angle(self, unit: Unit, defenders: Sequence[Unit], flanking: bool) -> float:
        """The multiplier for striking a flank or rear. It counts only if they are too busy to
        turn."""
        if flanking:
            return float(self._tuning.flank_times)
        target = min(defenders, key=lambda other: distance(other.at, unit.at))
        if target.activity != "fighting":
            return 1.0
        side = side_struck(target.bounds, target.facing, unit.at)
        return {"flank": self._tuning.flank_times, "rear": self._tuning.rear_times}.get(side, 1.0)

    def _left_after_arrows(
        self, targets: Sequence[Unit], others: Sequence[Unit], unanswered: float = 0
    ) -> float:
        """The share of their strength that men keep after crossing the others' bowshot.

        `unanswered` is how many minutes they will instead stand and be shot at.
        """
        men, lost = men_in(targets), 0.0
        for shooter in others:
            if not shooter.shoots or shooter.activity == "fighting":
                continue
            for unit in targets:
                metres = min(shooter.kind.range, distance(shooter.at, unit.at))
                rate = self.matchups.volley(shooter.kind.name, unit.kind.name)
                minutes = unanswered or metres / unit.kind.speed / 60
                lost += shooter.count * rate * minutes * unit.count / men
        toll = lost / men
        return float(
            1
            / (
                1
                + self._tuning.arrow_loss_times * toll
                + (toll / max(self._tuning.breaking_share, 0.001)) ** 3
            )
        )


def _mix(units: Sequence[Unit]) -> dict[Kind, float]:
    """The share of a force's worth that each kind of troops makes up."""
    whole, shares = max(worth_of(units), 1e-6), dict[Kind, float]()
    for unit in units:
        shares[unit.kind] = shares.get(unit.kind, 0.0) + unit.worth / whole
    return shares
