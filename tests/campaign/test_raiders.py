"""Raiders on the march: when they come, and what they cost and pay."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from command.battle.battle import Battle
from command.battle.state.raid_state import Warlord
from command.campaign.army.roster import WEAPON, pieces
from command.campaign.storage import saves
from command.campaign.storage.invariants import check_campaign
from command.campaign.worldmap import Spoils
from tests.campaign.marches import at, fight, small

EAGER = {"quiet_s": 5, "interval_s": 40}


def later(stage=1, difficulty=3, **tables):
    """A campaign in which some battles were given up, and the next has been chosen."""
    kind = {"lost_return_share": 1, "lost_heart_share": 0, "baggage_share": 0}
    campaign = small(difficulty=difficulty, aftermath=kind, **tables)
    for _ in range(stage):
        campaign.choose(campaign.choices()[0])
        campaign.conclude(Battle(campaign.setup()))
    campaign.choose(campaign.choices()[0])
    return campaign


def with_spoils(campaign, spoils):
    sites = list(campaign.world.sites)
    sites[campaign.chosen] = replace(campaign.site, spoils=spoils)
    campaign.world = replace(campaign.world, sites=tuple(sites))


def conclude_in_balance(campaign, battle):
    before = campaign.roster.books()
    summary = campaign.conclude(battle)
    check_campaign(campaign)
    assert before + Counter(summary.gained) == campaign.roster.books() + Counter(summary.lost)
    return summary


def declare(battle, winner=0, **states):
    """Ends a battle as it stands, with the first place of each kind in some state."""
    staff = battle._state.staff
    for kind, (state, plundered) in states.items():
        index = [place.kind for place in battle.setup.raiders.places].index(kind)
        staff.raiding.places[index].state, staff.raiding.places[index].plundered = (
            state,
            plundered,
        )
    staff.winner, staff.ending = winner, "rout"
    return battle


def test_there_are_none_in_the_opening_or_after_the_hard_stop():
    assert at("opening").setup().raiders is None
    campaign = later(7)
    assert campaign.setup().raiders.stage == 7
    campaign.conclude(Battle(campaign.setup()))
    campaign.choose(campaign.choices()[0])
    assert campaign.setup().raiders is None


@pytest.mark.parametrize(("difficulty", "activity"), [(1, 0.35), (3, 1.0), (5, 1.8)])
def test_the_difficulty_sets_their_activity(difficulty, activity):
    assert later(difficulty=difficulty).setup().raiders.activity == activity


def test_they_are_counted_in_the_result_and_the_tally_is_carried_on(tmp_path):
    campaign = later(raiders=EAGER)
    battle = fight(campaign, 40)
    battle._state.staff.raiding.tally[0] = 3
    summary = conclude_in_balance(campaign, battle)
    came = battle.outcome()["sides"]["raiders"]["start"]
    assert came > 0 and [each["raiders"] for each in campaign.result()["battles"]] == [0, came]
    assert summary.enemy == battle.outcome()["sides"]["enemy"]["start"]
    assert dict(summary.sections())["Raiders"][0].startswith(f"{came} came")
    saves.save(campaign, tmp_path / "a.campaign")
    loaded, _ = saves.load(tmp_path / "a.campaign")
    loaded.choose(loaded.choices()[0])
    assert loaded.summaries == campaign.summaries and loaded.setup().raiders.kills == (3,)


def test_plunder_costs_spoils_and_spare_gear():
    def settle(**states):
        campaign = later(places={"hamlet_share": 0.5, "village_share": 0.5})
        spare = pieces(campaign.rules, WEAPON, "sword", 1000)
        campaign.roster = replace(campaign.roster, spare=spare)
        with_spoils(campaign, Spoils())
        battle = Battle(campaign.setup())
        settlement = next(p.kind for p in battle.setup.raiders.places if p.side is None)
        states = {settlement if kind == "settlement" else kind: s for kind, s in states.items()}
        return conclude_in_balance(campaign, declare(battle, **states))

    def gathered(summary):
        return sum(
            count for name, count in summary.gained.items() if name not in ("people", "arrows")
        )

    whole, burnt, robbed = settle(), settle(settlement=("burnt", 1)), settle(baggage=("safe", 0.5))
    assert 0.35 < gathered(burnt) / gathered(whole) < 0.65
    assert "The spoils are 50% the less for it." in burnt.raids.story
    assert "sword" not in whole.lost and 110 < robbed.lost["sword"] < 190


def test_a_ransom_is_in_the_books_even_after_a_defeat():
    campaign = later()
    battle = Battle(campaign.setup())
    ransom = {"horse": 9, "sword": 14}
    battle._state.staff.raiding.warlords.append(Warlord(0, 2, 0, 10, ransom, "ransomed", 5, 0))
    summary = conclude_in_balance(campaign, declare(battle, winner=1))
    assert (campaign.roster.books()["horse"], summary.gained["sword"]) == (9, 14)
    assert "The warlord's ransom: 14 swords, 9 horses." in summary.finds


@pytest.mark.parametrize(
    ("winner", "state", "horses"), [(0, "safe", 5), (1, "safe", 0), (1, "found", 5)]
)
def test_a_stable_is_the_players_if_he_wins_or_reaches_it(winner, state, horses):
    campaign = later()
    with_spoils(campaign, Spoils("stable", gear={"horse": 100}))
    battle = declare(Battle(campaign.setup()), winner, cache=(state, 0), baggage=("held", 1))
    assert conclude_in_balance(campaign, battle).gained.get("horse", 0) == horses


def test_a_campaign_saved_before_there_were_raiders_goes_on_without_them():
    campaign, _ = saves.load(Path(__file__).parent / "samples" / "format-1.campaign")
    assert campaign.stage == 1 and campaign.setup().raiders is None


def test_the_places_stay_put_however_the_army_deploys():
    campaign = later()
    before, deployment = campaign.setup(), campaign.deployment
    plan = deployment.decisions
    turned = {name: replace(each, facing=6) for name, each in reversed(plan.postings.items())}
    deployment.decisions = replace(plan, postings=turned, commander=deployment.zone[:2])
    assert campaign.setup().sides != before.sides and campaign.setup().raiders == before.raiders
