"""What must be true of the raiders' ledger. Each check raises ValueError."""

from command.battle.state.battle_state import BattleState
from command.battle.state.raider_lookup import living, places_of, pressure_of, raider_side
from command.scenario.setup import MOST_ACTIVITY, MOST_PLACES, MOST_RAIDER_SCALE, MOST_SIDES, Setup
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


def check_raiding(state: BattleState) -> None:
    raiding = state.staff.raiding
    if raiding is None or state.setup.raiders is None:
        news = [ride.news for ride in state.staff.rides]
        if raiding or state.setup.raiders or any(each.places or each.warlord for each in news):
            raise ValueError("the setup and the ledger disagree about raiders")
        return
    places, pressure = range(len(places_of(state))), pressure_of(state)
    staff = range(*state.w.blocks[raider_side(state)].item())
    bands = [band.group for band in raiding.bands]
    checks = {
        "rows": 0 <= raiding.used <= raiding.rows == pressure.most()
        and raiding.first_row + 2 * raiding.rows == len(state.w.men),
        "armies": all(
            len(each) == len(state.armies) for each in (raiding.due, raiding.tally, raiding.kills)
        ),
        "places": len(raiding.places) == len(places)
        and all(index in places for ride in state.staff.rides for index in ride.news.places),
        "bands": bands == [group.id for group in state.groups_of(raider_side(state))]
        and all(b.target in state.armies and b.place in (None, *places) for b in raiding.bands),
        "warlords": all(
            each.row in staff and each.horde in bands and each.captor in (None, *state.armies)
            for each in raiding.warlords
        ),
    }
    for what, holds in checks.items():
        if not holds:
            raise ValueError(f"the raiders' {what} are wrong")
    if living(state) > pressure.cap(state.time):
        raise ValueError("the raiders are over their cap")
