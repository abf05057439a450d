"""A general who lets the enemy tire himself, and then charges on the horn.

command-battle tournament examples/cautious.py:Cautious 1
"""

from math import dist

from command import View

NEAR = 25  # metres between two groups' middles, at which they are about to meet
PATIENCE = 300  # seconds that he waits for the enemy to come
PAUSE = 20  # seconds from the first blows to the horn
AGAIN = 45  # seconds between later calls to charge


class Cautious:
    def __init__(self) -> None:
        self.charge_at: float = PATIENCE
        self.has_charged = False

    def orders(self, view: View) -> list[str]:
        if view.time == 0:
            # Shouts are drowned once the fighting starts, so the plan is given now.
            return ["all: hold", "all: on horn charge"]

        standing = [group for group in view.groups if group.morale in ("steady", "wavering")]
        fighting = any(group.activity == "fighting" for group in standing)
        close = any(dist(g.at, enemy.at) < NEAR for g in standing for enemy in view.enemies)
        if not self.has_charged and (fighting or close):
            self.charge_at = min(self.charge_at, view.time + PAUSE)
        if view.time < self.charge_at:
            return []

        self.charge_at = view.time + AGAIN
        if not self.has_charged:
            self.has_charged = True
            return ["me: sound horn"]
        idle = [group for group in standing if group.activity == "holding"]
        return [f"{group.name}: charge by messenger" for group in idle[: view.messengers]]
