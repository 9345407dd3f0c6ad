"""The playground responds to keys and to touch, and shows what the exact route computes."""

import re
from itertools import product

import pytest

from credalnb.exact import cma, dash_cooper, enumeration, learn
from credalnb.examples import EMAILS
from docs.tools.browser import PHONE, visit


def percentages(page, bars):
    texts = page.locator(f"#play-{bars} .value").all_inner_texts()
    return [float(number) / 100 for text in texts for number in re.findall(r"[\d.]+", text)]


def assert_shows(page, copies, mail, epsilon):
    network = learn(EMAILS * copies)
    corners = [
        dash_cooper.posterior(network, mail, p) for p in enumeration.corners(network, epsilon)
    ]
    bounds = [end(p[c] for p in corners) for c, end in product(network.classes, (min, max))]
    ends = product(network.features, (epsilon, 1 - epsilon))
    links = [dash_cooper.link_probability(feature, p) for feature, p in ends]
    assert (
        page.inner_text("#play-set") == f"{{{', '.join(cma.predict_set(network, mail, epsilon))}}}"
    )
    assert percentages(page, "classes") == pytest.approx(bounds, abs=6e-4)
    assert percentages(page, "links") == pytest.approx(links, abs=6e-4)


def test_every_control_works_from_the_keyboard(site, browser):
    with visit(browser, site / "playground.html") as (page, faults):

        def press(*keys):
            for key in keys:
                page.keyboard.press(key)

        assert_shows(page, 1, ("yes", "no"), 0.1)
        page.focus("#play-table")
        press("Tab", "Tab", "ArrowDown")
        assert_shows(page, 1, ("yes", "yes"), 0.1)
        press("Tab", "ArrowLeft", "ArrowLeft")
        assert_shows(page, 1, ("yes", "yes"), 0.01)
        press("Tab", "ArrowRight")
        assert_shows(page, 2, ("yes", "yes"), 0.01)
        assert page.get_attribute("#play-size", "aria-valuetext") == "12 rows"
        assert faults == []


def test_a_tap_on_a_phone_changes_the_answer(site, browser):
    phone = {"viewport": PHONE, "has_touch": True, "is_mobile": True}
    with visit(browser, site / "playground.html", **phone) as (page, _):
        assert page.inner_text("#play-set") == "{ham, spam}"
        slider = page.locator("#play-epsilon")
        slider.tap(position={"x": slider.bounding_box()["width"] - 3, "y": 15})
        assert page.inner_text("#play-epsilon-value") == "0.5"
        assert page.inner_text("#play-set") == "{spam}"


def test_the_other_table_has_three_classes_and_rules_one_out(site, browser):
    with visit(browser, site / "playground.html") as (page, faults):
        page.select_option("#play-table", label="Contact lenses")
        assert page.locator("#play-row select").count() == 4
        assert page.inner_text("#play-set") == "{none, soft}"
        assert page.locator("#play-classes .dropped .name").all_inner_texts() == ["hard"]
        assert faults == []
