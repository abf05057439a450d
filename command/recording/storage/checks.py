"""The checks that a recording must pass before it is shown. Each raises ValueError."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from command.base.require import require
from command.knowledge.view import GroupReport, PlaceReport, Sighting
from command.recording.storage.codec import Arrays
from command.recording.storage.frame import Frame
from command.recording.storage.layout import (
    LAST_TICK,
    MOST_BODIES,
    PATCH,
    TRACKS,
    Annals,
    Header,
    Idea,
    Note,
)
from command.rules.rules import Rules
from command.terrain.glyphs import LARGEST_SIDE
from command.terrain.ground import Tile

_MOST_TILES = 1 << 26
_MOST_WORK = 4_000_000_000  # frames × the entries in one


def longest(header: Header, track: str) -> int:
    tiles = header.width * header.height
    lengths = {
        "tile": tiles,
        "side and tile": tiles * len(header.armies),
        "patch": -(-header.width // PATCH) * -(-header.height // PATCH),
    }
    return lengths.get(TRACKS[track].per, MOST_BODIES)


def check_header(header: Header) -> None:
    require(header.width * header.height <= _MOST_TILES, "the field's size")
    require(all(one < other for one, other in pairwise(header.ticks)), "the frames' times")
    require(sum(header.chunks) == len(header.ticks), "the number of frames")
    require((header.winner or 0) < len(header.armies), "the winner")
    require(header.armies[0].general and all(a.general for a in header.armies[:-1]), "the generals")
    require(header.weather.wind in (None, *range(8)), "the wind")
    require(len({army.name for army in header.armies}) == len(header.armies), "the sides")
    for aim in (aim for army in header.armies for aim in army.aims):
        _check_metres([*(aim.at or ()), aim.radius])
        require(aim.radius >= 0, "an objective")


def check_frame(header: Header, rules: Rules, frame: Frame, last: Arrays) -> None:
    """Checks a frame, but for the arrays that it shares with `last`, which was checked before."""
    bodies, sides = len(frame["x"]), len(header.armies)
    require(0 < bodies == len(last.get("x", frame["x"])), "the number of bodies")
    require(len(header.ticks) * (bodies + len(frame["tile"]) // 16) <= _MOST_WORK, "the length")
    limits = {
        "x": header.width - 1,
        "y": header.height - 1,
        "side": sides - 1,
        "troop": len(rules.troops) - 1,
        "mount": len(rules.mounts) - 1,
        "cluster": len(frame["ideas"]) - 1,
        "tile": max(Tile),
        "known_tile": max(Tile),
    }
    for name, track in TRACKS.items():
        array = frame[name]
        length = {"body": bodies, "cluster": max(1, len(array), len(last.get(name, ())))}
        require(len(array) == length.get(track.per, longest(header, name)), name)
        if array is not last.get(name):
            most = limits.get(name, track.most)
            require(track.least <= array.min() and array.max() <= most, name)
    if any(frame[name] is not last.get(name) for name in ("group", "side")):
        groups = np.array([*(len(army.groups) for army in header.armies), TRACKS["group"].most + 1])
        require((frame["group"] < groups[frame["side"]]).all(), "a man's group")
    _check_note(header, rules, frame.note, bodies)


def _check_note(header: Header, rules: Rules, note: Note, bodies: int) -> None:
    require(max(note.leaders, default=0) < bodies, "a lieutenant")
    _check_places(note.places)
    names = {army.name for army in header.armies}
    for army, belief in zip(header.armies, note.beliefs, strict=True):
        require(-1 <= belief.row < bodies and belief.voice >= 0, "a commander")
        require(len(belief.groups) <= len(army.groups), "a commander's groups")
        require(all(enemy.side in names for enemy in belief.enemies), "an enemy's side")
        if belief.raiders:
            _check_places(belief.raiders.places)
        if warlord := belief.raiders and belief.raiders.warlord:
            _check_metres(warlord.at)
            require(abs(warlord.time) <= LAST_TICK, "the warlord")
        reports: list[GroupReport | Sighting] = [*belief.groups, *belief.enemies]
        for report in reports:
            _check_metres([*report.at, *report.bounds])
            require(report.troops in rules.troops and 0 <= (report.facing or 0) < 8, "a report")
            require(abs(report.count) <= LAST_TICK and abs(report.time) <= LAST_TICK, "a report")


def _check_places(places: Iterable[PlaceReport]) -> None:
    for place in places:
        _check_metres([*place.at, place.radius])
        require(place.radius >= 0, "a place's radius")


def _check_metres(values: Iterable[int]) -> None:
    require(max(map(abs, values), default=0) <= 4 * LARGEST_SIDE, "a place")


def check_annals(header: Header, annals: Annals, bodies: int) -> None:
    require(len(annals.logs) == len(header.armies), "the logs")
    for event in (event for log in annals.logs for event in log):
        _check_metres(event.at or ())
        require(abs(event.time) <= LAST_TICK, "an event's time")
    for one, other in pairwise(annals.orders):
        require(one.id < other.id and one.tick <= other.tick, "the orders' order")
    for order in annals.orders:
        groups = len(header.armies[order.side].groups)
        for part in order.parts:
            require(part.group < groups and (part.rider or 0) < bodies, "an order's part")
    for plan in annals.plans:
        groups = len(header.armies[plan.side].groups)
        require(plan.group < groups and plan.step < len(plan.steps), "a plan")
    require(all(each.side < len(header.armies) for each in annals.hand_overs), "a hand-over")
    require(not annals.concession or header.armies[annals.concession.side].general, "a concession")
    ticks = [tick for tick, _, _ in annals.hashes]
    require(ticks == sorted(ticks), "the hashes' order")
    require((ticks[0], ticks[-1]) == (header.ticks[0], header.ticks[-1]), "the hashes' times")


def check_tables(header: Header, rules: Rules, tables: dict[str, Arrays], bodies: int) -> None:
    def within(values: np.ndarray, least: int, most: int) -> None:
        require(((values >= least) & (values <= most)).all(), "a table")

    arrows, shouts, hearings = tables["arrows"], tables["shouts"], tables["hearings"]
    for name in ("from_x", "from_y", "x", "y"):
        within(arrows[name], -LARGEST_SIDE, 2 * LARGEST_SIDE)
    for ticks in (arrows["loosed"], arrows["lands"], shouts["tick"], hearings["tick"]):
        within(ticks, 0, LAST_TICK)
    within(arrows["lands"] - arrows["loosed"], 1, LAST_TICK)
    within(shouts["x"], 0, header.width - 1)
    within(shouts["y"], 0, header.height - 1)
    within(shouts["carries"], 0, 4 * LARGEST_SIDE)
    within(shouts["idea"], 0, max(Idea))
    within(shouts["subject"][shouts["idea"] == Idea.SIGHTING], 0, len(rules.troops) - 1)
    within(hearings["count"], 0, MOST_BODIES)
    within(tables["hearers"]["row"], 0, bodies - 1)
    require(hearings["count"].sum(dtype=np.int64) == len(tables["hearers"]["row"]), "the hearers")
