"""What a commander learns of the raiders' places and their warlord, by sight, shout and rider."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from command.base.compass import Point
from command.base.words import capital
from command.battle.ledger import Group, News
from command.battle.log import note, whence
from command.battle.raiders.field import places_of, raiding_of
from command.battle.raiders.records import Warlord
from command.battle.theatre import Theatre
from command.general.threat import threat_to
from command.knowledge.raiders import closing_line, place_title, ransom_words
from command.knowledge.view import PlaceReport, RaiderReport, Source, WarlordReport
from command.rules.units import TICKS_PER_SECOND
from command.sim.senses.spotting import any_sees


def raider_report(t: Theatre, army: int) -> RaiderReport:
    known, name = t.ledger.commands[army], t.setup.sides[army].name
    places = tuple(known.places[index] for index in sorted(known.places))
    bands = [enemy for number, enemy in known.enemies.items() if t.side_of(number) == t.armies]
    own = [place for place in places if place.side == name]
    at = t.place(t.commander(army))
    threat = threat_to(at, known.groups.values(), own, bands, t.time, t.rules)
    return RaiderReport(threat, places, known.warlord)


def know_the_places(t: Theatre, army: int) -> None:
    """All but those of other armies, which he has yet to find."""
    for index, place in enumerate(places_of(t)):
        if place.side in (None, t.setup.sides[army].name):
            t.ledger.commands[army].places[index] = place_report(t, index, "deployment")


def watch(t: Theatre, army: int) -> None:
    news = News()
    _look(t, t.commander(army), "seen", news)
    receive(t, army, news)
    known = t.ledger.commands[army].warlord
    if known and known.state == "at large" and t.time >= known.deadline:
        learn_of_warlord(t, army, replace(known, state="escaped", ended=known.deadline))


def gather(t: Theatre, group: Group, news: News) -> None:
    """Adds what a lieutenant can tell."""
    if t.is_on_field(group.leader):
        _look(t, group.leader, "messenger", news)
    for warlord in raiding_of(t).warlords[-1:]:
        if group.id in warlord.witnesses:
            news.warlord = warlord_report(t, warlord, "messenger")


def hear_of(t: Theatre, army: int, group: int, at: Point, tick: int) -> None:
    """Men who cry out that they see the horde also cry whose banner is with it."""
    warlord, known = raiding_of(t).at_large, t.ledger.commands[army].warlord
    if warlord and warlord.horde == group:
        heard = replace(warlord_report(t, warlord, "shout"), at=at, time=tick / TICKS_PER_SECOND)
        if not known or known.source == "shout" or heard.time - known.time >= t.rules.relay.news_s:
            learn_of_warlord(t, army, heard)


def receive(t: Theatre, army: int, news: News) -> None:
    for index, report in news.places.items():
        learn_of_place(t, army, index, report)
    if news.warlord:
        learn_of_warlord(t, army, news.warlord)


def is_in_sight(t: Theatre, row: int, at: Point) -> bool:
    return bool(any_sees(t.w, np.array([row], np.int64), *at))


def place_report(t: Theatre, index: int, source: Source) -> PlaceReport:
    place, state = places_of(t)[index], raiding_of(t).places[index].state
    return PlaceReport(**vars(place), state=state, time=t.time, source=source)


def warlord_report(t: Theatre, warlord: Warlord, source: Source) -> WarlordReport:
    return WarlordReport(
        state=warlord.state,
        at=t.place(warlord.row),
        deadline=warlord.deadline / TICKS_PER_SECOND,
        ransom=tuple(warlord.ransom.items()),
        captor=None if warlord.captor is None else t.setup.sides[warlord.captor].name,
        time=t.time,
        source=source,
        since=t.time,
        ended=None if warlord.ended is None else t.time,
    )


def learn_of_place(t: Theatre, army: int, index: int, news: PlaceReport) -> None:
    known = t.ledger.commands[army].places
    before = known.get(index)
    if before and news.time < before.time:
        return
    known[index] = news
    if news.state != (before.state if before else "safe"):
        title = place_title(news, t.setup.sides[army].name)
        words = {
            "held": f"Raiders hold {title}",
            "burnt": f"Raiders have burnt {title}",
            "safe": f"{capital(title)} is retaken",
            "found": f"{capital(title)} is found",
        }[news.state]
        kind = "danger" if news.state in ("held", "burnt") else "report"
        note(t, army, kind, f"{words}, {whence(t, army, news.at)}", news.at)  # type: ignore[arg-type]


def learn_of_warlord(t: Theatre, army: int, news: WarlordReport) -> None:
    command = t.ledger.commands[army]
    before = (
        command.warlord if command.warlord and command.warlord.deadline >= news.deadline else None
    )
    if before and (before.deadline > news.deadline or not _adds_to(before, news)):
        return
    ended = None if news.state == "at large" else t.time
    command.warlord = replace(news, since=before.since if before else t.time, ended=ended)
    if ended is not None:
        note(t, army, "report", closing_line(news, t.setup.sides[army].name), news.at)
    elif before is None:
        opening = {"seen": "The", "shout": "Shouts of the"}.get(news.source, "Word of the")
        text = f"{opening} raiders' warlord, {whence(t, army, news.at)}! Catch him alone"
        note(t, army, "danger", f"{text} for {ransom_words(news.ransom)}", news.at)


def _adds_to(before: WarlordReport, news: WarlordReport) -> bool:
    """An escape may be only a guess from the hour, which word of another end overrules."""
    if before.state == "at large":
        return news.state != "at large" or news.time >= before.time
    return before.state == "escaped" and news.state in ("ransomed", "dead")


def _look(t: Theatre, row: int, source: Source, news: News) -> None:
    for index, place in enumerate(places_of(t)):
        if any(is_in_sight(t, row, t.on_map(at)) for at in _round(place.at, place.radius)):
            news.places[index] = place_report(t, index, source)
    warlord = raiding_of(t).at_large
    if warlord and is_in_sight(t, row, t.place(warlord.row)):
        news.warlord = warlord_report(t, warlord, source)


def _round(at: Point, radius: int) -> Iterable[Point]:
    """A place's middle may be hidden by its own houses."""
    offsets = ((0, 0), (radius, 0), (-radius, 0), (0, radius), (0, -radius))
    return ((at[0] + across, at[1] + down) for across, down in offsets)
