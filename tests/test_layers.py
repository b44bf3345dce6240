"""Imports run one way, as docs/architecture.md lists the folders."""

import ast
import re
from pathlib import Path

import hecc

PAGE = (Path(__file__).parents[1] / "docs" / "architecture.md").read_text(encoding="utf-8")
ROWS = [
    re.findall(r"`(\w+)/`", line.split("|")[1]) for line in PAGE.splitlines() if line[:3] == "| `"
]
RANKS = {folder: rank for rank, row in enumerate(ROWS) for folder in row}


def imported_folders(node):
    """Those named by `from ..folder import`, outside `if TYPE_CHECKING`."""
    if isinstance(node, ast.ImportFrom) and node.level == 2:
        yield from [node.module.split(".")[0]] if node.module else (n.name for n in node.names)
    elif not (isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test)):
        for child in ast.iter_child_nodes(node):
            yield from imported_folders(child)


def test_no_folder_imports_from_one_beside_or_below_it():
    imports = {
        (path.parent.name, folder, path.name)
        for path in Path(hecc.__file__).parent.glob("*/*.py")
        for folder in imported_folders(ast.parse(path.read_text(encoding="utf-8")))
        if folder in RANKS
    }
    assert len(imports) > 100
    assert sorted(found for found in imports if RANKS[found[1]] >= RANKS[found[0]]) == []
