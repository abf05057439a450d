"""Where an army's groups would like to stand before the player has moved them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from command.campaign.staging.battlefield import Battlefield
from command.campaign.staging.companies import Company
from command.orders.names import fold
from command.rules.missiles import is_shot
from command.rules.rules import Rules
from command.scenario.deployment import group_box
from command.scenario.setup import GroupSetup

_GAP = 4  # metres between groups, unless the player closes them


def line_of_battle(
    site: Battlefield, companies: Sequence[Company], groups: Mapping[str, GroupSetup], rules: Rules
) -> list[GroupSetup]:
    """Each group at its usual place. The ground is not looked at, so some may be blocked."""
    left, top, right, bottom = site.zone
    y = (top + bottom) // 2
    if site.kind.formation == "column":
        xs = np.linspace(right, left, 2 * len(groups) + 1)[1::2]
        return [replace(g, at=(int(x), y)) for g, x in zip(groups.values(), xs, strict=True)]
    size = np.array([site.ground.width, site.ground.height])
    placed = [
        replace(groups[each.name], at=tuple((size * each.detail.at).astype(int).tolist()))
        for each in companies
        if each.detail
    ]
    x = left + round((right - left) * site.kind.front)
    for wanted in _ranks([groups[each.name] for each in companies if not each.detail], rules):
        rank = _narrowed(wanted, bottom - top, rules)
        boxes = np.array([group_box(group, rules) for group in rank]).reshape(-1, 4)
        depths, widths = (boxes[:, 2:] - boxes[:, :2] + 1 + _GAP).T
        ys = y - widths.sum() // 2 + np.cumsum(widths) - widths // 2
        for group, ahead, along in zip(rank, boxes[:, 2].tolist(), ys.tolist(), strict=True):
            placed.append(replace(group, at=(x - ahead, along)))
        x -= int(depths.max(initial=0)) + 2 * _GAP
    return placed


def _ranks(groups: list[GroupSetup], rules: Rules) -> tuple[list[GroupSetup], list[GroupSetup]]:
    """Foot abreast in front, bows and the reserve behind them, and horse on the wings."""

    def rides(group: GroupSetup) -> bool:
        return bool(rules.troops[group.troops].mount != "none")

    front: list[GroupSetup] = []
    behind: list[GroupSetup] = []
    for group in sorted(groups, key=rides):
        shoots = is_shot(rules.weapons[rules.troops[group.troops].weapon], rules)
        rank = behind if (shoots and not rides(group)) or fold(group.name) == "reserve" else front
        rank.insert(0 if rides(group) and len(rank) % 2 else len(rank), group)
    return front, behind


def _narrowed(rank: list[GroupSetup], frontage: int, rules: Rules) -> list[GroupSetup]:
    """The groups, made deeper if that is what it takes for them all to stand abreast."""
    boxes = [group_box(group, rules) for group in rank]
    room = max(1, frontage - (_GAP + 1) * len(rank))
    times = max(1, sum(bottom - top + 1 for _, top, _, bottom in boxes) / room)
    return [replace(g, depth=min(g.count, math.ceil(g.depth * times))) for g in rank]
