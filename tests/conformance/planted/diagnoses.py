"""How often a diagnosis is right: `python -m tests.conformance.planted.diagnoses STUDY N [SEED]`.

`combinations` draws N programs that make one to three known mistakes, in exact numbers.
`noise` draws N programs that are right but for some answers, which are changed at random.
"""

import math
import sys
import time
from collections import Counter
from random import Random

from credalnb.conformance import examine
from credalnb.conformance.cases.vectors import published
from credalnb.conformance.diagnosis.replay import are_independent, combined
from credalnb.conformance.mistakes import mistakes_in
from tests.conformance.implementations import by_route

FINAL = {"nb": "posterior", "bma": "posterior", "cma": "set", "ncc": "set"}


def random_changes(algorithm, stages, size, rng):
    """So many independent mistakes. Half the parameters are usual, and half have any two digits."""
    changes = []
    while len(changes) < size:
        mistake = rng.choice(mistakes_in(algorithm, stages))
        if all(are_independent(mistake, other) for other in changes):
            logs = [math.log(value) for value in mistake.usual if value]
            if logs and rng.random() < 0.5:
                changes.append(
                    mistake.at(float(f"{math.exp(rng.uniform(min(logs), max(logs))):.2g}"))
                )
            else:
                changes.append(rng.choice(mistake.variants()))
    return frozenset(changes)


def diagnosed(answers, algorithm):
    """The diagnosis of these answers, if any is wrong, and the processor time that it took."""
    start = time.process_time()
    [outcome] = examine(lambda request: answers[request["id"]], algorithm).outcomes
    if outcome.diagnosis:
        outcome.diagnosis.sentence()  # the search waits until it is needed
    return outcome.diagnosis, time.process_time() - start


def combination(rng):
    algorithm, size = rng.choice(list(FINAL)), rng.randint(1, 3)
    stage = FINAL[algorithm]
    if stage == "set" and rng.random() < 0.3:
        stage = "log_dominance"
    changes = random_changes(algorithm, [stage], size, rng)
    program = by_route(combined(changes), [stage])
    answers = {case.id: program(case.request) for case in published([algorithm])}
    if sum(answer[stage] is math.nan for answer in answers.values()) > len(answers) / 2:
        return combination(rng)  # BMA without smoothing is 0/0
    diagnosis, seconds = diagnosed(answers, algorithm)
    if not diagnosis:
        return combination(rng)
    result = "no fit"
    if diagnosis.explains_all:
        named = any(set(account.causes) <= changes for account in diagnosis.accounts)
        result = "its own mistakes" if named else "another account of every answer"
    if result != "its own mistakes":
        print(algorithm, stage, sorted(m.name for m in changes), diagnosis.sentence(), flush=True)
    return f"{size} drawn: {result}", seconds


def noisy_answers(algorithm, rng):
    """The right answers, but for 1 to 100 of them."""
    cases, stage = published([algorithm]), FINAL[algorithm]
    answers = {case.id: {stage: case.expected[stage]} for case in cases}
    for case in rng.sample(cases, min(len(cases), rng.choice([1, 1, 2, 3, 5, 10, 30, 100]))):
        right, n_classes = case.expected[stage], case.request["n_classes"]
        if stage == "set":  # never empty, which no account would give
            changed = [set(right) ^ {c} for c in range(n_classes) if right != [c]]
            answers[case.id] = {stage: sorted(rng.choice(changed))}
        else:
            weights = [p + rng.uniform(0, 0.1) for p in right]
            answers[case.id] = {stage: [weight / sum(weights) for weight in weights]}
    return answers


def noise(rng):
    algorithm = rng.choice(["nb", "bma", "cma", "cma", "ncc", "ncc"])
    diagnosis, seconds = diagnosed(noisy_answers(algorithm, rng), algorithm)
    if not diagnosis:
        return noise(rng)
    if named := diagnosis.accounts[0].causes:
        print(algorithm, diagnosis.sets, diagnosis.sentence(), flush=True)
    return "named" if named else "not named", seconds


if __name__ == "__main__":
    study = {"combinations": combination, "noise": noise}[sys.argv[1]]
    rng = Random(" ".join(sys.argv[3:]))
    results, times = zip(*(study(rng) for _ in range(int(sys.argv[2]))), strict=True)
    print(*sorted(Counter(results).items()), sep="\n")
    print(f"seconds: median {sorted(times)[len(times) // 2]:.1f}, most {max(times):.1f}")
