"""Make the copy button of a session take what was typed, without the prompts and the output."""

import ast
import doctest
import inspect
import pkgutil
import re
from html import escape, unescape

COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)", re.MULTILINE)
LISTING = re.compile(r"(?<=<pre><span></span>)<code>(.*?)</code>", re.DOTALL)
ENTRY = re.compile(r'<h\d id="([\w.]+)" class="doc doc-heading"')  # of the API


def on_page_content(html, **_):
    """The theme copies `data-copy` in place of the text."""

    def with_copy(listing: re.Match[str]) -> str:
        text = unescape(re.sub(r"<[^>]*>", "", listing[1]))
        if text.startswith("$ "):
            copy = "\n".join(COMMAND.findall(text))
        elif text.startswith(">>> "):
            copy = statements(text)
            if entries := ENTRY.findall(html, 0, listing.start()):
                copy = imports(copy, entries[-1]) + copy
        else:
            return listing[0]
        return f'<code data-copy="{escape(copy)}">{listing[1]}</code>'

    return LISTING.sub(with_copy, html)


def statements(session: str) -> str:
    """The examples that do not raise. A blank line ends a block, as the interpreter wants."""
    examples = doctest.DocTestParser().get_examples(session)
    return "".join(e.source + "\n" * (":\n" in e.source) for e in examples if not e.exc_msg)


def imports(code: str, entry: str) -> str:
    """A docstring's example uses the names of its module freely, but a reader must import them."""
    module = inspect.getmodule(pkgutil.resolve_name(entry))
    nodes = list(ast.walk(ast.parse(code)))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    imported = {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    names = ", ".join(sorted(used & vars(module).keys() - imported))
    return names and f"from {module.__name__} import {names}\n"
