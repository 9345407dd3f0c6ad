# %% [markdown]
# # 9. Reproducing the paper
#
# Corani and Zaffalon claim that CMA finds the rows on which BMA is unreliable, and back the claim
# with 31 data sets. Does a second implementation, written from the equations, get their numbers?
# Mostly it does. Where it does not, the numbers themselves tell us why.
#
# !!! goals "After this chapter you can"
#     - read the paper's Table 1 and Figure 2, and make them for your own data;
#     - tell a real difference between two experiments from the luck of the folds;
#     - trace such a difference to its cause.

# %%
import numpy as np
import pandas as pd

from credalnb import BMAClassifier, CMAClassifier
from credalnb.course import check, figure, quoted, source, table
from credalnb.data import load_dataset
from credalnb.experiments.reproduction import differences, run_study, stored, table1, variations
from credalnb.experiments.reproduction.printed import TABLE_1
from credalnb.plots.figure2 import draw_bins
from credalnb.plots.table1 import accuracy_drop, determinacy_gap

# %% [markdown]
# ## One row of the table
#
# The protocol is **10 × 10 cross-validation**. Deal the rows into ten folds, each with the same mix
# of classes. Hold out one fold, learn from the other nine, and answer the held-out rows. Do that
# for each fold, and repeat it all for ten deals, or **runs**. Everything is learnt inside the fold,
# the [MDL cuts](08_mdl.py) included, and $\varepsilon = 10^{-5}$.
#
# Each held-out row gets BMA's class and CMA's set. The **determinacy** is the share of sets that
# hold one class. BMA's accuracy is then taken three times: on all rows, on those where CMA is
# determinate, and on the rest. Here is the paper's smallest data set, run as you read.

# %%
lenses = run_study("table1", {"contact-lenses": load_dataset("contact-lenses")}).rows.iloc[0]
table(
    [(score, lenses[score], TABLE_1.loc["contact-lenses", score]) for score in TABLE_1],
    ["score", "ours", "printed"],
)

# %% [markdown]
# The two columns are not equal, and they should not be: the authors dealt other folds. From run to
# run our determinacy has a standard deviation of 3.5 points, so a gap of one point means nothing.

# %% tags=["claims"]
quoted("3.5", 100 * lenses["determinacy_sd"])

# %% [markdown]
# ## Table 1
#
# `credalnb reproduce` does the same for all [31 data sets](../reference/datasets.md). They need a
# download, so this chapter reads the results that come with the package.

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
# **The main claim holds.** On each of the 21 data sets where CMA is indeterminate on 1% of the rows
# or more, BMA does worse on those rows, by 27 points on average. (The paper finds a drop on every
# data set. Our one exception is soybean, where about one row in a run is indeterminate.)
#
# Here is the whole table, in percent. The printed figures are in brackets, and ± is the standard
# deviation from run to run. The last row holds the means of the rows above it; the paper's own last
# row is slightly off, as the [notes on the papers](../reference/paper_notes.md) show.

# %% tags=["folded"]
side_by_side = table1.beside_the_paper(results)
table(side_by_side.to_dict("records"))

# %% [markdown]
# The paper also says that, with more than two classes, an indeterminate set holds the true class
# 90% of the time, and only 35% of the classes. We get 87.1% and 36.7%. These are means over data
# sets, and the first is shaky, because four of them have only a handful of such sets. Without those
# four it is 89.0%.

# %% tags=["claims"]
cautious = results[results["determinacy"] <= 0.99]
drop = cautious["accuracy_determinate"] - cautious["accuracy_indeterminate"]
assert len(results) - len(cautious) == 10 and drop.min() > 0.1
quoted("21", len(cautious))
exceptions = results.query("accuracy_indeterminate >= accuracy_determinate")
assert list(exceptions["data"]) == ["soybean"]
assert round(683 * (1 - exceptions["determinacy"].item())) == 1
quoted("27", 100 * drop.mean())
quoted("87.1%", table1.set_summary(results)[0])
quoted("36.7%", table1.set_summary(results)[1])
quoted("89.0%", table1.set_summary(cautious)[0])
assert len(results.query("classes > 2 and 0.99 < determinacy < 1")) == 4

# %% [markdown]
# ## Figure 2
#
# We say that CMA **declines** a row if its set is indeterminate. Perhaps it just declines the rows
# on which BMA's probability is low? To see, the paper groups the rows by the probability that BMA
# gives to its own class, in steps of five points.

# %% tags=["folded"]
bins = stored("figure2").rows
figure(
    draw_bins(bins),
    alt="On two credit data sets, determinacy rises with BMA's probability. At every probability, "
    "the determinate rows are classified more accurately than the indeterminate ones.",
    caption="A hollow marker stands for fewer than five rows in a run.",
)

# %% [markdown]
# This reproduces too. Determinacy rises with the probability, but gradually: on german-credit, CMA
# is still indeterminate on 35% of the rows in the bin from 80% to 85%. And within every bin that
# has both kinds of row, the determinate ones are right more often. So the set knows something that
# the probability does not. [Chapter 10](10_when_to_use.py) asks how much that is worth.
#
# To draw this figure for any table, call `figure2(X, y)` from `credalnb.plots.figure2`.

# %% tags=["claims"]
quoted("35%", 1 - bins.query("data == 'german-credit' and low == 0.8")["determinacy"].item())
both = bins.dropna()
assert (both["accuracy_determinate"] > both["accuracy_indeterminate"]).all()

# %% [markdown]
# ## Where we differ
#
# Our accuracy is within 1.3 points of the printed one on every data set. Our determinacy is within
# 3 points on only 23. On the other eight we are always the *more* determinate, on some by far more
# than the luck of the folds could explain.

# %% tags=["folded"]
ours = results.set_index("data")
gap = (ours["determinacy"] - TABLE_1["determinacy"]).sort_values(ascending=False)
far = gap.index[gap.abs() > 0.03]
table(
    [
        (name, *(100 * ours.loc[name, ["determinacy", "determinacy_sd"]]), 100 * gap[name])
        for name in far
    ],
    ["data set", "ours", "±", "less the printed"],
    digits=1,
)

# %% tags=["claims"]
quoted("1.3", 100 * (ours["accuracy"] - TABLE_1["accuracy"]).abs().max())
quoted("23", len(gap) - len(far))
assert len(far) == 8 and (gap[far] > 0).all()

# %% [markdown]
# That is a useful pattern. BMA agrees, so the data, the cuts and the counts are probably the same,
# and the difference lies in the credal part. And most data sets agree closely, so it is not simply
# another $\varepsilon$, which would move nearly all of them.
#
# To find it, we list what another program might do differently, and run the whole table again for
# each suspect. Each is a few lines, like this one, which misreads the paper's Figure 1 as [exercise
# 5.4](05_credal_sets.py) did:

# %%
source(variations.exit_as_break)

# %% [markdown]
# The table gives each suspect's distance from the 31 printed determinacies, in points, and on how
# many data sets it comes within 3. The last column is a second fingerprint: the mean distance from
# the printed accuracy on the determinate rows.

# %% tags=["folded"]
suspects = stored("differences").rows
ranking = differences.ranking(suspects)
table(ranking.to_dict("records"), digits=1)

# %% [markdown]
# Other ways to treat missing cells or empty classes do not close the gap. Nor does a weaker prior
# count for isolated features ([chapter 2](02_naive_networks.py)), interval dominance
# ([chapter 5](05_credal_sets.py)) or a smaller $\varepsilon$. Underflow ([chapter 7](07_routes.py))
# and a misread loop make things far worse. One suspect fits.
#
# ## The cause
#
# Eq. (12) of the paper keeps each link prior in $[\varepsilon, 1 - \varepsilon]$. **The printed
# table is what CMA gives with link priors in $[\varepsilon, 1]$.**

# %% tags=["folded"]
figure(
    determinacy_gap(suspects),
    alt="Our determinacy against the printed one. With the paper's interval, eight data sets lie "
    "above the diagonal. With an upper end of 1, all 31 lie on it.",
    caption="One change, with no number fitted, puts all 31 data sets on the diagonal.",
)

# %% [markdown]
# The mean gap falls from 3.7 points to 0.3, and the worst from 31.1 to 2.3. The second fingerprint
# falls into place too, from 1.9 to 0.3. As a control, a lower end of $10^{-4}$ or $10^{-6}$ fits
# far less well, so the table also confirms the paper's $\varepsilon$.
#
# How can a change of 0.00001 matter? The data act on the *odds* of a link, which they multiply by
# the Bayes factor $B$ ([chapter 4](04_dash_cooper.py)):
#
# $$\frac{w}{1 - w} = \frac{p}{1 - p} \, B.$$
#
# At $p = 1 - \varepsilon$ the prior odds are about $10^5$, and a Bayes factor well below $10^{-5}$
# overrules them. At $p = 1$ they are infinite, and nothing does. Take 300 rows whose one feature, a
# ticket number with 20 states, is pure noise.

# %% tags=["claims"]
distance = ranking.set_index("variation")
for text, variation, column in [
    ("3.7", "as written", "mean gap"),
    ("31.1", "as written", "worst gap"),
    ("1.9", "as written", "accuracy gap"),
    ("0.3", "upper end 1", "mean gap"),
    ("2.3", "upper end 1", "worst gap"),
    ("0.3", "upper end 1", "accuracy gap"),
]:
    quoted(text, distance.loc[variation, column])
assert distance["mean gap"].drop("upper end 1").min() > 4 * distance["mean gap"].min()

# %%
random = np.random.default_rng(0)
X = pd.DataFrame({"ticket": random.integers(20, size=300).astype(str)})
y = random.choice(["ham", "spam"], size=300, p=[0.55, 0.45])

rows = []
for name, high in [("$1 - 10^{-5}$", 1 - 1e-5), ("1", 1)]:
    w = BMAClassifier(link_prior=high).fit(X, y).link_probability_[0]
    sets = CMAClassifier(link_bounds={"ticket": (1e-5, high)}).fit(X, y).predict_set(X)
    rows.append((name, w, np.mean(sets.sum(axis=1) == 1)))
table(rows, ["upper end", "link probability $w$ there", "determinacy"])

# %% [markdown]
# Under Eq. (12) the data have ruled the link out for every prior, and CMA calmly answers with the
# more frequent class. With an upper end of 1, one prior believes in the ticket number for ever, and
# every chance pattern in it casts doubt. Such small Bayes factors arise when a link has many
# parameters to pay for, that is, with many states or many classes. And the gap is widest on
# audiology and primary-tumor, with their 24 and 22 classes.
#
# !!! note "How sure is this?"
#     It is an inference from the printed numbers. We have not seen the program of 2008, and the
#     authors' later Weka code does stop at $1 - \varepsilon$. Nor does the change bring the two
#     summary figures into line: they become 88.6% and 38.3%. The drop in accuracy is there with
#     either interval. This package follows Eq. (12); `link_bounds`, as above, gives you the other.

# %% tags=["claims"]
assert rows[0][1] < 1e-3 and rows[0][2] == 1 and rows[1][1] == 1 and rows[1][2] < 0.8
assert list(far[:2]) == ["audiology", "primary-tumor"]
assert list(ours.loc[far[:2], "classes"]) == [24, 22]
reaching_1 = suspects.query("variation == 'upper end 1'")
quoted("88.6%", table1.set_summary(reaching_1)[0])
quoted("38.3%", table1.set_summary(reaching_1)[1])
cautious = reaching_1.query("determinacy <= 0.99")
assert (cautious["accuracy_determinate"] > cautious["accuracy_indeterminate"]).all()

# %% [markdown]
# ## Run it yourself
#
# ```sh
# credalnb reproduce                        # Table 1
# credalnb reproduce figure2 differences    # the rest of this chapter
# credalnb reproduce --data zoo --runs 3    # a subset
# credalnb reproduce all --stored           # no download, no run
# ```
#
# Each study prints a report, and writes `STUDY.json` and its plots to `credalnb-results/`. The same
# `--seed` gives the same numbers whatever `--jobs` is.
#
# ??? note "On a cluster, or in a checkout"
#     The folds run through joblib, so within `joblib.parallel_config(backend="dask")` a call of
#     `run_study` runs on a Dask cluster unchanged. In a checkout,
#     `credalnb reproduce all --no-plots --output reference/credalnb/results` rewrites the stored
#     results.
#
# ## Exercises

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
# Solve $73.7 = 87.1\,t + 61.7\,(1 - t)$ for $t$. It is close to the printed 46.9%, so the row is
# consistent, and its distance from our determinacy is no misprint.

# %% tags=["solution"]
answer = (73.7 - 61.7) / (87.1 - 61.7)
check("reproduction.implied_determinacy", answer)

# %% [markdown] kind="code" difficulty=1
# ### A row of Table 1
#
# Two numpy arrays describe the test rows. For each row, `right` says whether BMA was right, and
# `sizes` how many classes CMA's set held. Return four shares: the accuracy overall, on the
# determinate rows and on the indeterminate rows, and then the determinacy.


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

# %% [markdown] kind="by hand" difficulty=2
# ### The most stubborn believer
#
# A feature has the Bayes factor $B = 10^{-6}$. Under Eq. (12) with $\varepsilon = 10^{-5}$, what is
# the highest posterior probability that it is linked?

# %% tags=["answer"]
w = ...
check("reproduction.upper_end", w)

# %% [markdown] tags=["hint"]
# Find the prior odds at the upper end, multiply by $B$, and turn the odds into a probability.

# %% [markdown] tags=["solution"]
# The prior odds are 99,999, so the posterior odds are about 1/10, and $w$ is about 1/11. With an
# upper end of 1, it would be 1.

# %% tags=["solution"]
odds = 99_999 * 1e-6
check("reproduction.upper_end", odds / (1 + odds))

# %% [markdown] kind="find the bug" difficulty=2
# ### Too good a case
#
# This function should return BMA's accuracy on all the indeterminate rows of one run. For each fold
# it is given a pair: how many of those rows BMA got right, and how many there were. Where CMA
# declines few rows, it makes the drop in accuracy look far greater than it is. Mend it.


# %% tags=["answer"]
def accuracy_indeterminate(folds):
    return np.mean([right / max(rows, 1) for right, rows in folds])


check("reproduction.pooling", accuracy_indeterminate)

# %% [markdown] tags=["hint"]
# What does a fold with no indeterminate row add to the mean? And should a fold with one such row
# count as much as a fold with five?

# %% [markdown] tags=["solution"]
# It scored an empty fold as 0. To leave those folds out is not enough, since the others differ in
# size. Pool the rows first, and divide once.


# %% tags=["solution"]
def accuracy_indeterminate(folds):
    return sum(right for right, _ in folds) / sum(rows for _, rows in folds)


check("reproduction.pooling", accuracy_indeterminate)
