"""Install the project as a user would, and run it away from the checkout."""

import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow  # it installs the dependencies afresh

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("pyproject.toml", "README.md", "LICENSE", ".gitignore", "reference", "docs")
IMPORT_ALL = """
import credalnb, importlib, pkgutil
for module in pkgutil.walk_packages(credalnb.__path__, "credalnb."):
    importlib.import_module(module.name)
print(credalnb.__file__)
"""


def run(*command, cwd, **variables):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("CREDALNB_", "GIT_", "PYTHONPATH", "PYTHONDONT", "VIRTUAL_ENV"))
    }
    env = inherited | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory, program):
    """The working tree, committed to a repository of its own."""
    folder, git = tmp_path_factory.mktemp("repository"), program("git")
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    run(git, "init", cwd=folder)
    run(git, "add", ".", cwd=folder)
    settings = ("-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false")
    run(git, *settings, "commit", "--no-verify", "-m", "Test", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, program):
    """Built from the source distribution, which must therefore be whole too."""
    run(program("uv"), "build", cwd=repository)
    [path] = repository.glob("dist/*.whl")
    return path


@pytest.fixture(scope="module")
def environment(tmp_path_factory, repository, program):
    """The declared dependencies and nothing else: no development tools, no checkout."""
    folder = tmp_path_factory.mktemp("environment")
    sync = ("sync", "--no-dev", "--no-install-project")
    run(program("uv"), *sync, cwd=repository, UV_PROJECT_ENVIRONMENT=folder)
    return folder


def test_the_wheel_holds_every_file_of_the_package(wheel, repository):
    source = repository / "reference"
    files = {p for p in source.rglob("*") if p.is_file() and "__pycache__" not in p.parts}
    with zipfile.ZipFile(wheel) as archive:
        assert {p.relative_to(source).as_posix() for p in files} <= set(archive.namelist())


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_an_install_evaluates_real_data(kind, wheel, repository, environment, program, tmp_path):
    source = wheel if kind == "wheel" else f"git+{repository.as_uri()}"
    install = ("pip", "install", "--reinstall", "--no-deps", "--python", environment, source)
    run(program("uv"), *install, cwd=tmp_path)
    scripts = environment / ("Scripts" if os.name == "nt" else "bin")

    home = run(scripts / "python", "-c", IMPORT_ALL, cwd=tmp_path)
    assert Path(home.strip()).is_relative_to(environment)
    printed = run(scripts / "credalnb", "evaluate", "iris", "--format", "json", cwd=tmp_path)
    assert 0.9 < json.loads(printed)["accuracy"] < 1
