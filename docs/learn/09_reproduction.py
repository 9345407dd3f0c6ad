# %% [markdown]
# # 9. Reproducing the paper
#
# Corani and Zaffalon claim that CMA finds the rows on which BMA is unreliable. Their evidence is an
# experiment on 31 data sets. If we repeat that experiment with our own code, do we get their
# numbers? In this chapter you write the experiment for one data set, and then see it for all 31.
#
# !!! goals "After this chapter you can"
#     - write a cross-validation loop for a classifier that answers with sets;
#     - read the paper's Table 1 and Figure 2;
#     - make both for your own data.

# %%
import numpy as np

from credalnb import CMAClassifier
from credalnb.course import figure, quoted, table
from credalnb.data import load_dataset
from credalnb.experiments.cross_validation import assign_folds, cross_predict
from credalnb.experiments.reproduction import run_study, stored, table1
from credalnb.experiments.reproduction.printed import TABLE_1
from credalnb.plots.figure2 import draw_bins
from credalnb.plots.table1 import accuracy_drop

# %% [markdown]
# ## Cross-validation
#
# A classifier does too well on the rows that it has learnt from. So we must test it on other rows.
# But the paper's smallest data set, contact-lenses, has only 24 rows, and we cannot spare many.
#
# **Cross-validation** uses every row for both jobs, but never for both at once. We split the rows
# at random into ten groups, called **folds**. We hold out one fold, learn from the other nine, and
# answer the rows that we held out. Then we do the same for each of the other folds. In the end,
# every row has been answered once, by a model that had not seen it.
#
# The folds are **stratified**: the rows of each class are shared equally among the folds, as nearly
# as possible.

# %%
X, y = load_dataset("contact-lenses")
assignment = assign_folds(y, folds=10, runs=10, seed=0)
assignment[0]  # the fold of each of the 24 rows, in the first split

# %% [markdown]
# For real tables we use `CMAClassifier`, which computes CMA in floating-point numbers. Its method
# `fit` learns from the features `X` and the classes `y`. Then `predict` returns BMA's class for
# each new row. And `predict_set` returns CMA's set, as true or false for each class.
#
# Here is the loop. For each held-out row it records two things: whether BMA's class was right, and
# how many classes CMA's set held.


# %%
def one_run(folds):
    right, size = np.zeros(len(y), dtype=bool), np.zeros(len(y), dtype=int)
    for fold in range(10):
        test = folds == fold
        model = CMAClassifier(epsilon=1e-5).fit(X[~test], y[~test])
        right[test] = model.predict(X[test]) == y[test]
        size[test] = model.predict_set(X[test]).sum(axis=1)
    return right, size


one_run(assignment[0])

# %% [markdown]
# Notice that `fit` is inside the loop. Everything that is learnt must be learnt there, from the
# nine training folds alone. For example, `fit` cuts each numeric column into intervals, called
# **bins**, and uses the bins as states. It puts the cuts where they best separate the classes, by
# the MDL rule of [chapter 8](08_mdl.py). If we chose the cuts on the whole table, they would depend
# on the classes of the test rows.
#
# One pass over the ten folds is a **run**. Its result depends on how the rows happened to be split.
# So the paper makes ten runs, each with a new random split, and scores all their answers together.

# %%
runs = [one_run(folds) for folds in assignment]
right = np.array([right for right, _ in runs])  # 10 runs by 24 rows
determinate = np.array([size == 1 for _, size in runs])

# %% [markdown]
# ## One row of Table 1
#
# CMA is **determinate** on a row if its set holds one class, and **indeterminate** if it holds
# several. The **determinacy** is the share of rows on which it is determinate.
#
# The paper reports BMA's accuracy three times: on all the rows, on the rows where CMA is
# determinate, and on the rows where it is indeterminate. If the paper's claim is true, the third
# number should be well below the second.

# %%
ours = {
    "accuracy": right.mean(),
    "accuracy_determinate": right[determinate].mean(),
    "accuracy_indeterminate": right[~determinate].mean(),
    "determinacy": determinate.mean(),
}
printed = TABLE_1.loc["contact-lenses"]
table([(score, ours[score], printed[score]) for score in ours], ["score", "ours", "printed"])

# %% [markdown]
# The two columns are close, but not equal. We should not expect them to be equal, because the
# authors split the rows in other ways. How much can the split change a score? Compare our own ten
# runs with each other.

# %%
by_run = determinate.mean(axis=1)
print(by_run.round(2), "standard deviation:", by_run.std(ddof=1).round(3))

# %% [markdown]
# From run to run, the determinacy has a standard deviation of 3.5 **points**. (A point is one
# hundredth, so 23% is one point above 22%.) A gap of one point between us and the paper is
# therefore no sign of a mistake.
#
# You need not write this loop again. The package has it as `cross_predict`, for any classifier.

# %%
held_out = cross_predict(CMAClassifier(), X, y, folds=10, runs=10, seed=0)
held_out.scores()["determinacy"]

# %% tags=["claims"]
quoted("3.5", 100 * by_run.std(ddof=1))
lenses = run_study("table1", {"contact-lenses": (X, y)}).rows.iloc[0]
for score, value in ours.items():
    assert np.allclose(value, [lenses[score], held_out.scores()[score]])

# %% [markdown]
# ## The whole of Table 1
#
# The command `credalnb reproduce` does the same for all [31 data sets](../reference/datasets.md).
# They need a download, so here we read the results that come with the package.

# %% tags=["folded"]
results = stored("table1").rows
figure(
    accuracy_drop(results),
    alt="For each of 31 data sets, BMA's accuracy where CMA is determinate and where it is not. "
    "The second is always well below the first.",
    caption="BMA is less accurate where CMA is indeterminate. Ten data sets have too few such rows "
    "to show.",
)

# %% [markdown]
# **The paper's main claim holds.** On 21 data sets, CMA is indeterminate on 1% of the rows or more.
# On every one of them, BMA is less accurate on those rows, by 27 points on average. The other ten
# data sets have too few indeterminate rows to tell. On one of them, soybean, BMA is no less
# accurate on those rows, but there is only about one such row in each run.
#
# Here are the four scores, in percent. Where there are no rows to score, we write n.a. The paper's
# figures are in brackets, and ± gives the standard deviation from run to run. The last row holds
# the means of the rows above it. (The paper's own last row
# [differs from those means](../reference/paper_notes.md#the-last-row-of-table-1).)

# %% tags=["folded"]
table(table1.beside_the_paper(results).to_dict("records"))

# %% [markdown]
# On all the rows together, our accuracies agree with the paper's. But look at the determinacy of
# audiology, in the second row: ours is twice the printed one. The printed figures match a slightly
# larger credal set, in which a link prior may reach 1. The optional
# [chapter 9b](09b_differences.py) shows how we found that.
#
# Is an indeterminate answer of any use? With two classes it says nothing, since it holds both. So
# the paper looks at the data sets with three classes or more. There, it says, an indeterminate set
# holds the true class 90% of the time, although it has only 35% of the classes in it.
#
# We find that the set holds the true class 87.1% of the time, and that it has 36.7% of the classes
# in it. We compute each figure on each data set, and then take the mean. Four of these data sets
# have very few indeterminate rows, so their figures are mostly chance. Without those four, the set
# holds the true class 89.0% of the time.

# %% tags=["claims"]
cautious = results[results["determinacy"] <= 0.99]
drop = cautious["accuracy_determinate"] - cautious["accuracy_indeterminate"]
assert len(results) - len(cautious) == 10 and drop.min() > 0.1
quoted("21", len(cautious))
exceptions = results.query("accuracy_indeterminate >= accuracy_determinate")
assert list(exceptions["data"]) == ["soybean"]
assert round(683 * (1 - exceptions["determinacy"].item())) == 1
quoted("27", 100 * drop.mean())
assert round(results["determinacy"][1] / TABLE_1.loc["audiology", "determinacy"]) == 2
quoted("87.1%", table1.set_summary(results)[0])
quoted("36.7%", table1.set_summary(results)[1])
quoted("89.0%", table1.set_summary(cautious)[0])
assert len(results.query("classes > 2 and 0.99 < determinacy < 1")) == 4

# %% [markdown]
# ## Figure 2
#
# BMA has its own sign of doubt: a low probability for the class that it chooses. Perhaps CMA is
# indeterminate exactly when that probability is low? Then CMA would tell us nothing new.
#
# To find out, the paper sorts the rows into groups by that probability: 50% to 55%, 55% to 60%, and
# so on. Within one group, BMA is about equally sure of every row. The left panels show CMA's
# determinacy in each group. The right panels show BMA's accuracy in each group, separately for the
# determinate and the indeterminate rows.

# %% tags=["folded"]
bins = stored("figure2").rows
figure(
    draw_bins(bins),
    alt="On two credit data sets, determinacy rises with BMA's probability. At every probability, "
    "the determinate rows are classified more accurately than the indeterminate ones.",
    caption="A hollow marker stands for fewer than five rows in a run.",
)

# %% [markdown]
# We see what the authors saw. If CMA only followed the probability, the determinacy would jump from
# 0 to 100% at one probability. In fact it rises gradually. On german-credit, CMA is still
# indeterminate on 35% of the rows to which BMA gives 80% to 85%.
#
# And in every group that has both kinds of row, the determinate rows are right more often. So on
# these two data sets, the size of the set tells us something that the probability does not. The
# optional [chapter 9c](09c_threshold.py) measures how much that is worth.

# %% tags=["claims"]
quoted("35%", 1 - bins.query("data == 'german-credit' and low == 0.8")["determinacy"].item())
both = bins.dropna()
assert (both["accuracy_determinate"] > both["accuracy_indeterminate"]).all()

# %% [markdown]
# ## Run it yourself
#
# ```sh
# credalnb reproduce          # Table 1
# credalnb reproduce figure2  # Figure 2
# credalnb reproduce --data zoo --runs 3 --output zoo  # one data set, fewer runs
# credalnb reproduce all --stored --output stored      # no download, no run
# ```
#
# Each experiment, or **study**, prints a report. It also writes its results and its plots to the
# folder `credalnb-results/`, or to the folder that `--output` names. The same `--seed` always gives
# the same numbers.
#
# For a table of your own, [`credalnb evaluate`](../use/your_table.md) gives the scores of Table 1,
# and `figure2(X, y)` from `credalnb.plots.figure2` draws Figure 2.
#
# ??? note "On a cluster, or in the source repository"
#     The library joblib runs the folds in parallel. So inside
#     `joblib.parallel_config(backend="dask")`, a call of `run_study` runs on a Dask cluster. In a
#     copy of the source repository, this command rewrites the stored results:
#
#     ```sh
#     credalnb reproduce all --no-plots --output reference/credalnb/results --overwrite
#     ```
#
# ## Exercises

# %%
import numpy as np

from credalnb.course import check

# %% [markdown] kind="by hand" difficulty=1
# ### Check a printed row
#
# For german-credit the paper prints an accuracy of 73.7% overall, 87.1% on the determinate rows and
# 61.7% on the others. What determinacy do these three imply? Give a share, to three decimals.

# %% tags=["answer"]
answer = ...
check("reproduction.implied_determinacy", answer)

# %% [markdown] tags=["hint"]
# The overall accuracy is a weighted mean of the other two.

# %% [markdown] tags=["solution"]
# Let $t$ be the determinacy, and solve $73.7 = 87.1\,t + 61.7\,(1 - t)$. The result is close to the
# printed 46.9%. So the four printed figures agree with each other, and none is a misprint.

# %% tags=["solution"]
answer = (73.7 - 61.7) / (87.1 - 61.7)
check("reproduction.implied_determinacy", answer)

# %% [markdown] kind="code" difficulty=1
# ### A row of Table 1
#
# Two numpy arrays describe the test rows. For each row, `right` says whether BMA was right, and
# `sizes` how many classes CMA's set held. Return four shares: the accuracy overall, on the
# determinate rows and on the indeterminate rows, and then the determinacy. Do not call the package.


# %% tags=["answer"]
def table_row(right, sizes):
    return ...


check("reproduction.table_row", table_row)

# %% [markdown] tags=["hint"]
# `right[sizes == 1]` picks out the determinate rows.

# %% [markdown] tags=["solution"]
# Each accuracy is a mean over its own group of rows.


# %% tags=["solution"]
def table_row(right, sizes):
    single = sizes == 1
    return right.mean(), right[single].mean(), right[~single].mean(), single.mean()


check("reproduction.table_row", table_row)

# %% [markdown] kind="find the bug" difficulty=2
# ### Too good a case
#
# This function should return BMA's accuracy on all the indeterminate rows of one run. For each fold
# it is given a pair: how many of those rows BMA got right, and how many there were. When few rows
# are indeterminate, it makes the drop in accuracy look far greater than it is. Correct it.


# %% tags=["answer"]
def accuracy_indeterminate(folds):
    return np.mean([right / max(rows, 1) for right, rows in folds])


check("reproduction.pooling", accuracy_indeterminate)

# %% [markdown] tags=["hint"]
# What does a fold with no indeterminate row add to the mean? And should a fold with one such row
# count as much as a fold with five?

# %% [markdown] tags=["solution"]
# A fold with no indeterminate row was scored as 0. Leaving those folds out is not enough, because
# the other folds have different numbers of such rows. Add up the counts first, and divide once.


# %% tags=["solution"]
def accuracy_indeterminate(folds):
    return sum(right for right, _ in folds) / sum(rows for _, rows in folds)


check("reproduction.pooling", accuracy_indeterminate)

# %% [markdown] kind="proof" difficulty=3
# ### Hold out a row without learning again
#
# With one row in each fold, cross-validation learns as many models as there are rows. For BMA there
# is a shortcut, because a Bayes factor can be corrected for one row in a single step.
#
# A table has $n$ rows and $C$ classes, and the prior strength is 1. One feature has $r$ states, no
# missing cells, and the [Bayes factor](02_naive_networks.py) $B$. We hold out a row that has class
# $c$ and state $k$. Counting that row too, $n_c$ rows have the class, $n_k$ rows have the state,
# and $n_{ck}$ rows have both. Find the feature's Bayes factor on the other $n - 1$ rows.

# %%
import sympy

B, C, r, n, n_c, n_k, n_ck = sympy.symbols("B C r n n_c n_k n_ck", positive=True)

# %% tags=["answer"]
factor = ...
check("reproduction.leave_one_out", factor)

# %% [markdown] tags=["hint"]
# A marginal likelihood is a product with one prediction for each row, made from the rows before
# it. Does the order of the rows matter? Which order would help you?

# %% [markdown] tags=["solution"]
# A marginal likelihood depends only on the counts, so we may put the held-out row last. The
# marginal likelihood of all the rows is then that of the other rows, times the prediction for the
# last row. That prediction is the estimate from the other $n - 1$ rows.
#
# If the feature is linked, the estimate is
#
# $$\theta^C = \frac{n_{ck} - 1 + 1/(Cr)}{n_c - 1 + 1/C}.$$
#
# If it is isolated, the estimate is $\theta^\emptyset = (n_k - 1 + 1/r)/n$. The Bayes factor is the
# linked marginal likelihood over the isolated one. So the last row multiplied the Bayes factor by
# $\theta^C / \theta^\emptyset$. To remove the row, we divide by that number.

# %% tags=["solution"]
linked = (n_ck - 1 + 1 / (C * r)) / (n_c - 1 + 1 / C)
isolated = (n_k - 1 + 1 / r) / n
factor = B * isolated / linked
check("reproduction.leave_one_out", factor)

# %% tags=["solution", "claims"]
from credalnb import BMAClassifier

age = X[["age"]]
whole, rest = (BMAClassifier().fit(age[i:], y[i:]).link_probability_[0] for i in (0, 1))
same_class, same_state = y == y[0], age["age"] == age["age"][0]
counts = {n_c: same_class.sum(), n_k: same_state.sum(), n_ck: (same_class & same_state).sum()}
value = factor.subs({B: whole / (1 - whole), C: 3, r: 3, n: 24, **counts})
assert np.isclose(float(value), rest / (1 - rest))

# %% [markdown]
# ## Further reading
#
# Kohavi (1995), *A study of cross-validation and bootstrap for accuracy estimation and model
# selection*, is the usual source for ten stratified folds. Section 3 of Corani and Zaffalon (2008)
# describes the experiment that we repeated. The [citations](../reference/citations.md) have the
# details.
