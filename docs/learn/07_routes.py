# %% [markdown]
# # 7. Three routes to one answer
#
# We have proved our formula right. But if we compute it with ordinary floating-point numbers, or
# **floats**, then on a thousand e-mails it divides zero by zero. How do we get code that is fast,
# works on real data, and can still be trusted?
#
# !!! goals "After this chapter you can"
#     - say what each of the package's three routes is for, and what it costs;
#     - explain why the paper's $\rho$ must never be formed in floats;
#     - write the stable form, which needs only a log Bayes factor.

# %%
from dataclasses import replace
from fractions import Fraction
from math import exp, lgamma, log, nan, prod

import numpy as np
import sympy

from credalnb import CMAClassifier
from credalnb.course import figure, quoted, source, subplots, table
from credalnb.exact import Feature, cma, count, dash_cooper, enumeration, learn
from credalnb.examples import EMAILS
from credalnb.plots.style import BLUE, GREEN, GREY, ORANGE, RED
from credalnb.vectorized import averaging
from credalnb.vectorized.special import expit

# %% [markdown]
# ## Side by side
#
# The package computes everything in three ways, on purpose. We call them **routes**. *Factorized*
# means written as a product over the features, and *vectorized* means computed on whole arrays at
# once.
#
# | route | numbers | its job |
# |---|---|---|
# | **enumeration** (chapters 3 and 5) | fractions | to be the definition |
# | **factorized** (chapters 4 and 6) | fractions | to be the paper's algorithm |
# | **vectorized** (this chapter) | floats | to be fast |
#
# The third route is in `CMAClassifier`, which works like the classifiers of the library
# scikit-learn. Its method `fit` learns from the features `X` and the classes `y`. The other methods
# take many rows at once, and return arrays. The classes are in the order of `classes_`, here ham
# and then spam.
#
# - `predict_proba` gives BMA's probabilities.
# - `log_dominance` gives the dominance matrix $D$.
# - `predict_set` gives true or false for each class.
#
# Here are all three routes on the unsigned offer. In each array, the first index is the row, and
# the others are classes.

# %%
network, mail = learn(EMAILS), ("yes", "no")
X, y = [row[:-1] for row in EMAILS], [row[-1] for row in EMAILS]
model = CMAClassifier(epsilon=0.1).fit(X, y)
routes = {
    "enumeration": (
        enumeration.posterior(network, mail)["spam"],
        enumeration.dominance(network, mail, 0.1)["spam", "ham"],
    ),
    "factorized": (
        dash_cooper.posterior(network, mail)["spam"],
        cma.dominance(network, mail, 0.1)["spam", "ham"],
    ),
    "vectorized": (model.predict_proba([mail])[0, 1], exp(model.log_dominance([mail])[0, 1, 0])),
}
table([(name, *r) for name, r in routes.items()], ["route", "P(spam)", "least spam/ham"], digits=9)

# %% tags=["claims"]
assert routes["enumeration"] == routes["factorized"]
assert np.allclose(routes["vectorized"], np.array(routes["factorized"], float), rtol=1e-12, atol=0)

# %% [markdown]
# Each route is checked against the one above it. Enumeration is short enough to check by reading
# it. The factorized route is [proved equal](../reference/equations.md) to enumeration, for any
# number of features. The vectorized route is tested against the factorized route on random tables.
# Those tables include ties, missing cells and **empty classes**, which are declared but have no
# rows. The command `credalnb compare` runs all three and times them.
#
# ## What each route costs
#
# Timings depend on the machine, so let us count steps instead. We answer one row with two classes,
# and count how often the code looks up an estimate $\theta$.


# %% tags=["folded"]
class CountingFeature(Feature):
    lookups = 0

    def theta(self, *arguments):
        CountingFeature.lookups += 1
        return super().theta(*arguments)


def lookups(function, n):
    """Count the look-ups on a network of n features."""
    CountingFeature.lookups = 0
    features = [CountingFeature(**vars(network.features[0]))] * n
    function(replace(network, features=features), ["yes"] * n)
    return CountingFeature.lookups


costs = [  # each function, its count as a formula, and the sizes at which we run it
    ("enumeration, BMA", enumeration.posterior, lambda n: 2 * n * 2**n, range(1, 9), RED),
    ("factorized, CMA", cma.dominance, lambda n: 12 * n, range(1, 21), BLUE),
    ("factorized, BMA", dash_cooper.posterior, lambda n: 4 * n, range(1, 21), GREEN),
]
fig, ax = subplots(height=3.5)
for name, function, formula, sizes, colour in costs:
    counted = [lookups(function, n) for n in sizes]
    assert counted == [formula(n) for n in sizes]
    ax.semilogy(range(1, 21), [formula(n) for n in range(1, 21)], color=colour, label=name)
    ax.plot(sizes, counted, "o", color=colour, markersize=4)
ax.set(xlabel="features $N$", ylabel="look-ups", xticks=[1, 5, 10, 15, 20])
ax.legend()
figure(
    fig,
    alt="Work against the number of features on a log scale. Enumeration climbs in a steep "
    "straight line, and the two factorized methods stay nearly flat.",
    caption="The dots are counted on the real code. The lines are the formulas that they follow.",
)

# %% [markdown]
# The work of enumeration more than doubles with each feature. For CMA, all that work must be
# repeated at each of the $2^N$ corners. The work of the factorized route is only proportional to
# $N$. At 20 features, the closed form makes 240 look-ups, where one average by enumeration makes 42
# million.
#
# But a step with fractions does not take a fixed time. The marginal likelihood gains a factor with
# every row, so its fraction gets longer and longer.

# %%
offers = {6 * k: learn(EMAILS * k).features[0] for k in (1, 10, 100, 400)}
table(
    [
        (n, len(str(f.linked_likelihood.denominator)), f"{float(f.linked_likelihood):.2g}")
        for n, f in offers.items()
    ],
    ["e-mails", "digits in the denominator", "$M^C$ as a float"],
)

# %% tags=["claims"]
quoted("240", lookups(cma.dominance, 20))
quoted("42", costs[0][2](20) / 1e6)

# %% [markdown]
# ## Why not just use floats?
#
# The last column shows the trouble. A marginal likelihood is the probability of a whole column of
# data, so it shrinks exponentially with the rows. The least positive float is about
# $5 \times 10^{-324}$, and anything much smaller becomes 0. This is **underflow**. Dash and
# Cooper's product (Eq. 10) multiplies one such number for each feature. So with many features, it
# underflows even on a small table.
#
# The usual remedy is to keep logarithms. That stops the underflow, but it loses precision. On a
# million rows, $\log \rho$ is a negative number with six digits before the decimal point. A float
# has only about 16 digits. The first six digits are the same for every class, so they cancel when
# we compare two classes. Only ten useful digits remain.
#
# It is better to cancel the common part by algebra, before any rounding. We did so in
# [chapter 4](04_dash_cooper.py): the summary network needs the marginal likelihoods only through
# the probability $w$ of the link. Write $z$ for the **log odds** of $w$, that is,
# $\log (w/(1 - w))$. The data multiply the odds by $B$, so they add $\log B$ to the log odds:
#
# $$
# \begin{aligned}
# &z = \log \frac{p}{1 - p} + \log B, \\
# &\theta^* = \sigma(z) \, \theta^C + \sigma(-z) \, \theta^\emptyset.
# \end{aligned}
# $$
#
# The function $\sigma(z) = 1/(1 + e^{-z})$ turns log odds into a probability; so $\sigma(z) = w$
# and $\sigma(-z) = 1 - w$. In code it is called `expit`.
#
# We call this the **stable form**. Only $\log B$ can be huge. When it is, $\sigma$ is very close to
# 0 or to 1, and a small error in $z$ does not change that. Every later number is an ordinary
# probability. The source keeps the estimates of all the features in one array. Each feature has one
# position in that array for each state, and one more for a missing cell. The source calls these
# positions *slots*.

# %%
source(averaging.summary_network)

# %% [markdown]
# So in floats we could compute with $\rho$ itself, with $\log \rho$, or with the stable form. To
# measure the error of each, we compare its result with one that is computed to 60 digits.


# %% tags=["folded"]
def log_likelihood(counts, alpha, log_gamma):
    share = alpha / len(counts)
    per_state = sum(log_gamma(share + n) - log_gamma(share) for n in counts)
    return per_state - log_gamma(alpha + sum(counts)) + log_gamma(alpha)


def log_rhos(copies, c, one=1.0, log=log, log_gamma=lgamma):
    """Each feature's log ρ, isolated and linked, for the unsigned offer in class c."""
    for by_class, k in zip(count(EMAILS).tables, mail, strict=True):
        linked = {
            j: [copies * n[k], copies * (sum(n.values()) - n[k])] for j, n in by_class.items()
        }
        pooled = [sum(column) for column in zip(*linked.values(), strict=True)]
        yield (
            log((pooled[0] + one / 2) / (sum(pooled) + one))
            + log_likelihood(pooled, one, log_gamma),
            log((linked[c][0] + one / 4) / (sum(linked[c]) + one / 2))
            + sum(log_likelihood(n, one / 2, log_gamma) for n in linked.values()),
        )


def with_rho(copies, exp=exp, **arithmetic):
    spam, ham = (
        (Fraction(1, 2) + copies * y.count(c))
        * prod(exp(u) + exp(v) for u, v in log_rhos(copies, c, **arithmetic))
        for c in ("spam", "ham")
    )
    return spam / (spam + ham) if spam + ham else nan


def with_log_rho(copies):
    spam, ham = (
        log(0.5 + copies * y.count(c)) + sum(np.logaddexp(*pair) for pair in log_rhos(copies, c))
        for c in ("spam", "ham")
    )
    return expit(spam - ham)


def stable(copies):
    return CMAClassifier().fit(X, y, sample_weight=[copies] * 6).predict_proba([mail])[0, 1]


precise = {"one": sympy.Float(1, 60), "log": sympy.log, "log_gamma": sympy.loggamma}
truth = {k: with_rho(k, sympy.exp, **precise) for k in (round(10 ** (e / 2)) for e in range(19))}
errors = {
    method: [float(abs(method(k) - value)) for k, value in truth.items()]
    for method in (with_rho, with_log_rho, stable)
}
rows = [6 * k for k in truth]
fig, ax = subplots()
for method, name, colour in [
    (with_rho, "ρ", RED),
    (with_log_rho, "log ρ", ORANGE),
    (stable, "stable form", BLUE),
]:
    ax.loglog(rows, np.maximum(errors[method], 1e-17), "o-", color=colour, label=name, markersize=4)
first_failure = rows[np.isnan(errors[with_rho]).argmax()]
ax.axvline(first_failure, color=GREY, linestyle="--", linewidth=1)
ax.text(first_failure * 1.3, 1e-8, "ρ gives 0/0\nfrom here on", color=RED)
ax.set(xlabel="e-mails", ylabel="error in P(spam)", ylim=(3e-18, 1e-6))
ax.legend(loc="upper left")
figure(
    fig,
    alt="The error against the number of e-mails, both on log scales. Plain rho stops working "
    "early. The error of log rho grows with the rows. That of the stable form stays at rounding.",
    caption="With ten times the rows, log ρ loses one more digit. The stable form loses none here.",
)

# %% tags=["claims"]
assert abs(truth[1] - sympy.Rational(routes["factorized"][0])) < 1e-50
assert np.isnan(with_rho(167))  # a thousand e-mails
assert max(errors[stable]) < 1e-14 and max(errors[with_log_rho]) > 1e-11
assert all(1e5 < -value < 1e6 for pair in log_rhos(166_667, "spam") for value in pair)
assert float(offers[2400].linked_likelihood) == 0

# %% [markdown]
# ## CMA in floats
#
# In [chapter 6](06_closed_form.py), the factor $f(p)$ was a quotient of two brackets. Divide both
# by $(1 - p) M^\emptyset + p M^C$, as in chapter 4. Then $f(p) = \theta^*_{c_1}/\theta^*_{c_2}$, in
# the summary network for that $p$.
#
# The least $f$ is at one of the two ends. So CMA needs just two summary networks: one with every
# prior at $\varepsilon$, and one with every prior at $1 - \varepsilon$. For each feature, it
# computes $\log f$ in both networks and takes the smaller value. $D$ is the sum of these values,
# plus $\log(\theta_{c_1}/\theta_{c_2})$. In the source, `low` and `high` hold $\log \theta^*$ of
# the two networks, and `companion` is BMA's summary network, for the flat prior.

# %%
source(averaging.CredalAverage.least_log_factors, averaging.CredalAverage.least_log_ratios)

# %% [markdown]
# One danger is left. If two classes tie exactly, $D$ should be 0, but rounding may make it
# $10^{-16}$, and a class would be dropped by accident. So the vectorized route asks for
# $D > 10^{-9}$. Its set can differ from the exact set only if some $D$ is positive but smaller than
# that. It then keeps a class that the exact routes drop, which is the safer mistake.

# %% tags=["claims"]
from credalnb.vectorized.decisions import TIE

assert TIE == 1e-9

# %% [markdown]
# Use `credalnb.exact` to read, to teach and to [check your own implementation](../use/verify.md),
# and the [scikit-learn classes](../use/scikit_learn.md) for real tables. Those tables have numbers
# in them as well as categories, which is the subject of [chapter 8](08_mdl.py).
#
# ## Exercises

# %%
from math import log, log1p

import numpy as np

from credalnb.course import check
from credalnb.vectorized.special import expit

# %% [markdown] kind="by hand" difficulty=1
# ### A day's work
#
# A computer evaluates one graph at one corner in a nanosecond. What is the greatest number of
# features for which it can try every graph at every corner in a day?

# %% tags=["answer"]
answer = ...
check("routes.one_day", answer)

# %% [markdown] tags=["hint"]
# A day has 86,400 seconds, and $2^{10}$ is about a thousand.

# %% [markdown] tags=["solution"]
# A day has $8.64 \times 10^{13}$ nanoseconds. That lies between $2^{46}$ and $2^{47}$, and the work
# is $4^N = 2^{2N}$. A computer a thousand times as fast would manage five more features.

# %% tags=["solution"]
answer = max(n for n in range(100) if 4**n <= 86_400 * 10**9)
check("routes.one_day", answer)

# %% [markdown] kind="by hand" difficulty=2
# ### How soon is underflow?
#
# A table has 20 features, each as unpredictable as a fair coin, so that each marginal likelihood is
# about $2^{-n}$ on $n$ rows. The least positive float is $2^{-1074}$. What is the least $n$ for
# which the product of the 20 falls below it?

# %% tags=["answer"]
answer = ...
check("routes.underflow", answer)

# %% [markdown] tags=["hint"]
# Multiplying the factors adds their exponents.

# %% [markdown] tags=["solution"]
# We need $20 n > 1074$. So in floats, the paper's formula can fail on a table that fits on one
# sheet of paper.

# %% tags=["solution"]
answer = 1074 // 20 + 1
check("routes.underflow", answer)

# %% [markdown] kind="proof" difficulty=2
# ### Why rounding does no harm
#
# Suppose that the computed log odds $z$ are slightly off. Find $d\theta^*/dz$ in terms of
# $w = \sigma(z)$ and the two estimates. Use it to prove that an error $\delta$ in $z$ moves
# $\theta^*$ by at most $\delta/4$, and by far less when $w$ is near 0 or 1.

# %% tags=["answer"]
import sympy

w, linked, isolated = sympy.symbols("w linked isolated", positive=True)
slope = ...
check("routes.sensitivity", slope)

# %% [markdown] tags=["hint"]
# Show first that $\sigma(-z) = 1 - \sigma(z)$, and that $\sigma'(z) = \sigma(z) \, \sigma(-z)$.

# %% [markdown] tags=["solution"]
# $\theta^* = \theta^\emptyset + w (\theta^C - \theta^\emptyset)$, and $dw/dz = w (1 - w)$. That is
# at most 1/4, and two probabilities differ by at most 1, so the mean value theorem gives the bound.
# On a large table, either $w$ is near 0 or 1 and $w (1 - w)$ is tiny, or the two estimates nearly
# agree.

# %% tags=["solution"]
slope = w * (1 - w) * (linked - isolated)
check("routes.sensitivity", slope)

# %% [markdown] kind="code" difficulty=2
# ### The stable form
#
# Write $\theta^*$ for one state, from its two estimates, the two log marginal likelihoods and the
# link prior. It must work when the log likelihoods are in the millions, and keep its relative
# precision when one estimate is tiny.


# %% tags=["answer"]
def blend(linked, isolated, log_m_linked, log_m_isolated, p):
    return ...


check("routes.stable_blend", blend)

# %% [markdown] tags=["hint"]
# Subtract the log likelihoods before anything else. And in floats, `1 - expit(40)` is 0, while
# `expit(-40)` is not.

# %% [markdown] tags=["solution"]
# Both weights come straight from the log odds.


# %% tags=["solution"]
def blend(linked, isolated, log_m_linked, log_m_isolated, p):
    z = log(p / (1 - p)) + (log_m_linked - log_m_isolated)
    return expit(z) * linked + expit(-z) * isolated


check("routes.stable_blend", blend)

# %% [markdown] kind="find the bug" difficulty=2
# ### Too many features
#
# This function takes the class probabilities and, for each feature, the $\theta^*$ of the observed
# state under each class. It never forms $\rho$, and yet on a wide table it gives every class the
# same probability. Correct it.


# %% tags=["answer"]
def posterior(classes, thetas):
    joint = np.array(classes) * np.prod(thetas, axis=0) + 1e-300  # never divide by zero
    return joint / joint.sum()


check("routes.wide_table", posterior)

# %% [markdown] tags=["hint"]
# What is `0.5 ** 2000`? The tiny number that the code adds only hides this fault. Use logarithms,
# but take care: `exp` of a very negative number is 0 too.

# %% [markdown] tags=["solution"]
# A product of thousands of ordinary probabilities underflows too. Add the logarithms instead.
# Before you call `exp`, subtract the greatest sum from all the sums. The most probable class then
# has the weight 1, which cannot underflow.


# %% tags=["solution"]
def posterior(classes, thetas):
    log_joint = np.log(classes) + np.log(thetas).sum(axis=0)
    joint = np.exp(log_joint - log_joint.max())
    return joint / joint.sum()


check("routes.wide_table", posterior)

# %% [markdown] kind="code" difficulty=3
# ### At the edge of the floats
#
# Write the logarithm of one feature's least factor, in floats. You get the logarithms of the
# isolated estimate, of the two linked estimates and of the Bayes factor. You also get
# $\varepsilon$. Your result must have nine right digits, even when $\varepsilon = 10^{-300}$, when
# $\log B$ is in the millions, and when an estimate is as small as $e^{-2000}$. Only a result very
# close to 0 may have fewer.


# %% tags=["answer"]
def log_least_factor(log_isolated, log_linked_1, log_linked_2, log_b, epsilon):
    return ...


check("routes.edge_of_floats", log_least_factor)

# %% [markdown] tags=["hint"]
# There are three traps. In floats, `1 - 1e-300` is 1, so do not form the upper end of the interval:
# what are its log odds? An estimate of $e^{-2000}$ is 0, so stay with logarithms;
# `np.logaddexp(x, y)` is $\log(e^x + e^y)$. And if you add a million to both sides of a difference,
# you lose six digits.

# %% [markdown] tags=["solution"]
# The log odds of $1 - \varepsilon$ are minus those of $\varepsilon$. The logarithm of the weight
# $\sigma(z)$ is $-\log(1 + e^{-z})$, which is near 0 for the weight that matters. So we never add a
# large number to the logarithm of the estimate that decides the result.


# %% tags=["solution"]
def log_least_factor(log_isolated, log_linked_1, log_linked_2, log_b, epsilon):
    def log_factor(z):
        log_w, log_rest = -np.logaddexp(0, -z), -np.logaddexp(0, z)
        top = np.logaddexp(log_rest + log_isolated, log_w + log_linked_1)
        bottom = np.logaddexp(log_rest + log_isolated, log_w + log_linked_2)
        return top - bottom

    log_odds = log(epsilon) - log1p(-epsilon)
    return min(log_factor(log_b + log_odds), log_factor(log_b - log_odds))


check("routes.edge_of_floats", log_least_factor)
