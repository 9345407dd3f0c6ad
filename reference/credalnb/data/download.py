"""Find the files of the paper's data sets: in CREDALNB_DATA, in the cache, or on the web."""

import os
from pathlib import Path

from credalnb.data.catalogue import PAPER_FILES
from credalnb.errors import InputError
from credalnb.wording import quoted, suggestion

TIMEOUT = 5  # seconds without a byte


def paper_file(name: str) -> Path:
    """The ARFF file of one of the paper's 31 data sets, checked against its SHA-256.

    If the environment variable `CREDALNB_DATA` names a folder, the file is `NAME.arff` there, and
    nothing is downloaded. Otherwise it is downloaded once, into the user's cache.
    """
    if name not in PAPER_FILES:
        raise InputError(
            f"the paper has no data set {quoted(name)}{suggestion(name, PAPER_FILES)}; "
            f"choose from {', '.join(PAPER_FILES)}"
        )
    if folder := os.environ.get("CREDALNB_DATA"):
        return local_file(Path(folder).expanduser() / f"{name}.arff", *PAPER_FILES[name])
    return downloaded_file(f"{name}.arff", *PAPER_FILES[name])


def local_file(path: Path, url: str, sha256: str) -> Path:
    import pooch

    fix = f"save {url} under that name, or unset CREDALNB_DATA to have it downloaded"
    try:
        found = pooch.file_hash(str(path))
    except OSError as error:
        raise InputError(f"CREDALNB_DATA: cannot read {path} ({error.strerror}); {fix}") from None
    if found != sha256:
        raise InputError(f"CREDALNB_DATA: {path} is another file (its SHA-256 differs); {fix}")
    return path


def downloaded_file(file_name: str, url: str, sha256: str) -> Path:
    import pooch
    from requests import RequestException

    cache, downloader = pooch.os_cache("credalnb"), pooch.HTTPDownloader(timeout=TIMEOUT)
    try:
        return Path(pooch.retrieve(url, sha256, file_name, cache, downloader=downloader))
    except RequestException as error:
        cause = f"the download failed ({type(error).__name__}); check the network"
    except ValueError:
        cause = "the download had the wrong SHA-256 and was discarded; try another network"
    except OSError as error:
        cause = f"cannot write to {cache} ({error.strerror}); make it writable"
    raise InputError(
        f"{file_name}: {cause}, or save {url} as {file_name} in a folder and set CREDALNB_DATA to "
        "that folder; iris, wine and contact-lenses need no download"
    )
