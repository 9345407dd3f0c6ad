"""List the chapters in the parts that mkdocs.yml names: in the menu, and on the opening page."""

from pathlib import Path

from credalnb.course.chapters import chapter_files

MARK = "<!-- chapters -->"


def parts(first_chapters: dict[str, int]) -> dict[str, list[Path]]:
    """Each part's chapters. A part runs from its first chapter until the next part begins."""
    found: dict[str, list[Path]] = {name: [] for name in first_chapters}
    for path in chapter_files():
        begun = [name for name, first in first_chapters.items() if first <= int(path.name[:2])]
        found[begun[-1] if begun else next(iter(found))].append(path)
    return {name: paths for name, paths in found.items() if paths}


def is_optional(chapter: Path) -> bool:
    """A letter after the number, as in 02b, marks an optional chapter."""
    return chapter.name[2].isalpha()


def title(chapter: Path) -> str:
    """A chapter opens with a Markdown cell, whose first line is its title."""
    lines = chapter.read_text(encoding="utf-8").splitlines()
    return next(line for line in lines if line.startswith("# # ")).removeprefix("# # ")


def on_config(config):
    """Put the parts under Learn, after the opening page."""
    for section in config.nav:
        if section == {"Learn": ["learn/index.md"]}:
            for name, chapters in parts(config.extra["parts"]).items():
                section["Learn"].append({name: [f"learn/{path.name}" for path in chapters]})


def on_page_markdown(markdown, config, **_):
    """Replace the mark with a table of the parts."""
    if MARK not in markdown:
        return markdown
    rows = ["| part | chapters | optional |", "|---|---|---|"]
    for name, chapters in parts(config.extra["parts"]).items():
        links = {path: f"[{title(path)}]({path.name})" for path in chapters}
        main = "<br>".join(link for path, link in links.items() if not is_optional(path))
        optional = "<br>".join(link for path, link in links.items() if is_optional(path))
        rows.append(f"| **{name}** | {main} | {optional} |")
    return markdown.replace(MARK, "\n".join(rows))
