"""Takes the army back out of a battle: who returns, with what, and what is picked off the field."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from command.base.dice import draws
from command.battle.judging.survivors import Fate, Survivors
from command.campaign.army.lieutenants import after_leading, promote
from command.campaign.army.recruiting import as_people
from command.campaign.army.roster import (
    ARMOUR,
    MOUNT,
    SHIELD,
    SIDEARM,
    SLOTS,
    WEAPON,
    Lieutenant,
    People,
    Pieces,
    Roster,
    pieces_of,
)
from command.campaign.army.traits import MASTERY, has
from command.campaign.staging.companies import Company
from command.rules.missiles import shot_weapons
from command.scenario.deployment import middle_man
from command.scenario.setup import Setup

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Toll:
    killed: int
    captured: int
    deserted: int  # ran and did not come back, or lost heart
    wounded: int  # survivors with new wounds


class Aftermath:
    """What a battle did to the player's people. They are its first rows, company by company."""

    def __init__(
        self, roster: Roster, companies: list[Company], setup: Setup, field: Survivors, won: bool
    ) -> None:
        self._roster, self._companies, self._setup = roster, companies, setup
        self._field, self._won, self._rules = field, won, roster.rules
        self._rows = np.concatenate([company.rows for company in companies])
        self._before = roster.people[self._rows]
        self._fates = field.fates[: len(self._rows)]
        self._ran = self._fates == Fate.RAN
        escapes = self._chance(len(self._rows), self._rules.aftermath.escape_share, "escape")
        freed = (self._fates == Fate.SURRENDERED) & (escapes | won)
        self._back = (self._fates == Fate.STOOD) | freed | (self._ran & self._would_return())
        if not won:
            self._back &= ~self._chance(len(freed), self._rules.aftermath.lost_heart_share, "heart")
        threw = self._chance(len(field.fates), self._rules.aftermath.thrown_share, "thrown")
        driven_off = won & (field.sides != 0) & (field.fates == Fate.STOOD)
        self._threw = threw & ((field.fates == Fate.RAN) | driven_off)

    def toll(self) -> Toll:
        hurt = self._field.people["wounds"][: len(self._rows)] > self._before["wounds"]
        return Toll(
            killed=int((self._fates == Fate.DEAD).sum()),
            captured=int(((self._fates == Fate.SURRENDERED) & ~self._back).sum()),
            deserted=int(((self._fates <= Fate.RAN) & ~self._back).sum()),
            wounded=int((hurt & self._back).sum()),
        )

    def roster(self, plundered: float = 0) -> Roster:
        """Those who come back, in their old order and groups, as the battle has left them.

        `plundered` is the share of the baggage that raiders have had.
        """
        people, now = self._before.copy(), self._field.people[: len(self._rows)]
        for name in ("arrows", "wounds", "item", "condition"):
            people[name] = now[name]
        if not self._won:
            _strip(people, self._threw[: len(people)], (WEAPON, SHIELD))
            _strip(people, self._fates == Fate.SURRENDERED, range(SLOTS))
            people["arrows"][self._fates == Fate.SURRENDERED] = 0
        self._learn(people, now)
        in_order = np.argsort(self._rows)
        old, left_behind = self._roster, 0 if self._won else self._rules.aftermath.baggage_share
        left_behind += (1 - left_behind) * plundered
        return replace(
            old,
            people=people[in_order][self._back[in_order]],
            spare=old.spare[~self._chance(len(old.spare), left_behind, "baggage")],
            arrows=round(old.arrows * (1 - left_behind)),
        )

    def salvage(self, hurried: bool, plundered: float = 0) -> tuple[Pieces, int]:
        """The gear, mounts and arrows that the winner gathers. The loser gets none."""
        field, table = self._field, self._rules.aftermath
        share = (table.hurried_share if hurried else table.salvage_share) * self._won
        share *= 1 - plundered
        gone = np.ones(len(field.fates), bool)
        gone[: len(self._back)] = ~self._back
        lying = as_people(field.people[gone & (field.fates >= Fate.SURRENDERED)])
        lying = np.concatenate([lying, as_people(field.litter)])
        thrown = field.people[gone & self._threw]
        thrown["item"][:, [SIDEARM, ARMOUR, MOUNT]] = 0
        found = np.concatenate([pieces_of(lying), pieces_of(thrown)])
        arrows = int(lying["arrows"].sum()) + field.arrows_shot * table.arrows_share
        return found[self._chance(len(found), share, "salvage")], int(arrows * share)

    def lieutenants(self, place: str, seed: int) -> tuple[tuple[Lieutenant, ...], list[str]]:
        """Those who are left and those who have risen, and the news of them."""
        kept = {each.name: each for each in self._roster.lieutenants}
        news, start = [], 0
        for company, group in zip(self._companies, self._setup.sides[0].groups, strict=True):
            rows, old = range(start, start + group.count), company.lieutenant
            start = rows.stop
            if old is None:
                continue
            if self._back[row := rows[middle_man(group, self._rules)]]:
                losses, ran = 1 - self._back[rows].mean(), self._ran[rows].mean()
                kept[old.name], word = after_leading(old, place, losses, ran, seed, self._rules)
                news += [word] if word else []
                continue
            end = {Fate.DEAD: "was killed", Fate.SURRENDERED: "was taken"}
            news.append(f"{old.name} {end.get(self._fates[row], 'has gone home')}.")
            heirs = (n for r, n in self._field.leaders.items() if r in rows and self._back[r])
            if first_name := next((name for name in heirs if name != old.name), None):
                occasion = f"Took over {old.group} from {old.name} at {place}."
                heir = promote(kept, seed, occasion, self._rules, first_name)
                kept[heir.name] = replace(heir, group=old.group)
                news.append(f"{heir.name} took over {old.group} in the fight, and keeps it.")
            del kept[old.name]
        return tuple(kept.values()), news

    def _chance(self, count: int, share: float | np.ndarray, purpose: str) -> Mask:
        return draws(count, self._setup.seed, purpose) % 1000 < np.multiply(share, 1000)

    def _led_by(self, trait: str) -> Mask:
        led = [has(company.lieutenant, trait) for company in self._companies]
        return np.repeat(led, [len(company.rows) for company in self._companies])

    def _would_return(self) -> Mask:
        table = self._rules.aftermath
        share = table.won_return_share if self._won else table.lost_return_share
        fetched = (1 - share) * self._rules.traits.shepherd_share * self._led_by("shepherd")
        return self._chance(len(self._rows), share + fetched, "return")

    def _learn(self, people: People, now: NDArray[np.void]) -> None:
        """Adds the skill gained in the fight, and the skill and courage gained by being there."""
        table, groups = self._rules.aftermath, self._setup.sides[0].groups
        began = np.concatenate([group.veterans.people for group in groups if group.veterans])
        dead = (self._field.fates == Fate.DEAD).sum()
        severity = min(1, dead / max(1, table.blooding_share * len(people)))
        lesson = severity * table.lesson * np.where(self._ran, table.ran_lesson_share, 1)
        lesson = lesson * np.where(self._led_by("teacher"), self._rules.traits.teacher_times, 1)
        shot = shot_weapons(self._rules)[began["item"][:, WEAPON]]
        for skill, used in (("melee", ~shot), ("missile", shot)):
            gain = now[skill] - began[skill] + (lesson * used).astype(int)
            people[skill] = np.minimum(people[skill] + gain, MASTERY)
        room = np.maximum(0, round(table.most_courage_share * 1000) - people["courage"].astype(int))
        hardening = round(severity * (table.won_courage if self._won else table.lost_courage))
        people["courage"] += np.minimum(room, hardening).astype(np.int16)
        people["battles"] += 1


def _strip(people: NDArray[np.void], who: Mask, slots: Iterable[int]) -> None:
    for slot in slots:
        people["item"][who, slot] = people["condition"][who, slot] = 0
