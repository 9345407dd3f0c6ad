"""Programs behind --command, well and badly behaved."""

import os
import shlex
import sys
import time

import pytest

from credalnb.cli import main

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the commands are for a POSIX shell")

PRELUDE = """
import json, math, os, subprocess, sys, time

def answer(line):
    case = json.loads(line)
    members = case["members"]
    mean = [sum(column) / len(members) for column in zip(*members)]
    total = sum(p * math.log(p / q) for m in members for p, q in zip(m, mean) if p)
    print(json.dumps({"id": case["id"], "committee": total / len(members)}))

def answer_all():
    for line in sys.stdin.readlines():
        answer(line)
    sys.stdout.flush()
"""


@pytest.fixture
def run(tmp_path, capsys):
    def run(body, *options, algorithm="committee"):
        script = tmp_path / "my program.py"
        script.write_text(PRELUDE + body)
        command = shlex.join([sys.executable, "-S", str(script)])
        code = main(["verify", "--command", command, "--algorithm", algorithm, *options])
        return code, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("body", "note"),
    [
        ("answer_all()", "every stage of all 12 cases"),
        ("print('Welcome \\x1b[31m'); answer_all()", r"The first: Welcome \x1b[31m"),
        ("sys.stdout.buffer.write(b'\\xff\\n'); answer_all()", "were ignored"),
        ("sys.stderr.write('x' * 10**6); answer_all()", "PASS"),
        ("sys.stdout.reconfigure(encoding='utf-8-sig', newline='\\r\\n'); answer_all()", "PASS"),
    ],
)
def test_harmless_habits_pass(body, note, run):
    code, text = run(body)
    assert code == 0 and note in text


@pytest.mark.parametrize(
    ("body", "causes"),
    [
        (
            "answer(input()); 1 / 0",
            ["code 1", '{"id": "committee-002"', "ZeroDivisionError", "1 of 12"],
        ),
        ("answer_all(); sys.exit(3)", ["exited with code 3", "12 cases answered are right"]),
        ("os.kill(0, 9)", ["signal 9"]),
        ("answer(input())", ["no answer to 11"]),
        ("sys.stderr.write('no licence')", ["nothing was answered", "no licence"]),
        ("while True: print('chatter ' * 1000)", ["flooded standard output"]),
        ("while True: sys.stdout.write('x' * 10**5)", ["flooded standard output"]),
        ("while True: sys.stderr.write('x' * 10**5)", ["flooded standard error"]),
        ("line = input(); answer(line); answer(line)", ["answered twice"]),
        ("""print('{"id": "mine"}')""", ["'mine', which it was not asked"]),
        ("""print('{"committee": 1}')""", ["lacks the id"]),
        ("print(json.dumps({'id': 1}, indent=1))", ["not one whole JSON object"]),
        ("""print('{"id": "committee-001", "committee": nan}')""", ['"NaN", with the quotes']),
        ("""print('{"id": "committee-001", "committee": NaN}')""", ["committee is NaN, not"]),
    ],
)
def test_faults_are_named(body, causes, run):
    code, text = run(body)
    assert code == 1 and len(text) < 4000
    assert [cause for cause in causes if cause not in text] == []


@pytest.mark.parametrize(
    "body", ["time.sleep(60)", "while True: print(flush=True); time.sleep(.05)"]
)
def test_a_hang_is_stopped_even_if_the_input_is_never_read(body, run):
    code, text = run(body, "--timeout", "0.3", algorithm="bma")
    assert code == 1 and "no answer came for 0.3 s" in text and "bma-001" in text


@pytest.mark.parametrize("ending", ["", "; time.sleep(60)"])
def test_nothing_is_left_running(ending, run, tmp_path):
    import fcntl

    lock = tmp_path / "lock"  # held for as long as the program or its child lives
    code, text = run(
        f"import fcntl; held = open({str(lock)!r}, 'w'); fcntl.flock(held, fcntl.LOCK_EX)\n"
        f"subprocess.Popen(['sleep', '60'], pass_fds=[held.fileno()]); answer_all(){ending}"
    )
    assert code == 0 and "still running and was stopped" in text
    with lock.open() as file:
        for _ in range(500):
            try:
                return fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                time.sleep(0.02)
    pytest.fail("the child outlived the run")


def test_a_command_that_does_not_start_is_bad_input(tmp_path, capsys):
    assert main(["verify", "--command", str(tmp_path / "absent"), "--algorithm", "committee"]) == 2
    assert "could not be run" in capsys.readouterr().err


def test_a_search_spends_its_cases_on_what_is_answered(run):
    body = "for line in sys.stdin:\n    if 'members' in line: answer(line)"
    code, text = run(body, "--random", "30", algorithm="mdl,committee")
    assert code == 0 and "30 of 30 cases answered" in text and "mdl        not checked" in text


def test_so_is_one_that_cmd_exe_does_not_find(monkeypatch, capsys):
    def exit_as_on_windows(process):
        process.returncode = 9009

    monkeypatch.setattr("credalnb.conformance.programs.commands.stop", exit_as_on_windows)
    assert main(["verify", "--command", "exit 1", "--algorithm", "committee"]) == 2
    assert "could not be run" in capsys.readouterr().err
