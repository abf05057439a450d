"""Who is winning, so far as the commander knows: a verdict, and a bar for each side."""

from collections.abc import Sequence

from tcod.console import Console

from command.knowledge.view import RAIDERS, View
from command.ui.field.plight import Plight, plights
from command.ui.field.uniforms import Uniforms
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import headcount
from command.ui.toolkit.text import Rect, heading, put
from command.ui.toolkit.theme import Colour

STEADY, SHAKEN, LOST = "▆", "▒", "·"

_EDGE, _LEAD = 0.12, 0.3  # of an army's spirit, for the upper hand and for a battle nearly won
_GROUND = 0.12  # of a group's spirit, that gaining or giving ground counts for


def draw_balance(console: Console, area: Rect, view: View, uniforms: Uniforms) -> int:
    """The bars differ in length and in pattern, and so need no colour. Returns the next row."""
    own, enemies = plights(view)
    start = sum(group.start for group in view.groups if not group.awaited)
    ours, theirs = _strength(list(own.values()), start), _strength(enemies, _most(view))
    heading(console, area, area.y, *verdict(view) or ("Men known to stand", theme.DIM))
    enemy = view.sides.index(view.enemies[0].side) if view.enemies else uniforms.own - 1
    width, largest = area.width - 13, max(1, sum(ours), sum(theirs))
    sides = ("Yours ", ours, uniforms.own), ("Enemy ", theirs, enemy)
    for y, (name, (steady, shaken, gone), side) in enumerate(sides, area.y + 1):
        ink, cloth = uniforms.liveries[side]
        x = put(console, area.x, y, name, ink)
        before, bright = 0, theme.mix(cloth, ink, 0.35)
        for men, glyph in (
            (steady, STEADY),
            (steady + shaken, SHAKEN),
            (steady + shaken + gone, LOST),
        ):
            cells = -(-width * men // largest)
            x = put(console, x, y, glyph * (cells - before), theme.DIM if glyph == LOST else bright)
            before = cells
        count = headcount(steady + shaken, False) if steady + shaken + gone else "none known"
        put(console, area.right - len(count), y, count, theme.WHITE)
    return area.y + 3


def _most(view: View) -> int:
    """The enemies that he knows of, with each broken group as it was before it ran."""
    broken = {(each.side, each.name): each.count for each in view.routed}
    return sum(({(each.side, each.name): each.count for each in view.enemies} | broken).values())


def _strength(groups: Sequence[Plight], start: int) -> tuple[int, int, int]:
    """How many are steady, how many shaken, and how many have run or fallen."""
    standing = [each for each in groups if each.morale != "routing"]
    shaken = sum(each.report.count for each in standing if each.spirit.grave)
    men = sum(each.report.count for each in standing)
    return men - shaken, shaken, max(0, start - men)


def verdict(view: View) -> tuple[str, Colour] | None:
    """Weighs the share of each army's spirit that is left. None until the armies have met."""
    own, enemies = plights(view)
    armies = [each for each in enemies if getattr(each.report, "side", None) != RAIDERS]
    routed = [each for each in view.routed if each.side != RAIDERS]
    met = routed or any(each.engaged or each.spirit.grave for each in (*own.values(), *armies))
    theirs = sum(e.report.count for e in armies if e.morale != "routing")
    theirs += sum(each.count for each in routed)
    ours = sum(group.start for group in view.groups if not group.awaited)
    if not (met and ours and theirs):
        return None
    pushes = sum(e.report.count * e.standard.gaining for e in own.values() if e.standard)
    lead = (_spirit(list(own.values())) + _GROUND * pushes) / ours - _spirit(armies) / theirs
    if abs(lead) < _EDGE:
        return "It hangs in the balance", theme.TEXT
    if lead > 0:
        return "You seem to be winning" if lead >= _LEAD else "You have the upper hand", theme.GOOD
    return (
        ("You seem to be losing", theme.BAD)
        if lead <= -_LEAD
        else ("They have the upper hand", theme.WARN)
    )


def _spirit(groups: Sequence[Plight]) -> float:
    return sum(each.report.count * each.heart for each in groups)
