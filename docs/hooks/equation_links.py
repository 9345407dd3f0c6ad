"""Build the annotated paper: put the source, the proofs and the tests beside each equation."""

import ast
import inspect
import pkgutil
import re
import textwrap
from fractions import Fraction
from pathlib import Path

import pygments
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from credalnb import proofs
from credalnb.course.display import table
from credalnb.exact import cma, dash_cooper, enumeration, learn
from credalnb.examples import EMAIL_COLUMNS, EMAILS

ROOT = Path(__file__).parents[2]
PAGES = {"exact": "api_exact.md", "vectorized": "api_vectorized.md", "active": "api.md"}
NAME = re.compile(rf"`(({'|'.join(PAGES)})\.[\w.]+)`")
# A heading, its text, and the list that says what to put with it.
ENTRY = re.compile(r"^(### .*\n)((?:(?!#|- \*\*).*\n)*)((?:- \*\*.*\n)+)", re.MULTILINE)
PROPER = {  # how the words of a test's name are written in its title
    word.lower().replace("'", ""): word
    for word in ("BMA", "CMA", "NB", "Bayes", "JNCC2", "Qhull", "Weka's", "scipy's", "paper's")
}


def listing(code: str) -> str:
    """Highlighted code in which a long line wraps under its own indentation."""
    marked = pygments.highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)).splitlines()
    indents = [len(line) - len(line.lstrip()) for line in code.splitlines()]
    lines = [
        f'<span class="line" style="--indent:{indent}">{html or " "}</span>'
        for indent, html in zip(indents, marked, strict=True)
    ]
    return f'<div class="highlight"><pre><code>{"".join(lines)}</code></pre></div>'


def box(kind: str, *parts: str) -> str:
    return "\n\n".join([f'<div class="{kind}" markdown="1">', *parts, "</div>"])


def folded(kind: str, summary: str, *parts: str) -> str:
    opening = f'<details class="{kind}" markdown="1"><summary>{summary}</summary>'
    return "\n\n".join([opening, *parts, "</details>"])


def shipped_source(name: str) -> str:
    code = textwrap.dedent(inspect.getsource(pkgutil.resolve_name(f"credalnb.{name}")))
    return box("shipped", f"`{name}`", listing(code))


def worked_proof(name: str) -> str:
    proof = getattr(proofs, name.removeprefix("proofs."))()
    link = f"From [`{name}()`](api_exact.md#credalnb.{name})."
    steps = proof._repr_markdown_().removeprefix(f"**{proof.title}.** ")
    return folded("proof", f"<b>Proof</b> {proof.title}", steps, link)


def source_of_test(name: str) -> str:
    file, function = name.split("::")
    text = (ROOT / file).read_text(encoding="utf-8")
    node = {getattr(node, "name", None): node for node in ast.parse(text).body}[function]
    start = min(part.lineno for part in [node, *node.decorator_list])
    code = "\n".join(text.splitlines()[start - 1 : node.end_lineno])
    words = " ".join(PROPER.get(word, word) for word in function.split("_")[1:])
    title = words[0].upper() + words[1:]
    return folded("test", f"<b>Test</b> {title}", listing(code), f"`uv run pytest {name}`")


def entry(match: re.Match) -> str:
    """One equation: its text beside its code, and below them its proofs, tests and links."""
    heading, text, items = match.groups()
    fields = dict(re.findall(r"- \*\*(.+?):\*\* (.*)", items))
    code, theorems, tests = (
        re.findall("`(.+?)`", fields.pop(key, "")) for key in ("Code", "Proof", "Test")
    )
    links = " · ".join(f"{key}: {value}" for key, value in fields.items())
    sources = box("sources", *map(shipped_source, code))
    parts = [box("beside", box("equation", text), sources), *map(worked_proof, theorems)]
    return "\n\n".join([heading, *parts, *map(source_of_test, tests), box("further", links)]) + "\n"


def worked_example() -> str:
    """The least P(spam)/P(ham) for an unsigned offer, worked in three ways."""
    network, mail, epsilon = learn(EMAILS), ("yes", "no"), Fraction(1, 10)
    pair, names = ("spam", "ham"), EMAIL_COLUMNS[:-1]
    cells = list(zip(names, network.cells(mail), strict=True))

    def least(route):
        joints = [(p, route.joint(network, mail, p)) for p in enumeration.corners(network, epsilon)]
        return min(((j["spam"] / j["ham"], p, j) for p, j in joints), key=lambda found: found[0])

    def card(title, idea, rows, columns, ratio):
        value = rf"\frac{{{ratio.numerator}}}{{{ratio.denominator}}} \approx {float(ratio):.3f}"
        result = rf"$$\text{{spam}} / \text{{ham}} = {value}$$"
        return box("route", f"**{title}**", idea, table(rows, columns).text, result)

    by_sum, worst, total = least(enumeration)
    terms = [
        (
            " and ".join(name for name, linked in zip(names, g, strict=True) if linked) or "none",
            *(1e9 * weight * enumeration.graph_joint(network, g, mail, c) for c in pair),
        )
        for g, weight in enumeration.graph_weights(network, worst).items()
    ]
    terms.append(("**sum**", *(1e9 * total[c] for c in pair)))

    by_product, worst, total = least(dash_cooper)
    brackets = [("class", *(1e3 * network.classes[c] * network.class_likelihood for c in pair))]
    for p, (name, (feature, k)) in zip(worst, cells, strict=True):
        rho = {
            c: [dash_cooper.rho(feature, linked, c, k) for linked in (False, True)] for c in pair
        }
        brackets.append((name, *(1e3 * dash_cooper.mixture(p, *rho[c]) for c in pair)))
    brackets.append(("**product**", *(1e9 * total[c] for c in pair)))

    in_closed_form = cma.least_ratio(network, mail, *pair, epsilon)
    factors = [("class", "", float(network.classes["spam"] / network.classes["ham"]))]
    for name, (feature, k) in cells:
        linked = [dash_cooper.rho(feature, True, c, k) for c in pair]
        f = cma.least_factor(dash_cooper.rho(feature, False, None, k), *linked, epsilon)
        factors.append((name, str(float(cma.worst_prior(*linked, epsilon, 1 - epsilon))), float(f)))
    factors.append(("**product**", "", float(in_closed_form)))

    return box(
        "routes",
        card(
            "1. [Enumeration](#eq-2-the-sum-over-graphs)",
            "Add one term for each of the $2^N$ graphs. Repeat at each of the $2^N$ corners. "
            "Here is the worst corner, in billionths.",
            terms,
            ["links", *pair],
            by_sum,
        ),
        card(
            "2. [Dash and Cooper](#eq-10-dash-and-coopers-product)",
            "Multiply one factor for each of the $N$ features. Repeat at each corner. "
            "Here is the worst corner, with each factor in thousandths.",
            brackets,
            ["factor", *pair],
            by_product,
        ),
        card(
            "3. [The closed form](#eq-13-one-factor-per-feature)",
            "Give each feature the link prior that is worst for spam, and multiply. "
            "That takes $N$ steps, and no search of the corners.",
            factors,
            ["factor", "link prior", "spam/ham"],
            in_closed_form,
        ),
    )


def on_page_markdown(markdown, page, **_):
    """The build fails for a name that does not exist, or that has no entry in the API."""
    if page.file.src_uri != "reference/equations.md":
        return markdown
    markdown = ENTRY.sub(entry, markdown).replace("<!-- worked example -->", worked_example())
    return NAME.sub(lambda name: f"[{name[0]}]({PAGES[name[2]]}#credalnb.{name[1]})", markdown)
