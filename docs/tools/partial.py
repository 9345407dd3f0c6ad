"""Build some pages of the site, whatever the state of the others."""

import sys
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config

DOCS = Path(__file__).resolve().parents[1]
LEFT_OUT = ["*.md", "*.pyc", "/learn/*"]
NOT_PAGES = ["/book/", "/hooks/", "/page/", "/runtime/", "/theme/", "/tools/"]


def build_pages(pages: list[str], site: Path) -> None:
    """Build strictly, except that links to the pages left out go unchecked."""
    config = load_config(
        str(DOCS.parent / "mkdocs.yml"),
        site_dir=str(site),
        nav=pages,
        exclude_docs="\n".join([*LEFT_OUT, *NOT_PAGES, *(f"!/{page}" for page in pages)]),
        validation={"links": {"not_found": "info"}},
    )
    slow = ["package_file"]  # these hooks take longer than all the rest
    if not any("conformance" in page or "verify" in page for page in pages):
        slow.append("vectors")
    for hook in slow:
        config.plugins.events["files"].remove(config.hooks[f"docs/hooks/{hook}.py"].on_files)
    config.plugins.on_startup(command="build", dirty=False)
    build(config)


if __name__ == "__main__":
    build_pages(sys.argv[2:], Path(sys.argv[1]))
