"""Officers in real battles."""

import json

import pytest

from command import Battle
from command.cli import main
from command.trials.tournaments.scenarios import Contender, Match, scenario_text
from command.trials.tournaments.tournament import Standing, play, schedule, standings
from command.trials.tournaments.tournament import start as start_match
from tests.small import army, blue, centre, group, red, start, status, until


def orders_of(battle, side):
    return [
        (order["time"], order["say"])
        for order in battle.outcome()["orders"]
        if order["side"] == side
    ]


def test_a_hidden_enemy_changes_none_of_his_orders_until_he_could_know():
    def fight(hidden_at):
        ours = [group(name, "spearman", 100, [60, y]) for name, y in (("a", 130), ("b", 170))]
        theirs = [
            group("seen", "peasant", 80, [280, 150], "west"),
            group("hidden", "knight", 60, hidden_at, "west"),
        ]
        return start(
            blue([50, 150], *ours, general="ai", level=5), red([290, 150], *theirs), size=(800, 300)
        )

    def knows(battle):
        return any(enemy.name == "hidden" for enemy in battle.view("blue", picture=False).enemies)

    near, far = fight([520, 150]), fight([780, 40])
    learned = until(near, lambda: knows(near), 400)
    far.advance(learned)
    assert 60 < learned < 400
    assert len(orders_of(near, "blue")) > 5
    before = [
        [o for o in orders_of(battle, "blue") if o[0] < learned - 1] for battle in (near, far)
    ]
    assert before[0] == before[1]


def test_saving_in_mid_plan_changes_nothing(tmp_path):
    battle = start_match(Match((Contender("5"), Contender("3")), "plain", 3, False, 300))
    minds = battle.generals().values()
    assert (
        until(
            battle,
            lambda: any(
                m.memory.plan and m.memory.plan.committed and m.memory.plan.steps for m in minds
            ),
            600,
        )
        < 600
    )
    battle.save(tmp_path / "a.save")
    loaded = Battle.load(tmp_path / "a.save")
    for each in (battle, loaded):
        each.advance(150)
    assert loaded.outcome() == battle.outcome()
    assert loaded.generals()["blue"].journal == battle.generals()["blue"].journal


@pytest.mark.parametrize(
    ("behaviour", "gives_way"), [(None, False), ("skirmisher", True), ("shy", True)]
)
def test_a_behaviour_handed_to_archers_makes_them_give_way(behaviour, gives_way):
    battle = start(
        blue([140, 110], group("bows", "archer", 40, [150, 100])),
        red([250, 100], group("foot", "swordsman", 200, [220, 100], "west")),
        behaviours={"shy": "when enemy within 50 m: fall back 60 m"},
        say=["red/all: charge", *([f"bows: act as {behaviour}"] if behaviour else [])],
        rules={"morale.enabled": False},
    )
    battle.advance(45)
    assert (army(battle)["killed"] < 4 and centre(battle, "bows")[0] < 125) == gives_way


def test_level_3_beats_a_charge_from_either_side():
    matches = schedule([Contender("3"), Contender("charge")], 8, ["plain"], soldiers=300)
    assert [match.swapped for match in matches] == [False, True] * 4
    results = []
    while matches and sum(result.winner == 0 for result in results) < 6:
        results.append(play(matches.pop(0)))
    (row,) = standings(results)
    assert row.wins >= 6


def test_the_interval_is_wilsons():
    row = Standing((Contender("5"), Contender("1")), wins=80, losses=15, draws=5)
    assert row.interval == pytest.approx((0.711, 0.867), abs=0.001)


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stopped:
        main(list(arguments))
    printed = capsys.readouterr()
    return stopped.value.code, printed.out, printed.err


def test_the_tournament_command_plays_a_users_behaviour(capsys, tmp_path):
    (tmp_path / "idle.behaviour").write_text("always: hold")
    options = [
        "--battles",
        "2",
        "--soldiers",
        "100",
        "--maps",
        "plain",
        "--behaviours",
        str(tmp_path),
    ]
    code, out, _ = run(capsys, "tournament", "1", "idle", *options, "--json")
    (row,) = json.loads(out)["pairings"]
    assert (code, row["second"], row["wins"] + row["losses"] + row["draws"]) == (0, "idle", 2)


def test_the_query_command_asks_about_a_scenario(capsys):
    code, out, _ = run(
        capsys,
        "query",
        "own CONTAIN SORT > count LIMIT 1",
        "--scenario",
        "initiative-flank",
        "--json",
    )
    assert (code, [node["name"] for node in json.loads(out)["results"]]) == (0, ["spears"])


def test_explain_prints_phases_plans_and_reasons_and_leaves_json_clean(capsys, tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(
        scenario_text(Match((Contender("3"), Contender("hold")), "plain", 1, False, 200))
    )
    _, out, _ = run(capsys, "run", str(path), "--explain")
    assert all(words in out for words in ("blue: phase engage", "blue: plan: ", "odds of"))
    _, out, err = run(capsys, "run", str(path), "--explain", "--json")
    assert json.loads(out)["format"] == 1
    assert "phase engage" in err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["tournament", "3", "chrage"], "Did you mean 'charge'?"),
        (["tournament", "3"], "Two or more"),
        (["tournament", "3", "1", "--battles", "5"], "even number"),
        (["tournament", "3", "1", "--maps", "hils"], "Did you mean 'hills'?"),
        (["query", "horsman"], "Did you mean 'horseman'?"),
        (["query", "own", "--side", "red"], "--scenario"),
        (["query", "own", "--scenario", "initiative-flank", "--side", "rde"], "no side called"),
    ],
)
def test_bad_input_exits_2(capsys, arguments, said):
    code, out, err = run(capsys, *arguments)
    assert (code, out) == (2, "")
    assert said in err


def test_he_leaves_a_group_to_its_plan_until_that_waits_for_a_horn():
    plan = "advance to 110,30 then wait for horn 2 then charge"
    riders = group("riders", "horseman", 20, (50, 30), plan=plan)
    foot = group("foot", "spearman", 100, (50, 100))
    mob = group("mob", "peasant", 40, (200, 100), "west")
    battle = start(blue((40, 100), foot, riders, general="ai"), red((210, 100), mob))
    assert until(battle, lambda: status(battle, 0) == "superseded", 120) < 120
    assert centre(battle, "riders")[0] > 105
