"""Every notebook runs from its first cell to its last (make notebooks)."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

FOLDER = Path(__file__).parents[1] / "notebooks"

# A slow machine would print progress bars, and Matplotlib's notice that it is caching its fonts.
QUIET = """
__import__("hecc.runtime.progress").runtime.progress.QUIET_SECONDS = float("inf")
__import__("matplotlib.font_manager")
"""


@pytest.mark.notebook
@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda path: path.stem)
def test_notebook(path, monkeypatch):
    import nbclient  # noqa: PLC0415
    import nbformat  # noqa: PLC0415
    from traitlets.config import Config  # noqa: PLC0415

    monkeypatch.delenv("MPLBACKEND")
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(QUIET))
    # Kernels that start together race for TCP ports and for IPython's profile, so each has a
    # folder for both its sockets and its profile. `tmp_path` can be too long for a socket's name.
    with TemporaryDirectory() as folder:
        monkeypatch.setenv("IPYTHONDIR", folder)
        config = Config(KernelManager={"transport": "ipc", "ip": f"{folder}/kernel"})
        nbclient.execute(notebook, cwd=FOLDER, timeout=300, config=config)
    outputs = [output for cell in notebook.cells[1:] for output in cell.get("outputs", [])]
    assert len(outputs) >= 3
    assert [output for output in outputs if output.get("name") == "stderr"] == []
