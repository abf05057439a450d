"""A side can give the battle up."""

import pytest

from command import Battle, InputError
from tests.small import blue, group, red, start


def armies():
    return (
        blue((10, 50), group("spears", "spearman", 40, (30, 50))),
        red((190, 50), group("levy", "peasant", 20, (170, 50), "west")),
    )


def test_it_ends_the_battle_and_its_orders_for_good(tmp_path):
    battle = start(*armies(), size=(200, 100))
    battle.order("blue", "spears: advance east 100")
    battle.advance(3)
    with pytest.raises(InputError, match="no side called"):
        battle.concede("green")
    battle.concede("Blue")
    battle.save(tmp_path / "conceded.save")
    outcome = Battle.load(tmp_path / "conceded.save").outcome()
    assert (outcome["winner"], outcome["ending"], outcome["seconds"]) == ("red", "surrender", 3)
    assert outcome["orders"][0]["status"] == "lost"
    with pytest.raises(InputError, match="over"):
        battle.concede("red")


@pytest.mark.parametrize(("men", "winner"), [(10, "red"), (20, None), (30, "green")])
def test_of_several_enemies_the_strongest_keeps_the_field(men, winner):
    green = red((100, 5), group("band", "peasant", men, (100, 20), "south")) | {"name": "green"}
    battle = start(*armies(), green, size=(200, 100))
    battle.concede("blue")
    assert battle.over and battle.outcome()["winner"] == winner
