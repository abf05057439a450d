"""Whether an order would get there, judged from where the commander believes his groups to be."""

from collections.abc import Sequence

import numpy as np

from command.base.compass import distance
from command.knowledge.view import GroupReport, View
from command.orders.names import fold
from command.orders.order import ALL, Via
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import is_fresh, span
from command.ui.toolkit.theme import Colour

_RIDER_MPS = 9
_DOUBT_SECONDS = 15  # a group not seen for this long may have marched out of earshot


def living_groups(view: View) -> list[int]:
    """Returns the indices of the groups that, so far as the commander knows, still exist."""
    return [index for index, group in enumerate(view.groups) if group.morale != "gone"]


def addressed(view: View, who: Sequence[str]) -> list[GroupReport]:
    groups = [view.groups[index] for index in living_groups(view)]
    return [group for group in groups if ALL in who or fold(group.name) in who]


class _Gaps:
    """Caches `gap` until there is news or he moves, as every frame asks for each several times."""

    news: object = None
    metres: dict[str, float] = {}


def gap(view: View, group: GroupReport) -> float:
    if _Gaps.news != (news := (int(view.time), view.at, view.groups)):
        _Gaps.news, _Gaps.metres = news, {}
    if group.name not in _Gaps.metres:
        _Gaps.metres[group.name] = _measure_gap(view, group)
    return _Gaps.metres[group.name]


def _measure_gap(view: View, group: GroupReport) -> float:
    """Returns metres to its nearest man in sight, or else to its bounds, which stragglers widen."""
    x, y = view.at
    if view.picture is not None and is_fresh(view.time - group.time):
        figures = view.picture.figures
        men = np.flatnonzero(figures["group"] == view.groups.index(group))
        if len(men):
            across, down = (figures[axis][men].astype(int) for axis in "xy")
            return float(((across - x) ** 2 + (down - y) ** 2).min() ** 0.5)
    left, top, right, bottom = group.bounds
    return distance(view.at, (min(max(x, left), right), min(max(y, top), bottom)))


def in_earshot(view: View, group: GroupReport) -> bool:
    return gap(view, group) <= view.voice


def way_for_plan(view: View, groups: Sequence[GroupReport]) -> Via:
    """A plan is too long to be passed on, so it takes a rider unless all are in earshot."""
    heard = all(in_earshot(view, each) and not _is_doubtful(view, each) for each in groups)
    return "shout" if heard or not view.messengers else "messenger"


def plan_forecast(view: View, groups: Sequence[GroupReport], via: Via) -> tuple[str, Colour]:
    """How a plan will travel, in a few words."""
    outlook, colour = forecast(view, groups, via)
    far = ", ".join(each.name for each in groups if not in_earshot(view, each))
    if via == "messenger":
        return f"by rider, {outlook}" + f": {far} cannot hear you" * bool(far), colour
    if far:
        remedy = "send a rider" if view.messengers else "no rider is at hand, so ride closer"
        return f"{far} cannot hear you: {remedy}", theme.BAD
    return f"by your own voice, {outlook}", colour


def _is_doubtful(view: View, group: GroupReport) -> bool:
    return view.time - group.time > _DOUBT_SECONDS


def forecast(view: View, groups: Sequence[GroupReport], via: Via) -> tuple[str, Colour]:
    if not groups:
        return "nobody", theme.DIM
    if via == "messenger":
        if not view.messengers:
            return "none at hand", theme.BAD
        longest = max(distance(view.at, group.at) for group in groups) / _RIDER_MPS
        short = view.messengers < len(groups)
        return f"~{span(max(1, longest))}", theme.WARN if short else theme.GOOD
    gaps = [gap(view, group) for group in groups]
    hearing = sum(
        metres <= view.voice if via == "shout" else group.name in view.horn_reaches
        for group, metres in zip(groups, gaps, strict=True)
    )
    stale = any(_is_doubtful(view, group) for group in groups)
    doubt = "?" * (via == "shout" and stale)
    if hearing == len(groups):
        words = f"in earshot{doubt}" if via == "shout" else "heard"
        return words, theme.WARN if doubt else theme.GOOD
    if hearing:
        return f"{hearing} of {len(groups)} hear{doubt}", theme.WARN
    return f"too far, {min(gaps):.0f} m", theme.BAD
