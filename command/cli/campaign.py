"""`campaign`: plays the campaign, or has a general play it with no screen."""

import secrets
from typing import TYPE_CHECKING, Annotated, Any

from command.base.errors import InputError
from command.base.textfile import check_unicode
from command.base.tomlfile import parse_toml
from command.cli.options import Ui, flag, option
from command.cli.printing.output import note, say, say_json

if TYPE_CHECKING:
    from command.campaign.campaign import Campaign

_ENDINGS = {
    "victory": "The castle is taken",
    "repulsed": "The castle has held",
    "fallen": "The commander has fallen",
    "ruin": "The army is ruined",
}


def campaign_command(
    seed: Annotated[int | None, option("N", "By default 0 with --auto, or else any.")] = None,
    difficulty: Annotated[int | None, option("1..5", "3 by default. 1 is the easiest.")] = None,
    auto: Annotated[bool, flag("--auto", "Have the AI play, with no screen.")] = False,
    as_json: Annotated[bool, flag("--json", "With --auto, print the result as JSON.")] = False,
    settings: Annotated[
        list[str] | None,
        option("KEY=VALUE", "Override a rule: campaign.scale_share=0.125.", "--set"),
    ] = None,
    ui: Ui = None,
) -> None:
    """Play the campaign: ten battles, and one dwindling army."""
    if as_json and not auto:
        raise InputError("only an automatic campaign prints a result", "--json", "Add --auto.")
    if auto and ui:
        raise InputError("an automatic campaign has no screen", "--ui", "Leave out one of them.")
    overrides = _overrides(settings or [])

    from command.campaign.campaign import Campaign
    from command.campaign.staging.enemy import USUAL_DIFFICULTY

    asked_for_new = auto or overrides or seed is not None or difficulty is not None
    campaign = None
    if asked_for_new:
        seed = (0 if auto else secrets.randbelow(1_000_000)) if seed is None else seed
        level = USUAL_DIFFICULTY if difficulty is None else difficulty
        campaign = Campaign.begin(seed, level, overrides)
    if auto and campaign:
        _play_out(campaign, as_json)
    else:
        from command.ui.game import play_campaign

        play_campaign(campaign, ui)


def _overrides(settings: list[str]) -> dict[str, Any]:
    """Parses each --set as a line of TOML, as it would be under a scenario's [rules]."""
    for setting in settings:
        check_unicode(setting, f"--set {setting}")
    try:
        return parse_toml("\n".join(settings))
    except InputError as error:
        remedy = "Write KEY=VALUE, once for each key, with any text in double quotes."
        raise InputError(error.cause, "--set", remedy) from None


def _play_out(campaign: "Campaign", as_json: bool) -> None:
    from command.campaign.auto import play_battle
    from command.cli.headless import fight

    while not campaign.over:
        summary = play_battle(campaign, fight)
        line = (
            f"{campaign.stage:>2}  {summary.title:<17} {'won ' if summary.won else 'lost'}  "
            f"{summary.start:>6,} against {summary.enemy:>6,}  {summary.alive:>6,} left"
        )
        (note if as_json else say)(line)
    if as_json:
        say_json(campaign.result())
    else:
        say(f"{_ENDINGS[campaign.ending or '']}, with {len(campaign.roster):,} left.")
