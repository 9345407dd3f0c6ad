# %% [markdown]
# # 11b. Finding the lowest point
#
# In [chapter 11](11_naive_credal.py), class $a$ dominates class $b$ if the least ratio is above 1.
# The least ratio is the infimum of $R(x)$ over $0 < x < s$. Here $x$ is the number of imaginary
# rows that go to $b$. There are infinitely many values of $x$. How can a program check them all?
#
# !!! goals "After this chapter you can"
#     - say why the worst prior of the naive credal classifier can lie inside the interval;
#     - use convexity to find it by halving;
#     - get an exact verdict from bounds on an irrational number.

# %%
from fractions import Fraction

import numpy as np

from credalnb import proofs
from credalnb.course import figure, quoted, source, subplots, table
from credalnb.exact import count, naive_credal
from credalnb.generated_sets import CONTACT_LENSES
from credalnb.plots.style import GREY, ORANGE

# %% [markdown]
# ## A minimum inside the interval
#
# In CMA, each feature has a prior of its own, and the worst one is at an end of its interval. Here
# all the factors share one $x$, and the worst $x$ can lie between the ends. To see this, take the
# 24 patients of the contact-lenses data. We compare *soft* lenses with *none* for one patient.

# %%
lenses = count(CONTACT_LENSES)
patient = ("young", "myope", "no", "normal")  # age, prescription, astigmatism, tear production
R = naive_credal.ratio(lenses, patient, "soft", "none")

# %% tags=["folded"]
grid = np.linspace(0, 1, 201)
ratios = np.array([float(R(x)) for x in grid])
fig, ax = subplots(height=2.8)
ax.plot(grid, ratios, color=ORANGE)
ax.plot(grid[ratios.argmin()], ratios.min(), "o", color=ORANGE)
ax.axhline(ratios.min(), color=GREY, linestyle="--", linewidth=1)
ax.set(xlabel="$x$, the share of the imaginary row that goes to “none”", ylabel="$R(x)$")
figure(
    fig,
    alt="The ratio of soft to none against x. It falls from the left end to a lowest point at "
    "about two thirds, and then rises again.",
    caption="The worst prior splits its imaginary row between the two classes.",
)

# %% [markdown]
# The least ratio is 2.52. That is above 1, so *soft* dominates *none*.
#
# ## Only one valley
#
# Could another patient's curve have two valleys, so that a search stops in the wrong one? No,
# because $\log R$ is **convex**: its slope never falls as $x$ grows. (Here the word describes a
# function, and not a set.) A function is convex if its second derivative is never negative. The
# package proves this of its own function `ratio`.

# %%
proofs.naive_credal_log_is_convex()

# %% [markdown]
# ## The search
#
# Convexity gives us a simple search. Look at the slope in the middle of the interval. If the curve
# rises there, the lowest point is in the left half. If it falls, the lowest point is in the right
# half. Keep that half, and repeat.
#
# Each step also gives two bounds on the least ratio. The value in the middle is an upper bound,
# because the least ratio cannot be higher. For a lower bound, draw the tangent to $R$ in the
# middle. $R$ is convex, because its logarithm is convex. And a convex curve never goes below its
# tangent. So the lowest value of the tangent in the interval is a lower bound. The source computes
# the slope of $\log R$, and multiplies it by $R$ to get the slope of $R$.

# %%
source(naive_credal.halve)

# %%
left, right, steps = Fraction(0), Fraction(1), []
for _ in range(5):
    middle = (left + right) / 2
    (low, high), left, right = naive_credal.halve(R, left, right)
    steps.append((middle, float(low), float(high)))
table(steps, ["$x$", "lower bound", "upper bound"], digits=3)

# %% [markdown]
# The least ratio may be an irrational number, but both bounds are exact fractions. To test
# dominance, we can stop as soon as both bounds are on the same side of 1. Here one step is enough.
# The whole search first checks the two ends, and then keeps halving until the bounds are close
# enough.

# %%
source(naive_credal.enclosures)

# %%
proofs.search_encloses_the_minimum()

# %% [markdown]
# The [next chapter](11c_zero_counts.py) shows where this classifier is too cautious, and what
# helps.

# %% tags=["claims"]
quoted("2.52", naive_credal.least_ratio(lenses, patient, "soft", "none")[0])
quoted("24", len(CONTACT_LENSES))
assert 0.6 < grid[ratios.argmin()] < 0.73
assert steps[0][1] > 1

# %% [markdown]
# ## Exercises

# %%
import numpy as np

from credalnb.course import check
from credalnb.exact import count, naive_credal
from credalnb.generated_sets import CONTACT_LENSES

lenses = count(CONTACT_LENSES)

# %% [markdown] kind="find the bug" difficulty=2
# ### Too cautious
#
# This function should return the infimum of $R$ on the contact-lenses data, with $s = 1$. Its
# results are never too high, but they are often too low. Correct it, without calling `least_ratio`
# or `enclosures`. An error of 0.1% is small enough. `evidence` gives $n_i(a)$, $m_i(a)$, $n_i(b)$
# and $m_i(b)$ for each feature.


# %% tags=["answer"]
def least(patient, a, b):
    ratio = lenses.classes[a] / (lenses.classes[b] + 1)
    for n_a, m_a, n_b, m_b in naive_credal.evidence(lenses, patient, a, b):
        ratio *= n_a / (m_a + 1) * (m_b + 1) / (n_b + 1)
    return ratio


check("naive_credal.one_x", least)

# %% [markdown] tags=["hint"]
# Which value of $x$ does each fraction use? Write $R(x)$, and try many values in $(0, 1]$.

# %% [markdown] tags=["solution"]
# The function gave the imaginary row to $a$ in one fraction, and to $b$ in the next. No single
# prior does that. A classifier that bounds each factor on its own is a different, more cautious
# classifier.


# %% tags=["solution"]
def least(patient, a, b):
    x = np.linspace(0, 1, 1001)[1:]
    ratio = (lenses.classes[a] + 1 - x) / (lenses.classes[b] + x)
    for n_a, m_a, n_b, m_b in naive_credal.evidence(lenses, patient, a, b):
        ratio *= n_a / (m_a + 1 - x) * (m_b + x) / (n_b + x)
    return ratio.min()


check("naive_credal.one_x", least)

# %% [markdown] kind="code" difficulty=3
# ### How many rows would change the verdict?
#
# With a small $s$, class $a$ may dominate class $b$, and with a large $s$ it does not. First prove
# this: if $a$ does not dominate $b$ for one $s$, it does not for any larger $s$. Then write a
# function that returns the $s$ at which $a$ stops dominating $b$, on the contact-lenses data, to
# within 0.1%. Return 0 if $a$ does not dominate $b$ for any $s$. You may call `evidence`, and
# `naive_credal.ratio(lenses, patient, a, b, s)`, which returns the function $R$, but not the
# package's searches.


# %% tags=["answer"]
def breaking_point(patient, a, b):
    return ...


check("naive_credal.breaking_point", breaking_point)

# %% [markdown] tags=["hint"]
# For the proof, take a prior under which $a$ does not win, and decide where to put the extra rows.
# For the code, you need one search inside another. The worst $x$ changes with $s$.

# %% [markdown] tags=["solution"]
# Take any $s$ and $x$. Raise $s$, and give all the extra rows to $b$. Then $s - x$ stays the same
# and $x$ grows. The factor $1/(n(b) + x)$ falls. No factor $(m_i(b) + x)/(n_i(b) + x)$ rises,
# because $m_i(b) \ge n_i(b)$. So for each ratio under the old $s$, the new $s$ has one that is no
# higher. The least ratio cannot rise.
#
# This means that dominance ends at a single value of $s$, and we can find it by halving an interval
# of $s$. For each $s$, an inner search finds the least ratio.


# %% tags=["solution"]
def breaking_point(patient, a, b):
    def least(s):
        x = np.linspace(0, s, 1001)[1:]
        ratio = (float(lenses.classes[a]) + s - x) / (float(lenses.classes[b]) + x)
        for cell in naive_credal.evidence(lenses, patient, a, b):
            n_a, m_a, n_b, m_b = map(float, cell)
            ratio *= n_a / (m_a + s - x) * (m_b + x) / (n_b + x)
        return ratio.min()

    low, high = 0, 100
    for _ in range(30):
        s = (low + high) / 2
        low, high = (s, high) if least(s) > 1 else (low, s)
    return low


check("naive_credal.breaking_point", breaking_point)
