"""The playground: from the state in the page's address to the HTML that shows it."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from html import escape
from urllib.parse import parse_qsl

from credalnb.errors import InputError
from credalnb.exact import Network, learn
from credalnb.examples import EMAIL_COLUMNS, EMAILS
from credalnb.wording import counted, listed, quoted

from .markup import menu
from .pasted import MAX_CLASSES, MISSING, Pasted, read_pasted
from .working import Working

NUMBER = re.compile(r"(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?|\d+/0*[1-9]\d*")
# The most digits that a parameter may have above or below the line. Each row multiplies them.
EPSILON_DIGITS, STRENGTH_DIGITS = 100, 6


def as_text(columns: Iterable[str], rows: Iterable[Sequence[str]]) -> str:
    """A table as one would type it."""
    return "\n".join(", ".join(row) for row in [columns, *rows])


DEFAULTS = {
    "table": as_text(EMAIL_COLUMNS, EMAILS),
    "header": "yes",
    "class": "",
    "epsilon": "0.1",
    "strength": "1",
    "full": "no",
}


def view(address: str) -> dict[str, str]:
    """The menus and the result for a state such as "epsilon=0.01&row.offer=no".

    A mistake in the table or the parameters gives `error`, and no result. The page also gets ε
    for its slider, and the `pasted` row to classify, so that it can tell when that is new.
    """
    state = DEFAULTS | dict(parse_qsl(address, keep_blank_values=True))
    menus = pasted = ""
    try:
        table = read_pasted(state["table"], state["header"] == "yes", state["class"])
        menus = menu("The class is in", "class", table.columns, table.target)
        check_classes(table)
        pasted = repr(table.unlabelled[-1]) if table.unlabelled else ""
        instance, row_menus, notes = chosen_row(table, state)
        menus += f"<fieldset><legend>The row to classify</legend>{row_menus}</fieldset>"
        epsilon = parameter("ε", state["epsilon"], EPSILON_DIGITS)
        if epsilon > Fraction(1, 2):
            raise InputError("ε can be 0.5 at most, since the priors run from ε to 1 − ε")
        strength = parameter("the prior strength", state["strength"], STRENGTH_DIGITS)
    except InputError as error:
        message = re.sub("^[a-z]", lambda first: first[0].upper(), f"{error}.")
        return {"menus": menus, "pasted": pasted, "result": "", "error": message}
    network = learnt(tuple(table.rows), strength)
    working = Working(network, table.features, instance, epsilon, state["full"] == "yes")
    size = f"Learnt from {counted(len(table.rows), 'row')}."
    remarks = escape(" ".join([size, *table.notes, *notes]))
    return {
        "menus": menus,
        "pasted": pasted,
        "epsilon": str(float(epsilon)),
        "result": f'<p id="play-notes">{remarks}</p>{working.html()}',
        "error": "",
    }


@lru_cache(maxsize=1)  # most changes are to ε or to the row
def learnt(rows: tuple[tuple, ...], strength: Fraction) -> Network:
    return learn(rows, strength)


def check_classes(table: Pasted) -> None:
    """Refuse a column with too few classes to choose among, or too many to lay out."""
    classes = sorted({row[-1] for row in table.rows})
    if not 2 <= len(classes) <= MAX_CLASSES:
        raise InputError(
            f"the class column needs 2 to {MAX_CLASSES} different classes, "
            f"but {quoted(table.target)} holds {listed(classes) or 'none'}"
        )


def chosen_row(table: Pasted, state: dict[str, str]) -> tuple[list[str | None], str, list[str]]:
    """The row to classify, its menus, and notes. At first it is the last, or one with no class."""
    start = (table.unlabelled or table.rows)[-1]
    instance, menus, notes = [], "", []
    for i, name in enumerate(table.features):
        states = list(dict.fromkeys(row[i] for row in table.rows if row[i] is not None))
        cell = state.get(f"row.{name}", start[i] or MISSING)
        if cell not in (*states, MISSING):
            notes.append(
                f"No training row has {quoted(cell)} in {quoted(name)}: it counts as missing."
            )
        instance.append(cell if cell in states else None)
        menus += menu(name, f"row.{name}", [*states, MISSING], instance[-1] or MISSING)
    return instance, menus, notes


def parameter(name: str, typed: str, most_digits: int) -> Fraction:
    """A positive number, exactly. 1,000 is refused: it is one to some readers."""
    plain = re.sub(r"^0,|,(?!\d{3}$)", lambda m: m[0].replace(",", "."), "".join(typed.split()))
    plain = plain.lower().replace("−", "-")
    if len(plain) > 3 * most_digits or not NUMBER.fullmatch(plain) or not Fraction(plain):
        raise InputError(f"{name} must be a number above 0, written as 0.1, 1/10 or 1e-5")
    if max(Fraction(plain).as_integer_ratio()) > 10**most_digits:
        raise InputError(f"{name} may have at most {most_digits} digits here")
    return Fraction(plain)
