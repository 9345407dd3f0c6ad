"""A homework: read its file, check it, and spell it as a link to the site."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from credalnb.classroom.submissions import questions
from credalnb.course.drills import DRILLS, Drill, homework_seed
from credalnb.errors import InputError
from credalnb.wording import listed, quoted, suggestion

VERSION = 1  # of the file, and of the link
MAX_POINTS, MAX_TITLE = 1000, 100
SHIPPED = Path(__file__).with_name("homeworks")


@dataclass(frozen=True)
class Task:
    """An exercise or a drill that is set. `label` is what the lecturer called it."""

    label: str
    name: str
    title: str
    points: Decimal


@dataclass(frozen=True)
class Homework:
    """What is set, in the lecturer's order."""

    title: str
    tasks: list[Task]

    @property
    def out_of(self) -> Decimal:
        """The most points that a student can get."""
        return sum((task.points for task in self.tasks), Decimal(0))

    @property
    def drills(self) -> list[Drill]:
        """The drills that are set."""
        return [DRILLS[task.name] for task in self.tasks if task.name in DRILLS]

    @property
    def exercises(self) -> list[str]:
        """The names of the exercises that are set."""
        return [task.name for task in self.tasks if task.name not in DRILLS]

    def versions(self, students: int) -> int:
        """How many different homeworks so many made-up ids get."""
        seeds = (homework_seed(self.title, str(number)) for number in range(students))
        return len({tuple(drill.draw(seed).record for drill in self.drills) for seed in seeds})

    def link(self, site: str) -> str:
        """The address that students open. It holds the whole homework, so the site need not."""
        address = urlsplit(site.strip())
        folder = address.path.removesuffix("index.html").rstrip("/")
        if address.scheme not in ("http", "https") or not address.netloc or ".html" in folder:
            raise InputError(
                f"{quoted(site)} is not the address of the site's front page; "
                "give one such as https://example.org/course/"
            )
        points = [(task.name, as_number(task.points)) for task in self.tasks]
        fragment = urlencode([("version", VERSION), ("title", self.title), *points])
        return f"{address.scheme}://{address.netloc}{folder}/homework.html#{fragment}"


def as_number(points: Decimal) -> int | float:
    """Points as they are shown: 3 and not 3.0."""
    return int(points) if points == int(points) else float(points)


def shipped() -> dict[str, Path]:
    """The files that come with the package, by name."""
    return {path.stem: path for path in sorted(SHIPPED.glob("*.toml"))}


def read_homework(source: str) -> Homework:
    """Read a TOML file, or the shipped one of this name."""
    path = Path(source) if Path(source).is_file() else shipped().get(source)
    if path is None:
        names = listed(shipped(), most=20, show=str)
        raise InputError(f"there is no file {source}; give a TOML file, or one of {names}")
    try:
        return from_toml(tomllib.loads(path.read_text(encoding="utf-8-sig"), parse_float=Decimal))
    except UnicodeDecodeError:
        raise InputError(f"{source} is not UTF-8 text; save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{source} is not valid TOML: {error}") from None
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def from_toml(content: dict[str, Any]) -> Homework:
    """Check what a homework's file holds."""
    if content.get("format_version", VERSION) != VERSION:
        raise InputError(f"this release reads only format_version {VERSION}; install a newer one")
    if unknown := [key for key in content if key not in ("title", "points", "format_version")]:
        raise InputError(f"{quoted(unknown[0])} is neither the title nor under [points]")
    title, points = content.get("title"), content.get("points")
    if not isinstance(title, str) or not 0 < len(title.strip()) <= MAX_TITLE:
        raise InputError(f'start with a title of 1 to {MAX_TITLE} characters: title = "Week 1"')
    if not isinstance(points, dict) or not list(flattened(points)):
        raise InputError('it sets nothing; add [points], and below it lines such as "1.1" = 2')
    tasks: dict[str, Task] = {}
    for label, worth in flattened(points):
        task = read_task(label, worth)
        if task.name in tasks:
            raise InputError(f"{quoted(tasks[task.name].label)} and {quoted(label)} are the same")
        tasks[task.name] = task
    return Homework(" ".join(title.split()), list(tasks.values()))


def flattened(table: dict[str, Any], start: str = "") -> Iterator[tuple[str, Any]]:
    """Each key with its value. TOML reads a key without quotes, such as 1.1, as a nested table."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{start}{key}.")
        else:
            yield start + key, value


def read_task(label: str, points: Any) -> Task:
    """One line under [points]."""
    is_number = type(points) in (int, Decimal) and Decimal(points).is_finite()
    if not is_number or not 0 < points <= MAX_POINTS or round(points, 2) != points:
        raise InputError(
            f"the points of {quoted(label)} must be a number from 0.01 to {MAX_POINTS}, "
            "with two decimals at most and no quotes"
        )
    if label in DRILLS:
        return Task(label, label, DRILLS[label].title, Decimal(points))
    for name, question in questions().items():
        if label in (name, question.number):
            return Task(label, name, question.title, Decimal(points))
    close = suggestion(label, [*DRILLS, *questions()])
    raise InputError(f"there is no exercise or drill {quoted(label)}{close}")
