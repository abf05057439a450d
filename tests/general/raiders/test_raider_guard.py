"""What stands between a general and the raiders."""

import pytest

from command.battle.controllers import ais_of
from command.general.raiders.raider_guard import RaiderGuard
from command.general.raiders.threat import threat_to
from command.knowledge.view import PlaceReport, RaiderReport, WarlordReport
from command.orders.order import Advance, Charge, Split
from tests.battle.raiders.fields import SOON, entry, far_armies
from tests.general.field import RULES, enemy, friend, view
from tests.small import group

FOOT, HORSE = (
    friend("foot", "spearman", 900, (100, 200)),
    friend("horse", "horseman", 200, (90, 170)),
)
BAGGAGE = PlaceReport("blue baggage", "baggage", (20, 200), 12, "blue", "safe", 0, "deployment")
VILLAGE = PlaceReport("village", "village", (100, 120), 24, None, "held", 0, "seen")


def band(at, count=20, **changes):
    return enemy("raiders 1", "horseman", count, at, side="raiders", **changes)


def raided(groups, enemies=(), threat="near", places=(BAGGAGE,), warlord=None, **changes):
    raiders = RaiderReport(threat, places, warlord)
    return view(groups, enemies, sides=("blue", "red", "raiders"), raiders=raiders, **changes)


def think(rearguard, known):
    """Its orders, and the View that it hands the general."""
    shown = []
    orders = rearguard.think(known, lambda each: shown.append(each) or [])
    return orders, shown[0]


def test_the_threat_is_none_then_near_then_upon_us():
    def threat(at, age=0, **changes):
        bands = [band(at, time=100 - age, **changes)]
        return threat_to((85, 200), [FOOT], [BAGGAGE], bands, 100, RULES)

    assert [threat((x, 200)) for x in (500, 300, 130)] == ["none", "near", "upon us"]
    assert threat((130, 200), age=90) == threat((130, 200), morale="routing") == "none"


def test_the_general_is_shown_no_raiders_and_no_fight_with_them():
    busy = friend("foot", "spearman", 900, (100, 200), activity="fighting")
    far = enemy("foe", "spearman", 500, (400, 200))
    _, shown = think(RaiderGuard(RULES), raided([busy], [band((106, 200)), far]))
    assert [each.name for each in shown.enemies] == ["foe"]
    assert shown.groups[0].activity == "holding"
    near = enemy("foe", "spearman", 500, (106, 200))
    _, shown = think(RaiderGuard(RULES), raided([busy], [band((60, 200)), near]))
    assert shown.groups[0].activity == "fighting"


def test_a_guard_is_posted_at_the_baggage_and_given_back():
    rearguard = RaiderGuard(RULES)
    assert think(rearguard, raided([FOOT], threat="none"))[0] == []
    (order,), _ = think(rearguard, raided([FOOT], [band((20, 60))]))
    assert isinstance(order.action, Split) and 20 < order.action.portion.count <= 180
    guard = friend(order.action.name, "spearman", order.action.portion.count, (100, 210))
    rearguard.memory.details[0].order = None
    (order,), shown = think(rearguard, raided([FOOT, guard], [band((20, 60))], time=36))
    assert order.action == Advance(BAGGAGE.at, run=True) and order.who == (guard.name,)
    assert [each.name for each in shown.groups] == ["foot"]
    orders, shown = think(rearguard, raided([FOOT, guard], threat="none", time=90))
    assert not orders and len(shown.groups) == 2


def test_horse_go_after_the_warlord_before_anything_is_retaken():
    warlord = WarlordReport("at large", (150, 170), 300, (), None, 30, "seen", 30, None)
    few, rearguard = friend("horse", "horseman", 40, (90, 170)), RaiderGuard(RULES)
    for time in (30, 36):
        orders, _ = think(
            rearguard, raided([FOOT, few], places=(VILLAGE,), warlord=warlord, time=time)
        )
    assert [(order.who, order.action) for order in orders] == [(("horse",), Charge((170, 170)))]


def test_it_sends_nobody_against_hopeless_odds_or_out_of_a_fight():
    horde = band(VILLAGE.at, 2000)
    assert think(RaiderGuard(RULES), raided([FOOT, HORSE], [horde], places=(VILLAGE,)))[0] == []
    busy = friend("foot", "spearman", 900, (100, 200), activity="fighting")
    assert think(RaiderGuard(RULES), raided([busy], [band(VILLAGE.at)], places=(VILLAGE,)))[0] == []


@pytest.mark.parametrize("screened", [True, False])
def test_raiders_put_a_general_into_his_battle_phase_only_if_he_is_shown_them(screened):
    battle = far_armies(
        group("foot", "peasant", 150, (200, 100)),
        general="ai",
        rules=SOON | {"raiders.odds_times": 30},
        raiders={"place": [{"kind": "baggage", "side": "blue", "at": [200, 100]}]},
        objective=[{"side": "blue", "kind": "hold", "at": [200, 100]}],
    )
    if not screened:
        ais_of(battle._state)[0].guard = None
    battle.advance(150)
    assert entry(battle)["killed"] + battle.outcome()["sides"]["blue"]["killed"] > 0
    journal = " ".join(words for _, words in battle.generals()["blue"].journal)
    assert ("melee" in journal or "phase engage" in journal) != screened
