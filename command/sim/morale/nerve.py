"""The morale phase: what a cluster has lately suffered and heard moves each member's nerve."""

from command.base.geometry import STEP_X, STEP_Y, clamp
from command.base.jit import inline, kernel, split_kernel
from command.base.lanes import prefetch
from command.sim.actions.gait import settle
from command.sim.actions.leaving import take_off_field
from command.sim.combat.ability import is_crushed
from command.sim.senses.foes import enemy_is_near, find_foe
from command.sim.senses.hearing import believes_fallen, feels_safe
from command.sim.senses.memory import enemy_within
from command.sim.state.codes import (
    CHEER,
    FIGHTING,
    FREE,
    PANIC,
    ROUTING,
    SPENT,
    STEADY,
    SURRENDERED,
    SURROUNDED,
    TURN_TICKS,
    WAVERING,
    WHOLE,
)
from command.sim.state.grid import has_room, inside, is_enemy, neighbour, occupant_at, row_of
from command.sim.state.membership import list_members
from command.sim.state.records import Record, writes
from command.sim.state.rolls import FOR_SURRENDER, FOR_WHIM, happens, random_below
from command.sim.state.shares import is_in_share
from command.sim.state.world import World

_CRY_TICKS = 3 * TURN_TICKS  # how long a cry works on those who heard it
_MARGIN = 20  # nerve above wavering at which a man is steady again
_STAMPEDE = 30  # voices in a cry of panic, for its full effect
_FULL_RANKS = 100  # men in a cluster
_TRAPPED = 15  # ticks that a router has been unable to move
_ESCAPE = 12  # tiles that must be clear of enemies and walls for him to run that way


@split_kernel
def update_morale(w: World) -> None:
    for turn in range(w.now.due):
        index = w.due[turn]
        if not is_in_share(w, index):
            continue
        cluster = w.clusters[index]
        if w.rules.morale.enabled:
            _move_nerves(w, index)
        cluster.deaths = cluster.kills = cluster.flanked = cluster.trampled = cluster.arrows = 0


@kernel
def take_surrenders(w: World) -> None:
    """Takes off those who gave up, once all have judged their plight by the same field."""
    for turn in range(w.now.cut_off):
        take_off_field(w, w.cut_off[turn], SURRENDERED)
    w.now.cut_off = 0


@inline
def _heard_lately(w: World, index: int, idea: int) -> bool:
    return w.now.tick - w.cries[index, idea].heard <= _CRY_TICKS


@inline
def _shared_change(w: World, index: int, in_danger: bool) -> int:
    """The change in nerve that the whole cluster shares."""
    cluster, rules = w.clusters[index], w.rules.morale
    events = (
        cluster.kills * rules.kill
        - cluster.deaths * rules.death * (WHOLE if in_danger else rules.remote_share) // WHOLE
        - cluster.trampled * rules.trampled
        - cluster.arrows * rules.arrow
    )
    mood = events // (cluster.count + rules.company)
    surrounded = w.now.tick - w.cries[index, SURROUNDED].heard <= 2 * w.rules.relay.refresh
    mood -= rules.surrounded * (surrounded and cluster.dread > 0)
    mood -= cluster.dread
    mood -= rules.leaderless * believes_fallen(w, index)
    mood += rules.cheer * _heard_lately(w, index, CHEER) + rules.commander * cluster.attended
    if cluster.breed >= 0 and enemy_within(cluster, 2 * w.rules.conduct.dread):
        other = w.cues[index, cluster.nearest].breed
        if other >= 0 and w.mounts[other].weight > w.mounts[cluster.breed].weight:
            mood -= rules.dread
    if cluster.engaged == 0:
        mood += rules.comrades * min(cluster.count - cluster.routing, _FULL_RANKS) // _FULL_RANKS
    calm = not in_danger and w.now.tick - cluster.shot_at > _CRY_TICKS
    return mood + rules.recover * calm


@inline
def _move_nerves(w: World, index: int) -> None:
    cluster, rules = w.clusters[index], w.rules.morale
    in_danger = enemy_within(cluster, rules.danger)
    sharers = cluster.count + rules.company
    scar = cluster.deaths * rules.death * rules.scar_share // (WHOLE * sharers)
    called_back = cluster.attended or w.now.tick - cluster.rallied <= rules.rally_time
    pressed = enemy_within(cluster, w.rules.conduct.close)
    rallying = rules.rally if called_back and not pressed else 0
    mood, contagion = _shared_change(w, index, in_danger), 0
    if in_danger or not (rallying or feels_safe(w, cluster)):
        contagion = rules.routers * min(cluster.routing, cluster.count) // cluster.count
        if _heard_lately(w, index, PANIC):
            contagion += rules.panic * min(w.cries[index, PANIC].voices, _STAMPEDE) // _STAMPEDE
    ground = cluster.ground * (WHOLE // 10) // cluster.count
    cluster.ground = 0
    untroubled = scar == contagion == cluster.engaged == ground == 0
    untroubled &= w.fighters[cluster.first].dismay >= cluster.dismay
    if cluster.content and untroubled and mood >= (rules.spent + 1) // 2 * in_danger:
        return
    resting = _share_by_lot(w, cluster.key, ground, 1)
    fighting = _share_by_lot(w, cluster.key, ground + rules.strain_times, 1)
    resting_scar = scar + _share_by_lot(w, ~cluster.key, max(0, resting), rules.scar_share)
    fighting_scar = scar + _share_by_lot(w, ~cluster.key, max(0, fighting), rules.scar_share)
    members, cluster.content = list_members(w, index), True
    for place in range(members):
        prefetch(w.fighters, (w.members[place],))
    for place in range(members):
        row = w.members[place]
        man = w.men[row]
        in_fight, lasting = man.in_file == FIGHTING, _lasting_loss(w, row, cluster.dismay)
        strain = lasting + (fighting if in_fight else resting) + rules.crush * is_crushed(w, row)
        cluster.ground += man.burden * in_fight  # all share it, at the next turn
        if man.state != ROUTING:
            lasting += fighting_scar if in_fight else resting_scar
        man.courage = max(0, man.courage - lasting)
        change = mood - strain - (rules.spent * man.fatigue // SPENT if in_danger else 0)
        # Panic alone shakes a fresh man, and breaks only one who is already worn.
        caught = min(contagion, rules.most_alarm - man.alarm)
        man.alarm = man.alarm + caught if contagion else max(0, man.alarm - max(0, change))
        change -= caught
        if man.state == ROUTING:
            # Left to himself, a man who has run takes heart only slowly.
            change = rallying if rallying else min(change - contagion, rules.regret)
        man.nerve = max(0, min(man.courage, man.nerve + change))
        _set_state(w, row)
        cluster.content &= (man.nerve == man.courage) & (man.alarm == 0) & (man.state == STEADY)
        if man.state == ROUTING and _is_cut_off(w, row):
            w.cut_off[w.now.cut_off] = row
            w.now.cut_off += 1


@inline
def _lasting_loss(w: World, row: int, dismay: int) -> int:
    """Nerve that he now loses for good: to news of the army breaking, or for leaving a fight."""
    fighter = w.fighters[row]
    news = clamp(dismay - fighter.dismay, 0, w.rules.morale.dismay_rate)
    lost, fighter.owes = news + fighter.owes, 0
    fighter.dismay += news
    return lost


@inline
def _share_by_lot(w: World, dice_id: int, amount: int, thousandths: int) -> int:
    """A share of an amount, rounded by lot so that small amounts add up."""
    return (amount * thousandths + random_below(w, dice_id, FOR_WHIM, WHOLE)) // WHOLE


@inline
def _set_state(w: World, row: int) -> None:
    man, rules = w.men[row], w.rules.morale
    if man.state == ROUTING:
        enough = max(rules.rout_below + _MARGIN, min(rules.rally_above, man.courage))
        if man.nerve >= enough:
            man.state = STEADY
            settle(w, row)
    elif man.nerve < rules.rout_below and (man.nerve == 0 or not _is_held_in(w, man)):
        start_rout(man)
    elif man.nerve < rules.waver_below:
        man.state = WAVERING
    elif man.nerve >= rules.waver_below + _MARGIN:
        man.state = STEADY


@writes("state foe stuck in_file")
@inline
def start_rout(man: Record) -> None:
    """Sets a man running, which takes him out of his file and his fight at once."""
    man.state, man.foe, man.stuck, man.in_file = ROUTING, -1, 0, FREE


@inline
def _is_held_in(w: World, man: Record) -> bool:
    """Whether the man behind him in a fighting file still stands: a file breaks from the back."""
    behind = row_of(neighbour(w, man, man.front + 4))
    if man.in_file != FIGHTING or man.size > 1 or behind < 0:
        return False
    return w.men[behind].in_file == FIGHTING and w.men[behind].side == man.side


@inline
def _is_cut_off(w: World, row: int) -> bool:
    """Whether a router gives up: the enemy is upon him and he cannot run. No elephant does."""
    man = w.men[row]
    if man.stuck < _TRAPPED or man.size > 2 or not enemy_is_near(w, man) or find_foe(w, row) < 0:
        return False
    for way in range(8):
        if not _is_barred(w, man, way):
            return False
    return happens(w, man.dice_id, FOR_SURRENDER, w.rules.morale.surrender_chance)


@inline
def _is_barred(w: World, man: Record, way: int) -> bool:
    for out in range(1, _ESCAPE + 1):
        x, y = man.x + out * STEP_X[way], man.y + out * STEP_Y[way]
        walled = inside(w, x, y) and not has_room(w, x, y, 1)
        if walled or is_enemy(occupant_at(w, x, y), man.side):
            return True
    return False
