"""Make each link to a file that is not a page save that file."""

import posixpath
import re

LINK = re.compile(r'<a href="([^":#?]+)"')


def on_page_content(html, page, config, files):
    def saving(link: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page.url), link[1]))
        file = files.get_file_from_path(path)
        if not file or file.is_documentation_page():
            return link[0]
        return f'{link[0]} download="{posixpath.basename(path)}"'

    return LINK.sub(saving, html)
