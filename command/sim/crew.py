"""Runs a phase on several threads, each of which takes whole sides. See state/shares.py."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial

import numpy as np

from command.base.bundle import blank_arrays
from command.base.helper import Helper
from command.sim.state.codes import SOLDIER
from command.sim.state.world import World

Kernel = Callable[[World], object]

# The lists that split phases append to, each of which has its count in `now`.
_LISTS = ("deciders", "idlers", "shovers", "cut_off", "planned", "heard", "fresh")
_OWN = ("now", "share", "found", "members", "sectors", "sifted", "unspoken", *_LISTS)


class _Bytes:
    """A World's `now` and its lists, in the forms that are quickest to copy."""

    def __init__(self, w: World) -> None:
        self.now = w.arrays["now"].reshape(1).view(np.uint8).data
        self.counts = {name: w.arrays["now"].reshape(1)[name].data for name in (*_LISTS, "wanted")}
        self.lists = {name: w.arrays[name].view(f"V{w.arrays[name].itemsize}") for name in _LISTS}


class Crew:
    """Gives each thread a World that is the battle's own, but for its lists and its scratch."""

    def __init__(self, w: World, armies: int, threads: int) -> None:
        self._hands = [_hand(w, share) for share in _shares(w, armies, threads)]
        self._helpers = [Helper() for _ in self._hands[1:]]
        self._whole, self._parts = _Bytes(w), [_Bytes(hand) for hand in self._hands]

    @contextmanager
    def standing_by(self) -> Iterator[None]:
        with ExitStack() as stack:
            for helper in self._helpers:
                stack.enter_context(helper.standing_by())
            yield

    def run(self, kernels: Sequence[Kernel], lists: Sequence[str]) -> None:
        """Has each thread run the kernels in turn, and then joins the lists that they filled."""
        for hand, part in zip(self._hands, self._parts, strict=True):
            hand.follow()
            # A thread's deciders last it from one phase to the next.
            kept = part.counts["deciders"][0], part.counts["idlers"][0]
            part.now[:] = self._whole.now
            part.counts["deciders"][0], part.counts["idlers"][0] = kept
            for name in lists:
                part.counts[name][0] = 0
        for helper, hand in zip(self._helpers, self._hands[1:], strict=True):
            helper.begin(partial(_work, hand, kernels))
        _work(self._hands[0], kernels)
        for helper in self._helpers:
            helper.finish()
        for part in self._parts:
            self._whole.counts["wanted"][0] |= part.counts["wanted"][0]
            for name in lists:
                self._append(name, part)

    def _append(self, name: str, part: _Bytes) -> None:
        rows, used = self._whole.lists[name], self._whole.counts[name]
        if count := min(part.counts[name][0], len(rows) - used[0]):
            rows[used[0] : used[0] + count] = part.lists[name][:count]
            used[0] += count


def _work(hand: World, kernels: Sequence[Kernel]) -> None:
    for run in kernels:
        run(hand)


def _hand(w: World, share: tuple[int, int, int, int]) -> World:
    own = blank_arrays({name: (w.arrays[name].shape, w.arrays[name].dtype) for name in _OWN})
    own["share"][()] = share
    return w.but_for(own)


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
