"""Open built pages in Chromium, with no network, and list what a reader would find wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 375, "height": 740}

INSPECT = Path(__file__).with_name("inspect.js").read_text(encoding="utf-8")


@contextmanager
def chromium(executable: str | None) -> Iterator[Browser]:
    """Start that program, or Playwright's own Chromium if there is none."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@contextmanager
def visit(browser: Browser, file: Path, **options) -> Iterator[tuple[Page, list[str]]]:
    """The page once its maths is set, and a list that collects its errors and outside requests."""
    faults: list[str] = []

    def note_request(request) -> None:
        if not request.url.startswith(("file:", "data:", "blob:")):
            faults.append(f"outside request: {request.url}")

    options = {"viewport": DESKTOP, "reduced_motion": "reduce", **options}
    with browser.new_context(offline=True, **options) as context:
        page = context.new_page()
        page.on("request", note_request)
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        page.on("console", lambda m: faults.append(m.text) if m.type == "error" else None)
        page.goto(file.as_uri())
        page.evaluate("async () => { await window.MathJax?.startup.promise; }")
        yield page, faults


def inspect(page: Page) -> list[str]:
    """Unfold everything, then look for raw or bad TeX, missing alt text and sideways scrolling."""
    return page.evaluate(INSPECT)
