"""Who and what a battle lost, gained and taught."""

from dataclasses import dataclass, field

from command.base.words import plural
from command.campaign.captains import Captain
from command.campaign.results.aftermath import Toll
from command.campaign.staging.raiders import Raids

Section = tuple[str, list[str]]

_PLURALS = {"padded": "padded coats", "mail": "mail shirts", "plate": "suits of plate"}


@dataclass(frozen=True)
class Summary:
    """One battle's results. In the terms of `Roster.books`, before - lost + gained = after."""

    type: str
    title: str
    place: str
    won: bool
    closing: str  # the story's words for it
    start: int
    alive: int  # after the stragglers have come in
    enemy: int
    enemy_killed: int
    toll: Toll
    lost: dict[str, int]
    gained: dict[str, int]
    repaired: int  # pieces
    skill: tuple[float, float]  # the army's mean level in its better skill, before and after
    finds: tuple[str, ...] = ()  # sentences, as are the rest
    lieutenants: tuple[str, ...] = ()
    standing: tuple[str, ...] = ()  # what the standing rules did
    raids: Raids = field(default_factory=Raids)
    captain: Captain | None = None  # the enemy's, with what became of him

    def sections(self) -> list[Section]:
        """Headings, each with its sentences, ready to show. Empty ones are left out."""
        toll, (was, now) = self.toll, self.skill
        fates = {"killed": toll.killed, "taken": toll.captured, "gone home": toll.deserted}
        people = [f"{self.start:,} went in, and {self.alive:,} march on."]
        if any(fates.values()):
            people.append(f"Lost: {', '.join(f'{n:,} {fate}' for fate, n in fates.items() if n)}.")
        if toll.wounded:
            people.append(f"{toll.wounded:,} of the living have new wounds.")
        people.append(f"Of {self.enemy:,} enemies, {self.enemy_killed:,} are dead.")
        people += [self.captain.epitaph()] if self.captain else []
        names = sorted((self.gained.keys() | self.lost.keys()) - {"people"})
        change = {name: self.gained.get(name, 0) - self.lost.get(name, 0) for name in names}
        gear = [
            f"{heading}: {listed(some)}."
            for heading, sign in (("Gained", 1), ("Lost", -1))
            if (some := {name: sign * n for name, n in change.items() if sign * n > 0})
        ]
        if self.repaired:
            gear.append(f"Pieces mended on the march: {self.repaired:,}.")
        raids = self.raids
        raiders = [f"{raids.came:,} came, and {raids.killed:,} of them are dead.", *raids.story]
        sections = [
            ("People", people),
            ("Gear", gear),
            ("Raiders", raiders * bool(raids.came)),
            ("Found", list(self.finds)),
            ("Learned", [f"Mean skill went from {was:.2f} to {now:.2f}, of 5."] * bool(self.alive)),
            ("Lieutenants", list(self.lieutenants)),
            ("Standing rules", list(self.standing)),
        ]
        return [section for section in sections if section[1]]


def listed(counts: dict[str, int]) -> str:
    """Counts in words, such as "120 spears, 1 horse", the most numerous first."""
    names = sorted(counts, key=lambda name: (name == "arrows", -counts[name]))
    return ", ".join(
        f"{counts[name]:,} {name if counts[name] == 1 else _PLURALS.get(name, plural(name))}"
        for name in names
    )
