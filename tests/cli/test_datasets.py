from credalnb.data import DATASETS
from tests.cli.running import run


def test_the_table_says_which_sets_need_a_download(capsys):
    lines = {line.split()[0]: line for line in run(capsys, "datasets").out.splitlines()[2:]}
    assert lines.keys() == DATASETS.keys()
    assert lines["iris"].split()[1:] == ["150", "4", "3", "built", "in"]
    assert lines["vote"].endswith("download")


def test_the_credit_is_at_hand(capsys):
    assert "Fisher" in run(capsys, "datasets", "--credit").out
    records = run(capsys, "datasets", "--format", "json").json
    assert {r["name"]: r["credit"] for r in records} == {n: d.credit for n, d in DATASETS.items()}
