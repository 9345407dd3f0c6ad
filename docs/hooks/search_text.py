"""Give the search a page's prose: no cells, no solutions, and formulas as plain text.

The section that defines a term, in bold, is tagged with it, and so is found first.
So is the section that first uses a Greek letter, by the letter and by its name.
assets/search.js spells a query to match.
"""

import re
import unicodedata
from collections import defaultdict
from html.entities import html5
from pathlib import Path

from bs4 import BeautifulSoup
from mkdocs.plugins import CombinedEvent, event_priority

LEFT_OUT = "div.arithmatex, .not-live, .if-live, .on-site, .downloads, .doc-signature"
LEFT_OUT_OF_CHAPTERS = ".highlight, .output, details.code, details.solution, details.notebook"
# HTML names the other symbols as TeX does.
SYMBOLS = {"varepsilon": "ε", "infty": "∞", "cdot": "·", "to": "→", "approx": "≈"}
SYMBOLS |= dict.fromkeys(["dots", "ldots", "cdots"], "…") | dict.fromkeys(["lvert", "rvert"], "|")
SYMBOLS |= {name: name for name in ["log", "ln", "exp", "min", "max"]}
GREEK_LETTER = re.compile("[α-ωΓ]")
TOKEN = re.compile(r'<span class="\w{1,3}">([^<]*)</span>')  # most of a page's tags colour code
OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")

whole: dict[str, str] = {}
terms: dict[str, list[str]] = {}  # by the address of a section


@event_priority(50)  # before the search plugin reads the page
def show_the_prose(context, page, **_):
    is_chapter = page.url.startswith("learn/")
    prose = BeautifulSoup(TOKEN.sub(r"\1", page.content), "html.parser")
    for part in prose.select(f"{LEFT_OUT}, {LEFT_OUT_OF_CHAPTERS}" if is_chapter else LEFT_OUT):
        part.extract()
    for formula in prose.select(".arithmatex"):
        formula.replace_with(plain_formula(formula.get_text()))
    if is_chapter:
        terms.update(defined_terms(prose, page.url))
    whole[page.url], page.content = page.content, str(prose)


@event_priority(-50)
def show_the_whole(context, page, **_):
    page.content = whole.pop(page.url)


on_page_context = CombinedEvent(show_the_prose, show_the_whole)


@event_priority(50)  # before the search plugin writes its index
def on_post_build(config):
    """Tag the sections, in the order of the course, and spell every entry for the search."""
    entries = config.plugins["material/search"].search_index.entries
    letters_met: set[str] = set()
    for entry in sorted(entries, key=lambda entry: entry["location"].partition("#")[0]):
        if entry["location"].startswith("learn/"):
            new_letters = set(GREEK_LETTER.findall(entry["text"])) - letters_met
            letters_met |= new_letters
            if tags := terms.pop(entry["location"], []) + sorted(new_letters):
                entry["tags"] = [searchable(tag) for tag in tags]
        entry["title"], entry["text"] = searchable(entry["title"]), searchable(entry["text"])


def searchable(text: str) -> str:
    """Name each Greek letter once, and keep an option in one word, by non-breaking hyphens."""
    for letter in set(GREEK_LETTER.findall(text)):
        name = unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
        text = re.sub(rf"{letter}[^\s<,.;:]*", rf"\g<0> ({name})", text, count=1)
    return OPTION.sub(lambda option: option[0].replace("-", "\u2011"), text)


def defined_terms(prose: BeautifulSoup, url: str) -> dict[str, list[str]]:
    """By a section's address, its bold terms and their abbreviations; and the chapter's name."""
    found = defaultdict(list, {url: [Path(url).stem.partition("_")[2].replace("_", " ")]})
    for bold in prose.select("p > strong"):
        heading = bold.find_previous(["h2", "h3"])
        abbreviation = re.match(r" \([A-Z]+\)|", str(bold.next_sibling))[0]
        if bold.text[-1].isalpha():  # not a sentence that opens a paragraph
            address = f"{url}#{heading['id']}" if heading else url
            found[address].append(bold.text + abbreviation)
    return found


def plain_formula(tex: str) -> str:
    r"""Such as "1 - ε" for "\(1 - \varepsilon\)"."""

    def symbol(command: re.Match[str]) -> str:
        return SYMBOLS.get(command[1]) or html5.get(f"{command[1]};", "")

    text = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)", tex[2:-2])
    text = re.sub(r"(?<!\w)\((\w+)\)", r"\1", re.sub(r"\\([A-Za-z]+)", symbol, text))
    return re.sub(r"\\[,;! ]|\\|(?<!\\)[{}]", "", text)
