"""Point counts and group orders, from a model and an engine.

`orders.name` loads a module on first use, which keeps `import hecc` quick.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import cartier as cartier
    from . import element as element
    from . import embedding_degree as embedding_degree
    from . import facts as facts
    from . import integers as integers
    from . import listing as listing
    from . import structure as structure


def __getattr__(name: str) -> Any:
    if name.startswith("_") or not find_spec(f"{__name__}.{name}"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")
