"""The frame of a worksheet, a key or a student's feedback: one HTML file that prints well."""

from functools import cache
from html import escape
from pathlib import Path

# These pages show students' text, and need no script and no other file.
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


@cache
def style() -> str:
    """The style sheet."""
    return Path(__file__).with_name("pages.css").read_text(encoding="utf-8")


def document(title: str, body: str) -> str:
    """A whole page. `title` is text, and `body` is HTML."""
    page = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>
{style()}</style>
{body}
</html>
"""
    return page.encode(errors="replace").decode()  # JSON can hold half a character, and UTF-8 not
