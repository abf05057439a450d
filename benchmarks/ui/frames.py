"""Times the battle screen: python benchmarks/ui/frames.py [SCENARIO] [--at SECONDS] [--all-seen].

Both sides charge, and frames are then drawn at 200×60 on every rung of the zoom ladder while the
battle runs on and the camera pans. Times are medians of processor time.
"""

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from command.battle.battle import Battle
from command.ui.app import App
from command.ui.backends.ansi import Renderer
from command.ui.launch import player_side, setup_for
from command.ui.play.battle_screen import BattleScreen
from command.ui.storage.settings import Settings

SIZE = 200, 60
FRAMES = 30


@contextmanager
def timed(times: list[float]) -> Iterator[None]:
    start = time.thread_time()
    yield
    times.append((time.thread_time() - start) * 1000)


def measure(app: App, screen: BattleScreen, all_seen: bool) -> dict[str, float]:
    session, renderer = screen.state.session, Renderer("truecolour")
    times: dict[str, list[float]] = defaultdict(list)
    for frame in range(FRAMES):
        session.battle.advance(0.2)
        session.clock += 0.05
        with timed(times["View"]):
            session.view = session.battle.view(session.side)
        if all_seen:
            ground, picture = session.battle.true_picture()
            session.view = replace(session.view, ground=ground, picture=picture)
        with timed(times["frame"]):
            app.draw()
        with timed(times["terminal codes"]):
            renderer.render(app.console)
        screen.state.camera.pan(1 if frame % 2 else -1, 0)
        with timed(times["frame, panning"]):
            app.draw()
        screen.state.camera.pan(-1 if frame % 2 else 1, 0)
        app.draw()
    return {name: statistics.median(values) for name, values in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", default="first-blood")
    parser.add_argument("--at", type=float, default=120, help="game seconds to fight first")
    parser.add_argument("--all-seen", action="store_true", help="draw every soldier on the field")
    options = parser.parse_args()

    battle = Battle(setup_for(options.scenario))
    for side in battle.setup.sides:
        battle.order(side.name, "all: charge by horn")
    battle.advance(options.at)
    screen = BattleScreen(battle, player_side(battle.setup), Settings(), lambda: screen)
    app, camera = App([screen], SIZE), screen.state.camera
    app.draw()
    men = battle.soldiers()
    for _ in camera.ladder:
        screen.state.show((int(men["x"].mean()), int(men["y"].mean())))
        scale, medians = camera.scale, measure(app, screen, options.all_seen)
        costs = "  ".join(f"{name} {cost:4.1f} ms" for name, cost in medians.items())
        print(f"{scale:5.2f} m a column: {costs}")
        camera.zoom(-1)


if __name__ == "__main__":
    main()
