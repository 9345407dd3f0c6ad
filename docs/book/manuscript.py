"""Join the built pages into one HTML document, in the book's order, with the solutions at the back.

Each `<div class="book-NAME">` is laid out by the function of that name in template.typ.
"""

import posixpath
import re
from pathlib import Path

from bs4 import BeautifulSoup, Tag

OPENING = "learn/index.html"
APPENDICES = ["reference/notation.html", "reference/paper_notes.html", "reference/citations.html"]
SITE_ONLY = (
    "script, .headerlink, .downloads, .if-live, .not-live, .on-site, .progress, .hand-in, "
    "details.notebook, details.code, img.on-dark, .output:has([data-verdict])"
)
BOXES = {
    # These stay on the page of what follows: an exercise's kind, a proof's step, a cell's code.
    "h4 + p, p:has(+ div.arithmatex), .output.rich > p:has(+ p:-soup-contains('$$'))": "sticky",
    ".highlight:has(+ .built:not(:empty)), p:has(+ .answer-cell), .answer-cell:has(pre)": "sticky",
    ".goals": "goals",
    ".admonition:not(.goals), details": "note",
    ".admonition-title, summary": "title",
    "figure": "figure",
    "figcaption": "caption",
    ".output.text, .output.rich:not(:has(p, table, figure))": "output",
    ".output.rich:has(.highlight)": "source",
    ".output.rich:has(strong):not(:has(table, figure, .highlight))": "proof",
}
CHECK_CALL = re.compile(r"\s*^check\(.*\)$", re.MULTILINE)


def manuscript(site: Path, parts: dict[str, list[str]]) -> str:
    """The opening page, the parts, the hints, the solutions and the appendices.

    `parts` gives the addresses of each part's chapters.
    """
    chapters = [address for addresses in parts.values() for address in addresses]
    pages = {address: read_page(site, address) for address in [OPENING, *chapters, *APPENDICES]}
    for address, page in pages.items():
        link_within_book(page, address, set(pages))
    at_the_back = {
        kind: "".join(take_out(kind, pages[address]) for address in chapters)
        for kind in ("hint", "solution")
    }
    text = [laid_out(pages[OPENING])]
    for name, addresses in parts.items():
        text += [f"<h1>{name}</h1>", *(laid_out(pages[address]) for address in addresses)]
    back = f"<h2>Hints</h2>{at_the_back['hint']}<h2>Solutions</h2>{at_the_back['solution']}"
    text += ["<h1>Appendices</h1>", laid_out(parse(back))]
    text += [laid_out(pages[address]) for address in APPENDICES]
    return "\n".join(text)


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def read_page(site: Path, address: str) -> Tag:
    """A page's text, less what only a browser can use. Its headings go one level below a part's."""
    page = parse((site / address).read_text(encoding="utf-8")).article
    for element in page.select(SITE_ONLY):
        element.extract()
    for heading in page.select("h1, h2, h3, h4"):
        heading.name = f"h{int(heading.name[1]) + 1}"
    for listing in page.select(".highlight"):
        code = listing.get_text().rstrip()
        language = "python" if listing.select_one(".n") else "text"  # only Python has plain names
        if listing.find_parent(class_=["answer-cell", "solution-cell"]):
            code = CHECK_CALL.sub("", code)
        listing.clear()
        if code not in ("", "answer = ..."):
            listing.append(parse(f'<pre class="{language}"></pre>'))
            listing.pre.string = code
    return page


def label(address: str, fragment: str = "") -> str:
    """The name in the book of a page, or of a place in it."""
    return "-".join(filter(None, [address.removesuffix(".html").replace("/", "-"), fragment]))


def link_within_book(page: Tag, address: str, in_book: set[str]) -> None:
    """Point each link at its place in the book. For a page that only the site has, say so."""
    for element in page.select("[id]"):
        element["id"] = label(address, "" if element.name == "h2" else element["id"])
    for link in page.select("a[href]:not([href*='://'])"):
        path, _, fragment = link["href"].partition("#")
        target = posixpath.normpath(f"{posixpath.dirname(address)}/{path}") if path else address
        if target in in_book:
            link["href"] = f"#{label(target, fragment)}"
        else:
            link.insert_after(parse(f'<span class="book-site">{target}</span>'))
            link.unwrap()


def take_out(kind: str, chapter: Tag) -> str:
    """Remove a chapter's hints or its solutions, leave links to them, and return them."""
    taken = []
    for fold in chapter.select(f"details.{kind}"):
        exercise = fold.find_previous("h4")
        name, here = exercise.get_text().removeprefix("Exercise "), f"{exercise['id']}-{kind}"
        fold.summary.extract()
        heading = f'<h5 id="{here}"><a href="#{exercise["id"]}">{name}</a></h5>'
        taken.append(heading + fold.decode_contents())
        fold.replace_with(parse(f'<div class="book-{kind}">{here}</div>'))
    return "".join(taken)


def laid_out(page: Tag) -> str:
    """The page's HTML, with its boxes under the book's names."""
    boxes = [(box, name) for selector, name in BOXES.items() for box in page.select(selector)]
    for box, name in boxes:
        box.name, box.attrs = "div", {"class": f"book-{name}"}
    return page.decode_contents()
