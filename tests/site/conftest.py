"""Build the site once for all its tests. All of them are marked slow."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from docs.tools.browser import chromium, serve


@pytest.fixture(scope="session")
def site(tmp_path_factory, pytestconfig):
    """The site after a strict build, or the one in the folder CREDALNB_SITE.

    With CREDALNB_PAGES="playground.md learn/01_one_prior.py", only those pages are built.
    """
    if built := os.environ.get("CREDALNB_SITE"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    if pages := os.environ.get("CREDALNB_PAGES"):
        command = [sys.executable, "docs/tools/partial.py", folder, *pages.split()]
    subprocess.run(command, cwd=pytestconfig.rootpath, check=True)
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
