"""`credalnb worksheets`: a different small table for each student, and the key."""

from itertools import islice
from typing import Annotated

from typer import Option

from credalnb.cli.options import SeedOption
from credalnb.cli.output import say
from credalnb.cli.teach import FolderArgument, differing, solutions_folder, write_missing
from credalnb.errors import InputError
from credalnb.wording import counted

MAX_STUDENTS = 300


def worksheets(
    folder: FolderArgument,
    students: Annotated[
        int, Option("--students", "-n", min=1, max=MAX_STUDENTS, metavar="N", help="Class size.")
    ] = 30,
    seed: SeedOption = 0,
) -> None:
    """Write worksheets to do by hand, with their answer key.

    Each student gets a different table, on one page. The key goes into FOLDER-solutions, so that
    you can share FOLDER. Print both from a browser. With the same seed,
    a larger class gets the same sheets and then more.
    """
    from credalnb.classroom.worksheets import deal
    from credalnb.course import printing

    sheets = list(islice(deal(seed), students))
    questions, key = folder / "worksheets.html", solutions_folder(folder) / "answer_key.html"
    files = {
        questions: printing.printed_sheets(sheets, seed),
        key: printing.printed_key(sheets, seed),
    }
    if others := differing(files):  # it may be the only key to sheets already handed out
        raise InputError(f"{others[0]} holds something else; move it, or choose another folder")
    write_missing(files)
    say(f"{counted(students, 'worksheet')}: {questions}\nAnswer key: {key}")
