"""How many an enemy group is reckoned to be, when only a part of it is in sight.

Those hidden by dust or by the ranks in front are still there. So a count falls at once only when
he sees all round the group, and sees that nobody is left where he last counted it. Otherwise it
falls a little with each look that finds fewer.
"""

from command.base.frozen import amended
from command.battle.belief.reports import rough
from command.battle.state.battle_state import BattleState
from command.general.estimates.geometry import gap
from command.knowledge.view import Box, Sighting
from command.sim.staff import sees_box

_MARGIN = 10  # metres round a group that must be seen to be empty
_MOST = 0.8  # of a group, short of which a look is only a glimpse


def reckoned(
    state: BattleState, side: int, number: int, news: Sighting, broken: bool | None
) -> Sighting:
    """News of an enemy group, weighed against what the commander has counted before.

    `broken` is whether its standard is down, or None if he cannot see where that would be.
    """
    known, rules = state.staff.sides[side], state.rules.sight
    before, counted = known.enemies.get(number), known.counted.get(number, 0.0)
    if news.morale is None:  # hearsay grows in the telling
        return amended(news, count=rough(round(counted))) if counted else news
    if news.morale == "routing" and broken is None:
        broken = _is_a_rout(state, side, news, before, counted)
    if broken:
        news = amended(news, morale="routing")
    elif news.morale == "routing":  # some who run are not a rout, and no measure of the rest
        news = amended(news, morale="wavering")
        if not counted:
            return news
    was_in = known.counted_in.get(number, news.bounds)
    if news.count >= counted or _sees_all(state, side, news, was_in):
        known.counted[number], known.counted_in[number] = news.count, news.bounds
        return news
    if news.count >= _MOST * counted:
        known.counted_in[number] = news.bounds
    counted *= 1 - (rules.bled_share if broken else rules.doubt_share)
    known.counted[number] = counted = max(news.count, round(counted, 2))
    standing = before and before.activity == news.activity in ("holding", "shooting")
    if (
        before
        and standing
        and news.count < _MOST * counted
        and gap(before.bounds, news.bounds) < _MARGIN
    ):
        news = amended(news, at=before.at, bounds=before.bounds)
    return amended(news, count=rough(round(counted)))


def _is_a_rout(
    state: BattleState, side: int, running: Sighting, before: Sighting | None, counted: float
) -> bool:
    """Whether some men who run are their whole group, when there is no standard to go by."""
    if before and before.morale == "routing":
        return True
    if counted:
        return 3 * running.count >= counted
    many = running.count >= state.rules.belief.stragglers
    return many or _sees_all(state, side, running, running.bounds)


def _sees_all(state: BattleState, side: int, enemy: Sighting, was_in: Box) -> bool:
    """Whether he himself sees all round these men, and the ground where the rest would be."""
    if enemy.source != "seen":
        return False
    left, top, right, bottom = enemy.bounds
    round_them = left - _MARGIN, top - _MARGIN, right + _MARGIN, bottom + _MARGIN
    middle = ((was_in[0] + was_in[2]) // 2, (was_in[1] + was_in[3]) // 2) * 2
    eye = state.commander(side)
    return all(sees_box(state.w, eye, *box) for box in (round_them, was_in, middle))
