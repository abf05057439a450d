"""The groups in the panel, a commander's own and the enemy's, and how each is faring."""

from collections.abc import Collection

from tcod.console import Console

from command.knowledge.view import GroupReport, View
from command.orders.titles import title
from command.ui.field.marks import HEADINGS
from command.ui.field.plight import Plight, Remark, plights
from command.ui.field.reports import side_of
from command.ui.field.standards import standard_of
from command.ui.field.uniforms import Uniforms
from command.ui.play.look import learned
from command.ui.play.ordering.reach import in_earshot
from command.ui.play.planning.words import progress_words
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import ago, headcount, is_fresh
from command.ui.toolkit.text import Hotspots, Rect, fill, first_shown, heading, put, put_right
from command.ui.toolkit.theme import Colour

_NAME = 13  # columns that a name keeps before its count is given any
_PIPS = 5


def draw_groups(
    console: Console,
    area: Rect,
    view: View,
    uniforms: Uniforms,
    chosen: Collection[int],
    spots: Hotspots,
) -> int:
    """Gives each group as many rows as there is room for, up to three. Returns the next row."""
    own, room = plights(view).own, area.height - 1
    indices, rows = list(own), min(3, max(1, room // max(1, len(own))))
    focus = next((place for place, index in enumerate(indices) if index in chosen), 0)
    first = first_shown(focus, len(indices), room)
    shown = indices[first : first + room]
    words = "Your army" if len(shown) == len(indices) else f"{len(indices)} groups: Tab scrolls"
    heading(console, area, area.y, words)
    for place, index in enumerate(shown):
        entry = Rect(area.x, area.y + 1 + place * rows, area.width, rows)
        if index in chosen:
            fill(console, entry, theme.CHOSEN)
        spots.add(entry, f"group {index}")
        for x, part in enumerate(standard_of(index, uniforms, index in chosen, own[index]), area.x):
            put(console, x, entry.y, *part)
        ink = theme.WHITE if index in chosen else uniforms.shade(index).ink
        _group(console, Rect(area.x + 3, entry.y, area.width - 3, rows), view, own[index], ink)
    return area.y + 1 + len(shown) * rows


def _name_row(
    console: Console, area: Rect, plight: Plight, ink: Colour, count: str, remark: Remark
) -> tuple[int, int]:
    """Returns where the name ends, and where the count begins."""
    name = title(plight.report.name)
    stop = put_right(console, area, area.y, remark.word, remark.colour)
    if stop - area.x - len(count) > min(len(name), _NAME):
        stop = put_right(console, area._replace(width=stop - area.x), area.y, count, theme.TEXT)
    return put(console, area.x, area.y, name, ink, right=stop), stop


def _remark(plight: Plight, alone: bool) -> Remark:
    """Its spirit; or, if this is the only word that it gets, whatever is most worth saying."""
    fighting = Remark("fighting", "", theme.TEXT) if plight.engaged else None
    remark = (alone and (plight.headline or fighting)) or plight.spirit
    if plight.doubtful:
        return Remark(f"{remark.word}?", "", theme.mix(remark.colour, theme.PANEL, 0.3))
    return remark


def _group(console: Console, area: Rect, view: View, plight: Plight, ink: Colour) -> None:
    group, (x, y) = plight.report, area[:2]
    assert isinstance(group, GroupReport)
    count, fresh = headcount(group.count, group.exact), is_fresh(view.time - group.time)
    end, stop = _name_row(console, area, plight, ink, count, _remark(plight, area.height == 1))
    if in_earshot(view, group) and (fresh or group.activity == "holding"):
        put(console, end + 1, y, "♪" * (end + 1 < stop), theme.GOLD)
    if area.height == 1:
        return
    if area.height == 2:
        stale = not is_fresh(plight.age)
        aside = (ago(plight.age), theme.DIM) if stale else _nerve(plight)
        _doing(console, x, y + 1, view, plight, put_right(console, area, y + 1, *aside))
        return
    _doing(
        console, x, y + 1, view, plight, put_right(console, area, y + 1, _wear(group), theme.DIM)
    )
    known = "by its standard" if plight.standard and not fresh else learned(view, group)
    stop = put_right(console, area, y + 2, known, theme.DIM if fresh else theme.SKY)
    pips, colour = _nerve(plight)
    if lost := max(0, 100 - 100 * group.count // max(1, group.start)) // 10 * 10:
        put(console, x + len(pips) + bool(pips), y + 2, f"-{lost}%", theme.WARN, right=stop)
    put(console, x, y + 2, pips, colour)


def _doing(console: Console, x: int, y: int, view: View, plight: Plight, right: int) -> None:
    """How its fight is going, or else its plan, or else its shape and what it is about."""
    group, standard = plight.report, plight.standard
    assert isinstance(group, GroupReport)
    running = [plan for plan in view.plans if plan.group == group.name and plan.step >= 0]
    parts = [(remark.phrase, remark.colour) for remark in plight.fortunes]
    if standard and standard.gaining * standard.gained > 0:
        metres = f"{plight.push} {abs(standard.gained)} m"
        parts = [(words.replace(plight.push, metres), colour) for words, colour in parts]
    if plight.morale == "routing":
        parts = [("running away", theme.BAD)]
    elif plight.engaged:
        parts = parts or [("fighting", theme.TEXT)]
    elif running:
        colour = theme.VIOLET if running[-1].waiting else theme.SKY
        parts.insert(0, (progress_words(running[-1]), colour))
    else:
        colour = theme.WARN if group.activity in ("fighting", "charging") else theme.DIM
        parts.insert(0, (f"{HEADINGS[group.facing]} {group.formation}, {group.activity}", colour))
    for number, (words, colour) in enumerate(parts):
        if number == 0 or x + len(words) + 2 <= right:
            x = put(console, x, y, ", " * bool(number) + words, colour, right=right)


def _nerve(plight: Plight) -> tuple[str, Colour]:
    """A gauge of the fight that is left in men whom he can see."""
    if plight.signs is None or plight.morale == "routing":
        return "", theme.DIM
    full = max(1, round(_PIPS * plight.heart))
    colour = theme.GOOD if full > 3 else theme.WARN if full > 2 else theme.BAD
    return "■" * full + "·" * (_PIPS - full), theme.mix(colour, theme.PANEL, 0.2)


def _wear(group: GroupReport) -> str:
    if group.fatigue >= 50:
        return "spent" if group.fatigue >= 80 else "tired"
    return f"{group.arrows} arrows" if group.arrows else ""


def enemy_rows(view: View) -> int:
    return len(view.enemies) + bool(view.enemies)


def draw_enemies(console: Console, area: Rect, view: View, uniforms: Uniforms) -> int:
    """If there is not room for all, those in the fight come first. Returns the next row."""
    enemies, room = plights(view).enemies, area.height - 1
    if not enemies or room < 1:
        return area.y
    pressing = sorted(enemies, key=lambda e: (not is_fresh(e.age), not (e.engaged or e.headline)))
    shown = [each for each in enemies if any(each is other for other in pressing[:room])]
    more = f", {len(shown)} of {len(enemies)}" * (len(shown) < len(enemies))
    heading(console, area, area.y, f"The enemy{more}")
    for y, plight in enumerate(shown, area.y + 1):
        enemy, side = plight.report, side_of(view, plight.report)
        ink, cloth = uniforms.liveries[side]
        put(console, area.x, y, uniforms.letter(enemy.troops, side), ink, cloth)
        remark = plight.headline or plight.spirit
        if not (is_fresh(plight.age) and enemy.morale):
            remark = Remark("fled" if enemy.morale == "routing" else ago(plight.age), "", theme.DIM)
        row = Rect(area.x + 2, y, area.width - 2, 1)
        _name_row(console, row, plight, ink, headcount(enemy.count, False), remark)
    return area.y + 1 + len(shown)
