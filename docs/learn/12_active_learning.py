# %% [markdown]
# # 12. Active learning
#
# A row's **label** is its class. Rows are cheap, but each label costs an expert's time. If you can
# afford only one more label, which row should get it? Letting the classifier choose is called
# **active learning**. A credal classifier can say where it is in doubt, so it seems well suited to
# the task.
#
# !!! goals "After this chapter you can"
#     - score a row by uncertainty, by credal uncertainty, or by the width of its intervals;
#     - say which of these scores measures epistemic uncertainty;
#     - name two cases in which credal uncertainty cannot rank the rows well.

# %%
import numpy as np

from credalnb import NaiveBayesClassifier, NaiveCredalClassifier, load_dataset
from credalnb.active import query, score_pool, scores
from credalnb.course import quoted, source, table

# %% [markdown]
# ## Six patients are waiting
#
# An optician has examined 18 of the 24 patients in the contact-lenses data. The other six have no
# label yet. The rows with no label are called the **pool**. Here are the probabilities that naive
# Bayes gives them.

# %%
X, y = load_dataset("contact-lenses")
waiting = [3, 5, 8, 14, 17, 23]
pool, X_seen, y_seen = X.loc[waiting], X.drop(waiting), y.drop(waiting)

bayes = NaiveBayesClassifier().fit(X_seen, y_seen)
classes, posterior = list(bayes.classes_), bayes.predict_proba(pool)
table(zip(waiting, *posterior.T, strict=True), ["patient", *classes], digits=2)

# %% [markdown]
# A **strategy** gives each row of the pool a score. We ask for the label of the row with the
# highest score. That request is a **query**. Then we learn from the label, and score the remaining
# rows again.
#
# ## Uncertainty
#
# The simplest strategy is called **uncertainty**. It picks the row whose most probable class is
# least probable. Write $P(c \mid x)$ for the probability of class $c$ for the row $x$. Then
#
# $$\text{score} = -\max_c P(c \mid x).$$
#
# Among our six, it picks patient 23.
#
# Antonucci, Corani and Gabaglio (2012) gave this a credal form, **credal uncertainty**. Recall that
# $D[a, b]$ is the logarithm of the least ratio of class $a$ to class $b$, here under the naive
# credal classifier ([chapter 11](11_naive_credal.py)). The greater $D[a, b]$, the more clearly $a$
# dominates $b$. For each row, we find the greatest $D[a, b]$ over all pairs of classes. It tells us
# how strong that row's strongest dominance is. We pick the row in which it is weakest:
#
# $$\text{score} = -\max_{a \ne b} \, \exp D[a, b].$$
#
# The package leaves out the exponential. That ranks the rows in the same order.

# %%
source(scores.credal_uncertainty)

# %% tags=["claims"]
quoted("18", len(y_seen))
quoted("24", len(y))
assert waiting[scores.uncertainty(posterior).argmax()] == 23

# %% [markdown]
# ## Which kind of uncertainty?
#
# There are two reasons to be unsure of a row's class. **Aleatoric uncertainty** is chance: rows
# that look the same have different classes. **Epistemic uncertainty** is lack of knowledge: we have
# seen too few such rows. A new label can only reduce the second kind. So we would like to query
# rows whose uncertainty is epistemic.
#
# You might expect credal uncertainty to do that. It does not. Take a table with two classes and one
# feature. Its state *common* has occurred 5,000 times in each class. Its state *rare* has occurred
# three times in the first class, and once in the second. One row of each state is in the pool. In
# the code, `log_dominance` gives $D$, and `predict_proba_bounds` gives the lower and upper
# probabilities.

# %%
cells = [["common"]] * 10_000 + [["rare"]] * 4
seen = ["first", "second"] * 5_000 + ["first"] * 3 + ["second"]
two = [["common"], ["rare"]]

model = NaiveCredalClassifier().fit(cells, seen)
lower, upper = model.predict_proba_bounds(two)
credal = scores.credal_uncertainty(model.log_dominance(two))
table(
    zip(["common", "rare"], lower[:, 0], upper[:, 0], credal, strict=True),
    ["state", "lower P(first)", "upper P(first)", "credal uncertainty"],
    digits=5,
)

# %% [markdown]
# Credal uncertainty gives the higher score to *common*. But we already know that its probability
# is between 0.49995 and 0.50005. Another label would teach us nothing. The probability for *rare*
# could be anywhere from 0.6 to 0.8, and one more label would narrow that.
#
# Credal uncertainty asks whether the *decision* is in doubt. A decision is in doubt even when we
# know for sure that the probability is one half. To ask whether the *probability* is in doubt, use
# the width of its interval. The strategy **credal width** picks the row with the widest interval
# for any class:
#
# $$\text{score} = \max_c \, \bigl(\text{upper}(c) - \text{lower}(c)\bigr).$$

# %%
source(scores.credal_width)

# %%
table(
    zip(["common", "rare"], scores.credal_width(lower, upper), strict=True), ["state", "width"], 4
)

# %% [markdown]
# Now *rare* comes first. This does not prove that width is the better strategy. A label for *rare*
# improves a probability. But the answer for *rare* was already *first*, so the label may change no
# answer.
#
# `score_pool` computes any strategy's scores from a table in which some labels are missing. Here
# are the six patients again.

# %%
labels = y.mask(y.index.isin(waiting))
names = ["uncertainty", "credal-uncertainty", "credal-width"]
columns = [score_pool(X, labels, name)[waiting] for name in names]
table(zip(waiting, *columns, strict=True), ["patient", *names], digits=2)

# %% tags=["claims"]
quoted("0.49995", lower[0, 0])
quoted("0.50005", upper[0, 0])
quoted("0.6", lower[1, 0])
quoted("0.8", upper[1, 0])
assert credal[0] > credal[1] and scores.credal_width(lower, upper).argmax() == 1
assert model.predict_set(two).tolist() == [[True, True], [True, False]]

# %% [markdown]
# ## Two weak spots
#
# **The easiest pair.** With three classes or more, credal uncertainty looks at the two classes that
# are easiest to tell apart. So a row can be undecided between two classes and still get a low
# score. That happens when a third class is very improbable, because the other two then dominate it
# clearly. To see this, take a credal set with only one prior, so that $D$ is a plain log ratio.

# %%
rows = {"0.4995, 0.4995, 0.001": [0.4995, 0.4995, 0.001], "0.8, 0.1, 0.1": [0.8, 0.1, 0.1]}
logs = np.log(list(rows.values()))
D = logs[:, :, None] - logs[:, None, :]
plain, credal = scores.uncertainty(np.exp(logs)), scores.credal_uncertainty(D)
table(zip(rows, plain, credal, strict=True), ["probabilities", *names[:2]], digits=2)

# %% [markdown]
# Plain uncertainty picks the first row, as we would. Credal uncertainty picks the second.
#
# **Ties.** Suppose that no labelled row of class $a$ has the instance's state of some feature $i$.
# Then the count $n_i(a)$ of [chapter 11](11_naive_credal.py) is 0. So the ratio $R(x)$ is 0, and
# $D[a, b] = -\infty$ for every other class $b$. With many classes and few labels, nearly every row
# has such a zero count in every class. Then all these rows get the same score. Here are the 1,797
# images of digits, with more and more of their labels.

# %%
pixels, digit = load_dataset("digits")
shuffled = np.random.default_rng(0).permutation(len(digit))
chosen = {n: query(pixels, digit.where(shuffled < n), 1) for n in (30, 100, 300, 1000)}
table([(n, chosen[n].tied_share) for n in chosen], ["labels", "share of the pool that ties"], 2)

# %% [markdown]
# Naive Bayes, with its single prior, can still tell most of these rows apart. So `query` orders
# tied rows by the uncertainty of naive Bayes. Only rows that tie there too are ordered by chance.
#
# ## Does it help?
#
# We tested these strategies on 21 data sets. On average, each one learns a little faster than
# picking rows at random. But the credal strategies were not clearly better than plain uncertainty.
#
# Two optional chapters follow. [Chapter 12b](12b_committees.py) adds two more strategies, and
# [chapter 12c](12c_learning_curves.py) describes that test. [Chapter 13](13_explaining.py) asks why
# a credal classifier gives the answer that it does.

# %% tags=["claims"]
from credalnb.experiments.margins import margin_over_data_sets
from credalnb.experiments.reproduction import stored

study = stored("learning_curves").rows
quoted("21", study["data"].nunique())
for _, results in study.query("strategy in @names and model != 'cma'").groupby("strategy"):
    assert results["gain"].mean() > margin_over_data_sets(results["gain"])
    assert results["lead"].mean() <= margin_over_data_sets(results["lead"])
assert plain[0] > plain[1] and credal[0] < credal[1]
quoted("1,797", len(digit))
assert chosen[30].tied_share > 0.95 and chosen[30].tied_share > chosen[1000].tied_share
assert chosen[30].n_by_chance < 10

# %% [markdown]
# ## Exercises

# %%
from credalnb.course import check

# %% [markdown] kind="by hand" difficulty=1
# ### How many labels?
#
# A state has occurred in $n$ labelled rows, and $k$ of them are spam. The imprecise Dirichlet model
# puts the probability of spam between $k/(n + s)$ and $(k + s)/(n + s)$. With $s = 2$, what is the
# smallest $n$ for which this interval is at most 0.05 wide?

# %% tags=["answer"]
answer = ...
check("active_learning.rows_for_a_width", answer)

# %% [markdown] tags=["hint"]
# Subtract the lower end from the upper end. What happens to $k$?

# %% [markdown] tags=["solution"]
# The width is $s/(n + s)$. It depends on how many rows we have seen, and not on their classes. That
# is why it measures epistemic uncertainty alone. It is at most 0.05 when $n + 2 \ge 40$.

# %% tags=["solution"]
answer = 40 - 2
check("active_learning.rows_for_a_width", answer)

# %% [markdown] kind="code" difficulty=2
# ### The hardest rival
#
# Write a score that looks at the hardest pair of classes, and not at the easiest. For each class
# $a$, find its *smallest* $D[a, b]$ against another class $b$. Take the greatest of these numbers,
# and change its sign. `D` is one matrix: a numpy array with a row and a column for each class. Do
# not call `credalnb.active`. When is your score negative?


# %% tags=["answer"]
def hardest_rival(D):
    return ...


check("active_learning.hardest_rival", hardest_rival)

# %% [markdown] tags=["hint"]
# It is a maximum over $a$ of a minimum over $b$. Leave out the diagonal.

# %% [markdown] tags=["solution"]
# The score is negative exactly when one class dominates all the others. So every indeterminate row
# comes before every determinate one. With two classes, it is the same as credal uncertainty. It
# does not remove the ties.


# %% tags=["solution"]
def hardest_rival(D):
    return -max(min(D[a, b] for b in range(len(D)) if b != a) for a in range(len(D)))


check("active_learning.hardest_rival", hardest_rival)

# %% [markdown]
# ## Further reading
#
# Settles (2009), *Active learning literature survey*, covers the strategies that use a single
# prior. Nguyen, Destercke and Hüllermeier (2019), *Epistemic uncertainty sampling*, query by
# epistemic uncertainty alone. The details are in the [citations](../reference/citations.md).
