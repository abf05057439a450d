"""The council before a campaign's battle: the roster's groups, on the battlefield's zone."""

from dataclasses import replace

from command.base.errors import InputError
from command.campaign.army.roster import Roster
from command.campaign.army.traits import as_led_by
from command.campaign.staging.battlefield import ENEMY, OWN, Battlefield, rules_of
from command.campaign.staging.companies import Company, companies
from command.campaign.staging.line_of_battle import line_of_battle
from command.campaign.staging.placing import find_room
from command.general.behaviour.library import load_behaviours
from command.general.characters import REPUTATIONS
from command.scenario.council import Council, Decisions, Posting
from command.scenario.deployment import usual_depth
from command.scenario.setup import GroupSetup, ScriptedOrder, Setup, SideSetup
from command.scenario.veterans import Veterans, usual_kind

EAST = 2
AUTO_LEVEL = 3  # of the general who stands in for the player


class Deployment(Council):
    """The player's groups on their ground: in the usual line, or as a save has them."""

    def __init__(self, site: Battlefield, roster: Roster, saved: Decisions | None = None) -> None:
        self.battlefield, self.zone = site, site.zone
        self.allowed = not site.kind.ambushed
        self.companies = companies(roster, site.kind)
        groups = [self._bare_group(each, roster) for each in self.companies]
        super().__init__(
            OWN, groups, [site.enemy], [site.zone], site.ground, roster.rules, load_behaviours({})
        )
        self.decisions = saved or Decisions()
        try:
            self._check_room(self.decisions)
        except InputError:  # there are none, or they were made for other groups
            self.reset()
        for name in self._bare:
            for action in self.orders_of(name):
                self._check_order(name, action)

    def usual(self) -> Decisions:
        field, postings = self._field(()), {}
        wanted = line_of_battle(self.battlefield, self.companies, self._bare, self.rules)
        wanted.sort(key=lambda group: -group.count)
        for group in (find_room(field, group, self.zone, self.rules) for group in wanted):
            field.place_group(OWN, group)
            postings[group.name] = Posting(group.at, group.facing, group.formation, group.depth)
        return Decisions({name: postings[name] for name in self._bare})

    def setup(self, name: str, description: str, auto: bool = False) -> Setup:
        """The battle. With `auto`, a general commands in the player's place."""
        site = self.battlefield
        own = SideSetup(OWN, "ai" if auto else "player", AUTO_LEVEL, self.commander, self.groups)
        details = {each.detail.name: each.name for each in self.companies if each.detail}
        reputation = REPUTATIONS.get(site.enemy.character, "") * (site.enemy.general == "ai")
        return Setup(
            name=name,
            seed=site.seed,
            duration=site.duration,
            ground=self.ground,
            rules=rules_of(site.kind, self.rules),
            sides=(own, site.enemy),
            description=f"{description} {reputation}".strip(),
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
