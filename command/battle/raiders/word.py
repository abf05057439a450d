"""How word of what raiders have done sets out: as smoke, or by rider."""

from command.base.compass import distance
from command.battle import riders
from command.battle.ledger import News
from command.battle.raiders import tidings
from command.battle.raiders.field import places_of, raiding_of
from command.battle.raiders.records import Warlord
from command.battle.theatre import Theatre


def raise_alarm(t: Theatre, index: int) -> None:
    """A fire is seen from afar, and somebody gets away from an army's own baggage or camp."""
    place, burnt = places_of(t)[index], raiding_of(t).places[index].state == "burnt"
    smoke = int(t.w.now["sight"]) * t.rules.places.smoke_times * burnt
    for army, side in enumerate(t.setup.sides):
        commander = t.commander(army)
        if t.is_on_field(commander) and distance(t.place(commander), place.at) <= smoke:
            tidings.learn_of_place(t, army, index, tidings.place_report(t, index, "seen"))
        elif place.side == side.name:
            news = News(places={index: tidings.place_report(t, index, "messenger")})
            riders.send_rider(t, army, place.at, side.commander, news)


def spread_his_end(t: Theatre, warlord: Warlord) -> None:
    """Commanders who see it know at once. For the others, a group that saw it sends a rider."""
    here = t.place(warlord.row)
    for army in range(t.armies):
        groups = [group for group in t.groups_of(army) if t.is_on_field(group.leader)]
        warlord.witnesses += [g.id for g in groups if tidings.is_in_sight(t, g.leader, here)]
        if tidings.is_in_sight(t, t.commander(army), here):
            tidings.learn_of_warlord(t, army, tidings.warlord_report(t, warlord, "seen"))
        elif witness := next((group for group in groups if group.id in warlord.witnesses), None):
            news = News(warlord=tidings.warlord_report(t, warlord, "messenger"))
            riders.send_galloper(t, witness, news)
