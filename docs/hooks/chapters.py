"""Turn each chapter into a page, and add its notebooks to the site.

mkdocs-jupyter makes pages of the chapters' files, but we do the rendering. Left alone, it would
show no boxes, leave links unchecked, and start a kernel and an exporter for each chapter.
"""

import gc
import logging
import re
from concurrent.futures import BrokenExecutor, Future
from pathlib import Path

from caching import Cache
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File

log = logging.getLogger("mkdocs.hooks.chapters")

SLOT = re.compile(r'<div data-cell="(\d+)"></div>')
NOTEBOOKS = {"notebook": "notebooks", "solutions": "notebooks/solutions"}  # and their folders

jobs: dict[str, Future] = {}  # by page; the result is that of rendering.render_chapter


def on_startup(**_):
    gc.set_threshold(100_000)  # the default spends a seventh of a build on looking for garbage


@event_priority(-50)  # after mkdocs-jupyter has made pages of the chapters
def on_files(files, config):
    """Start every chapter that is not in the cache."""
    jobs.clear()
    cache = Cache()
    for file in files.documentation_pages():
        # The plugin's wrapper forgets that its file is excluded, as it is from a preview.
        if file.src_uri.endswith(".py") and file.file.inclusion.is_included():
            path = Path(file.abs_src_path)
            jobs[file.src_uri] = cache.submit("rendering:render_chapter", path)
            if not jobs[file.src_uri].done():  # go last, so that no other page waits for it
                files.remove(file)
                files.append(file)
            for folder in NOTEBOOKS.values():  # filled below, but any page may link to them
                files.append(File.generated(config, f"{folder}/{path.stem}.ipynb", content=""))


def on_build_error(error):
    """Do not keep an author waiting for the other chapters."""
    for job in jobs.values():
        job.cancel()


def on_page_markdown(markdown, page, config, files):
    """Replace a chapter's source by Markdown, with a slot for each cell's outputs."""
    name = page.file.src_uri
    if name not in jobs:
        return markdown
    try:
        chapter = jobs[name].result()
    except BrokenExecutor:
        raise PluginError(f"{name}: a cell ran for too long, or ended its process") from None
    for fault in chapter["faults"]:
        log.warning("%s: %s", name, fault)
    for kind, folder in NOTEBOOKS.items():
        files.get_file_from_path(f"{folder}/{page.file.name}.ipynb").content_string = chapter[kind]
    del page.render  # the plugin's method; MkDocs' own now takes over
    return chapter["markdown"]


def on_page_content(html, page, config, files):
    """Fill the slots."""
    if page.file.src_uri not in jobs:
        return html
    chapter = jobs[page.file.src_uri].result()
    return SLOT.sub(lambda slot: chapter["outputs"][int(slot[1])], html) + chapter["script"]
