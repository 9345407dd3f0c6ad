"""Run the benchmarks: `python -m tests.benchmarks [SECTION ...] [--write]`."""

import argparse
import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

from tests.benchmarks import (
    bounds,
    classifiers,
    commands,
    decisions,
    discretization,
    explanations,
    features,
    homework,
    jncc2,
    marking,
    reading,
    scale,
    verdicts,
    weka_ip,
)
from tests.benchmarks.harness import Race, markdown

PAGE = Path(__file__).parents[2] / "docs" / "reference" / "benchmarks.md"
RESULTS = re.compile(r"(?<=<!-- results -->\n).*(?=<!-- end of results -->)", re.DOTALL)

SECTIONS = {
    section.__name__: section
    for section in [
        classifiers.large,
        classifiers.other_shapes,
        classifiers.few_labels,
        classifiers.strings,
        classifiers.small,
        decisions.default_types,
        bounds.exact_bounds,
        weka_ip.weka_ip,
        jncc2.jncc2,
        discretization.mdl,
        features.cross_validation,
        features.pool,
        features.beyond_sets,
        decisions.decisions,
        explanations.one_row,
        reading.files,
        commands.on_tables,
        commands.other_commands,
        marking.marking,
        marking.whole_class,
        homework.marking_drills,
        verdicts.verdicts,
        scale.ten_times,
        scale.extremes,
        scale.streaming,
    ]
}
WITHOUT_RACES = [verdicts.verdicts, scale.ten_times, scale.extremes, scale.streaming]


def machine():
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    libraries = (f"{p} {version(p)}" for p in ["numpy", "scipy", "pandas", "scikit-learn"])
    return (
        f"Measured on {os.cpu_count()} cores ({name[1] if name else platform.machine()}), with "
        f"Python {platform.python_version()}, {', '.join(libraries)}."
    )


def results(section):
    """A section's rows: its races once they are run, or the rows that it measures itself."""
    return [item.row() if isinstance(item, Race) else item for item in section()]


def published():
    """What the docs page shows: the headline races, and how time and memory grow."""
    rows = []
    for section in (s for s in SECTIONS.values() if s not in WITHOUT_RACES):
        rows += [race.row() for race in section() if race.headline]
        print(section.__name__, flush=True)
    growth = f"## Ten times the rows\n\n{markdown(results(scale.ten_times))}"
    return f"{markdown(rows)}\n\n{machine()}\n\n{growth}\n"


def main():
    parser = argparse.ArgumentParser(description="Time credalnb beside its peers.")
    parser.add_argument("sections", nargs="*", help=f"by default all: {', '.join(SECTIONS)}")
    parser.add_argument("--write", action="store_true", help="run and update the docs page's rows")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section {', '.join(unknown)}; choose from {', '.join(SECTIONS)}")
    if options.write and options.sections:
        parser.error("the page holds one whole run; leave out the sections, or --write")
    if options.write:
        text, page = published(), PAGE.read_text(encoding="utf-8")
        PAGE.write_text(RESULTS.sub(lambda _: text, page), encoding="utf-8")
        return
    print(machine())
    for name in options.sections or SECTIONS:
        print(f"\n{SECTIONS[name].__doc__}\n\n{markdown(results(SECTIONS[name]))}", flush=True)


main()
