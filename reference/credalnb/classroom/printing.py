"""Lay out worksheets and their key as plain HTML that prints on A4 or Letter paper."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from credalnb.classroom.worksheets import CLASSES, EPSILON, PRIORS, STRENGTH, Worksheet
from credalnb.examples import EMAIL_COLUMNS

FEATURES = EMAIL_COLUMNS[:-1]

LINKED, ISOLATED = "<sup>C</sup>", "<sup>∅</sup>"
SPAM, HAM, POOLED = f"θ{LINKED}<sub>spam</sub>", f"θ{LINKED}<sub>ham</sub>", f"θ{ISOLATED}"
ESTIMATES = [SPAM, HAM, POOLED]
EVIDENCE = [f"M{LINKED}", f"M{ISOLATED}", "B"]
FACTORS = [f"f({p})" for p in PRIORS]
RATIOS = ["class ratio", "BMA's ratio", "least ratio", "greatest ratio"]
DECISIONS = ["BMA's class", "CMA's set"]


def grid(header: Sequence[str], rows: Iterable[Sequence[object]], named: bool = True) -> str:
    """A table. If `named`, each row's first cell is its name."""

    def line(row: Sequence[object], headings: int) -> str:
        cells = (f"<th>{c}</th>" if i < headings else f"<td>{c}</td>" for i, c in enumerate(row))
        return f"<tr>{''.join(cells)}</tr>"

    lines = [line(header, len(header)), *(line(row, int(named)) for row in rows)]
    return f"<table>{''.join(lines)}</table>"


def blanks(columns: Sequence[str]) -> str:
    """A row of boxes for each feature."""
    return grid(["", *columns], ([name, *[""] * len(columns)] for name in FEATURES))


def describe(mail: Sequence[str]) -> str:
    """The e-mail to classify."""
    return ", ".join(f"{name} = {state}" for name, state in zip(FEATURES, mail, strict=True))


def questions(sheet: Worksheet, title: str) -> str:
    """One student's page. It states every formula, in the form that a prior strength of 4 gives."""
    numbers = ["e-mail", *map(str, range(1, len(sheet.rows) + 1))]
    return f"""<section class="sheet">
<h1>{title} <small>Name: {"_" * 28}</small></h1>
{grid(numbers, zip(EMAIL_COLUMNS, *sheet.rows, strict=True))}
<p>A new e-mail has <b>{describe(sheet.mail)}</b>. Is it spam, or does that depend on the prior?
Use prior strength s&nbsp;=&nbsp;{STRENGTH} and ε&nbsp;=&nbsp;{EPSILON}.
Keep fractions until step 4.</p>
<p><b>1. Estimate.</b> For each feature, count the rows that agree with the new e-mail. If it is
<i>linked</i> to the class, count within each class: θ{LINKED} = (agreeing + 1) / (rows + 2).
If it is <i>isolated</i>, count over all rows: {POOLED} = (agreeing + 2) / (rows + 4).</p>
{blanks(ESTIMATES)}
<p><b>2. Weigh the link.</b> Say that a feature has u yeses and v noes. Linked, its marginal
likelihood M{LINKED} is u! v! / (u + v + 1)! within spam, times the same within ham. Isolated, it is
M{ISOLATED} = 6 (u + 1)! (v + 1)! / (u + v + 3)! over all rows.
The Bayes factor is B = M{LINKED} / M{ISOLATED}.</p>
{blanks(EVIDENCE)}
<p><b>3. Vary the prior.</b> With link prior p, the odds of a link after the data are
q = B p / (1 − p), and the feature multiplies P(spam) / P(ham) by
f(p) = ({POOLED} + q {SPAM}) / ({POOLED} + q {HAM}).</p>
{blanks(FACTORS)}
<p><b>4. Decide.</b> P(spam) / P(ham) is the class ratio, (spam rows + 2) / (ham rows + 2), times
one f for each feature. BMA takes p = 1/2. CMA lets each feature have its own p between {PRIORS[0]}
and {PRIORS[-1]}, and drops a class only if it loses under every choice. Two decimals will do.</p>
{grid([*RATIOS, *DECISIONS], [[""] * 6], named=False)}
<p><b>5. Explain.</b> Which p for each feature gave the least ratio? How could you have told from
step 1 alone? And why need you try no p between the ends?</p>
</section>"""


def answers(sheet: Worksheet, title: str) -> str:
    """One sheet's entry in the key."""
    features, ends = [], []
    steps = zip(FEATURES, sheet.estimates, sheet.evidence, sheet.factors, strict=True)
    for name, estimates, evidence, factors in steps:
        features.append([name, *estimates, *evidence, *factors])
        end = PRIORS[factors.index(min(factors))]
        ends.append(f"{name}: " + ("any p" if len(set(factors)) == 1 else f"p = {end}"))
    ratios = [f"{ratio}<br>{float(ratio):.2f}" for ratio in sheet.ratios]
    decisions = CLASSES[sheet.ratios[1] < 1], "{" + ", ".join(sheet.answer) + "}"
    return f"""<section class="key">
<p><b>{title}.</b> {describe(sheet.mail)}. The least ratio is at {"; ".join(ends)}.</p>
{grid(["", *ESTIMATES, *EVIDENCE, *FACTORS], features)}
{grid([*RATIOS, *DECISIONS], [[*ratios, *decisions]], named=False)}
</section>"""


def document(title: str, body: Iterable[str]) -> str:
    """A page that needs no other file."""
    style = Path(__file__).with_name("worksheets.css").read_text(encoding="utf-8")
    head = f'<meta charset="utf-8"><title>{title}</title><style>\n{style}</style>'
    return f'<!doctype html>\n<html lang="en">{head}\n' + "\n".join(body) + "\n</html>\n"


def printed_sheets(sheets: Sequence[Worksheet], seed: int) -> str:
    """All the sheets, one to a page."""
    pages = (questions(s, f"Spam or ham? Sheet {seed}-{n}") for n, s in enumerate(sheets, 1))
    return document("Worksheets", pages)


def printed_key(sheets: Sequence[Worksheet], seed: int) -> str:
    """The exact answers to all the sheets."""
    opening = f"""<h1>Answer key</h1><p>Step 5, on every sheet: f rises with p if {SPAM} is above
{HAM}, falls if it is below, and is 1 if they are equal. So its least value is at an end, and step 1
tells which.</p>"""
    entries = (answers(sheet, f"Sheet {seed}-{n}") for n, sheet in enumerate(sheets, 1))
    return document("Answer key", [opening, *entries])
