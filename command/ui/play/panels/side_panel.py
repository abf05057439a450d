"""The panel beside the field: groups, orders, the enemy and the objectives."""

from collections.abc import Collection

from tcod.console import Console

from command.base.words import capital, clock
from command.knowledge.view import GroupReport, OrderReport, View
from command.ui.field.marks import HEADINGS
from command.ui.field.uniforms import Uniforms
from command.ui.play.look import learned
from command.ui.play.ordering.reach import in_earshot, living_groups
from command.ui.play.panels.plan_list import draw_draft, draw_horns, draw_progress
from command.ui.play.planning.words import progress_words
from command.ui.play.play_state import PlayState
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import ago, group_key, headcount, is_fresh, span
from command.ui.toolkit.text import (
    Hotspots,
    Rect,
    fill,
    first_shown,
    heading,
    put,
    put_wrapped,
    wrap,
)
from command.ui.toolkit.theme import Colour


def draw_panel(console: Console, area: Rect, state: PlayState, uniforms: Uniforms) -> None:
    """Draws the groups, a plan and the horn, and then the rest in the room left."""
    view, chosen, spots, editor = state.view, state.composer.chosen, state.spots, state.editor
    name = view.groups[chosen[0]].name if len(chosen) == 1 else None
    plans = [plan for plan in view.plans if plan.group == name]
    share = area.height * (2 if editor or plans else 3) // 5
    y = _groups(console, area._replace(height=max(5, share)), view, chosen, spots)
    if editor:
        rest = _below(area, y)
        y = draw_draft(console, rest, "A new plan", editor.plans, editor.line, spots)
        y = put_wrapped(console, area, y, warning, theme.WARN) if (warning := editor.warning) else y
    elif plans:
        y = draw_progress(console, _below(area, y, 3 * (area.bottom - y > 8)), plans)
    if not editor:
        rest = _below(area, y, 3 * (area.bottom - y > 10))
        y = draw_horns(console, rest, view.plans, view.horn_reaches, state.keymap, spots)
    spare = area.bottom - y - (7 if area.height > 24 else 3)  # the orders keep that many rows
    aims = sum(len(wrap(aim.text, area.width - 2)) for aim in view.aims)
    if 0 < aims < spare - 1 - min(len(view.enemies), 4):
        y, spare = _aims(console, area, y, view), spare - aims - 1
    idea = len(wrap(state.idea.about, area.width)) if state.idea and view.plans else 0
    if state.idea and 0 < idea < spare - min(len(view.enemies), 4):
        heading(console, area, y, state.idea.name)
        y, spare = put_wrapped(console, area, y + 1, state.idea.about, theme.DIM), spare - idea - 1
    if view.enemies and spare > 1:
        y = _enemies(console, Rect(area.x, y, area.width, spare), view, uniforms)
    _orders(console, Rect(area.x, y, area.width, area.bottom - y), view)


def _below(area: Rect, y: int, spared: int = 0) -> Rect:
    return Rect(area.x, y, area.width, area.bottom - y - spared)


def _right(console: Console, area: Rect, y: int, text: str, fg: Colour) -> int:
    """Writes against the right edge. Returns the column before which other text must stop."""
    put(console, area.right - len(text), y, text, fg)
    return area.right - len(text) - 1


def _groups(
    console: Console, area: Rect, view: View, chosen: Collection[int], spots: Hotspots
) -> int:
    indices = living_groups(view)
    room = area.height - 1
    rows = min(3, max(1, room // max(1, len(indices))))
    focus = next((place for place, index in enumerate(indices) if index in chosen), 0)
    first = first_shown(focus, len(indices), room)
    shown = indices[first : first + room]
    title = "Your army" if len(shown) == len(indices) else f"{len(indices)} groups: Tab scrolls"
    heading(console, area, area.y, title)
    for place, index in enumerate(shown):
        entry = Rect(area.x, area.y + 1 + place * rows, area.width, rows)
        if index in chosen:
            fill(console, entry, theme.CHOSEN)
        spots.add(entry, f"group {index}")
        _group(console, entry, view, index, index in chosen)
    return area.y + 1 + len(shown) * rows


def _group(console: Console, area: Rect, view: View, index: int, chosen: bool) -> None:
    group, (x, y) = view.groups[index], area[:2]
    fresh = is_fresh(view.time - group.time)
    morale = group.morale if group.morale == "steady" else group.morale.upper()
    colour = theme.mix(theme.MORALE[group.morale], theme.PANEL, 0 if fresh else 0.3)
    stop = _right(console, area, y, morale if fresh else f"{morale}?", colour)
    count = headcount(group.count, group.exact)
    stop = _right(console, area._replace(width=stop - x), y, count, theme.TEXT)
    put(console, x, y, group_key(index), theme.GOLD)
    put(console, x + 1, y, "►" if chosen else " ", theme.WHITE)
    end = put(console, x + 2, y, capital(group.name), theme.WHITE, right=stop)
    if in_earshot(view, group) and (fresh or group.activity == "holding"):
        put(console, end + 1, y, "♪", theme.GOLD, right=stop)
    if area.height == 1:
        return
    doing = f"{HEADINGS[group.facing]} {group.formation}, {group.activity}"
    busy = theme.WARN if group.activity in ("fighting", "charging") else theme.DIM
    running = [plan for plan in view.plans if plan.group == group.name and plan.step >= 0]
    if running and not (fresh and group.activity == "fighting"):
        doing = f"{doing[:2]}{progress_words(running[-1])}"
        busy = theme.VIOLET if running[-1].waiting else theme.SKY
    if area.height == 2:
        age = "" if running and fresh else ago(view.time - group.time)
        stop = _right(console, area, y + 1, age, theme.DIM)
        put(console, x + 2, y + 1, doing.removeprefix(doing[:2]), busy, right=stop)
        return
    stop = _right(console, area, y + 1, _condition(group), theme.DIM)
    put(console, x + 2, y + 1, doing, busy, right=stop)
    _right(console, area, y + 2, learned(view, group), theme.DIM if fresh else theme.SKY)
    width = max(4, area.width - 22)
    left = min(width, -(-width * group.count // max(1, group.start)))
    put(console, x + 2, y + 2, "─" * width, theme.RULE)
    put(console, x + 2, y + 2, "━" * left, theme.mix(colour, theme.PANEL, 0.25))


def _condition(group: GroupReport) -> str:
    if group.fatigue >= 50:
        return "spent" if group.fatigue >= 80 else "tired"
    return f"{group.arrows} arrows" if group.arrows else ""


def _aims(console: Console, area: Rect, y: int, view: View) -> int:
    heading(console, area, y, "To win")
    y += 1
    for aim in view.aims:
        put(console, area.x, y, "♦", theme.GOOD)
        y = put_wrapped(console, area._replace(x=area.x + 2, width=area.width - 2), y, aim.text)
    return y


def _enemies(console: Console, area: Rect, view: View, uniforms: Uniforms) -> int:
    heading(console, area, area.y, "The enemy")
    known = [enemy for enemy in view.enemies if enemy.morale != "gone"][: area.height - 1]
    for y, enemy in enumerate(known, area.y + 1):
        side, age = view.sides.index(enemy.side), view.time - enemy.time
        news, colour = ago(age), theme.DIM
        if is_fresh(age) and enemy.morale:
            news, colour = enemy.morale, theme.mix(theme.MORALE[enemy.morale], theme.PANEL, 0.3)
        stop = _right(console, area, y, news, colour)
        count = headcount(enemy.count, False)
        stop = _right(console, area._replace(width=stop - area.x), y, count, theme.TEXT)
        put(console, area.x, y, uniforms.letter(enemy.troops, side), *uniforms.liveries[side])
        put(console, area.x + 2, y, capital(enemy.name), uniforms.liveries[side].ink, right=stop)
    return area.y + 1 + len(known)


def _orders(console: Console, area: Rect, view: View) -> None:
    if area.height < 3:
        return
    heading(console, area, area.y, "Orders")
    y = area.y + 1
    given = [order for order in view.orders if not order.say.startswith("me:")]
    if not given:
        put(console, area.x, y, "None given yet.", theme.DIM)
    for order in reversed(given):
        if y + 2 > area.bottom:
            break
        state, colour = _order_state(order, view.time)
        over = order.state in ("done", "superseded")
        text = area._replace(height=min(area.bottom - 1, y + (1 if over else 2)) - area.y)
        if over or len(wrap(order.say, area.width)) > text.bottom - y:
            ink = theme.DIM if over else theme.TEXT
            put(console, area.x, y, capital(order.say), ink, right=area.right)
            y += 1
        else:
            y = put_wrapped(console, text, y, capital(order.say))
        age = span(view.time - order.time) if not over else clock(order.time)
        put(console, area.x + 1, y, state, colour, right=_right(console, area, y, age, theme.DIM))
        y += 1
        if order.reason:
            y = put_wrapped(console, area.inset(1, 0), y, order.reason, theme.DIM)


def _order_state(order: OrderReport, now: float) -> tuple[str, Colour]:
    state, colour = {
        "shouted": ("♪ no answer yet", theme.WARN),
        "sent": ("→ rider sent", theme.SKY),
        "answered": ("√ answered", theme.GOOD),
        "done": ("√ done", theme.DIM),
        "superseded": ("· superseded", theme.DIM),
        "refused": ("× refused", theme.BAD),
        "lost": ("× lost", theme.BAD),
    }[order.state]
    if order.state in ("shouted", "sent", "answered"):
        if order.waiting:
            return "… waiting", theme.VIOLET
        if 0 < len(order.answered) < len(order.groups):
            return f"√ {len(order.answered)} of {len(order.groups)} answered", theme.WARN
        if order.state == "shouted":
            if is_fresh(now - order.time):  # there has been no time for one
                verb = "sounded" if order.via == "horn" else "shouted"
                return f"♪ {verb} {order.carried:,} m", theme.GOLD
            return f"♪ {order.carried:,} m, no answer", colour
    return state, colour
