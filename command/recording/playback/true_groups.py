"""The truth about each group in a frame, in the form in which a commander would have it."""

from collections.abc import Sequence

import numpy as np

from command.knowledge.view import Morale, Sighting
from command.recording.storage.frame import Frame
from command.recording.storage.layout import State
from command.scenario.setup import Setup

_SHAKEN_SHARE = 1 / 3
_STRAGGLERS = 2  # per cent at each edge, who are left out of a group's bounds


def true_groups(frame: Frame, setup: Setup, names: Sequence[Sequence[str]] = ()) -> list[Sighting]:
    """A sighting of each group with anyone on the field, placed by its men who still stand."""
    rows, troops = frame.soldiers, list(setup.rules.troops)
    keys = frame["side"][rows] << 16 | frame["group"][rows]
    order = np.argsort(keys, kind="stable")
    found, starts = np.unique(keys[order], return_index=True)
    groups = []
    for key, men in zip(found.tolist(), np.split(rows[order], starts[1:]), strict=False):
        side, states = key >> 16, frame["state"][men]
        standing = men[states < State.ROUTING]
        body = standing if 5 * len(standing) > len(men) else men
        xs, ys = np.sort(frame["x"][body]), np.sort(frame["y"][body])
        edge = len(body) * _STRAGGLERS // 100
        groups.append(
            Sighting(
                name=names[side][key & 0xFFFF] if names else "",
                side=setup.side_names[side],
                troops=troops[np.bincount(frame["troop"][men]).argmax()],
                count=len(men),
                at=(int(xs[len(xs) // 2]), int(ys[len(ys) // 2])),
                bounds=(int(xs[edge]), int(ys[edge]), int(xs[-1 - edge]), int(ys[-1 - edge])),
                facing=int(np.bincount(frame["pose"][body] & 7).argmax()),
                morale=_morale(states),
                activity="fighting" if (frame["pose"][men] >= 8).any() else "holding",
                time=frame.time,
                source="seen",
            )
        )
    return groups


def _morale(states: np.ndarray) -> Morale:
    if (states == State.ROUTING).mean() >= _SHAKEN_SHARE:
        return "routing"
    return "wavering" if (states > State.STEADY).mean() >= _SHAKEN_SHARE else "steady"
