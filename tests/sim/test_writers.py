"""Holds the kernels to the owners and mechanisms that `sim/state/records.py` describes.

It reads the source, so it covers paths that no battle happens to take.
"""

import ast
from dataclasses import dataclass, field
from pathlib import Path

import pytest

import command.sim
from command.sim.state.records import FIGHTER, KIT, MAN, OWNERS
from command.sim.state.world import MEMBERS

RECORDS = (MAN, FIGHTER, KIT)
ARRAYS = {"men", "fighters", "kits", "pace", "progress", "next_member", "listed_group"}
READERS = ("len", "load", "prefetch")


@dataclass
class Function:
    name: str
    is_kernel: bool
    is_documented: bool
    declares: set[str]
    writes: set[str]
    calls: list["Function"] = field(default_factory=list)

    def reach(self):
        """What it and its callees write, other than through another mechanism."""
        return self.writes.union(*(each.reach() for each in self.calls if not each.declares))


def array_of(node):
    """`men` for `w.men`."""
    is_member = isinstance(node, ast.Attribute) and ast.unparse(node.value) == "w"
    return node.attr if is_member else None


def columns_written(function):
    nodes, written = list(ast.walk(function)), set()
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]

    def may_be_a_man(record):
        if isinstance(record, ast.Subscript) and array_of(record.value):
            return record.value.attr in ARRAYS
        # Other records have fields of the same names, and give themselves away by the rest.
        used = {each.attr for each in attributes if ast.dump(each.value) == ast.dump(record)}
        return not array_of(record) and any(used <= set(each.names) for each in RECORDS)

    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            written |= {node.attr} if may_be_a_man(node.value) else set()
        for array in ARRAYS & set(map(array_of, ast.iter_child_nodes(node))):
            reads = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load)
            if not reads and not (isinstance(node, ast.Call) and ast.unparse(node.func) in READERS):
                # Assigned a whole row, or handed to something that might.
                written |= set(getattr(MEMBERS[array].dtype, "names", [array]))
    return written


def read_functions(sources):
    """Every function of some modules, which are given by name as text."""
    functions, bodies = {}, []
    for module, source in sources.items():
        tree = ast.parse(source)
        imported = {
            alias.asname or alias.name: f"{node.module}.{alias.name}"
            for node in tree.body
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        }
        for node in tree.body:
            if isinstance(node, ast.FunctionDef):
                marks = [d for d in node.decorator_list if ast.unparse(d).startswith("writes(")]
                functions[f"{module}.{node.name}"] = function = Function(
                    node.name,
                    is_kernel=any(ast.unparse(d).endswith("kernel") for d in node.decorator_list),
                    is_documented=bool(ast.get_docstring(node)),
                    declares={column for mark in marks for column in mark.args[0].value.split()},
                    writes=columns_written(node),
                )
                bodies.append((function, node, module, imported))
    for function, node, module, imported in bodies:
        for name in {ast.unparse(n.func) for n in ast.walk(node) if isinstance(n, ast.Call)}:
            first, dot, rest = name.partition(".")
            if callee := functions.get(imported.get(first, f"{module}.{first}") + dot + rest):
                function.calls.append(callee)
    return list(functions.values())


def trespasses(functions):
    """Each kernel, with each column that it writes neither as owner nor through a mechanism."""
    kernels = [each for each in functions if each.is_kernel and not each.declares]
    return {(k.name, column) for k in kernels for column in k.reach() if OWNERS[column] != k.name}


@pytest.fixture(scope="module")
def functions():
    root = Path(command.sim.__file__).parents[2]
    return read_functions(
        {
            ".".join(path.relative_to(root).with_suffix("").parts): path.read_text(encoding="utf-8")
            for path in root.glob("command/sim/**/*.py")
        }
    )


def test_a_kernel_writes_only_its_own_columns_except_through_a_mechanism(functions):
    assert trespasses(functions) == set()


def test_a_mechanism_is_documented_and_declares_just_what_it_writes(functions):
    for each in functions:
        if each.declares:
            assert each.is_documented and each.declares == each.reach(), each.name


def test_every_column_names_its_true_owner(functions):
    owners = dict.fromkeys(
        [*MAN.names, *FIGHTER.names, *KIT.names, *ARRAYS - {"men", "fighters", "kits"}], "setup"
    )
    owners |= {column: "shared" for each in functions for column in each.declares}
    kernels = [each for each in functions if each.is_kernel and not each.declares]
    owners |= {column: kernel.name for kernel in kernels for column in kernel.reach()}
    assert owners == OWNERS


@pytest.mark.parametrize(
    ("statement", "column"),
    [
        ("man.nerve = 0", "nerve"),
        ("a, w.kits[row].arrows = 0, 1", "arrows"),
        ("w.pace[row] += 1", "pace"),
        ("store(w.progress, (row,), lanes)", "progress"),
        ("w.fighters[row] = w.fighters[0]", "bout"),
        ("frighten(man)", "nerve"),
        ("other.frighten(man)", "nerve"),
    ],
)
def test_a_trespass_is_found_however_it_is_written(statement, column):
    sources = {
        "sim.other": "def frighten(man):\n    man.nerve = 0",
        "sim.phase": "from sim import other\nfrom sim.other import frighten\n"
        f"@kernel\ndef tire(w):\n    {statement}",
    }
    assert ("tire", column) in trespasses(read_functions(sources))
