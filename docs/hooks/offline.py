"""Make the site work from a folder with no network: its maths, and its search."""

import json
from importlib.util import find_spec
from pathlib import Path

from mkdocs.structure.files import File
from mkdocs.utils import get_relative_url

MATHJAX = Path(find_spec("mathjax").origin).parent / "static/mathjax"

# A page opened from a folder may not start a worker from a file, but may from text that it holds.
WORKER = """if (location.protocol === "file:") {
  const script = URL.createObjectURL(new Blob([%s], { type: "text/javascript" }));
  window.Worker = class extends Worker { constructor() { super(script); } };
}
"""


def on_files(files, config):
    """Copy MathJax from its Python package, and wrap the theme's search worker."""
    renderer = str(MATHJAX / "es5/tex-svg-full.js")
    files.append(File.generated(config, "assets/mathjax.js", abs_src_path=renderer))
    [search] = (f for f in files if "workers/search" in f.src_uri and f.src_uri.endswith(".js"))
    code = search.content_string.partition("//# sourceMappingURL")[0]
    shim = WORKER % json.dumps(code)
    files.append(File.generated(config, "assets/iframe-worker.js", content=shim))


def on_post_page(html, page, config):
    """Load MathJax, which is large, only where there may be maths."""
    if "arithmatex" not in html and "output rich" not in html:
        return html
    urls = (get_relative_url(f"assets/{name}.js", page.url) for name in ("maths", "mathjax"))
    scripts = "".join(f'<script defer src="{url}"></script>' for url in urls)
    return html.replace("</body>", f"{scripts}</body>")
