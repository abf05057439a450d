"""The Campaign: one army's march, from the first battle to the castle.

    campaign = Campaign.begin(seed, difficulty)
    while not campaign.over:
        campaign.choose(campaign.choices()[0])      # the world map
        campaign.deployment.place("left", (90, 60))
        battle = Battle(campaign.setup())           # ... which is then fought
        summary = campaign.conclude(battle)
        campaign.roster = ...                       # assignment

`command.campaign.storage.saves` writes and reads one at any of these points.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from command.base.dice import draw
from command.base.errors import InputError
from command.battle.battle import Battle
from command.campaign import worldmap
from command.campaign.army.lieutenants import fill_posts
from command.campaign.army.recruiting import fill_quivers, first_roster
from command.campaign.army.roster import Roster
from command.campaign.army.upkeep import stock
from command.campaign.assignment import apply_standing
from command.campaign.captains import Captain, next_captain
from command.campaign.results.settlement import settle
from command.campaign.results.summary import Summary
from command.campaign.scale import campaign_rules, heads
from command.campaign.staging.battle_types import BattleType, battle_type, drawn_types
from command.campaign.staging.battlefield import ENEMY, OWN, make_battlefield
from command.campaign.staging.deployment import Deployment
from command.campaign.staging.enemy import (
    DIFFICULTIES,
    USUAL_DIFFICULTY,
    Strength,
    forces,
    strength,
)
from command.campaign.staging.raiders import activity_at, with_places, with_raiders
from command.campaign.story import data, tell
from command.campaign.worldmap import CASTLE, Hint, Site, World
from command.rules.rules import Rules
from command.scenario.council import Decisions, Posting
from command.scenario.files.tables import LARGEST_SEED
from command.scenario.setup import Setup

FORMAT = 1  # of `result`

Phase = Literal["opening", "deployment", "summary", "assignment", "map", "over"]
Ending = Literal["victory", "repulsed", "fallen", "ruin"]


@dataclass
class Campaign:
    seed: int
    difficulty: int
    roster: Roster  # assign a new one at any time before `choose`
    world: World
    standing: tuple[str, ...] = ()  # assignments that are applied again after each battle
    # Where to resume. `choose` sets "deployment" and `conclude` "summary"; screens set the rest.
    phase: Phase = "opening"
    summaries: tuple[Summary, ...] = ()  # of the battles so far
    ending: Ending | None = None
    chosen: int | None = None  # the site of the battle in hand
    order_of_battle: dict[str, Posting] = field(default_factory=dict)  # as he last drew it up
    _deployment: Deployment | None = field(default=None, compare=False, repr=False)

    @classmethod
    def begin(
        cls,
        seed: int,
        difficulty: int = USUAL_DIFFICULTY,
        overrides: Mapping[str, Any] | None = None,
    ) -> "Campaign":
        """A new campaign. `overrides` change the rules, as a scenario's [rules] table does."""
        if difficulty not in DIFFICULTIES:
            raise InputError(f"{difficulty!r} is out of range", "difficulty", "Give 1 to 5.")
        if not 0 <= seed <= LARGEST_SEED:
            raise InputError("it is out of range", "seed", f"Give 0 to {LARGEST_SEED:,}.")
        rules = campaign_rules(overrides)
        world = worldmap.make_world(seed, {n: t.map for n, t in drawn_types().items()}, rules)
        for site in world.sites:  # so that a mistake in the rules shows now, not in mid-march
            stock(site.spoils.gear, rules)
        return cls(seed, difficulty, first_roster(seed, rules), world)

    @property
    def rules(self) -> Rules:
        return self.roster.rules

    @property
    def stage(self) -> int:
        """How many battles have been fought: 0 at the opening, 9 at the castle."""
        return len(self.summaries)

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def won(self) -> bool:
        return self.ending == "victory"

    def choices(self) -> list[Site]:
        """Where the next battle may be: one site for the first and the last, else two or three."""
        return [] if self.over else worldmap.choices(self.world)

    def hint(self, site: Site) -> Hint:
        """What the world map tells of a site. An ambush passes for something else."""
        seems = replace(site, type=battle_type(site.type).passes_for or site.type)
        kind, rules = battle_type(seems.type), self.rules
        enemy = forces(battle_type(site.type), self.enemy_at(site), rules)
        told = worldmap.hint(self.world, seems, enemy, rules.campaign.scale_share)
        chance = (
            rules.campaign.warning_chance if seems != site else rules.campaign.false_alarm_chance
        )
        uneasy = kind.name in {each.passes_for for each in drawn_types().values()}
        if uneasy and draw(self.seed, "scouts", site.id) % 1000 < 1000 * chance:
            told = replace(told, ground=f"{told.ground}. {data('story')['uneasy']}")
        return replace(told, title=kind.title, task=kind.task)

    @property
    def captain(self) -> Captain:
        """Who leads the enemy in the next battle, or in the one in hand."""
        return next_captain(self.seed, [each.captain for each in self.summaries], self.rules)

    def enemy_at(self, site: Site) -> Strength:
        return strength(battle_type(site.type), self.stage, self.difficulty, site.depth, self.rules)

    def choose(self, site: Site | int, saved: Decisions | None = None) -> list[str]:
        """Starts the battle at a site, filling quivers and empty posts. Returns news of the
        posts."""
        index = site if isinstance(site, int) else site.id
        if index not in [choice.id for choice in self.choices()]:
            raise InputError("no road leads there from here")
        site = self.world.sites[index]
        roster, news = fill_posts(fill_quivers(self.roster.tidied()), self.seed, site.name)
        seed = draw(self.seed, "battle", index)
        kind, power = battle_type(site.type), self.enemy_at(site)
        ground = make_battlefield(kind, power, self.captain, seed, self.rules)
        if activity_at(self.difficulty, self.stage, self.rules):
            ground = with_places(ground, site.spoils, self.rules)
        self._deployment = Deployment(ground, roster, saved, self.order_of_battle)
        self.roster, self.chosen, self.phase = roster, index, "deployment"
        return news

    @property
    def deployment(self) -> Deployment:
        """The chosen battle's ground, and the army on it."""
        if self._deployment is None:
            raise InputError("no battle has been chosen", remedy="Choose a site on the map.")
        return self._deployment

    @property
    def kind(self) -> BattleType:
        """The chosen battle's type, which has its `title` and its `task`."""
        return self.deployment.battlefield.kind

    @property
    def site(self) -> Site:
        """The site of the battle in hand, or else of the last one."""
        return self.world.here if self.chosen is None else self.world.sites[self.chosen]

    def setup(self, auto: bool = False) -> Setup:
        """The chosen battle as now deployed. With `auto`, a general fights it for the player."""
        name = f"{self.kind.title}: {self.site.name}"
        setup = self.deployment.setup(name, self.introduction(), auto)
        tally = self.summaries[-1].raids.tally if self.summaries else 0
        battlefield = self.deployment.battlefield
        return with_raiders(setup, battlefield, self.difficulty, self.stage, tally)

    def conclude(self, battle: Battle) -> Summary:
        """Takes the army out of its battle, and marches on. One that is not over is given up."""
        if battle.setup.seed != self.deployment.battlefield.seed:
            raise InputError("this is not the campaign's battle")
        outcome, kind, site = battle.outcome(), self.kind, self.site
        fallen = outcome["sides"][OWN]["commander"] == "dead"
        won = outcome["winner"] == OWN and not fallen
        world = worldmap.march(self.world, site, won, self.rules)
        gave_up = [world.sites[index] for index in world.gave_up]
        roster, summary = settle(self.roster, battle, kind, site, won, gave_up, self.seed)
        closing, captain = self._tell(kind.won if won else kind.lost), self.captain
        summary = replace(
            summary, closing=closing, captain=captain.after(outcome, ENEMY, site.name)
        )
        self.order_of_battle = self.deployment.order_of_battle() or self.order_of_battle
        if fallen:
            self.ending, summary = "fallen", replace(summary, closing="")
        elif kind.name == CASTLE:
            self.ending = "victory" if won else "repulsed"
        elif len(roster) < max(1, heads(self.rules.campaign.ruin, self.rules)):
            self.ending = "ruin"
        elif self.standing:
            roster, notes = apply_standing(roster, self.standing)
            summary = replace(summary, standing=tuple(notes))
        self.roster, self.world, self.summaries = roster, world, (*self.summaries, summary)
        self.phase, self.chosen, self._deployment = "summary", None, None
        return summary

    def opening(self) -> str:
        """How the story begins. Here and below, a blank line ends a paragraph."""
        return self._tell(data("story")["opening"])

    def introduction(self) -> str:
        """The story's words before the chosen battle."""
        return self._tell(self.kind.introduction)

    def epilogue(self) -> str:
        """How the story ends, once it has."""
        return self._tell(data("story")["endings"][self.ending]) if self.ending else ""

    def result(self) -> dict[str, Any]:
        """What `campaign --auto --json` prints."""
        keys = ("type", "won", "start", "alive", "enemy")
        return {
            "format": FORMAT,
            "seed": self.seed,
            "difficulty": self.difficulty,
            "won": self.won,
            "ending": self.ending,
            "battles": [
                {key: getattr(summary, key) for key in keys} | {"raiders": summary.raids.came}
                for summary in self.summaries
            ],
        }

    def _tell(self, text: str) -> str:
        return tell(
            text,
            self.seed,
            captain=self.captain.title,
            place=self.site.name,
            castle=next(site.name for site in self.world.sites if site.role == "castle"),
            start=f"{heads(self.rules.campaign.people, self.rules):,}",
            alive=f"{len(self.roster):,}",
        )
