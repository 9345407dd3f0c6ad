"""Make the copy button of a session take what was typed, without the prompts and the output."""

import ast
import doctest
import inspect
import pkgutil
import re

from bs4 import BeautifulSoup

COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)", re.MULTILINE)
PROMPT = re.compile(r"<code>(<span[^>]*>)*(\$|&gt;&gt;&gt;)")


def on_page_content(html, **_):
    """The theme copies `data-copy` in place of the text."""
    if not PROMPT.search(html):
        return html  # parsing is slow, and most pages have no session
    page = BeautifulSoup(html, "html.parser")
    for listing in page.select(".highlight pre > code"):
        text = listing.get_text()
        if text.startswith("$ "):
            listing["data-copy"] = "\n".join(COMMAND.findall(text))
        elif text.startswith(">>> "):
            code = statements(text)
            entry = listing.find_parent(class_="doc-object")
            listing["data-copy"] = (imports(code, entry) if entry else "") + code
    return str(page)


def statements(session: str) -> str:
    """The examples that do not raise. A blank line ends a block, as the interpreter wants."""
    examples = doctest.DocTestParser().get_examples(session)
    return "".join(e.source + "\n" * (":\n" in e.source) for e in examples if not e.exc_msg)


def imports(code: str, entry) -> str:
    """A docstring's example uses the names of its module freely, but a reader must import them."""
    module = inspect.getmodule(pkgutil.resolve_name(entry.find(id=True)["id"]))
    nodes = list(ast.walk(ast.parse(code)))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    imported = {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    names = ", ".join(sorted(used & vars(module).keys() - imported))
    return names and f"from {module.__name__} import {names}\n"
