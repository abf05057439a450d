"""Where the general himself rides: to be heard, to steady his men, and to stay alive."""

from collections.abc import Sequence

from command.base.compass import Point, ahead, distance
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame, centre, gap_to, towards
from command.general.estimates.land import is_barred
from command.general.estimates.nearby import Nearby
from command.general.estimates.sightlines import sightlines
from command.general.estimates.unit import Unit
from command.orders.order import ME, Advance, Order


def ride(s: Situation, post: str) -> list[Order]:
    """The order, if any, that moves the general to his post, which is a key of _POSTS."""
    if not s.groups or not s.view.alive or not s.view.can_ride:
        return []
    wanted = _POSTS[post](s)
    place = s.room(_keep_safe(s, wanted))
    if distance(place, s.view.going_to or s.view.at) < (
        s.own_post.rear_slack_m if post == "rear" else s.own_post.slack_m
    ):
        return []
    hurry = place != wanted or distance(place, s.view.at) > s.own_post.hurry_m
    return [Order((ME,), Advance(to=place, run=hurry))]


def _behind(s: Situation) -> Point:
    """The point just behind the middle of the line, where a shout runs both ways along it."""
    if not s.army:
        return _routers(s)
    return _rear_of(s, s.centre, s.line)


def _lookout(s: Situation) -> Point:
    """Ahead of his line and its dust; and farther out, now and then, to where he can see more."""
    rules, memory = s.own_post, s.memory
    if (
        not s.army
        or not s.knows("look out")
        or s.separation < rules.exposed_m
        or s.holds("riders_at_large")
    ):
        memory.vantage = None
        return _behind(s)
    if memory.vantage and distance(memory.vantage, s.view.at) < 2 * rules.slack_m:
        memory.vantage, memory.looked = None, s.now
    if (
        s.holds("enemy_in_view")
        or s.now - memory.looked > 2 * rules.look_again_s > 0
        and memory.vantage
    ):
        memory.vantage, memory.looked = None, s.now
    if memory.vantage is None and s.now - memory.looked > rules.look_again_s:
        memory.vantage = _vantage(s)
        memory.looked = s.now - rules.look_again_s * bool(memory.vantage)
    marching = any(unit.activity == "marching" for unit in s.line)
    return memory.vantage or s.frame.place(rules.ahead_m * (1 + marching), 0)


def _vantage(s: Situation) -> Point | None:
    """The nearest safe place from which most of the enemy's ground can be seen."""
    rules, home = s.own_post, s.memory.home or s.centre
    there = s.enemy_centre if s.foes else (s.ground.width - home[0], s.ground.height - home[1])
    frame, half = Frame(there, s.frame.facing), rules.spread_m
    marks = [frame.place(0, n * half / 2) for n in range(-2, 3)]
    aheads = range(rules.ahead_m, rules.farthest_m, max(1, rules.step_m))
    places = [s.room(s.frame.place(a, n * half / 2)) for a in aheads for n in range(-2, 3)]
    places = [
        place
        for place in places
        if frame.ahead(place) < -rules.exposed_m
        and s.near_foes.least_gap((*place, *place)) > rules.exposed_m
    ]
    if not places:
        return None
    seen = sightlines(s.ground, places, s.rules.sight.rider_high, marks, s.rules).sum(axis=1)
    ranked = sorted(
        (distance(place, s.centre) - rules.glimpse_m * int(count), place)
        for place, count in zip(places, seen, strict=True)
        if count and distance(place, there) < s.news.blurred_share * s.view.sight
    )
    return next((place for _, place in ranked if not is_barred(s.ground, s.centre, place)), None)


def _rear(s: Situation) -> Point:
    return s.frame.place(-s.own_post.rear_m, 0)


def _fight(s: Situation) -> Point:
    """Behind the fighting groups that most need his presence to steady them."""
    fighting = [unit for unit in s.army if unit.activity == "fighting" and not unit.kind.mounted]
    if not fighting:
        return _behind(s)

    def need(unit: Unit) -> float:
        near = (u for u in fighting if distance(u.at, unit.at) <= s.own_post.fight_m)
        men = sum(
            u.worth * (s.own_post.wavering_times if u.morale == "wavering" else 1) for u in near
        )
        return (men + unit.worth) / (
            1 + distance(unit.at, s.view.at) / max(s.own_post.far_fight_m, 1)
        )

    weighed = Nearby(fighting).nearest((*s.view.at, *s.view.at), max(1, s.targeting.candidates))
    neediest = max(weighed, key=need)
    near = [unit for unit in fighting if distance(unit.at, neediest.at) <= s.own_post.fight_m]
    return _rear_of(s, centre(near), near)


def _routers(s: Situation) -> Point:
    routers = [unit for unit in s.groups.values() if not unit.standing]
    if not routers:
        return _behind(s)
    return max(
        routers,
        key=lambda unit: (
            unit.worth / max(s.own_post.far_routers_m + distance(unit.at, s.view.at), 1)
        ),
    ).at


def _rear_of(s: Situation, middle: Point, units: Sequence[Unit]) -> Point:
    """The point behind whichever group is nearest to `middle`, and in line with `middle`."""
    unit = min(units, key=lambda unit: distance(unit.at, middle))
    facing = s.frame.facing if s.foes or unit.facing is None else unit.facing
    frame, depth = Frame(unit.at, facing), Frame(unit.at, (facing + 2) % 8).half_width(unit.bounds)
    half = frame.half_width(unit.bounds)
    back = min(depth + 4, s.tuning.steady_m)
    return frame.place(-back, max(-half, min(half, frame.right(middle))))


def _keep_safe(s: Situation, wanted: Point) -> Point:
    """The wanted place, or the nearest to it that no free enemy can soon reach."""
    near = (
        f
        for f in s.foes
        if f.age < s.news.lately_s and gap_to(f.bounds, wanted) < s.own_post.watch_m
    )
    threats = [foe for foe in near if not s.opponents_of(foe)]
    if _danger(s, wanted, threats) == 0:
        return wanted
    places = [
        ahead(wanted, way, metres)
        for metres in (s.own_post.step_m, s.own_post.leap_m)
        for way in range(8)
    ]
    refuges = s.near_army.nearest((*wanted, *wanted), s.targeting.candidates)
    places += [towards(unit.at, centre(threats), -12) for unit in refuges]
    places = [wanted, *map(s.room, places)]
    return min(
        places, key=lambda p: s.own_post.danger_times * _danger(s, p, s.foes) + distance(p, wanted)
    )


def _danger(s: Situation, place: Point, foes: list[Unit]) -> float:
    """Metres by which enemies are too close, less where his own men stand between."""
    total = 0.0
    for foe in foes:
        metres = gap_to(foe.bounds, place)
        safe = s.tuning.safe_m * (
            s.own_post.riders_times if foe.kind.mounted else s.own_post.foot_times
        )
        if metres < safe:
            between = towards(place, foe.at, min(metres / 2, 12))
            screened = any(not u.kind.range for u in s.near_army.within((*between, *between), 3))
            total += max(0.0, (s.own_post.screened_m if screened else safe) - metres)
    return total


_POSTS = {
    "rear": _rear,
    "behind": _behind,
    "lookout": _lookout,
    "fight": _fight,
    "routers": _routers,
}
