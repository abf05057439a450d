"""What a commander learns of the raiders' places and their warlord, by sight, shout and rider."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from command.base.compass import Point, distance
from command.base.words import capital
from command.battle.belief.log import note, whence
from command.battle.state.battle_state import BattleState
from command.battle.state.groups import Group
from command.battle.state.raid_state import Warlord
from command.battle.state.raider_lookup import places_of, pressure_of, raider_side, raiding_of
from command.battle.state.staff_state import News
from command.general.raiders.threat import threat_to
from command.knowledge.raiders import closing_line, place_title, ransom_words
from command.knowledge.view import PlaceReport, RaiderReport, Source, WarlordReport
from command.rules.units import TICKS_PER_SECOND
from command.sim.senses.spotting import any_sees

_BY_EAR = 16  # metres on a side of the square to which a horn can be placed


def raider_report(state: BattleState, army: int) -> RaiderReport | None:
    if not state.staff.raiding:
        return None
    known, name = state.staff.sides[army], state.setup.sides[army].name
    places = tuple(known.places[index] for index in sorted(known.places))
    bands = [
        enemy
        for number, enemy in known.enemies.items()
        if state.side_of(number) == raider_side(state)
    ]
    own = [place for place in places if place.side == name]
    at = state.place(state.commander(army))
    threat = threat_to(at, known.groups.values(), own, bands, state.time, state.rules)
    return RaiderReport(threat, places, known.warlord)


def know_the_places(state: BattleState, army: int) -> None:
    """All but those of other armies, which he has yet to find."""
    for index, place in enumerate(places_of(state)):
        if place.side in (None, state.setup.sides[army].name):
            state.staff.sides[army].places[index] = place_report(state, index, "deployment")


def watch(state: BattleState, army: int) -> None:
    news = News()
    _look(state, state.commander(army), "seen", news)
    receive(state, army, news)
    _hear_horns(state, army)
    known = state.staff.sides[army].warlord
    if known and known.state == "at large" and state.time >= known.deadline:
        learn_of_warlord(state, army, replace(known, state="escaped", ended=known.deadline))


def find_warlord(state: BattleState, officer: int) -> Point | None:
    """Where an officer sees the warlord, or else roughly where he hears his horns."""
    if (warlord := _at_large(state)) is None:
        return None
    x, y = at = state.place(warlord.row)
    if is_in_sight(state, officer, at):
        return at
    if distance(state.place(officer), at) > pressure_of(state).metres(state.rules.warlord.horns_m):
        return None
    return state.on_map(
        (x // _BY_EAR * _BY_EAR + _BY_EAR // 2, y // _BY_EAR * _BY_EAR + _BY_EAR // 2)
    )


def _hear_horns(state: BattleState, army: int) -> None:
    warlord, known = _at_large(state), state.staff.sides[army].warlord
    if warlord is None or (known and state.time - known.time < state.rules.warlord.horns_s):
        return
    if at := find_warlord(state, state.commander(army)):
        learn_of_warlord(state, army, replace(warlord_report(state, warlord, "shout"), at=at))


def gather(state: BattleState, group: Group, news: News) -> None:
    """Adds what a lieutenant can tell."""
    if state.is_on_field(group.leader):
        _look(state, group.leader, "messenger", news)
    for warlord in _warlords(state)[-1:]:
        if group.id in warlord.witnesses:
            news.warlord = warlord_report(state, warlord, "messenger")


def hear_of(state: BattleState, army: int, group: int, at: Point, tick: int) -> None:
    """Men who cry out that they see the horde also cry whose banner is with it."""
    warlord, known = _at_large(state), state.staff.sides[army].warlord
    if warlord and warlord.horde == group:
        heard = replace(
            warlord_report(state, warlord, "shout"), at=at, time=tick / TICKS_PER_SECOND
        )
        if (
            not known
            or known.source == "shout"
            or heard.time - known.time >= state.rules.relay.news_s
        ):
            learn_of_warlord(state, army, heard)


def receive(state: BattleState, army: int, news: News) -> None:
    for index, report in news.places.items():
        learn_of_place(state, army, index, report)
    if news.warlord:
        learn_of_warlord(state, army, news.warlord)


def is_in_sight(state: BattleState, row: int, at: Point) -> bool:
    return bool(any_sees(state.w, np.array([row], np.int64), *at))


def place_report(state: BattleState, index: int, source: Source) -> PlaceReport:
    place, status = places_of(state)[index], raiding_of(state).places[index].state
    return PlaceReport(**vars(place), state=status, time=state.time, source=source)


def warlord_report(state: BattleState, warlord: Warlord, source: Source) -> WarlordReport:
    return WarlordReport(
        state=warlord.state,
        at=state.place(warlord.row),
        deadline=warlord.deadline / TICKS_PER_SECOND,
        ransom=tuple(warlord.ransom.items()),
        captor=None if warlord.captor is None else state.setup.sides[warlord.captor].name,
        time=state.time,
        source=source,
        since=state.time,
        ended=None if warlord.ended is None else state.time,
    )


def learn_of_place(state: BattleState, army: int, index: int, news: PlaceReport) -> None:
    known = state.staff.sides[army].places
    before = known.get(index)
    if before and news.time < before.time:
        return
    known[index] = news
    if news.state != (before.state if before else "safe"):
        title = place_title(news, state.setup.sides[army].name)
        words = {
            "held": f"Raiders hold {title}",
            "burnt": f"Raiders have burnt {title}",
            "safe": f"{capital(title)} is retaken",
            "found": f"{capital(title)} is found",
        }[news.state]
        kind = "danger" if news.state in ("held", "burnt") else "report"
        note(state, army, kind, f"{words}, {whence(state, army, news.at)}", news.at)  # type: ignore[arg-type]


def learn_of_warlord(state: BattleState, army: int, news: WarlordReport) -> None:
    own_staff = state.staff.sides[army]
    before = (
        own_staff.warlord
        if own_staff.warlord and own_staff.warlord.deadline >= news.deadline
        else None
    )
    if before and (before.deadline > news.deadline or not _adds_to(before, news)):
        return
    ended = None if news.state == "at large" else state.time
    own_staff.warlord = replace(news, since=before.since if before else state.time, ended=ended)
    if ended is not None:
        note(state, army, "report", closing_line(news, state.setup.sides[army].name), news.at)
    elif before is None:
        opening = {"seen": "The", "shout": "Shouts of the"}.get(news.source, "Word of the")
        text = f"{opening} raiders' warlord, {whence(state, army, news.at)}! Catch him alone"
        note(state, army, "danger", f"{text} for {ransom_words(news.ransom)}", news.at)


def _warlords(state: BattleState) -> list[Warlord]:
    return state.staff.raiding.warlords if state.staff.raiding else []


def _at_large(state: BattleState) -> Warlord | None:
    return state.staff.raiding.at_large if state.staff.raiding else None


def _adds_to(before: WarlordReport, news: WarlordReport) -> bool:
    """An escape may be only a guess from the hour, which word of another end overrules."""
    if before.state == "at large":
        return news.state != "at large" or news.time >= before.time
    return before.state == "escaped" and news.state in ("ransomed", "dead")


def _look(state: BattleState, row: int, source: Source, news: News) -> None:
    for index, place in enumerate(places_of(state)):
        if any(is_in_sight(state, row, state.on_map(at)) for at in _round(place.at, place.radius)):
            news.places[index] = place_report(state, index, source)
    warlord = _at_large(state)
    if warlord and is_in_sight(state, row, state.place(warlord.row)):
        news.warlord = warlord_report(state, warlord, source)


def _round(at: Point, radius: int) -> Iterable[Point]:
    """A place's middle may be hidden by its own houses."""
    offsets = ((0, 0), (radius, 0), (-radius, 0), (0, radius), (0, -radius))
    return ((at[0] + across, at[1] + down) for across, down in offsets)
