"""Makes a scenario's ground, and stands its armies on it."""

from collections.abc import Sequence
from pathlib import Path

from command.base.compass import Point
from command.base.errors import InputError, suggest
from command.base.shipped import shipped_folder
from command.rules.rules import Rules
from command.scenario.deployment import Field, group_box, post_behind
from command.scenario.files.armies import Army
from command.scenario.files.library import is_file
from command.scenario.files.reader import Reader
from command.scenario.files.tables import MapTable
from command.scenario.setup import SideSetup
from command.terrain.generate import generate
from command.terrain.ground import Ground
from command.terrain.heights import HEIGHT_SUFFIXES, load_heights
from command.terrain.mapfile import load_map
from command.terrain.needs import Needs

MAP_SUFFIXES = (".txt", ".map", ".xp")
_QUICKLY_MADE = 2_000_000  # tiles; problems already found are not kept waiting for a larger map


def find_map(name: str, folder: Path) -> Path:
    """A map beside the scenario, or else a shipped one, whose suffix may be left out."""
    beside = folder / name.replace("\\", "/")
    if is_file(beside):
        return beside
    files = sorted(shipped_folder("maps").glob("*"))
    shipped = {path.name: path for path in files if path.suffix in MAP_SUFFIXES}
    for suffix in ("", *MAP_SUFFIXES):
        if path := shipped.get(name.casefold() + suffix):
            return path
    neighbours = [path.name for suffix in MAP_SUFFIXES for path in folder.glob(f"*{suffix}")]
    remedy = suggest(name, [*sorted(neighbours)[:20], *shipped]) or "Check the path."
    raise InputError(f"there is no map '{name}' beside the scenario or in the game", remedy=remedy)


def find_heights(name: str, folder: Path) -> Path:
    if is_file(beside := folder / name.replace("\\", "/")):
        return beside
    neighbours = [path.name for suffix in HEIGHT_SUFFIXES for path in folder.glob(f"*{suffix}")]
    remedy = suggest(name, sorted(neighbours)[:20]) or "Check the path."
    raise InputError(f"there is no file '{name}' beside the scenario", remedy=remedy)


def _raised(table: MapTable, path: Path, drawn: Ground | None) -> Ground:
    """The heights, as grass or under the tiles of a map file."""
    given = table.model_fields_set
    sized = drawn or (table if "width" in given else None)
    size = (sized.width, sized.height) if sized else None
    heights = load_heights(path, table.relief_m, table.scale if "scale" in given else None, size)
    return Ground((drawn or Ground.plain(*heights.shape[::-1])).tiles, heights)


def _generate_ground(
    table: MapTable, seed: int, rules: Rules, armies: list[Army], goals: Sequence[Point]
) -> Ground:
    groups = [group for army in armies for group in army.groups.values()]
    posts = [
        _commander_at(army, rules, table.width, table.height) for army in armies if army.groups
    ]
    needs = Needs(
        clear=(*(group_box(group, rules) for group in groups), *((*at, *at) for at in posts)),
        linked=(*(group.at for group in groups), *posts, *goals),
    )
    map_seed = seed if table.seed is None else table.seed
    return generate(table.generate, table.width, table.height, map_seed, needs=needs, rules=rules)


def read_ground(
    reader: Reader,
    table: MapTable,
    folder: Path,
    seed: int,
    armies: list[Army],
    goals: Sequence[Point],
) -> Ground | None:
    if reader.problem_count and table.width * table.height > _QUICKLY_MADE:
        return None
    ground = None
    with reader.checking("map", "generate" if table.file is None else "file"):
        if table.file is not None:
            ground = load_map(find_map(table.file, folder), table.scale)
        elif table.heights is None:
            ground = _generate_ground(table, seed, reader.rules, armies, goals)
    if table.heights is None or (table.file is not None and ground is None):
        return ground
    with reader.checking("map", "heights"):
        return _raised(table, find_heights(table.heights, folder), ground)
    return None


def deploy(reader: Reader, armies: list[Army], ground: Ground) -> tuple[SideSetup, ...]:
    field = Field(ground, reader.rules)
    armies = [army for army in armies if army.groups]
    for army in armies:
        for path, group in army.groups.items():
            with reader.checking(*path, "at"):
                field.place_group(army.name, group)
    posts = {}
    for army in sorted(armies, key=lambda army: army.table.commander is None):
        post = _commander_at(army, reader.rules, ground.width, ground.height)
        posts[army.path] = post if army.table.commander else field.free_tile_near(post)
        with reader.checking(*army.path, "commander"):
            field.place_commander(army.name, posts[army.path])
    return tuple(
        SideSetup(
            army.name,
            army.general,
            army.table.level,
            posts[army.path],
            (*army.groups.values(),),
            army.table.character,
        )
        for army in armies
    )


def _commander_at(army: Army, rules: Rules, width: int, height: int) -> Point:
    whole_map = (0, 0, width - 1, height - 1)
    return army.table.commander or post_behind([*army.groups.values()], rules, whole_map)
