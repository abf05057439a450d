"""Orders that a lieutenant gives his own men. The commander's list of orders has none of them."""

from collections.abc import Iterable, Mapping

from command.base.errors import InputError
from command.battle.belief import lookup
from command.battle.messages.calls import voice
from command.battle.state.battle_state import BattleState
from command.battle.state.groups import Group
from command.battle.state.tasks import Task
from command.knowledge.view import GroupReport, Sighting
from command.orders import order as orders
from command.orders.names import fold


def shout(
    state: BattleState,
    group: Group,
    action: orders.Action,
    keeps_intent: bool = False,
    nerve_cost: int | None = None,
) -> None:
    """For an action that names no other group."""
    task = Task(group.id, action, keeps_intent=keeps_intent, nerve_cost=nerve_cost)
    voice(state, group.leader, [state.staff.add_task(task)])


def shout_at_known(
    state: BattleState,
    group: Group,
    action: orders.Action,
    enemies: Mapping[int, Sighting],
    friends: Iterable[GroupReport],
) -> None:
    """For any action. He says nothing if it names a group that he cannot place."""
    task, here = Task(group.id, action), state.place(group.leader)
    if isinstance(action, orders.Relieve):
        task.to = next((each.at for each in friends if fold(each.name) == action.group), None)
        task.other = lookup.listed_group(state, state.side_of(group.id), action.group)
        if task.to is None:
            return
    if isinstance(action, orders.Attack):
        try:
            task.other, target = lookup.find_enemy(state, enemies, action.enemy, here)
        except InputError:
            return
        task.to = target.at
    voice(state, group.leader, [state.staff.add_task(task)])
