"""Curves, and the patches of tiles that shapes cover."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw

from command.terrain.grids import Mask
from command.terrain.needs import Box

Curve = NDArray[np.float64]  # one (x, y) row a point, in metres


@dataclass(frozen=True)
class Patch:
    """A mask, and where its top left corner lies. It may hang over the edge of the map."""

    left: int
    top: int
    mask: Mask


def block(box: Box, margin: int = 0) -> Patch:
    left, top, right, bottom = box
    shape = (bottom - top + 1 + 2 * margin, right - left + 1 + 2 * margin)
    return Patch(left - margin, top - margin, np.ones(shape, bool))


def disc(x: float, y: float, radius: float) -> Patch:
    reach = int(radius)
    ys, xs = np.ogrid[-reach : reach + 1, -reach : reach + 1]
    return Patch(int(x) - reach, int(y) - reach, xs * xs + ys * ys <= radius * radius)


def stroke(curve: Curve, width: ArrayLike) -> Patch:
    """A band with round ends along a curve. Its width is one number, or one for each point."""
    radii = np.broadcast_to(np.asarray(width, float) / 2, len(curve))
    corner = np.floor(curve.min(axis=0) - radii.max()).astype(int) - 1
    size = np.ceil(curve.max(axis=0) + radii.max()).astype(int) + 2 - corner
    image = Image.new("1", (int(size[0]), int(size[1])))
    pen = ImageDraw.Draw(image)
    points = np.rint(curve - corner).tolist()
    for index, ((x, y), radius) in enumerate(zip(points, radii.tolist(), strict=True)):
        pen.line([*points[max(0, index - 1)], x, y], 1, max(1, round(2 * radius)))
        if (reach := int(radius - 0.5)) > 0:
            pen.ellipse([x - reach, y - reach, x + reach, y + reach], 1)
    return Patch(int(corner[0]), int(corner[1]), np.array(image, np.uint8) > 0)


def spaced(curve: Curve, gap: float) -> Curve:
    """The same line, with its points evenly about `gap` apart."""
    along = np.concatenate([[0], np.hypot(*np.diff(curve, axis=0).T).cumsum()])
    marks = np.linspace(0, along[-1], max(2, round(along[-1] / gap) + 1))
    return np.column_stack([np.interp(marks, along, axis) for axis in curve.T])


def rounded(curve: Curve, passes: int) -> Curve:
    """The line with its corners eased and its ends where they were."""
    result = curve.astype(float)
    for _ in range(passes):
        result[1:-1] = (result[:-2] + 2 * result[1:-1] + result[2:]) / 4
    return result


def normals(curve: Curve) -> Curve:
    """The unit vector across the curve at each of its points."""
    dx, dy = np.gradient(curve, axis=0).T
    return np.column_stack([-dy, dx]) / np.maximum(np.hypot(dx, dy), 1e-9)[:, None]
