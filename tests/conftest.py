"""Settings and fixtures for every test."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

# With this set, even to a folder that is not there, no test can start a download.
os.environ.setdefault("CREDALNB_DATA", str(SHARED / "uci"))

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def skip_or_fail(reason):
    """Outside material is optional for a user, but CI must run every test."""
    if os.environ.get("CREDALNB_ALL_TESTS"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def shared():
    """The folder with the 31 data sets and the results of other programs."""
    if not (SHARED / "uci").is_dir():
        skip_or_fail("needs the reference data in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def program():
    """Find a program by name, such as Rscript, node or chromium."""
    return lambda name: shutil.which(name) or skip_or_fail(f"needs {name}")
