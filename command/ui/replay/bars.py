"""What is round a replay's field: the top bar, the caption, the timeline and the side panel."""

from tcod.console import Console

from command.base.words import capital, clock
from command.knowledge.view import GroupReport, Sighting
from command.orders.titles import title
from command.recording.analysis.timeline import Moment
from command.rules.units import TICKS_PER_SECOND
from command.ui.field.uniforms import Uniforms
from command.ui.replay.panes import moment_colour
from command.ui.replay.viewer import Viewer
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import ago, headcount, is_fresh, tick_clock
from command.ui.toolkit.text import Hotspots, Rect, clip, fill, first_shown, heading, put, wrap

# The least pressing first, since of two in one column the later shows.
MARKS = {
    "order": "?",
    "arrows": "↗",
    "contact": "×",
    "flank": "►",
    "rally": "▲",
    "breach": "#",
    "arrival": "◆",
    "break": "▼",
    "commander": "†",
    "end": "■",
}


def draw_top(console: Console, row: Rect, viewer: Viewer, uniforms: Uniforms) -> int:
    """Draws the name, the clock and each side's strength. Returns the column after the clock."""
    fill(console, row, theme.BAR)
    standing = viewer.chronicle.standing[viewer.recording.index_at(viewer.tick)]
    sides = zip(viewer.recording.sides, standing, uniforms.liveries, strict=True)
    counts = [(f" {clip(name, 10)} {men:,} ", livery) for name, men, livery in sides]
    x = right = max(row.x + 40, row.right - sum(len(text) + 1 for text, _ in counts))
    for text, livery in counts:
        x = put(console, x, row.y, text, livery.ink, livery.cloth, right=row.right) + 1
    name = clip(viewer.recording.header.name, right - row.x - 31)
    x = put(console, row.x + 1, row.y, f"{name}  ", theme.WHITE)
    return put(console, x, row.y, f"{clock(viewer.time)} of {clock(viewer.recording.end)}  ")


def draw_speed(console: Console, x: int, y: int, viewer: Viewer, spots: Hotspots) -> None:
    pace = "paused" if viewer.paused else f"{viewer.speed:g}×"
    colour = theme.WARN if viewer.paused else theme.GOOD
    for key, text, fg in (("<", "◄ ", theme.DIM), ("space", pace, colour), (">", " ►", theme.DIM)):
        spots.add(Rect(x, y, len(text), 1), key)
        x = put(console, x, y, text, fg)


def draw_caption(console: Console, row: Rect, viewer: Viewer) -> None:
    """Writes the last thing that the commander in view heard, or else the last key event."""
    fill(console, row, theme.PANEL)
    eye, said = viewer.eyes[-1], None
    if eye is None and (moment := viewer.latest()):
        said = moment.tick / TICKS_PER_SECOND, moment.text, moment_colour(moment.kind)
    elif eye is not None and (log := viewer.playback.log(eye, viewer.tick)):
        said = log[-1].time, log[-1].text, theme.EVENTS[log[-1].kind]
    if said:
        x = put(console, row.x + 1, row.y, f"{clock(said[0])} ", theme.DIM)
        put(console, x, row.y, said[1], said[2], right=row.right)


class Timeline:
    """One row: the part that has been played, the key events, and a knob."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self.track = Rect(0, 0, 0, 0)

    def draw(self, console: Console, row: Rect, uniforms: Uniforms) -> None:
        viewer, y = self._viewer, row.y
        fill(console, row, theme.PANEL)
        self.track = track = row.inset(1, 0)
        knob = self._column(viewer.tick)
        put(console, track.x, y, "─" * track.width, theme.RULE)
        put(console, track.x, y, "━" * (knob - track.x), theme.DIM)
        for moment in sorted(viewer.chronicle.moments, key=lambda m: list(MARKS).index(m.kind)):
            ink = moment_ink(moment, uniforms)
            put(console, self._column(moment.tick), y, MARKS[moment.kind], ink)
        put(console, knob, y, "█", theme.GOLD)

    def tick_under(self, column: int) -> float:
        """Returns the tick for a click: exactly that of a key event, if one is marked there."""
        viewer = self._viewer
        marked = [m for m in viewer.chronicle.moments if self._column(m.tick) == column]
        if marked:
            return max(marked, key=lambda moment: list(MARKS).index(moment.kind)).tick
        share = (column - self.track.x) / max(1, self.track.width - 1)
        return viewer.first + share * (viewer.last - viewer.first)

    def _column(self, tick: float) -> int:
        share = (tick - self._viewer.first) / max(1, self._viewer.last - self._viewer.first)
        return self.track.x + round(min(max(share, 0), 1) * (self.track.width - 1))


def moment_ink(moment: Moment, uniforms: Uniforms) -> theme.Colour:
    if moment.side is None or moment.kind in ("contact", "order"):
        return moment_colour(moment.kind)
    return theme.mix(*uniforms.liveries[moment.side], 0.35)


def draw_panel(
    console: Console, area: Rect, viewer: Viewer, uniforms: Uniforms, spots: Hotspots
) -> None:
    fill(console, area, theme.PANEL)
    inside = area.inset(1, 0)
    y = _draw_groups(console, inside._replace(height=inside.height * 3 // 5), viewer, uniforms)
    heading(console, inside, y, "Key events")
    lines = [
        (moment, number, part)
        for moment in viewer.chronicle.moments
        for number, part in enumerate(wrap(moment.text, inside.width - 8)[:2])
    ]
    room, latest = inside.bottom - y - 1, viewer.latest()
    passed = sum(moment.tick <= viewer.tick for moment, _, _ in lines)
    first = first_shown(passed, len(lines), room)
    for row, (moment, number, part) in enumerate(lines[first : first + room], y + 1):
        fg = theme.WHITE if moment is latest else theme.TEXT
        fg = fg if moment.tick <= viewer.tick else theme.DIM
        if number == 0:
            put(console, inside.x, row, tick_clock(moment.tick), theme.DIM)
            put(console, inside.x + 6, row, MARKS[moment.kind], moment_ink(moment, uniforms))
        put(console, inside.x + 8, row, part, fg, right=inside.right)
        spots.add(Rect(inside.x, row, inside.width, 1), f"go {moment.tick}")


def _draw_groups(console: Console, area: Rect, viewer: Viewer, uniforms: Uniforms) -> int:
    """Each group as it was, beside what the commander in view made of it. Returns the next row."""
    sides, tick = viewer.recording.sides, viewer.tick
    eye = next((eye for eye in viewer.eyes if eye is not None), viewer.own)
    belief = viewer.recording.frame_at(tick).note.beliefs[eye]
    believed: dict[tuple[str, str], GroupReport | Sighting] = {
        **{(sides[eye], report.name): report for report in belief.groups},
        **{(report.side, report.name): report for report in belief.enemies},
    }
    who = "you" if eye == viewer.recording.player else clip(sides[eye], 8)
    heading(console, area, area.y, "Truly")
    put(console, area.x + 22, area.y, f" {capital(who)} thought ", theme.DIM, right=area.right)
    groups = sorted(viewer.playback.true_groups(tick), key=lambda group: group.side != sides[eye])
    for y, group in enumerate(groups[: area.height - 1], area.y + 1):
        ink = uniforms.liveries[sides.index(group.side)].ink
        put(console, area.x, y, title(group.name), ink, right=area.x + 10)
        put(console, area.x + 10, y, *_strength(group, True), right=area.x + 22)
        if (report := believed.get((group.side, group.name))) is None:
            put(console, area.x + 23, y, "unknown", theme.DIM)
            continue
        x = put(console, area.x + 22, y, *_strength(report, getattr(report, "exact", False)))
        if not is_fresh(age := viewer.time - report.time - 2):
            put(console, x + 1, y, ago(age + 2).removesuffix(" ago"), theme.DIM, right=area.right)
    return area.y + min(len(groups) + 1, area.height)


def _strength(report: GroupReport | Sighting, exact: bool) -> tuple[str, theme.Colour]:
    word = {"wavering": "shaky", "routing": "run", "gone": "gone"}.get(report.morale or "", "")
    colour = theme.MORALE[report.morale] if report.morale and word else theme.TEXT
    return f"{headcount(max(0, report.count), exact):>6} {word:<5}", colour
