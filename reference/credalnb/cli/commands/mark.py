"""`credalnb mark`: a gradebook from the files that students handed in."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from credalnb.cli.messages import progress, remark
from credalnb.cli.options import FormatOption, JobsOption
from credalnb.cli.output import say, show, show_json
from credalnb.errors import InputError
from credalnb.wording import listed, printable

MISTAKES_SHOWN = 10


def mark(
    folder: Annotated[
        Path,
        Argument(
            metavar="FOLDER", exists=True, file_okay=False, help="Notebooks, or the site's exports."
        ),
    ],
    format: FormatOption = "table",
    time_limit: Annotated[
        int,
        Option(
            "--time-limit",
            min=1,
            max=3600,
            metavar="SECONDS",
            help="Of processor time, for each cell.",
        ),
    ] = 20,
    jobs: JobsOption = -1,
    own_python: Annotated[
        bool,
        Option(
            "--own-python",
            help="Run the students' code in this Python, with your rights and no sandbox.",
        ),
    ] = False,
) -> None:
    """Mark collected work, and list the mistakes that the class made most.

    Each file is run afresh in a sandbox: the page's own Python, with no files, network or other
    programs. No saved verdict is trusted. What cannot be judged is `unmarked`, with the reason.
    Subfolders are read too. CSV and JSON have a column for each exercise.
    """
    from joblib import effective_n_jobs

    from credalnb.classroom.gradebook import collect, gradebook
    from credalnb.classroom.marking import mark_submissions

    files, skipped = [], []
    for submission in collect(folder):
        if not submission.problem or submission.file.lower().endswith((".ipynb", ".json")):
            files.append(submission)
        else:
            skipped.append(submission.file)
    if skipped:
        remark(f"Skipped, as neither notebooks nor exports: {listed(skipped)}")
    if not files:
        raise InputError(f"{folder} holds no notebook and no export; unzip any archive first")
    for file in files:
        for text in file.remarks:
            remark(f"{file.file}: {text}")

    marks = []
    marked = mark_submissions(files, None, time_limit, effective_n_jobs(jobs), own_python, remark)
    with progress("Marking", len(files)) as advance:
        for own in marked:
            marks.append(own)
            advance()
    report(*gradebook(files, marks), format)


def report(students: list[dict], mistakes: list[dict], format: FormatOption) -> None:
    """Print the gradebook, then the mistakes. Beside a CSV file, these go to standard error."""
    from credalnb.classroom.gradebook import STATES

    if format == "json":
        show_json({"students": students, "mistakes": mistakes})
        return
    headings = students[0] if format == "csv" else ("student", *STATES, "file")
    show({name: [row[name] for row in students] for name in headings}, format)
    write = remark if format == "csv" else say
    if unmarked := [row for row in students if row["problem"]]:
        write("")
        for row in unmarked:
            write(printable("Could not mark {file}: {problem}".format_map(row)))
    if mistakes:
        write("")
        write("The most common mistakes:")
    for mistake in mistakes[:MISTAKES_SHOWN]:
        write("{students:4} × {number} {exercise}: {mistake}".format_map(mistake))
