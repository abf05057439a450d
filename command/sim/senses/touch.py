"""The touching phase: what passes between friendly clusters that touch, however loud it is.

Men feel their neighbours' fright, know when their group is in a fight, and do as the next men do.
It travels about one cluster a second.
"""

from command.base.jit import inline, routine, split_kernel
from command.sim.senses.memory import share_group_news
from command.sim.senses.obey import take_up_move
from command.sim.state.codes import BRIEFS, WHOLE
from command.sim.state.membership import clusters_near
from command.sim.state.records import Record
from command.sim.state.shares import is_in_share
from command.sim.state.world import World

_TOUCH = 4  # tiles between the boxes round two clusters


@split_kernel
def pass_on_by_touch(w: World) -> None:
    for turn in range(w.now.due):
        index = w.due[turn]
        if is_in_share(w, index):
            _learn_from_neighbours(w, index)


@inline
def _learn_from_neighbours(w: World, index: int) -> None:
    cluster, rules = w.clusters[index], w.rules.morale
    dread, example = 0, cluster.leading_plan * cluster.lagging
    cluster.hurried_at = max(cluster.hurried_at, cluster.shot_at)
    reach = 2 * w.rules.cluster.stray + _TOUCH
    for turn in range(clusters_near(w, cluster.side, cluster.x, cluster.y, reach)):
        other = w.clusters[w.found[turn]]
        if _are_touching(cluster, other) and w.found[turn] != index:
            dread = max(dread, other.dread * rules.spread_share // WHOLE)
            cluster.dismay = max(cluster.dismay, other.dismay)
            if cluster.group == other.group or min(cluster.group, other.group) < 0:
                share_group_news(cluster, other)
                if other.leading_plan > cluster.leading_plan or cluster.group < 0:
                    example = max(example, other.leading_plan)
    own = max(0, cluster.flanked - rules.few_flankers) * rules.flanked
    cluster.dread = min(rules.most_dread, max(dread, own // (cluster.count + rules.company)))
    if example > 0:
        _follow_example(w, index, example)


@inline
def _are_touching(one: Record, other: Record) -> bool:
    across = max(one.left - other.right, other.left - one.right)
    down = max(one.top - other.bottom, other.top - one.bottom)
    return max(across, down) <= _TOUCH


@routine
def _follow_example(w: World, index: int, plan: int) -> None:
    """Members who have a part in a move plan take it up, though they never heard the order."""
    group, row = w.move_plans[plan].group, w.clusters[index].first
    if w.clusters[index].group >= 0 and w.clusters[index].group != group:
        return
    while row >= 0:
        man = w.men[row]
        if man.move_plan < plan and man.group == group:
            for slot in range(BRIEFS):
                if w.briefs[row, slot].move_plan == plan:
                    take_up_move(w, row, w.briefs[row, slot])
        row = w.next_member[row]
