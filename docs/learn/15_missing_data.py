# %% [markdown]
# # 15. Cells that are missing for a reason
#
# Since [chapter 4](04_dash_cooper.py) we have skipped a missing cell. That is right if the cell is
# **missing at random** (MAR): if its going missing had nothing to do with what it held. But
# spammers hide their offers in pictures, and people in debt leave the question on debts blank. What
# can we conclude then?
#
# !!! note "An extension"
#     The paper on CMA ends with this problem and leaves it open. The rule that we use is the one
#     that Corani and Zaffalon gave the naive credal classifier.
#
# !!! goals "After this chapter you can"
#     - test dominance over every completion of the missing cells;
#     - say why that still goes one feature at a time, and what the safe bound gives up;
#     - weigh the protection against its cost.

# %%
from fractions import Fraction

import numpy as np
import pandas as pd
import sympy

from credalnb import CMAClassifier, NaiveCredalClassifier, proofs
from credalnb.course import check, figure, quoted, source, subplots, table
from credalnb.exact import cma, count, learn, naive_credal
from credalnb.examples import EMAIL_COLUMNS, EMAILS
from credalnb.experiments.extension_studies import missingness
from credalnb.experiments.reproduction import stored
from credalnb.extensions import brute_force, completions, missing_cma
from credalnb.plots.extension_studies import protection_and_cost
from credalnb.plots.style import BLUE, GREY, RED

# %% [markdown]
# ## Fill it in every way
#
# Take our six e-mails twice, and one more ham in which we cannot tell whether there was an offer.
# Is an unsigned offer spam? Skip the cell, and it is. Now try both things that the cell could hold.

# %%
rows, mail = [*EMAILS * 2, (None, "no", "ham")], ("yes", "no")
states = [("no", "yes"), ("no", "yes")]

networks = {"skipped": learn(rows)}
for filled in brute_force.table_completions(rows, states, non_mar=[0]):
    networks[filled[-1][0]] = learn(filled)
table(
    [
        (
            cell,
            float(cma.least_ratio(net, mail, "spam", "ham", 0.1)),
            cma.predict_set(net, mail, 0.1),
        )
        for cell, net in networks.items()
    ],
    ["the cell", "least P(spam)/P(ham)", "answer"],
    digits=2,
)

# %% [markdown]
# Each way to fill in the cells is a **completion**. If we know nothing of why they went missing, we
# cannot say that one completion is likelier than another. So we treat them as we treat priors:
# class $a$ dominates $b$ only if it wins under every prior *and* in every completion, of the
# training rows and of the instance. Name the features that need this care in `non_mar`.

# %%
X = pd.DataFrame(rows, columns=EMAIL_COLUMNS)
y = X.pop("class")
skipping = CMAClassifier(epsilon=0.1).fit(X, y)
careful = CMAClassifier(epsilon=0.1, non_mar=["offer"]).fit(X, y)

mails = [("yes", "no"), ("no", "no"), (None, "no"), (None, "yes")]
table(
    [
        (
            m[0] or "missing",
            m[1],
            *(sorted(model.explain(m).answer) for model in (skipping, careful)),
        )
        for m in mails
    ],
    ["offer", "signed", "skipping", "non-MAR"],
)

# %% [markdown]
# The first answer grew because of the gap in training, and the others that grew have a gap of their
# own. To guard against only one kind, set `non_mar_in` to `"training"` or `"instance"`.

# %% tags=["claims"]
assert [cma.predict_set(net, mail, 0.1) for net in networks.values()] == [
    ["spam"],
    ["spam"],
    ["ham", "spam"],
]
assert [len(skipping.explain(m).answer) for m in mails] == [1, 1, 1, 1]
assert [len(careful.explain(m).answer) for m in mails] == [2, 1, 2, 2]

# %% [markdown]
# ## Still one feature at a time
#
# A hundred missing yes-or-no cells have $2^{100}$ completions. Two things save us. First, a
# feature's cells touch only its own factor of the ratio. So the least ratio is still a product:
#
# $$\frac{\theta_a}{\theta_b} \prod_i \; \min_{k} \; \min_{T} \; \min_{p} \; f_i(p;\, k, T).$$
#
# Here $p$ is an end of the link prior's interval, and $T$ is a completed table of feature $i$'s
# counts. The state $k$ is the instance's own, or any state if its cell is missing.
#
# Second, only the counts matter. If class $c$ lacks $u_c$ cells of a feature with $r$ states, the
# feature has $\prod_c \binom{u_c + r - 1}{r - 1}$ tables. We try each, since a completion moves the
# marginal likelihoods as well as the estimates: the table that is worst for $a$ may be one that
# weakens the link.

# %%
source(missing_cma.least_over_completions)

# %% [markdown]
# ## The safe bound
#
# A feature with more than 10,000 completions is not searched. Its factor is replaced by
#
# $$\min\left(1,\; \frac{\text{least } \theta^C_{a}}{\text{greatest } \theta^C_{b}}\right),$$
#
# where none of $a$'s missing cells has the instance's state, and all of $b$'s have it.

# %%
proofs.safe_bound_holds()

# %% [markdown]
# The bound can only enlarge a set, but it is blunt. It is never above 1, so such a feature can
# speak against a class and never for one. `bounded_features_` lists the features that took it, and
# the command line names them too.
#
# ??? note "When else the bound is used"
#     The search has a budget of 20 million steps (completions × states × classes², summed over the
#     features). If that is too little, the features with the most completions take the bound. So
#     does an incomplete feature whose counts `sample_weight` has made fractional.
#
# The best guess still skips missing cells. Might it fall outside the set? It cannot:

# %%
proofs.skipping_averages_the_completions()

# %% tags=["claims"]
quoted("10,000", completions.MAX_COMPLETIONS)
quoted("20", completions.MAX_STEPS / 1e6)

# %% [markdown]
# ## The naive credal classifier
#
# In [chapter 11](11_naive_credal.py) the ratio was a function of one number $x$, with a convex
# logarithm. If the instance lacks a cell, it takes the worst state: the $k$ with the least
# $n_{ak}/(n_{bk} + x)$, where $n_{ck}$ counts the rows of class $c$ with state $k$. But which state
# that is can change with $x$. Here are ten rows, with $s = 2$, and an instance that lacks its
# colour.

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
    "lowest point at x = 0 and a second, higher dip to the right of the kink.",
    caption="A search that slid downhill from the right would stop in the wrong dip.",
)

# %% [markdown]
# The lower envelope is not convex, but each piece of it is. So the classifier splits $(0, s)$ where
# a worst state changes, minimizes each piece, and keeps the least. Missing training cells need no
# search here, so this classifier never takes a safe bound.

# %% tags=["claims"]
frame = pd.DataFrame([row[:-1] for row in ten]).astype(
    {i: pd.CategoricalDtype([0, 1]) for i in (1, 2, 3)}
)
fitted = NaiveCredalClassifier(prior_strength=2, non_mar=[0]).fit(frame, [row[-1] for row in ten])
found = fitted.log_dominance(frame[:1].replace({0: {"red": None}}))[0, 0, 1]
assert abs(np.exp(found) - worst[0]) < 1e-9 and worst[0] < worst[50] < min(worst[40], worst[80])

# %% [markdown]
# ## What it buys, and what it costs
#
# We hid cells of the two most telling features in six of the paper's data sets, by a mechanism that
# is unkind on purpose and that shifts. In training, a cell may vanish if it speaks *against* its
# row's class, so the feature looks better than it is. In the test rows, a cell may vanish if it
# speaks *for* its row's class. The figure shows means over 10 runs of 10-fold cross-validation.

# %% tags=["folded"]
study = stored("missingness").rows
figure(
    protection_and_cost(study),
    alt="As more cells are hidden, the share of wrong single answers rises for models that skip "
    "them and falls for the non-MAR models, whose determinacy falls to about one half.",
    caption="The rate is the chance that a cell which may vanish does. The dotted line is CMA with "
    "the two features left out.",
)

# %% [markdown]
# At a rate of 0.6, skipping raises CMA's wrong single answers from 10.8% of the rows to 18.5%, and
# its determinacy gives no warning. With `non_mar` they fall to 6.9%, and no set ever lacks a class
# that CMA gave before the cells were hidden. That is the guarantee.
#
# The price is determinacy, which drops from 96% to 53%. The score $u_{65}$ of
# [chapter 10](10_when_to_use.py) finds that too dear: 75.5% against 79.8% for skipping. So use
# `non_mar` where a confident mistake costs much more than a "don't know", and only on the features
# that you have reason to suspect.

# %% tags=["claims"]
means = missingness.means(study)
quoted("10.8%", means.loc[("CMA", 0), "sure_and_wrong"])
quoted("18.5%", means.loc[("CMA", 0.6), "sure_and_wrong"])
quoted("6.9%", means.loc[("CMA, non-MAR", 0.6), "sure_and_wrong"])
quoted("96%", means.loc[("CMA", 0), "determinacy"])
quoted("53%", means.loc[("CMA, non-MAR", 0.6), "determinacy"])
quoted("75.5%", means.loc[("CMA, non-MAR", 0.6), "u65"])
quoted("79.8%", means.loc[("CMA", 0.6), "u65"])
assert means.loc["CMA, non-MAR", "lost"].max() == 0 and study["data"].nunique() == 6

# %% [markdown]
# ## What it does not cover
#
# - **States that were never seen.** A cell is filled in with the states known at fit time. If "yes"
#   is *always* hidden, declare it, in a pandas Categorical or an ARFF header. A category that first
#   turns up in a new row counts as a missing cell, and so may be any known state.
# - **The cuts.** Numbers are cut on the cells that were observed, and the completions are of those
#   bins. The study above cut them before it hid anything. A feature with only one bin or state has
#   nothing to fill in, and `unprotected_features_` lists those.
# - **Witnesses.** `explain` still gives ranges and culprits. Once a missing cell takes part, no
#   prior alone attains the least ratio, so there is no witness.
# - **Critical log odds and exact bounds.** Both refuse a model with `non_mar`. The outer bounds
#   hold, and `link_bounds` combines freely with it.
#
# ## On the command line
#
# ```sh
# credalnb classify train.csv new.csv --non-mar debts --non-mar income
# credalnb evaluate paper/vote --model ncc --non-mar all --non-mar-in training
# credalnb reproduce missingness   # the study above
# ```

# %% [markdown]
# That ends the course. From here you can [classify a table of your own](../use/your_table.md), or
# write CMA in another language and [verify it](../use/verify.md).
#
# ## Exercises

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
# with $a_1 \ne a_2$. At which $x$ are they equally bad for $a$? Conclude that a feature with $r$
# states puts at most $r - 1$ kinks in the envelope.

# %% tags=["answer"]
a1, a2, b1, b2 = sympy.symbols("a1 a2 b1 b2")
x = ...
check("missing_data.kink", x)

# %% [markdown] tags=["hint"]
# Turn $a_k/(b_k + x)$ upside down, and it is a straight line in $x$.

# %% [markdown] tags=["solution"]
# Solve $(b_1 + x)/a_1 = (b_2 + x)/a_2$. Two lines cross once, so a state that has been overtaken
# never leads again, and each kink uses up one state.

# %% tags=["solution"]
a1, a2, b1, b2 = sympy.symbols("a1 a2 b1 b2")
x = (a1 * b2 - a2 * b1) / (a2 - a1)
check("missing_data.kink", x)

# %% [markdown] kind="find the bug" difficulty=3
# ### All or nothing
#
# This function should return the least $P(\text{spam})/P(\text{ham})$ at $\varepsilon = 0.1$, over
# all completions of `offer` in the training rows. It is right when one cell is missing, and too
# high for some tables with more. Mend it.


# %% tags=["answer"]
def least_for_spam(rows, mail):
    tables = [[(offer or fill, *rest) for offer, *rest in rows] for fill in ("no", "yes")]
    return min(cma.least_ratio(learn(filled), mail, "spam", "ham", 0.1) for filled in tables)


check("missing_data.every_completion", least_for_spam)

# %% [markdown] tags=["hint"]
# To make an offer look innocent, how would you fill a gap in ham? And a gap in spam?

# %% [markdown] tags=["solution"]
# It gave every gap the same state. The worst completion treats the classes differently, which is
# just what a cell that is missing for a reason can do.


# %% tags=["solution"]
def least_for_spam(rows, mail):
    tables = brute_force.table_completions(rows, states, non_mar=[0])
    return min(cma.least_ratio(learn(filled), mail, "spam", "ham", 0.1) for filled in tables)


check("missing_data.every_completion", least_for_spam)
