"""What every chapter must keep to. Each fault found here is a warning, and so fails the build."""

import re
from collections.abc import Iterator

from credalnb.course.chapters import Cell

QUOTED = re.compile(r'\bquoted\(\s*r?"(.*?)"')


def faults(cells: list[Cell], outputs: list[list]) -> Iterator[str]:
    """Everything that is wrong with a chapter that has run."""
    prose = "\n".join(cell.text for cell in cells if not cell.is_code)
    if "!!! goals" not in prose:
        yield "it has no '!!! goals' box"
    for cell, shown in zip(cells, outputs, strict=True):
        yield from output_faults(shown)
        for number in QUOTED.findall(cell.text):
            if not re.search(rf"(?<![\d.]){re.escape(number)}(?!\.?\d)", prose):
                yield f"quoted({number!r}, ...) checks a number that the text does not hold"
    for number in range(1, max(cell.exercise for cell in cells) + 1):
        parts = [part for part in zip(cells, outputs, strict=True) if part[0].exercise == number]
        yield from (f"exercise {number} {fault}" for fault in exercise_faults(parts))


def output_faults(outputs: list) -> Iterator[str]:
    """Warnings, and pictures that did not go through `figure`."""
    for output in outputs:
        data = output.get("data", {})
        if output.get("name") == "stderr":
            yield f"a cell wrote to standard error: {output.text}"
        is_formula = "text/latex" in data
        is_image = any(kind.startswith("image/") for kind in data) and not is_formula
        if is_image or data.get("text/plain", "").startswith("<Figure size"):
            yield "a figure has no alt text; end its cell with figure(fig, alt=...)"


def exercise_faults(parts: list[tuple[Cell, list]]) -> Iterator[str]:
    """An exercise has a hint, a cell to fill in that fails as it stands, and a right solution."""

    def verdicts(tag: str) -> set[str]:
        shown = (output for cell, outputs in parts if tag in cell.tags for output in outputs)
        pages = "".join(output.get("data", {}).get("text/html", "") for output in shown)
        return set(re.findall(r'data-verdict="(\w+)"', pages))

    def checked(tag: str) -> set[str]:
        return {name for c, _ in parts if tag in c.tags for name in c.checked}

    if not any("hint" in cell.tags for cell, _ in parts):
        yield "has no hint"
    if not verdicts("answer") or "right" in verdicts("answer"):
        yield "needs an answer cell that ends with a check(...) which does not pass yet"
    if verdicts("solution") != {"right"}:
        yield "needs a solution cell that ends with a check(...) which passes"
    if checked("answer") != checked("solution"):
        yield "checks one name in its answer cell and another in its solution"
