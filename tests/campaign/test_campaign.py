from dataclasses import replace

import pytest

from command.base.errors import InputError
from command.battle.battle import Battle
from command.battle.saves.invariants import check_world
from command.campaign.campaign import Campaign
from command.campaign.single import single_battle
from command.campaign.staging.battle_types import battle_types, drawn_types
from command.campaign.staging.enemy import strength
from command.campaign.story import data
from command.scenario.deployment import group_box
from tests.campaign.marches import at, fight, motley, small

SMALL = {"campaign": {"scale_share": 0.05}}


def walk_over(campaign, won=True):
    """The next battle, decided without a blow."""
    campaign.choose(campaign.choices()[-1])
    battle = Battle(campaign.setup())
    battle._state.staff.winner, battle._state.staff.ending = int(not won), "objective"
    return campaign.conclude(battle)


@pytest.mark.parametrize(("won", "ending"), [(True, "victory"), (False, "repulsed")])
def test_ten_different_battles_lead_to_an_ending(won, ending):
    campaign = small(seed=4)
    while not campaign.over:
        walk_over(campaign, won)
    types = [battle["type"] for battle in campaign.result()["battles"]]
    assert (types[0], types[-1], len(set(types))) == ("opening", "castle", 10)
    assert (campaign.ending, campaign.won, campaign.choices()) == (ending, won, [])
    assert any(summary.finds for summary in campaign.summaries) or not won
    assert campaign.site.name in campaign.epilogue()


def test_the_commanders_death_ends_the_campaign():
    campaign = at("opening")
    battle = Battle(campaign.setup())
    w, row = battle._state.w, battle._state.commander(0)
    w.kits["banked"][row], w.struck[0], w.now["struck"] = 99, row, 1
    battle.advance(2)
    assert not campaign.conclude(battle).won
    assert campaign.ending == "fallen"


def test_so_does_the_armys_ruin():
    campaign = at("opening", small(campaign={"ruin": 7900}))
    campaign.conclude(fight(campaign))
    assert campaign.ending == "ruin"


@pytest.mark.parametrize("kind", ["castle", "escort"])
def test_an_army_of_two_can_fight_and_be_wiped_out(kind):
    campaign = small(aftermath={"lost_heart_share": 1})
    campaign.roster = replace(campaign.roster, people=campaign.roster.people[:2])
    summary = campaign.conclude(fight(at(kind, campaign), 5))
    assert campaign.over and summary.alive == 0 and summary.sections()


def test_standing_rules_are_applied_after_a_battle():
    campaign = small()
    campaign.standing = ("move reserve into centre",)
    assert walk_over(campaign).standing
    assert campaign.roster.groups == ("left", "centre", "right")


def test_the_enemy_takes_no_account_of_the_players_strength():
    strong, weak = motley(small()), small()
    weak.roster = replace(weak.roster, people=weak.roster.people[:40])
    one, other = (at("open-field", campaign).setup() for campaign in (strong, weak))
    assert one.sides[1] == other.sides[1] and one.ground == other.ground


def test_the_enemy_grows_with_difficulty_depth_and_stage():
    rules, kind = Campaign.begin(0).rules, battle_types()["open-field"]
    by_difficulty = [strength(kind, 4, difficulty, 0, rules) for difficulty in (1, 3, 5)]
    for key in ("count", "grade", "level"):
        easy, usual, hard = (getattr(each, key) for each in by_difficulty)
        assert easy < usual < hard
    assert strength(kind, 4, 3, 1, rules).count > by_difficulty[1].count
    early, late = (strength(kind, stage, 3, 0, rules) for stage in (1, 8))
    assert early.grade < late.grade and early.level < late.level


def test_there_are_fifteen_types_and_no_two_ask_the_same():
    types = drawn_types().values()
    demands = {
        (each.map, *((goal.side, goal.kind) for goal in each.objective), each.band[0].arm)
        for each in types
    }
    assert len(types) == len(demands) == 15


@pytest.mark.parametrize("name", battle_types())
def test_each_type_can_be_played_alone(name):
    battle = Battle(single_battle(name, seed=2, overrides=SMALL))
    battle.advance(3)
    check_world(battle._state)
    assert not battle.over and "{" not in battle.setup.description
    assert all(order["status"] != "refused" for order in battle.outcome()["orders"][:1])


@pytest.mark.parametrize("name", ["castle", "encircled", "ambushed", "hold-the-ford"])
def test_the_largest_armies_fit_at_full_size(name):
    deployment = at(name, motley(Campaign.begin(3, 5))).deployment
    assert sum(group.count for group in deployment.groups) == 8000
    zone, boxes = (
        deployment.zone_round(),
        (group_box(g, deployment.rules) for g in deployment.groups),
    )
    assert any(zone[top, left] and zone[bottom, right] for left, top, right, bottom in boxes)


def test_all_the_prose_can_be_told_and_its_names_vary():
    campaign, story = small(), data("story")
    texts = [text for kind in battle_types().values() for text in (kind.won, kind.lost)]
    assert all("{" not in campaign._tell(text) for text in (*texts, *story["endings"].values()))
    assert len({small(seed).opening() for seed in range(4)}) == 4


@pytest.mark.parametrize(
    ("arguments", "place"),
    [
        ((0, 6), "difficulty"),
        ((-1,), "seed"),
        ((0, 3, {"campaign": {"scale_share": 0}}), "campaign.scale_share"),
        ((0, 3, {"finds": {"mount": "camel", "stable_chance": 0.7}}), "finds.mount"),
        ((0, 3, {"enemy": {"by_stage": []}}), "enemy.by_stage"),
    ],
)
def test_a_campaign_that_cannot_be_is_refused(arguments, place):
    with pytest.raises(InputError) as refusal:
        Campaign.begin(*arguments)
    assert refusal.value.place == place
