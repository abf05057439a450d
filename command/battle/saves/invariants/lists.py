"""The linked lists that kernels walk: each ends, and holds what it should."""

import numpy as np

from command.base.require import require
from command.battle.state.battle_state import BattleState
from command.sim.state import codes
from command.sim.state.world import World


def check_lists(state: BattleState) -> None:
    arrays = state.w.state()
    _check_members(state.w, arrays["clusters"])
    _check_turn_order(arrays)
    _check_corpses(state)


def _all_end(following: np.ndarray) -> bool:
    """Whether every chain reaches -1. Each pass doubles the stride, so a loop is soon known."""
    ahead = np.append(following, -1)
    for _ in range(len(ahead).bit_length() + 1):
        if ahead.max() < 0:
            return True
        ahead = ahead[ahead]
    return False


def _check_members(w: World, clusters: np.ndarray) -> None:
    men, homes, following, previous = w.men, w.men["cluster"], w.next_member, w.kits["previous"]
    rows = np.flatnonzero(homes >= 0)
    for name, weights in (("count", None), ("sum_x", men["x"][rows]), ("sum_y", men["y"][rows])):
        recount = np.bincount(homes[rows], weights, minlength=len(clusters))
        require(np.array_equal(recount, clusters[name]), f"a cluster's {name} fails a recount")
    require(np.array_equal(men["side"][rows], clusters["side"][homes[rows]]), "a cluster is mixed")
    linked = rows[following[rows] >= 0]
    require(np.array_equal(previous[following[linked]], linked), "a cluster's list is broken")
    require(np.array_equal(homes[following[linked]], homes[linked]), "two lists are crossed")
    heads, firsts = rows[previous[rows] < 0], np.full(len(clusters), -1)
    firsts[homes[heads]] = heads
    require(np.array_equal(firsts, clusters["first"]), "a cluster has lost its first member")
    whole = len(heads) == np.count_nonzero(clusters["count"]) == len(rows) - len(linked)
    require(whole, "a cluster's list is in pieces")
    require(_all_end(np.where(homes >= 0, following, -1)), "a cluster's list loops")


def _check_turn_order(state: dict[str, np.ndarray]) -> None:
    clusters, seated, spare = state["clusters"], state["turn_order"]["cluster"], state["spare"]
    everyone = np.sort(np.concatenate([seated, spare]))
    require(np.array_equal(everyone, np.arange(len(clusters))), "a cluster has no seat, or two")
    require(not clusters["count"][spare].any(), "a spare cluster has members")
    flagged = np.flatnonzero(clusters["fresh"])
    require(np.array_equal(np.sort(state["fresh"]), flagged), "the fresh clusters disagree")
    # A walk that starts at a bucket can loop only by meeting a cluster that two links lead to.
    links = np.concatenate([state["buckets"].ravel(), clusters["bucket_next"][seated]])
    times = np.bincount(links[links >= 0], minlength=len(clusters))
    require((times <= 1).all() and not times[spare].any(), "a bucket's list loops")


def _check_corpses(state: BattleState) -> None:
    below = state.w.kits["corpse_below"]
    lying = state.states[np.concatenate([state.w.loot[state.w.loot > 0], below[below > 0]]) - 1]
    require(np.isin(lying, (codes.DEAD, codes.SURRENDERED)).all(), "the living lie among the dead")
    require(_all_end(below - 1), "a heap of the dead loops")
