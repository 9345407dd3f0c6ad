"""`credalnb mark`: a gradebook from the files that students handed in."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from credalnb.cli.messages import progress, remark
from credalnb.cli.options import FormatOption, JobsOption
from credalnb.cli.output import say, show, show_json
from credalnb.errors import InputError
from credalnb.wording import listed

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
        int, Option("--time-limit", min=1, max=3600, metavar="SECONDS", help="For each answer.")
    ] = 20,
    jobs: JobsOption = -1,
) -> None:
    """Mark collected work, and list the mistakes that the class made most.

    This runs the students' code with your rights: it can read, change and send your files. Use a
    spare account or a container. Each answer is run afresh in a process of its own, and no saved
    verdict is trusted. Subfolders are read too. CSV and JSON have a column for each exercise.
    """
    from joblib import effective_n_jobs

    from credalnb.classroom.gradebook import collect, gradebook
    from credalnb.classroom.marking import mark_all

    files, skipped = [], []
    for submission in collect(folder):
        if submission.attempts or submission.file.suffix.lower() in (".ipynb", ".json"):
            files.append(submission)
        else:
            skipped.append(str(submission.file))
    if skipped:
        remark(f"Skipped, as neither notebooks nor exports: {listed(skipped)}")
    if not files:
        raise InputError(f"{folder} holds no notebook and no export; unzip any archive first")
    for file, _, problem in files:
        if problem:
            remark(f"Could not mark {file.as_posix()}: {problem}")

    attempts = list({a for f in files for tries in f.attempts.values() for a in tries})
    verdicts, marked = {}, mark_all(attempts, time_limit, effective_n_jobs(jobs))
    with progress("Marking", len(attempts)) as advance:
        for attempt, verdict in zip(attempts, marked, strict=True):
            verdicts[attempt] = verdict
            advance()
    report(*gradebook(files, verdicts), format)


def report(students: list[dict], mistakes: list[dict], format: FormatOption) -> None:
    """Print the gradebook, then the mistakes. Beside a CSV file, these go to standard error."""
    if format == "json":
        show_json({"students": students, "mistakes": mistakes})
        return
    headings = students[0] if format == "csv" else ("student", "right", "wrong", "blank", "file")
    show({name: [row[name] for row in students] for name in headings}, format)
    write = remark if format == "csv" else say
    if mistakes:
        write("")
        write("The most common mistakes:")
    for mistake in mistakes[:MISTAKES_SHOWN]:
        write("{students:4} × {number} {exercise}: {mistake}".format_map(mistake))
