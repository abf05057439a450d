from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from command.battle.battle import Battle
from command.battle.judging.survivors import Fate
from command.battle.observing.observer import Observer
from command.battle.saves.invariants import check_world
from command.campaign.army.roster import (
    ARMOUR,
    MOUNT,
    SHIELD,
    SOUND,
    WEAPON,
    count_pieces,
    item_names,
    pieces,
    pieces_of,
)
from command.campaign.army.upkeep import repair
from command.campaign.scale import campaign_rules
from command.campaign.storage.invariants import check_campaign
from command.scenario.veterans import VETERAN, of_kind, usual_kind
from tests.campaign.marches import at, fight, motley, small

WEAK = {"by_stage": [1500], "grade_by_stage_times": [0.3], "courage_by_grade_share": [0.5]}
STRONG = {"by_stage": [9000], "grade_by_stage_times": [3.0]}


def with_traits(campaign, *traits):
    lieutenants = tuple(replace(each, traits=traits) for each in campaign.roster.lieutenants)
    campaign.roster = replace(campaign.roster, lieutenants=lieutenants)
    return campaign


def test_mixed_groups_enter_a_battle_exactly_as_they_are():
    campaign = at("open-field", with_traits(motley(small())))
    battle = Battle(campaign.setup())
    check_world(battle._state)
    field = Observer(battle).survivors()
    for name in VETERAN.names:
        assert np.array_equal(field.people[name][field.sides == 0], campaign.roster.people[name])


def test_with_no_fighting_they_come_out_as_they_went_in():
    idle = {"repairs": 0, "lost_heart_share": 0, "lost_return_share": 1, "thrown_share": 0}
    campaign = at("escort", with_traits(motley(small(aftermath=idle)), "drillmaster", "stalwart"))
    before = campaign.roster.people.copy()
    campaign.conclude(Battle(campaign.setup()))
    before["battles"] += 1
    assert np.array_equal(campaign.roster.people, before)


def test_giving_up_the_field_costs_people_and_gear_and_teaches_nothing():
    campaign = at("opening")
    summary = campaign.conclude(Battle(campaign.setup()))
    assert not summary.won and not campaign.over
    assert 0.1 * summary.start < summary.lost["people"] < summary.lost["pitchfork"]
    assert campaign.roster.people["melee"].max() == 0


@pytest.mark.parametrize(("enemy", "won"), [(WEAK, True), (STRONG, False)])
def test_the_books_balance(enemy, won):
    campaign = at("opening", motley(small(enemy=enemy)))
    before, battle = campaign.roster.books(), fight(campaign)
    summary = campaign.conclude(battle)
    check_campaign(campaign)
    assert summary.won == won
    assert before + Counter(summary.gained) == campaign.roster.books() + Counter(summary.lost)
    toll = summary.toll
    assert toll.killed == battle.outcome()["sides"]["farmers"]["killed"]
    assert won or toll.killed > 0
    assert summary.start - summary.alive == toll.killed + toll.captured + toll.deserted
    assert (len(campaign.roster.spare) > 0) == won


def test_a_winner_who_gathers_everything_has_all_that_did_not_break_or_get_away():
    everything = {"salvage_share": 1.0, "won_return_share": 1.0, "thrown_share": 0.0}
    campaign = at("opening", motley(small(enemy=WEAK, aftermath=everything)))
    rules, battle = campaign.rules, fight(campaign)
    groups = [group for side in battle.setup.sides for group in side.groups]
    brought = count_pieces(pieces_of(np.concatenate([g.veterans.people for g in groups])), rules)
    field, w = Observer(battle).survivors(), battle._state.w
    away = count_pieces(
        pieces_of(field.people[(field.sides == 1) & (field.fates <= Fate.RAN)]), rules
    )
    raiders = count_pieces(pieces_of(field.litter), rules)
    assert campaign.conclude(battle).won
    books = campaign.roster.books()
    for name in ("pitchfork", "spear", "axe", "bow"):  # which no commander or messenger carries
        broken = w.broken[:2, item_names(rules, WEAPON).index(name)].sum()
        assert books[name] == brought[name] + raiders[name] - away[name] - broken


def test_survivors_learn_and_keep_their_wounds():
    campaign = at("opening", small(enemy=WEAK | {"by_stage": [3000]}))
    battle = fight(campaign)
    field = Observer(battle).survivors()
    assert campaign.conclude(battle).won
    stood = field.people[(field.sides == 0) & (field.fates == Fate.STOOD)]
    assert campaign.roster.people["wounds"].sum() >= stood["wounds"].sum() > 0
    assert campaign.roster.people["melee"].min() > 0
    assert campaign.roster.people["melee"].max() > stood["melee"].max() > 0


@pytest.mark.parametrize(
    ("changes", "kind"),
    [
        ({}, "peasant"),
        ({WEAPON: "bow"}, "archer"),
        ({WEAPON: "spear"}, "militiaman"),
        ({WEAPON: "spear", ARMOUR: "padded", SHIELD: "shield"}, "spearman"),
        ({WEAPON: "sword", ARMOUR: "mail"}, "swordsman"),
        ({MOUNT: "horse"}, "horseman"),
        ({MOUNT: "elephant"}, "elephant"),
    ],
)
def test_people_are_known_by_what_they_carry(changes, kind):
    rules = campaign_rules()
    people = of_kind("peasant", 3, rules)
    people["melee"] = 100
    for slot, name in changes.items():
        people["item"][:, slot] = item_names(rules, slot).index(name)
    assert usual_kind(people, rules) == kind


def test_a_commander_sees_his_lieutenants_and_what_his_people_now_are():
    campaign = small()
    people = campaign.roster.people.copy()
    people["item"][people["group"] == 0, WEAPON] = item_names(campaign.rules, WEAPON).index("bow")
    campaign.roster = replace(campaign.roster, people=people)
    groups = Battle(at("opening", campaign).setup()).view("farmers", picture=False).groups
    assert [group.troops for group in groups] == ["archer", "peasant", "peasant", "peasant"]
    assert [g.lieutenant for g in groups] == [each.name for each in campaign.roster.lieutenants]


def damaged(roster):
    spare = np.concatenate([pieces(roster.rules, WEAPON, n, 500) for n in ("pitchfork", "sword")])
    spare["condition"] = 2
    return replace(roster, spare=spare)


def test_craftsmen_mend_the_best_gear_first_and_nobody_else_mends():
    roster = damaged(with_traits(small()).roster)
    mended, count = repair(roster)
    assert 0 < count < 500
    assert (mended.spare["condition"][:500] == 2).all()
    assert (mended.spare["condition"][500:] == SOUND).sum() >= count - 1
    people = roster.people.copy()
    people["craft"] = 0
    assert repair(replace(roster, people=people))[1] == 0


def test_a_smith_mends_more():
    plain, smith = (
        repair(damaged(with_traits(small(), *state).roster))[1] for state in ((), ("smith",))
    )
    assert smith > 1.8 * plain


@pytest.mark.parametrize(
    ("trait", "field", "sign"),
    [
        ("stalwart", "courage", 1),
        ("drillmaster", "melee", 1),
        ("fletcher", "missile", 1),
        ("hothead", "melee", 1),
        ("hothead", "courage", -1),
    ],
)
def test_a_trait_changes_the_group_in_battle(trait, field, sign):
    plain, led = (
        Observer(Battle(at("opening", with_traits(small(), *traits)).setup()))
        .survivors()
        .people[field][:50]
        for traits in ((), (trait,))
    )
    assert (np.sign(led - plain) == sign).all()


def test_shepherds_bring_runaways_back_and_teachers_teach():
    def after(*traits):
        campaign = small(enemy=STRONG, aftermath={"lost_return_share": 0.3})
        campaign = at("open-field", with_traits(campaign, *traits))
        return campaign.conclude(fight(campaign))

    plain, led = after(), after("shepherd", "teacher")
    assert led.toll.killed == plain.toll.killed
    assert led.toll.deserted < 0.7 * plain.toll.deserted
    assert led.skill[1] > plain.skill[1]


def test_a_fallen_lieutenant_is_followed_by_whoever_took_over():
    campaign = at("opening", small(aftermath={"lost_heart_share": 0, "lost_return_share": 1}))
    old, battle = campaign.roster.lieutenant_of("left"), Battle(campaign.setup())
    w, row = battle._state.w, battle._state.staff.groups[0].leader
    w.kits["banked"][row], w.struck[0], w.now["struck"] = 10, row, 1
    battle.advance(12)
    successor = battle._state.staff.groups[0].leader_name
    summary = campaign.conclude(battle)
    heir = campaign.roster.lieutenant_of("left")
    assert f"{old.name} was killed." in summary.lieutenants
    assert heir.name.startswith(successor) and old.name in heir.history[-1]
    assert old.name not in [each.name for each in campaign.roster.lieutenants]
    assert campaign.roster.lieutenant_of("right").history[-1].startswith("Led right at ")
