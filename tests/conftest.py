import os

import pytest
from hypothesis import HealthCheck, settings

import hecc

os.environ["MPLBACKEND"] = "agg"
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("HECC_EXAMPLES", "12")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionstart():
    if hecc.native.library.lib is None:
        pytest.exit(f"The tests compare both backends, but {hecc.native.library.MISSING}.", 1)
