"""One battle of many: what is sent to a worker, and what comes back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import TYPE_CHECKING, Any

from command.base.errors import InputError
from command.base.release import release_digest
from command.trials.workers.user_generals import appointed
from command.trials.workers.variants import Parcel

if TYPE_CHECKING:
    from command.battle.battle import Battle

Watch = Callable[["Battle"], None]

_STRIDE_SECONDS = 10

# Starting imports modules and parses text, and CPython 3.11 cannot build two syntax trees at once.
_STARTING = Lock()


@dataclass(frozen=True)
class Job:
    number: int
    parcel: Parcel
    seed: int
    until: tuple[int, ...] = ()  # stop once these expectations are settled; none: fight it out


@dataclass(frozen=True)
class Run:
    """A job's outcome, or else what went wrong."""

    number: int
    outcome: dict[str, Any] | None = None
    error: str = ""


def perform(job: Job, watch: Watch | None = None) -> Run:
    """Fights a job's battle. An error is returned in the Run, and not raised."""
    from command.battle.battle import Battle

    try:
        with _STARTING:
            battle = Battle(job.parcel.unpack(job.seed), appointed(job.parcel.generals))
        battle.threads = 1  # the other cores have battles of their own
        fight_out(battle, job.until, watch)
        return Run(job.number, battle.outcome())
    except InputError as error:
        return Run(job.number, error="; ".join(map(str, error.problems)))
    except Exception as error:  # whatever it is, the other battles go on
        return Run(job.number, error=f"{type(error).__name__}: {error}")


def perform_as(release: str, job: Job) -> Run:
    """`perform` on another machine, which is refused if it runs a different release."""
    if release != release_digest():
        raise InputError("a worker has another release of command-battle")
    return perform(job)


def fight_out(battle: "Battle", until: Sequence[int] = (), watch: Watch | None = None) -> None:
    while not battle.over and not (until and _are_settled(battle, until)):
        if watch:
            watch(battle)
        battle.advance(_STRIDE_SECONDS)


def _are_settled(battle: "Battle", expectations: Sequence[int]) -> bool:
    results = battle.outcome()["expectations"]
    return all(results[index]["passed"] is not None for index in expectations)
