"""`credalnb mark`: a gradebook from the files that students handed in."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from credalnb.cli.files import OverwriteOption, check_output
from credalnb.cli.messages import progress, remark
from credalnb.cli.options import FormatOption, JobsOption
from credalnb.cli.output import Format, say, show, show_json
from credalnb.cli.teach import beside, write_all
from credalnb.errors import InputError
from credalnb.wording import counted, listed, printable, quoted

if TYPE_CHECKING:
    from credalnb.classroom.class_list import ClassList
    from credalnb.classroom.roll import Roll
    from credalnb.classroom.scoring import Score
    from credalnb.classroom.student import Mark
    from credalnb.classroom.submissions import Submission

MISTAKES_SHOWN = 10


@dataclass(frozen=True)
class HomeworkOptions:
    """What was set, and where the marks go."""

    homework: Annotated[
        str | None, Option("--homework", metavar="FILE", help="What was set, and its points.")
    ] = None
    class_list: Annotated[
        Path | None,
        Option(
            "--list",
            metavar="CSV",
            exists=True,
            dir_okay=False,
            help="Moodle's grading worksheet or Canvas's gradebook. A copy gets the marks.",
        ),
    ] = None
    column: Annotated[
        str | None, Option("--column", metavar="NAME", help="The list's column for the marks.")
    ] = None
    out: Annotated[
        Path | None,
        Option("--out", metavar="FOLDER", help="For feedback and the list. Default: WORK-marked."),
    ] = None
    overwrite: OverwriteOption = False


@dataclass(frozen=True)
class RunOptions:
    """How the students' code is run."""

    time_limit: Annotated[
        int,
        Option(
            "--time-limit",
            min=1,
            max=3600,
            metavar="SECONDS",
            help="Of processor time, for each cell.",
        ),
    ] = 20
    jobs: JobsOption = -1
    own_python: Annotated[
        bool,
        Option(
            "--own-python",
            help="Run the students' code in this Python, with your rights and no sandbox.",
        ),
    ] = False


def mark(
    work: Annotated[
        Path,
        Argument(metavar="WORK", exists=True, help="A folder, or the zip from Moodle or Canvas."),
    ],
    setting: HomeworkOptions,
    running: RunOptions,
    format: FormatOption = "table",
) -> None:
    """Mark collected work, and list the mistakes that the class made most.

    With --homework, each student gets a row with their points, and a page of feedback. Without,
    each file gets a row with its verdicts.

    Code is run afresh in a sandbox: the page's own Python, with no files, network or other
    programs. No saved verdict is trusted. What cannot be judged is `unmarked`, with the reason.
    """
    if setting.column and not setting.class_list:
        raise InputError("--column names a column of the list; give --list too")
    if setting.homework:
        mark_homework(work, setting.homework, setting, running, format)
    elif setting.class_list or setting.out:
        raise InputError("--list and --out need to know what was set; give --homework too")
    else:
        mark_files(work, running, format)


def mark_files(work: Path, running: RunOptions, format: Format) -> None:
    """A row for each file."""
    from credalnb.classroom.collecting import is_work
    from credalnb.classroom.gradebook import STATES, gradebook

    files = [file for file in read_work(work) if is_work(file)]
    students, mistakes = gradebook(files, mark_exercises(files, None, running))
    notes = ["Could not mark {file}: {problem}".format_map(s) for s in students if s["problem"]]
    if any("homework" in file.export for file in files):
        notes.append("Some files are from a homework's page. To mark its drills, give --homework.")
    result = {"students": students, "mistakes": mistakes}
    report(result, ["student", *STATES, "file"], notes, format)


def mark_homework(
    work: Path, source: str, setting: HomeworkOptions, running: RunOptions, format: Format
) -> None:
    """A row and a page for each student, and the platform's list filled in."""
    from credalnb.classroom import scoring
    from credalnb.classroom.class_list import read_class_list
    from credalnb.classroom.feedback import feedback_page
    from credalnb.classroom.homework import read_homework
    from credalnb.classroom.roll import take_roll

    homework, path = read_homework(source), setting.class_list
    class_list = read_class_list(path, homework, setting.column) if path else None
    out = setting.out or beside(work, "marked")
    check_output(out / "feedback" / "page.html")
    roll = take_roll(read_work(work), class_list)
    files = [file for member in roll.members for file in member.files]
    if not files:
        whom = f"a student on {path}" if path else "a student"
        raise InputError("no file is from {}; of {}, {}".format(whom, *roll.unmatched[0]))

    marks = iter(mark_exercises(files, homework.exercises, running))
    scores = [scoring.score(homework, m, [next(marks) for _ in m.files]) for m in roll.members]
    written = {
        out / "feedback" / f"{score.member.page}_feedback.html": feedback_page(homework, score)
        for score in scores
        if score.results
    }
    done = [f"Wrote {counted(len(written), 'page')} of feedback to {out / 'feedback'}."]
    if path and class_list:
        final = [score for score in scores if score.is_final]
        shares = {s.member.entry: s.points() / homework.out_of for s in final if s.member.entry}
        written[out / path.name] = class_list.filled(shares)
        done.append(about_list(class_list, len(shares), out / path.name))
    write_all(written, setting.overwrite)

    result = {
        "students": list(scoring.rows(homework, scores)),
        "mistakes": scoring.mistakes(scores),
        "unmatched": [{"file": file, "reason": reason} for file, reason in roll.unmatched],
    }
    report(result, ["student", "points", "out_of", "unmarked"], to_look_at(roll, scores), format)
    for line in "", *done:
        remark(line)


def read_work(work: Path) -> list["Submission"]:
    """All the files, after naming those that are not notebooks or exports."""
    from credalnb.classroom.collecting import collect, is_work

    files = collect(work)
    if skipped := [file.file for file in files if not is_work(file)]:
        remark(f"Skipped, as neither notebooks nor exports: {listed(skipped, show=repr)}")
    if len(skipped) == len(files):
        raise InputError(f"{work} holds no notebook and no export; a zip inside it is not opened")
    for file in files:
        for text in file.remarks:
            remark(f"{file.file}: {text}")
    return files


def mark_exercises(
    files: list["Submission"], names: list[str] | None, running: RunOptions
) -> list[dict[str, "Mark"]]:
    """Each file's marks for the named exercises, or for all."""
    from joblib import effective_n_jobs

    from credalnb.classroom.marking import mark_submissions

    jobs, marks = effective_n_jobs(running.jobs), []
    marked = mark_submissions(files, names, running.time_limit, jobs, running.own_python, remark)
    with progress("Marking", len(files)) as advance:
        for own in marked:
            marks.append(own)
            advance()
    return marks


def to_look_at(roll: "Roll", scores: list["Score"]) -> list[str]:
    """What the lecturer must decide on."""
    absent = [score.member.name for score in scores if not score.results]
    return [
        *([f"Handed in nothing: {'; '.join(absent)}"] if absent else []),
        *(f"Matches nobody: {file}: {reason}" for file, reason in roll.unmatched),
        *(f"{s.member.name}: {note}" for s in scores for note in (*s.reasons, *s.member.notes)),
    ]


def about_list(class_list: "ClassList", marks: int, path: Path) -> str:
    """Say what went into the platform's list."""
    column = "a new column" if class_list.is_new_column else "the column"
    heading = quoted(class_list.rows[0][class_list.column])
    return (
        f"Upload {path} to {class_list.platform}. In {column} {heading} it has marks out of "
        f"{class_list.out_of.normalize():f} for {marks:,} of "
        f"{counted(len(class_list.entries), 'student')}."
    )


def report(
    result: dict[str, list[dict[str, Any]]], brief: list[str], notes: list[str], format: Format
) -> None:
    """Print the rows, the notes and the mistakes. A table has only the `brief` columns."""
    students, mistakes = result["students"], result["mistakes"]
    if format == "json":
        show_json(result)
    else:
        headings = students[0] if format == "csv" else brief
        show({name: [row[name] for row in students] for name in headings}, format, digits=2)
    write = say if format == "table" else remark
    if notes:
        write("")
    for note in notes:
        write(printable(note))
    if mistakes and format != "json":
        write("")
        write("The most common mistakes:")
        for mistake in mistakes[:MISTAKES_SHOWN]:
            problem = " ".join(dict.fromkeys([mistake["number"], mistake["exercise"]]))
            write(printable(f"{mistake['students']:4} × {problem}: {mistake['mistake']}"))
