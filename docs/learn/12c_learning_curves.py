# %% [markdown]
# # 12c. Does choosing help?
#
# We now have five strategies, each with a good argument behind it. Does any of them learn faster
# than picking rows at random? And do the credal ones learn faster than plain uncertainty?
#
# !!! goals "After this chapter you can"
#     - write the loop of active learning;
#     - read a learning curve;
#     - compare two strategies fairly, and say what the comparison shows.

# %%
import numpy as np

from credalnb import NaiveBayesClassifier, load_dataset
from credalnb.active import query
from credalnb.course import figure, quoted, subplots, table
from credalnb.experiments.learning_curves import verdicts
from credalnb.experiments.margins import margin_over_data_sets
from credalnb.experiments.reproduction import stored
from credalnb.plots.learning_curves import plot_curves, plot_gains
from credalnb.plots.style import BLUE, GREY, ORANGE

# %% [markdown]
# ## The loop
#
# To test a strategy, take a data set whose labels we know, and hide them. Set a third of the rows
# aside as test rows. The rest are the pool. Then repeat three steps:
#
# 1. Let the strategy choose two rows of the pool.
# 2. Reveal the labels of these two rows.
# 3. Train naive Bayes on all the labels so far, and measure its accuracy on the test rows.
#
# We use the balance-scale data, and read its four features as categories.

# %%
X, y = load_dataset("balance-scale")
X, classes = X.astype("category"), sorted(set(y))


def learning_curve(strategy, seed):
    order = np.random.default_rng(seed).permutation(len(y))
    test, in_pool = order[: len(y) // 3], order[len(y) // 3 :]
    pool, hidden = X.iloc[in_pool], y.to_numpy()[in_pool]
    labels, bought, accuracy = np.full(len(pool), None), [], []
    while len(bought) < 40:
        rows = query(pool, labels, 2, strategy, classes=classes, seed=seed).rows  # step 1
        labels[rows] = hidden[rows]  # step 2
        bought += list(rows)
        model = NaiveBayesClassifier(classes=classes).fit(pool.iloc[bought], hidden[bought])
        accuracy.append(model.score(X.iloc[test], y.iloc[test]))  # step 3
    return accuracy


# %% [markdown]
# `query` sees only `labels`, never `hidden`. So no label can affect a choice before we have asked
# for it. A plot of the accuracy against the number of labels is a **learning curve**. Here are two
# runs, with different seeds.

# %% tags=["folded"]
fig, axes = subplots(1, 2, height=3.2, sharey=True)
looks = {"random": (GREY, ":"), "uncertainty": (BLUE, "-"), "credal-uncertainty": (ORANGE, "-.")}
for seed, ax in enumerate(axes):
    for name, (colour, dashes) in looks.items():
        ax.plot(range(2, 41, 2), learning_curve(name, seed), dashes, color=colour, label=name)
    ax.set(title=f"seed {seed}", xlabel="labels bought")
axes[0].set_ylabel("test accuracy")
fig.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
figure(
    fig,
    alt="Two panels with three jagged, rising curves each. The curves cross each other.",
    caption="A single run is mostly luck.",
)

# %% [markdown]
# ## Many runs, in pairs
#
# One run tells us little, so we make 30. The runs are **paired**: within one run, all strategies
# get the same pool, the same test rows, and the same order for ties. An easy test set then raises
# all their accuracies alike, so it has little effect on the differences between them.
#
# The package's version of the loop buys 60 labels. The credal strategies need only the matrix $D$,
# so the package runs them with CMA too. Here are the mean curves on the vote data.

# %%
study = stored("learning_curves")
results = study.rows
figure(
    plot_curves(results[results["data"] == "vote"]),
    alt="Accuracy on the vote data against the number of labels, for each kind of strategy. "
    "Random levels off near 90 percent, and the others climb several points higher.",
    caption="Means with 95% bands. The legend names the classifier that chose the rows.",
)

# %% [markdown]
# ## What we find
#
# To sum up a curve in one number, we take its **mean accuracy** over all the steps. We subtract the
# mean accuracy of random from the strategy's own, in the same run. The result is the strategy's
# **gain over random**. In the same way we find its **gain over uncertainty**. That matters too: a
# credal strategy is more work than plain uncertainty, so it should do better.
#
# We measured both on those data sets of [chapter 9](09_reproduction.py) that have 100 to 1,000 rows
# and at most 7 classes. There are 21 of them.

# %%
figure(
    plot_gains(results),
    alt="A grid of gains over random, for 21 data sets and eight strategies. Most gains are small. "
    "The bootstrap committee has several large losses.",
    caption="Gain in points of accuracy. A cell is shaded if its 95% interval leaves out 0. "
    "NB is naive Bayes, and NCC the naive credal classifier.",
)

# %% [markdown]
# The table gives the means over the 21 data sets, in points of accuracy, with their 95% margins.

# %% tags=["folded"]
by_pair = dict(list(results.groupby(["strategy", "model"], sort=False)))


def mean_and_margin(pair, column):
    points = 100 * by_pair[pair][column]
    return points.mean(), margin_over_data_sets(points)


table(
    [
        (
            f"{pair[0]}, {pair[1].upper()}",
            *("{:+.1f} ± {:.1f}".format(*mean_and_margin(pair, c)) for c in ("gain", "lead")),
        )
        for pair in list(by_pair)[1:]
    ],
    ["strategy", "gain over random", "gain over uncertainty"],
)

# %% [markdown]
# **Choosing helps a little.** The package's default is credal uncertainty with the naive credal
# classifier. It gains 1.1 ± 0.7 points over random. It is clearly better on 10 data sets, and
# clearly worse on none. By *clearly* we mean that the 95% confidence interval of the gain does not
# include 0.
#
# **Plain uncertainty helps about as much.** It gains 1.0 points over random. The default gains only
# 0.1 ± 0.2 points over plain uncertainty, which is no clear gain. No other strategy is clearly
# better than plain uncertainty either. Ties are one reason why the two are so close. On average,
# 36% of the pool ties under the default, and `query` orders tied rows by plain uncertainty.
#
# **Width is no better.** It asks about epistemic uncertainty, as we wished in
# [chapter 12](12_active_learning.py). Yet with the naive credal classifier its gain over
# uncertainty is also 0.1 ± 0.2. A good argument for a strategy does not replace a measurement.
#
# **Choosing can do harm.** The bootstrap committee loses 2.8 points on average. Its five worst data
# sets all declare five classes or more. Four of them declare an empty class, which has no rows at
# all. But that is not the whole cause. If we remove the empty classes, the two heart-disease sets
# lose almost nothing, but glass and autos still lose over ten points. And zoo, which has no empty
# class, loses 8.0 points.
#
# The trouble comes from the classes that have *no label yet*. A bootstrap sample cannot contain
# such a class. So no member knows anything about it, and the members have little to disagree about
# on its rows. The committee keeps asking about the classes that it already knows. Here we count the
# classes that each strategy has found after 20 labels, among the ten classes of the digits data.

# %%
pixels, digit = load_dataset("digits")
pixels, digit = pixels.to_numpy()[:300], digit.to_numpy()[:300]


def classes_found(strategy, seed):
    labels, bought = np.full(len(digit), None), []
    while len(bought) < 20:
        bought += list(query(pixels, labels, 2, strategy, classes=set(digit), seed=seed).rows)
        labels[bought] = digit[bought]
    return len(set(digit[bought]))


found = {name: [classes_found(name, seed) for seed in range(3)] for name in ("random", "committee")}
table([(name, *found[name]) for name in found], ["classes found", "seed 0", "seed 1", "seed 2"])

# %% [markdown]
# A class that has not been found cannot be learnt. So if you use the bootstrap committee, it is
# safer to start with at least one labelled row of each class.
# !!! note "How far to trust this"
#     The grid has 168 cells. If no strategy made any difference, about eight of them would still be
#     shaded by chance. The way of testing is our own: the poster of Antonucci, Corani and Gabaglio
#     describes none.
#
# To label a table of your own, or to run this test on it, see
# [Choose rows to label](../use/labelling.md). The [next chapter](13_explaining.py) asks why a
# credal classifier gives the answer that it does.

# %% tags=["claims"]
from credalnb.data import DATASETS

default, width = ("credal-uncertainty", "ncc"), ("credal-width", "ncc")
quoted("30", study.runs)
quoted("21", results["data"].nunique())
quoted("168", sum(results["strategy"] != "random"))
assert results["labels"].iloc[0] == list(range(2, 61, 2))
gain, margin = mean_and_margin(default, "gain")
quoted("1.1", gain)
quoted("0.7", margin)
quoted("10", verdicts(by_pair[default]).count("better"))
assert "worse" not in verdicts(by_pair[default])
quoted("1.0", mean_and_margin(("uncertainty", "nb"), "gain")[0])
for pair in default, width:
    lead, margin = mean_and_margin(pair, "lead")
    quoted("0.1", lead)
    quoted("0.2", margin)
assert all(lead <= margin for lead, margin in (mean_and_margin(p, "lead") for p in by_pair))
quoted("36%", by_pair[default]["tied"].mean())
quoted("2.8", -mean_and_margin(("committee", "nb"), "gain")[0])
worst = by_pair["committee", "nb"].nsmallest(5, "gain")["data"]
assert all(DATASETS[name].classes >= 5 for name in worst)
with_empty_class = ["anneal", "autos", "glass", "c-14-heart-disease", "h-14-heart-disease"]
assert set(worst) - set(with_empty_class) == {"zoo"}  # test_empty_classes.py removes those classes
quoted("8.0", -100 * by_pair["committee", "nb"].set_index("data").loc["zoo", "gain"])
assert max(found["committee"]) < min(found["random"])

# %% [markdown]
# ## Exercises

# %%
from credalnb.course import check

# %% [markdown] kind="by hand" difficulty=2
# ### Is the gain real?
#
# In four paired runs, a strategy has the mean accuracies 83, 74, 92 and 79. Random has 80, 73, 89
# and 78. The 95% margin of a mean of four values is $3.18 \, \sigma / \sqrt{4}$. Here $\sigma^2$ is
# the sum of their squared distances from their mean, divided by 3. What is the margin of the mean
# gain? Is the strategy clearly better than random?

# %% tags=["answer"]
margin = ...
check("active_learning.paired_margin", margin)

# %% [markdown] tags=["hint"]
# Find the gain in each run first.

# %% [markdown] tags=["solution"]
# The gains are 3, 1, 3 and 1. Their mean is 2, and each is 1 away from it, so $\sigma^2 = 4/3$. The
# margin is less than 2, so the strategy is clearly better. The accuracies themselves differ far
# more from run to run. Without pairing, we would not have seen the gain.

# %% tags=["solution"]
margin = 3.18 * (4 / 3) ** 0.5 / 2
check("active_learning.paired_margin", margin)

# %% tags=["solution", "claims"]
assert margin < 2
