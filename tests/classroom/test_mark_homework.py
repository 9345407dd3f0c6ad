"""`credalnb mark --homework`, from a download to the list that is uploaded."""

import csv
import io
import json
import zipfile
from decimal import Decimal

import pytest
from bs4 import BeautifulSoup

from credalnb.classroom import collecting
from credalnb.classroom.class_list import read_class_list
from credalnb.classroom.homework import read_homework
from credalnb.classroom.notebooks import notebook
from credalnb.course.chapters import chapter_files
from credalnb.course.drills import DRILLS, homework_seed
from credalnb.errors import InputError
from tests.classroom import platforms
from tests.cli.running import run

SET = ["drill.estimate", "drill.least_ratio"]
WEEK = 'title = "Week 1"\n[points]\n"drill.estimate" = 1\n"drill.least_ratio" = 3\n'
PLATFORMS = [(platforms.moodle, platforms.moodle_marks), (platforms.canvas, platforms.canvas_marks)]
on_both = pytest.mark.parametrize(("download", "uploaded"), PLATFORMS, ids=["Moodle", "Canvas"])


def work(student, values_of=None, title="Week 1", **typed):
    """A file with right answers, but for those that are given here by the drill's name."""
    content = json.loads(platforms.export(title, student, SET, values_of))
    for name, values in typed.items():
        content["homework"]["drills"][f"drill.{name}"]["values"] = values
    return json.dumps(content)


@pytest.fixture(autouse=True)
def in_a_folder_with_the_homework(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "week.toml").write_text(WEEK, encoding="utf-8")


@pytest.fixture
def mark(tmp_path, capsys):
    def mark(given, *options, format="json"):
        if isinstance(given, dict):
            given = platforms.write_zip(tmp_path / "work.zip", given)
        common = ["--homework", "week.toml", "--out", "out", "--format", format]
        return run(capsys, "mark", given, *common, *options)

    return mark


def column(outcome, name="points"):
    return {row["student"]: row[name] for row in outcome.json["students"]}


def unmatched(outcome):
    return [row["file"] for row in outcome.json["unmatched"]]


@on_both
def test_a_class_from_the_download_to_the_upload(tmp_path, mark, download, uploaded):
    students = {
        "s001": {"a.json": work("s001"), "letter.pdf": "%PDF"},
        "s002": {"a.json": work("s002", values_of="s001")},
        "s003": {"a.json": work(" S003", estimate=[""]), "b.json": work("s003", least_ratio=["9"])},
        "s004": {},
        "s005": {"a.json": work("s005")[:-20]},
        "s006": {"a.json": work("s006", least_ratio=[""])},
        "s007": {"photo.jpg": "JFIF"},
    }
    archive, grades = download(tmp_path, students)
    with zipfile.ZipFile(archive, "a") as more:
        more.writestr("stray.ipynb", "{}")
        more.writestr("__MACOSX/._stray.ipynb", "")
    outcome = mark(archive, "--list", grades)

    assert list(column(outcome).values()) == [4, 0, 4, None, 0, 1, 0]
    assert unmatched(outcome) == ["stray.ipynb"]
    marks = uploaded(tmp_path / "out/Grades.csv")
    assert marks == dict.fromkeys(students) | {"s001": 100, "s002": 0, "s003": 100, "s006": 25}
    names = list(column(outcome))
    assert f"Handed in nothing: {names[3]}\n" in outcome.err and "stray.ipynb" in outcome.err
    assert f"{names[4]}: all unmarked" in outcome.err
    assert list(column(outcome, "unmarked").values()) == [0, 0, 0, 0, 4, 0, 4]
    before, after = (platforms.read_csv(path) for path in (grades, tmp_path / "out/Grades.csv"))
    changed = {k for old, new in zip(before, after, strict=True) for k in new if old[k] != new[k]}
    assert changed in ({"Grade"}, {"Week 1 (41)"})
    assert len(list((tmp_path / "out/feedback").iterdir())) == 6


@on_both
def test_the_platform_says_whose_a_file_is_and_a_shared_id_is_named(
    tmp_path, mark, download, uploaded
):
    copy, absent = {"a.json": work("s001")}, {"a.json": work("s004")}
    archive, grades = download(tmp_path, {"s001": copy, "s002": copy, "s003": absent, "s004": {}})
    notes = column(mark(archive, "--list", grades), "note")
    first, second, third, fourth = notes
    assert notes[first] == f"used the same id, 's001', as '{second}'"
    assert f"as '{first}'" in notes[second]
    assert notes[third] == f"used the id that the list gives to '{fourth}'"
    assert uploaded(tmp_path / "out/Grades.csv")["s004"] is None
    without_list = column(mark(archive, "--overwrite"), "note")
    assert ["same id" in note for note in without_list.values()] == [True, True, False]


def test_pages_are_named_as_the_platforms_take_them_back(tmp_path, mark):
    names = [
        "Zoë O'Neil_701_assignsubmission_file/x_9_assignsubmission_file/a.json",
        "Student 2_702_assignsubmission_file_/a.json",
        "participant_703_assignsubmission_file_hw_1_2_a.json",
        "four_student_LATE_14_901_x_9_assignsubmission_1_2_a.json",
    ]
    mark({name: work(f"s{n}") for n, name in enumerate(names)})
    assert {path.name for path in (tmp_path / "out/feedback").iterdir()} == {
        "Zoë-O-Neil_701_assignsubmission_file_feedback.html",
        "Student-2_702_assignsubmission_file_feedback.html",
        "participant_703_assignsubmission_file_feedback.html",
        "four-student_14_901_feedback.html",
    }


@pytest.mark.parametrize("above", ["", "week 1/"])
def test_files_without_a_platform(mark, above):
    files = {
        "hw_1_2_a.json": work("s001"),  # these two only look like Canvas's
        "hw_1_2_b.json": work("s002", values_of="s001"),
        "s002.ipynb": "damaged",
        "late/a.json": work("s003"),
        "late/b.json": work("s004"),
        "late/c.ipynb": "whose?",
        "Student 5/a.json": work("s005", estimate=[""]),
        "Student 5/more/b.json": work("s005", least_ratio=[""]),
        "01_one_prior.ipynb": "whose?",
    }
    outcome = mark({above + name: content for name, content in files.items()})
    assert column(outcome) == {"s001": 4, "s002": 0, "s003": 4, "s004": 4, "Student 5": 4}
    assert column(outcome, "drill.estimate")["s002"] == "unmarked"
    assert unmatched(outcome) == [f"{above}01_one_prior.ipynb", f"{above}late/c.ipynb"]


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["week_1_2701_a.json", "week_1_2702_a.json"], ["s1", "s2"]),
        (["one_1_2701_a.json", "two_1_2702_a.json"], ["s1", "s2"]),
        (["A/hw_1_2_a.json", "B/hw_3_4_a.json"], ["A", "B"]),
        (["all/one_11_901_a.json", "all/two_12_902_a.json", "c.json"], ["one", "two", "s3"]),
        (["_11_901_a.json", "two_12_902_a.json"], ["11", "two"]),
        (["monday/A/a.json", "monday/B/a.json", "friday.json"], ["s3", "A", "B"]),
        (["week\\A\\a.json", "week\\B\\a.json", "week\\B\\.old\\a.json"], ["A", "B"]),
        ([". One_7_assignsubmission_file/a.json", "._One_7_assignsubmission_file"], [". One"]),
    ],
    ids=range(8),
)
def test_no_layout_joins_two_students_or_loses_one(mark, names, students):
    outcome = mark({name: work(f"s{n}") for n, name in enumerate(names, 1)})
    assert column(outcome) == dict.fromkeys(students, 4)


def test_a_groups_folder_is_not_given_to_the_one_student_whose_id_is_typed(tmp_path, mark):
    _, grades = platforms.moodle(tmp_path, {f"s00{n}": {} for n in range(1, 5)})
    files = {
        "late/a.json": work("s001"),
        "late/s002.ipynb": "damaged",
        "later/s002.ipynb": "damaged",
        "s003/a.json": work("s003"),
        "s003/chapter.json": work("a nickname"),
        "other/a.json": work("s004"),
        "other/b.ipynb": "damaged",
    }
    outcome = mark(files, "--list", grades)
    assert list(column(outcome, "unmarked").values()) == [0, 4, 0, 0] and not unmatched(outcome)
    assert column(outcome, "note")["Student 4"].endswith("'other', so they also got 'b.ipynb'")


def test_a_folder_is_matched_with_a_list_by_id_and_never_by_a_guess(tmp_path, mark):
    _, grades = platforms.moodle(tmp_path, {f"s00{n}": {} for n in range(1, 6)}, maximum=4)
    files = {
        "a.json": work("S001"),
        "someone/b.json": work("s002@example.org"),
        "first/c.json": work("s003"),
        "second/c.json": work("s003"),
        "d.json": work("s04"),
        "student5_705_901_e.json": work("s005"),  # Canvas's numbers mean nothing to Moodle
    }
    for name, content in files.items():
        (tmp_path / "work" / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / "work" / name).write_text(content, encoding="utf-8")
    outcome = mark("work", "--list", grades)
    assert list(platforms.moodle_marks(tmp_path / "out/Grades.csv").values()) == [4, 4, *[None] * 3]
    assert set(unmatched(outcome)) == set(list(files)[2:])
    assert "also used the id 's003'" in outcome.err


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (work("s001", title="Week 2"), "another homework, 'Week 2'"),
        (work("s002").replace('"s002"', '"s001"'), "not those of the id 's001'"),
        (work("s001").replace("drill.estimate", "drill.costs"), "link did not set it"),
        (work("s001", estimate=["1", "2"]), "damaged"),
        (work("s001", estimate=[1]), "damaged"),
        (work("s001", estimate="7"), "damaged"),
        (work("s001").replace('"homework"', '"other_work"'), "from the homework page"),
    ],
    ids=range(7),
)
def test_what_cannot_be_judged_is_unmarked_with_its_reason(mark, content, reason):
    [row] = mark({"a.json": content}).json["students"]
    assert row["drill.estimate"] == "unmarked" and reason in row["note"]


def test_a_wrong_file_never_becomes_a_zero(tmp_path, mark):
    (tmp_path / "week.toml").write_text(WEEK + '"one_prior.estimate" = 2\n', encoding="utf-8")
    first, second = (notebook(path) for path in chapter_files()[:2])
    students = {
        "s001": {"a.json": work("s001", estimate=[""]), "Thumbs.db": ""},
        "s002": {"a.json": work("s002", estimate=[""]), "notebooks.zip": "PK"},
        "s003": {"a.ipynb": first, "homework.pdf": "%PDF"},
        "s004": {"a.ipynb": first},
        "s005": {"a.ipynb": second},
        "s006": {"a.json": work("s006", title="Week 0")},
    }
    archive, grades = platforms.moodle(tmp_path, students)
    outcome = mark(archive, "--list", grades)
    assert list(column(outcome, "unmarked").values()) == [0, 2, 6, 4, 6, 6]
    assert "may be in 'notebooks.zip'" in column(outcome, "note")["Student 2"]
    marks = platforms.moodle_marks(tmp_path / "out/Grades.csv")
    assert marks == dict.fromkeys(students) | {"s001": 50}
    [page] = (tmp_path / "out/feedback").glob("Student-2_*")
    text = BeautifulSoup(page.read_bytes(), "html.parser").text
    assert "Exercise 1.1: " in text and "Unmarked: the answer may be in" in text


def test_typed_values_are_never_run(tmp_path, mark):
    texts = ["open('made', 'w')", "__import__('os').mkdir('made')", "9^9^9^9", "(" * 5000]
    outcome = mark({f"{n}.json": work(f"s{n}", estimate=[text]) for n, text in enumerate(texts)})
    assert set(column(outcome).values()) == {3}
    assert not (tmp_path / "made").exists()


def test_a_students_text_stays_text(tmp_path, mark):
    name, value = '=1+1,"<i>\ud800\n../x', "<script>alert(1)</script>\udfff"
    outcome = mark({"a.json": work(name, estimate=[value])}, format="csv")
    header, row = csv.reader(io.StringIO(outcome.out))
    assert header[:6] == ["student", "points", "out_of", "unmarked", *SET]
    assert row[0].startswith("'=1+1") and row[1:6] == ["3", "4", "0", "0", "3"]
    [path] = (tmp_path / "out/feedback").iterdir()
    page = BeautifulSoup(path.read_bytes(), "html.parser")
    assert not page("script") and "<i>" in page.bdi.text and value[:-1] in page.text


def test_feedback_has_the_verdict_and_solves_what_was_missed(tmp_path, mark):
    missed, solved = (DRILLS[name].draw(homework_seed("Week 1", "s001")) for name in SET)
    mistake, advice = missed.keys[0].mistakes[0]
    outcome = mark({"a.json": work("s001", estimate=[str(mistake)])})
    page = (tmp_path / "out/feedback/s001_feedback.html").read_text(encoding="utf-8")
    assert "3 out of 4" in page and advice in page and missed.question in page
    assert missed.solution in page and solved.solution not in page
    assert [row["mistake"] for row in outcome.json["mistakes"]] == [advice]


def test_loose_files_with_one_id_are_named(mark):
    [row] = mark({"a.json": work("s001"), "b.json": work("S001")}).json["students"]
    assert row["note"] == "'a.json', 'b.json' have the same id, and count as one student's"


def test_two_notebooks_of_one_chapter_in_one_folder_are_named(mark):
    first, second = (notebook(path) for path in chapter_files()[:2])
    outcome = mark({"s001/a.ipynb": first, "s001/b.ipynb": second, "s001/c.ipynb": first})
    note = "'a.ipynb', 'c.ipynb' overlap, and count as one student's"
    assert column(outcome, "note")["s001"].endswith(note)


def test_students_with_like_names_each_get_a_row_and_a_page(tmp_path, mark):
    files = {f"Student_{n}_assignsubmission_file/a.json": work(f"s{n}") for n in (1, 2)}
    outcome = mark(files | {"a.json": work("a.b"), "b.json": work("a/b")})
    assert list(column(outcome)) == ["Student", "Student (2)", "a.b", "a/b"]
    assert len(list((tmp_path / "out/feedback").iterdir())) == 4


def test_marking_again_replaces_nothing_unless_asked(tmp_path, capsys):
    command = ["mark", "work.zip", "--homework", "week.toml"]
    page = tmp_path / "work-marked/feedback/s001_feedback.html"
    platforms.write_zip(tmp_path / "work.zip", {"a.json": work("s001")})
    assert run(capsys, *command).code == run(capsys, *command).code == 0
    page.write_text("the lecturer's own words", encoding="utf-8")
    assert "--overwrite" in run(capsys, *command).error
    assert page.read_text(encoding="utf-8") == "the lecturer's own words"
    assert run(capsys, *command, "--overwrite").code == 0


def test_a_bad_zip_is_refused_and_nothing_is_written(tmp_path, mark, monkeypatch):
    whole = platforms.write_zip(tmp_path / "a.zip", {"a.json": work("s001")}).read_bytes()
    for damaged in whole[:-30], whole[:60] + bytes(8) + whole[68:], b"", b"<html>Log in":
        (tmp_path / "a.zip").write_bytes(damaged)
        assert "download it again" in mark("a.zip").error
    assert "holds no" in mark({"notes.txt": "text"}).error
    monkeypatch.setattr(collecting, "MAX_ZIP", 10_000)
    monkeypatch.setattr(collecting, "MAX_FILES", 2)
    assert "past the limit" in mark({"a.json": " " * 10_001}).error
    assert "past the limit" in mark(dict.fromkeys("abc", "")).error
    assert not (tmp_path / "out").exists()


def test_one_huge_file_is_unmarked(mark, monkeypatch):
    monkeypatch.setattr(collecting, "MAX_FILE", 1000)
    outcome = mark({"s001/a.json": work("s001") + " " * 1000, "s002/a.json": work("s002")})
    assert column(outcome, "drill.estimate") == {"s001": "unmarked", "s002": 1}


def test_a_list_of_another_class_is_refused(tmp_path, mark):
    archive, _ = platforms.moodle(tmp_path, {"s001": {"a.json": work("s001")}})
    _, grades = platforms.canvas(tmp_path, {"s001": {}})
    assert "no file is from a student on" in mark(archive, "--list", grades).error


def test_options_that_need_a_homework_say_so(capsys):
    assert "--homework" in run(capsys, "mark", ".", "--list", "week.toml").error


def test_drills_are_not_passed_over_in_silence(tmp_path, capsys):
    (tmp_path / "a.json").write_text(work("s001"), encoding="utf-8")
    assert "give --homework" in run(capsys, "mark", ".").out


@pytest.mark.slow
def test_only_the_exercises_that_were_set_count(tmp_path, mark):
    (tmp_path / "week.toml").write_text(WEEK + '"1.1" = 2\n"2.1" = 0.5\n', encoding="utf-8")
    first, second = (notebook(path, solutions=True) for path in chapter_files()[:2])
    answers = {"one_prior.estimate": "0.25", "enumeration.prior": "1"}
    students = {
        "s001": {"01.ipynb": first, "02.ipynb": second, "a.json": work("s001")},
        "s002": {"01.ipynb": first},
        "s003": {"a.json": platforms.export("Week 1", "s003", SET, answers=answers)},
    }
    outcome = mark(platforms.moodle(tmp_path, students)[0])
    assert list(column(outcome).values()) == [6.5, 2, 4]
    assert [row["number"] for row in outcome.json["mistakes"]] == ["1.1"]


def filled(tmp_path, text, column=None):
    (tmp_path / "list.csv").write_bytes(text.encode())
    found = read_class_list(tmp_path / "list.csv", read_homework("week.toml"), column)
    return found.filled({found.entries[0]: Decimal(2) / 3})


GERMAN = (
    "\ufeffID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert\r\n"
    'Teilnehmer/in12,Student 1,"Zur Bewertung\nabgegeben",{},"10,00",-\r\n'
)
CANVAS = (
    "LastName;FirstName;ID;SIS Login ID;Section;Quiz (4){};Final Score\r\n"
    "    Points Possible;;;;;5,00{};(read only)\r\n"
    "1;Student;11;007;A;EX{};0,00\r\n"
)
NO_COLUMN = CANVAS.format("", "", "")


def test_lists_in_other_languages_keep_their_form(tmp_path):
    assert filled(tmp_path, GERMAN.format(""), "Bewertung") == GERMAN.format('"6,67"')
    assert filled(tmp_path, NO_COLUMN, "quiz") == NO_COLUMN.replace("EX", "3,33")


def test_canvas_gets_a_new_column_if_it_has_none_of_that_title(tmp_path):
    assert filled(tmp_path, NO_COLUMN) == CANVAS.format(";Week 1", ";4", ";2.67")


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        (GERMAN, None, "name the grade's with --column"),
        (GERMAN.replace("10,00", "fail\npass"), "Bewertung", "not a number of points"),
        (GERMAN.replace("10,00", "1,000"), "Bewertung", "not a number of points"),
        (GERMAN[:-12], "Bewertung", "has 4 cells"),
        (GERMAN + GERMAN.partition("\r\n")[2], "Bewertung", "no number of its own"),
        (NO_COLUMN, "Test", "one of 'Quiz (4)'"),
        (NO_COLUMN.replace(";11;", ";;"), None, "no number of its own"),
        ("name,mark\ns001,\n", None, "neither as Moodle's"),
        ("", None, "neither as Moodle's"),
    ],
    ids=range(9),
)
def test_a_list_that_cannot_be_filled_is_refused(tmp_path, text, name, message):
    with pytest.raises(InputError) as refusal:
        filled(tmp_path, text, name)
    assert message in str(refusal.value)
