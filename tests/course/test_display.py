"""Quoted numbers, tables, listings and figures."""

import inspect
import re
from fractions import Fraction

import matplotlib
import pytest

from credalnb.course import figure, quoted, source, table
from credalnb.course.sliders import Mark, Slider
from credalnb.errors import InputError
from credalnb.exact import cma
from credalnb.plots import style

ALT = "A straight line that rises from zero to one."


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("0.38", 0.3751, 0.3749),
        ("37.5%", 0.3751, 0.376),
        ("3/8", Fraction(3, 8), 0.3751),
        ("1,024", 1024, 1025),
        ("−1.2e-5", -1.24e-5, -1.26e-5),
        ("0.5", 0.5, float("nan")),
    ],
)
def test_quoted(text, right, wrong):
    quoted(text, right)
    with pytest.raises(AssertionError):
        quoted(text, wrong)


def test_a_table_keeps_fractions_small_numbers_and_bars():
    row = {"P(a|b)": Fraction(1, 3), "$a|b$": 1e-9, "set": ["b", "a"]}
    header, _, line = table([row]).text.splitlines()
    assert header == r"| P(a&#124;b) | $a\vert b$ | set |"
    assert line == "| 1/3 | 1.0e-09 | {a, b} |"


def test_source_is_the_shipped_code():
    assert inspect.getsource(cma.factor) in source(cma.factor).text


def test_a_figure_needs_alt_text_and_legible_labels():
    fig, ax = style.subplots()
    assert f'alt="{ALT}"' in figure(ax, ALT)._repr_html_()
    with pytest.raises(InputError, match="alt text"):
        figure(fig, "A plot")
    ax.text(0, 0, "tiny", fontsize=7)
    with pytest.raises(InputError, match="too small on a phone"):
        figure(fig, ALT)


def test_a_mark_lies_where_matplotlib_draws_the_same_point():
    fig, ax = style.subplots()
    ax.semilogy([0, 1], [1, 100])
    ax.plot(0.3, 20, "o", gid="probe")
    picture = figure(
        fig,
        ALT,
        sliders=[Slider("x", [0.1, 0.3], start=0.3), Slider("y", [5, 20, 50], start=20)],
        frame=lambda x, y: ([Mark("dots", ax, [x], [y], style.BLUE)], f"At {x} and {y}."),
    )
    drawn = re.search(r'id="probe".*?<use [^>]*x="(.*?)" y="(.*?)"', picture.svg.decode(), re.S)
    still = picture.moves["frames"][picture.moves["still"]]
    marked = re.search(r'cx="(.*?)" cy="(.*?)"', still["marks"])
    assert [float(n) for n in marked.groups()] == [round(float(n), 1) for n in drawn.groups()]
    assert '<p class="reading">At 0.3 and 20.</p>' in picture._repr_html_()


def test_the_style_leaves_the_callers_settings_alone():
    with matplotlib.rc_context({"text.color": "red"}):
        with style.styled():
            [line] = style.subplots()[1].plot([0, 1])
        assert matplotlib.colors.to_hex(line.get_color()) == style.BLUE
        assert matplotlib.rcParams["text.color"] == "red"
