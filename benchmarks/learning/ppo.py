"""Trains a stock PPO on one puzzle, and compares it with random play on fresh seeds.

    pip install ".[training]"
    python -m benchmarks.learning.ppo [--scenario puzzle-3] [--minutes 10] [--plot FILE.png]

Both players keep to the action mask. The learner's settings are the library's own, but for shorter
rollouts and no discount, since an episode is short.
"""

import argparse
import time

import gymnasium
import numpy as np
import torch
from PIL import Image, ImageDraw, ImageFont
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback

import command.learning  # noqa: F401 (it registers the environment)
from command.base.rates import wilson_interval

FRESH = 2**31  # training draws its seeds below this
_WINDOW = 100  # battles in each point of the curve


class Curve(BaseCallback):
    """Notes whether each battle was won, and stops when the processor time is spent."""

    def __init__(self, side, seconds):
        super().__init__()
        self.side, self.seconds, self.began, self.won = side, seconds, time.process_time(), []

    def _on_step(self):
        for info in self.locals["infos"]:
            if "ending" in info:
                self.won.append(info["winner"] == self.side)
        return time.process_time() - self.began < self.seconds


def wins(env, choose, battles):
    won = 0
    for seed in range(FRESH, FRESH + battles):
        (seen, info), over = env.reset(seed=seed), False
        while not over:
            seen, _, ended, timed_out, info = env.step(choose(seen, info))
            over = ended or timed_out
        won += info["winner"] == env.unwrapped.side
    low, high = wilson_interval(won, battles)
    return f"{won} of {battles} ({low:.0%} to {high:.0%})"


def plot(points, title, path):
    image = Image.new("RGB", (640, 300), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(13)
    for share in (0, 0.25, 0.5, 0.75, 1):
        y = 260 - 220 * share
        pen.line((50, y, 620, y), "#dddddd")
        pen.text((44, y), f"{share:.0%}", "black", font, "rm")
    places = [(50 + 570 * (n + 1) / len(points), 260 - 220 * p) for n, p in enumerate(points)]
    pen.line(places, "#1f5fa8", 3)
    pen.text((50, 12), title, "black", font)
    pen.text((50, 268), "0", "black", font)
    pen.text((620, 268), f"{len(points) * _WINDOW:,} battles of training", "black", font, "ra")
    image.save(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scenario", default="puzzle-3")
    parser.add_argument("--minutes", type=float, default=10, help="of processor time")
    parser.add_argument("--battles", type=int, default=100, help="for each player, afterwards")
    parser.add_argument("--plot")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    options = {"reward": "advantage", "step_seconds": 20, "groups": 4, "cells": 8}
    env = gymnasium.make("CommandBattle-v0", scenario=arguments.scenario, **options)
    env.action_space.seed(0)
    model = MaskablePPO("MultiInputPolicy", env, n_steps=256, gamma=1.0, seed=0)
    curve = Curve(env.unwrapped.side, arguments.minutes * 60)
    model.learn(10**9, curve)
    whole = len(curve.won) // _WINDOW * _WINDOW
    points = np.reshape(curve.won[:whole], (-1, _WINDOW)).mean(1)
    print(f"{model.num_timesteps:,} steps. Won, by {_WINDOW} battles:", *points.round(2))
    if arguments.plot:
        plot(points, f"Share of each {_WINDOW} battles won, {arguments.scenario}", arguments.plot)

    def learned(seen, info):
        return model.predict(seen, action_masks=env.unwrapped.action_masks())[0]

    def at_random(seen, info):
        return env.action_space.sample(info["action_mask"])

    print("PPO:", wins(env, learned, arguments.battles))
    print("Random:", wins(env, at_random, arguments.battles))


if __name__ == "__main__":
    main()
