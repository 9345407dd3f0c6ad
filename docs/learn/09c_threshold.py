# %% [markdown]
# # 9c. CMA against a threshold
#
# Suppose that we accept CMA's answer when it is one class, and pass the other rows to a person. We
# say that CMA **declines** those rows. A much simpler rule can decline rows too: answer only if
# BMA's probability for its class is above a **threshold**. Is CMA any better than that?
#
# !!! goals "After this chapter you can"
#     - compare two rules that decline rows, and make the comparison fair;
#     - put an honest interval on a difference that cross-validation found;
#     - say how $\varepsilon$ and the number of training rows change CMA's caution.

# %%
import numpy as np

from credalnb.course import figure, quoted, table
from credalnb.experiments import margins
from credalnb.experiments.reproduction import epsilon, stored, threshold
from credalnb.plots import abstention, sensitivity

# %% [markdown]
# ## A fair comparison
#
# A rule that answers only the easiest rows will look very accurate. So, to be fair, both rules must
# answer the same number of rows.
#
# Here are six rows. CMA is determinate on three of them. We therefore put the threshold where it
# also answers three: those on which BMA's probability is highest. To place it, we do not look at
# which answers are right.

# %%
probability = np.array([0.97, 0.90, 0.84, 0.71, 0.62, 0.55])
by_cma = np.array([True, True, False, True, False, False])
by_threshold = threshold.most_confident(probability, by_cma.sum()) == 1
table(
    zip(probability, by_cma, by_threshold, strict=True),
    ["BMA's probability", "CMA answers", "the threshold answers"],
    digits=2,
)

# %% [markdown]
# When either rule answers, it gives BMA's class. So the rules differ only in which rows they
# answer: here, the threshold takes the third row and CMA takes the fourth.
#
# We place the threshold like this in every run of [chapter 9](09_reproduction.py)'s
# cross-validation. Then we take each rule's accuracy on the rows that it answered. We subtract the
# threshold's accuracy from CMA's. If this **difference** is positive, CMA did better.
#
# ## An honest interval
#
# A small difference may be luck. So we give it a **95% confidence interval**. This is a range,
# computed by a method that includes the true difference in 95% of experiments. We write it as the
# difference ± a **margin**. If the interval includes 0, we have not shown that either rule is
# better.
#
# Ten runs of ten folds give $J = 100$ differences, one for each fold. Let $S^2$ be their **sample
# variance**: the sum of their squared distances from their mean, divided by $J - 1$. If they were
# independent, their mean would have the variance $S^2/J$. The margin is about twice the square root
# of that variance. With enough runs, we could make it as small as we liked.
#
# But the margin should not shrink to 0, because more runs bring no new rows. If one rule is lucky
# on these rows, it is lucky in every run. The folds are not independent. Nadeau and Bengio correct
# for this with a second term:
#
# $$\text{variance of the mean} \approx S^2
#   \left(\frac{1}{J} + \frac{\text{test rows}}{\text{training rows}}\right).$$
#
# With ten folds, the second term is 1/9, however many runs we make. With ten runs, it makes the
# margin 3.5 times as wide.
#
# We also want the mean difference over several data sets. Two data sets share no rows, so we treat
# their results as independent. We compute the margin from the variance of those results, with no
# second term. This is Student's t interval. The command [`credalnb evaluate`](../use/your_table.md)
# compares models with these two margins. It widens them where they would be too narrow, as when two
# models happen to agree on every row.

# %% tags=["claims"]
quoted("3.5", np.sqrt((1 / 100 + 1 / 9) * 100))

# %% [markdown]
# ## The result

# %% tags=["folded"]
matches = stored("threshold").rows
figure(
    abstention.leads(matches),
    alt="CMA's accuracy minus the threshold's on 21 data sets, with intervals. All but one of "
    "the intervals, and that of the mean, include zero.",
    caption="With 95% intervals, on the data sets where CMA declines 1% of the rows or more.",
)

# %% [markdown]
# The paper says that a threshold cannot imitate CMA. That is true: of the rows that CMA declines,
# the threshold declines only 74%. But **the threshold does the job about as well**. Over these 21
# data sets, CMA is right on 84.3% of the rows that it answers, and the threshold on 83.9%. The
# difference is 0.4 ± 0.5 points, and that interval includes 0.
#
# Taken one at a time, only the data set named cmc has an interval that excludes 0. That is weak
# evidence too. One 95% interval in 20 misses the true value, and we have looked at 21 intervals.
#
# The authors' claim is about their own results, and those match [link priors in
# $[\varepsilon, 1]$](09b_differences.py). So we tried that variation too. It is more accurate than
# its threshold by 1.1 ± 0.9 points. That difference is small, but its interval excludes 0.

# %% tags=["claims"]
some = threshold.contested(matches)
quoted("21", len(some))
quoted("74%", some["overlap"].mean())
quoted("84.3%", some["accuracy_cma"].mean())
quoted("83.9%", some["accuracy_threshold"].mean())
quoted("0.4", 100 * some["lead"].mean())
quoted("0.5", 100 * margins.margin_over_data_sets(some["lead"]))
assert list(some.index[some["lead"].abs() > some["margin"]]) == ["cmc"]
theirs = threshold.contested(matches, threshold.VARIANT)
quoted("1.1", 100 * theirs["lead"].mean())
quoted("0.9", 100 * margins.margin_over_data_sets(theirs["lead"]))

# %% [markdown]
# ## The choice of epsilon
#
# So far we have used the paper's $\varepsilon = 10^{-5}$. A smaller $\varepsilon$ allows more
# priors, so CMA declines more rows. One might hope that the results stop changing once
# $\varepsilon$ is small enough. They do not.

# %% tags=["folded"]
sweep = stored("epsilon").rows
figure(
    sensitivity.against_epsilon(sweep),
    alt="For each data set, determinacy falls as epsilon shrinks from one half, and the accuracy "
    "on the determinate rows mostly rises.",
    caption="One line for each data set. The dotted line is the paper's ε.",
)

# %% [markdown]
# The mean determinacy is 97% at $\varepsilon = 0.1$, which is the value in the authors' Weka code.
# It is 80% at $10^{-5}$, and 54% at $10^{-20}$. So $\varepsilon$ is a real choice: it sets how
# cautious CMA is.
#
# We can repeat our comparison at each $\varepsilon$. An **accuracy-rejection curve** shows the
# result. It plots the accuracy on the rows answered against the share of rows declined.

# %% tags=["folded"]
figure(
    abstention.rejection_curves(sweep),
    alt="Accuracy against the share of rows declined, for CMA and for the threshold: on average "
    "and on three data sets. The two curves rise together and stay close.",
    caption="The panels show the mean, two data sets where the paper's ε favours CMA, and one "
    "where it does not.",
)

# %% [markdown]
# Both curves rise, so declining rows does improve the accuracy on the rest. It matters much less
# which rule declines them. The two mean curves are always less than one point apart. CMA's
# advantage is greatest where it declines the most rows.

# %% tags=["claims"]
means = epsilon.means(sweep)
for text, value in [("97%", 0.1), ("80%", 1e-5), ("54%", 1e-20)]:
    quoted(text, means.loc[value, "determinacy"])
assert means["determinacy"].is_monotonic_decreasing
apart = (means["accuracy_determinate"] - means["accuracy_threshold"]).dropna()
assert apart.abs().max() < 0.01 and apart.idxmax() == apart.index.min()

# %% [markdown]
# ## More data
#
# With more training rows, the prior should matter less. The paper says that CMA then becomes
# determinate, and agrees with BMA. To test that, we learn from random samples of the training rows,
# of growing size.

# %% tags=["folded"]
growth = stored("size").rows
figure(
    sensitivity.against_size(growth),
    alt="For each data set, determinacy mostly rises with the number of training rows. Some reach "
    "100% within a few hundred rows; german-credit and kr-vs-kp are still far from it.",
    caption="One line for each data set.",
)

# %% [markdown]
# The determinacy does rise, but it can rise slowly. With 2,876 training rows, CMA still declines
# 17% of the rows of the chess data set kr-vs-kp. Useless features are one reason. For a useful
# feature, the Bayes factor grows exponentially with the number of rows $n$, so all the priors soon
# accept the link. For a useless feature, the Bayes factor shrinks far more slowly. With two states
# and two classes, it shrinks like $1/\sqrt{n}$. The highest link prior gives the link odds of
# $10^5$. So the Bayes factor must fall well below $10^{-5}$ before all the priors reject the link.
#
# The determinacy can also fall before it rises. On spambase it is 54% with 10 rows, and only 35%
# with 50. With 10 rows, the [MDL rule](08_mdl.py) finds too little evidence to cut most columns. A
# column with no cut has one state, so no prior can make any use of it, and the priors have less to
# disagree about. CMA doubts the link prior, but it does not doubt the cuts.
#
# To repeat this chapter's studies, run `credalnb reproduce threshold epsilon size`.

# %% tags=["claims"]
determinacy = growth.set_index(["data", "size"])["determinacy"]
quoted("2,876", determinacy["kr-vs-kp"].index[-1])
quoted("17%", 1 - determinacy["kr-vs-kp"].iloc[-1])
quoted("54%", determinacy["spambase", 10])
quoted("35%", determinacy["spambase", 50])

# %% [markdown]
# ## Exercises

# %%
import numpy as np

from credalnb.course import check

# %% [markdown] kind="code" difficulty=1
# ### The threshold's score
#
# Write the accuracy of a rule that answers the `n` rows of highest `confidence`. The list `right`
# says whether each row's guess is right. There are no ties. Do not call the package.


# %% tags=["answer"]
def matched_accuracy(confidence, right, n):
    return ...


check("when_to_use.matched_accuracy", matched_accuracy)

# %% [markdown] tags=["hint"]
# `np.argsort(confidence)` lists the rows from the least confident to the most.

# %% [markdown] tags=["solution"]
# The rows are chosen by `confidence` alone, and `right` is used only to score them.


# %% tags=["solution"]
def matched_accuracy(confidence, right, n):
    return np.array(right)[np.argsort(confidence)[-n:]].mean()


check("when_to_use.matched_accuracy", matched_accuracy)

# %% [markdown] kind="by hand" difficulty=2
# ### Would more runs help?
#
# After ten runs of five-fold cross-validation, the corrected margin of a difference is 3 points.
# What would it be after a million runs? Assume that $S^2$ stays the same, and that the margin is
# twice the square root of the variance.

# %% tags=["answer"]
margin = ...  # in points
check("threshold.more_runs", margin)

# %% [markdown] tags=["hint"]
# With five folds, how many test rows are there for each training row? And what is $J$?

# %% [markdown] tags=["solution"]
# There is one test row for every four training rows. After ten runs $J = 50$, so the variance is
# $S^2 (1/50 + 1/4) = 0.27\,S^2$. After a million runs it is $0.25\,S^2$. The margin shrinks by the
# square root of their ratio, which is very little. To narrow the interval, we need more rows.

# %% tags=["solution"]
margin = 3 * np.sqrt(0.25 / 0.27)
check("threshold.more_runs", margin)

# %% [markdown] kind="proof" difficulty=3
# ### Where the correction comes from
#
# The differences $d_1, \dots, d_J$ all have the same mean and the same variance. Every two of them
# have the correlation $\rho$, with $0 \le \rho < 1$. Their mean is $\bar d$, and their sample
# variance is $S^2 = \sum_j (d_j - \bar d)^2 / (J - 1)$.
#
# Find the number $f$ such that the expected value of $f S^2$ is the variance of $\bar d$. Which
# $\rho$ gives Nadeau and Bengio's formula?

# %%
import sympy

J, rho = sympy.symbols("J rho", positive=True)

# %% tags=["answer"]
f = ...
check("threshold.correction", f)

# %% [markdown] tags=["hint"]
# The correlation has two effects. It makes $\bar d$ vary more. It also keeps the differences close
# to each other, so $S^2$ is too small on average. Work out both.

# %% [markdown] tags=["solution"]
# Let $v$ be the variance of one difference. The variance of the sum has $J$ terms equal to $v$, and
# $J(J - 1)$ terms equal to $\rho v$. Dividing by $J^2$ gives
#
# $$\operatorname{Var} \bar d = \frac{v}{J} \bigl(1 + (J - 1)\rho\bigr).$$
#
# Adding a constant to every difference changes neither this nor $S^2$, so we may take their mean to
# be 0. Now $\sum_j (d_j - \bar d)^2 = \sum_j d_j^2 - J \bar d^2$. Its expected value is
# $J v - J \operatorname{Var} \bar d$, which simplifies to $(J - 1)(1 - \rho)\,v$. So the expected
# value of $S^2$ is $(1 - \rho)\,v$, and
#
# $$f = \frac{1 + (J - 1)\rho}{J\,(1 - \rho)} = \frac{1}{J} + \frac{\rho}{1 - \rho}.$$
#
# This is Nadeau and Bengio's formula if $\rho$ is the share of the rows that one fold holds out.
# That value of $\rho$ is an approximation, so the interval is one too.

# %% tags=["solution"]
f = 1 / J + rho / (1 - rho)
check("threshold.correction", f)

# %% [markdown]
# ## Further reading
#
# Chow (1970), *On optimum recognition error and reject tradeoff*, shows that a threshold is the
# best way to decline rows if the probabilities are the true ones. The corrected interval is from
# Nadeau and Bengio (2003), *Inference for the generalization error*. The
# [citations](../reference/citations.md) have the details.
