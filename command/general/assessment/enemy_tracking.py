"""Updates the general's memory from a View: enemy sightings, head counts and timers."""

from dataclasses import replace

from command.base.compass import distance
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import bearing, gap, same_way
from command.general.estimates.unit import Unit, worth_of
from command.knowledge.view import GroupReport, Sighting


def merge_reports(s: Situation) -> None:
    """Merges the View's reports into memory. Call it before reading groups or foes."""
    earlier, usual = s.memory.sightings, _usual_counts(s)
    s.memory.sightings = {
        news.name: _combine(s, earlier.get(news.name), _discount(s, news, usual))
        for news in s.view.enemies
    }
    most = s.memory.most_seen
    most |= {e.name: max(e.count, most.get(e.name, 0)) for e in s.view.enemies if e.morale}
    before = s.memory.strengths
    s.memory.strengths = {g.name: _strength(s, g, before.get(g.name, 0)) for g in s.view.groups}


def _strength(s: Situation, group: GroupReport, before: int) -> int:
    """A group's estimated size. One partly hidden has not shrunk, unless it fights or runs."""
    if group.exact or group.morale == "gone":
        return group.count
    kept = s.news.fighting_kept_share if group.activity == "fighting" else 1.0
    if group.morale != "steady":
        kept = s.news.shaken_kept_share
    return max(group.count, min(group.start, round(before * kept)))


def update_timers(s: Situation, elapsed: float) -> None:
    """Records when there was last fighting, an enemy advance and so on. Call once a review."""
    memory = s.memory
    memory.home = memory.home or s.centre
    memory.facing = s.frame.facing if s.groups else None
    if s.holds("in_contact"):
        if s.now - memory.contact_time > s.news.fresh_s:
            memory.melee_time = s.now
        memory.contact_time = s.now
    if any(
        unit.activity in ("fighting", "shooting") and unit.age < s.news.fresh_s for unit in s.army
    ):
        memory.busy_time = s.now
    if any(unit.shoots and unit.activity != "holding" for unit in s.army):
        memory.shot_time = s.now
    blows = any(
        unit.activity == "fighting" and unit.age < s.news.recent_s for unit in s.groups.values()
    )
    memory.blows_for = memory.blows_for + elapsed if blows else 0.0
    memory.fought += elapsed * blows
    away = distance(s.enemy_centre, memory.home) if s.foes else memory.nearest
    if memory.nearest - away > s.news.advance_mps * elapsed and s.holds("enemy_coming"):
        memory.nearest, memory.closed_time = away, s.now
    if (
        memory.phase == "defend"
        and not s.holds("lately_in_contact")
        and not s.holds("enemy_closing")
    ):
        memory.waited += elapsed
    memory.routed |= {unit.name: s.now for unit in s.groups.values() if not unit.standing}
    _drop_stale_sightings(s)
    if not s.foes:
        memory.searched += [place for unit in s.army for place in s.search.look_from(unit.bounds)]
    _notice_arrows(s)
    _track(s)
    watched = [foe for foe in s.enemy_line if foe.age < s.news.fresh_s]
    coming = sum(foe.worth for foe in watched if is_coming(s, foe))
    teased = (
        all(f.kind.mounted and f.activity != "charging" for f in watched)
        and s.odds > s.judgement.ample_times
    )
    if coming and 2 * coming >= worth_of(watched) and not teased:
        memory.coming_time = s.now
        if 2 * sum(foe.worth for foe in watched if foe.activity == "charging") > coming:
            memory.charged_time = s.now


def is_coming(s: Situation, foe: Unit) -> bool:
    if s.now - s.memory.advancing.get(foe.name, -1e6) < s.news.fresh_s and not s.opponents_of(foe):
        return True
    if foe.activity not in ("marching", "charging") or foe.facing is None:
        return False
    if foe.activity == "marching" and s.now < s.news.forming_s:
        return False
    return same_way(bearing(foe.at, s.centre), foe.facing)


def _track(s: Situation) -> None:
    """Notes which enemies have come nearer, since hearsay does not say what they are doing."""
    for foe in s.foes:
        time = s.now - foe.age
        then, place = s.memory.tracks.setdefault(foe.name, (time, foe.at))
        if time - then >= s.news.fresh_s:
            gained = distance(place, s.centre) - distance(foe.at, s.centre)
            if gained > s.news.advance_mps * (time - then):
                s.memory.advancing[foe.name] = time
            s.memory.tracks[foe.name] = time, foe.at


def _usual_counts(s: Situation) -> dict[int, int]:
    """The mean number in his own groups, by the size of their men or mounts."""
    starts: dict[int, list[int]] = {}
    for group in s.view.groups:
        starts.setdefault(s.forecaster.matchups.kind(group.troops).size, []).append(group.start)
    return {size: sum(counts) // len(counts) for size, counts in starts.items()}


def _discount(s: Situation, news: Sighting, usual_counts: dict[int, int]) -> Sighting:
    """Corrects a count by the size of his own groups. Hearsay swells it; distance shrinks it."""
    kind = s.forecaster.matchups.kind
    usual = usual_counts.get(kind(news.troops).size, s.view.groups[0].start // 4)
    if news.morale is None:
        return replace(news, count=min(news.count, usual))
    left, top, right, bottom = news.bounds
    room = (right - left + 2) * (bottom - top + 2) // kind(news.troops).size ** 2
    if news.count > max(room, usual):  # a number that began as a shout, and will not fit
        return replace(news, count=max(room, usual))
    far = distance(news.at, s.view.at) > s.news.blurred_share * s.view.sight
    return replace(news, count=max(news.count, usual // 2)) if far else news


def _combine(s: Situation, old: Sighting | None, new: Sighting) -> Sighting:
    """Merges two sightings of a group. Hearsay does not undo a look."""
    if old is None or old.morale is None or new.morale is not None:
        return new
    if new.time <= old.time or (old.morale == "routing" and new.time - old.time < s.news.recent_s):
        return old
    still_there = gap(old.bounds, new.bounds) < s.judgement.touching_m and old.activity in (
        "holding",
        "shooting",
    )
    return (
        replace(old, time=new.time)
        if still_there
        else replace(new, count=old.count, morale="steady")
    )


def _notice_arrows(s: Situation) -> None:
    """Notes when men fall with no enemy near, which tells of archers, seen or not."""
    before = s.memory.heads
    calm = (g for g in s.view.groups if g.exact and g.name not in s.memory.away)
    s.memory.heads = (
        {group.name: group.count for group in calm} if s.separation > s.news.clear_m else {}
    )
    shaken = s.separation > s.news.unshaken_m and any(
        u.morale == "wavering" and u.age < s.news.live_s for u in s.at_hand
    )
    if (
        shaken
        and s.now - s.memory.contact_time > s.news.calm_s
        or any(count < before.get(name, 0) for name, count in s.memory.heads.items())
    ):
        s.memory.galled_time = s.now


def _drop_stale_sightings(s: Situation) -> None:
    """Drops an old sighting once his men stand on the spot, or it is too old to go by."""
    for foe in s.sighted.values():
        if foe.age < s.news.lately_s:
            continue
        near = s.near_army.within(foe.bounds, s.judgement.beside_m)
        visited = any(u.age < 2 * s.news.live_s and u.activity != "fighting" for u in near)
        patience = s.tuning.lost_s if foe.activity in ("holding", "shooting") else s.tuning.stale_s
        if visited or foe.age > patience:
            s.memory.missing[foe.name] = s.now - foe.age + 0.05
