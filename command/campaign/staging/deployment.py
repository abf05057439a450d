"""The council before a campaign's battle: the roster's groups, on the battlefield's zone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from command.base.compass import Point
from command.base.errors import InputError
from command.campaign.army.roster import Roster
from command.campaign.army.traits import as_led_by
from command.campaign.staging.battlefield import ENEMY, OWN, Battlefield, box_middle, rules_of
from command.campaign.staging.briefing import scouts_report
from command.campaign.staging.companies import Company, companies
from command.campaign.staging.line_of_battle import line_of_battle
from command.general.behaviour.library import load_behaviours
from command.scenario.council import Council, Decisions, Posting, posting_of
from command.scenario.deployment import group_box, usual_depth
from command.scenario.placing import find_room
from command.scenario.setup import GroupSetup, ScriptedOrder, Setup, SideSetup
from command.scenario.veterans import Veterans, usual_kind

EAST = 2
AUTO_LEVEL = 3  # of the general who stands in for the player


class Deployment(Council):
    """The player's groups on their ground: in the usual line, or as a save has them."""

    def __init__(
        self,
        site: Battlefield,
        roster: Roster,
        saved: Decisions | None = None,
        last: Mapping[str, Posting] | None = None,
    ) -> None:
        """`last` is an `order_of_battle` to take up again, if nothing is `saved`."""
        self.battlefield, self.zone, self.roster = site, site.zone, roster
        self.allowed = not site.kind.ambushed
        self.companies = companies(roster, site.kind)
        groups = [self._bare_group(each, roster) for each in self.companies]
        super().__init__(
            OWN, groups, [site.enemy], [site.zone], site.ground, roster.rules, load_behaviours({})
        )
        self.decisions = saved or Decisions()
        try:
            self._check_room(self.decisions)
        except InputError:  # there are none, or they were made for other groups or ground
            self.decisions = self._fitted(saved.postings if saved else self._recalled(last or {}))
        for name in self._bare:
            for action in self.orders_of(name):
                self._check_order(name, action)

    def usual(self) -> Decisions:
        return self._fitted({})

    def order_of_battle(self) -> dict[str, Posting] | None:
        """How the player has drawn the army up, from the middle of its front, if he has at all."""
        postings = {name: replace(each, plan=()) for name, each in self.decisions.postings.items()}
        if postings == self.usual().postings or self.battlefield.kind.detail:
            return None
        x, y = self._middle_of_front(self.groups)
        return {
            n: replace(each, at=(each.at[0] - x, each.at[1] - y)) for n, each in postings.items()
        }

    def _recalled(self, last: Mapping[str, Posting]) -> dict[str, Posting]:
        if not (last and self.allowed):
            return {}
        x, y = self._middle_of_front([self._group(*each) for each in self.usual().postings.items()])
        return {n: replace(each, at=(each.at[0] + x, each.at[1] + y)) for n, each in last.items()}

    def _middle_of_front(self, groups: Sequence[GroupSetup]) -> Point:
        details = {each.name for each in self.companies if each.detail}
        boxes = [group_box(g, self.rules) for g in groups if g.name not in details] or [self.zone]
        return max(box[2] for box in boxes), box_middle(self.zone)[1]

    def _fitted(self, postings: Mapping[str, Posting]) -> Decisions:
        """Each group as near as there is room to its posting, or else to its usual place."""
        field, placed = self._field(()), {}
        wanted = line_of_battle(self.battlefield, self.companies, self._bare, self.rules)
        wanted = [
            self._group(g.name, postings[g.name]) if g.name in postings else g for g in wanted
        ]
        wanted.sort(key=lambda group: (group.name not in postings, -group.count))
        for group in (find_room(field, group, self.zone, self.rules) for group in wanted):
            field.place_group(OWN, group)
            placed[group.name] = posting_of(group)
        return Decisions({name: placed[name] for name in self._bare})

    def briefing(self) -> str:
        """The enemy's numbers, his captain, and what this battle asks."""
        site, own = self.battlefield, sum(len(each.rows) for each in self.companies)
        parts = scouts_report(site, own, self.rules), site.captain.briefing(), site.kind.question
        return " ".join(filter(None, parts))

    def setup(self, name: str, description: str, auto: bool = False) -> Setup:
        """The battle. With `auto`, a general commands in the player's place."""
        site = self.battlefield
        own = SideSetup(OWN, "ai" if auto else "player", AUTO_LEVEL, self.commander, self.groups)
        details = {each.detail.name: each.name for each in self.companies if each.detail}
        return Setup(
            name=name,
            seed=site.seed,
            duration=site.duration,
            ground=self.ground,
            rules=rules_of(site.kind, self.rules),
            sides=(own, site.enemy),
            description=f"{description}\n\n{self.briefing()}",
            weather=site.kind.weather,
            objectives=tuple(replace(o, group=details.get(o.group or "")) for o in site.objectives),
            script=(ScriptedOrder(0, ENEMY, site.kind.signal),) if site.kind.signal else (),
        )

    def _bare_group(self, company: Company, roster: Roster) -> GroupSetup:
        rules, formation = roster.rules, self.battlefield.kind.formation
        people = as_led_by(roster.people[company.rows], company.lieutenant, rules)
        return GroupSetup(
            name=company.name,
            troops=(company.detail and company.detail.troops) or usual_kind(people, rules),
            count=len(people),
            at=(0, 0),
            facing=EAST,
            depth=usual_depth(formation, len(people)),
            formation=formation,
            initiative=True,
            veterans=Veterans.of(people),
            lieutenant=company.lieutenant.name if company.lieutenant else None,
        )
