"""Compute the numbers of the home page and the playground. The browser only draws them."""

import json
from itertools import product

import numpy as np
from mkdocs.structure.files import File

import credalnb
from credalnb.examples import EMAIL_COLUMNS, EMAILS
from credalnb.extensions.corner_bounds import exact_bounds
from credalnb.vectorized import averaging, counts, decisions

EPSILONS = [1e-5, 1e-4, 1e-3, 0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5]
LENS_FEATURES = ["age", "prescription", "astigmatism", "tear production"]
LENS_SIZES = [4, 6, 9, 12, 18, 24, 36, 48, 72, 96, 144, 192, 384]


def emails() -> dict:
    """The running example, seen once, twice and so on."""
    sizes = [len(EMAILS) * copies for copies in (1, 2, 3, 4, 6, 8, 12, 16, 24, 32)]
    opening = {"name": "E-mails", "start": {"epsilon": 5, "size": 0, "row": 2}}
    return opening | explore(EMAILS * 32, list(EMAIL_COLUMNS[:-1]), sizes)


def contact_lenses() -> dict:
    """Patients drawn at random from the 24 cases of the data set."""
    X, y = credalnb.load_dataset("contact-lenses")
    cases = X.assign(lenses=y).to_numpy()
    patients = np.random.default_rng(0).choice(cases, max(LENS_SIZES))
    opening = {"name": "Contact lenses", "start": {"epsilon": 3, "size": 5, "row": 0}}
    return opening | explore(patients, LENS_FEATURES, LENS_SIZES)


def explore(rows, features: list[str], sizes: list[int]) -> dict:
    """CMA on every possible row, for each ε, after learning from the first `sizes` rows."""
    *columns, (classes, labels) = (np.unique(c, return_inverse=True) for c in np.array(rows).T)
    states, codes = [list(s) for s, _ in columns], np.column_stack([c for _, c in columns])
    n_states = [len(s) for s in states]
    instances = np.array(list(product(*map(range, n_states))))
    learnt = (counts.count(codes[:n], labels[:n], n_states, len(classes)) for n in sizes)
    return {
        "features": features,
        "classes": list(classes),
        "rows": list(product(*states)),
        "sizes": sizes,
        "views": [[view(averaging.estimate(c), instances, e) for e in EPSILONS] for c in learnt],
    }


def view(nodes: averaging.Nodes, instances, epsilon: float) -> dict:
    """What one position of the sliders shows. An interval is [lowest, flat prior's, highest]."""
    low, high = averaging.log_odds_box(epsilon)
    model = averaging.credal_average(nodes, low, high)
    lower, upper = exact_bounds(model, instances).swapaxes(0, 1)
    intervals = lower, model.companion.posterior(instances), upper
    links = [nodes.link_probability(log_odds) for log_odds in (low, 0, high)]
    beaten = decisions.dominates(decisions.log_dominance(model, instances))
    return {
        "links": np.stack(links, axis=-1).round(3).tolist(),
        "classes": np.stack(intervals, axis=-1).round(3).tolist(),
        "beaten_by": [[np.flatnonzero(column).tolist() for column in row.T] for row in beaten],
    }


def card(data: dict, size: int, row: tuple[str, str], title: str) -> str:
    """One e-mail on the home page: its interval for P(spam) at ε = 0.1, and its set."""
    shown = data["views"][data["sizes"].index(size)][EPSILONS.index(0.1)]
    index = data["rows"].index(row)
    low, flat, high = shown["classes"][index][data["classes"].index("spam")]
    beaten = zip(data["classes"], shown["beaten_by"][index], strict=True)
    kept = [name for name, winners in beaten if not winners]
    return f"""<div class="card {"undecided" if len(kept) > 1 else ""}">
<span class="what">{title}<small>after {size} e-mails</small></span>
<span class="range"><span class="track halved" style="--low:{low};--flat:{flat};--high:{high}">
</span><small>P(spam): {low:.0%}–{high:.0%}</small></span>
<strong class="set">{{{", ".join(kept)}}}</strong></div>"""


def on_page_content(html, page, config, files):
    """Put the examples on the home page, and give the playground its numbers."""
    if page.file.src_uri == "playground.md":
        data = {"epsilons": EPSILONS, "tables": [emails(), contact_lenses()]}
        script = f"const PLAYGROUND = {json.dumps(data, separators=(',', ':'))};"
        files.append(File.generated(config, "assets/playground-data.js", content=script))
    if page.file.src_uri == "index.md":
        data = emails()
        cards = [
            card(data, 6, ("no", "yes"), "Signed, no offer"),
            card(data, 6, ("yes", "no"), "An unsigned offer"),
            card(data, 24, ("yes", "no"), "The same offer"),
        ]
        return html.replace("<!-- three answers -->", "".join(cards))
    return html
