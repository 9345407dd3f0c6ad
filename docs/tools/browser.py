"""Open built pages in Chromium, from a folder or a server, and list their faults."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 375, "height": 740}
SUB_PATH = "/courses/credal/"
PATIENCE = 180_000  # milliseconds: a busy machine must not fail a test

INSPECT = Path(__file__).with_name("inspect.js").read_text(encoding="utf-8")


@contextmanager
def chromium(executable: str | None) -> Iterator[Browser]:
    """Start that program, or Playwright's own Chromium if there is none."""
    from playwright.sync_api import sync_playwright  # a quick run of the tests lacks it

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


class StaticHost(SimpleHTTPRequestHandler):
    """Serve as a static host does: the site under a sub-path, and its 404 page for the rest."""

    def translate_path(self, path: str) -> str:
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH) if inside else "/absent")

    def send_error(self, code: int, *_) -> None:
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(Path(self.directory, "404.html").read_bytes())

    def log_message(self, *_) -> None:
        pass


@contextmanager
def serve(site: Path, host: type[StaticHost] = StaticHost) -> Iterator[str]:
    """The address of a built site, on a free port of this machine."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(host, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


@contextmanager
def visit(browser: Browser, address: Path | str, **options) -> Iterator[tuple[Page, list[str]]]:
    """The page once its maths is set, and a list that collects its errors and outside requests."""
    faults: list[str] = []
    from_folder = isinstance(address, Path)
    url = address.as_uri() if from_folder else address
    site = "file:" if from_folder else url.partition(SUB_PATH)[0] + SUB_PATH

    def note_request(request) -> None:
        if not request.url.startswith((site, "data:", "blob:")):
            faults.append(f"outside request: {request.url}")

    options = {"viewport": DESKTOP, "reduced_motion": "reduce", **options}
    with browser.new_context(offline=from_folder, **options) as context:
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.on("request", note_request)
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        page.on("console", lambda m: faults.append(m.text) if m.type == "error" else None)
        page.goto(url)
        page.evaluate("async () => { await window.MathJax?.startup.promise; }")
        yield page, faults


def inspect(page: Page) -> list[str]:
    """Unfold everything, then look for raw or bad TeX, missing alt text and sideways scrolling."""
    return page.evaluate(INSPECT)
