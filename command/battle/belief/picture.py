"""What is before a commander's eyes at this instant; or, for pictures of the truth, everything."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from command.base.compass import distance
from command.base.frozen import amended
from command.base.words import capital
from command.battle.belief.commander_news import CRIES
from command.battle.belief.last_seen import times_seen
from command.battle.state.battle_state import BattleState
from command.knowledge.view import ARROW, FIGURE, Picture, Ripple
from command.orders.sentence import shouted_words
from command.rules.units import TICKS_PER_SECOND
from command.sim.senses.field_of_view import paint_view
from command.sim.senses.sound import RIPPLE_TICKS
from command.sim.state import codes
from command.terrain.ground import Ground

Mask = NDArray[np.bool_]
RippleKind = Literal["order", "horn", "answer", "news", "panic"]


def commanders_picture(state: BattleState, side: int, remembered: Ground) -> tuple[Ground, Picture]:
    w, visible = state.w, _visible_to(state, state.commander(side))
    ground = remembered
    if (visible & (remembered.tiles != w.tile.view(np.uint8))).any():
        tiles = np.where(visible, w.tile.view(np.uint8), remembered.tiles)
        ground = Ground(tiles, np.where(visible, w.elevation, remembered.elevation))
    blood = np.where(visible, w.blood, w.known_blood[side])
    picture = _picture(state, visible, blood, side)
    return ground, amended(picture, last_seen=times_seen(state, side))


def _visible_to(state: BattleState, row: int) -> Mask:
    """Painted on a grid of its own, since the battle uses the World's."""
    w = state.w
    onlooker = state.cached(_visible_to, lambda: w.but_for({"seen": np.zeros_like(w.seen)}))
    onlooker.follow()
    onlooker.seen.fill(False)
    if state.is_on_field(row):
        paint_view(onlooker, row, 1)
    return onlooker.seen.astype(np.bool_)


def true_picture(state: BattleState) -> tuple[Ground, Picture]:
    w = state.w
    ground = Ground(w.tile.astype(np.uint8), w.elevation.copy())
    return ground, _picture(state, np.ones(w.tile.shape, np.bool_), w.blood.copy(), None)


def _picture(
    state: BattleState, visible: Mask, blood: NDArray[np.uint8], side: int | None
) -> Picture:
    thickness = (state.w.dust.astype(np.int32) * 255 // codes.THICK_DUST).astype(np.uint8)
    patch = 1 << codes.PATCH_BITS
    dust = thickness.repeat(patch, 1).repeat(patch, 0)[: len(visible), : visible.shape[1]]
    return Picture(
        visible=visible,
        figures=_figures(state, visible, side),
        arrows=_arrows(state, visible),
        blood=blood,
        dust=dust * visible,
        ripples=_ripples(state, visible, side),
    )


def _figures(state: BattleState, visible: Mask, side: int | None) -> NDArray[np.void]:
    w = state.w
    rows = np.flatnonzero(state.states <= codes.ROUTING)
    rows = rows[visible[state.ys[rows], state.xs[rows]]]
    men, figures = w.men.take(rows), np.zeros(len(rows), FIGURE)
    for name in ("x", "y", "size", "role", "facing", "state"):
        figures[name] = men[name]
    figures["side"] = np.where(men["side"] == codes.NOBODY, -1, men["side"])
    own = (men["group"] >= 0) & ((men["side"] == side) | (side is None))
    figures["group"] = np.where(own, men["group"] // state.side_count, -1)
    figures["troop"] = w.kits["troop"][rows]
    figures["mount"] = w.kits["breed"][np.where(men["mount"] >= 0, men["mount"], rows)]
    figures["fighting"] = men["foe"] >= 0
    figures["resting"] = w.fighters["bout"][rows] < 0
    disorderly = state.rules.belief.disordered_share * codes.DISORDERED
    figures["disordered"] = w.fighters["disorder"][rows] >= disorderly
    figures["leader"] = np.isin(rows, [group.leader for group in state.staff.groups.values()])
    return figures


def _arrows(state: BattleState, visible: Mask) -> NDArray[np.void]:
    flying = state.w.arrows[: state.w.now["arrows"]]
    flown = (state.tick - flying["loosed"]) / (flying["lands"] - flying["loosed"])
    dx, dy = flying["x"] - flying["from_x"], flying["y"] - flying["from_y"]
    arrows = np.zeros(len(flying), ARROW)
    arrows["x"] = np.clip(np.rint(flying["from_x"] + dx * flown), 0, visible.shape[1] - 1)
    arrows["y"] = np.clip(np.rint(flying["from_y"] + dy * flown), 0, visible.shape[0] - 1)
    arrows["heading"] = np.rint(np.arctan2(dx, -dy) * 4 / np.pi) % 8
    return arrows[visible[arrows["y"], arrows["x"]]]


def _ripples(state: BattleState, visible: Mask, side: int | None) -> tuple[Ripple, ...]:
    """His own men's shouts, where he can see them or they carry to him."""
    shouts = state.w.shouts[: state.w.now["shouts"]]
    age = state.tick - shouts["start"]
    shouts = shouts[
        (age >= 0) & (age <= RIPPLE_TICKS) & ((shouts["side"] == side) | (side is None))
    ]
    listener, ripples = state.place(state.commander(side or 0)), []
    columns = ["x", "y", "start", "carries", "idea", "subject", "troop", "horn"]
    for x, y, start, carries, idea, subject, troop, horn in shouts[columns].tolist():
        if visible[y, x] or distance(listener, (x, y)) <= min(carries, 34 * (state.tick - start)):
            kind, words = _words(state, idea, subject, troop)
            age_seconds = (state.tick - start) / TICKS_PER_SECOND
            ripples.append(Ripple((x, y), age_seconds, carries, words, "horn" if horn else kind))
    return tuple(ripples)


def _words(state: BattleState, idea: int, subject: int, troop: int) -> tuple[RippleKind, str]:
    if idea == codes.ORDER:
        task = state.staff.tasks[state.staff.addressed[state.w.calls["first"][subject]]]
        return "order", shouted_words(task.action)
    if idea == codes.ANSWER:
        return "answer", "Aye!"
    if idea == codes.SIGHTING:
        return "news", f"{capital(state.rules.troops[state.troop_names[troop]].plural)}!"
    return "panic" if idea in (codes.PANIC, codes.FALLEN) else "news", CRIES[idea][1]
