"""The teaching pages show what the package does."""

import json
import re
import shlex
from pathlib import Path

from credalnb.classroom.homework import shipped
from credalnb.classroom.scoring import drill_result
from credalnb.course.drills import DRILLS
from tests.cli.running import run


def page(name):
    return (Path(__file__).parents[2] / "docs/use" / name).read_text(encoding="utf-8")


def block(name, language):
    return re.search(rf"^```{language}.*?\n(.*?)^```", page(name), re.S | re.M)[1]


def test_the_homework_gives_what_the_page_shows(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("week1.toml").write_text(block("teach.md", "toml"), encoding="utf-8")
    outcome = run(capsys, *shlex.split(block("teach.md", "sh"))[1:])
    assert outcome.err + outcome.out == block("teach.md", "text")


def test_every_drill_is_listed_with_its_chapter():
    listed = re.findall(r"^\| `(drill\.\w+)` \| \[(\w+)\]", page("teach.md"), re.M)
    assert dict(listed) == {name: drill.chapter for name, drill in DRILLS.items()}


def test_the_plans_name_the_shipped_homeworks():
    assert set(re.findall(r"`(one-class|class-\d|worksheet)`", page("teach_plans.md"))) == set(
        shipped()
    )


def test_the_example_of_a_handed_in_file_is_right():
    file = json.loads(block("teach_marking.md", "json"))
    result = drill_result("drill.estimate", "Week 1", file["student"], file["homework"])
    assert result.mark.state == "right"
    assert result.problem.record == file["homework"]["drills"]["drill.estimate"]["problem"]
