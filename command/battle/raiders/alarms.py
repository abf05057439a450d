"""How word of what raiders have done sets out: as smoke, or by rider."""

from command.base.compass import distance
from command.battle.belief import raider_news
from command.battle.messages import riders
from command.battle.state.battle_state import BattleState
from command.battle.state.raid_state import Warlord
from command.battle.state.raider_lookup import places_of, raiding_of
from command.battle.state.staff_state import News


def raise_alarm(state: BattleState, index: int) -> None:
    """A fire is seen from afar, and somebody gets away from an army's own baggage or camp."""
    place, burnt = places_of(state)[index], raiding_of(state).places[index].state == "burnt"
    smoke = int(state.w.now["sight"]) * state.rules.places.smoke_times * burnt
    for army, side in enumerate(state.setup.sides):
        commander = state.commander(army)
        if state.is_on_field(commander) and distance(state.place(commander), place.at) <= smoke:
            raider_news.learn_of_place(
                state, army, index, raider_news.place_report(state, index, "seen")
            )
        elif place.side == side.name:
            news = News(places={index: raider_news.place_report(state, index, "messenger")})
            riders.send_rider(state, army, place.at, side.commander, news)


def spread_his_end(state: BattleState, warlord: Warlord) -> None:
    """Commanders who see it know at once. For the others, a group that saw it sends a rider."""
    here = state.place(warlord.row)
    for army in state.armies:
        groups = [group for group in state.groups_of(army) if state.is_on_field(group.leader)]
        warlord.witnesses += [
            g.id for g in groups if raider_news.is_in_sight(state, g.leader, here)
        ]
        if raider_news.is_in_sight(state, state.commander(army), here):
            raider_news.learn_of_warlord(
                state, army, raider_news.warlord_report(state, warlord, "seen")
            )
        elif witness := next((group for group in groups if group.id in warlord.witnesses), None):
            news = News(warlord=raider_news.warlord_report(state, warlord, "messenger"))
            riders.send_galloper(state, witness, news)
