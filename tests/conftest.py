"""Settings and fixtures for every test."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

SHARED = Path(__file__).resolve().parents[2] / "shared"
SITE_TESTS = Path(__file__).resolve().with_name("site")
QUICK = "not slow"

os.environ.setdefault("OMP_NUM_THREADS", "1")  # each core has its own worker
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


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """Only a whole quick run gains from workers. Each of them would build the site for itself."""
    whole = config.args_source is pytest.Config.ArgsSource.TESTPATHS and not config.option.keyword
    return None if whole and config.option.markexpr == QUICK else 0


def pytest_ignore_collect(collection_path, config):
    """The site's tests import tools that a quick run does not install."""
    if collection_path == SITE_TESTS and config.option.markexpr == QUICK:
        return True


def pytest_itemcollected(item):
    if SITE_TESTS in item.path.parents:
        item.add_marker(pytest.mark.slow)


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
