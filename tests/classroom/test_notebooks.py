"""The notebooks are clean in plain Jupyter, and the command never harms a student's work."""

import os
import re
import subprocess
import sys
import zipfile

import nbformat
import pytest

from credalnb.classroom.notebooks import CODE_OR_MATHS, notebook, plain_markdown
from credalnb.cli import main
from credalnb.course.chapters import chapter_files, read_chapter
from credalnb.errors import InputError

NAMES = [f"{path.stem}.ipynb" for path in chapter_files()]
MKDOCS_ONLY = r'^\s*(!!!|\?\?\?|:::|=== "|--8<--)|\]\[|\[\^|\{[: ][ .#]|markdown="1"'
each_chapter = pytest.mark.parametrize("path", chapter_files(), ids=lambda path: path.stem)


@each_chapter
def test_a_notebook_is_valid_with_no_mkdocs_syntax_and_no_dead_link(path):
    made = nbformat.reads(notebook(path, solutions=True), as_version=4)
    nbformat.validate(made)
    for cell in made.cells:
        if cell.cell_type == "markdown":
            prose = re.sub(CODE_OR_MATHS, "x", cell.source, flags=re.S)
            assert not re.search(MKDOCS_ONLY, prose, re.M), cell.source
            assert set(re.findall(r"\]\((?!https?://)(.*?)\)", prose)) <= set(NAMES)


@each_chapter
def test_only_the_solved_notebook_holds_the_solutions(path):
    def code(solutions):
        made = nbformat.reads(notebook(path, solutions), as_version=4)
        return [cell.source for cell in made.cells if cell.cell_type == "code"]

    shown = [cell for cell in read_chapter(path) if cell.is_code and "claims" not in cell.tags]
    assert code(True) == [cell.text for cell in shown]
    assert code(False) == [cell.text for cell in shown if "solution" not in cell.tags]


def test_code_that_the_site_folds_is_collapsed_in_the_notebook():
    path = chapter_files()[0]
    made = nbformat.reads(notebook(path), as_version=4)
    hidden = [cell.source for cell in made.cells if cell.metadata.get("jupyter")]
    assert hidden == [cell.text for cell in read_chapter(path) if "folded" in cell.tags]
    assert hidden


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (
            '!!! note "Mind"\n    one\n\n    two\n\nafter',
            "> **Mind**\n> \n> one\n> \n> two\n\nafter",
        ),
        ("??? tip\n    x", "<details>\n<summary>Tip</summary>\n\nx\n\n</details>"),
        ("[next\none](02_b.py#part)", "[next\none](02_b.ipynb)"),
        (
            "the [index](../reference/equations.md#eq-3)",
            "the index (site page `reference/equations`)",
        ),
        ("[`learn`][credalnb.exact.learn]", "`learn`"),
        ("[in $[0, 1]$](02b_c.py)", "[in $[0, 1]$](02b_c.ipynb)"),
        ("## Title { #anchor }", "## Title"),
        ("`d[a][b]`, $D[a](b)$, [x](https://example.org)", None),
    ],
)
def test_plain_markdown(text, plain):
    assert plain_markdown(text) == (plain or text)


@pytest.mark.parametrize("cell", ['tags=["soluton"]', '[markdown] kind="essay" difficulty=1'])
def test_a_misspelt_tag_or_kind_is_refused(tmp_path, cell):
    (path := tmp_path / "01_bad.py").write_text(f"# %% {cell}\n# ### Title\n")
    with pytest.raises(InputError):
        read_chapter(path)


def test_a_second_run_keeps_the_students_work_and_restores_what_is_missing(tmp_path, capsys):
    assert main(["notebooks", str(tmp_path)]) == 0
    (tmp_path / NAMES[0]).write_text("my work")
    (tmp_path / NAMES[1]).unlink()
    assert main(["notebooks", str(tmp_path)]) == 0
    assert (tmp_path / NAMES[0]).read_text() == "my work"
    assert sorted(path.name for path in tmp_path.iterdir()) == NAMES
    assert capsys.readouterr().out.count("differs") == 1


@pytest.mark.parametrize("spelling", [".", "../course/"])
def test_the_solutions_go_beside_the_shared_folder(tmp_path, monkeypatch, spelling):
    (tmp_path / "course").mkdir()
    monkeypatch.chdir(tmp_path / "course")
    assert main(["notebooks", spelling, "--solutions"]) == 0
    for folder, solved in ("course", False), ("course-solutions", True):
        assert sorted(path.name for path in (tmp_path / folder).iterdir()) == NAMES
        assert ("#### Solution" in (tmp_path / folder / NAMES[0]).read_text("utf-8")) == solved


def test_a_notebook_opens_by_saying_how_to_install_the_package():
    made = nbformat.reads(notebook(chapter_files()[0]), as_version=4)
    assert "pip install . jupyterlab" in made.cells[0].source


def test_a_file_in_place_of_the_folder(tmp_path, capsys):
    (file := tmp_path / "notes").write_text("mine")
    assert main(["notebooks", str(file)]) == 2
    assert "is not a folder" in capsys.readouterr().err
    assert file.read_text() == "mine"


def test_a_wheel_carries_the_chapters(tmp_path, program, pytestconfig):
    build = [program("uv"), "build", "--quiet", "--wheel", "--out-dir", tmp_path]
    subprocess.run(build, cwd=pytestconfig.rootpath, check=True)
    [wheel] = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "installed")
    script = "import credalnb.cli as cli; print(cli.__file__); cli.main(['notebooks', 'course'])"
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "installed")}
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment)
    assert b"installed" in said
    assert sorted(path.name for path in (tmp_path / "course").iterdir()) == NAMES
