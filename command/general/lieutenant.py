"""A group's lieutenant: follows its behaviour, within the intent of the commander's last order."""

from command.base.compass import Point, distance
from command.general.behaviour.actions import ACTIONS, CARRY_ON, FOLLOW_ORDERS, Move
from command.general.behaviour.library import AUTO
from command.general.behaviour.memory import LieutenantMemory
from command.general.behaviour.model import Behaviour
from command.general.behaviour.parser import ACT_AS
from command.general.behaviour.senses import Senses
from command.general.estimates.forecast import Forecaster
from command.general.estimates.geometry import bearing, gap, gap_to, same_way
from command.knowledge.view import View
from command.orders.order import (
    Action,
    Advance,
    Attack,
    Charge,
    Face,
    Form,
    Order,
    Rally,
    Relieve,
    Shoot,
    Skirmish,
    Withdraw,
)
from command.rules.rules import Rules

__all__ = ["Lieutenant", "LieutenantMemory"]


class Lieutenant:
    def __init__(
        self,
        rules: Rules,
        behaviours: dict[str, Behaviour],
        memory: LieutenantMemory | None = None,
    ) -> None:
        self.memory = memory or LieutenantMemory()
        self._rules = rules
        self._tuning = rules.lieutenant
        self._behaviours = behaviours
        self._forecaster = Forecaster(rules)

    def think(self, view: View) -> list[Order]:
        if view.charter is None:
            return []
        senses = Senses(view, view.charter, self._rules, self._forecaster, self.memory)
        if senses.us.morale == "gone":
            return []
        self._update_memory(senses)
        if (senses.us.activity, senses.us.morale) == ("fighting", "steady"):
            self.memory.busy_until = view.time + self._tuning.busy_s
        ordered = view.charter.intent_time
        fresh = ordered > 0 and view.time - ordered < self._tuning.fresh_order_s
        if fresh and senses.us.standing:
            return []
        named = senses.report.behaviour or AUTO
        name, rank, moves = self._choose(senses, named if named in self._behaviours else AUTO)
        actions = [action for move in moves if (action := self._action_to_give(senses, move, rank))]
        if actions:
            self.memory.used[name] = self.memory.used.get(name, 0) + len(actions)
        return [Order((view.charter.group,), action) for action in actions]

    def _update_memory(self, senses: Senses) -> None:
        memory, charter = self.memory, senses.charter
        if charter.intent_time != memory.intent_time:
            memory.intent_time = charter.intent_time
            memory.left_at = memory.doing_at = memory.post_facing = None
            memory.doing = memory.formation = ""
        if memory.left_at is None and not memory.doing and senses.us.activity == "holding":
            memory.post_facing = senses.us.facing
        if senses.us.activity != "fighting":
            memory.men_before_fight = senses.us.count
        for group in senses.view.groups:
            if group.activity == "fighting":
                memory.fought_at = group.at

    def _choose(self, senses: Senses, name: str) -> tuple[str, int, list[Move]]:
        """The first rule that applies and can be carried out: its behaviour, rank and moves."""
        behaviour, rank = self._behaviours[name], 0
        leash = behaviour.leash
        rules = iter(behaviour.rules)
        while rule := next(rules, None):
            rank += 1
            applies, them = senses.judge(rule.options)
            if not applies:
                continue
            if rule.deeds[0].verb == ACT_AS:  # the library has ruled out circles
                behaviour = self._behaviours[rule.deeds[0].word]
                rules, leash = iter(behaviour.rules), leash or behaviour.leash
                continue
            leash_m = self._tuning.leash_m if leash is None else leash
            moves = [ACTIONS[action.verb](senses, action, them) for action in rule.deeds]
            allowed = [m for m in moves if m and self._within_intent(senses, m, leash_m)]
            if len(allowed) == len(moves):
                self.memory.post, self.memory.leash = senses.post, leash_m
                return behaviour.name, rank, allowed
        return behaviour.name, rank + 1, [FOLLOW_ORDERS]

    def _within_intent(self, senses: Senses, move: Move, leash: int) -> bool:
        """Whether a move keeps to the leash and to the commander's last order."""
        charter, target = senses.charter, move.target
        fight_at = target.at if target else move.to if move.label == "help" else None
        auto = senses.report.behaviour == AUTO
        if auto and fight_at and self._leads_off_the_march(senses, fight_at):
            return False
        if charter.intent == "withdraw" and not charter.intent_done:
            return target is None and move.to is None and not isinstance(move.action, Skirmish)
        if target is None:
            return move.to is None or distance(move.to, senses.post) <= leash
        if gap_to(target.bounds, senses.post) > leash:
            return False
        outpaced = target.kind.mounted and not senses.us.kind.mounted and not senses.us.shoots
        if auto and outpaced and gap(target.bounds, senses.us.bounds) > self._tuning.riders_m:
            return False  # they would be drawn out of the line, and catch nobody
        if auto and charter.intent in ("hold", "withdraw"):
            galling = charter.under_fire and target.shoots
            return galling or senses.is_busy(target)  # anyone else may be bait
        return True

    def _leads_off_the_march(self, senses: Senses, place: Point) -> bool:
        """Whether going to a place would turn the group from a march that it was ordered on."""
        charter, at = senses.charter, senses.us.at
        if charter.intent != "advance" or charter.intent_done:
            return False
        far_to_go = distance(at, charter.intent_at) > 2 * self._tuning.post_m
        return far_to_go and not same_way(bearing(at, place), bearing(at, charter.intent_at))

    def _action_to_give(self, senses: Senses, move: Move, rank: int) -> Action | None:
        """The move's action, unless it has been said already or would be said too soon."""
        memory, now = self.memory, senses.view.time
        if move is CARRY_ON:
            return None
        if isinstance(move.action, Shoot | Form):
            return self._adjust(senses, move.action)
        since = now - memory.doing_time
        cuts_in = rank < memory.doing_rank and move is not FOLLOW_ORDERS
        if memory.doing and since < self._tuning.patience_s and not cuts_in:
            return None
        if move is FOLLOW_ORDERS:
            return self._resume(senses, rank)
        if self._is_under_way(senses, move):
            return None
        memory.doing, memory.doing_at = move.label, move.to
        memory.doing_time, memory.doing_rank = now, rank
        memory.legs += move.label == "scout"
        if not isinstance(move.action, Face):
            memory.left_at = memory.left_at or senses.us.at
        return move.action

    def _adjust(self, senses: Senses, action: Shoot | Form) -> Action | None:
        """The change of formation or of shooting, unless it has been made already."""
        memory = self.memory
        if isinstance(action, Shoot):
            if memory.holding_fire != action.at_will or not senses.us.kind.range:
                return None
            memory.holding_fire = not action.at_will
        elif action.formation in (senses.report.formation, memory.formation):
            return None
        else:
            memory.formation = action.formation
        return action

    def _is_under_way(self, senses: Senses, move: Move) -> bool:
        memory, charter, us = self.memory, senses.charter, senses.us
        on_the_attack = charter.intent in ("attack", "charge") and not charter.intent_done
        aimed_at = (
            move.target and gap_to(move.target.bounds, charter.intent_at) < self._tuning.aimed_m
        )
        relief = isinstance(move.action, Relieve)  # an attack would only halt behind the friends
        if on_the_attack and aimed_at and memory.left_at is None and not relief:
            return True  # it is what we were told to do
        if move.to and distance(move.to, us.at) < self._tuning.post_m / 2 and not relief:
            return True
        if move.label != memory.doing:
            return False
        if (
            move.to
            and memory.doing_at
            and distance(move.to, memory.doing_at) > self._tuning.same_place_m
        ):
            return False
        overdue = senses.view.time - memory.doing_time > self._tuning.repeat_s
        idle = us.activity == "holding" and (move.target is not None or move.to is not None)
        return not (overdue and (idle or isinstance(move.action, Rally)))

    def _resume(self, senses: Senses, rank: int) -> Action | None:
        """Takes up the commander's order again after a detour."""
        memory, charter = self.memory, senses.charter
        if memory.left_at is None:
            return None
        pursued = any(
            metres < self._tuning.pursued_m and enemy.standing for metres, enemy in senses.enemies
        )
        if memory.doing == "fall back" and (pursued or senses.is_post_in_bowshot()):
            return None
        memory.left_at = memory.doing_at = None
        memory.doing, memory.doing_time, memory.doing_rank = "resume", senses.view.time, rank
        if charter.intent == "skirmish":
            return Skirmish()
        if charter.intent == "charge":
            return Charge(to=None if senses.enemies else charter.intent_at)
        if charter.intent == "attack" and not charter.intent_done:
            enemies = [enemy for _, enemy in senses.enemies if enemy.standing]
            if enemies:
                return Attack(min(enemies, key=lambda e: distance(e.at, charter.intent_at)).name)
        if charter.intent == "withdraw" and not charter.intent_done:
            return Withdraw(to=charter.intent_at)
        return Advance(to=charter.intent_at, facing=memory.post_facing)
