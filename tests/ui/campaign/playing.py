"""Campaigns at a small head count, and a player who has one on screen."""

from command.campaign.campaign import Campaign
from command.ui.campaign.flow import CampaignFlow
from command.ui.screen import Tick
from tests.ui.staged import Player

SMALL = {"campaign": {"scale_share": 0.05}}


def at_title(size=(80, 24)):
    player = Player(size=size)
    while not player.launcher.warmup.ready():
        player.launcher.warmup._thread.join()
    return player


def playing(campaign, size=(80, 24)):
    player = at_title(size)
    player.app.stack.append(CampaignFlow(campaign, player.launcher).screen())
    player.app.draw()
    return player


def small(seed=4, difficulty=1):
    return Campaign.begin(seed, difficulty, SMALL)


def screen(player):
    return player.app.stack[-1]


def showing(player):
    return type(screen(player)).__name__


def read_on(player):
    while showing(player) == "StoryScreen":
        player.press("enter")


def fight_out(player):
    """Flat out, and on through every pause."""
    fight = screen(player)
    player.press("> > > > > >")
    while not fight.battle.over:
        if fight.state.session.paused:
            player.press("space")
        player.app.send(Tick(0.05))
    player.app.draw()
