"""The obeying phase: members of a cluster that has heard an order take up their parts in it."""

from command.base.jit import inline, kernel, routine
from command.base.lanes import prefetch
from command.sim.senses.memory import first_current, is_current, slot_of
from command.sim.senses.voice import add_planned_shouts, prepare_shout
from command.sim.state.codes import ANSWER, ANSWERS, BRIEFS, FREE, HOLD, MEMORIES, ROUTING, YIELD
from command.sim.state.membership import list_members
from command.sim.state.records import Record, writes
from command.sim.state.world import World

KEEP = -1  # in a brief: leave this as it is
RALLY = -2  # in place of `holds_fire`: the order is to rally


@kernel
def find_arrivals(w: World) -> int:
    """Lists the groups that an order has reached for the first time. They shout an answer."""
    now = w.now
    now.arrivals = 0
    for turn in range(now.fresh):
        index = w.fresh[turn]
        for slot in range(first_current(w, index), MEMORIES):
            call = w.memories[index, slot].call
            first = w.calls[call].first
            for addressee in range(first, first + w.calls[call].count):
                if not w.addressees[addressee].reached:
                    _try_arrival(w, index, addressee)
    add_planned_shouts(w)
    return now.arrivals


@inline
def _try_arrival(w: World, index: int, number: int) -> None:
    addressee = w.addressees[number]
    row = w.clusters[index].first
    while row >= 0 and w.listed_group[row] != addressee.group:
        row = w.next_member[row]
    if row < 0:
        return
    addressee.reached, addressee.hearer = True, row
    w.arrivals[w.now.arrivals] = number
    w.now.arrivals += 1
    if w.calls[addressee.call].order >= 0:
        answer = prepare_shout(w, index, ANSWER)
        answer.subject, answer.count = number, addressee.group // w.now.sides
        w.answers[index, answer.count % ANSWERS] = number


@kernel
def obey(w: World) -> None:
    for turn in range(w.now.fresh):
        index = w.fresh[turn]
        cluster = w.clusters[index]
        cluster.fresh = False
        for place in range(list_members(w, index)):
            row = w.members[place]
            soon = w.members[min(place + 8, cluster.count - 1)]
            prefetch(w.briefs, (soon, 0))
            prefetch(w.briefs, (soon, BRIEFS - 1))
            prefetch(w.kits, (soon,))
            if w.men[row].briefed:
                _read_briefs(w, row, index)
    w.now.fresh = 0


@inline
def _read_briefs(w: World, row: int, index: int) -> None:
    man = w.men[row]
    man.briefed = False
    for age in range(BRIEFS):
        brief = w.briefs[row, (w.kits[row].next_brief + age) % BRIEFS]
        if not brief.told and slot_of(w, index, brief.call) >= 0:
            _take_up(w, row, brief)
        man.briefed |= not brief.told and is_current(w, brief.call)


@inline
def _take_up(w: World, row: int, brief: Record) -> None:
    man, kit, call = w.men[row], w.kits[row], w.calls[brief.call]
    brief.told = True
    call.heard += 1
    kit.order = max(kit.order, call.order)
    kit.call = max(kit.call, brief.call)
    if brief.holds_fire == RALLY:
        w.clusters[man.cluster].rallied = w.now.tick
    elif brief.holds_fire != KEEP:
        kit.holds_fire = brief.holds_fire
    take_up_move(w, row, brief)


@writes("move_plan group place_x place_y shift_x shift_y ordered_facing owes in_file dawdle pace")
@routine
def take_up_move(w: World, row: int, brief: Record) -> None:
    """Gives a man the move plan and place in a brief, and ends what he was doing."""
    man, kit = w.men[row], w.kits[row]
    # Move plans are numbered as they are laid out, so nobody goes back to an older one.
    if brief.move_plan <= man.move_plan:
        return
    if man.group != w.listed_group[row]:
        man.group = w.listed_group[row]
        w.clusters[man.cluster].group = -1
    man.move_plan, man.dawdle, kit.shift_x, kit.shift_y = brief.move_plan, 0, 0, 0
    plan = w.move_plans[brief.move_plan]
    if plan.leaves:
        w.fighters[row].owes, man.in_file = plan.price, FREE
        w.clusters[man.cluster].content = False
    if plan.stance in (HOLD, YIELD):
        man.place_x, man.place_y = man.x, man.y
        if man.state != ROUTING:
            w.pace[row] = 0
    else:
        man.place_x, man.place_y = brief.place_x, brief.place_y
    if brief.ordered_facing != KEEP:
        man.ordered_facing = brief.ordered_facing
