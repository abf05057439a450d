"""The names of groups on the field, each with a word on how it is faring."""

from collections.abc import Collection

from command.base.compass import direction_of
from command.knowledge.view import View
from command.orders.titles import title
from command.ui.field.labels import Caption, Labeller, Words
from command.ui.field.plight import Plight, plights
from command.ui.field.reports import side_of
from command.ui.field.uniforms import Uniforms
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import ago, group_key, headcount, is_fresh
from command.ui.toolkit.text import Hotspots, clip

_LONGEST = 16


def label_groups(
    labeller: Labeller, view: View, uniforms: Uniforms, chosen: Collection[int], spots: Hotspots
) -> None:
    """Labels every group, those that matter most first, since the last may find no room."""
    own, enemies = plights(view)

    def need(entry: tuple[int, Plight]) -> tuple[bool, ...]:
        """His own groups have standards to name them, and the enemy's have not."""
        index, plight = entry
        stale, remark = not is_fresh(plight.age), plight.headline
        grave = remark is not None and remark.grave and plight.morale != "routing"
        return index not in chosen, not grave, stale, index >= 0 and not remark

    for index, plight in sorted([*own.items(), *((-1, each) for each in enemies)], key=need):
        if index < 0:
            _label_enemy(labeller, view, uniforms, plight)
        else:
            _label_own(labeller, index, plight, uniforms, index in chosen, spots)


def label_enemies(labeller: Labeller, view: View, uniforms: Uniforms) -> None:
    for plight in plights(view).enemies:
        _label_enemy(labeller, view, uniforms, plight)


def _label_own(
    labeller: Labeller,
    index: int,
    plight: Plight,
    uniforms: Uniforms,
    picked: bool,
    spots: Hotspots,
) -> None:
    colours = (theme.BLACK, theme.WHITE) if picked else (uniforms.shade(index).ink, theme.PANEL)
    name = Words(f"{group_key(index)} {clip(title(plight.report.name), _LONGEST)}", *colours)
    news = _news(plight, labeller.roomy)
    choices: list[Caption] = [[name, *news]]
    choices += [[Words(group_key(index), *colours), *news], [name]] if news else []
    area = labeller.caption(plight.at, plight.report.facing, choices, index + 1, index)
    word = f" {plight.spirit.phrase}" * plight.spirit.grave
    faint = plight.spirit.colour if word else theme.mix(*colours, 0.3)
    if area := area or labeller.at_edge(plight.at, name.text + word, faint, colours[1]):
        spots.add(area, f"group {index}")


def _label_enemy(labeller: Labeller, view: View, uniforms: Uniforms, plight: Plight) -> None:
    enemy, fresh = plight.report, is_fresh(plight.age)
    side = side_of(view, enemy)
    colours = theme.mix(uniforms.liveries[side].ink, theme.PANEL, 0 if fresh else 0.35), theme.PANEL
    namesake = any(group.name == enemy.name for group in view.groups)
    name = Words("Enemy " * namesake + clip(title(enemy.name), _LONGEST), *colours)
    news = _news(plight, labeller.roomy)
    if labeller.roomy and not news:
        news = [Words(f" {headcount(enemy.count, False)}", *colours)]
    # On the far side from him, even if they have turned to run.
    facing = direction_of(view.at[0] - enemy.at[0], view.at[1] - enemy.at[1])
    labeller.caption(enemy.at, facing, [[name, *news], [name]], -1 - side, (side, enemy.name))


def _news(plight: Plight, roomy: bool) -> list[Words]:
    if not is_fresh(plight.age):
        spirit = [Words(f" {plight.spirit.phrase.lower()}", plight.spirit.colour)]
        age = Words(f", {ago(plight.age)}" if roomy else "?", theme.DIM)
        return [*spirit * plight.spirit.grave, age]
    remark = plight.headline
    return [Words(f" {remark.phrase}", remark.colour)] if remark else []
