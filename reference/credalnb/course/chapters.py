"""Read a chapter's single source, from which its page and both its notebooks are made."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from credalnb.errors import InputError

KINDS = ("by hand", "proof", "code", "find the bug")
DIFFICULTIES = {1: "easy", 2: "medium", 3: "hard"}
TAGS = {"answer", "hint", "solution", "claims", "folded"}
STEM = r"\d\d[a-z]?_\w+"  # such as 02_naive_networks, or 02b_evidence for the chapter after it
CHECK = re.compile(r"""(?<![\w.])(?:\w+\.)*check(?=\(\s*(?:name *= *)?["']([\w.]+)["'])""")


@dataclass(frozen=True)
class Cell:
    """One cell of a chapter. `exercise` counts from 1, and is 0 outside the exercises."""

    text: str
    is_code: bool
    tags: frozenset[str]
    exercise: int

    @property
    def checked(self) -> list[str]:
        """The names of the exercises that it passes to `check`."""
        return CHECK.findall(self.text) if self.is_code else []


def chapter_files() -> list[Path]:
    """The chapters in order. A wheel carries them; a checkout keeps them with the site."""
    here = Path(__file__).resolve().parent
    folder = here / "learn" if (here / "learn").is_dir() else here.parents[2] / "docs" / "learn"
    return sorted(path for path in folder.glob("*.py") if re.fullmatch(STEM, path.stem))


def chapter_number(path: Path) -> str:
    """The number that readers see, such as "2" or "2b"."""
    return path.stem.partition("_")[0].removeprefix("0")


def read_chapter(path: Path) -> list[Cell]:
    """Read a jupytext percent file, and number its exercises."""
    import jupytext

    cells, count, exercise = [], 0, 0
    for cell in jupytext.read(path, fmt="py:percent").cells:
        text, tags = cell.source, frozenset(cell.metadata.get("tags", ()))
        if tags - TAGS:
            raise InputError(f"{path.name}: unknown tag {min(tags - TAGS)!r}; use {sorted(TAGS)}")
        if "kind" in cell.metadata:
            exercise = count = count + 1
            text = with_number_and_kind(text, f"{chapter_number(path)}.{count}", cell.metadata)
        elif cell.cell_type != "code" and text.startswith("## "):
            exercise = 0  # a section after the exercises, such as "Further reading"
        elif cell.cell_type == "code" and "solution" in tags:
            text = with_answer_printed(text)
        cells.append(Cell(text, cell.cell_type == "code", tags, exercise))
    return cells


def with_answer_printed(solution: str) -> str:
    """Print the answer before a solution checks it, unless it is a function or is printed."""
    last = re.search(r'^check\(".*?", (.+)\)\Z', solution, re.M)
    if not last or re.search(rf"^(print|def {re.escape(last[1])})\(|= lambda", solution, re.M):
        return solution
    return f"{solution[: last.start()]}print({last[1]})\n{last[0]}"


def with_number_and_kind(question: str, number: str, metadata: dict[str, Any]) -> str:
    """Put an exercise's number in its heading, and its kind and difficulty below."""
    heading, _, rest = question.partition("\n")
    kind, difficulty = metadata["kind"], DIFFICULTIES.get(metadata.get("difficulty", 0))
    if kind not in KINDS or not difficulty or not heading.startswith("### "):
        raise InputError(
            f"exercise {number} needs a '### ' title, a difficulty of 1, 2 or 3, "
            f"and one of the kinds {KINDS}"
        )
    return f"### Exercise {number}: {heading[4:]}\n\n*{kind.capitalize()} · {difficulty}*\n\n{rest}"
