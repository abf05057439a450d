"""The panel beside the field: shares its rows among groups, plans, the enemy and the orders."""

from tcod.console import Console

from command.knowledge.view import View
from command.orders.order import HORNS
from command.ui.field.plight import plights
from command.ui.field.uniforms import Uniforms
from command.ui.play.panels.group_list import draw_enemies, draw_groups, enemy_rows
from command.ui.play.panels.order_list import draw_orders
from command.ui.play.panels.plan_list import draw_draft, draw_horns, draw_progress
from command.ui.play.planning.words import horn_calls
from command.ui.play.play_state import PlayState
from command.ui.toolkit import theme
from command.ui.toolkit.text import Hotspots, Rect, heading, put, put_wrapped, wrap

_NEW_ORDER_SECONDS = 20  # for which an order's fate outranks the enemy for room


def draw_panel(
    console: Console, area: Rect, state: PlayState, uniforms: Uniforms, spots: Hotspots
) -> None:
    view, chosen, editor = state.view, state.composer.chosen, state.editor
    name = view.groups[chosen[0]].name if len(chosen) == 1 else None
    plans = [plan for plan in view.plans if plan.group == name]
    fighting = any(each.engaged or each.spirit.grave for each in plights(view).own.values())
    tall, horns = area.height > 24, sum(bool(horn_calls(view.plans, horn)) for horn in HORNS)

    # Rows that are kept for what comes lower down.
    newest = view.orders[-1] if view.orders else None
    watched = newest and not newest.at_council and view.time - newest.time < _NEW_ORDER_SECONDS
    for_orders = 5 if tall else 3 if watched or not fighting else 0
    for_enemies = min(enemy_rows(view), 5) if tall or (fighting and not plans) else 0
    for_horns = horns + bool(horns)
    share = area.height * 2 // 5 if editor or plans else area.height * 3 // 5
    rest = area.height - for_orders - for_enemies - for_horns
    least = min(len(plights(view).own) + 1, share)
    army = area._replace(height=max(5, least, min(share, rest)))
    y = draw_groups(console, army, view, uniforms, chosen, spots)

    if editor:
        y = draw_draft(console, _below(area, y), "A new plan", editor.plans, editor.line, spots)
        y = put_wrapped(console, area, y, warning, theme.WARN) if (warning := editor.warning) else y
    elif plans:
        y = draw_progress(console, _below(area, y, 3 * (area.bottom - y > 8)), plans)
    if not editor:
        room = _below(area, y, min(for_orders + for_enemies, max(0, area.bottom - y - for_horns)))
        y = draw_horns(console, room, view.plans, view.horn_reaches, state.keymap, spots)
    spare = area.bottom - y - for_orders - min(enemy_rows(view), 5)
    aims = sum(len(wrap(aim.text, area.width - 2)) for aim in view.aims)
    if 0 < aims < spare:
        y, spare = _aims(console, area, y, view), spare - aims - 1
    idea = len(wrap(state.idea.about, area.width)) if state.idea and view.plans else 0
    if state.idea and 0 < idea < spare:
        heading(console, area, y, state.idea.name)
        y = put_wrapped(console, area, y + 1, state.idea.about, theme.DIM)
    y = draw_enemies(console, _below(area, y, for_orders), view, uniforms)
    draw_orders(console, _below(area, y), view)


def _below(area: Rect, y: int, spared: int = 0) -> Rect:
    return Rect(area.x, y, area.width, area.bottom - y - spared)


def _aims(console: Console, area: Rect, y: int, view: View) -> int:
    heading(console, area, y, "To win")
    y += 1
    for aim in view.aims:
        put(console, area.x, y, "♦", theme.GOOD)
        y = put_wrapped(console, area._replace(x=area.x + 2, width=area.width - 2), y, aim.text)
    return y
