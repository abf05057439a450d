"""What must be true of the raiders' ledger. Each check raises ValueError."""

from command.battle.raiders.field import living, places_of, pressure_of
from command.battle.setup import MOST_ACTIVITY, MOST_PLACES, MOST_RAIDER_SCALE, MOST_SIDES, Setup
from command.battle.theatre import Theatre
from command.terrain.glyphs import LARGEST_SIDE


def check_raider_setup(setup: Setup) -> None:
    if (raiders := setup.raiders) is None:
        return
    sound = (
        len(setup.side_names) <= MOST_SIDES
        and 0 <= raiders.activity <= MOST_ACTIVITY
        and 0 <= raiders.scale <= MOST_RAIDER_SCALE
        and 0 < raiders.lengths <= 1
        and raiders.stage >= 0
        and len(raiders.places) <= MOST_PLACES
        and all(
            0 <= place.at[0] < setup.ground.width
            and 0 <= place.at[1] < setup.ground.height
            and 0 <= place.radius <= 2 * LARGEST_SIDE
            for place in raiders.places
        )
    )
    if not sound:
        raise ValueError("the raiders' setup is out of range")


def check_raiding(t: Theatre) -> None:
    raiding = t.ledger.raiding
    if raiding is None or t.setup.raiders is None:
        news = [ride.news for ride in t.ledger.rides]
        if raiding or t.setup.raiders or any(each.places or each.warlord for each in news):
            raise ValueError("the setup and the ledger disagree about raiders")
        return
    places, pressure = range(len(places_of(t))), pressure_of(t)
    staff = range(*t.w.blocks[t.armies].item())
    bands = [band.group for band in raiding.bands]
    checks = {
        "rows": 0 <= raiding.used <= raiding.rows == pressure.most()
        and raiding.first_row + 2 * raiding.rows == len(t.w.men),
        "armies": all(
            len(each) == t.armies for each in (raiding.due, raiding.tally, raiding.kills)
        ),
        "places": len(raiding.places) == len(places)
        and all(index in places for ride in t.ledger.rides for index in ride.news.places),
        "bands": bands == [group.id for group in t.groups_of(t.armies)]
        and all(b.target in range(t.armies) and b.place in (None, *places) for b in raiding.bands),
        "warlords": all(
            each.row in staff and each.horde in bands and each.captor in (None, *range(t.armies))
            for each in raiding.warlords
        ),
    }
    for what, holds in checks.items():
        if not holds:
            raise ValueError(f"the raiders' {what} are wrong")
    if living(t) > pressure.cap(t.time):
        raise ValueError("the raiders are over their cap")
