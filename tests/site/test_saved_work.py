"""The page loses no work: not to another tab or site, a new release, Import or Reset."""

import json
from pathlib import Path

from playwright.sync_api import expect

from docs.tools.browser import SUB_PATH, StaticHost, serve
from tests.site.student import (
    ON_A_PHONE,
    RIGHT,
    another_tab,
    answer_cell,
    choose_to_import,
    export,
    fill,
    opened,
    press,
    press_run,
    progress,
    result,
    write,
)

EARLIER = Path(__file__).with_name("saved_by_0.3.0")
CAUTIOUS = """def credal_answer(low, high):
    return {c for c, loses in [("spam", high < 0.5), ("ham", low > 0.5)] if not loses}

check("one_prior.cautious", credal_answer)"""


class TwoCopies(StaticHost):
    """The site, and a copy of it in one of its own folders."""

    def translate_path(self, path):
        return super().translate_path(path.replace(f"{SUB_PATH}copy/", SUB_PATH))


def field(page):
    return answer_cell(page, 1).get_by_role("textbox")


def listing(cell):
    return cell.locator("pre code")


def other_versions(cell):
    return cell.locator(".versions pre").all_text_contents()


def test_a_second_tab_follows_the_first_and_its_check_keeps_the_answer(browser, served):
    with opened(browser, served) as first:
        second = another_tab(first)
        write(answer_cell(first, 4), CAUTIOUS)
        assert press_run(answer_cell(first, 4)) == RIGHT
        expect(listing(answer_cell(second, 4))).to_have_text(CAUTIOUS)
        assert press_run(answer_cell(second, 4)) == RIGHT
        fill(answer_cell(second, 1), ["1/4"])
        expect(field(first)).to_have_value("1/4")
        write(answer_cell(second, 4), "changed = True")
        expect(answer_cell(first, 4).get_by_role("textbox")).to_have_text("changed = True")
        assert result(answer_cell(first, 4)) == ("", "")
        assert progress(first).startswith("0 of")


def test_a_tab_that_missed_a_change_sets_it_aside(browser, served):
    with opened(browser, served) as first:
        deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation())"
        first.context.add_init_script(deaf)  # as a tab is while the browser has it frozen
        second = another_tab(first)
        fill(answer_cell(first, 1), ["1/3"])
        second.wait_for_function("JSON.stringify(localStorage).includes('1/3')")
        fill(answer_cell(second, 1), ["1/4"])
        assert other_versions(answer_cell(second, 1)) == ["1/3"]


def test_two_sites_on_one_origin_each_carry_over_version_1_and_then_keep_apart(browser, site):
    storage = json.loads((EARLIER / "storage.json").read_bytes())
    items = [{"name": name, "value": value} for name, value in storage.items()]
    with serve(site, TwoCopies) as url:
        origin = {"origin": url.removesuffix(SUB_PATH), "localStorage": items}
        with opened(browser, url, storage_state={"origins": [origin]}) as page:
            assert result(answer_cell(page, 1)) == RIGHT and progress(page).startswith("1 of")
            assert result(answer_cell(page, 2))[0] == "wrong"
            expect(listing(answer_cell(page, 3))).to_contain_text("{'é'}  # a draft")
            fill(answer_cell(page, 1), ["1/4"])

            copy = another_tab(page, f"{url}copy/learn/01_one_prior.html")
            expect(field(copy)).to_have_value("1/3")
            press(answer_cell(copy, 1), "Reset")
            for tab, value in (page, "1/4"), (copy, ""):
                tab.reload()
                expect(field(tab)).to_have_value(value)

            page.goto(f"{url}learn/06_closed_form.html")
            page.locator(".listing-cell", has_text="def worst_prior(*_):").wait_for()
            assert storage.items() <= page.evaluate("({ ...localStorage })").items()


def test_reset_can_be_undone_on_a_phone_even_after_a_reload(browser, served):
    with opened(browser, served, **ON_A_PHONE) as page:
        value, code = answer_cell(page, 1), answer_cell(page, 4)
        starter = listing(code).text_content()
        fill(value, ["1/3"])
        assert press_run(value) == RIGHT
        write(code, CAUTIOUS)
        for cell in value, code:
            press(cell, "Reset")
        page.reload()
        expect(field(page)).to_have_value("")
        expect(listing(code)).to_have_text(starter)
        press(value, "Undo Reset")
        assert (field(page).input_value(), result(value)) == ("1/3", RIGHT)

        write(code, "typed_since = True")
        code.get_by_text("Other versions").tap()
        press(code, "Use this")
        assert other_versions(code) == ["typed_since = True"]
        assert press_run(code) == RIGHT


def test_import_merges_and_the_reader_chooses_where_the_two_differ(browser, served, tmp_path):
    with opened(browser, served) as page:
        fill(answer_cell(page, 1), ["1/3"])
        assert press_run(answer_cell(page, 1)) == RIGHT
        write(answer_cell(page, 4), CAUTIOUS)
        write(page.locator(".plain-cell:not(:has(details.code))").first, "an_edit = True")
        file = export(page, "s001", tmp_path)
    with opened(browser, served) as page:
        fill(answer_cell(page, 1), ["1/4"])
        write(answer_cell(page, 3), "only_here = True")
        choose_to_import(page, file)
        report = "2 new, 0 already here, 1 different. They differ in exercise 1.1."
        page.get_by_text(report).wait_for()
        assert field(page).input_value() == "1/4"
        assert other_versions(answer_cell(page, 1)) == ["1/3"]
        press(page, "Use the file's versions")
        page.reload()
        expect(field(page)).to_have_value("1/3")
        assert other_versions(answer_cell(page, 1)) == ["1/4"]
        assert progress(page).startswith("1 of")
        for code in CAUTIOUS, "an_edit = True", "only_here = True":
            assert page.locator("pre code", has_text=code).count() == 1
        choose_to_import(page, file)
        page.get_by_text("0 new, 3 already here, 0 different").wait_for()


def test_import_reads_version_1_and_keeps_what_this_edition_has_no_place_for(
    browser, served, tmp_path
):
    content = json.loads((EARLIER / "export.json").read_bytes())
    with opened(browser, served) as page:
        choose_to_import(page, EARLIER / "export.json")
        expect(field(page)).to_have_value("1/3")
        assert press_run(answer_cell(page, 1)) == RIGHT
    no_fields = 'check("one_prior.estimate", Fraction(1, 3))'
    content["answers"] |= {"one_prior.estimate": {"code": no_fields}, "gone.now": {"code": "1"}}
    (file := tmp_path / "edited.json").write_text(json.dumps(content), encoding="utf-8-sig")
    with opened(browser, served) as page:
        choose_to_import(page, file)
        answer_cell(page, 1).get_by_text(no_fields).wait_for()
        assert (
            json.loads(export(page, "s001", tmp_path).read_bytes())["answers"] == content["answers"]
        )
        assert press_run(answer_cell(page, 1)) == RIGHT


def test_a_bad_file_is_refused_whole(browser, served, tmp_path):
    whole = (EARLIER / "export.json").read_text(encoding="utf-8")
    content = json.loads(whole)
    causes = {
        whole[:-20]: "not a whole file",
        '{"cells": []}': "not a whole file",
        json.dumps(content | {"answers": content["answers"] | {"z": None}}): "not a whole file",
        json.dumps(content | {"format_version": 3}): "later release",
        whole + " " * 6_000_000: "larger than 5 MB",
    }
    with opened(browser, served) as page:
        for number, (text, cause) in enumerate(causes.items()):
            (file := tmp_path / f"{number}.json").write_text(text, encoding="utf-8")
            choose_to_import(page, file)
            assert cause in page.get_by_text(f"Nothing was imported from {file.name}").inner_text()
            assert field(page).input_value() == ""


def test_a_browser_that_keeps_nothing_says_so_and_still_exports(browser, served, tmp_path):
    with opened(browser, served) as page:
        page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
        assert not page.get_by_role("alert").count()
        fill(answer_cell(page, 1), ["1/3"])
        expect(page.get_by_role("alert")).to_be_in_viewport()
        assert press_run(answer_cell(page, 1)) == RIGHT
        assert "1/3" in export(page, "s001", tmp_path).read_text(encoding="utf-8")
