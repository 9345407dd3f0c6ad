"""Read a chapter's single source, from which its page and both its notebooks are made."""

import ast
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from credalnb.errors import InputError

KINDS = ("by hand", "proof", "code", "find the bug")
DIFFICULTIES = {1: "easy", 2: "medium", 3: "hard"}
TAGS = {"answer", "hint", "solution", "claims", "folded"}


@dataclass(frozen=True)
class Cell:
    """One cell of a chapter. `exercise` counts from 1, and is 0 before the exercises."""

    text: str
    is_code: bool
    tags: frozenset[str]
    exercise: int

    def first_arguments(self, function: str) -> list[str]:
        """The literal first argument of each call to `function`, such as "check"."""
        return [
            str(node.args[0].value)
            for node in ast.walk(ast.parse(self.text if self.is_code else ""))
            if isinstance(node, ast.Call)
            and ast.unparse(node.func) == function
            and isinstance(node.args[0], ast.Constant)
        ]


def chapter_files() -> list[Path]:
    """The chapters in order. A wheel carries them; a checkout keeps them with the site."""
    here = Path(__file__).resolve().parent
    folder = here / "learn" if (here / "learn").is_dir() else here.parents[2] / "docs" / "learn"
    return sorted(folder.glob("[0-9][0-9]_*.py"))


def read_chapter(path: Path) -> list[Cell]:
    """Read a jupytext percent file, and number its exercises."""
    import jupytext

    cells, count = [], 0
    for cell in jupytext.read(path, fmt="py:percent").cells:
        text, tags = cell.source, frozenset(cell.metadata.get("tags", ()))
        if tags - TAGS:
            raise InputError(f"{path.name}: unknown tag {min(tags - TAGS)!r}; use {sorted(TAGS)}")
        if "kind" in cell.metadata:
            count += 1
            text = numbered(text, f"{int(path.name[:2])}.{count}", cell.metadata)
        cells.append(Cell(text, cell.cell_type == "code", tags, count))
    return cells


def numbered(question: str, number: str, metadata: dict[str, Any]) -> str:
    """Put an exercise's number in its heading, and its kind and difficulty below."""
    heading, _, rest = question.partition("\n")
    kind, difficulty = metadata["kind"], DIFFICULTIES.get(metadata.get("difficulty", 0))
    if kind not in KINDS or not difficulty or not heading.startswith("### "):
        raise InputError(
            f"exercise {number} needs a '### ' title, a difficulty of 1, 2 or 3, "
            f"and one of the kinds {KINDS}"
        )
    return f"### Exercise {number}: {heading[4:]}\n\n*{kind.capitalize()} · {difficulty}*\n\n{rest}"
