"""Chooses among plans by playing each out on the coarse model, against the likely replies."""

import math
from collections.abc import Sequence

import numpy as np

from command.base.compass import Point
from command.general.assessment.situation import Situation
from command.general.estimates import playout
from command.general.estimates.land import height_at
from command.general.estimates.playout import BODY, MOST_WAYPOINTS, Field
from command.general.estimates.unit import Unit
from command.general.memory import Step
from command.general.plans.planner import Outline
from command.general.plans.rounds import best_round
from command.orders.order import place_in, steps_of

# The model's nearest to each cue on which a group is sent in.
_CUES = {"now": playout.AT_ONCE, "needed": playout.CRISIS}
_CUES |= dict.fromkeys(("arrived", "there", "dressed"), playout.ARRIVED)
_CUES |= dict.fromkeys(("contact", "poised", "spent"), playout.MEETING)


def choose(s: Situation, outlines: Sequence[Outline]) -> Outline:
    """The one that promises most. His usual plan has a start, and so have those he favours."""
    chances = [chance_of(s, outline) for outline in outlines]
    guile = s.rules.characters[s.memory.character].guile_share
    appeals = [
        chance + guile * any(method.wily for method in outline.methods)
        for chance, outline in zip(chances, outlines, strict=True)
    ]
    appeals[0] += s.rules.playout.habit_share
    best = appeals.index(max(appeals))
    outlines[best].reasons.append(f"best of {len(outlines)}, with a chance of {chances[best]:.0%}")
    return outlines[best]


def chance_of(s: Situation, outline: Outline) -> float:
    """That he wins by it."""
    return chance_on(fields_of(s, outline), s.rules.tables["playout"])


def chance_on(fields: Sequence[tuple[float, Field]], table: dict[str, float]) -> float:
    numbers = playout.numbers_from(table)
    margins = (
        playout.margin(field, numbers) + table["standing_share"] * _who_stands(field)
        for _, field in fields
    )
    leads = (table["sureness_times"] * (margin + table["edge_share"]) for margin in margins)
    chances = (0.5 + lead / (2 * math.sqrt(1 + lead * lead)) for lead in leads)
    return sum(weight * chance for (weight, _), chance in zip(fields, chances, strict=True))


def _who_stands(field: Field) -> int:
    """1 if only the enemy's foot advance, and -1 if only his own do."""
    foot = field.bodies[(field.bodies["mounted"] == 0) & (field.bodies["range"] == 0)]
    advancing = set(foot["side"][foot["cue"] <= playout.ARRIVED].tolist())
    return (1 in advancing) - (0 in advancing)


def fields_of(s: Situation, outline: Outline) -> list[tuple[float, Field]]:
    """The model's start for each reply, with its likelihood: the enemy charges, or he stands."""
    most, table = s.rules.playout.most_groups, s.rules.playout
    ours, theirs = (
        sorted(units, key=lambda u: -u.worth)[:most] for units in (s.army, s.whole_enemy)
    )
    units, matchups = ours + theirs, s.forecaster.matchups
    bodies = np.zeros(len(units), BODY)
    for body, unit in zip(bodies, units, strict=True):
        _describe(
            s,
            body,
            unit,
            [step for step in outline.steps if unit.friend and step.group == unit.name],
        )
    edges, volleys = (
        np.array([[rate(a.kind.name, b.kind.name) for b in units] for a in units])
        for rate in (matchups.edge, matchups.volley)
    )
    # One who stands is planned against only by attacking him: else there is no battle to play out.
    attacks, coming = any(step.onset for step in outline.steps), s.holds("enemy_coming")
    charges = 1.0 if not attacks else table.keeps_on_share if coming else 1 - table.keeps_on_share
    if not s.knows("second thoughts"):
        charges = round(charges)
    fields = []
    for weight, foot, horse in (
        (charges, playout.AT_ONCE, playout.AT_ONCE),
        (1 - charges, playout.CLOSE, playout.MEETING),
    ):
        reply = bodies.copy()
        reply["cue"][len(ours) :] = np.where(reply["mounted"][len(ours) :], horse, foot)
        fields += [(weight, Field(reply, edges, volleys))] if weight else []
    return fields


def _way_round(s: Situation, unit: Unit, steps: list[Step]) -> list[Point]:
    """That of riders who are on it, or whom the plan sends as soon as they can be spared."""
    if unit.friend and unit.name in s.memory.away:
        return [s.memory.errands[unit.name].step.to or unit.at]
    found = any(step.cue == "way clear" for step in steps) and best_round(s, unit)
    return found.way if found else []


def _describe(s: Situation, body: np.void, unit: Unit, steps: list[Step]) -> None:
    frame, size = s.frame, unit.kind.size
    places = [step.to for step in steps if step.verb == "march" and step.to]
    places += [
        p for step in steps if step.plan for each in steps_of(step.plan) if (p := place_in(each))
    ]
    way = _way_round(s, unit, steps)
    places += way
    frontage = next((step.frontage for step in reversed(steps) if step.frontage), None)
    # Stragglers stretch a group's bounds, and a glimpse shrinks them.
    usual = unit.count * size / s.tuning.ranks
    width = frontage or min(max(2 * frame.half_width(unit.bounds), usual / 3), 1.5 * usual)
    body["ahead"], body["right"] = frame.ahead(unit.at), frame.right(unit.at)
    body["half_width"], body["half_depth"] = width / 2, unit.count * size**2 / width / 2
    body["height"] = height_at(s.ground, places[-1] if places else unit.at)
    body["men"], body["worth"], body["side"] = unit.count, unit.worth, not unit.friend
    body["nerve"] = (1 - unit.fatigue / 200) / (1 if unit.morale == "steady" else 2)
    body["speed"], body["mounted"] = unit.kind.speed, unit.kind.mounted
    body["range"] = unit.kind.range * unit.shoots
    waits = any(step.verb == "march" and step.cue not in ("now", "arrived") for step in steps)
    body["pace"] = min(unit.kind.speed, s.rules.march.walk_mps) if waits else unit.kind.speed
    body["waypoints"] = len(places[-MOST_WAYPOINTS:])
    for number, place in enumerate(places[-MOST_WAYPOINTS:]):
        body[f"ahead_{number}"], body[f"right_{number}"] = frame.ahead(place), frame.right(place)
    cue = next((step.cue for step in steps if step.verb not in ("march", "hold", "plan")), "")
    onset = way or any(step.onset for step in steps)
    body["cue"] = playout.ARRIVED if onset else _CUES.get(cue, playout.CLOSE)
