"""On a host that serves the site badly, the page works if it can, and otherwise names the cause."""

import socket
import subprocess
import time

import pytest

from docs.tools.browser import SUB_PATH, StaticHost, serve, visit
from tests.site.student import RIGHT, answer_cell, fill, opened, press_run, write

CHAPTER = "learn/01_one_prior.html"
NGINX = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    include /etc/nginx/mime.types;
    default_type application/octet-stream;
    access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
    uwsgi_temp_path t; scgi_temp_path t;
    server {{ listen 127.0.0.1:{port}; location {path} {{ alias "{site}/"; }} }}
}}"""


def with_types(types, headers=()):
    class Host(StaticHost):
        extensions_map = types

        def end_headers(self):
            for header in headers:
                self.send_header(*header)
            super().end_headers()

    return Host


def with_faults(faults):
    """By the end of a path: an error's number, other content, or None to hang up."""

    class Host(StaticHost):
        def do_GET(self):
            ending = next((ending for ending in faults if self.path.endswith(ending)), None)
            if not ending:
                super().do_GET()
            elif isinstance(fault := faults[ending], int):
                self.send_error(fault)
            elif fault:
                self.send_response(200)
                self.send_header("Content-Type", "text/html" if fault[:1] == b"<" else "text/plain")
                self.end_headers()
                self.wfile.write(fault)

    return Host


def assert_works(browser, url):
    with opened(browser, url) as page:
        fill(answer_cell(page, 1), ["1/3"])
        assert press_run(answer_cell(page, 1)) == RIGHT
        write(answer_cell(page, 2), "import mpmath\nprint(mpmath.mpf(3))")
        assert "3.0" in press_run(answer_cell(page, 2))[1]
        assert page.locator(".not-live:visible").count() == 0
        page.goto(f"{url}playground.html#epsilon=0.5")
        page.locator("#play-set", has_text="{spam}").wait_for()


def test_nginx_with_its_stock_types(browser, site, program, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = NGINX.format(port=port, path=SUB_PATH, site=site)
    (tmp_path / "nginx.conf").write_text(settings, encoding="utf-8")
    command = [program("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as nginx:
        try:
            while not (tmp_path / "nginx.pid").exists():  # written once it listens
                assert nginx.poll() is None
                time.sleep(0.05)
            assert_works(browser, f"http://127.0.0.1:{port}{SUB_PATH}")
        finally:
            nginx.terminate()


@pytest.mark.parametrize(
    "types",
    [
        {".wasm": "application/octet-stream"},
        {".js": "text/plain"},
        dict.fromkeys([".js", ".mjs", ".wasm", ".json", ".zip"], "application/octet-stream"),
    ],
    ids=" ".join,
)
def test_wrong_types_do_no_harm(browser, site, types):
    with serve(site, with_types(types)) as url:
        assert_works(browser, url)


@pytest.mark.parametrize(
    ("host", "cause"),
    [
        (
            with_types({".js": "text/plain"}, [("X-Content-Type-Options", "nosniff")]),
            "text/javascript",
        ),
        (with_faults({"chapter.js": 404}), "error 404 in place of assets/live/chapter.js"),
    ],
    ids=["nosniff", "absent"],
)
def test_a_page_that_cannot_start_says_why(browser, site, host, cause):
    with serve(site, host) as url, visit(browser, url + CHAPTER) as (page, _):
        page.locator(".not-live:visible", has_text=cause).first.wait_for()
        assert page.locator(".run, .if-live:visible").count() == 0


def test_a_file_that_python_lacks_is_named_and_is_no_wrong_answer(browser, site):
    causes = [
        (".mjs", 404, "error 404 in place of assets/runtime/pyodide."),
        (".wasm", 403, "error 403 in place of assets/runtime/pyodide.asm.wasm"),
        (".wasm", b"<!doctype html>", "a web page in place of assets/runtime/pyodide.asm.wasm"),
        (".wasm", b"a pointer to a large file", "damaged: pyodide.asm.wasm"),
        (".wasm", None, "Check the connection"),
        ("lock.json", 404, "error 404 in place of assets/runtime/pyodide-lock.json"),
        ("stdlib.zip", 404, "error 404 in place of assets/runtime/python_stdlib.zip"),
        ("credalnb.zip", 404, "error 404 in place of assets/runtime/credalnb.zip"),
        ("mpmath.zip", 500, "error 500 in place of assets/runtime/mpmath.zip"),
    ]
    faults = {}
    with serve(site, with_faults(faults)) as url:
        for ending, fault, cause in causes:
            faults[ending] = fault
            with visit(browser, url + CHAPTER) as (page, _):
                cell = answer_cell(page, 2)
                write(cell, "import mpmath\np = 0.5")
                state, said = press_run(cell)
                assert state == "stopped" and cause in said, (ending, said)
                faults.clear()
                if fault is None:
                    assert press_run(cell)[0] == "wrong"  # trying again needs no reload
