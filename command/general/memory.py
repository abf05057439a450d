"""All that a general carries from one think to the next. It goes into saves."""

from dataclasses import dataclass, field
from typing import Literal

from command.base.compass import Point
from command.general.characters import Character
from command.knowledge.view import Sighting
from command.orders.order import Action, Planned

# "fight" frees a group from the plan: from then on its targets are chosen as the battle goes.
Verb = Literal[
    "march", "hold", "attack", "charge", "withdraw", "skirmish", "rally", "relieve", "fight", "plan"
]


@dataclass(frozen=True)
class Step:
    """One thing for one group to do, once its cue (a key of cues.CUES) has come."""

    group: str
    verb: Verb
    to: Point | None = None
    facing: int | None = None
    frontage: int | None = None
    run: bool = False
    enemy: str | None = None
    friend: str | None = None  # whom it relieves
    behaviour: str = "auto"
    cue: str = "now"
    plan: Planned | None = None  # for the verb "plan": what its lieutenant is to carry out
    then: tuple[Action, ...] = ()  # later steps, which he is told with this one and times himself
    told: bool = False  # it went with an earlier step, so needs no order
    away: float = 0.0  # seconds that its plan takes to reach the enemy, while he leaves it be
    onset: bool = False  # a march into the enemy, which needs no new order if he comes to meet it


@dataclass
class Plan:
    name: str
    time: float
    needs: list[str]  # conditions that held when it was made; news that breaks one ends it
    steps: list[Step]  # those still to be given
    free: list[str] = field(default_factory=list)  # groups that have reached "fight"
    enemies: list[str] = field(default_factory=list)  # as known when it was made
    enemy_at: Point | None = None  # the enemy's centre then
    facing: int = 0
    groups: list[str] = field(default_factory=list)  # those that it has steps for
    enemy_coming: bool = False  # he was, when it was made
    committed: bool = False  # an attack is under way, and is not to be called off lightly
    moved: float = 0.0  # when a step was last given, or a group last on its way


@dataclass
class Errand:
    """A group's current step, and how far the order for it has got."""

    step: Step
    time: float
    start: Point  # where the group then was
    sent: float | None = None  # when the order was last sent
    due: float = 0.0  # when it should have arrived
    tries: int = 0
    heard: bool = False  # it was answered, or need not be sent


@dataclass
class GeneralMemory:
    phase: str = "white flag"
    stage: str = ""  # the sub-state
    phase_time: float = 0.0  # when the phase began
    given_up: bool = False
    character: Character = "steady"
    inherited: int | None = None  # orders that were given before his council, once he has held it
    sounded: list[int] = field(default_factory=list)  # the horn signals that he has used
    temper: int = 0  # from the seed: settles choices that nothing else does
    plan: Plan | None = None
    reserve: list[str] = field(default_factory=list)
    errands: dict[str, Errand] = field(default_factory=dict)  # by group, as are the other dicts
    behaviours: dict[str, str] = field(default_factory=dict)  # the last that each group was given
    home: Point | None = None  # where his army first stood
    facing: int | None = None
    next_review: float = 0.0
    contact_time: float = 0.0  # when there was last any fighting
    regroup_time: float = -1.0  # when he last re-formed the army
    melee_time: float = 0.0  # when the present fight began
    blows_for: float = 0.0  # seconds for which some group or other has been fighting
    fought: float = 0.0  # the same, over the whole battle
    busy_time: float = 0.0  # when his own men last fought or shot
    shot_time: float = 0.0  # when they last shot, or archers were marching
    sightings: dict[str, Sighting] = field(default_factory=dict)  # pieced together from glimpses
    most_seen: dict[str, int] = field(default_factory=dict)  # each enemy's count, at its highest
    heads: dict[str, int] = field(default_factory=dict)  # counts, when calm and wholly seen
    strengths: dict[str, int] = field(default_factory=dict)  # his groups', allowing for glimpses
    tracks: dict[str, tuple[float, Point]] = field(default_factory=dict)  # foes' earlier places
    advancing: dict[str, float] = field(default_factory=dict)  # when each was last found nearer
    routed: dict[str, float] = field(default_factory=dict)  # when each group last ran
    detoured: dict[str, float] = field(default_factory=dict)  # or was sent a longer way round
    away: dict[str, float] = field(default_factory=dict)  # when each that went round should strike
    crossings: dict[str, list[Point]] = field(default_factory=dict)  # what is left of such a way
    galled_time: float = -1000.0  # when men who were not fighting last fell, presumably to arrows
    coming_time: float = -1000.0  # when the enemy's main body was last seen to advance
    nearest: float = 1e6  # the least that it has been from his home
    closed_time: float = -1000.0  # when it last came nearer than ever
    charged_time: float = -1000.0  # when it was last seen to charge
    waited: float = 0.0  # seconds spent in all on an enemy who did not close
    missing: dict[str, float] = field(default_factory=dict)  # sightings found to be out of date
    searched: list[Point] = field(default_factory=list)  # where he has looked for the enemy
    mark: str | None = None  # the enemy whom he is bombarding
    vantage: Point | None = None  # where he is riding to, for a look at the enemy
    looked: float = -1000.0  # when he last had one
    owners: str = ""  # the control map's, a digit a cell, since a tie keeps the owner
    used: dict[str, int] = field(default_factory=dict)  # times each phase and method was chosen
    journal: list[tuple[float, str]] = field(default_factory=list)

    def note(self, time: float, text: str) -> None:
        self.journal.append((time, text))

    def count(self, what: str) -> None:
        self.used[what] = self.used.get(what, 0) + 1
