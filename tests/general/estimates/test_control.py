from command.general.estimates.control import NOBODY, OURS, THEIRS, control_map
from tests.general.field import RULES, enemy, friend, view

HERE = (104, 200)


def at(grid, control, place):
    return grid[place[1] // control.cell, place[0] // control.cell]


def test_the_stronger_side_owns_more_and_the_front_lies_between():
    seen = view([friend("a", "spearman", 600, HERE)], [enemy("b", "spearman", 150, (264, 200))])
    control = control_map(seen, RULES)
    owners = [at(control.owner, control, (x, 200)) for x in (104, 184, 264, 510)]
    assert owners == [OURS, OURS, THEIRS, NOBODY]
    (front,) = control.front[200 // control.cell, : 264 // control.cell].nonzero()[0]
    assert 184 <= front * control.cell < 264
    assert control.danger(HERE, (330, 200)) > 0.5 > control.danger(HERE, (104, 50))


def test_groups_in_one_cell_stack_with_diminishing_returns():
    def strength(groups):
        stack = [friend(f"g{n}", "peasant", 100, HERE) for n in range(groups)]
        control = control_map(view(stack), RULES)
        return at(control.ours, control, HERE)

    assert [strength(groups) for groups in (1, 2, 3)] == [100, 180, 240]


def test_influence_fades_faster_where_the_enemy_is():
    ours, beyond = [friend("a", "spearman", 300, HERE)], (200, 200)
    alone = control_map(view(ours), RULES)
    opposed = control_map(view(ours, [enemy("b", "peasant", 900, (150, 200))]), RULES)
    assert 0 < at(opposed.ours, opposed, beyond) < at(alone.ours, alone, beyond)


def test_a_tie_keeps_the_owner():
    before = control_map(view([], [enemy("b", "spearman", 300, HERE)]), RULES)
    level = view([friend("a", "spearman", 300, HERE)], [enemy("b", "spearman", 300, HERE)])
    assert at(control_map(level, RULES, before.packed_owners()).owner, before, HERE) == THEIRS
    assert at(control_map(level, RULES).owner, before, HERE) == NOBODY
