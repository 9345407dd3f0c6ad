"""The verdicts of the findings page, from each program's recorded answers."""

import pytest

from credalnb.conformance.programs.answers import read_answers
from tests.conformance.real_programs import ADAPTERS, PROGRAMS, RECORDED

PAGE = (ADAPTERS.parents[1] / "reference" / "conformance_findings.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_verdict_is_as_published(name):
    program = PROGRAMS[name]
    replies, _ = read_answers(RECORDED / f"{name}.json")
    [outcome] = program.assess(program.classifier().cases(0, 0), replies).outcomes
    verdict = "**It agrees on every answer.**"
    if diagnosis := outcome.diagnosis:
        assert diagnosis.explains_all
        verdict = f"It differs by {diagnosis.accounts[0]}."
    row = f"| `{program.algorithm}` | {outcome.answered} of {outcome.cases} | {outcome.failed} |"
    assert f"{row} {verdict} |" in PAGE
    assert program.as_typed() in PAGE
