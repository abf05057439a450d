"""What the words of a condition mean, judged on one lieutenant's own View."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from command.base.compass import Point, distance
from command.general.behaviour.memory import LieutenantMemory
from command.general.estimates.forecast import Forecaster
from command.general.estimates.geometry import (
    CONTACT,
    Frame,
    bearing,
    gap,
    gap_to,
    nearest,
    same_way,
    side_struck,
)
from command.general.estimates.land import tile_at
from command.general.estimates.unit import Unit, enemy_unit, own_unit
from command.knowledge.view import Charter, View
from command.orders.conditions import INTENTS, Condition, GroupIs, Measure, Sense, State
from command.orders.names import fold
from command.rules.rules import Rules
from command.terrain.ground import Tile


class Senses:
    """One moment's judgements, each made only if a rule asks for it."""

    def __init__(
        self,
        view: View,
        charter: Charter,
        rules: Rules,
        forecaster: Forecaster,
        memory: LieutenantMemory,
    ) -> None:
        self.view = view
        self.charter = charter
        self.tuning = rules.lieutenant
        self._troops = rules.troops
        self.forecaster = forecaster
        self.memory = memory
        self.report = next(group for group in view.groups if group.name == charter.group)
        self.us = own_unit(self.report, forecaster.matchups, view.time)

    @cached_property
    def enemies(self) -> list[tuple[float, Unit]]:
        """The enemies lately reported, each with the gap to it, nearest first."""
        now, matchups = self.view.time, self.forecaster.matchups
        fresh = (s for s in self.view.enemies if now - s.time <= self.tuning.stale_s)
        # A shouted number is for all the enemy that way, and has grown in the telling.
        judged = (s if s.morale else replace(s, count=min(s.count, self.us.count)) for s in fresh)
        return self._by_gap([enemy_unit(s, matchups, now) for s in judged if s.morale != "gone"])

    @cached_property
    def friends(self) -> list[tuple[float, Unit]]:
        now, matchups = self.view.time, self.forecaster.matchups
        others = (g for g in self.view.groups if g is not self.report and g.morale != "gone")
        fresh = (g for g in others if now - g.time <= self.tuning.stale_s)
        return self._by_gap([own_unit(group, matchups, now) for group in fresh])

    @property
    def post(self) -> Point:
        """The point that the leash is measured from: the order's place, or where a detour began."""
        if self.charter.intent == "hold" or self.charter.intent_done:
            return self.charter.intent_at
        return self.memory.left_at or self.us.at

    def judge(self, condition: Condition) -> tuple[bool, Unit | None]:
        """Whether it holds, and who "them" is: the first group that its tests found."""
        for option in condition:
            them = None
            for test in option:
                found = self._sense(test.sense)
                if found is None or bool(found) != test.wanted:
                    break
                if them is None and isinstance(found, Unit):
                    them = found
            else:
                return True, them
        return False, None

    def odds(self, enemy: Unit) -> float:
        """Our odds against an enemy, counting the friends who are already fighting him."""
        allies = [
            f for _, f in self.friends if f.standing and gap(f.bounds, enemy.bounds) < CONTACT
        ]
        return self.forecaster.odds([self.us, *allies], [enemy], self.view.ground)

    def opponent_of(self, unit: Unit) -> Unit | None:
        """The enemy that a friendly group is fighting, if any."""
        touching = [e for _, e in self.enemies if gap(unit.bounds, e.bounds) < CONTACT]
        return nearest(touching, unit) if touching else None

    def is_busy(self, enemy: Unit) -> bool:
        return enemy.activity == "fighting" or any(
            friend.activity == "fighting" and gap(friend.bounds, enemy.bounds) < CONTACT
            for _, friend in self.friends
        )

    def is_crying_for_help(self, unit: Unit) -> bool:
        cry = self.charter.help_at
        return unit.friend and cry is not None and gap_to(unit.bounds, cry) < CONTACT

    def is_pressed(self, friend: Unit) -> bool:
        if friend.activity != "fighting":
            return False
        if friend.morale != "steady" or self.is_crying_for_help(friend):
            return True
        enemy = self.opponent_of(friend)
        return enemy is not None and self.forecaster.odds([friend], [enemy], self.view.ground) < 1

    def can_relieve(self, friend: Unit) -> bool:
        """Whether we stand right behind friends on foot, and are fitter for their fight."""
        us = self.us
        if any(unit.kind.mounted or unit.shoots for unit in (us, friend)):
            return False
        if us.facing is None or friend.facing is None or not same_way(us.facing, friend.facing):
            return False
        frame = Frame(friend.at, friend.facing)
        in_line = abs(frame.right(us.at)) < frame.half_width(friend.bounds)
        fitter = us.morale == "steady" and self.forecaster.balance([us], [friend]) > 1
        return frame.ahead(us.at) < 0 and in_line and fitter and friend.activity == "fighting"

    def has_worse_ahead(self, other: Unit) -> bool:
        """Whether turning to one enemy would bare our flank to another, nearer or coming on."""
        us, away = self.us, gap(self.us.bounds, other.bounds)
        for metres, enemy in self.enemies:
            if enemy is other or not enemy.standing or enemy.shoots or self.is_busy(enemy):
                continue
            coming = enemy.activity in ("marching", "charging") and metres < self.tuning.front_m
            ahead = side_struck(us.bounds, us.facing, enemy.at) == "front"
            if ahead and (metres <= away or (coming and away > CONTACT)):
                return True
        return False

    def is_losing(self) -> bool:
        """Whether we are outmatched and losing men. Waiting until they waver would be too late."""
        bled = self.us.count < self.tuning.bled_share * self.memory.men_before_fight
        if self.us.activity != "fighting" or self.us.morale == "steady" and not bled:
            return False
        enemy = self.opponent_of(self.us)
        if enemy is None or enemy.morale != "steady":
            return False
        line = [
            f
            for metres, f in self.friends
            if metres < self.tuning.neighbour_m and f.standing and not f.kind.range
        ]
        return (
            self.forecaster.odds([self.us, *line], [enemy], self.view.ground)
            < self.tuning.losing_times
        )

    def is_alone(self, enemy: Unit) -> bool:
        others = (e for _, e in self.enemies if e is not enemy and e.standing and not e.kind.range)
        return all(
            gap(e.bounds, enemy.bounds) > self.tuning.lone_m or self.is_busy(e) for e in others
        )

    def is_post_in_bowshot(self) -> bool:
        """Whether archers who have nothing else to do could shoot at men who stood at the post."""
        archers = (enemy for _, enemy in self.enemies if enemy.standing and enemy.shoots)
        post = self.charter.intent_at
        return STATES["posted"](self) and any(
            gap_to(enemy.bounds, post) < enemy.kind.range and not self.is_busy(enemy)
            for enemy in archers
        )

    def is_attacked(self, unit: Unit) -> bool:
        """Whether a group is at blows, or has an enemy close by and coming at it."""
        return unit.activity == "fighting" or any(
            _is_making_for(other, unit) for other in self.foes_of(unit, self.tuning.threat_m)
        )

    def foes_of(self, unit: Unit, metres: float) -> list[Unit]:
        """Standing groups of the other side that are that near to it."""
        others = [each for _, each in (self.enemies if unit.friend else self.friends)]
        others += [] if unit.friend else [self.us]
        return [
            each for each in others if each.standing and gap(each.bounds, unit.bounds) <= metres
        ]

    def _group_is(self, sense: GroupIs) -> bool | None:
        """None if he has no news of the group, and so cannot say either way."""
        if not sense.enemy and sense.name == fold(self.us.name):
            return STATES[sense.word](self) or sense.word == "wavering" and not self.us.standing
        units = [unit for _, unit in (self.enemies if sense.enemy else self.friends)]
        named = [unit for unit in units if sense.name in ("", fold(unit.name))]
        if sense.enemy and not named:
            named = [unit for unit in units if sense.name in self._troop_words(unit)]
        return any(STATES_OF[sense.word](self, unit) for unit in named) if named else None

    def _troop_words(self, unit: Unit) -> list[str]:
        kinds = [word for word, fits in KINDS.items() if fits(self, unit)]
        return [*kinds, fold(unit.kind.name), fold(self._troops[unit.kind.name].plural)]

    def _sense(self, sense: Sense) -> bool | Unit | None:
        if isinstance(sense, GroupIs):
            return self._group_is(sense)
        if isinstance(sense, State):
            if sense.word in INTENTS:
                return self.charter.intent == sense.word
            return STATES[sense.word](self)
        if isinstance(sense, Measure):
            value = MEASURES[sense.word](self)
            return value > sense.limit if sense.above else value < sense.limit
        for metres, unit in self.friends if sense.friend else self.enemies:
            if metres > sense.metres:
                break
            if (unit.standing or "fleeing" in sense.qualities) and all(
                _ADJECTIVES[word](self, unit) for word in sense.qualities
            ):
                return unit
        return False

    def _by_gap(self, units: list[Unit]) -> list[tuple[float, Unit]]:
        pairs = [(gap(self.us.bounds, unit.bounds), unit) for unit in units]
        return sorted(pairs, key=lambda pair: pair[0])


def _is_making_for(unit: Unit, other: Unit) -> bool:
    moving = unit.activity in ("marching", "charging") and unit.facing is not None
    return moving and same_way(unit.facing or 0, bearing(unit.at, other.at))


STATES: dict[str, Callable[[Senses], bool]] = {
    "steady": lambda s: s.us.morale == "steady",
    "wavering": lambda s: s.us.morale == "wavering",
    "routing": lambda s: s.us.morale == "routing",
    "fighting": lambda s: s.us.activity == "fighting",
    "attacked": lambda s: s.charter.under_fire or s.is_attacked(s.us),
    "losing": Senses.is_losing,
    "surrounded": lambda s: s.charter.surrounded,
    "under fire": lambda s: s.charter.under_fire,
    "tired": lambda s: s.us.fatigue >= 100 * s.tuning.tired_share,
    "mounted": lambda s: s.us.kind.mounted,
    "archers": lambda s: s.us.shoots,
    "hidden": lambda s: tile_at(s.view.ground, s.us.at) == Tile.FOREST,
    "posted": lambda s: s.charter.intent == "hold" or s.charter.intent_done,
    "within earshot": lambda s: s.charter.commander_in_earshot,
}
# The same words, of another group, so far as they can be told by looking at it.
STATES_OF: dict[str, Callable[[Senses, Unit], bool]] = {
    "steady": lambda s, u: u.morale == "steady",
    "wavering": lambda s, u: u.morale != "steady",  # it may have broken between two looks
    "routing": lambda s, u: u.morale == "routing",
    "fighting": lambda s, u: u.activity == "fighting",
    "attacked": Senses.is_attacked,
    "losing": lambda s, u: u.morale != "steady" or s.is_crying_for_help(u),
    "surrounded": lambda s, u: (
        {side_struck(u.bounds, u.facing, foe.at) for foe in s.foes_of(u, CONTACT)}
        >= {"front", "rear"}
    ),
    "under fire": lambda s, u: any(
        foe.activity == "shooting" and gap(foe.bounds, u.bounds) <= foe.kind.range
        for foe in s.foes_of(u, s.view.sight)
    ),
    "tired": lambda s, u: u.fatigue >= 100 * s.tuning.tired_share,
    "mounted": lambda s, u: u.kind.mounted,
    "archers": lambda s, u: u.shoots,
    "hidden": lambda s, u: tile_at(s.view.ground, u.at) == Tile.FOREST,
    "posted": lambda s, u: u.activity in ("holding", "shooting"),
    "within earshot": lambda s, u: gap_to(u.bounds, s.view.at) <= s.view.voice,
}
MEASURES: dict[str, Callable[[Senses], float]] = {
    "men": lambda s: s.us.count,
    "losses": lambda s: 100 - 100 * s.report.count / max(1, s.report.start),
    "arrows": lambda s: s.us.arrows,
    "fatigue": lambda s: s.us.fatigue,
}
QUALITIES: dict[str, Callable[[Senses, Unit], bool]] = {
    "weaker": lambda s, u: s.odds(u) >= s.forecaster.favourable,
    "stronger": lambda s, u: s.odds(u) < 1,
    "busy": Senses.is_busy,
    "free": lambda s, u: not s.is_busy(u),
    "exposed": lambda s, u: side_struck(u.bounds, u.facing, s.us.at) != "front",
    "flanking": lambda s, u: side_struck(s.us.bounds, s.us.facing, u.at) != "front",
    "coming": lambda s, u: _is_making_for(u, s.us),
    "lone": Senses.is_alone,
    "shaken": lambda s, u: u.morale == "wavering",
    "fleeing": lambda s, u: u.morale == "routing",
    "hard-pressed": Senses.is_pressed,
    "trespassing": lambda s, u: distance(u.at, s.post) < s.tuning.trespass_m,
}
KINDS: dict[str, Callable[[Senses, Unit], bool]] = {
    "foot": lambda s, u: not u.kind.mounted and not u.kind.range,
    "riders": lambda s, u: u.kind.mounted,
    "archers": lambda s, u: u.kind.range > 0,
    "spears": lambda s, u: u.kind.braces,
    "fighters": lambda s, u: not u.kind.range,
}
_ADJECTIVES = QUALITIES | KINDS
