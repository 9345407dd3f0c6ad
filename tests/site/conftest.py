"""Build the site once for all its tests. That build is also the only run of the chapters."""

import subprocess
import sys

import pytest

from docs.tools.browser import chromium


@pytest.fixture(scope="session")
def build(tmp_path_factory, pytestconfig):
    """The finished `mkdocs build --strict`, and its folder."""
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    return subprocess.run(
        command, cwd=pytestconfig.rootpath, capture_output=True, text=True
    ), folder


@pytest.fixture(scope="session")
def site(build):
    """The built site. After a mere warning it is whole, and the other tests can go on."""
    process, folder = build
    assert (folder / "search/search_index.js").exists(), process.stdout + process.stderr
    return folder


@pytest.fixture(scope="module")  # Playwright holds the thread's event loop while it is open
def browser(program):
    with chromium(program("chromium")) as opened:
        yield opened
