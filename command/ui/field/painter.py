"""Puts the field together: ground, light, people and weather."""

from collections.abc import Collection

from command.knowledge.view import Picture
from command.scenario.setup import Setup
from command.terrain.ground import Ground
from command.ui.field.camera import Indices, Lens
from command.ui.field.figures import paint_arrows, paint_figures
from command.ui.field.layer import Floats, Layer
from command.ui.field.terrain import open_water, paint_ground, paint_light, paint_rain, paint_waves
from command.ui.field.uniforms import Uniforms


class FieldPainter:
    """Draws one battle for one viewport, and keeps the ground between frames."""

    def __init__(self, setup: Setup, own: int) -> None:
        self.uniforms = Uniforms(setup.rules, setup.side_names, own)
        self._weather = setup.weather
        self._bare: tuple[Ground, Layer, tuple[Indices, ...]] | None = None

    def paint(
        self,
        lens: Lens,
        ground: Ground,
        picture: Picture,
        chosen: Collection[int] = (),
        beat: int = 0,
    ) -> tuple[Layer, Floats]:
        """The field, and how much of each cell is in sight. `beat` steps whatever flickers."""
        if self._bare is None or self._bare[1].lens != lens or self._bare[0] != ground:
            # A copy, because the caller's arrays may be explored in place.
            kept = Ground(ground.tiles.copy(), ground.elevation.copy())
            bare = paint_ground(lens, ground)
            self._bare = kept, bare, open_water(bare, ground)
        layer = self._bare[1].copy()
        paint_waves(layer, self._bare[2], beat)
        seen = paint_light(layer, picture, self._weather, beat)
        paint_figures(layer, picture.figures, self.uniforms, chosen, beat)
        paint_arrows(layer, picture.arrows)
        if self._weather.rain:
            paint_rain(layer, self._weather, beat)
        return layer, seen
