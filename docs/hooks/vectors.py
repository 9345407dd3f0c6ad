"""Generate the conformance download, and the tables that the conformance pages take from code."""

import io
import re
import zipfile
from functools import cache
from itertools import groupby

from mkdocs.structure.files import File

from credalnb.conformance.cases.case import FLAGS
from credalnb.conformance.cases.formats import csv_tables, request_lines, schema_json, vectors_json
from credalnb.conformance.cases.stages import read_algorithms
from credalnb.conformance.cases.vectors import published
from credalnb.conformance.diagnosis.symptoms import SYMPTOMS
from credalnb.conformance.mistakes import MISTAKES

MARK = re.compile(r"<!-- conformance:(\w+) -->")


@cache
def archive():
    """The vectors in every format, as one zip file."""
    cases, content = published(), io.BytesIO()
    texts = {
        "vectors.json": vectors_json(cases),
        "vectors.schema.json": schema_json(),
        "requests.jsonl": request_lines(cases),
        **csv_tables(cases),
    }
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, text in texts.items():
            packed.writestr(name, text)
    return content.getvalue()


def table(header, rows):
    """A Markdown table whose cells are plain text, but for what is in backticks."""

    def line(cells):
        return "| " + " | ".join(map(str, cells)) + " |"

    return "\n".join(map(line, [header, ["---"] * len(header), *rows]))


def plain(text):
    """Keep Markdown from reading brackets and underscores."""
    return re.sub(r"([\[\]_*])", r"\\\1", text)


def case_counts():
    names = read_algorithms()
    counts = [len(published([name])) for name in names]
    return table([*(f"`{name}`" for name in names), "all"], [[*counts, sum(counts)]])


def flags():
    def count(flag):
        return sum(flag in case.flags for case in published())

    rows = ([f"`{flag}`", count(flag), plain(meaning)] for flag, meaning in FLAGS.items())
    return table(["Flag", "Cases", "Meaning"], rows)


def mistakes():
    sections = []
    for name, group in groupby(MISTAKES.items(), lambda item: item[1].name):
        variants = dict(group)
        listed = "\n".join(f"- `{key}` ({m.kind}): {plain(m.what)}" for key, m in variants.items())
        fix = plain(next(iter(variants.values())).fix)
        title = name if name.startswith(("s ", "ε ")) else name[0].upper() + name[1:]
        sections.append(f"### {title}\n\n{listed}\n\n**To match.** {fix}")
    return "\n\n".join(sections)


def symptoms():
    rows = ([s.name, s.kind, plain(s.what), plain(s.fix)] for s in SYMPTOMS)
    return table(["Name", "Kind", "What happened", "Fix"], rows)


PARTS = {part.__name__: part for part in (case_counts, flags, mistakes, symptoms)}


def on_files(files, config):
    """Add the download, which is never committed."""
    files.append(File.generated(config, "conformance/vectors.zip", content=archive()))


def on_page_markdown(markdown, **_):
    """Replace each mark with its table."""
    return MARK.sub(lambda mark: PARTS[mark[1]](), markdown)
