# %% [markdown]
# # 15b. Searching the completions
#
# [Chapter 15](15_missing_data.py) said that a class dominates another only if it wins in every
# completion of the missing cells. But a hundred missing yes-or-no cells have $2^{100}$ completions.
# How can the package try them all?
#
# !!! goals "After this chapter you can"
#     - say why the search still goes one feature at a time, and count its steps;
#     - compute the safe bound, and say what it gives up;
#     - explain why the naive credal classifier must split its search into pieces.

# %%
import numpy as np
import pandas as pd

from credalnb import NaiveCredalClassifier, proofs
from credalnb.course import figure, quoted, source, subplots
from credalnb.exact import count, dash_cooper, learn, naive_credal
from credalnb.extensions import completions, missing_cma
from credalnb.plots.style import BLUE, GREY, RED

# %% [markdown]
# ## Still one feature at a time
#
# Two facts make the search small. The first is that the cells of feature $i$ affect only its own
# factor $f_i$ of the ratio ([chapter 6](06_closed_form.py)). That factor now depends on three
# choices:
#
# - the link prior $p$, which is at one end of its interval;
# - the table $T$ of the feature's counts, after we have filled in its missing training cells;
# - the state $k$ of the instance. If its cell is missing, $k$ may be any state.
#
# Each feature makes its own choices. So the least ratio of class $a$ to class $b$ is still a
# product, where $\theta_a$ and $\theta_b$ are the estimates of the two classes:
#
# $$\frac{\theta_a}{\theta_b} \prod_i \; \min_{k} \; \min_{T} \; \min_{p} \; f_i(p;\, k, T).$$
#
# The second fact is that only the counts matter, and not which row gets which state. Suppose that a
# yes-or-no feature has 100 missing cells in one class. Between 0 and 100 of them are "yes", so
# there are only 101 tables.
#
# In general, let the feature have $r$ states, and let $u_c$ of its cells be missing in class $c$.
# There are $\binom{u_c + r - 1}{r - 1}$ ways to share those cells among the states. The number of
# tables is the product of these numbers over the classes.
#
# We try every table. Could we just take the one with the most extreme estimates? No, because a
# completion changes the marginal likelihoods too, and so the probability of the link. The worst
# table for class $a$ may be one that makes the link less probable.

# %%
source(missing_cma.least_over_completions)

# %% [markdown]
# ## The safe bound
#
# If a feature has more than 10,000 tables, we do not try them. We replace its least factor by a
# number that is easy to compute, and is never higher.
#
# Write $\theta^C_a$ and $\theta^C_b$ for the linked estimates of the instance's state in the two
# classes. If the feature is isolated, its factor is 1. If it is linked, its factor is
# $\theta^C_a/\theta^C_b$. For any other link prior, the factor lies between those two. So it is
# never below
#
# $$\min\left(1,\; \frac{\text{least } \theta^C_{a}}{\text{greatest } \theta^C_{b}}\right).$$
#
# We call this the **safe bound**. The estimate $\theta^C_a$ is least if none of the missing cells
# of class $a$ has the instance's state. The estimate $\theta^C_b$ is greatest if all the missing
# cells of class $b$ have it.

# %%
proofs.safe_bound_holds()

# %% [markdown]
# A lower ratio can only make the set larger, which is why the bound is safe. But it can be far too
# low. It is never above 1, so such a feature can never help one class to dominate another. The
# classifier's `bounded_features_` lists the features for which it used the bound, and the command
# line names them too.
#
# ??? note "When else the bound is used"
#     The search may take 20 million steps in all. A feature with $t$ tables and $r$ states takes
#     $t \times r \times C^2$ steps if there are $C$ classes. For example, 101 tables, two states
#     and two classes take 808 steps. If there are too many steps, the features with the most tables
#     get the bound. A feature with missing cells also gets it if `sample_weight` has made its
#     counts fractional.
#
# ## The best guess stays in the set
#
# CMA's best guess is BMA's class, and BMA still skips missing cells. Could that class fall outside
# CMA's set? It cannot, because skipping a cell gives a weighted average over its completions. We
# must show this for two kinds of cell.
#
# - **A cell of a training row.** The probability of the table with that cell skipped is the sum of
#   the probabilities of its completions.
# - **A cell of the instance.** Add up the feature's estimates over all the states that the cell
#   could have. The sum is 1, in every class, whether the feature is linked or isolated. So after
#   this sum the feature is the same for all classes, and it cancels, just as if we had skipped it.
#
# Now suppose that another class dominated the best guess. Then it would win in every completion,
# under BMA's own prior. So it would win in the average too, and it would be the best guess itself.
# This argument is about CMA only.

# %%
proofs.skipping_averages_the_completions()

# %% tags=["claims"]
quoted("10,000", completions.MAX_COMPLETIONS)
quoted("20", completions.MAX_STEPS / 1e6)
quoted("808", 101 * 2 * 2**2)
network = learn([("no", "ham"), ("no", "ham"), ("yes", "ham"), ("yes", "spam")])
joints = [dash_cooper.joint(network, [state]) for state in ("no", "yes")]
summed = {c: sum(joint[c] for joint in joints) for c in network.classes}
skipped = dash_cooper.posterior(network, [None])
assert summed["ham"] / summed["spam"] == skipped["ham"] / skipped["spam"]

# %% [markdown]
# ## The naive credal classifier
#
# In [chapter 11](11_naive_credal.py), the worst prior gave $x$ of the $s$ imaginary rows to class
# $b$. The ratio of class $a$ to class $b$ was a function of $x$ with only one valley, so its
# minimum was easy to find ([chapter 11b](11b_lowest_point.py)).
#
# Now suppose that a cell of the instance is missing. We must take the state that is worst for class
# $a$. Write $n_{ck}$ for the number of rows with class $c$ and state $k$. The worst state is the
# $k$ with the least $n_{ak}/(n_{bk} + x)$. But which state that is can change with $x$.
#
# Here is an example with ten rows and $s = 2$. Class $a$ has two red rows and four blue ones, and
# class $b$ has one red and three blue. There are three more features, and in those, every row has
# the instance's state. The instance's colour is missing.

# %% tags=["folded"]
colours = {("red", "a"): 2, ("blue", "a"): 4, ("red", "b"): 1, ("blue", "b"): 3}
ten = [(colour, 1, 1, 1, c) for (colour, c), n in colours.items() for _ in range(n)]
counts = count(ten, states=[("red", "blue"), (0, 1), (0, 1), (0, 1)])
xs = np.linspace(0, 2, 81)
curves = {
    k: np.array([*map(naive_credal.ratio(counts, (k, 1, 1, 1), "a", "b", 2), xs)], float)
    for k in ("red", "blue")
}
worst = np.minimum(*curves.values())
fig, ax = subplots()
ax.plot(xs, worst, color=GREY, linewidth=8, alpha=0.4, label="the worse of the two")
for (k, curve), colour in zip(curves.items(), (RED, BLUE), strict=True):
    ax.plot(xs, curve, color=colour, label=f"if it is {k}")
ax.set(xlabel="$x$", ylabel="P(a) / P(b)", ylim=(0.54, 0.8))
ax.legend(loc="upper center")
figure(
    fig,
    alt="Two convex curves that cross at x = 1. Their lower envelope has a kink there, with its "
    "lowest point at x = 0 and a second, higher valley to the right of the kink.",
    caption="A search that went downhill from the right would stop in the wrong valley.",
)

# %% [markdown]
# The lower of the two curves at each $x$ is called their **lower envelope**. It has a *kink*, a
# sharp bend, where the worst state changes. The whole envelope has two valleys, but each piece
# between kinks has at most one valley. So the classifier splits the interval $0 < x < s$ at the
# kinks, finds the minimum of each piece, and keeps the least.
#
# Missing training cells need no search here. This classifier has no marginal likelihoods, so the
# most extreme table is always the worst. It never needs a safe bound.
#
# [Chapter 16](16_decision.py) now puts the course to work on a real decision.

# %% tags=["claims"]
frame = pd.DataFrame([row[:-1] for row in ten]).astype(
    {i: pd.CategoricalDtype([0, 1]) for i in (1, 2, 3)}
)
fitted = NaiveCredalClassifier(prior_strength=2, non_mar=[0]).fit(frame, [row[-1] for row in ten])
found = fitted.log_dominance(frame[:1].replace({0: {"red": None}}))[0, 0, 1]
assert abs(np.exp(found) - worst[0]) < 1e-9 and worst[0] < worst[50] < min(worst[40], worst[80])

# %% [markdown]
# ## Exercises

# %%
from fractions import Fraction

from credalnb.course import check

# %% [markdown] kind="by hand" difficulty=1
# ### Count the tables
#
# A feature has three states. Two of its cells are missing in ham, and three in spam. How many
# different tables of counts can the completions give?

# %% tags=["answer"]
answer = ...
check("missing_data.tables", answer)

# %% [markdown] tags=["hint"]
# Within a class, it matters only how many cells go to each state.

# %% [markdown] tags=["solution"]
# Ham has $\binom{4}{2}$ ways and spam has $\binom{5}{2}$, and any two go together.

# %% tags=["solution"]
answer = 6 * 10
check("missing_data.tables", answer)

# %% [markdown] kind="by hand" difficulty=2
# ### A safe bound
#
# Of five ham e-mails, one makes an offer, three do not, and one cell is missing. Of three spam
# e-mails, two make an offer and one cell is missing. With $s = 1$, what is the safe bound on the
# factor of an offer in $P(\text{ham})/P(\text{spam})$?

# %% tags=["answer"]
answer = ...
check("missing_data.safe_bound", answer)

# %% [markdown] tags=["hint"]
# A linked estimate is $(n_{ck} + 1/4)/(n_c + 1/2)$, where $n_c$ counts the completed rows of the
# class.

# %% [markdown] tags=["solution"]
# At worst the missing ham makes no offer, and the missing spam makes one.

# %% tags=["solution"]
least = (1 + Fraction(1, 4)) / (5 + Fraction(1, 2))
greatest = (3 + Fraction(1, 4)) / (3 + Fraction(1, 2))
answer = min(1, least / greatest)
check("missing_data.safe_bound", answer)

# %% [markdown] kind="proof" difficulty=2
# ### Where the kink is
#
# State 1 has the counts $a_1$ in class $a$ and $b_1$ in class $b$, and state 2 has $a_2$ and $b_2$,
# with $a_1 \ne a_2$. At which $x$ are $a_1/(b_1 + x)$ and $a_2/(b_2 + x)$ equal? Conclude that a
# feature with $r$ states puts at most $r - 1$ kinks in the envelope.

# %% tags=["answer"]
import sympy

a1, a2, b1, b2 = sympy.symbols("a1 a2 b1 b2")
x = ...
check("missing_data.kink", x)

# %% [markdown] tags=["hint"]
# The reciprocal of $a_k/(b_k + x)$ is a straight line in $x$.

# %% [markdown] tags=["solution"]
# Solve $(b_1 + x)/a_1 = (b_2 + x)/a_2$. Two lines cross at most once, so a state that stops being
# the worst never becomes the worst again. Each kink therefore removes one of the $r$ states, and
# one must remain.

# %% tags=["solution"]
a1, a2, b1, b2 = sympy.symbols("a1 a2 b1 b2")
x = (a1 * b2 - a2 * b1) / (a2 - a1)
check("missing_data.kink", x)

# %% [markdown]
# ## Further reading
#
# Corani and Zaffalon (2008), *Learning reliable classifiers from small or incomplete data sets*,
# gives the naive credal classifier its treatment of missing cells.
# [Citations](../reference/citations.md) has the details.
