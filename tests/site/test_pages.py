"""Every page, opened from a folder in a real browser with no network."""

import doctest
import io
import json
import re
import shutil
import socket
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from credalnb.course.chapters import chapter_files
from docs.tools.browser import DESKTOP, PHONE, inspect, visit

DOCS = Path(__file__).parents[2] / "docs"
PAGES = [
    path.relative_to(DOCS).with_suffix(".html").as_posix()
    for path in sorted([*DOCS.rglob("*.md"), *chapter_files()])
]


@cache
def tags(file):
    return BeautifulSoup(file.read_bytes(), "html.parser").find_all()


@cache
def anchors(file):
    return {tag.get("id") for tag in tags(file)}


def broken_links(file):
    for link in {tag.get("href") or tag.get("src") or "" for tag in tags(file)}:
        url = urlsplit(link)
        target = (file.parent / unquote(url.path)).resolve() if url.path else file
        if url.scheme:
            continue
        if not target.is_file() or (url.fragment and unquote(url.fragment) not in anchors(target)):
            yield link


def test_the_site_is_under_55_megabytes(site):
    assert sum(path.stat().st_size for path in site.rglob("*")) < 55e6


@pytest.mark.parametrize("name", PAGES)
def test_no_link_is_broken(site, name):
    assert list(broken_links(site / name)) == []


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_sound_on_a_phone_and_on_a_desktop(site, browser, name):
    with visit(browser, site / name, viewport=PHONE) as (page, faults):
        faults += inspect(page)
        page.set_viewport_size(DESKTOP)
        assert inspect(page) + faults == []


def test_every_snippet_was_included(site):
    texts = {name: tags(site / name)[0].get_text() for name in PAGES}
    assert [name for name, text in texts.items() if "--8" in text] == []


def test_the_checks_find_what_they_look_for(site, browser, tmp_path):
    bad = r"""<span class="arithmatex">\(\nosuchmacro\)</span> <p>\frac{1}{2}</p>
        <img src="../assets/logo.svg"> <img alt="gone" src="gone.png">
        <div style="width: 900px">wide</div> <a href="#nowhere">?</a> <a href="gone.html">?</a>
        <table><tr><td><code>a<br>b</code></td></tr></table>
        <mjx-container><svg width="900" height="9" style="max-width: 9px"></svg></mjx-container>
        <pre><code style="white-space: pre">LONG</code></pre>
        <script>fail()</script> <script src="http://127.0.0.1:PORT/a.js"></script></article>"""
    shutil.copytree(site / "assets", tmp_path / "assets")
    (tmp_path / "learn").mkdir()
    file = tmp_path / "learn/spoilt.html"
    good = (site / "learn/01_one_prior.html").read_text(encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as outside:
        bad = bad.replace("LONG", "x" * 200).replace("PORT", str(outside.getsockname()[1]))
        file.write_text(good.replace("</article>", bad), encoding="utf-8")
        with visit(browser, file, viewport=PHONE) as (page, faults):
            faults += inspect(page)
            page.set_viewport_size(DESKTOP)
            found = "\n".join(inspect(page) + faults)
    for fault in "is shrunk", "in a table is broken", "runs off":
        assert fault in found
    for fault in "bad TeX", "raw TeX", "no alt", "broken image", "sideways", "script", "outside":
        assert fault in found
    assert set(broken_links(file)) >= {"#nowhere", "gone.html", "gone.png"}


@pytest.mark.parametrize(("scheme", "twin"), [("light", "on-light"), ("dark", "on-dark")])
def test_a_figure_takes_the_ink_and_paper_of_the_theme(site, browser, scheme, twin):
    with visit(browser, site / "learn/01_one_prior.html", color_scheme=scheme) as (page, _):
        [image] = page.locator("figure.plot").first.locator("img:visible").all()
        assert image.get_attribute("class") == twin
        paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
        picture = Image.open(io.BytesIO(image.screenshot())).convert("RGB")
    assert f"rgb{picture.getpixel((5, 5))}" == paper
    darkest, lightest = picture.convert("L").getextrema()
    assert lightest - darkest > 170


def test_maths_is_typeset_in_the_text_and_in_outputs(site, browser):
    with visit(browser, site / "learn/01_one_prior.html") as (page, _):
        assert page.locator(".arithmatex mjx-container svg").count() > 10
        assert page.locator(".output th mjx-container svg").count() == 1


def test_search_finds_text_inside_a_chapter(site, browser):
    with visit(browser, site / "index.html") as (page, faults):
        page.locator(".md-search__input").press_sequentially("stubborn sceptic")
        page.locator(".md-search-result__link[href*='01_one_prior'][href*='stubborn']").click()
        page.wait_for_url("**/learn/01_one_prior.html*")
        assert faults == []


@pytest.mark.parametrize(
    ("term", "chapter"), [("MDL", "08_mdl"), ("Dash-Cooper", "04_dash"), ("active learning", "12_")]
)
def test_search_puts_the_chapter_on_a_term_first(site, browser, term, chapter):
    with visit(browser, site / "index.html") as (page, _):
        page.locator(".md-search__input").focus()
        page.keyboard.insert_text(term)
        page.keyboard.press("End")
        assert chapter in page.locator(".md-search-result__link").first.get_attribute("href")


def test_search_shows_no_tex_and_no_code_of_a_chapter(site):
    for entry in json.loads((site / "search/search_index.json").read_bytes())["docs"]:
        prose = re.sub(r"<code>.*?</code>", "", entry["title"] + entry["text"], flags=re.DOTALL)
        assert not re.search(r"\\[A-Za-z(\[]", prose), entry["location"]
        assert "<pre>" not in entry["text"] or not entry["location"].startswith("learn/")


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("learn/01_one_prior.html", "notebooks/01_one_prior.ipynb"),
        ("use/verify.html", "use/adapters/adapter.R"),
        ("reference/conformance.html", "conformance/vectors.zip"),
    ],
)
def test_a_link_to_a_file_saves_it(site, served, browser, name, file):
    with visit(browser, served + name) as (page, faults):
        with page.expect_download() as download:
            page.locator(f"a[href$='{Path(file).name}']").first.click()
        assert download.value.suggested_filename == Path(file).name
        assert download.value.path().read_bytes() == (site / file).read_bytes()
        assert faults == []


def test_the_404_page_leads_home_from_any_depth(served, browser):
    with visit(browser, f"{served}learn/no/such/page.html") as (page, faults):
        page.get_by_role("link", name="home page").click()
        page.wait_for_url(f"{served}index.html")
        assert [fault for fault in faults if "404" not in fault] == []


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_first_screen_shows_sets_and_the_five_ways_in(site, browser, screen):
    with visit(browser, site / "index.html", viewport=screen) as (page, _):
        assert page.locator(".card .set").all_inner_texts() == ["{ham}", "{ham, spam}", "{spam}"]
        doors = [door.bounding_box() for door in page.locator(".doors a").all()]
    assert len(doors) == 5
    assert all(door["y"] + door["height"] <= screen["height"] for door in doors)


@pytest.mark.parametrize(
    "path",
    [p for p in [DOCS / "index.md", *sorted(DOCS.glob("use/*.md"))] if b">>> " in p.read_bytes()],
    ids=lambda path: path.name,
)
def test_the_examples_print_what_the_page_shows(path):
    result = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed
