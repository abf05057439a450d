"""Placing and briefing the groups before a battle. A change that is refused changes nothing."""

from dataclasses import dataclass, field, replace

from command.base.compass import Point
from command.base.errors import InputError, suggest
from command.campaign.army.roster import Roster
from command.campaign.army.traits import as_led_by
from command.campaign.staging.battlefield import ENEMY, OWN, Battlefield, rules_of
from command.campaign.staging.companies import Company, companies
from command.campaign.staging.line_of_battle import line_of_battle
from command.campaign.staging.placing import find_room, is_inside
from command.general.behaviour.library import AUTO, load_behaviours
from command.orders import order as orders
from command.orders.grammar import parse_order
from command.orders.names import fold
from command.orders.sentence import sentence
from command.scenario.deployment import Field, check_on_map, group_box, post_behind, usual_depth
from command.scenario.files.sentences import spelling_of
from command.scenario.setup import GroupSetup, ScriptedOrder, Setup, SideSetup
from command.scenario.veterans import Veterans, usual_kind

EAST = 2
AUTO_LEVEL = 3  # of the general who stands in for the player
_FIRST_ORDERS = (orders.Advance, orders.Charge, orders.Hold, orders.Withdraw, orders.Shoot)


@dataclass(frozen=True)
class Posting:
    """Where one group stands, and what it has been told."""

    at: Point
    facing: int
    formation: orders.Formation
    depth: int
    behaviour: str | None = None
    on_horn: str | None = None
    first_order: str | None = None  # the commander shouts it as the battle begins


@dataclass
class Plan:
    """All that the player has decided. It is saved with the campaign."""

    postings: dict[str, Posting] = field(default_factory=dict)
    commander: Point | None = None  # None: behind the middle of the army


class Deployment:
    """The player's groups on their ground: in the usual line, or as a saved plan has them."""

    def __init__(self, battlefield: Battlefield, roster: Roster, plan: Plan | None = None) -> None:
        self.battlefield, self.rules = battlefield, roster.rules
        self.ground, self.zone = battlefield.ground, battlefield.zone
        self.companies = companies(roster, battlefield.kind)
        self._bare = {each.name: self._bare_group(each, roster) for each in self.companies}
        self.plan = plan or Plan()
        try:
            self._check(self.plan)
        except InputError:  # there is none, or it was made for other groups
            self.reset()

    @property
    def allowed(self) -> bool:
        """False when ambushed: the army fights as it was marching."""
        return not self.battlefield.kind.ambushed

    @property
    def groups(self) -> tuple[GroupSetup, ...]:
        """The groups as they now stand. `scenario.deployment.group_tiles` gives each one's
        tiles."""
        return tuple(self._group(name, posting) for name, posting in self.plan.postings.items())

    @property
    def commander(self) -> Point:
        if self.plan.commander:
            return self.plan.commander
        behind = post_behind(self.groups, self.rules, self.zone)
        return self._field(self.groups).free_tile_near(behind)

    def place(
        self,
        group: str,
        at: Point | None = None,
        facing: int | None = None,
        formation: orders.Formation | None = None,
        depth: int | None = None,
    ) -> None:
        """Moves, turns or re-forms a group. All of it must stand in the zone, on free ground."""
        name = self._name(group)
        old, count = self.plan.postings[name], self._bare[name].count
        if depth is None and formation not in (None, old.formation):
            depth = usual_depth(formation or old.formation, count)
        new = replace(
            old,
            at=at or old.at,
            facing=old.facing if facing is None else facing % 8,
            formation=formation or old.formation,
            depth=old.depth if depth is None else min(max(depth, 1), count),
        )
        self._change({name: new})

    def place_commander(self, at: Point) -> None:
        self._refuse_if_ambushed()
        self._require_in_zone("you", (*at, *at))
        self._field(self.groups).place_commander(OWN, at)
        self.plan = replace(self.plan, commander=at)

    def brief(self, say: str) -> None:
        """Takes an order, as it would be typed in battle.

        `face` and `form` are done at once. `act as` and `on horn` are known to the group from the
        start. An order to move or shoot is shouted as the battle begins.
        """
        order = parse_order(say)
        names = list(self._bare) if order.who == (orders.ALL,) else map(self._name, order.who)
        self._change({name: self._briefed(name, order) for name in names})

    def unbrief(self, group: str) -> None:
        name = self._name(group)
        bare = replace(self.plan.postings[name], behaviour=None, on_horn=None, first_order=None)
        self._change({name: bare})

    def reset(self) -> None:
        """Goes back to the usual line of battle."""
        field, postings = self._field(()), {}
        wanted = line_of_battle(self.battlefield, self.companies, self._bare, self.rules)
        wanted.sort(key=lambda group: -group.count)
        for group in (find_room(field, group, self.zone, self.rules) for group in wanted):
            field.place_group(OWN, group)
            postings[group.name] = Posting(group.at, group.facing, group.formation, group.depth)
        self.plan = Plan({name: postings[name] for name in self._bare})

    def setup(self, name: str, description: str, auto: bool = False) -> Setup:
        """The battle. With `auto`, a general commands in the player's place."""
        site, postings = self.battlefield, self.plan.postings.values()
        own = SideSetup(OWN, "ai" if auto else "player", AUTO_LEVEL, self.commander, self.groups)
        details = {each.detail.name: each.name for each in self.companies if each.detail}
        script = [ScriptedOrder(0, OWN, each.first_order) for each in postings if each.first_order]
        script += [ScriptedOrder(0, ENEMY, site.kind.signal)] if site.kind.signal else []
        return Setup(
            name=name,
            seed=site.seed,
            duration=site.duration,
            ground=self.ground,
            rules=rules_of(site.kind, self.rules),
            sides=(own, site.enemy),
            description=description,
            weather=site.kind.weather,
            objectives=tuple(replace(o, group=details.get(o.group or "")) for o in site.objectives),
            script=tuple(script),
        )

    def _bare_group(self, company: Company, roster: Roster) -> GroupSetup:
        people = as_led_by(roster.people[company.rows], company.lieutenant, self.rules)
        formation = self.battlefield.kind.formation
        return GroupSetup(
            name=company.name,
            troops=(company.detail and company.detail.troops) or usual_kind(people, self.rules),
            count=len(people),
            at=(0, 0),
            facing=EAST,
            depth=usual_depth(formation, len(people)),
            formation=formation,
            initiative=True,
            veterans=Veterans.of(people),
            lieutenant=company.lieutenant.name if company.lieutenant else None,
        )

    def _group(self, name: str, posting: Posting) -> GroupSetup:
        kept = {
            key: value
            for key, value in vars(posting).items()
            if key not in ("first_order", "on_horn")
        }
        signal = [f"on horn{posting.on_horn.partition(':')[2]}"] if posting.on_horn else []
        return replace(self._bare[name], plan=tuple(signal), **kept)

    def _briefed(self, name: str, order: orders.Order) -> Posting:
        posting, action = self.plan.postings[name], order.action
        told = action.then if isinstance(action, orders.OnHorn) else action
        if isinstance(place := getattr(told, "to", None), tuple):
            check_on_map(place, self.ground)
        if isinstance(action, orders.Face):
            return replace(posting, facing=action.direction)
        if isinstance(action, orders.Form):
            depth = usual_depth(action.formation, self._bare[name].count)
            return replace(posting, formation=action.formation, depth=depth)
        if isinstance(action, orders.ActAs):
            if action.behaviour not in (known := [AUTO, *load_behaviours({})]):
                cause = f"there is no behaviour called '{action.behaviour}'"
                raise InputError(cause, remedy=suggest(action.behaviour, known))
            return replace(posting, behaviour=action.behaviour)
        if isinstance(action, orders.OnHorn) and not isinstance(told, orders.Attack):
            return replace(posting, on_horn=sentence(orders.Order((orders.ALL,), told)))
        if isinstance(action, _FIRST_ORDERS):
            return replace(posting, first_order=sentence(replace(order, who=(fold(name),))))
        remedy = "Brief a group to face, form, move, shoot, 'act as' or 'on horn'."
        raise InputError("that order must wait for the battle", remedy=remedy)

    def _change(self, postings: dict[str, Posting]) -> None:
        self._refuse_if_ambushed()
        for name, posting in postings.items():
            old, new = (
                group_box(self._group(name, each), self.rules)
                for each in (self.plan.postings[name], posting)
            )
            if new != old:
                self._require_in_zone(f"'{name}'", new)
        plan = replace(self.plan, postings=self.plan.postings | postings)
        self._check(plan, last=tuple(postings))
        self.plan = plan

    def _check(self, plan: Plan, last: tuple[str, ...] = ()) -> None:
        """Refuses a plan that does not fit. The `last` groups are placed last, to take the
        blame."""
        if list(plan.postings) != list(self._bare):
            raise InputError("the plan is for other groups")
        names = sorted(plan.postings, key=lambda name: name in last)
        field = self._field(tuple(self._group(name, plan.postings[name]) for name in names))
        if plan.commander:
            field.place_commander(OWN, plan.commander)

    def _field(self, groups: tuple[GroupSetup, ...]) -> Field:
        field, enemy = Field(self.ground, self.rules), self.battlefield.enemy
        for group in enemy.groups:
            field.place_group(ENEMY, group)
        field.place_commander(ENEMY, enemy.commander)
        for group in groups:
            field.place_group(OWN, group)
        return field

    def _require_in_zone(self, who: str, box: tuple[int, int, int, int]) -> None:
        if not is_inside(box, self.zone):
            remedy = "Keep within {},{} to {},{}.".format(*self.zone)
            raise InputError(f"{who} would stand outside your ground", remedy=remedy)

    def _refuse_if_ambushed(self) -> None:
        if not self.allowed:
            raise InputError("you are ambushed, and there is no time to deploy")

    def _name(self, group: str) -> str:
        return spelling_of("group", group, self._bare)
