from dataclasses import replace

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from command.campaign.army.roster import ARMOUR, MOUNT, SHIELD, WEAPON
from command.campaign.army.upkeep import as_pieces
from command.campaign.assignment import assign, equip_everyone
from command.campaign.assignment.gear import column, worths
from tests.campaign.assignment.armies import ITEMS, RULES, among, army, having, spares

BETTER = {
    "knife": "pitchfork",
    "pitchfork": "spear",
    "axe": "sword",
    "padded": "mail",
    "mail": "plate",
    "horse": "elephant",
}


def marks(roster):
    """Figures of which more is better: none of them is the code's own idea of a good result."""
    items, size, table = roster.people["item"], len(roster), RULES.equipping
    shoots = column(RULES, WEAPON, "range_m") > 0
    in_hand = np.where(shoots, 0, worths(RULES, WEAPON))[items[:, :2]]
    best_blades = np.sort(in_hand.ravel())[::-1][: size - int(table.archer_share * size)]
    long = (column(RULES, WEAPON, "reach")[items[:, WEAPON]] > 1).sum()
    archers = min(shoots[items[:, WEAPON]].sum(), roster.books()["arrows"] // table.least_arrows)
    return np.concatenate(
        [
            *(np.sort(worths(RULES, slot)[items[:, slot]]) for slot in (ARMOUR, SHIELD, MOUNT)),
            best_blades,
            [(items[:, WEAPON] > 0).sum()],
            [min(long, int(table.spear_share * size))],
            [min(archers, int(table.archer_share * size))],
        ]
    )


POOLS = st.dictionaries(st.sampled_from(list(ITEMS)), st.integers(0, 50))


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.integers(1, 60), POOLS, POOLS, st.sets(st.sampled_from(list(BETTER))), st.booleans())
def test_more_or_better_gear_never_makes_it_worse(size, pool, more, improved, bare):
    poor = army(size, pool, seed=size)
    if bare:
        poor.people["item"] = poor.people["condition"] = 0
    better = [spares({BETTER[n] if n in improved else n: count}) for n, count in pool.items()]
    rich = replace(poor, spare=np.concatenate([*better, spares(more)]))
    results = equip_everyone(poor), equip_everyone(rich)
    assert (marks(results[1]) >= marks(results[0])).all()
    assert (results[0].books(), results[1].books()) == (poor.books(), rich.books())


def test_the_players_groups_names_and_lieutenants_are_kept():
    before = army()
    after = equip_everyone(before)
    assert after.groups[: len(before.groups)] == before.groups
    assert all(each in after.lieutenants for each in before.lieutenants if each.group)
    foot = ~(having(after, "horse") | having(after, "bow"))
    assert (after.people["group"] == before.people["group"])[foot].all()
    assert (among(after, "Riders") == having(after, "horse")).all()
    assert (among(after, "Archers") == having(after, "bow")).all()


def test_new_riders_join_the_old_whatever_their_group_is_called():
    before = assign(equip_everyone(army()), "rename Riders as Hounds").roster
    horses, _ = as_pieces({"horse": 5}, RULES)
    after = equip_everyone(replace(before, spare=np.concatenate([before.spare, horses])))
    assert after.groups == before.groups
    assert after.head_counts()["Hounds"] == before.head_counts()["Hounds"] + 5


def test_regrouping_keeps_arms_apart_in_groups_that_a_general_can_use():
    after = assign(army(), "equip everyone; regroup everyone").roster
    assert (among(after, "Riders") == having(after, "horse")).all()
    assert (among(after, "Archers") == having(after, "bow")).all()
    assert having(after, "spear")[among(after, "Spears")].all()
    assert len(after.groups) <= 9 and max(after.head_counts().values()) <= 180
    assert all(each.group in after.groups for each in after.lieutenants)


def test_the_skilled_get_the_best():
    after = equip_everyone(army())
    melee, missile = after.people["melee"], after.people["missile"]
    assert melee[having(after, "plate") & ~having(army(), "horse")].min() > np.median(melee)
    assert missile[having(after, "bow")].min() > np.median(missile)
    assert melee[having(after, "sword")].mean() > melee[having(after, "pitchfork")].mean() + 100


def test_doing_it_twice_changes_nothing():
    once = equip_everyone(army())
    assert equip_everyone(once) == once


def test_one_group_can_be_equipped_alone():
    before = army()
    after, left = assign(before, "equip Left").roster, among(before, "Left")
    assert after.groups == before.groups and (after.people[~left] == before.people[~left]).all()
    assert having(after, "plate")[left].sum() == 11
