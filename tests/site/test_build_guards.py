"""A chapter that is wrong must break the build."""

import sys

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from mkdocs.structure.files import File

RUNTIME = "docs/hooks/runtime.py"
OPENING = """# %% [markdown]
# # 1. A title
#
# A third is 0.33.

# %%
from credalnb.course import check, quoted
"""

CARELESS = """
# %% [markdown]
# See [this](02_absent.py).

# %% tags=["claims"]
quoted("0.3", 1 / 3)

# %%
import warnings
from matplotlib.figure import Figure
warnings.warn("careful")
Figure()

# %%
from matplotlib import pyplot
lines = pyplot.plot([1, 2])

# %% [markdown] kind="code" difficulty=1
# ### The wrong way round

# %% tags=["answer"]
check("one_prior.estimate", 1 / 3)

# %% tags=["solution"]
check("one_prior.tipping_point", 1 / 2)
"""

LEANS_ON_A_SOLUTION = """
# %% [markdown] kind="code" difficulty=1
# ### First

# %% tags=["solution"]
secret = 1

# %% [markdown] kind="code" difficulty=1
# ### Second

# %% tags=["answer"]
secret
"""


@pytest.fixture
def failure(tmp_path, pytestconfig, caplog):
    """Build a site of one chapter with the real settings. It must fail: return what it said."""

    def attempt(cells):
        (tmp_path / "docs/learn").mkdir(parents=True)
        (tmp_path / "docs/learn/01_bad.py").write_text(OPENING + cells)
        folders = {"docs_dir": str(tmp_path / "docs"), "site_dir": str(tmp_path / "site")}
        hooks = ["docs/hooks/chapters.py"]
        settings = str(pytestconfig.rootpath / "mkdocs.yml")
        config = load_config(settings, nav=["learn/01_bad.py"], hooks=hooks, **folders)
        with pytest.raises(Abort):
            build(config)
        return caplog.text

    return attempt


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ("\n# %%\n1 / 0\n", "ZeroDivisionError"),
        ('\n# %% tags=["claims"]\nquoted("0.33", 1 / 4)\n', "the text says 0.33"),
        ("\n# %%\nimport os\nos._exit(0)\n", "ended its process"),
        (LEANS_ON_A_SOLUTION, "name 'secret' is not defined"),
    ],
    ids=["broken cell", "wrong number", "crash", "student notebook needs a solution"],
)
def test_a_cell_that_raises_breaks_the_build(failure, cells, message):
    assert message in failure(cells)


def test_each_lapse_is_named(failure):
    said = failure(CARELESS)
    for lapse in [
        "no '!!! goals' box",
        "02_absent.py",
        "a number that the text does not hold",
        "UserWarning: careful",
        "no alt text",
        "has no hint",
        "does not pass yet",
        "needs a solution cell",
        "another in its solution",
    ]:
        assert lapse in said
    assert said.count("no alt text") == 2


def test_without_the_runtime_a_page_says_how_to_get_it(tmp_path, pytestconfig, monkeypatch):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/index.md").write_text('Text\n\n<div data-live="assets/a.js"></div>')
    folders = {"docs_dir": str(tmp_path / "docs"), "site_dir": str(tmp_path / "site")}
    settings = str(pytestconfig.rootpath / "mkdocs.yml")
    config = load_config(settings, nav=["index.md"], hooks=[RUNTIME], **folders)
    monkeypatch.setitem(sys.modules, "deno", None)
    monkeypatch.setattr("credalnb.classroom.runtime.user_cache_path", lambda *_, **__: tmp_path)
    build(config)
    page = (tmp_path / "site/index.html").read_text(encoding="utf-8")
    assert "build the site again" in page and "a.js" not in page


def test_no_markdown_page_is_tried_as_a_notebook(pytestconfig, monkeypatch):
    """jupytext would hand an API page to pandoc, if there is one, and that runs for minutes."""
    config = load_config(str(pytestconfig.rootpath / "mkdocs.yml"), hooks=[])
    tried = []
    monkeypatch.setattr("jupytext.read", tried.append)
    page = File("index.md", config.docs_dir, config.site_dir, use_directory_urls=False)
    assert not config.plugins["mkdocs-jupyter"].should_include(page)
    assert tried == []
