# %% [markdown]
# # 10. When to use which
#
# CMA is not the only way to answer with a set of classes. Which way should you use? To decide, we
# must measure what a set is worth. This chapter defines such a measure, builds two rivals to CMA,
# and compares them all. It ends with advice, and with the code for each choice.
#
# !!! goals "After this chapter you can"
#     - measure a set of classes by its utility;
#     - make the set of highest expected utility, and a conformal set;
#     - prove one promise that CMA can make and a threshold cannot;
#     - choose a classifier for your problem, and run it.

# %%
import numpy as np

from credalnb import BMAClassifier, CMAClassifier, NaiveCredalClassifier, proofs
from credalnb.course import figure, quoted, source, table
from credalnb.data import load_dataset
from credalnb.examples import EMAILS
from credalnb.experiments import margins, metrics
from credalnb.experiments.reproduction import epsilon, rivals, sets, stored, threshold
from credalnb.plots import abstention
from credalnb.vectorized.utility import best_sets, u65_utility

# %% [markdown]
# ## What is a set worth?
#
# We cannot just count the sets that hold the true class. A classifier that always returned every
# class would get full marks. A larger set must earn less.
#
# The simplest rule pays $1/k$ for a set of $k$ classes that holds the true class, and 0 for a set
# that does not. Call this payment $z$. Its mean over the rows is the **discounted accuracy**.
#
# Now think of two doctors who cannot tell whether a patient is sick or healthy. The first says so,
# and answers {sick, healthy}. She earns $z = 1/2$. The second tosses a coin and names one class. He
# earns 1 or 0, which is also 1/2 on average. But most of us would prefer the first doctor, because
# she tells us when to get a second opinion.
#
# A **utility** expresses that preference: it pays more than $z$ for a set of several classes. Two
# utilities are in common use:
#
# $$u_{65} = 1.6z - 0.6z^2, \qquad u_{80} = 2.2z - 1.2z^2.$$
#
# Both pay 1 for a single class that is right, and 0 for a set that misses. For a right set of two
# classes, $u_{65}$ pays 0.65 and $u_{80}$ pays 0.80. So $u_{80}$ is for those who value caution
# more. If a classifier always gives one class, both equal its accuracy.
#
# ## The set of highest expected utility
#
# Our first rival to CMA trusts BMA's probabilities, and picks the set that should earn most.
#
# Say that three classes have the probabilities 0.5, 0.4 and 0.1. The first class alone is right
# with probability 0.5, and then earns 1. Its **expected utility** is 0.5. The first two classes
# hold the truth with probability 0.9, and then earn 0.65. Their expected utility is
# $0.9 \times 0.65 = 0.585$.

# %%
p = np.array([0.5, 0.4, 0.1])
table(
    [(k, p[:k].sum(), u65_utility(1 / k), p[:k].sum() * u65_utility(1 / k)) for k in (1, 2, 3)],
    ["classes in the set", "chance that it is right", "$u_{65}$ if right", "expected $u_{65}$"],
)

# %% [markdown]
# The set of two wins. We did not need to try any other set. All sets of $k$ classes earn the same
# when they are right, so the best of them holds the $k$ most probable classes. We call the winner
# the **best-u65 set**.

# %% tags=["claims"]
quoted("0.585", 0.9 * u65_utility(1 / 2))
assert best_sets(p[None], u65_utility).tolist() == [[True, True, False]]

# %% [markdown]
# ## Conformal sets
#
# Our second rival does not trust BMA's probabilities. It tests them first. You choose a
# **coverage**, such as 80%: the share of the sets that should hold the true class.
#
# We keep some labelled rows out of training. They are the **calibration rows**. BMA learns from the
# other rows. Then each calibration row gets a **score**: the probability that BMA gives to that
# row's true class. Here are nine scores, from the highest to the lowest.

# %%
scores = np.array([0.98, 0.95, 0.91, 0.84, 0.77, 0.60, 0.52, 0.31, 0.08])

# %% [markdown]
# A new row has a score too. We do not know it, since we do not know the row's class. But suppose
# that the new row comes from the same source as the other nine. Then, among all ten scores, its own
# is equally likely to be the highest, the second highest, and so on down to the tenth.
#
# So with probability 8/10, the new score is among the highest eight. In that case, at most seven of
# our nine scores are above it. So the new score is at least as high as our eighth score, which is
# 0.31. We call 0.31 the **cutoff**. The **conformal set** of a new row holds every class whose
# probability is at least the cutoff. It holds the true class whenever the new score reaches the
# cutoff, and that happens 80% of the time.
#
# In general, with $n$ calibration rows, the $j$-th highest score gives a coverage of $j/(n + 1)$.
# We take the smallest $j$ that gives the coverage that we want.

# %%
source(rivals.conformal_cutoff)

# %% tags=["claims"]
quoted("0.31", rivals.conformal_cutoff(scores, 0.8))

# %% [markdown]
# The argument never assumed that BMA's probabilities are good. A poor model also reaches the
# coverage, but it needs larger sets to do so. The coverage is an average over all rows, and it can
# be much lower for the rows of one rare class.
#
# This method is called **split-conformal prediction**. Our version always adds the most probable
# class, so that no set is empty. That can only raise the coverage.
#
# ## The comparison
#
# We run [chapter 9](09_reproduction.py)'s cross-validation on the 31 data sets. The conformal sets
# use a quarter of the training rows for calibration. We also include the **naive credal
# classifier**, which [chapter 11](11_naive_credal.py) explains. Like CMA, it has a set of priors.
# But its priors differ about the probabilities inside one network, and not about the links.
#
# In the figure below, each line is a **95% confidence interval**: it shows how much the mean could
# change with another choice of data sets. If the line crosses 0, we have not shown that the method
# differs from BMA.

# %% tags=["folded"]
answers = stored("sets").rows
means = 100 * answers.groupby("method", sort=False).mean(numeric_only=True)
shown = means[["determinacy", "coverage", "u65", "u80"]]
table(shown.itertuples(), ["mean of 31 data sets, in %", *shown], digits=1)

# %% tags=["folded"]
figure(
    abstention.utilities(answers),
    alt="Each method's gain in u65 and u80 over BMA's single class. The best-u65 set gains most, "
    "CMA and conformal sets gain on u80 only, and the naive credal classifier loses on both.",
    caption="Means over the 31 data sets, with 95% intervals. Further right is better.",
)

# %% [markdown]
# - **The best-u65 set has the highest mean on both utilities.**
# - **CMA** beats BMA's single class only if you value caution highly. Before rounding, its $u_{80}$
#   is 1.9 points higher than BMA's, and its $u_{65}$ is no higher. Among the values of
#   $\varepsilon$ that we tried, 0.1 is best for $u_{65}$. For $u_{80}$, the paper's $10^{-5}$ is
#   almost the best.
# - **Conformal sets** at 80% earn about the same as CMA. They also do what they promise: their
#   coverage is 80% or more on every data set. CMA promises no coverage, and on one data set only
#   57% of its sets hold the true class.
# - **The naive credal classifier** earns the same as BMA on a typical data set. But on a few data
#   sets it keeps too many classes, and does very badly. These have many classes, or classes with no
#   rows, or declared states that no training row has. The optional
#   [chapter 11c](11c_zero_counts.py) shows why.

# %% tags=["claims"]
u65, u80 = sets.gains(answers, "u65"), sets.gains(answers, "u80")
quoted("1.9", 100 * u80["CMA"].mean())
assert u65["CMA"].mean() < 0 < u65["CMA"].mean() + margins.margin_over_data_sets(u65["CMA"])
for gain in (u65, u80):
    difference = gain["conformal 80%"] - gain["CMA"]
    assert abs(difference.mean()) < min(0.005, margins.margin_over_data_sets(difference))
    assert gain.mean().idxmax() == "BMA's best-u65 set"
    assert abs(gain["naive credal"].median()) < 0.001
least = answers.groupby("method")["coverage"].min()
assert least["conformal 80%"] >= 0.8
quoted("57%", least["CMA"])
worst = ["zoo", "audiology", "c-14-heart-disease", "anneal", "autos", "soybean"]
assert list(u65["naive credal"].nsmallest(6).index) == worst
by_epsilon = epsilon.means(stored("epsilon").rows)
assert by_epsilon["u65"].idxmax() == 0.1
assert by_epsilon["u80"].max() - by_epsilon.loc[1e-5, "u80"] < 0.001

# %% [markdown]
# ## A promise that a threshold cannot make
#
# A still simpler rival is a **threshold**: give BMA's class if its probability is high enough, and
# otherwise give no answer. Let the threshold answer as many rows as CMA does. Then the two are
# about equally accurate on the rows that they answer: 83.9% for the threshold and 84.3% for CMA, on
# the 21 data sets where CMA is indeterminate often enough to compare. (The optional
# [chapter 9c](09c_threshold.py) has the details.) So what can a credal set do that a threshold
# cannot?
#
# Suppose that a colleague distrusts some of your features, and drops those columns. Will she get
# your answer? A high probability does not promise that. We learn from 100 copies of the six
# e-mails, and ask for BMA's probabilities for a signed offer. Then we drop the feature *signed*,
# and ask again.

# %%
emails = np.array(EMAILS * 100)  # the columns are offer, signed and the class
both = BMAClassifier().fit(emails[:, :2], emails[:, 2]).predict_proba([["yes", "yes"]])
offer_only = BMAClassifier().fit(emails[:, :1], emails[:, 2]).predict_proba([["yes"]])
table([("offer, signed", *both[0]), ("offer", *offer_only[0])], ["features", "P(ham)", "P(spam)"])

# %% [markdown]
# With both features, ham has a probability above 0.99. Without one of them, the answer is spam.
# More copies would bring the first probability as close to 1 as we like, so no threshold below 1
# can prevent this.
#
# CMA can prevent it, if we let each link prior be anything in $[0, 1]$. **Then a single answer
# stays the same, whichever features we drop.** The proof has three steps.
#
# 1. A feature with the link prior 0 has the factor $f(0) = 1$ ([chapter 6](06_closed_form.py)). So
#    dropping a feature has the same effect as setting its link prior to 0.
# 2. Our box now includes the link prior 0. So whatever priors the colleague chooses for her
#    features, some prior in our box gives the same probabilities.
# 3. A single answer is more probable than every other class under *all* the priors in the box. So
#    it is still the most probable class when features are dropped.
#
# Here is the same result, checked on the package's code.

# %%
proofs.single_answer_survives_dropping_features()

# %% [markdown]
# The promise has a high price. We may drop *all* the features, and then only the class frequencies
# are left. So only the most frequent class can ever be a single answer, however many rows we have.
# That is why [chapter 5](05_credal_sets.py) kept $\varepsilon$ above 0.
#
# We measured the price on the 31 data sets. We say that an answer *survives* if BMA gives it on
# every subset of the features. The threshold is set to answer as many rows as CMA does with link
# priors in $[0, 1]$.

# %% tags=["folded"]
dropped = stored("dropping").rows
rules = 100 * dropped.groupby("rule", sort=False).mean(numeric_only=True)
table(
    rules[["answered", "survives"]].itertuples(),
    ["mean, in %", "rows with a single answer", "answers that survive"],
    digits=1,
)

# %% [markdown]
# With link priors in $[0, 1]$, every single answer survives. With the paper's $\varepsilon$, only
# 29% survive, and with the threshold 51%. But the determinacy falls from 80% to 15%, and on 11 data
# sets no row gets a single answer. Nor does the promise bring accuracy. On the other data sets,
# 90.4% of the single answers are right, against 92.6% of the threshold's answers.

# %% tags=["claims"]
contested = threshold.contested(stored("threshold").rows)
quoted("21", len(contested))
quoted("83.9%", contested["accuracy_threshold"].mean())
quoted("84.3%", contested["accuracy_cma"].mean())
assert both[0, 0] > 0.99 and offer_only[0, 1] > 0.5
widest, shares = "CMA, link priors in [0, 1]", rules / 100
assert shares.loc[widest, "survives"] == 1
quoted("29%", shares.loc["CMA", "survives"])
quoted("51%", shares.loc["threshold", "survives"])
quoted("80%", shares.loc["CMA", "answered"])
quoted("15%", shares.loc[widest, "answered"])
quoted("11", sum(dropped.query("rule == @widest")["answered"] == 0))
quoted("90.4%", shares.loc[widest, "right"])
quoted("92.6%", shares.loc["threshold", "right"])

# %% [markdown]
# ## Advice
#
# The right method depends on what you need. We show each on the wine data, with four of its
# columns. Half the rows are for training and half for testing.

# %%
X, y = load_dataset("wine")
X = X[["alcohol", "malic_acid", "magnesium", "proanthocyanins"]]
order = np.random.default_rng(0).permutation(len(y))
train, test = order[:89], order[89:]
X_train, y_train, X_test = X.iloc[train], y.iloc[train], X.iloc[test]

# %% [markdown]
# **If you need one class for every row, use BMA.** CMA's best guess is the same class.

# %%
bma = BMAClassifier().fit(X_train, y_train)
guesses = bma.predict(X_test)

# %% [markdown]
# **To pass the hardest rows to a person, use a threshold on BMA's probability.** It is about as
# accurate as CMA, and you decide how many rows the person gets.

# %%
confidence = bma.predict_proba(X_test).max(axis=1)
hardest = np.argsort(confidence)[:10]  # the positions of ten rows to check by hand

# %% [markdown]
# **If you know your utility, use the set of highest expected utility.**

# %%
best = BMAClassifier(utility="u65").fit(X_train, y_train).predict_set(X_test)  # or "u80"

# %% [markdown]
# **If you must promise an error rate, use conformal sets.** No credal classifier promises one. The
# library MAPIE [can also make them](../use/scikit_learn.md#sets-from-one-prior)
# from our classifiers. The code here uses the logarithms of the scores, which are in the same
# order.

# %%
model = BMAClassifier().fit(X_train[30:], y_train[30:])  # the first 30 rows are for calibration
is_true_class = y_train[:30].to_numpy()[:, None] == model.classes_
calibration = model.predict_log_proba(X_train[:30])[is_true_class]
conformal = rivals.conformal_sets(model.predict_log_proba(X_test), calibration, coverage=0.9)

# %% [markdown]
# **To know whether an answer depends on the prior, use a credal classifier.** It needs no
# calibration rows, and it [can say which features cause the doubt](13_explaining.py). CMA doubts
# which features matter. The naive credal classifier doubts what was learnt from rare states. Both
# can also doubt [why cells are missing](15_missing_data.py).

# %%
cma = CMAClassifier().fit(X_train, y_train).predict_set(X_test)
naive_credal = NaiveCredalClassifier().fit(X_train, y_train).predict_set(X_test)

# %% [markdown]
# **If a single answer must survive dropping features, use link priors in $[0, 1]$.** Expect few
# single answers, or none. The parameter `link_bounds` gives each feature its interval.

# %%
from_0_to_1 = dict.fromkeys(X.columns, (0, 1))
surviving = CMAClassifier(link_bounds=from_0_to_1).fit(X_train, y_train).predict_set(X_test)

# %% [markdown]
# Each of these sets is an array with one row for each wine and one column for each class. So the
# same functions measure them all. One small test like this cannot rank the methods. To compare them
# on your own table, with intervals, use [`credalnb evaluate`](../use/your_table.md).

# %%
methods = {"best-u65": best, "conformal 90%": conformal, "CMA": cma, "naive credal": naive_credal}
methods["CMA, link priors in [0, 1]"] = surviving
truth, classes = y.iloc[test], bma.classes_
table(
    [
        (name, metrics.determinacy(truth, given, classes), metrics.u65(truth, given, classes))
        for name, given in methods.items()
    ],
    ["method", "determinacy", "$u_{65}$"],
    digits=2,
)

# %% [markdown]
# CMA answers a question that its rivals do not ask: *would I decide otherwise under another prior?*
# Use it when that is your question. But a single class from CMA is no promise of being right. On
# the yeast data, CMA is determinate on 99.9% of the rows, and right on only 57.4% of those. All the
# priors agree there, but the features say too little about the class.
#
# All this advice comes from 31 small data sets, with test rows drawn like the training rows. It
# also treats all mistakes as equally bad. If they are not, give the classifier your costs, as in
# [chapter 16](16_decision.py). To repeat this chapter's studies, run `credalnb reproduce sets
# dropping`.

# %% tags=["claims"]
yeast = stored("table1").rows.set_index("data").loc["yeast"]
quoted("99.9%", yeast["determinacy"])
quoted("57.4%", yeast["accuracy_determinate"])

# %% [markdown]
# ## Exercises

# %%
from math import ceil

from credalnb.course import check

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

# %% [markdown] kind="find the bug" difficulty=2
# ### A broken promise
#
# `scores` holds the score of each calibration row, with no ties. This cutoff works well with
# thousands of scores, but with ten its coverage is too low. Correct it, and keep the cutoff as high
# as the promise allows. You may assume that one of the scores is low enough. Do not call the
# package.


# %% tags=["answer"]
def cutoff(scores, coverage):
    return sorted(scores, reverse=True)[ceil(len(scores) * coverage) - 1]


check("when_to_use.conformal", cutoff)

# %% [markdown] tags=["hint"]
# The $n$ scores cut the line into pieces, and a new score is equally likely to fall in each. What
# is the chance that it lies above the $j$-th highest?

# %% [markdown] tags=["solution"]
# There are $n + 1$ pieces, and $j$ of them lie above the $j$-th highest score. So the coverage is
# $j / (n + 1)$, not $j / n$, and we need the least $j$ that makes it large enough.


# %% tags=["solution"]
def cutoff(scores, coverage):
    return sorted(scores, reverse=True)[ceil((len(scores) + 1) * coverage) - 1]


check("when_to_use.conformal", cutoff)

# %% [markdown] kind="by hand" difficulty=3
# ### An unlucky calibration
#
# You calibrate once, on 19 rows, for a coverage of 90%. Then you use that cutoff for years. The
# 90% is an average over all the calibration rows that you might have drawn. With the rows that you
# did draw, your long-run coverage may be higher or lower.
#
# What is the probability that it is below 80%? Assume that the rows are independent, that scores
# never tie, and that a set holds only the classes that reach the cutoff.

# %% tags=["answer"]
answer = ...
check("when_to_use.unlucky_calibration", answer)

# %% [markdown] tags=["hint"]
# Let $q$ be the number that 20% of all possible scores lie below. Where must your cutoff be,
# compared with $q$? What does that say about how many of your 19 scores are below $q$?

# %% [markdown] tags=["solution"]
# We need $j/20 \ge 0.9$, so the cutoff is the 18th highest score, which is the second lowest.
#
# Let $q$ be the number that 20% of all possible scores lie below. The long-run coverage is the
# share of all scores that reach the cutoff. It is below 80% exactly when the cutoff is above $q$.
# And the second lowest score is above $q$ exactly when at most one of the 19 scores is below $q$.
#
# Each score is below $q$ with probability 0.2, whatever the model. So the number of such scores is
# binomial, and the probability of none or one is $0.8^{19} + 19 \times 0.2 \times 0.8^{18}$. About
# one user in twelve is this unlucky. More calibration rows make it rarer.

# %% tags=["solution"]
answer = 0.8**19 + 19 * 0.2 * 0.8**18
check("when_to_use.unlucky_calibration", answer)

# %% tags=["solution", "claims"]
cutoffs = [rivals.conformal_cutoff(u, 0.9) for u in np.random.default_rng(0).random((20_000, 19))]
assert abs(np.mean(np.array(cutoffs) > 0.2) - answer) < 0.005 and round(1 / answer) == 12

# %% [markdown] kind="proof" difficulty=2
# ### One class or two?
#
# The two most probable classes have the probabilities $p_1 \ge p_2$. A right set of two classes
# earns $u < 1$. Show that the single class has a higher expected utility than the set of two
# exactly when $p_1 / p_2$ is above a bound that depends on $u$ alone. Give the bound.

# %%
import sympy

u = sympy.Symbol("u", positive=True)

# %% tags=["answer"]
bound = ...
check("when_to_use.break_even", bound)

# %% [markdown] tags=["hint"]
# The set of two is right with probability $p_1 + p_2$.

# %% [markdown] tags=["solution"]
# The single class earns $p_1$ on average, and the set of two earns $u\,(p_1 + p_2)$. The first is
# greater when $(1 - u)\,p_1 > u\,p_2$, and we may divide by $1 - u > 0$. If there are only two
# classes, then $p_2 = 1 - p_1$, and the rule becomes a threshold: answer one class if $p_1 > u$.

# %% tags=["solution"]
bound = u / (1 - u)
check("when_to_use.break_even", bound)

# %% [markdown]
# ## Further reading
#
# The two utilities are from Zaffalon, Corani and Mauá (2012), *Evaluating credal classifiers by
# utility-discounted predictive accuracy*. For conformal sets, start with Angelopoulos and Bates
# (2021), *A gentle introduction to conformal prediction and distribution-free uncertainty
# quantification*. The [citations](../reference/citations.md) have the details.
