"""The orders in the panel, latest first, and what the commander knows to have come of each."""

from tcod.console import Console

from command.base.words import capital, clock
from command.knowledge.view import OrderReport, View
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import is_fresh, span, worded
from command.ui.toolkit.text import Rect, heading, put, put_right, put_wrapped, wrap
from command.ui.toolkit.theme import Colour


def draw_orders(console: Console, area: Rect, view: View) -> None:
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
        say, over = worded(view, order.say), order.state in ("done", "superseded")
        text = area._replace(height=min(area.bottom - 1, y + (1 if over else 2)) - area.y)
        if over or len(wrap(order.say, area.width)) > text.bottom - y:
            ink = theme.DIM if over else theme.TEXT
            put(console, area.x, y, capital(say), ink, right=area.right)
            y += 1
        else:
            y = put_wrapped(console, text, y, capital(say))
        age = span(view.time - order.time) if not over else clock(order.time)
        put(
            console, area.x + 1, y, state, colour, right=put_right(console, area, y, age, theme.DIM)
        )
        y += 1
        unheard = order.unheard and f"{', '.join(order.unheard)} never heard it"
        if reason := order.reason or unheard:
            y = put_wrapped(console, area.inset(1, 0), y, capital(worded(view, reason)), theme.DIM)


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
    if order.unheard and (heard := len(order.groups) - len(order.unheard)):
        return f"× only {heard} of {len(order.groups)} heard", theme.WARN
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
