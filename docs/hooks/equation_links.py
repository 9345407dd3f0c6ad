"""In the equation index, link each function and theorem to its entry in the API."""

import re

PAGES = {
    "exact": "api_exact.md",
    "proofs": "api_exact.md",
    "vectorized": "api_vectorized.md",
    "active": "api.md",
}
NAME = re.compile(rf"`(({'|'.join(PAGES)})\.[\w.]+)`")


def on_page_markdown(markdown, page, **_):
    """The strict build then fails for a name that has no entry."""
    if page.file.src_uri != "reference/equations.md":
        return markdown
    return NAME.sub(lambda name: f"[{name[0]}]({PAGES[name[2]]}#credalnb.{name[1]})", markdown)
