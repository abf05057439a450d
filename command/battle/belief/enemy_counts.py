"""How many an enemy group is reckoned to be, when only a part of it is in sight.

Those hidden by dust or by the ranks in front are still there, so a count falls at once only when
the whole group is in plain sight. Otherwise it falls a little with each look that finds fewer.
"""

import numpy as np

from command.base.frozen import amended
from command.battle.belief.reports import rough
from command.battle.state.battle_state import BattleState
from command.general.estimates.geometry import gap
from command.knowledge.view import Sighting
from command.sim.staff import mark_in_sight

_MARGIN = 10  # metres round a group that must be seen to be empty
_MOST = 0.8  # of a group, short of which a look is only a glimpse


def reckoned(state: BattleState, side: int, number: int, news: Sighting) -> Sighting:
    """News of an enemy group, weighed against what the commander has counted before."""
    known, rules = state.staff.sides[side], state.rules.sight
    before, counted = known.enemies.get(number), known.counted.get(number, 0.0)
    if news.morale is None:  # hearsay grows in the telling
        return amended(news, count=rough(round(counted))) if counted else news
    if news.count >= counted or (news.source == "seen" and _is_in_plain_sight(state, side, news)):
        known.counted[number] = news.count
        return news
    bleeding = news.activity == "fighting" or news.morale != "steady"
    counted *= 1 - (rules.bled_share if bleeding else rules.doubt_share)
    known.counted[number] = counted = max(news.count, round(counted, 2))
    if news.morale == "routing" and 2 * news.count < counted:  # a few who run are not a rout
        news = amended(
            news, morale="wavering" if before is None or before.morale != "routing" else "routing"
        )
    standing = before and before.activity == news.activity in ("holding", "shooting")
    if (
        before
        and standing
        and news.count < _MOST * counted
        and gap(before.bounds, news.bounds) < _MARGIN
    ):
        news = amended(news, at=before.at, bounds=before.bounds)
    return amended(news, count=rough(round(counted)))


def _is_in_plain_sight(state: BattleState, side: int, enemy: Sighting) -> bool:
    left, top, right, bottom = np.add(enemy.bounds, (-_MARGIN, -_MARGIN, _MARGIN, _MARGIN))
    xs, ys = np.array([left, right, left, right]), np.array([top, top, bottom, bottom])
    seen = np.zeros(4, np.bool_)
    mark_in_sight(state.w, *state.place(state.commander(side)), 0, xs, ys, seen)
    return bool(seen.all())
