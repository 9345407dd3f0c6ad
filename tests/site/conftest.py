"""Build the site once for all its tests. That build is also the only run of the chapters."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from docs.tools.browser import chromium, serve


@pytest.fixture(scope="session")
def build(tmp_path_factory, pytestconfig):
    """The finished `mkdocs build --strict`, and its folder.

    With CREDALNB_PAGES="playground.md learn/01_one_prior.py", it builds only those pages.
    """
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    if pages := os.environ.get("CREDALNB_PAGES"):
        command = [sys.executable, "docs/tools/partial.py", folder, *pages.split()]
    return subprocess.run(
        command, cwd=pytestconfig.rootpath, capture_output=True, text=True
    ), folder


@pytest.fixture(scope="session")
def site(request):
    """The built site, or the one in the folder CREDALNB_SITE. After a mere warning it is whole."""
    if built := os.environ.get("CREDALNB_SITE"):
        return Path(built).resolve()
    process, folder = request.getfixturevalue("build")
    assert (folder / "search/search_index.js").exists(), process.stdout + process.stderr
    return folder


@pytest.fixture(scope="session")
def served(site):
    """The address of the built site, under a sub-path. It ends with a slash."""
    with serve(site) as url:
        yield url


@pytest.fixture(scope="module")  # Playwright holds the thread's event loop while it is open
def browser(program):
    with chromium(program("chromium")) as opened:
        yield opened
