"""A homework's file, and the command that gives its link."""

from urllib.parse import parse_qsl

import pytest

from credalnb.classroom.homework import read_homework, shipped
from tests.cli.running import run

SITE = "https://example.org/course"
WEEK = 'title = "Week 1"\n[points]\n"1.1" = 1\n"drill.least_ratio" = 2.5\n'
LINK = f"{SITE}/homework.html#version=1&title=Week+1&one_prior.estimate=1&drill.least_ratio=2.5\n"


@pytest.fixture
def check(tmp_path, capsys):
    def check(text, site=SITE, encoding="utf-8"):
        (tmp_path / "week.toml").write_bytes(text.encode(encoding))
        return run(capsys, "homework", tmp_path / "week.toml", "--site", site)

    return check


def test_the_link_stands_alone_and_the_summary_beside_it(check):
    outcome = check(WEEK)
    assert outcome.out == LINK
    assert "Week 1, out of 3.5" in outcome.err and "Offers in ham" in outcome.err


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + WEEK.replace("\n", "\r\n"),
        WEEK.replace('"1.1"', "1.1").replace('"drill.least_ratio"', "drill.least_ratio"),
        WEEK.replace('"1.1" = 1', '"one_prior.estimate" = 1.0'),
        "format_version = 1\n" + WEEK,
    ],
)
def test_other_spellings_give_the_same_link(check, text):
    assert check(text).out == LINK


@pytest.mark.parametrize("end", ["/", "/index.html", "/index.html#top", "/?q=1"])
def test_the_site_may_be_copied_from_the_address_bar(check, end):
    assert check(WEEK, SITE + end).out == LINK


def test_any_title_survives_the_link(check):
    link = check(WEEK.replace("Week 1", "Übung #1 & 2 = 50%")).out
    assert dict(parse_qsl(link.partition("#")[2]))["title"] == "Übung #1 & 2 = 50%"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("least_ratio", "least_ration", "did you mean 'drill.least_ratio'"),
        ('"1.1"', '"1.99"', "no exercise or drill '1.99'"),
        ('"drill.least_ratio"', '"one_prior.estimate"', "are the same"),
        ('"drill.least_ratio"', '"1.1"', "not valid TOML"),
        ("[points]\n", "", "'1.1' is neither the title nor under [points]"),
        ('title = "Week 1"', "", "start with a title"),
        ('"Week 1"', '" "', "start with a title"),
        ("title", "format_version = 2\ntitle", "install a newer one"),
        (WEEK.partition("]")[2], "", "sets nothing"),
        *(("2.5", bad, "the points of") for bad in ("0", "-1", "nan", "true", '"2"', "0.001")),
    ],
)
def test_a_fault_is_named(check, old, new, message):
    assert message in check(WEEK.replace(old, new)).error


def test_other_faults(check, capsys):
    assert "save it as UTF-8" in check(WEEK, encoding="utf-16").error
    assert "front page" in check(WEEK, "example.org").error
    assert "front page" in check(WEEK, f"{SITE}/learn/01_one_prior.html").error
    assert "one-class" in run(capsys, "homework", "absent.toml", "--site", SITE).error


@pytest.mark.parametrize("name", shipped())
def test_no_two_of_80_students_get_the_same_shipped_homework(name):
    assert read_homework(name).versions(80) == 80


def test_too_few_drills_are_pointed_out(check):
    assert "the same homework" not in check(WEEK).err
    assert "the same homework" in check(WEEK.replace("least_ratio", "bayes_factor")).err
    assert "got 1 version." in check(WEEK.replace("drill.least_ratio", "1.2")).err
