"""`credalnb homework`: check a homework's file, and give the link to hand out."""

from typing import Annotated

from typer import Argument, Option

from credalnb.cli.messages import remark
from credalnb.cli.output import say, to_text
from credalnb.wording import counted

CLASS_SIZE = 80


def homework(
    file: Annotated[
        str, Argument(metavar="FILE", help="A TOML file, or a shipped one such as one-class.")
    ],
    site: Annotated[
        str, Option("--site", metavar="URL", help="The front page of the course's site.")
    ],
) -> None:
    """Check a homework, and print the link to hand out.

    The link holds the whole homework, so the site needs no rebuild. Keep the file as it is until
    you have run `credalnb mark`: each student's numbers come from its title and their id.
    """
    from credalnb.classroom.homework import as_number, read_homework

    work = read_homework(file)
    link = work.link(site)
    table = {
        "problem": [task.label for task in work.tasks],
        "title": [task.title for task in work.tasks],
        "points": [str(as_number(task.points)) for task in work.tasks],
    }
    remark(f"{work.title}, out of {as_number(work.out_of)}")
    for line in to_text(table).splitlines():
        remark(line, wrap=False)
    if (versions := work.versions(CLASS_SIZE)) < CLASS_SIZE:
        remark(
            f"Some students will have the same homework: {CLASS_SIZE} trial ids got "
            f"{counted(versions, 'version')}. Add a drill, if that matters."
        )
    say(link)
