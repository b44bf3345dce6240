"""Pictures. Each function returns matplotlib's axes, and draws on `ax` if you pass one. It needs
matplotlib: pip install "hecc[plot]".
"""

from ..runtime.lazy import require_extra

require_extra("matplotlib", "plot")

from .costs import benchmark, compare_benchmarks, operation_counts  # noqa: E402
from .finite import frobenius, infrastructure, points  # noqa: E402
from .reals import group_law  # noqa: E402

__all__ = [
    "benchmark",
    "compare_benchmarks",
    "frobenius",
    "group_law",
    "infrastructure",
    "operation_counts",
    "points",
]
