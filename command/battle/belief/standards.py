"""Standards, which show over a crowd and through dust, and so tell of groups that are hidden."""

from collections.abc import Sequence

import numpy as np

from command.base.compass import STEP_X, STEP_Y
from command.base.frozen import maker
from command.base.words import capital
from command.battle.belief.log import begins, note
from command.battle.state.battle_state import BattleState
from command.battle.state.staff_state import Front
from command.knowledge.view import Standard, StandardState
from command.sim.senses import signs

Row = Sequence[int]  # of the table of standards

_standard = maker(Standard)
_SETTLING = 8  # seconds in which the ranks close up on first meeting, and no ground is gained
_PARTED = 12  # seconds without blows that end a fight
_FASTEST = 1.0  # metres a second. A front that seems to move faster has only changed its shape
_LATELY = 20  # seconds over which it is judged who is gaining


def look_for_standards(state: BattleState, side: int) -> dict[int, Row]:
    """The standards that a commander can see, of every side, by group."""
    tick, table = state.caches.get(look_for_standards, (-1, None))
    if tick != state.tick:  # all commanders look at one moment
        table = np.empty((state.w.now["groups"], signs.STANDARD_COLUMNS), np.int64)
        signs.place_standards(state.w, table)
        state.caches[look_for_standards] = state.tick, table
    high = round(10 * state.rules.belief.standard_high)
    signs.sight_standards(state.w, state.commander(side), high, table)
    return {number: row for number, row in enumerate(table.tolist()) if row[signs.IN_SIGHT]}


def state_of(row: Row) -> StandardState:
    """A standard goes down when most of its men have run, and sways while many are shaken."""
    if 2 * row[signs.STANDING] < row[signs.MEN]:
        return "down"
    return "swaying" if 4 * row[signs.STEADY] < 3 * row[signs.MEN] else "upright"


def learn_from_standards(state: BattleState, side: int, in_sight: dict[int, Row]) -> None:
    known = state.staff.sides[side]
    for number, report in known.groups.items():
        if report.morale == "gone":
            known.standards.pop(number, None)
        elif row := in_sight.get(number):
            before, front = known.standards.get(number), _follow_front(state, side, number, row)
            lately = front.lately if front else 0
            known.standards[number] = standard = _standard(
                group=report.name,
                at=(row[signs.X], row[signs.Y]),
                state=state_of(row),
                engaged=front is not None,
                gained=round(front.gained) if front else 0,
                gaining=(lately > 0) - (lately < 0)
                if abs(lately) >= state.rules.belief.gaining_m
                else 0,
                time=state.time,
            )
            _tell(state, side, number, standard, before)


def _follow_front(state: BattleState, side: int, number: int, row: Row) -> Front | None:
    """Follows the line on which a group is fighting, if it is."""
    fronts, now, fighters = state.staff.sides[side].fronts, state.time, row[signs.FIGHTERS]
    if number in fronts and (now - fronts[number].time > _PARTED or state_of(row) == "down"):
        del fronts[number]
    if not fighters or 200 * fighters < row[signs.MEN] or state_of(row) == "down":
        return fronts.get(number)
    x, y = round(row[signs.FRONT_X] / fighters, 2), round(row[signs.FRONT_Y] / fighters, 2)
    front = fronts.setdefault(number, Front(x, y, now, now))
    facing, seconds = state.staff.groups[number].facing, now - front.time
    if now - front.since > _SETTLING:
        step = (x - front.x) * STEP_X[facing] + (y - front.y) * STEP_Y[facing]
        step *= 0.7 if facing % 2 else 1
        step = min(max(step, -_FASTEST * seconds), _FASTEST * seconds)
        front.gained = round(front.gained + step, 2)
        front.lately = round(front.lately * (1 - seconds / _LATELY) + step, 2)
    front.x, front.y, front.time = x, y, now
    return front


def _tell(
    state: BattleState, side: int, number: int, standard: Standard, before: Standard | None
) -> None:
    name, rules, at = capital(standard.group), state.rules.belief, standard.at
    if standard.state == "down":
        if begins(state, side, f"rout {number}", rules.hush_s) and not (
            before and before.state == "down"
        ):
            note(state, side, "rout", f"{name}: the standard is down!", at)
    elif standard.state == "swaying":
        if begins(state, side, f"shaken {number}", rules.hush_s):
            note(state, side, "report", f"{name}: the standard sways", at)
    elif standard.gaining * standard.gained >= rules.gained_m:
        words = "gaining ground" if standard.gaining > 0 else "giving ground"
        if begins(state, side, f"{words} {number}", rules.lull_s):
            note(state, side, "note", f"{name}: {words}", at)
