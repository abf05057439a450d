"""When raiders come, where, how many, and what they do."""

from dataclasses import replace

import numpy as np
import pytest

from command import Battle, InputError
from command.battle.saves.invariants import check_world
from command.battle.saves.invariants.raiders import check_raiding
from command.rules.lint import limits_of
from command.rules.rules import load_rules
from command.scenario.raiders.strength import Pressure
from command.terrain.ground import Tile
from tests.battle.raiders.fields import ONCE, SOON, entry, on_field, raided, soak_battle
from tests.small import army, blue, group, log, moments, start, until

ROOMY = {"raiders.cap": 4000, "raiders.ceiling": 4000}


def arrivals(battle, seconds):
    """When each band appeared, and its people as they then stood."""
    known, found = len(battle.soldiers()), []
    for time in moments(battle, seconds):
        if len(people := battle.soldiers()) > known:
            found.append((time, people[known:]))
            known = len(people)
    return found


def place(kind, at, **keys):
    return {"kind": kind, "at": at} | keys


def test_none_come_in_the_first_two_minutes():
    battle = raided(raiders={"activity": 5})
    assert 120 < arrivals(battle, 145)[0][0] <= 141


@pytest.mark.parametrize(
    ("troops", "activity", "interval", "weapon"),
    [
        ("peasant", 1, 6, "pitchfork"),
        ("peasant", 2, 3, "pitchfork"),
        ("spearman", 1, 11, "spear"),
        ("swordsman", 1, 40, "sword"),
    ],
)
def test_the_interval_rises_with_the_tier_and_gear_matches_it(troops, activity, interval, weapon):
    rules = ROOMY | {"raiders.quiet_s": 1, "raiders.interval_s": 6}
    battle = raided(troops, rules=rules, raiders={"activity": activity})
    times = [time for time, _ in arrivals(battle, 3 * interval + 2)]
    assert len(times) >= 3 and set(np.diff(times)) == {interval}
    first = entry(battle)["groups"]["raiders 1"]
    assert first["skill"] < 2 and first["mounted"] == first["alive"]
    w, row = battle._state.w, battle._state.staff.raiding.first_row
    assert list(battle.setup.rules.weapons)[w.gear["item"][row, 0]] == weapon


def test_nothing_comes_after_the_hard_stop():
    plated = raided("swordsman", rules=SOON | {"troops.swordsman.armour": "plate"})
    setup = raided(rules=SOON).setup
    late = Battle(replace(setup, raiders=replace(setup.raiders, stage=8)))
    for battle in (plated, late):
        battle.advance(400)
        assert entry(battle)["start"] == entry(battle)["against"]["blue"]["pressure"] == 0


def test_activity_multiplies_and_divides_each_figure_once():
    setup = raided(count=8000).setup
    one, two = (
        Pressure(replace(setup, raiders=replace(setup.raiders, activity=n))) for n in (1, 2)
    )
    assert (two.band, two.cap(0), two.cap(1e5)) == (2 * one.band, 2 * one.cap(0), 2 * one.cap(1e5))
    assert two.ransom(1) == {name: 2 * count for name, count in one.ransom(1).items()}
    assert (2 * two.intervals[0], 2 * two.kills_to_summon) == (
        one.intervals[0],
        one.kills_to_summon,
    )
    assert one.cap(0) < one.cap(600) < one.cap(1e5) == setup.rules.raiders.ceiling
    assert one.ransom(0)["horse"] < one.ransom(1)["horse"] < one.ransom(2)["horse"]


def test_bands_appear_on_wild_ground_out_of_sight():
    ground = [("T", 300, 0, 360, 199), ("~", 420, 0, 430, 199), ("=", 361, 90, 419, 110)]
    battle = raided(rules=SOON | ROOMY | {"raiders.ride_in": False}, ground=ground)
    for _ in range(3):
        known = len(battle.soldiers())
        until(battle, lambda known=known: len(battle.soldiers()) > known, 30)
        band, view = battle.soldiers()[known:], battle.view("blue")
        assert len(band) and not view.picture.visible[band["y"], band["x"]].any()
        assert set(battle.setup.ground.tiles[band["y"], band["x"]]) <= {Tile.GRASS, Tile.FOREST}
        assert band["x"].max() < 420


@pytest.mark.parametrize("seed", range(3))
def test_on_a_field_with_no_hiding_place_they_come_unseen_in_dust_at_its_edge(seed):
    battle = raided(rules=SOON, size=(260, 200), seed=seed)
    known = len(battle.soldiers())
    until(battle, lambda: len(battle.soldiers()) > known, 26)
    band, view = battle.soldiers()[known:], battle.view("blue")
    assert min(band["x"].min(), band["y"].min(), 258 - band["x"].max(), 198 - band["y"].max()) <= 2
    assert not view.picture.visible[band["y"], band["x"]].any() and not view.enemies
    assert view.picture.dust.max() > 200
    assert until(battle, lambda: battle.view("blue", picture=False).enemies, 60) < 90


@pytest.mark.parametrize(
    "rules", [{"dust.enabled": False}, {"raiders.ride_in": False}, {"raiders.cloud_m": 8}]
)
def test_where_nothing_would_hide_them_they_wait(rules):
    battle = raided(rules=SOON | rules, size=(260, 200))
    assert not arrivals(battle, 40) and not battle.view("blue").picture.dust.any()


@pytest.mark.parametrize(("seed", "ground"), [(5, "hills"), (6, "village")])
def test_the_cap_holds_through_a_soak_at_the_highest_difficulty(seed, ground):
    activity = load_rules().raiders.activity_by_difficulty_times[-1]
    rules = "[rules]\nraiders.quiet_s = 5\nraiders.interval_s = 8\nwarlord.kills = 20\n"
    rules += "morale.enabled = false\n"  # so that the battle lasts, and bands are replaced
    table = f"[raiders]\nactivity = {activity}\n{rules}"
    battle, fullest = soak_battle(seed, ground, table, seconds=240), 0
    while not battle.over:
        battle.advance(1)
        fullest = max(fullest, len(on_field(battle)) / Pressure(battle.setup).cap(battle.time))
    check_world(battle._state)
    assert 0.8 < fullest <= 1
    people = battle.soldiers()
    assert entry(battle)["start"] == ((people["side"] == 2) & (people["group"] >= 0)).sum()
    assert entry(battle)["start"] > entry(battle)["cap"]


def test_they_attack_the_weak_and_pass_by_the_strong():
    killed = {}
    for count in (6, 300):
        side = blue((20, 20), group("foot", "peasant", count, (230, 55)))
        places = [place("baggage", [100, 100], side="blue")]
        battle = start(side, size=(700, 120), rules=ONCE, raiders={"place": places}, seed=1)
        errands = set()
        for _ in moments(battle, 120):
            errands |= {band.errand for band in battle._state.staff.raiding.bands}
        killed[count] = ("attack" in errands, army(battle)["killed"] + army(battle)["fled"] > 0)
    assert killed[6] == (True, True) and not killed[300][0]


def test_with_nothing_left_to_take_they_wander():
    battle = raided(rules=ONCE, raiders={"place": [place("baggage", [650, 100], side="blue")]})
    battle._state.staff.raiding.places[0].state = "burnt"
    battle.advance(10)
    before = entry(battle)["groups"]["raiders 1"]["centre"]
    battle.advance(25)
    assert battle._state.staff.raiding.bands[0].errand == "wander"
    assert entry(battle)["groups"]["raiders 1"]["centre"] != before


def test_a_band_lies_in_wait_at_a_cache_and_never_takes_it():
    places = [place("cache", [560, 100], side="blue")]
    battle = raided(rules=ONCE | {"raiders.lurk_chance": 1}, raiders={"place": places})
    battle.advance(120)
    assert np.hypot(on_field(battle)["x"] - 560, on_field(battle)["y"] - 100).max() < 50
    assert entry(battle)["places"]["cache"]["state"] == "safe"
    battle.order("blue", "foot: charge to 560,100")
    assert until(battle, lambda: entry(battle)["places"]["cache"]["state"] == "found", 600, 5) < 800


def test_a_commander_learns_of_a_place_only_as_word_reaches_him():
    places = [place("village", [1000, 100]), place("baggage", [800, 100], side="blue")]
    battle = raided(rules=ONCE | {"raiders.cap": 200}, size=(1400, 200), raiders={"place": places})

    def believed():
        return [each.state for each in battle.view("blue", picture=False).raiders.places]

    taken = until(battle, lambda: entry(battle)["places"]["blue baggage"]["state"] == "held", 200)
    assert believed() == ["safe", "safe"] and battle.view("blue").raiders.threat == "none"
    assert taken + 60 < until(battle, lambda: believed()[1] == "held", 200) < 400
    assert "Raiders hold our baggage, to the east" in log(battle)
    assert battle.view("blue").raiders.threat == "upon us"
    until(battle, lambda: entry(battle)["places"]["village"]["state"] == "held", 200, 5)
    battle.advance(100)
    assert (entry(battle)["places"]["village"]["state"], believed()[0]) == ("held", "safe")


def test_a_saved_battle_goes_on_as_it_would_have(tmp_path):
    rules = "[rules]\nraiders.quiet_s = 5\nraiders.interval_s = 30\n"
    battle = soak_battle(7, "fields", f"[raiders]\nkills = 99\n{rules}")
    battle.advance(70.3)
    assert entry(battle)["warlord"]["visits"] == 1
    battle.save(tmp_path / "a.save")
    loaded = Battle.load(tmp_path / "a.save")
    for each in (battle, loaded):
        each.advance(120)
    assert loaded.outcome() == battle.outcome() and loaded.view("red") == battle.view("red")
    check_raiding(loaded._state)


def test_a_save_with_a_damaged_band_is_refused(tmp_path):
    battle = raided(rules=ONCE)
    battle.advance(5)
    battle._state.staff.raiding.bands[0].place = 40
    battle.save(tmp_path / "a.save")
    with pytest.raises(InputError, match="damaged"):
        Battle.load(tmp_path / "a.save")


@pytest.mark.parametrize(
    ("raiders", "words"),
    [
        ({"activity": -1}, "raiders.activity.*0 to 5"),
        ({"activty": 1}, "activity"),
        ({"place": [place("castle", [9, 9])]}, "no kind of place"),
        ({"place": [place("hamlet", [9000, 9])]}, r"place\[0\].at.*off the map"),
        ({"place": [place("baggage", [9, 9])]}, "needs 'side'"),
        ({"place": [place("camp", [9, 9], side="bleu")]}, "blue"),
        ({"place": [place("hamlet", [9, 9], name="Ash")] * 2}, "two places"),
    ],
)
def test_a_bad_table_is_refused(raiders, words):
    with pytest.raises(InputError, match=words):
        raided(raiders=raiders)


@pytest.mark.parametrize(
    ("table", "key", "value", "words"),
    [
        ("raiders", "activity_by_difficulty_times", [1, 2], "one for each difficulty"),
        ("raiders", "activity_by_difficulty_times", [2, 1, 1, 1, 1], "out of order"),
        ("raiders", "pressure_by_tier_times", [0.1, 0.5, 1], "out of order"),
        ("raiders", "skill_by_tier", [0, 1, 4], "0 to 2"),
        ("raiders", "weapon_by_tier", ["spear", "spear", "swrod"], "sword"),
        ("raiders", "cap", 900, "ceiling"),
        ("warlord", "horses_by_tier", [], "one for each tier"),
        ("warlord", "arm_by_tier", ["none"] * 3, "not one of the weapons"),
    ],
)
def test_the_lint_checks_their_tables(table, key, value, words):
    with pytest.raises(InputError, match=f"{table}.{key}.*{words}"):
        load_rules({table: {key: value}})


def extremes():
    tables = load_rules().tables
    for table in ("raiders", "warlord", "places", "rearguard"):
        numbers = {key: n for key, n in tables[table].items() if type(n) in (int, float)}
        for end in (0, 1):
            limits = {f"{table}.{key}": limits_of(key, n)[end] for key, n in numbers.items()}
            # With these at their limits nobody would come.
            kept = ("quiet_s", "band", "cap", "ceiling", "stop_", "full_army", "least_", "clear_m")
            limits = {key: n for key, n in limits.items() if not key.split(".")[1].startswith(kept)}
            yield pytest.param(limits, id=f"{table}-{('least', 'most')[end]}")


@pytest.mark.parametrize("rules", list(extremes()))
def test_their_rules_at_their_limits_give_a_sound_battle(rules):
    side = blue((90, 100), group("foot", "peasant", 60, (100, 100)), general="ai")
    battle = start(side, size=(260, 200), rules=ONCE | rules, raiders={"kills": 99}, duration=40)
    battle.advance(40)
    check_world(battle._state)
    check_raiding(battle._state)
    assert battle.view("blue").raiders.places


@pytest.mark.parametrize("size", [(6, 6), (300, 3)])
def test_a_field_with_no_room_for_them_stays_quiet(size):
    side = blue((1, 1), group("foot", "peasant", 2, (3, 1), depth=2))
    battle = start(side, size=size, rules=ONCE, raiders={"activity": 5}, duration=20)
    battle.advance(20)
    assert battle.over and entry(battle)["start"] == 0
