"""BMA for `credalnb verify --command "python adapter.py"`. Put your own code in `answer`."""

import json
import sys
from math import exp, inf, lgamma, log


def count(case, i):
    """Feature i's counts, as [class][state]. Large cases come counted."""
    if "counts" in case:
        return case["counts"][i]
    table = [[0] * case["n_states"][i] for _ in range(case["n_classes"])]
    for row, c in zip(case["rows"], case["labels"], strict=True):
        if row[i] != -1:
            table[c][row[i]] += 1
    return table


def estimate(n, alpha, k):
    return (n[k] + alpha / len(n)) / (sum(n) + alpha)


def log_likelihood(n, alpha):
    each = alpha / len(n)
    return sum(lgamma(each + x) - lgamma(each) for x in n) - lgamma(alpha + sum(n)) + lgamma(alpha)


def normalize(logs):
    weights = [exp(x - max(logs)) for x in logs]
    return [weight / sum(weights) for weight in weights]


def answer(case):
    C, s = case["n_classes"], case["strength"]
    n = case.get("class_counts") or [case["labels"].count(c) for c in range(C)]
    joint = [log(estimate(n, s, c)) for c in range(C)]
    for i, (k, p) in enumerate(zip(case["instance"], case["link_prior"], strict=True)):
        if k == -1:
            continue
        table = count(case, i)
        pooled = [sum(column) for column in zip(*table, strict=True)]
        linked = log(p) + sum(log_likelihood(row, s / C) for row in table) if p > 0 else -inf
        isolated = log(1 - p) + log_likelihood(pooled, s) if p < 1 else -inf
        w, rest = normalize([linked, isolated])
        for c in range(C):
            joint[c] += log(w * estimate(table[c], s / C, k) + rest * estimate(pooled, s, k))
    return {"posterior": normalize(joint)}


# --8<-- [start:loop]
for line in sys.stdin:
    case = json.loads(line)
    stages = answer(case) if case["algorithm"] == "bma" else {}
    print(json.dumps({"id": case["id"], **stages}), flush=True)
# --8<-- [end:loop]
