"""Downloads and lists as Moodle and Canvas write them, and the marks as they read them back.

The layouts are those of Moodle's mod/assign (classes/downloader.php, gradingtable.php and
feedback/offline) and of Canvas's lib/ (content_zipper.rb, gradebook_exporter.rb and _importer.rb).
A class is a dictionary: {"s001": {"file name": content}}. One who handed in nothing has {}.
"""

import csv
import json
import zipfile

from credalnb.course.drills import DRILLS, homework_seed


def export(title, student, drills, values_of=None, answers=None):
    """A homework's file as the site saves it, with the right values for the id `values_of`."""
    own, source = (homework_seed(title, s) for s in (student, values_of or student))
    typed = {
        name: {
            "problem": DRILLS[name].draw(own).record,
            "values": DRILLS[name].draw(source).answers,
        }
        for name in drills
    }
    content = {"format": "credalnb-answers", "format_version": 2, "student": student}
    code = {name: {"code": f"check({name!r}, {text})"} for name, text in (answers or {}).items()}
    return json.dumps(content | {"answers": code, "homework": {"title": title, "drills": typed}})


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def write_csv(path, rows, encoding):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def moodle(folder, students, maximum=100):
    """The paths of the zip and of the grading worksheet."""
    header = ["Identifier", "Full name", "ID number", "Email address", "Status", "Grade"]
    header += ["Maximum Grade", "Grade can be changed", "Last modified (submission)"]
    files, rows = {}, [[*header, "Last modified (grade)", "Feedback comments"]]
    for n, (student, own) in enumerate(students.items(), 1):
        status = "Submitted for grading" if own else "No submission"
        who = [f"Participant {700 + n}", f"Student {n}", student, f"{student}@example.org", status]
        rows.append([*who, "", f"{maximum:.2f}", "Yes", "Monday, 4 January, 9:00", "-", ""])
        for name, content in own.items():
            files[f"Student {n}_{700 + n}_assignsubmission_file/{name}"] = content
    grades = write_csv(folder / "Grades.csv", rows, "utf-8-sig")
    return write_zip(folder / "moodle.zip", files), grades


def moodle_marks(path):
    """{id: grade}, with None for an empty cell."""
    return {r["ID number"]: float(r["Grade"]) if r["Grade"] else None for r in read_csv(path)}


def canvas(folder, students, title="Week 1", maximum=100):
    """The paths of the zip and of the gradebook. Every second student was late."""
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    rows = [
        [*header, "Quiz (40)", f"{title} (41)", "Current Score"],
        ["", "", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "", "5.00", f"{maximum:.2f}", "(read only)"],
    ]
    files = {}
    for n, (student, own) in enumerate(students.items(), 1):
        who = [f"{n}, Student", str(10 + n), student, f"{student}@example.org", "A"]
        rows.append([*who, "4.50", "", "90.00"])
        for name, content in own.items():
            late = "" if n % 2 else "_LATE"
            files[f"{n}student{late}_{10 + n}_{901 + len(files)}_{name}"] = content
    grades = write_csv(folder / "Grades.csv", rows, "utf-8")
    return write_zip(folder / "canvas.zip", files), grades


def canvas_marks(path, title="Week 1"):
    """{id: grade}, with None for an empty cell."""
    marks = {r["SIS User ID"]: r[f"{title} (41)"] for r in read_csv(path) if r["ID"]}
    return {student: float(mark) if mark else None for student, mark in marks.items()}
