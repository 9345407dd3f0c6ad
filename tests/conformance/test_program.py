"""Programs behind --command, well and badly behaved."""

import os
import sys
import time

import pytest

from credalnb.cli import main
from tests.conformance.implementations import shell_command

posix = pytest.mark.skipif(os.name != "posix", reason="Windows has no signals")

PRELUDE = """
import json, math, os, subprocess, sys, time

def answer(line):
    case = json.loads(line)
    members = case["members"]
    mean = [sum(column) / len(members) for column in zip(*members)]
    total = sum(p * math.log(p / q) for m in members for p, q in zip(m, mean) if p)
    print(json.dumps({"id": case["id"], "committee": total / len(members)}))

def flood(stream, text):
    stream.writelines([text] * 7000)
    time.sleep(60)

def answer_all():
    for line in sys.stdin.readlines():
        answer(line)
    sys.stdout.flush()
"""


@pytest.fixture
def run(tmp_path, capsys):
    def run(body, *options, algorithm="committee"):
        script = tmp_path / "my program.py"
        script.write_text(PRELUDE + body, encoding="utf-8")
        command = shell_command(sys.executable, "-S", script)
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
        pytest.param("os.kill(0, 9)", ["signal 9"], marks=posix),
        ("answer(input())", ["no answer to 11"]),
        ("sys.stderr.write('no licence')", ["nothing was answered", "no licence"]),
        ("flood(sys.stdout, 'chatter ' * 1000 + '\\n')", ["flooded standard output"]),
        ("flood(sys.stdout, 'x' * 10**4)", ["flooded standard output"]),
        ("flood(sys.stderr, 'x' * 10**4)", ["flooded standard error"]),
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
    "body", ["time.sleep(60)", "for _ in range(1000): print(flush=True); time.sleep(.05)"]
)
def test_a_hang_is_stopped_even_if_the_input_is_never_read(body, run):
    code, text = run(body, "--timeout", "0.3", algorithm="bma")
    assert code == 1 and "no answer came for 0.3 s" in text and "bma-001" in text


CHILD = (
    "import sys, time\nfor _ in range(3000): print(1, file=open(sys.argv[1], 'a')); time.sleep(.02)"
)


@pytest.mark.parametrize("ending", ["", "time.sleep(60)"])
def test_nothing_is_left_running(ending, run, tmp_path, monkeypatch):
    monkeypatch.setattr("credalnb.conformance.programs.commands.GRACE", 0.2)
    pulse = tmp_path / "pulse"  # grows for as long as the program's child lives
    code, text = run(
        f"subprocess.Popen([sys.executable, '-S', '-c', {CHILD!r}, {str(pulse)!r}])\n"
        f"while not os.path.exists({str(pulse)!r}): time.sleep(.01)\nanswer_all()\n{ending}"
    )
    assert code == 0
    assert "still running and was stopped" in text or (os.name == "nt" and not ending)
    time.sleep(0.2)
    size = pulse.stat().st_size
    time.sleep(0.3)
    assert pulse.stat().st_size == size


def test_a_command_that_does_not_start_is_bad_input(tmp_path, capsys):
    assert (
        main(
            ["verify", "--command", shell_command(tmp_path / "absent"), "--algorithm", "committee"]
        )
        == 2
    )
    assert "could not be run" in capsys.readouterr().err


def test_a_search_spends_its_cases_on_what_is_answered(run):
    body = "for line in sys.stdin:\n    if 'members' in line: answer(line)"
    code, text = run(body, "--random", "30", algorithm="mdl,committee")
    assert code == 0 and "30 of 30 cases answered" in text and "mdl        not checked" in text
