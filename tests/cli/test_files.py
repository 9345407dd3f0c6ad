import sys

import pytest

from credalnb.cli.files import replacing, write_file
from credalnb.errors import InputError
from tests.cli.running import run


def test_an_interrupted_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "new folder" / "result.json"
    write_file(path, "θ")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert path.read_text(encoding="utf-8") == "θ"
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows needs a privilege to make a link")
def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    write_file(tmp_path / "link", b"new")
    assert (tmp_path / "real").read_bytes() == b"new"


def test_a_folder_is_not_replaced(tmp_path):
    with pytest.raises(InputError, match="not a regular file"):
        write_file(tmp_path, "text")


CURVES = ["learning-curves", "contact-lenses", "--runs", 2, "--budget", 2]
VECTORS = ["vectors", "--algorithm", "mdl"]


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (VECTORS, "answers.json"),
        ([*CURVES, "--output"], "notes.json"),
        ([*CURVES, "--plot"], "photo.png"),
    ],
)
def test_only_overwrite_replaces_a_file(command, name, tmp_path, capsys):
    path, own = tmp_path / name, '{"id": "mdl-001", "cuts": []}'
    path.write_text(own)
    assert "exists already" in run(capsys, *command, path).error
    assert "is not a folder" in run(capsys, *command, path / name).error
    assert path.read_text() == own
    assert run(capsys, *command, path, "--overwrite").code == 0
    assert path.stat().st_size > 1000


def test_an_empty_file_is_filled(tmp_path, capsys):
    (tmp_path / "made by mktemp").touch()
    assert run(capsys, *VECTORS, tmp_path / "made by mktemp").code == 0


def test_no_table_of_vectors_is_written_beside_one_of_the_user(tmp_path, capsys):
    (tmp_path / "inputs.csv").write_text("age,class\n")
    assert "inputs.csv exists" in run(capsys, *VECTORS, "--format", "csv", tmp_path).error
    assert [path.name for path in tmp_path.iterdir()] == ["inputs.csv"]
