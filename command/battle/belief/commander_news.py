"""What a commander learns: by his own eyes, from shouts that reach him, and from riders."""

from dataclasses import replace
from typing import Any

import numpy as np

from command.base.compass import distance
from command.base.frozen import amended
from command.base.words import capital
from command.battle.belief import raider_news, reports, standards
from command.battle.belief.enemy_counts import reckoned
from command.battle.belief.last_seen import survey_ground
from command.battle.belief.log import begins, ends, enemy_title, note, whence
from command.battle.belief.own_counts import judged
from command.battle.belief.plans_in_hand import recount_plans
from command.battle.belief.signs import read_signs
from command.battle.state.battle_state import BattleState, Tallies, Tally
from command.battle.state.groups import Group
from command.battle.state.staff_state import News
from command.battle.state.tasks import PlanProgress, Task
from command.knowledge.controller import ASKING_TICKS
from command.knowledge.view import EventKind, GroupReport, OrderState, Sighting
from command.orders.order import Merge, Split, Transfer, Wait, cue_of, steps_of
from command.orders.sentence import action_words, waiting_words
from command.rules.units import TICKS_PER_SECOND
from command.sim.state import codes

CRIES: dict[int, tuple[EventKind, str]] = {
    codes.SURROUNDED: ("danger", "They're all round us!"),
    codes.PANIC: ("rout", "Run! All is lost!"),
    codes.HELP: ("contact", "Help! We can't hold!"),
    codes.CHEER: ("note", "They run! They run!"),
    codes.FALLEN: ("rumour", "The commander is dead!"),
    codes.LIVES: ("rumour", "He lives! He lives!"),
}
_HEARD = ("origin", "idea", "subject", "place_x", "place_y", "born", "count", "troop")
_RESURVEY_METRES = 12
_RESURVEY_TICKS = 10 * TICKS_PER_SECOND
_GLIMPSE = 10  # men
_EYES_OVER_EARS = 10  # seconds for which what he saw outweighs what he is told


def know_the_start(state: BattleState) -> None:
    for side in state.armies:
        raider_news.know_the_places(state, side)
        _know_own_army(state, side)


def _know_own_army(state: BattleState, side: int) -> None:
    """He knows each group, since he drew them up, and the ground near, since he rode over it."""
    x, y = state.place(state.commander(side))
    for group in state.groups_of(side):
        know_as_drawn_up(state, group)
    ys, xs = np.ogrid[: state.setup.ground.height, : state.setup.ground.width]
    ridden = (xs - x) ** 2 + (ys - y) ** 2 <= state.rules.sight.survey_m**2
    np.copyto(state.w.known_tile[side], state.setup.ground.tiles, where=ridden)
    watch(state, side)


def know_as_drawn_up(state: BattleState, group: Group) -> None:
    tally = _starting_tally(state, group.id)
    report = reports.group_report(state, group, tally, "deployment", exact=True)
    if group.awaited:
        report = amended(report, count=0, morale="gone", awaited=True)
    state.staff.sides[state.side_of(group.id)].groups[group.id] = report


def _starting_tally(state: BattleState, group: int) -> Any:
    rows = state.listed_in(group)
    places, kit = state.places(rows), state.w.kits[rows[0]]
    (left, top), (right, bottom) = places.min(axis=0).tolist(), places.max(axis=0).tolist()
    sum_x, sum_y = places.sum(axis=0).tolist()
    blank: Any = Tally._make([0] * len(Tally._fields))
    return blank._replace(
        count=len(rows),
        sum_x=sum_x,
        sum_y=sum_y,
        left=left,
        top=top,
        right=right,
        bottom=bottom,
        troop=int(kit["troop"]),
        arrows=int(kit["arrows"]) * len(rows),
    )


def watch(state: BattleState, side: int) -> None:
    """A commander's look round, once a second."""
    row, known = state.commander(side), state.staff.sides[side]
    if not state.is_on_field(row):
        return
    seen, followed = reports.look_round(state, row), set()
    poles = standards.look_for_standards(state, side)
    for group, tally in seen.items():
        broken = standards.state_of(poles[group]) == "down" if group in poles else None
        if state.side_of(group) != side:
            news = reports.sighting(state, group, tally, "seen")
            _learn_of_enemy(state, side, group, news, broken)
        elif report := judged(state, side, group, tally, broken):
            _learn_of_group(state, side, group, report)
            followed.add(group)
    for number in known.unsettled:
        if (task := state.staff.tasks[number]).group in followed:
            learn_of_plan(state, side, number, progress_of(state, task))
            learn_of_task(state, side, number, *state_of(task))
    if state.tick:
        _miss_the_absent(state, side, seen)
    _forget(state, side)
    standards.learn_from_standards(state, side, poles)
    # They change slowly, and cost as much again as the look round.
    if state.tick % (ASKING_TICKS * (3 if state.setup.sides[side].general == "ai" else 1)) == 0:
        read_signs(state, side, seen)
    raider_news.watch(state, side)
    moved = distance(known.surveyed_from, state.place(row)) >= _RESURVEY_METRES
    if moved or state.tick % _RESURVEY_TICKS == 0:
        known.surveyed_from = state.place(row)
        if survey_ground(state, side):
            state.caches.pop(("ground", side), None)
            state.caches.pop(("map errors", side), None)


def _miss_the_absent(state: BattleState, side: int, seen: Tallies) -> None:
    """A group that he had under his eye a moment ago, and that is no more, he knows to be gone."""
    known = state.staff.sides[side]
    for number, report in known.groups.items():
        watched = report.source == "seen" and state.time - report.time <= 2
        if watched and number not in state.truth and state.staff.groups[number].exists:
            known.groups[number] = amended(
                report, morale="gone", count=0, time=state.time, source="shout"
            )
            for task in known.unsettled:
                if state.staff.tasks[task].group == number:
                    learn_of_task(state, side, task, *state_of(state.staff.tasks[task]))
    for number, enemy in list(known.enemies.items()):
        watched = enemy.source == "seen" and state.time - enemy.time <= 2
        if watched and number not in seen and number not in state.truth:
            del known.enemies[number]


def _forget(state: BattleState, side: int) -> None:
    known, patience = state.staff.sides[side], state.rules.sight.ghost_s
    for number, enemy in list(known.enemies.items()):
        if state.time - enemy.time > (patience / 8 if enemy.morale == "routing" else patience):
            del known.enemies[number]
    known.counted = {n: count for n, count in known.counted.items() if n in known.enemies}
    known.counted_in = {n: box for n, box in known.counted_in.items() if n in known.enemies}
    tasks = state.staff.tasks
    known.unsettled = [
        n for n in known.unsettled if tasks[n].known in ("shouted", "sent", "answered")
    ]


def _learn_of_group(state: BattleState, side: int, number: int, report: GroupReport) -> None:
    known = state.staff.sides[side].groups
    before, name, rules = known[number], capital(report.name), state.rules.belief
    if report.time < before.time:
        return
    known[number] = report
    fighting = report.activity == "fighting" and report.morale != "routing"
    if fighting and begins(state, side, f"fight {number}", rules.lull_s):
        note(state, side, "contact", f"{name}: at blows with the enemy", report.at)
    shaken = report.morale in ("wavering", "routing")
    newly_shaken = shaken and begins(state, side, f"shaken {number}", rules.hush_s)
    newly_broken = report.morale == "routing" and begins(
        state, side, f"rout {number}", rules.hush_s
    )
    if newly_broken and before.morale != "routing":
        note(state, side, "rout", f"{name}: running!", report.at)
    elif report.morale == "wavering" and newly_shaken and before.morale == "steady":
        note(state, side, "report", f"{name}: wavering", report.at)
    elif report.morale == "steady" and ends(state, side, f"rout {number}"):
        note(state, side, "report", f"{name}: steady again", report.at)
    if before.lieutenant not in ("", report.lieutenant):
        note(
            state,
            side,
            "note",
            f"{name}: {report.lieutenant} leads now, in place of {before.lieutenant}",
        )


def _learn_of_enemy(
    state: BattleState, side: int, number: int, news: Sighting, broken: bool | None = None
) -> None:
    known = state.staff.sides[side].enemies
    before = known.get(number)
    if before and news.morale and news.time < before.time:
        return
    known[number] = news = reckoned(state, side, number, news, broken)
    if news.morale == "routing":
        state.staff.sides[side].routed.setdefault(number, news)
    elif news.morale is not None:
        state.staff.sides[side].routed.pop(number, None)
    as_one = state.sides[state.side_of(number)].is_named_as_one
    who = news.side if as_one else f"enemy {state.rules.troops[news.troops].plural}"
    if before is None and news.morale != "routing":
        opening = {"seen": "", "shout": "shouts of "}.get(news.source, "word of ")
        how_many = f"about {news.count:,}" if news.count > _GLIMPSE else "a few at least"
        text = capital(f"{opening}{who} {whence(state, side, news.at)}, {how_many}")
        note(state, side, "sighting", text, news.at)
    elif before and news.morale == "routing" != before.morale:
        note(state, side, "note", f"{enemy_title(state, news)}: running!", news.at)


def state_of(task: Task) -> tuple[OrderState, str | None]:
    """What the group itself could say of a task."""
    if task.status != "active":
        return task.status, task.reason
    return "answered" if task.reached else task.known, None


def progress_of(state: BattleState, task: Task) -> PlanProgress | None:
    """What the group itself could say of its plan, now."""
    plan = task.plan
    return plan and amended(plan, tick=state.tick, horns=plan.horns[:], failures=plan.failures[:])


def learn_of_plan(state: BattleState, side: int, number: int, news: PlanProgress | None) -> None:
    task = state.staff.tasks[number]
    before, report = task.known_plan, state.staff.sides[side].groups[task.group]
    if news is None or (before and before.tick > news.tick):
        return
    task.known_plan = news
    recount_plans(state, side)
    if before and before.step == news.step and before.failures == news.failures:
        return
    name = capital(report.name)
    for failure in news.failures[len(before.failures) if before else 0 :]:
        note(state, side, "report", f"{name}: {failure}")
    if news.step == (before.step if before else -1 if cue_of(task.action) else 0):
        return
    step = steps_of(task.action)[news.step]
    if cue_of(task.action) and (before is None or before.step < 0):
        if task.station:
            task.station = replace(task.station, at=report.at, facing=report.facing)
        note(state, side, "report", f"{name}: the cue has come, to {action_words(step)}")
    elif isinstance(step, Wait) and not step.seconds:
        note(state, side, "report", f"{name}: {waiting_words(step)}")


def learn_of_task(
    state: BattleState, side: int, number: int, status: OrderState, reason: str | None
) -> None:
    task, known = state.staff.tasks[number], state.staff.sides[side]
    if status in (task.known, "shouted", "sent") or task.known in ("done", "superseded", "refused"):
        return
    task.known, task.known_reason = status, reason
    recount_plans(state, side)
    if status in ("refused", "lost"):
        note(state, side, "report", f"Order {status}: {reason}")
        if (
            task.other is not None
            and task.other in known.groups
            and not state.staff.groups[task.other].exists
            and isinstance(steps_of(task.action)[0], Split | Transfer | Merge)
        ):
            _undo_on_paper(known.groups, task.other, task.group)


def _undo_on_paper(groups: dict[int, GroupReport], unmade: int, source: int) -> None:
    heads, back = groups[unmade].count, groups[source]
    groups[unmade] = amended(groups[unmade], count=0, start=0, morale="gone")
    if not back.exact:
        groups[source] = amended(back, count=back.count + heads, start=back.start + heads)


def listen(state: BattleState) -> None:
    """Takes in the shouts that reached each commander since this was last called."""
    w = state.w
    columns = (w.heard[name][: w.now["heard"]].tolist() for name in _HEARD)
    # Of all who cried the same thing in this second, he attends to the last.
    latest = {
        (side, idea, subject if idea <= codes.SIGHTING else -1): rest
        for side, idea, subject, *rest in zip(*columns, strict=True)
    }
    for (side, idea, subject), (x, y, born, count, troop) in latest.items():
        if not state.sides[side].has_commander:
            continue
        place = x, y
        if idea == codes.SIGHTING and subject >= 0:
            raider_news.hear_of(state, side, subject, place, born)
            enemies = state.staff.sides[side].enemies
            if _outweighs(enemies.get(subject), born / TICKS_PER_SECOND, count):
                news = reports.hearsay(state, enemies, subject, troop, count, place, born)
                _learn_of_enemy(state, side, subject, news)
        elif idea == codes.ANSWER:
            _hear_answer(state, side, state.staff.addressed[subject])
        elif idea == codes.ORDER:
            note(state, side, "horn", f"An enemy horn {whence(state, side, place)}")
        elif idea in CRIES and begins(state, side, f"cry {idea}", state.rules.belief.hush_s):
            kind, words = CRIES[idea]
            note(
                state,
                side,
                kind,
                f'Shouts {whence(state, side, place, "from")}: "{words}"',
                place,
                words,
            )
    w.now["heard"] = 0


def _outweighs(known: Sighting | None, time: float, count: int) -> bool:
    """Hearsay replaces what he knows if that is stale, or is hearsay of far fewer."""
    if known is None or time - known.time >= _EYES_OVER_EARS:
        return True
    return known.morale is None and count >= 2 * known.count


def _hear_answer(state: BattleState, side: int, number: int) -> None:
    task = state.staff.tasks[number]
    if task.known in ("shouted", "sent"):
        refused = task.status == "refused"
        learn_of_task(
            state,
            side,
            number,
            "refused" if refused else "answered",
            task.reason if refused else None,
        )
        note(state, side, "answer", f"{capital(state.staff.groups[task.group].name)}: answered")


def receive(state: BattleState, side: int, news: News) -> None:
    """A rider has come in."""
    if news.headline:
        note(state, side, "report", news.headline, next((r.at for r in news.groups.values()), None))
    for number, report in news.groups.items():
        _learn_of_group(state, side, number, report)
    for number, enemy in news.enemies.items():
        _learn_of_enemy(state, side, number, enemy)
    for number, progress in news.plans.items():
        learn_of_plan(state, side, number, progress)
    for number, (status, reason) in news.tasks.items():
        learn_of_task(state, side, number, status, reason)
    raider_news.receive(state, side, news)
