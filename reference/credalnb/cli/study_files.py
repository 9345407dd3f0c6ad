"""Write a study's result file and plots, and replace nothing that someone else wrote."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from credalnb.cli.files import write_file, write_picture
from credalnb.errors import InputError
from credalnb.experiments.reproduction import Results
from credalnb.plots.studies import PLOTS

SIGNATURE = "credalnb reproduce"  # in the "Software" field of each PNG


def result_file(folder: Path, study: str) -> Path:
    return folder / f"{study}.json"


def plot_file(folder: Path, plot: str) -> Path:
    return folder / f"{plot}.png"


def is_ours(path: Path) -> bool:
    """Whether this command wrote the file. A result file with notes added is no longer ours."""
    if not path.is_file():
        return False
    content = path.read_bytes()
    if path.suffix == ".png":
        return f"tEXtSoftware\0{SIGNATURE}".encode() in content
    with suppress(InputError):
        return Results.from_json(content).to_json().encode().split() == content.split()
    return False


def check_free(folder: Path, study: str, plots: bool) -> None:
    """Refuse before the work starts, if its files could not be written."""
    drawn = PLOTS[study] if plots else {}
    for path in [result_file(folder, study), *(plot_file(folder, plot) for plot in drawn)]:
        if path.exists() and not is_ours(path):
            raise InputError(
                f"{path} is not as credalnb reproduce wrote it; move it, or give another --output"
            )
    nearest = next(path for path in [folder, *folder.absolute().parents] if path.exists())
    try:
        TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise InputError(
            f"cannot write in {nearest}: {error.strerror}; give another --output"
        ) from None


def write(folder: Path, results: Results, plots: bool) -> list[Path]:
    """Write the files, and return their paths."""
    check_free(folder, results.study, plots)  # again: the study may have run for minutes
    written = [result_file(folder, results.study)]
    write_file(written[0], results.to_json())
    for name, draw in PLOTS[results.study].items() if plots else []:
        written.append(plot_file(folder, name))
        write_picture(written[-1], draw(results.rows), SIGNATURE)
    return written
