"""How each group in sight is bearing up: its nerve, its order, its flanks and its blows."""

import numpy as np

from command.base.words import capital
from command.battle.belief.log import begins, enemy_title, note
from command.battle.state.battle_state import BattleState, Tallies
from command.knowledge.view import Signs
from command.sim.senses import signs
from command.sim.state.codes import DISORDERED, WHOLE


def read_signs(state: BattleState, side: int, seen: Tallies) -> None:
    """Replaces the commander's reading of every group. He keeps none of one that he cannot see."""
    known, rules = state.staff.sides[side], state.rules.belief
    table = np.empty((len(state.w.tallies), signs.BEARING_COLUMNS), np.int64)
    table = table[: state.w.now["groups"]]
    signs.read_bearings(state.w, state.commander(side), table)
    before, known.signs = known.signs, {}
    for number, sums in enumerate(table.tolist()):
        report = known.groups.get(number) or known.enemies.get(number)
        men, tally = sums[signs.SEEN], seen.get(number)
        if not (men and tally and report) or report.morale in (None, "routing", "gone"):
            continue
        if men < rules.telling_share * report.count:
            continue
        nerve, dread = sums[signs.NERVE] // men, sums[signs.FLANKED]
        was_flanked = number in before and before[number].flanked_at is not None
        flanked = dread >= men * rules.flanked_times / (2 if was_flanked else 1) and dread > 0
        known.signs[number] = reading = Signs(
            side=state.sides[state.side_of(number)].name,
            group=report.name,
            nerve=round(10 * nerve / WHOLE) * 10,
            breaking=state.rules.morale.enabled
            and (
                nerve < state.rules.morale.waver_below
                or (report.morale == "wavering" and tally.routing >= rules.breaking_share * men)
            ),
            disordered=sums[signs.DISORDER] >= rules.disordered_share * DISORDERED * men,
            lull=2 * sums[signs.RESTING] > sums[signs.STRIKING],
            flanked_at=(sums[signs.FLANK_X] // dread, sums[signs.FLANK_Y] // dread)
            if flanked
            else None,
            time=state.time,
        )
        _tell(state, side, number, reading)


def _tell(state: BattleState, side: int, number: int, reading: Signs) -> None:
    known, pause = state.staff.sides[side], state.rules.belief.lull_s
    own = number in known.groups
    name = capital(reading.group) if own else enemy_title(state, known.enemies[number])
    at = known.groups[number].at if own else known.enemies[number].at
    if reading.flanked_at and begins(state, side, f"flanked {number}", pause):
        note(state, side, "contact" if own else "note", f"{name}: taken in the flank", at)
    if reading.breaking and begins(state, side, f"breaking {number}", pause):
        note(state, side, "report" if own else "note", f"{name}: about to break", at)
