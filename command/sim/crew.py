"""Runs a phase on several threads, each of which takes whole sides. See state/shares.py."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from command.base.bundle import blank_arrays
from command.sim.state.codes import SOLDIER
from command.sim.state.records import NOW
from command.sim.state.world import World

Kernel = Callable[[World], object]

# What split phases append to. Each has its count in `now`.
LISTS = ("deciders", "idlers", "shovers", "cut_off", "planned", "heard", "fresh")
_OWN = ("now", "share", "found", "members", "sectors", "sifted", "unspoken", *LISTS)


def _bytes_of(record: np.ndarray) -> np.ndarray:
    return record.reshape(1).view(np.uint8)


def _is_common() -> np.ndarray:
    """For each byte of `now`, whether it is no part of a list's count."""
    counts = np.zeros((), NOW)
    for name in LISTS:
        counts[name] = -1
    return np.asarray(_bytes_of(counts) == 0)


class Crew:
    """Gives each thread a World that is the battle's own, but for its lists and its scratch."""

    def __init__(self, w: World, armies: int, threads: int) -> None:
        self._w, self._common = w, _is_common()
        self.hands = [_hand(w, share) for share in _shares(w, armies, threads)]
        self._pool = ThreadPoolExecutor(len(self.hands) - 1 or 1, "battle")

    def run(self, kernels: Sequence[Kernel], lists: Sequence[str]) -> None:
        """Has each thread run the kernels in turn, and then joins the lists that they filled."""
        now = _bytes_of(self._w.arrays["now"])
        for hand in self.hands:
            hand.follow()
            np.copyto(_bytes_of(hand.arrays["now"]), now, where=self._common)
            for name in lists:
                hand.now[name] = 0
        others = [self._pool.submit(_work, hand, kernels) for hand in self.hands[1:]]
        try:
            _work(self.hands[0], kernels)
        finally:
            for other in others:
                other.result()
        for hand in self.hands:
            self._w.now["wanted"] |= hand.now["wanted"]
            for name in lists:
                self._append(name, hand.arrays[name][: hand.now[name]])

    def _append(self, name: str, rows: np.ndarray) -> None:
        room = self._w.arrays[name][self._w.now[name] :][: len(rows)]
        room[...] = rows[: len(room)]
        self._w.now[name] += len(room)


def _work(hand: World, kernels: Sequence[Kernel]) -> None:
    for kernel in kernels:
        kernel(hand)


def _hand(w: World, share: tuple[int, int, int, int]) -> World:
    own = blank_arrays({name: (w.arrays[name].shape, w.arrays[name].dtype) for name in _OWN})
    hand = w.but_for(own)
    hand.share[["first_side", "end_side", "first_block", "end_block"]] = share
    return hand


def _shares(w: World, armies: int, threads: int) -> list[tuple[int, int, int, int]]:
    """Runs of sides, with their runs of blocks, each of about as many men as the rest."""
    leaders = w.men[w.blocks["first"]]
    enlisted = (leaders["role"] == SOLDIER) & (w.blocks["first"] < w.now["people"])
    sides = leaders["side"][enlisted]
    men = np.bincount(sides, (w.blocks["second"] - w.blocks["first"])[enlisted], armies)
    before = np.cumsum(men) - men
    wanted = men.sum() * np.arange(1, min(threads, armies)) / min(threads, armies)
    cuts = sorted({1 + int(np.abs(before[1:] - each).argmin()) for each in wanted})
    blocks = [int(np.flatnonzero(enlisted)[np.searchsorted(sides, cut)]) for cut in cuts]
    first_sides, end_sides = [0, *cuts], [*cuts, int(w.now["sides"])]
    return list(zip(first_sides, end_sides, [0, *blocks], [*blocks, len(w.blocks)], strict=True))
