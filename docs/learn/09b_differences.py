# %% [markdown]
# # 9b. Where our numbers differ
#
# In [chapter 9](09_reproduction.py), most of our numbers agreed with the paper's. But on audiology
# our CMA was determinate twice as often as theirs. We do not have the authors' program of 2008. How
# much can we learn about such a difference from their printed numbers alone?
#
# !!! goals "After this chapter you can"
#     - tell a real difference between two experiments from the luck of the folds;
#     - test possible explanations, and check the best one with controls;
#     - say no more than the evidence shows.

# %%
import numpy as np
import pandas as pd

from credalnb import BMAClassifier, CMAClassifier
from credalnb.course import figure, quoted, source, table
from credalnb.experiments.reproduction import differences, stored, table1, variations
from credalnb.experiments.reproduction.printed import TABLE_1
from credalnb.plots.table1 import determinacy_gap

# %% [markdown]
# ## Is the difference real?
#
# Our accuracy is within 1.3 points of the printed one on all 31 data sets. Our determinacy is
# within 3 points on only 23 of them. Here are the other eight, in percent. The **gap** is our
# determinacy minus the printed one, and sd is the standard deviation of ours from run to run.

# %% tags=["folded"]
ours = stored("table1").rows.set_index("data")
gap = (ours["determinacy"] - TABLE_1["determinacy"]).sort_values(ascending=False)
far = gap.index[gap.abs() > 0.03]
table(
    [
        (name, *(100 * ours.loc[name, ["determinacy", "determinacy_sd"]]), 100 * gap[name])
        for name in far
    ],
    ["data set", "our determinacy", "sd", "gap"],
    digits=1,
)

# %% tags=["claims"]
quoted("1.3", 100 * (ours["accuracy"] - TABLE_1["accuracy"]).abs().max())
quoted("23", len(gap) - len(far))
assert len(far) == 8 and (gap[far] > 0).all()
assert (gap[far[:2]] > 10 * ours.loc[far[:2], "determinacy_sd"]).all()

# %% [markdown]
# This is not the luck of the folds. The largest gaps are more than ten standard deviations. Also,
# luck would make some gaps negative, but all eight are positive.
#
# The pattern also tells us where to look. BMA's accuracy agrees everywhere, so the data, the cuts
# and the counts are probably the same. The difference is more likely in the part that only CMA has:
# the set of priors, or the test of dominance.
#
# ## Try each explanation
#
# We list the ways in which another program could differ from ours, and call each a **variation**.
# Then we compute the whole of Table 1 again under each variation, on the same folds. A variation is
# only a few lines long. This one moves the ends of the interval of link priors:

# %%
source(variations.box)

# %% [markdown]
# | variation | what changes |
# |---|---|
# | as written | Nothing. Each link prior lies in $[\varepsilon, 1 - \varepsilon]$, as in Eq. (12) |
# | upper end, lower end, ends | The upper end of that interval moves, or the lower end, or both |
# | epsilon | $\varepsilon$ is smaller than $10^{-5}$ |
# | missing cells imputed | A missing cell gets the feature's most frequent state |
# | missing as a state | "Missing" counts as one more state |
# | empty classes dropped | A class with no training row is left out |
# | weaker isolated prior | An isolated feature gets [smaller prior counts][prior] |
# | interval dominance | Classes are compared [by their intervals](05b_criteria.py) |
# | exit as a break | A loop in the paper's Figure 1 [ends too early][exit] |
# | underflow | Tiny probabilities [round to 0](07_routes.py) |
#
# [prior]: ../reference/paper_notes.md#the-prior-of-an-isolated-feature
# [exit]: ../reference/paper_notes.md#the-exits-of-figure-1
#
# Each variation has 31 gaps, one for each data set. The next table gives their mean and their
# maximum, in points, ignoring the sign. It also counts the data sets whose gap is 3 points or less.
# The last column checks another printed score: it is the mean gap in the accuracy on the
# determinate rows.

# %% tags=["folded"]
results = stored("differences").rows
ranking = differences.ranking(results)
table(ranking.to_dict("records"), digits=1)

# %% [markdown]
# Most variations do not help, and some make the gaps much larger. One is far closer than the rest.
#
# ## A variation that matches
#
# Eq. (12) keeps each link prior in $[\varepsilon, 1 - \varepsilon]$. **The printed table matches
# what CMA gives with link priors in $[\varepsilon, 1]$.**

# %% tags=["folded"]
figure(
    determinacy_gap(results),
    alt="Our determinacy against the printed one. With the paper's interval, eight data sets lie "
    "above the diagonal. With an upper end of 1, all 31 lie on it.",
    caption="Each dot is a data set. On the diagonal, our determinacy equals the printed one.",
)

# %% [markdown]
# The mean gap falls from 3.7 points to 0.3, and the largest from 31.1 to 2.3. The gap in accuracy
# on the determinate rows falls too, from 1.9 to 0.3.
#
# We tried many variations and kept the best one, so we should be suspicious. Perhaps any interval
# that is a little wider would match as well? A **control** is an experiment that tests such a
# doubt. Here we keep the lower end at $10^{-5}$, and move the upper end towards 1 in steps.

# %% tags=["folded"]
distance = ranking.set_index("variation")
upper_ends = {
    "$1 - 10^{-5}$": "as written",
    "$1 - 10^{-10}$": "upper end 1 - 1e-10",
    "$1 - 10^{-16}$": "upper end 1 - 1e-16",
    "$1$": "upper end 1",
}
table(
    [(end, *distance.loc[name, ["mean gap", "worst gap"]]) for end, name in upper_ends.items()],
    ["upper end", "mean gap", "worst gap"],
    digits=1,
)

# %% [markdown]
# The match improves at each step. Even with an upper end of $1 - 10^{-16}$, one data set has a gap
# of 10.2 points. So of the upper ends that we tried, only 1 matches the table.
#
# A second control keeps the upper end at 1 and moves the lower end. With $10^{-4}$ the mean gap is
# 2.5, and with $10^{-6}$ it is 1.6. So the paper's own $10^{-5}$ is the best of the three.

# %% tags=["claims"]
for text, variation, column in [
    ("3.7", "as written", "mean gap"),
    ("31.1", "as written", "worst gap"),
    ("1.9", "as written", "accuracy gap"),
    ("0.3", "upper end 1", "mean gap"),
    ("2.3", "upper end 1", "worst gap"),
    ("0.3", "upper end 1", "accuracy gap"),
    ("10.2", "upper end 1 - 1e-16", "worst gap"),
    ("2.5", "ends 1e-4 and 1", "mean gap"),
    ("1.6", "ends 1e-6 and 1", "mean gap"),
]:
    quoted(text, distance.loc[variation, column])
assert distance.loc[list(upper_ends.values()), "mean gap"].is_monotonic_decreasing
assert distance["mean gap"].drop("upper end 1").min() > 3 * distance["mean gap"].min()

# %% [markdown]
# ## Why so small a change matters
#
# The upper end moved by only 0.00001. To see why that matters, write probabilities as odds. Let $p$
# be the prior probability of a link, $w$ its posterior probability, and $B$ its Bayes factor.
# [Chapter 4](04_dash_cooper.py) showed that the data multiply the odds by $B$:
#
# $$\frac{w}{1 - w} = \frac{p}{1 - p} \, B.$$
#
# At $p = 1 - 10^{-5}$ the prior odds are about $10^5$. If $B$ is far below $10^{-5}$, the posterior
# odds are still small, so the data have ruled the link out. At $p = 1$ the prior odds are infinite.
# Then $w = 1$, whatever the data say.
#
# Let us try it. We make 300 e-mails whose only feature is a ticket number with 20 states. The
# ticket number is random, so it says nothing about the class. The parameter `link_bounds` sets the
# two ends of a feature's link prior.

# %%
random = np.random.default_rng(0)
X = pd.DataFrame({"ticket": random.integers(20, size=300).astype(str)})
y = random.choice(["ham", "spam"], size=300, p=[0.55, 0.45])

rows = []
for name, high in [("$1 - 10^{-5}$", 1 - 1e-5), ("$1$", 1)]:
    w = BMAClassifier(link_prior=high).fit(X, y).link_probability_[0]
    sets = CMAClassifier(link_bounds={"ticket": (1e-5, high)}).fit(X, y).predict_set(X)
    rows.append((name, w, np.mean(sets.sum(axis=1) == 1)))
table(rows, ["upper end", "$w$ at that end", "determinacy"])

# %% [markdown]
# In the first row of the table, the data rule out the link under every prior. So CMA ignores the
# ticket number, and always answers with the more frequent class. In the second row, the prior
# $p = 1$ keeps the link. Some ticket numbers happen to have more spam than ham. For an e-mail with
# such a number, that prior prefers spam, so CMA is indeterminate.
#
# So the upper end matters when a Bayes factor is tiny. That happens when a useless link has many
# probabilities to estimate, because there are many states or many classes. And indeed our largest
# gaps are on audiology and primary-tumor, which have 24 and 22 classes.
#
# ## What we know, and what we do not
#
# We know that the printed table matches the interval $[\varepsilon, 1]$. **We have not seen the
# cause.** We have not read the program of 2008, and some difference that we did not think of could
# give the same numbers. The authors' later program, for Weka, does stop at $1 - \varepsilon$.
#
# The match is also not complete. The paper says that an indeterminate set holds the true class 90%
# of the time, and that it has 35% of the classes in it. With an upper end of 1 we get 88.6% and
# 38.3%.
#
# The paper's main claim holds with either interval: BMA is less accurate where CMA is
# indeterminate. This package follows Eq. (12). To get the other interval, pass `link_bounds` as
# above. To repeat this chapter's study, run `credalnb reproduce differences`.

# %% tags=["claims"]
assert rows[0][1] < 1e-3 and rows[0][2] == 1 and rows[1][1] == 1 and rows[1][2] < 0.8
assert list(far[:2]) == ["audiology", "primary-tumor"]
assert list(ours.loc[far[:2], "classes"]) == [24, 22]
reaching_1 = results.query("variation == 'upper end 1'")
quoted("88.6%", table1.set_summary(reaching_1)[0])
quoted("38.3%", table1.set_summary(reaching_1)[1])
cautious = reaching_1.query("determinacy <= 0.99")
assert (cautious["accuracy_determinate"] > cautious["accuracy_indeterminate"]).all()

# %% [markdown]
# ## Exercises

# %%
from credalnb.course import check

# %% [markdown] kind="by hand" difficulty=1
# ### The highest link probability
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
w = odds / (1 + odds)
check("reproduction.upper_end", w)

# %% [markdown] kind="find the bug" difficulty=2
# ### An upper end that moves by itself
#
# This function should answer the previous exercise for any Bayes factor and any $\varepsilon$. Its
# formula is right, and it works for $\varepsilon = 0.1$. But for $\varepsilon = 10^{-20}$ it always
# returns 1. Correct it.


# %% tags=["answer"]
def highest_link_probability(B, epsilon):
    p = 1 - epsilon
    return p * B / (p * B + (1 - p))


check("differences.rounded_end", highest_link_probability)

# %% [markdown] tags=["hint"]
# Ask Python whether `1 - 1e-20 == 1`.

# %% [markdown] tags=["solution"]
# A float has about 16 digits, so `1 - 1e-20` is rounded to 1, and `1 - p` is then 0. But we know
# $1 - p$ without subtracting: it is $\varepsilon$. The package avoids this trap by keeping the
# ends as log odds.


# %% tags=["solution"]
def highest_link_probability(B, epsilon):
    p = 1 - epsilon
    return p * B / (p * B + epsilon)


check("differences.rounded_end", highest_link_probability)

# %% [markdown] kind="proof" difficulty=3
# ### Where the doubt begins
#
# There are two classes, and one feature with the Bayes factor $B$. Ham is $R$ times as probable as
# spam before we look at the feature, and $R > 1$. A new e-mail has a state whose estimated
# probability is $h$ in ham and $g$ in spam if the feature is linked, and $t$ if it is isolated. The
# state speaks strongly for spam: $g > R\,h$.
#
# Show that ham dominates spam exactly when the upper end of the link prior is below some number
# $p^*$. Find $p^*$. Then show that $p^* < 1$, however small $B$ is.

# %%
import sympy

B, R, h, g, t = sympy.symbols("B R h g t", positive=True)

# %% tags=["answer"]
p_star = ...
check("differences.first_doubt", p_star)

# %% [markdown] tags=["hint"]
# Write BMA's ratio of ham to spam in terms of the posterior odds of the link. Find the odds at
# which the ratio is 1, and work back from them to the prior.

# %% [markdown] tags=["solution"]
# BMA gives the state the probability $w h + (1 - w) t$ in ham, and $w g + (1 - w) t$ in spam.
# Divide both by $1 - w$, and write $o = w/(1 - w)$ for the posterior odds. Ham is more probable
# than spam when $R\,(o h + t) > o g + t$. Since $g - R h$ is positive, that is the same as
#
# $$o < \frac{t\,(R - 1)}{g - R h}.$$
#
# The odds $o = B p/(1 - p)$ rise with $p$. So the condition holds for every prior exactly when it
# holds at the upper end. Setting the two sides equal and solving for $p$ gives
#
# $$p^* = \frac{t\,(R - 1)}{t\,(R - 1) + B\,(g - R h)}.$$
#
# The denominator is the numerator plus something positive, so $p^* < 1$. With an upper end of 1,
# CMA is therefore indeterminate on this e-mail, however strongly the data reject the link.

# %% tags=["solution"]
p_star = t * (R - 1) / (t * (R - 1) + B * (g - R * h))
check("differences.first_doubt", p_star)

# %% [markdown]
# ## Further reading
#
# Gelman and Loken (2013), *The garden of forking paths*, explain why a result that was chosen from
# many possible analyses is weaker than it looks. The [citations](../reference/citations.md) have
# the details, and the [notes on the papers](../reference/paper_notes.md) list every place where we
# differ from the authors.
