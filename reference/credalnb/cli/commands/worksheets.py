"""`credalnb worksheets`: drills on paper, with different numbers for each student, and the key."""

import secrets
from typing import Annotated

from typer import Option

from credalnb.cli.files import OverwriteOption
from credalnb.cli.output import say
from credalnb.cli.teach import FolderArgument, beside, write_all
from credalnb.errors import InputError
from credalnb.wording import counted

MAX_STUDENTS = 1000


def worksheets(
    folder: FolderArgument,
    students: Annotated[
        int, Option("--students", "-n", min=1, max=MAX_STUDENTS, metavar="N", help="Class size.")
    ] = 30,
    homework: Annotated[
        str, Option("--homework", metavar="FILE", help="Print this homework's drills.")
    ] = "worksheet",
    seed: Annotated[
        int | None,
        Option("--seed", min=0, metavar="N", help="Repeat a deal. The key shows its seed."),
    ] = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Write worksheets to do by hand, with their answer key.

    Each student gets the same drills with different numbers. The key goes into FOLDER-solutions,
    so that you can share FOLDER. Print both from a browser.
    """
    from credalnb.classroom.homework import read_homework
    from credalnb.classroom.worksheets import deal, printed_key, printed_sheets

    work = read_homework(homework)
    if not work.drills:
        raise InputError(f"{homework} sets no drill, and only drills are printed")
    if seed is None:  # with a fixed default, any student could print the key
        seed = secrets.randbelow(10**9)
    sheets = deal(work.drills, students, seed)
    questions, key = folder / "worksheets.html", beside(folder, "solutions") / "answer_key.html"
    write_all(
        {key: printed_key(work.title, sheets, seed), questions: printed_sheets(work.title, sheets)},
        overwrite,
    )
    say(f"{counted(students, 'worksheet')}: {questions}\nAnswer key: {key}")
