"""A few plain sentences on why a battle went as it did, each only if the figures bear it."""

from collections.abc import Iterator

import numpy as np

from command.base.compass import NAMES, direction_of, distance
from command.base.words import capital
from command.knowledge.view import RAIDERS
from command.recording.analysis.telling import listed, when
from command.recording.analysis.timeline import CAUSES, KILLED, Break, Chronicle
from command.recording.storage.frame import Frame
from command.recording.storage.layout import Idea, State
from command.rules.missiles import is_shot
from command.rules.units import TICKS_PER_SECOND

_MOST = 8
_NEAR_BREAK = 30  # metres round the place of a break
_OUTNUMBERED = 1.3
_SLOW_NEWS = 10  # seconds
_CONTAGION = 90  # seconds
_ENDINGS = {
    "rout": "{loser} broke and ran",
    "annihilation": "{loser} had nobody left",
    "surrender": "{loser} gave up",
    "objective": "the objective was gained",
    "commander": "the other commander fell",
    "time": "time ran out",
}
_DEATHS = {
    "front": "fighting face to face",
    "flank": "struck from the side or behind",
    "arrows": "to arrows",
    "charge": "in the shock of a charge",
    "running": "as they ran",
}
_FEARS = {
    Idea.FALLEN: "believed their commander dead",
    Idea.SURROUNDED: "thought themselves surrounded",
    Idea.PANIC: "had heard that all was lost",
}


def reasons(chronicle: Chronicle) -> list[str]:
    """Sentences on the result, and then on what happened to the side that came off worse."""
    side, recording = chronicle.worse_off, chronicle.recording
    end = recording.frame(len(recording) - 1)
    sentences = [_result(chronicle, side)]
    if broke := chronicle.breaks.get(side):
        sentences += [_first_break(chronicle, broke), *_late_news(chronicle, broke)]
        sentences += _contagion(chronicle, broke)
    sentences += _recovery(chronicle, side)
    sentences += [
        f"{moment.text} at {when(moment.tick)}."
        for moment in chronicle.moments
        if moment.kind == "commander" and moment.side == side
    ][:1]
    sentences += [*_causes_of_death(chronicle, side, end), *_lost_orders(chronicle, side)]
    sentences += [*_misjudged_numbers(chronicle, side), *_unused_groups(chronicle, side, end)]
    return [capital(sentence) for sentence in sentences[:_MOST]]


def _result(chronicle: Chronicle, loser: int) -> str:
    header, standing = chronicle.recording.header, chronicle.standing
    end = when(header.ticks[-1])
    left = " and ".join(
        f"{army.name} {'' if side else 'had '}{standing[-1, side]:,} of {most:,}"
        for side, (army, most) in enumerate(zip(header.armies, standing.max(axis=0), strict=True))
        if army.general
    )
    if header.ending is None:
        opening = f"the recording stops at {end}, with the battle undecided"
    elif header.winner is None:
        ended = "the drill ended" if chronicle.recording.armies == 1 else "it was a draw"
        opening = f"{ended} at {end}"
    else:
        how = _ENDINGS.get(header.ending, header.ending).replace("{loser}", chronicle.name(loser))
        if conceded := chronicle.recording.annals.concession:
            how = f"{chronicle.name(conceded.side)} conceded"
        opening = f"{chronicle.name(header.winner)} won at {end}: {how}"
    return f"{opening}. {capital(left)} still in the ranks."


def _first_break(chronicle: Chronicle, broke: Break) -> str:
    frame = chronicle.recording.frame_at(broke.began)
    name = chronicle.names(broke.side)[broke.group]
    where = f'where "{name}" gave way at {broke.at[0]},{broke.at[1]}'
    opening = f"{chronicle.whose(broke.side)} line first broke at {when(broke.tick)}, {where}"
    rows = frame.soldiers
    metres = np.hypot(frame["x"][rows] - broke.at[0], frame["y"][rows] - broke.at[1])
    near = rows[metres <= _NEAR_BREAK]
    own = near[frame["side"][near] == broke.side]
    foes = int((frame["state"][np.setdiff1d(near, own)] < State.ROUTING).sum())
    troubles = [
        words for idea, words in _FEARS.items() if 3 * frame.holds(idea, own).sum() > len(own)
    ]
    if len(own) and foes >= _OUTNUMBERED * len(own):
        troubles.insert(0, f"were {len(own):,} against {foes:,}")
    sentences = [opening]
    fight = list(_fight_before_break(chronicle, broke))
    sentences += [capital(listed(fight))] if fight else []
    sentences += [f"The men there {listed(troubles)}"] if troubles else []
    return ". ".join(sentences) + "."


def _fight_before_break(chronicle: Chronicle, broke: Break) -> Iterator[str]:
    losses = chronicle.losses(chronicle.recording.frame_at(broke.tick))[broke.side][broke.group]
    met = chronicle.fought.get((broke.side, broke.group), broke.tick)
    if (seconds := (broke.tick - met) // TICKS_PER_SECOND) > 0:
        yield f"it had been at blows for {seconds} s"
    if dead := int(losses[: len(KILLED)].sum()):
        yield f"{dead:,} of its {losses.sum():,} had fallen{_mostly(losses)}"


def _mostly(losses: np.ndarray) -> str:
    cause = CAUSES[losses[: len(KILLED)].argmax()]
    most = 2 * losses[CAUSES.index(cause)] > losses[: len(KILLED)].sum()
    return f", mostly {_DEATHS[cause]}" if most and cause in _DEATHS else ""


def _late_news(chronicle: Chronicle, broke: Break) -> Iterator[str]:
    recording, frame = chronicle.recording, chronicle.recording.frame_at(broke.tick)
    if not frame.has_commander(broke.side):
        return
    x, y = frame.place(frame.note.beliefs[broke.side].row)
    way = NAMES[direction_of(x - broke.at[0], y - broke.at[1])]
    metres = round(distance((x, y), broke.at))
    who = f"{chronicle.whose(broke.side)} commander, {metres} m to the {way},"
    for index in range(recording.index_at(broke.tick), len(recording)):
        later = recording.frame(index)
        reports = later.note.beliefs[broke.side].groups[broke.group : broke.group + 1]
        if any(report.morale != "steady" for report in reports):
            if later.time - frame.time >= _SLOW_NEWS:
                yield f"{who} went on thinking it steady for {later.time - frame.time:.0f} s."
            return
    if recording.end - frame.time >= _SLOW_NEWS:
        yield f"{who} thought it steady to the end."


def _contagion(chronicle: Chronicle, broke: Break) -> Iterator[str]:
    groups = chronicle.names(broke.side)
    followers = {
        groups[moment.group]: max(1, (moment.tick - broke.tick) // TICKS_PER_SECOND)
        for moment in chronicle.moments
        if (moment.kind, moment.side) == ("break", broke.side)
        and moment.group is not None
        and moment.group != broke.group
        and moment.tick - broke.tick <= _CONTAGION * TICKS_PER_SECOND
    }
    if followers:
        who = listed(list(followers)) if len(followers) <= 4 else f"{len(followers)} more groups"
        yield f"within {max(followers.values())} s, {who} ran too."


def _recovery(chronicle: Chronicle, loser: int) -> Iterator[str]:
    """Tells if the other side broke first, and rallied."""
    broke = next(iter(chronicle.breaks.values()), None)
    if broke is None or broke.side == loser:
        return
    rally = ("rally", broke.side, broke.group)
    for moment in [m for m in chronicle.moments if (m.kind, m.side, m.group) == rally][:1]:
        name, ran = chronicle.name(broke.side, broke.group), when(broke.tick)
        yield f"{name} had run first, at {ran}, but rallied by {when(moment.tick)}."


def _causes_of_death(chronicle: Chronicle, side: int, end: Frame) -> Iterator[str]:
    losses = chronicle.losses(end)[side].sum(axis=0)
    dead = int(losses[: len(KILLED)].sum())
    ranked = sorted((losses[CAUSES.index(cause)], how) for cause, how in _DEATHS.items())[::-1]
    shares = [f"{men / dead:.0%} fell {how}" for men, how in ranked[:2] if 5 * men > dead]
    if shares:
        yield f"of {chronicle.whose(side)} dead, {dead:,} in all, {listed(shares)}."


def _lost_orders(chronicle: Chronicle, side: int) -> Iterator[str]:
    given = [o for o in chronicle.recording.annals.orders if o.side == side and o.parts]
    lost = [(o, part) for o in given if (part := next((p for p in o.parts if p.miscarried), None))]
    if lost:
        order, part = lost[0]
        yield (
            f"{chronicle.whose(side)} commander gave {len(given)} orders, and {len(lost)} went "
            f'astray, beginning with "{order.say}" at {when(order.tick)} ({part.reason}).'
        )


def _misjudged_numbers(chronicle: Chronicle, side: int) -> Iterator[str]:
    """Tells if the commander's count of the enemy was far out, once all had come to blows."""
    firsts = {army: tick for (army, _), tick in reversed(chronicle.fought.items())}
    ticks = [firsts.get(army, -1) for army in range(chronicle.recording.armies)]
    if min(ticks) >= 0:
        index = chronicle.recording.index_at(max(ticks))
        enemies = chronicle.recording.frame(index).note.beliefs[side].enemies
        known = sum(enemy.count for enemy in enemies if enemy.side != RAIDERS)
        standing = chronicle.standing[index, : chronicle.recording.armies]
        real = int(standing.sum() - standing[side])
        if real and not 0.6 * real <= known <= 1.5 * real:
            belief = f"put the enemy at about {known:,}" if known else "knew of no enemy"
            who = f"{chronicle.whose(side)} commander"
            yield f"at the first blows {who} {belief}, and there were {real:,}."


def _unused_groups(chronicle: Chronicle, side: int, end: Frame) -> Iterator[str]:
    rules, army = chronicle.recording.rules, chronicle.recording.header.armies[side]
    shoots = np.array([is_shot(rules.weapons[t.weapon], rules) for t in rules.troops.values()])
    own = end.enlisted & (end["side"] == side)
    men = np.bincount(end["group"][own & ~shoots[end["troop"]]], minlength=len(army.groups))
    idle = [g for g in np.flatnonzero(men).tolist() if (side, g) not in chronicle.fought]
    if chronicle.fought and idle and 10 * men[idle].sum() >= own.sum():
        who = listed([chronicle.names(side)[group] for group in idle])
        yield f"{chronicle.whose(side)} {who}, {men[idle].sum():,} men, never struck a blow."
