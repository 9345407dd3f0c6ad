# %% [markdown]
# # 10. When to use which
#
# CMA declines the rows on which BMA is unreliable. But so does a far simpler rule: answer only if
# BMA's probability is high enough. Is CMA any better? This chapter puts it against that rule and
# against other ways to make sets, and ends with advice that does not always favour it.
#
# !!! goals "After this chapter you can"
#     - compare two classifiers that abstain, fairly and with an honest interval;
#     - score set-valued answers by their utility, and make conformal sets;
#     - choose a classifier, and an $\varepsilon$, for your problem.

# %%
from math import ceil

import numpy as np
import sympy

from credalnb.course import check, figure, quoted, source, table
from credalnb.experiments import margins
from credalnb.experiments.reproduction import epsilon, rivals, sets, stored, threshold
from credalnb.plots import abstention, sensitivity

# %% [markdown]
# ## A fair match
#
# Any classifier looks more accurate if it answers fewer rows, so the two rules must answer equally
# many. Say that CMA is determinate on three of these six rows. The threshold then answers the three
# on which BMA is surest. It is placed without a look at which guesses were right.

# %%
probability = np.array([0.97, 0.90, 0.84, 0.71, 0.62, 0.55])
by_cma = np.array([True, True, False, True, False, False])
by_threshold = threshold.most_confident(probability, by_cma.sum()) == 1
table(zip(probability, by_cma, by_threshold, strict=True), ["BMA", "CMA answers", "threshold"], 2)

# %% [markdown]
# Both rules answer with BMA's class, so they differ only on the rows that they swap: here the third
# and the fourth. We match them like this in every run of [chapter 9](09_reproduction.py)'s
# cross-validation, and take the difference in accuracy on the rows answered.
#
# That difference needs an interval. The usual one, from the variance $\sigma^2$ of $J = 100$ folds,
# would be far too narrow: ten runs reuse the same rows, and so the same luck. We use Nadeau and
# Bengio's correction, whose second term no number of runs can shrink:
#
# $$\text{variance of the mean} \approx \sigma^2
#   \left(\frac{1}{J} + \frac{\text{test rows}}{\text{training rows}}\right).$$
#
# For a mean over data sets, each data set counts as one observation. In this chapter ± gives a 95%
# interval, and not a standard deviation.

# %% tags=["folded"]
matches = stored("threshold").rows
figure(
    abstention.leads(matches),
    alt="CMA's lead in accuracy over the threshold on 21 data sets, with intervals. All but one "
    "of the intervals, and that of the mean, include zero.",
    caption="With 95% intervals, on the data sets where CMA declines 1% of the rows or more.",
)

# %% [markdown]
# The paper says that a threshold cannot mimic CMA, and to the letter that is true: the threshold
# declines only 74% of the rows that CMA declines. But **it does the job almost as well**. Over
# these 21 data sets CMA is right on 84.3% of the rows that it answers, and the threshold on 83.9%:
# a lead of 0.4 ± 0.5 points. Only on cmc does the interval exclude 0, and one in 21 is what chance
# gives.
#
# To be fair to the authors, we also matched the variant that gives
# [their printed table](09_reproduction.py#the-cause). It does somewhat better, and leads by
# 1.1 ± 0.9 points.

# %% tags=["claims"]
some = threshold.contested(matches)
quoted("21", len(some))
quoted("74%", some["overlap"].mean())
quoted("84.3%", some["accuracy_cma"].mean())
quoted("83.9%", some["accuracy_threshold"].mean())
quoted("0.4", 100 * some["lead"].mean())
quoted("0.5", 100 * margins.margin_over_data_sets(some["lead"]))
assert list(some.index[some["lead"].abs() > some["margin"]]) == ["cmc"]
theirs = matches.set_index("data").filter(like="_upper_end_1")
theirs = threshold.contested(theirs.rename(columns=lambda name: name[:-12]).reset_index())
quoted("1.1", 100 * theirs["lead"].mean())
quoted("0.9", 100 * margins.margin_over_data_sets(theirs["lead"]))

# %% [markdown]
# That was one degree of caution. An **accuracy-rejection curve** shows them all. CMA traces one as
# $\varepsilon$ shrinks, and at each point the threshold is matched to it.

# %% tags=["folded"]
sweep = stored("epsilon").rows
means = epsilon.means(sweep)
figure(
    abstention.rejection_curves(sweep),
    alt="Accuracy against the share of rows declined, for CMA and for the threshold: on average "
    "and on three data sets. The two curves rise together and stay close.",
    caption="The mean; two data sets where the paper's ε favours CMA, and one where it does not.",
)

# %% [markdown]
# Declining rows buys a good deal of accuracy. Which rule declines them matters little: the mean
# curves are never a point apart, though CMA's edges ahead at the cautious end.

# %% tags=["claims"]
apart = (means["accuracy_determinate"] - means["accuracy_threshold"]).dropna()
assert apart.abs().max() < 0.01 and apart.idxmax() == apart.index.min()

# %% [markdown]
# ## What is a set worth?
#
# CMA does more than decline: it names the classes still in play. To score a set, let $z$ be
# $1/\text{size}$ if it holds the true class, and 0 if not. But $z$ values an honest "ham or spam"
# no higher than a coin toss, and many users prefer the honest answer. Two **utilities** reward it:
#
# $$u_{65} = 1.6z - 0.6z^2, \qquad u_{80} = 2.2z - 1.2z^2.$$
#
# Both give 1 for a right single class and 0 for a miss. A right pair earns 0.65 or 0.80.
#
# CMA has three rivals here.
#
# - The **naive credal classifier** of [chapter 11](11_naive_credal.py) doubts how the imaginary
#   rows are shared out, where CMA doubts the link prior.
# - **BMA's best-u65 set** takes BMA's probabilities at their word, and returns the set with the
#   highest expected $u_{65}$. With two classes, that is a threshold at 0.65.
# - A **split-conformal** set does not trust them. You name a **coverage**, such as 80%: how often
#   the set should hold the true class. A quarter of the training rows are set aside for
#   **calibration**, and each gets a score, the probability that BMA gave to its true class. The
#   cutoff is a score that enough of them reach. The set keeps every class whose probability reaches
#   it too, and the best class in any case.

# %%
source(rivals.conformal_cutoff)

# %% [markdown]
# A new row drawn like those $n$ is as likely to take one rank among the $n + 1$ as another. So the
# set holds the true class at least as often as you asked, however poor the model. That holds on
# average over rows, and not for each row.

# %% tags=["folded"]
answers = stored("sets").rows
scores = 100 * answers.groupby("method", sort=False).mean(numeric_only=True)
shown = scores[["determinacy", "coverage", "u65", "u80"]]
table(shown.itertuples(), ["mean of 31 data sets, in %", *shown], digits=1)

# %% tags=["folded"]
figure(
    abstention.utilities(answers),
    alt="Each method's gain in u65 and u80 over BMA's single class. The best-u65 set gains most, "
    "CMA and conformal sets gain on u80 only, and the naive credal classifier loses on both.",
    caption="Means over the 31 data sets, with 95% intervals.",
)

# %% [markdown]
# Whether CMA's sets beat a single class depends on how much you value caution: they gain 1.9 points
# of $u_{80}$, and nothing in $u_{65}$. Conformal sets at 80% are level with CMA, and they alone
# keep a promise: their coverage is 80% or more on every data set, while CMA's falls to 57%. The
# plain best-u65 set has the highest mean on both utilities.
#
# The naive credal classifier is level with BMA on the median data set. Its mean is pulled down by a
# few that have many classes, empty classes or, like zoo, a column of names.
# [Chapter 11](11_naive_credal.py#one-zero-is-enough) shows why those make it indeterminate.

# %% tags=["claims"]
u65, u80 = sets.gains(answers, "u65"), sets.gains(answers, "u80")
quoted("1.9", 100 * u80["CMA"].mean())
assert u65["CMA"].mean() < 0 < u65["CMA"].mean() + margins.margin_over_data_sets(u65["CMA"])
for gain in (u65, u80):
    lead = gain["conformal 80%"] - gain["CMA"]
    assert abs(lead.mean()) < min(0.005, margins.margin_over_data_sets(lead))
    assert gain.mean().idxmax() == "BMA's best-u65 set"
    assert abs(gain["naive credal"].median()) < 0.001
least = answers.groupby("method")["coverage"].min()
assert least["conformal 80%"] >= 0.8
quoted("57%", least["CMA"])
worst = ["zoo", "audiology", "c-14-heart-disease", "anneal", "autos", "soybean"]
assert list(u65["naive credal"].nsmallest(6).index) == worst

# %% [markdown]
# ## The choice of epsilon
#
# The paper chose $\varepsilon = 10^{-5}$ once, as a stand-in for ignorance. But there is no plateau
# of "small enough". It is a dial, and every turn of it costs determinacy.

# %% tags=["folded"]
figure(
    sensitivity.against_epsilon(sweep),
    alt="For each data set, determinacy falls as epsilon shrinks from one half, and the accuracy "
    "on the determinate rows mostly rises.",
    caption="One line for each data set. The dotted line is the paper's ε.",
)

# %% [markdown]
# The mean determinacy is 97% at $\varepsilon = 0.1$, the value in the authors' Weka code, 80% at
# $10^{-5}$ and 54% at $10^{-20}$. Over the same range, the mean $u_{65}$ is highest at 0.1, and the
# mean $u_{80}$ is near its peak at the paper's value.

# %% tags=["claims"]
for text, value in [("97%", 0.1), ("80%", 1e-5), ("54%", 1e-20)]:
    quoted(text, means.loc[value, "determinacy"])
assert means["determinacy"].is_monotonic_decreasing and means["u65"].idxmax() == 0.1
assert means["u80"].max() - means.loc[1e-5, "u80"] < 0.001

# %% [markdown]
# ## More data
#
# The paper says that CMA converges to BMA as the training set grows. We test that by learning from
# random samples of each fold's training rows.

# %% tags=["folded"]
growth = stored("size").rows
figure(
    sensitivity.against_size(growth),
    alt="For each data set, determinacy mostly rises with the number of training rows. Some reach "
    "100% within a few hundred rows; german-credit and kr-vs-kp are still far from it.",
    caption="One line for each data set.",
)

# %% [markdown]
# The trend is there, but it can be slow. With 2,876 rows, kr-vs-kp is still indeterminate on 17%.
# The evidence *for* a real link grows exponentially with the rows, but the evidence *against* a
# useless one grows only as a power of their number, and it has prior odds of $10^5$ to overcome.
#
# Nor is the rise steady. With 10 rows spambase is *more* determinate than with 50, at 54% against
# 35%. The [MDL cuts](08_mdl.py) come first, and a column that gets no cut is no feature at all, so
# CMA has nothing to doubt. CMA is cautious about one prior, not about everything before it.

# %% tags=["claims"]
determinacy = growth.set_index(["data", "size"])["determinacy"]
quoted("2,876", determinacy["kr-vs-kp"].index[-1])
quoted("17%", 1 - determinacy["kr-vs-kp"].iloc[-1])
quoted("54%", determinacy["spambase", 10])
quoted("35%", determinacy["spambase", 50])

# %% [markdown]
# ## Advice
#
# - **One class for every row:** BMA. CMA's best guess is the same class.
# - **To pass the hardest rows to a person:** a threshold on BMA's probability. It is about as
#   accurate as CMA, and you set the workload.
# - **The best score under a known utility:** the set with the highest expected utility under BMA.
# - **A stated error rate:** conformal sets. No credal classifier promises one.
# - **To know whether an answer rests on an arbitrary prior:** CMA. It needs no rows set aside, and
#   [can say which features are to blame](13_explaining.py).
# - **Caution about rare values:** the naive credal classifier, once you have dropped identifiers
#   and empty classes. Both credal classifiers can also doubt
#   [why cells are missing](15_missing_data.py).
#
# CMA answers a question that the others do not ask: *would I decide otherwise under another prior?*
# Use it when that is your question. But a single class from CMA is no promise of being right. On
# yeast it is determinate on 99.9% of the rows, and right on 57.4% of those.
#
# All this rests on 31 small, classic data sets, with test rows drawn like the training rows. To
# repeat it, run `credalnb reproduce threshold sets epsilon size`.

# %% tags=["claims"]
yeast = matches.set_index("data").loc["yeast"]
quoted("99.9%", yeast["determinacy"])
quoted("57.4%", yeast["accuracy_cma"])

# %% [markdown]
# ## Exercises

# %% [markdown] kind="by hand" difficulty=1
# ### Four answers
#
# The true class of four rows is $a$. A classifier answers $\{a\}$, $\{a, b\}$, $\{b, c\}$ and
# $\{a, b, c\}$. What is its mean $u_{65}$?

# %% tags=["answer"]
answer = ...
check("when_to_use.utility", answer)

# %% [markdown] tags=["hint"]
# Find $z$ for each row, then its utility, and only then take the mean.

# %% [markdown] tags=["solution"]
# The four values of $z$ are 1, 1/2, 0 and 1/3, and their utilities 1, 0.65, 0 and 7/15.

# %% tags=["solution"]
answer = (1 + 0.65 + 0 + 7 / 15) / 4
check("when_to_use.utility", answer)

# %% [markdown] kind="code" difficulty=1
# ### The threshold's score
#
# Write the accuracy of a rule that answers the `n` rows of highest `confidence`. The list `right`
# says whether each row's guess is right. There are no ties.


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

# %% [markdown] kind="proof" difficulty=2
# ### One class or two?
#
# The two likeliest classes have probabilities $p_1 \ge p_2$, and a right pair earns $u < 1$. Show
# that the single class has a higher expected utility than the pair exactly when $p_1 / p_2$ exceeds
# a bound that depends on $u$ alone. Give the bound.

# %%
u = sympy.Symbol("u", positive=True)

# %% tags=["answer"]
bound = ...
check("when_to_use.break_even", bound)

# %% [markdown] tags=["hint"]
# The pair is right with probability $p_1 + p_2$.

# %% [markdown] tags=["solution"]
# The single class earns $p_1$ on average, and the pair $u\,(p_1 + p_2)$. The first is greater when
# $(1 - u)\,p_1 > u\,p_2$, and we may divide by $1 - u > 0$. With only two classes, $p_2 = 1 - p_1$,
# and this is the threshold $p_1 > u$.

# %% tags=["solution"]
bound = u / (1 - u)
check("when_to_use.break_even", bound)

# %% [markdown] kind="find the bug" difficulty=2
# ### A broken promise
#
# `scores` holds the probability of the true class for each calibration row, with no ties. This
# cutoff works well with thousands of them, but with ten its sets cover too seldom. Mend it, and
# keep the cutoff as high as the promise allows. You may assume that one of the scores is low
# enough.


# %% tags=["answer"]
def cutoff(scores, coverage):
    return sorted(scores, reverse=True)[ceil(len(scores) * coverage) - 1]


check("when_to_use.conformal", cutoff)

# %% [markdown] tags=["hint"]
# The $n$ scores cut the line into pieces, and a new score is equally likely to fall in each. What
# is the chance that it lies above the $k$-th highest?

# %% [markdown] tags=["solution"]
# There are $n + 1$ pieces, and $k$ of them lie above the $k$-th highest score. So the coverage is
# $k / (n + 1)$, not $k / n$, and we need the least $k$ that makes it large enough.


# %% tags=["solution"]
def cutoff(scores, coverage):
    return sorted(scores, reverse=True)[ceil((len(scores) + 1) * coverage) - 1]


check("when_to_use.conformal", cutoff)
