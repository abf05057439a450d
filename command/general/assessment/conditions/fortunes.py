"""Conditions on how the day is going: who is breaking, and whether it is worth going on."""

from command.general.assessment.situation import Condition, Situation
from command.general.estimates.geometry import gap_to
from command.general.estimates.unit import men_in, worth_of
from command.knowledge.matchup import Kind


def _army_broken(s: Situation) -> object:
    """Whether many of his men are dead or running while a stronger enemy stands.

    The longer the fight has lasted, the smaller the losses at which he gives up.
    """
    if s.defended or s.goal or not s.memory.contact_time:
        return False  # an objective is worth fighting on for
    if any(group.awaited for group in s.view.groups):
        return False
    left = men_in(s.army)
    worn = min(1.0, max(0.0, s.memory.fought / max(s.tuning.weary_s, 1) - 1))
    despair = 1 + worn * (s.tuning.weary_times - 1)
    if left > despair * s.tuning.beaten_share * sum(group.start for group in s.view.groups):
        return False
    # From the rear he sees mostly those who run, so any sign of the enemy breaking gives hope.
    standing = men_in(s.foes)
    running = sum(e.count for e in s.sighted.values() if not e.standing and e.age < s.news.recent_s)
    outnumbered = s.judgement.outnumbered_times - (s.judgement.outnumbered_times - 1) * worn
    return (
        standing > max(outnumbered * left, s.judgement.routers_times * running)
        and s.odds < s.judgement.despair_times * despair
    )


def _has_routers(s: Situation) -> object:
    return any(not unit.standing and unit.age < s.tuning.stale_s for unit in s.groups.values())


def _enemy_beaten(s: Situation) -> object:
    recent = (u for u in s.sighted.values() if u.morale == "routing" and u.age < s.news.fresh_s)
    routed = _is_more_than_a_raid(s, [unit.kind for unit in recent])
    return routed and not (s.foes or s.goal or s.defended)


def _enemy_breaking(s: Situation) -> object:
    broken = sum(e.count for e in s.view.enemies if e.morale in ("routing", "gone"))
    if not broken:
        return False
    enough = men_in(s.whole_enemy) / (1 if s.holds("lines_apart") else 2)
    return s.foes and s.odds > s.judgement.breaking_times and broken > enough


def _enemy_scattered(s: Situation) -> object:
    """Whether most of the enemy groups that he has ever seen were running when he last saw them."""
    seen = [enemy for enemy in s.memory.sightings.values() if enemy.morale]
    broken = [enemy for enemy in seen if enemy.morale in ("routing", "gone")]
    kind = s.forecaster.matchups.kind
    most = len(broken) >= s.rules.search.scattered_share * len(seen)
    return most and _is_more_than_a_raid(s, [kind(enemy.troops) for enemy in broken])


def _hopeless(s: Situation) -> object:
    if s.defended or s.goal or s.holds("back_home") or s.holds("in_contact"):
        return False
    if s.holds("enemy_scattered"):
        return False  # whoever rallies first will have the field
    return s.foes and s.army and s.odds < s.tuning.hopeless_times


def _disordered(s: Situation) -> object:
    """Whether a fight has left much of the army shaken, tired or scattered."""
    regrouped = s.memory.phase != "regroup" and s.memory.regroup_time > s.memory.contact_time
    if regrouped or s.goal or not (s.memory.contact_time and s.army):
        return False
    astray = (
        u for u in s.groups.values()
        if u.morale != "steady" or u.fatigue > 100 * s.judgement.tired_share
        or gap_to(u.bounds, s.centre) > s.judgement.astray_m
    )  # fmt: skip
    return worth_of(astray) > s.judgement.disorder_share * worth_of(s.groups.values())


def _winded(s: Situation) -> object:
    """Whether the line would gain by standing to rest, and can afford to."""
    late = s.view.duration - s.now < s.timing.last_attack_s
    if late or not s.knows("rest") or s.now - s.memory.galled_time < s.news.live_s:
        return False
    return sum(u.fatigue * u.worth for u in s.line) > 100 * s.timing.rested_share * worth_of(s.line)


def _is_more_than_a_raid(s: Situation, routed: list[Kind]) -> bool:
    """Riders who run may have an army behind them, unless it is a battle of riders."""
    footless = all(unit.kind.mounted for unit in s.army)
    return any(footless or not kind.mounted for kind in routed)


CONDITIONS: dict[str, Condition] = {
    "has_army": lambda s: s.groups,
    "can_fight": lambda s: s.holds("has_army and not army_broken"),
    "army_broken": _army_broken,
    "has_routers": _has_routers,
    "anyone_shaken": lambda s: any(u.morale != "steady" for u in (*s.army, *s.sighted.values())),
    "enemy_beaten": _enemy_beaten,
    "enemy_breaking": _enemy_breaking,
    "enemy_scattered": _enemy_scattered,
    "outmatched": lambda s: s.foes and s.odds < 2 * s.tuning.hopeless_times,
    "hopeless": _hopeless,
    "disordered": _disordered,
    "winded": _winded,
    "outshot": lambda s: s.outshot,
    "has_arrows": lambda s: any(
        unit.shoots and unit.arrows > s.rules.bombardment.last_arrows for unit in s.army
    ),
    "time_to_spare": lambda s: s.now < s.judgement.early_share * s.view.duration,
    "time_to_wait": lambda s: (
        s.now < min(s.defence.stand_off_s, s.defence.stand_off_share * s.view.duration)
    ),
    "time_to_shoot": lambda s: s.now < s.rules.bombardment.latest_share * s.view.duration,
}
