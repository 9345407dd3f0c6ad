"""Typeset the course as one PDF: the site's pages go through pandoc to Typst."""

import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from importlib.metadata import version
from pathlib import Path

import pypandoc
import typst
from manuscript import manuscript
from mkdocs.config import load_config

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
READER = "html+tex_math_single_backslash+tex_math_dollars"


def parts() -> dict[str, list[str]]:
    """The addresses of each part's chapters, as in the site's menu."""
    config = load_config(str(ROOT / "mkdocs.yml"))
    listed = config.hooks["docs/hooks/menu.py"].parts(config.extra["parts"])
    return {name: [f"learn/{path.stem}.html" for path in paths] for name, paths in listed.items()}


def typeset(site: Path) -> bytes:
    """The book, from a built site. A formula that pandoc cannot read is an error."""
    text = manuscript(site, parts())
    options = [
        f"--template={HERE / 'template.typ'}",
        f"--lua-filter={HERE / 'classes.lua'}",
        f"--variable=version:{version('credalnb')}",
        "--extract-media=figures",
        "--wrap=none",
        "--fail-if-warnings",
    ]
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "book.typ")
        pypandoc.convert_text(text, "typst", READER, options, outputfile=source, cworkdir=folder)
        return typst.compile(source, ignore_system_fonts=True)  # the same on every machine


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, help="a site that is built already")
    parser.add_argument("--output", type=Path, default=ROOT / "docs/credalnb.pdf")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if options.site is None:
            build = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", scratch]
            subprocess.run(build, cwd=ROOT, check=True)
        book = typeset(options.site or Path(scratch))
    options.output.write_bytes(book)
    print(f"{options.output}: {len(book) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
