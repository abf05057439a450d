"""Takes frames from a running battle."""

from command.battle.battle import Battle
from command.battle.observing.observer import Observer
from command.battle.observing.sampler import Arrays, Sampler
from command.recording.storage.frame import Frame
from command.recording.storage.layout import TRACKS, Belief, Note


class Probe:
    def __init__(self, battle: Battle) -> None:
        self.sampler, self.observer, self._setup = Sampler(battle), Observer(battle), battle.setup

    def frame(self) -> Frame:
        """The battle as it stands."""
        ground, arrays = self._setup.ground, self.sampler.arrays()
        stored: Arrays = {name: each.astype(TRACKS[name].dtype) for name, each in arrays.items()}
        return Frame(self.observer.tick, (ground.width, ground.height), stored, self.note())

    def note(self) -> Note:
        """The part of a frame that is not arrays."""
        observer = self.observer
        beliefs = [Belief(*observer.commander(side.index)) for side in self._setup.all_sides]
        return Note(observer.leaders(), beliefs, observer.places())
