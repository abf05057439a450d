"""The plans and standing reactions that a commander believes each group to have.

Each new order is checked against them, so they are added up only once for a run of orders.
"""

from collections import defaultdict

from command.battle.state.battle_state import BattleState
from command.battle.state.tasks import Task
from command.orders import order as orders
from command.orders.checks import MOST_STEPS


def is_believed_live(task: Task) -> bool:
    return task.known in ("shouted", "sent", "answered")


class PlansInHand:
    def __init__(self) -> None:
        self.plans: dict[int, list[Task]] = defaultdict(list)  # by group, oldest first
        self.reactions: dict[int, list[orders.Action]] = defaultdict(list)
        self.orders_counted = 0

    def add(self, task: Task) -> None:
        action, live = task.action, is_believed_live(task)
        if isinstance(action, orders.Planned) and live:
            self.plans[task.group].append(task)
        if isinstance(action, orders.Cancel) and task.known not in ("refused", "lost"):
            self.reactions[task.group] = []
        elif orders.stands_beside(action) and live:
            begun = orders.takes_over(action) and task.known_plan and task.known_plan.step >= 0
            kept = [old for old in self.reactions[task.group] if not orders.same_horn(old, action)]
            self.reactions[task.group] = kept if begun else [*kept, action]

    def note_horn(self, group: int, horn: int, tick: int) -> None:
        for task in reversed(self.plans[group]):
            if task.sounded.count((horn, tick)) > MOST_STEPS:
                return  # no plan waits for more, and the older ones have heard as many
            task.sounded.append((horn, tick))


def plans_in_hand(state: BattleState, side: int) -> PlansInHand:
    hand, given = state.cached((PlansInHand, side), PlansInHand), state.staff.sides[side].orders
    for order in given[hand.orders_counted :]:
        for number in state.staff.orders[order].tasks:
            hand.add(state.staff.tasks[number])
    hand.orders_counted = len(given)
    return hand


def recount_plans(state: BattleState, side: int) -> None:
    """To be called whenever he learns something of a task."""
    state.caches.pop((PlansInHand, side), None)
