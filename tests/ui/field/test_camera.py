import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from command.ui.field.camera import CLOSEST, TALL, Camera
from command.ui.toolkit.text import Rect

fields = st.tuples(st.integers(1, 3000), st.integers(1, 3000))
viewports = st.builds(Rect, st.just(0), st.just(1), st.integers(20, 300), st.integers(8, 90))
moves = st.lists(st.tuples(st.integers(-1, 1), st.integers(-400, 400), st.integers(-400, 400)))
seeded = settings(max_examples=150, derandomize=True, deadline=None)


def shown(camera):
    lens = camera.lens
    return lens.xs[0][0], lens.ys[0][0], lens.xs[1][-1] + 1, lens.ys[1][-1] + 1


@seeded
@given(fields, viewports)
@example((512, 384), Rect(0, 1, 51, 18))
def test_the_widest_rung_just_shows_the_whole_field(field, viewport):
    camera = Camera(field, viewport)
    assert shown(camera) == (0, 0, *field)
    assert camera.ladder == sorted(set(camera.ladder)) and camera.ladder[0] == CLOSEST
    if camera.scale > 1:
        tighter = camera.scale - 1 / 16
        assert viewport.width * tighter < field[0] or viewport.height * tighter * TALL < field[1]
    if camera.rung:
        camera.zoom(-1)
        assert shown(camera) != (0, 0, *field)


@seeded
@given(fields, viewports, moves, viewports)
def test_panning_never_leaves_the_field(field, viewport, moves, resized):
    camera = Camera(field, viewport)
    for number, (rungs, across, down) in enumerate(moves):
        camera.zoom(rungs * 3)
        camera.pan(across, down)
        if number == 2:
            camera.resize(resized)
        left, top, right, bottom = shown(camera)
        assert 0 <= left < right <= field[0] and 0 <= top < bottom <= field[1]
        area = camera.lens.area
        assert area.width == camera.viewport.width or (left, right) == (0, field[0])
        assert area.height == camera.viewport.height or (top, bottom) == (0, field[1])


@seeded
@given(fields, viewports, st.integers(0, 9))
def test_every_corner_can_be_reached(field, viewport, rungs):
    camera = Camera(field, viewport)
    camera.zoom(-rungs)
    camera.pan(10_000, 10_000)
    assert shown(camera)[2:] == field
    camera.pan(-10_000, -10_000)
    assert shown(camera)[:2] == (0, 0)


@seeded
@given(fields, viewports)
def test_a_tile_is_drawn_in_the_cell_that_a_click_finds_it_in(field, viewport):
    lens = Camera(field, viewport).lens
    xs, ys = np.arange(field[0]), np.arange(field[1])
    columns, rows = lens.cells(xs, ys)
    assert ((lens.xs[0][columns] <= xs) & (xs <= lens.xs[1][columns])).all()
    assert ((lens.ys[0][rows] <= ys) & (ys <= lens.ys[1][rows])).all()


def test_zooming_keeps_the_tile_under_the_mouse_in_place():
    camera = Camera((1000, 1000), Rect(0, 0, 100, 40))
    camera.zoom(-3)
    before = camera.lens.on_screen((460, 530))
    camera.zoom(-1, (460, 530))
    assert np.abs(np.subtract(camera.lens.on_screen((460, 530)), before)).max() <= 1
