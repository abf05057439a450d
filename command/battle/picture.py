"""What is before a commander's eyes at this instant; or, for pictures of the truth, everything."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from command.base.compass import distance
from command.base.words import capital
from command.battle.arrival import order_in
from command.battle.intelligence import CRIES
from command.battle.theatre import Theatre
from command.knowledge.view import ARROW, FIGURE, Picture, Ripple
from command.orders.sentence import action_words
from command.rules.units import TICKS_PER_SECOND
from command.sim.senses.field_of_view import paint_view
from command.sim.senses.sound import RIPPLE_TICKS
from command.sim.state import codes
from command.terrain.ground import Ground

Mask = NDArray[np.bool_]
RippleKind = Literal["order", "horn", "answer", "news", "panic"]


def commanders_picture(t: Theatre, side: int, remembered: Ground) -> tuple[Ground, Picture]:
    w, row = t.w, t.commander(side)
    if t.is_on_field(row):
        paint_view(w, row, 1)
    visible = w.seen.astype(np.bool_)
    w.seen.fill(False)
    ground = remembered
    if (visible & (remembered.tiles != w.tile.view(np.uint8))).any():
        tiles = np.where(visible, w.tile.view(np.uint8), remembered.tiles)
        ground = Ground(tiles, np.where(visible, w.elevation, remembered.elevation))
    blood = np.where(visible, w.blood, w.known_blood[side])
    return ground, _picture(t, visible, blood, side)


def true_picture(t: Theatre) -> tuple[Ground, Picture]:
    w = t.w
    ground = Ground(w.tile.astype(np.uint8), w.elevation.copy())
    return ground, _picture(t, np.ones(w.tile.shape, np.bool_), w.blood.copy(), None)


def _picture(t: Theatre, visible: Mask, blood: NDArray[np.uint8], side: int | None) -> Picture:
    thickness = (t.w.dust.astype(np.int32) * 255 // codes.THICK_DUST).astype(np.uint8)
    patch = 1 << codes.PATCH_BITS
    dust = thickness.repeat(patch, 1).repeat(patch, 0)[: len(visible), : visible.shape[1]]
    return Picture(
        visible=visible,
        figures=_figures(t, visible, side),
        arrows=_arrows(t, visible),
        blood=blood,
        dust=dust * visible,
        ripples=_ripples(t, visible, side),
    )


def _figures(t: Theatre, visible: Mask, side: int | None) -> NDArray[np.void]:
    w = t.w
    rows = np.flatnonzero(t.states <= codes.ROUTING)
    rows = rows[visible[t.ys[rows], t.xs[rows]]]
    men, figures = w.men.take(rows), np.zeros(len(rows), FIGURE)
    for name in ("x", "y", "size", "role", "facing", "state"):
        figures[name] = men[name]
    figures["side"] = np.where(men["side"] == codes.NOBODY, -1, men["side"])
    own = (men["group"] >= 0) & ((men["side"] == side) | (side is None))
    figures["group"] = np.where(own, men["group"] // t.sides, -1)
    figures["troop"] = w.kits["troop"][rows]
    figures["mount"] = w.kits["breed"][np.where(men["mount"] >= 0, men["mount"], rows)]
    figures["fighting"] = men["foe"] >= 0
    figures["leader"] = np.isin(rows, [group.leader for group in t.ledger.groups.values()])
    return figures


def _arrows(t: Theatre, visible: Mask) -> NDArray[np.void]:
    flying = t.w.arrows[: t.w.now["arrows"]]
    flown = (t.tick - flying["loosed"]) / (flying["lands"] - flying["loosed"])
    dx, dy = flying["x"] - flying["from_x"], flying["y"] - flying["from_y"]
    arrows = np.zeros(len(flying), ARROW)
    arrows["x"] = np.clip(np.rint(flying["from_x"] + dx * flown), 0, visible.shape[1] - 1)
    arrows["y"] = np.clip(np.rint(flying["from_y"] + dy * flown), 0, visible.shape[0] - 1)
    arrows["heading"] = np.rint(np.arctan2(dx, -dy) * 4 / np.pi) % 8
    return arrows[visible[arrows["y"], arrows["x"]]]


def _ripples(t: Theatre, visible: Mask, side: int | None) -> tuple[Ripple, ...]:
    """His own men's shouts, where he can see them or they carry to him."""
    shouts = t.w.shouts[: t.w.now["shouts"]]
    age = t.tick - shouts["start"]
    shouts = shouts[
        (age >= 0) & (age <= RIPPLE_TICKS) & ((shouts["side"] == side) | (side is None))
    ]
    listener, ripples = t.place(t.commander(side or 0)), []
    columns = ["x", "y", "start", "carries", "idea", "subject", "troop", "horn"]
    for x, y, start, carries, idea, subject, troop, horn in shouts[columns].tolist():
        if visible[y, x] or distance(listener, (x, y)) <= min(carries, 34 * (t.tick - start)):
            kind, words = _words(t, idea, subject, troop)
            age_seconds = (t.tick - start) / TICKS_PER_SECOND
            ripples.append(Ripple((x, y), age_seconds, carries, words, "horn" if horn else kind))
    return tuple(ripples)


def _words(t: Theatre, idea: int, subject: int, troop: int) -> tuple[RippleKind, str]:
    if idea == codes.ORDER:
        task = t.ledger.tasks[t.ledger.addressed[t.w.calls["first"][subject]]]
        verb = action_words(order_in(task.say).action).split(" to ")[0]
        return "order", f"{capital(verb)}!"
    if idea == codes.ANSWER:
        return "answer", "Aye!"
    if idea == codes.SIGHTING:
        return "news", f"{capital(t.rules.troops[t.troop_names[troop]].plural)}!"
    return "panic" if idea in (codes.PANIC, codes.FALLEN) else "news", CRIES[idea][1]
