# %% [markdown]
# # 17. Capstone: build CMA yourself
#
# You have read every part of CMA. Can you write it? In this chapter you build it from counts, in
# five steps and about thirty lines, with nothing but Python's `math` module. The package's
# **conformance kit**, a set of test cases with known answers, checks each step. It is the same kit
# that people use to [verify their own implementations](../use/verify.md).
#
# !!! goals "After this chapter you can"
#     - write CMA from counts to the set, in floats;
#     - read a conformance report, and find a mistake from its first wrong stage;
#     - choose a project that goes beyond the course.
#
# Allow one or two hours for the five steps.

# %%
from credalnb.conformance import examine
from credalnb.course.exercises.capstone import EMAIL_CASE

# %% [markdown]
# ## What your code is given
#
# The kit calls your function once for each **case**: a small table, already counted, and one
# instance to classify. Classes, features and states are numbered from 0. Here are our six e-mails
# and the unsigned offer, as a case. Class 0 is ham and class 1 is spam. State 0 is "no" and state 1
# is "yes".

# %%
EMAIL_CASE

# %% [markdown]
# | key | meaning |
# |---|---|
# | `n_classes`, `n_states[i]` | the number of classes, and of the states of feature `i` |
# | `class_counts[c]` | the number of rows of class `c` |
# | `counts[i][c][k]` | the number of those rows in which feature `i` has state `k` |
# | `instance[i]` | the state of feature `i` in the instance, or `-1` if the cell is missing |
# | `strength` | the prior strength $s$ |
# | `epsilon` | $\varepsilon$ |
#
# The kit's cases are chosen to find mistakes. Some have three classes or more, a class with no
# rows, a missing cell, or an exact tie. If training cells are missing, a feature's counts add up to
# less than the class counts.
#
# ## How the kit checks your code
#
# The way from the counts to the set has several **stages**, such as the estimates and the marginal
# likelihoods. The kit knows the exact value of every stage. It compares yours with them, and
# reports the first stage that differs. It also tries a list of known mistakes, to see whether one
# of them gives exactly your numbers.
#
# Here is its report on an attempt at the class estimates that forgets the prior. Plain frequencies
# are another way to estimate, so the report calls this a convention and not a bug. It still does
# not pass. With `small=True`, the kit uses only its small cases.


# %%
def frequencies(case):
    counts = case["class_counts"]
    return {"class_estimates": [n / max(sum(counts), 1) for n in counts]}


report = examine(frequencies, "cma", small=True)
print(report)

# %% tags=["claims"]
assert not report.passed

# %% [markdown]
# ## Exercises
#
# In steps 3 and 4, the case also holds the right values of the earlier stages, so you can do the
# steps in any order. In step 5 you put your own pieces together. None of your functions may call
# the package. To try step 1, 2 or 5 by itself, call your function on `EMAIL_CASE`.

# %%
from math import exp, lgamma, log

from credalnb.course import check
from credalnb.course.exercises.capstone import EMAIL_CASE

# %% [markdown] kind="code" difficulty=1
# ### Step 1: the estimates
#
# Return the linked estimates $\theta^C$ (Eq. 3) as nested lists, in the order
# `[feature][class][state]`.


# %% tags=["answer"]
def linked_estimates(case):
    return ...


check("capstone.estimates", linked_estimates)

# %% [markdown] tags=["hint"]
# Write a helper `estimates(counts, alpha)` for one list of counts, as in
# [chapter 2](02_naive_networks.py). You will use it again for the isolated estimates and for the
# classes.

# %% [markdown] tags=["solution"]
# Each class gets the share $s/C$ of the prior. The denominator counts only the rows in which this
# feature is observed.


# %% tags=["solution"]
def estimates(counts, alpha):
    return [(n + alpha / len(counts)) / (sum(counts) + alpha) for n in counts]


def linked_estimates(case):
    alpha = case["strength"] / case["n_classes"]
    return [[estimates(counts, alpha) for counts in table] for table in case["counts"]]


check("capstone.estimates", linked_estimates)

# %% [markdown] kind="code" difficulty=2
# ### Step 2: the marginal likelihoods
#
# Return a list with $\log M^C$ (Eq. 4) for each feature.


# %% tags=["answer"]
def log_linked_likelihood(case):
    return ...


check("capstone.likelihoods", log_linked_likelihood)

# %% [markdown] tags=["hint"]
# Write a helper for one list of counts again. `lgamma(x)` is $\log \Gamma(x)$.

# %% [markdown] tags=["solution"]
# A linked feature has one distribution for each class, and their logarithms add.


# %% tags=["solution"]
def log_likelihood(counts, alpha):
    states = sum(lgamma(alpha / len(counts) + n) - lgamma(alpha / len(counts)) for n in counts)
    return states + lgamma(alpha) - lgamma(alpha + sum(counts))


def log_linked_likelihood(case):
    alpha = case["strength"] / case["n_classes"]
    return [sum(log_likelihood(counts, alpha) for counts in table) for table in case["counts"]]


check("capstone.likelihoods", log_linked_likelihood)

# %% [markdown] kind="code" difficulty=2
# ### Step 3: BMA
#
# Return BMA's probability of each class under the flat prior, as a list. The case now also holds
# these keys:
#
# - `class_estimates[c]`, `linked_estimates[i][c][k]` and `isolated_estimates[i][k]`;
# - `log_linked_likelihood[i]` and `log_isolated_likelihood[i]`.


# %% tags=["answer"]
def posterior(case):
    return ...


check("capstone.posterior", posterior)

# %% [markdown] tags=["hint"]
# Use the stable form of [chapter 7](07_routes.py), and add logarithms. Skip a feature whose state
# is `-1`: in Python, the index `-1` would quietly give you the last state.

# %% [markdown] tags=["solution"]
# Under the flat prior, the log odds of a link are just $\log B$. The function `expit` is written so
# that it cannot overflow.


# %% tags=["solution"]
def expit(z):
    return exp(min(z, 0)) / (1 + exp(-abs(z)))


def posterior(case):
    scores = [log(theta) for theta in case["class_estimates"]]
    for i, k in enumerate(case["instance"]):
        if k == -1:
            continue
        z = case["log_linked_likelihood"][i] - case["log_isolated_likelihood"][i]
        for c, linked in enumerate(case["linked_estimates"][i]):
            scores[c] += log(expit(z) * linked[k] + expit(-z) * case["isolated_estimates"][i][k])
    weights = [exp(score - max(scores)) for score in scores]
    return [weight / sum(weights) for weight in weights]


check("capstone.posterior", posterior)

# %% [markdown] kind="code" difficulty=2
# ### Step 4: the dominance matrix
#
# Return $D$ as nested lists, where `D[a][b]` is the logarithm of the least ratio of class `a` to
# class `b`. The case holds the same keys as in step 3.


# %% tags=["answer"]
def log_dominance(case):
    return ...


check("capstone.dominance", log_dominance)

# %% [markdown] tags=["hint"]
# For each feature, compute $\theta^*$ at both ends of the link prior. The log odds of the two ends
# differ only in sign.

# %% [markdown] tags=["solution"]
# Each feature adds the smaller of its two log factors. That is Eq. (13).


# %% tags=["solution"]
def expit(z):
    return exp(min(z, 0)) / (1 + exp(-abs(z)))


def log_dominance(case):
    classes, theta = range(case["n_classes"]), case["class_estimates"]
    log_odds = log(case["epsilon"] / (1 - case["epsilon"]))
    D = [[log(theta[a] / theta[b]) for b in classes] for a in classes]
    for i, k in enumerate(case["instance"]):
        if k == -1:
            continue
        log_b = case["log_linked_likelihood"][i] - case["log_isolated_likelihood"][i]
        linked, isolated = case["linked_estimates"][i], case["isolated_estimates"][i]
        ends = [
            [expit(z) * linked[c][k] + expit(-z) * isolated[k] for c in classes]
            for z in (log_b + log_odds, log_b - log_odds)
        ]
        for a in classes:
            for b in classes:
                D[a][b] += min(log(end[a] / end[b]) for end in ends)
    return D


check("capstone.dominance", log_dominance)

# %% [markdown] kind="code" difficulty=3
# ### Step 5: from counts to the set
#
# Return a list with the numbers of the classes that CMA keeps. This time the case holds no earlier
# stages, so copy your helpers into this cell. You must also compute the isolated and the class
# estimates, and $\log M^\emptyset$. Rounding must not break an exact tie, so count a win only if
# $D > 10^{-9}$, as in [chapter 7](07_routes.py).


# %% tags=["answer"]
def my_cma(case):
    return ...


check("capstone.whole", my_cma)

# %% [markdown] tags=["hint"]
# An isolated feature adds its counts over the classes, and has the whole prior strength $s$. Class
# `b` is dropped because of an entry in its *column* of $D$.

# %% [markdown] tags=["solution"]
# This is all of CMA.


# %% tags=["solution"]
def estimate(counts, k, alpha):
    return (counts[k] + alpha / len(counts)) / (sum(counts) + alpha)


def log_likelihood(counts, alpha):
    states = sum(lgamma(alpha / len(counts) + n) - lgamma(alpha / len(counts)) for n in counts)
    return states + lgamma(alpha) - lgamma(alpha + sum(counts))


def expit(z):
    return exp(min(z, 0)) / (1 + exp(-abs(z)))


def my_cma(case):
    classes, s = range(case["n_classes"]), case["strength"]
    alpha, log_odds = s / len(classes), log(case["epsilon"] / (1 - case["epsilon"]))
    theta = [estimate(case["class_counts"], c, s) for c in classes]
    D = {(a, b): log(theta[a] / theta[b]) for a in classes for b in classes}
    for table, k in zip(case["counts"], case["instance"], strict=True):
        if k == -1:
            continue
        pooled = [sum(column) for column in zip(*table, strict=True)]
        log_b = sum(log_likelihood(counts, alpha) for counts in table) - log_likelihood(pooled, s)
        ends = [
            [expit(z) * estimate(n, k, alpha) + expit(-z) * estimate(pooled, k, s) for n in table]
            for z in (log_b + log_odds, log_b - log_odds)
        ]
        for a, b in D:
            D[a, b] += min(log(end[a] / end[b]) for end in ends)
    return [b for b in classes if not any(D[a, b] > 1e-9 for a in classes)]


check("capstone.whole", my_cma)

# %% [markdown]
# ## Projects
#
# These are open: nothing marks them, and for some we do not know the answer. Each takes a week or
# more.
#
# 1. **Another language.** Write CMA in a language of your choice, and make it pass
#    [`credalnb verify`](../use/verify.md) on all the cases, not only the small ones. Which cases
#    did your first version fail, and why?
# 2. **Doubt both priors.** CMA doubts the link priors, and the naive credal classifier doubts the
#    Dirichlet prior. Let the prior strength $s$ vary over an interval too. Is the least ratio still
#    at an end? Find a proof or a counterexample. Then measure the determinacy and the accuracy as
#    in [chapter 9](09_reproduction.py).
# 3. **Doubt the cuts.** CMA treats the bins of [chapter 8](08_mdl.py) as given. Let it also take
#    the worst case over several ways to cut each column. Does that lower the share of wrong single
#    answers on 40 training rows? What does it cost in determinacy?
# 4. **Copies of a feature.** Add the same column to a table two, five and ten times. What happens
#    to CMA's sets, and to their accuracy? Design a credal set that is not misled by copies, and
#    test it.
# 5. **Your own decision.** Repeat [chapter 16](16_decision.py) on a table from your own field. Ask
#    someone who knows the field for the costs. Write down your plans *before* you look at the test
#    rows, and report them all.
#
# [Chapter 18](18_further.py) shows where to go from here.
