"""The structure that docs/architecture.md describes: imports run one way and stand in plain sight,
and no package reads another's underscored members.
"""

import ast
import re
import subprocess
import sys
from collections import defaultdict
from importlib.util import resolve_name
from pathlib import Path

import pytest

import hecc

PAGE = (Path(__file__).parents[1] / "docs" / "architecture.md").read_text(encoding="utf-8")
TABLE = PAGE.partition("| Folder |")[2].partition("\n\n")[0].splitlines()[2:]
ROWS = [re.findall(r"`(\w+)(?:/|\.py)`", line.split("|")[1]) for line in TABLE]
RANKS = {name: rank for rank, row in enumerate(ROWS) for name in row}
ROOT = Path(hecc.__file__).parent
TREES = {
    path.relative_to(ROOT).with_suffix("").parts: ast.parse(path.read_text(encoding="utf-8"))
    for path in ROOT.rglob("*.py")
}
# The package's face, and the functions that pickles name, which reach only its public names.
OUTSIDE = {"__init__", "_restore"}


def imports(parts, node):
    """What a file imports when it runs, at its top, in a function, or as `hecc.name`."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        package = ".".join(("hecc", *parts[:-1]))
        module = resolve_name("." * node.level + (node.module or ""), package)
        yield from (f"{module}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "hecc":
        yield ast.unparse(node)
    elif isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
        for child in node.orelse:
            yield from imports(parts, child)
    else:
        for child in ast.iter_child_nodes(node):
            yield from imports(parts, child)


def against_the_order(parts, tree):
    inside = (name.split(".")[1] for name in imports(parts, tree) if name.startswith("hecc."))
    others = {name for name in inside if name not in (parts[0], "_restore", "__version__")}
    if parts[0] == "__main__":  # it is last, and may take public names from the package's face
        return []
    return sorted(name for name in others if RANKS.get(name, len(ROWS)) >= RANKS[parts[0]])


def test_the_page_lists_every_folder():
    assert set(RANKS) == {parts[0] for parts in TREES} - OUTSIDE


def test_no_folder_imports_from_one_beside_or_below_it():
    found = {p: against_the_order(p, tree) for p, tree in TREES.items() if p[0] not in OUTSIDE}
    assert len(found) > 100
    assert {parts: names for parts, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source",
    [
        "from ...curves import curve",
        "from ... import curves",
        "def f():\n    from ...curves.curve import HyperellipticCurve",
        "def f():\n    import hecc.curves",
        "def f():\n    return hecc.curves",
    ],
)
def test_that_check_sees_every_kind_of_import(source):
    assert against_the_order(("zeta", "methods", "new"), ast.parse(source)) == ["curves"]


def test_each_lazy_or_slow_import_has_one_place():
    places = defaultdict(set)
    for parts, tree in TREES.items():
        for name in imports(parts, tree):
            places[name if name.endswith("import_module") else name.split(".")[0]].add(parts)
        assert "__import__" not in ast.unparse(tree)
    assert places["importlib.import_module"] == {("__init__",), ("runtime", "lazy")}
    assert places["subprocess"] == {("runtime", "child")}
    assert places["flint"] == places["tqdm"] == set()
    assert {parts[0] for parts in places["numpy"] | places["matplotlib"]} <= {"plot"}


def test_importing_hecc_loads_nothing_slow():
    script = "import sys, hecc; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    slow = {"flint", "numpy", "tqdm", "matplotlib", "hypothesis", "dask"}
    assert "hecc.zeta" in loaded
    assert not loaded & {
        *slow,
        *(f"hecc.{name}" for name in RANKS if RANKS[name] > RANKS["curves"]),
    }


def members(tree, *, of_self):
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and re.fullmatch(r"_[^_].*", node.attr):
            is_own = ast.unparse(node.value) in ("self", "cls", "super()")
            if is_own == of_self:
                yield node.attr
        elif of_self and isinstance(node, ast.FunctionDef):
            yield node.name
        elif of_self and isinstance(node, ast.AnnAssign):
            yield ast.unparse(node.target)


def test_no_package_reads_the_underscored_members_of_another():
    """By name: what is read from another object must be defined in the reader's own package."""
    own = defaultdict(lambda: {"_replace", "_asdict", "_fields"})
    own["runtime"] |= {"_max_workers", "_client"}  # of executors, which have no public size
    for parts, tree in TREES.items():
        own[parts[0]] |= set(members(tree, of_self=True))
    found = {
        (parts, name)
        for parts, tree in TREES.items()
        for name in [
            *(name for name in members(tree, of_self=False) if name not in own[parts[0]]),
            *(
                name
                for name in imports(parts, tree)
                if re.fullmatch(r"hecc\.\w+\..*\b_[a-z]\w*", name)
                and name.split(".")[1] != parts[0]
            ),
        ]
    }
    assert found == set()
