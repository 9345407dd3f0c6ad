"""In Chromium, the playground shows what `credalnb.exact` computes, and keeps its state."""

import random
from fractions import Fraction
from itertools import permutations
from math import prod
from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from credalnb.exact import cma, dash_cooper, enumeration, learn
from credalnb.exact.numbers import normalize
from docs.tools.browser import inspect, visit
from tests.site.student import ON_A_PHONE

LOADING = 90_000  # milliseconds, on a busy machine
PASTED = "sky\tplay\r\nsun\tyes\r\nsun\tyes\r\nrain\tno\r\nrain\tno\r\n"


def shows(page, answer):
    expect(page.locator("#play-result:not([aria-busy=true]) #play-set")).to_have_text(
        answer, timeout=LOADING
    )


def fractions(table):
    """The exact numbers in each row of a table."""
    return [[Fraction(n.text) for n in row.select(".exact")] for row in table("tr")[1:]]


def random_case(seed):
    rng = random.Random(seed)
    states = [["a", "b", "c"][: rng.randint(2, 3)] for _ in range(rng.randint(1, 4))]
    classes = ["p", "q", "r", "s"][: rng.randint(2, 4)]
    rows = [
        (*(rng.choice([*own * 4, None]) for own in states), c)
        for c in classes + rng.choices(classes, k=rng.randint(0, 15))
    ]
    epsilon, strength = rng.choice(["1e-5", "0.1", "1/3", "0.5"]), rng.choice(["1", "0.5", "7/3"])
    return rows, rng.choice(rows)[:-1], epsilon, strength


def assert_equals_exact(shown, rows, instance, epsilon, strength):
    network, epsilon = learn(rows, strength), Fraction(epsilon)
    classes, posterior = list(network.classes), enumeration.posterior(network, instance)
    ratios = enumeration.dominance_by_definition(network, instance, epsilon)
    kept = cma.undominated(ratios)
    assert shown.find(id="play-set").text == f"{{{', '.join(kept)}}}"

    *graphs, sums, scaled = fractions(shown.find(id="play-graphs"))
    assert graphs == [
        [weight, *(enumeration.graph_joint(network, graph, instance, c) for c in classes)]
        for graph, weight in normalize(enumeration.graph_weights(network)).items()
    ]
    priors, *factors, products, scaled_again = fractions(shown.find(id="play-factors"))
    assert [row[0] for row in factors] == [
        dash_cooper.link_probability(f) for f in network.features
    ]
    by_class = zip(priors, *(row[1:] for row in factors), strict=True)
    assert sums == products == [prod(column) for column in by_class]
    assert scaled == scaled_again == list(posterior.values())

    tests = {tuple(n.text for n in test.summary("bdi")): test for test in shown("details")}
    assert set(tests) == set(permutations(classes, 2))
    for (a, b), test in tests.items():
        *terms, [least] = fractions(test)
        assert least == prod(term for [term] in terms) == ratios[a, b]
        assert ("wins" in test.summary.text) == (least > 1)
        ends = [row.td.text for row in test.tbody("tr")[1:]]
        corner = [1 - epsilon if end == "1 − ε" else epsilon for end in ends]
        there = enumeration.posterior(network, instance, corner)
        assert there[a] / there[b] == least

    reasons = [[n.text for n in line("bdi")] for line in shown.select("#play-why li:has(bdi)")]
    assert [dropped for dropped, _ in reasons] == [c for c in classes if c not in kept]
    assert all(winner in kept and ratios[winner, dropped] > 1 for dropped, winner in reasons)


def test_it_equals_the_exact_route_on_random_tables(served, browser):
    with visit(browser, served + "playground.html") as (page, faults):
        for seed in range(25):
            rows, instance, epsilon, strength = case = random_case(seed)
            lines = [[f"f{i}" for i in range(len(instance) + 1)], *rows]
            state = {f"row.f{i}": cell or "?" for i, cell in enumerate(instance)}
            state["table"] = "\n".join(",".join(cell or "?" for cell in line) for line in lines)
            state |= {"epsilon": epsilon, "strength": strength, "full": "yes"}
            page.evaluate("hash => { location.hash = hash }", urlencode(state))
            expect(page.locator("[name=table]")).to_have_value(state["table"])
            page.wait_for_selector("#play-result[aria-busy=false]", timeout=LOADING)
            assert_equals_exact(
                BeautifulSoup(page.inner_html("#play-result"), "html.parser"), *case
            )
        assert faults == []


def test_the_address_and_the_back_button_keep_the_state(served, browser):
    with visit(browser, served + "playground.html") as (page, faults):
        page.fill("[name=table]", PASTED)
        page.keyboard.press("Tab")
        shows(page, "{no}")
        page.focus("[name='row.sky']")
        page.keyboard.press("ArrowUp")
        shows(page, "{yes}")
        expect(page.locator("[name='row.sky']")).to_be_focused()
        link = page.url

        page.get_by_role("button", name="Contact lenses").click()
        shows(page, "{none, soft}")
        page.go_back()
        shows(page, "{yes}")
        assert page.url == link
        page.goto(served + "404.html")
        page.go_back()
        shows(page, "{yes}")
        assert page.input_value("[name=table]") == PASTED.replace("\r", "")
        assert page.input_value("[name='row.sky']") == "sun"
        page.go_back()
        shows(page, "{no}")
        page.go_back()
        shows(page, "{ham, spam}")
        assert faults == []


def test_a_pasted_row_is_not_mixed_with_earlier_choices(served, browser):
    def paste(text):
        page.fill("[name=table]", text)
        page.keyboard.press("Tab")
        page.wait_for_selector("#play-result[aria-busy=false]")

    with visit(browser, served + "playground.html") as (page, faults):
        paste(PASTED)
        page.select_option("[name='row.sky']", "sun")
        shows(page, "{yes}")
        paste(PASTED + "rain\t?")
        shows(page, "{no}")
        page.select_option("[name='row.sky']", "sun")
        paste(PASTED + "rain\tno\nrain\t?")  # the same row to classify, so the choice stays
        shows(page, "{yes}")
        page.reload()
        shows(page, "{yes}")
        assert faults == []


def test_the_slider_sets_epsilon_by_keyboard_and_by_touch(served, browser):
    with visit(browser, served + "playground.html", **ON_A_PHONE) as (page, faults):
        slider, epsilon = page.get_by_role("slider"), page.locator("[name=epsilon]")
        slider.press("ArrowRight")
        expect(epsilon).to_have_value("0.15")
        slider.tap(position={"x": slider.bounding_box()["width"] - 2, "y": 10})
        expect(epsilon).to_have_value("0.5")
        shows(page, "{spam}")
        page.wait_for_url("**#epsilon=0.5")
        page.go_back()
        shows(page, "{ham, spam}")
        epsilon.fill("1/1000")
        expect(slider).to_have_attribute("aria-valuetext", "1/1000", timeout=LOADING)
        slider.press("ArrowLeft")
        expect(epsilon).to_have_value("0.0001")
        assert faults == []


def test_on_a_phone_a_mistake_is_named_and_text_stays_text(served, browser):
    with visit(browser, served + "playground.html", **ON_A_PHONE) as (page, faults):
        page.get_by_role("button", name="A narrow win").tap()
        shows(page, "{ham}")
        page.fill("[name=epsilon]", "0.7")
        expect(page.locator("#play-error")).to_contain_text("0.5 at most", timeout=LOADING)
        assert page.inner_text("#play-result") == ""
        page.fill("[name=epsilon]", "0,5")
        page.fill("[name=table]", "<i>x</i>,c\n'a,<b>1</b>\n'a,<b>1</b>\n" + "w" * 90 + ",&amp;")
        page.keyboard.press("Tab")
        page.select_option("[name='row.<i>x</i>']", "'a", timeout=LOADING)
        shows(page, "{<b>1</b>}")
        page.check("[name=full]")
        page.wait_for_selector("#play-result[aria-busy=false]")
        assert inspect(page) + faults == []


@pytest.mark.parametrize("from_folder", [True, False])
def test_the_first_example_needs_no_python(site, served, browser, from_folder):
    address = site / "playground.html" if from_folder else served + "playground.html"
    with visit(browser, address) as (page, faults):
        shows(page, "{ham, spam}")
        assert "967/2578" in page.inner_text("#play-graphs")
        expect(page.locator("[name=table]")).to_be_enabled(enabled=not from_folder)
        assert not any("live/" in worker.url for worker in page.workers) and faults == []
