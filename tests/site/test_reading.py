"""What a reader does with a chapter: move its figures, search, scroll on a phone, and print."""

import pytest

from credalnb.exact import cma, dash_cooper, learn
from credalnb.examples import EMAILS
from docs.tools.browser import visit

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("chapter", ["01_one_prior", "05_credal_sets", "06_closed_form"])
def test_the_keyboard_moves_every_figure_without_python(site, browser, chapter, theme):
    with visit(browser, site / f"learn/{chapter}.html", color_scheme=theme) as (page, faults):
        figures = page.locator("figure[data-moves]").all()
        assert figures
        for figure in figures:
            seen = set()
            for key in "Home", "End":
                figure.get_by_role("slider").first.press(key)
                seen.add(figure.locator(".stage g").inner_html())
                seen.add(figure.locator(".reading").inner_text())
            assert len(seen) == 4
            assert figure.locator("img:visible").count() == 1
        assert faults == []


def test_a_touch_in_the_box_of_priors_gives_the_answer_there(site, browser):
    spam = dash_cooper.posterior(learn(EMAILS), ("yes", "no"), [0.1, 0.1])["spam"]
    with visit(browser, site / "learn/05_credal_sets.html", **PHONE) as (page, _):
        figure = page.locator("figure[data-moves]").first
        pad = figure.locator(".pad").last
        assert figure.locator(".reading").inner_text().endswith("so spam wins.")
        pad.tap(position={"x": 3, "y": pad.bounding_box()["height"] - 3})
        assert figure.locator(".reading").inner_text().endswith(f"{float(spam):.2f}, so ham wins.")


def test_the_slider_for_epsilon_shows_the_package_s_least_ratio(site, browser):
    ratio = cma.least_ratio(learn(EMAILS), ("yes", "yes"), "ham", "spam", 0.11)
    with visit(browser, site / "learn/06_closed_form.html") as (page, _):
        page.get_by_role("slider", name="ε").press("ArrowRight")
        assert f"ratio is {float(ratio):.2f}," in page.locator(".reading").inner_text()


@pytest.fixture(scope="module")
def home(site, browser):
    with visit(browser, site / "index.html") as (page, _):
        yield page


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("cost", "16_decision"),
        ("costs", "16_decision"),
        ("Bayes factors", "02_naive"),
        ("credal sets", "05_credal"),
        ("lower probabilities", "05_credal"),
        ("epsilon", "05_credal"),
        ("ε", "05_credal"),
        ("rho", "04_dash"),
        ("theta", "02_naive"),
        ("--epsilon", "command_line"),
        ("--link-prior", "command_line"),
    ],
)
def test_the_page_that_teaches_a_term_is_among_the_first_three(home, query, wanted):
    results = home.locator(".md-search-result__item > a")
    for text, state in ("", "detached"), (query, "attached"):
        home.locator(".md-search__input").fill(text)
        home.keyboard.press("End")
        results.first.wait_for(state=state)
    assert any(wanted in link.get_attribute("href") for link in results.all()[:3])


def test_a_formula_that_is_cut_says_so_until_it_is_scrolled(site, browser):
    with visit(browser, site / "learn/04_dash_cooper.html", **PHONE) as (page, _):
        first_step = page.locator(".output.rich mjx-container[display=true]").first
        first_step.locator("+ .scroll-sign").wait_for()
        assert "more-to-the-right" in first_step.get_attribute("class")
        first_step.evaluate("box => box.scrollTo(box.scrollWidth, 0)")
        first_step.and_(page.locator(":not(.more-to-the-right)")).wait_for()
        page.set_viewport_size({"width": 1280, "height": 800})
        first_step.locator("+ .scroll-sign").wait_for(state="hidden")


def test_printing_shows_only_the_solutions_that_the_reader_opened(site, browser):
    with visit(browser, site / "learn/01_one_prior.html") as (page, _):
        page.locator("details.solution > summary").first.click()
        page.emulate_media(media="print")
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        assert page.locator("details.solution:visible").count() == 1
        assert page.locator("details.hint:visible").count() == 0
