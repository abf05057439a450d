"""A lieutenant's own View: what he sees, and what the men round him have heard."""

import numpy as np

from command.base.compass import Point, distance
from command.base.frozen import maker
from command.battle.belief import reports
from command.battle.belief.lieutenant_news import cues_round, has_heard, is_ringed, is_under_fire
from command.battle.belief.views import officers_view
from command.battle.state.battle_state import BattleState, Tallies
from command.battle.state.groups import Group
from command.knowledge.view import Charter, Sighting, View
from command.rules.units import to_ticks
from command.sim.senses.survey import survey
from command.sim.staff import carries
from command.sim.state import codes

_made_charter = maker(Charter)


def view_of(state: BattleState, group: Group, seen: Tallies) -> tuple[View, dict[int, Sighting]]:
    """With his enemies again, by their groups' numbers."""
    side, w = state.side_of(group.id), state.w
    enemies = {
        n: reports.sighting(state, n, tally, "seen")
        for n, tally in seen.items()
        if state.side_of(n) != side
    }
    cluster, threat, help_at = state.column("men", "cluster")[group.leader], None, None
    for way, cue in cues_round(state, group, to_ticks(state.rules.sight.memory_s)).items():
        if cue.group >= 0 and way == state.column("clusters", "nearest")[cluster]:
            threat = cue.x, cue.y
        if cue.group >= 0 and cue.group not in enemies:
            heard = cue.group, cue.troop, cue.count, (cue.x, cue.y), cue.seen
            enemies[cue.group] = reports.hearsay(state, enemies, *heard)
    if has_heard(state, group, codes.HELP):
        cry = w.cries[cluster, codes.HELP]
        help_at = int(cry["x"]), int(cry["y"])
    friends = tuple(
        reports.lieutenants_report(state, group, tally, "seen")
        if number == group.id
        else reports.group_report(state, state.staff.groups[number], tally, "seen", exact=False)
        for number, tally in seen.items()
        if state.side_of(number) == side
    )
    charter = _charter(state, group, threat, help_at)
    known = {"groups": friends, "enemies": tuple(enemies.values()), "charter": charter}
    return officers_view(state, side, group.leader, **known), enemies


def look_near(state: BattleState, group: Group) -> Tallies:
    """What he sees of the nearest groups, of his own side and of the rest, and of any target."""
    survey(state.w, group.leader, -1)
    most, tallies = state.rules.lieutenant.heeded, state.w.tallies[: state.w.now["groups"]]
    if len(tallies) <= most:
        return state.tallies()
    seen, (x, y) = np.flatnonzero(tallies["count"]), state.place(group.leader)
    across = np.maximum(tallies["left"][seen] - x, x - tallies["right"][seen])
    down = np.maximum(tallies["top"][seen] - y, y - tallies["bottom"][seen])
    by_distance = seen[np.argsort(np.maximum(across, down), kind="stable")]
    friendly = by_distance % state.side_count == state.side_of(group.id)
    kept = {
        group.id,
        *by_distance[friendly][:most].tolist(),
        *by_distance[~friendly][:most].tolist(),
    }
    if group.intent_task is not None:
        target = state.staff.tasks[group.intent_task].other
        kept.add(group.id if target is None else target)
    return state.tallies(sorted(kept))


def _charter(
    state: BattleState, group: Group, threat: Point | None, help_at: Point | None
) -> Charter:
    intent = None if group.intent_task is None else state.staff.tasks[group.intent_task]
    commander = state.commander(state.side_of(group.id))
    metres = distance(state.place(commander), state.place(group.leader))
    return _made_charter(
        group=group.name,
        intent=group.intent,
        intent_at=group.intent_at,
        intent_time=group.intent_time,
        intent_done=intent is None or intent.status != "active",
        commander_in_earshot=state.is_on_field(commander)
        and metres <= carries(state.w, group.leader, False),
        surrounded=is_ringed(state, group),
        under_fire=is_under_fire(state, group),
        threat=threat,
        help_at=help_at,
    )
