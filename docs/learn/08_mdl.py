# %% [markdown]
# # 8. Cutting numbers into bins
#
# Everything so far counts how often a state occurs. But the length of an e-mail is a number, and
# hardly any two are the same. To count, we must divide the lengths into intervals, called **bins**.
# Each bin is then one state, and the border between two bins is a **cut**. Where should the cuts
# go, and how many should there be? The paper lets the data decide both, by a rule of Fayyad and
# Irani (1993).
#
# !!! goals "After this chapter you can"
#     - find a column's best cut, and test whether it is worth making;
#     - say what becomes of a column that gets no cut;
#     - explain why the cuts must never see the rows that you test on.

# %%
from itertools import pairwise

import numpy as np
from sklearn.model_selection import cross_val_score

from credalnb import CMAClassifier, MDLDiscretizer, load_dataset
from credalnb.course import figure, quoted, source, subplots, table
from credalnb.examples import EMAILS
from credalnb.plots.style import BLUE, GREEN, GREY, INK, ORANGE
from credalnb.vectorized.mdl import bin_codes, cut_points, gain_and_cost

# %% [markdown]
# ## The best cut
#
# We count the words of our six e-mails, and sort them by length.

# %%
words = np.array([35, 80, 120, 200, 20, 50], dtype=float)
labels = np.array([row[-1] == "spam" for row in EMAILS], dtype=int)  # ham is 0, spam is 1
table([(int(words[i]), EMAILS[i][-1]) for i in np.argsort(words)], ["words", "class"])

# %% [markdown]
# Spam seems to be short. After a good cut, the rows on each side are mostly of one class.
# **Entropy** measures how mixed the classes are. If class $c$ has the share $q_c$ of the rows, the
# entropy is
#
# $$H = -\sum_c q_c \log_2 q_c.$$
#
# Suppose that you must send a friend the class of every row. Then $H$ is the number of bits per row
# that the shortest message needs. It is 0 if there is only one class, 1 for two equally frequent
# classes, and 0.918 for our four ham and two spam.
#
# A cut puts $n_L$ of the $n$ rows on its left and $n_R$ on its right. The two sides have entropies
# of their own, $H_L$ and $H_R$. The **gain** is the number of bits per row that the cut saves:
#
# $$\text{gain} = H - \frac{n_L H_L + n_R H_R}{n}.$$
#
# The candidates are the midpoints between neighbouring values. We try all five.


# %%
def candidates(values, labels):
    """Each midpoint, with the class counts on its left and on its right."""
    for below, above in pairwise(np.unique(values)):
        sides = labels[values <= below], labels[values >= above]
        yield (below + above) / 2, *(np.bincount(s, minlength=labels.max() + 1) for s in sides)


table(
    [
        (f"{cut:g}", *left, *right, gain_and_cost(left, right)[0])
        for cut, left, right in candidates(words, labels)
    ],
    ["cut", "ham left", "spam left", "ham right", "spam right", "gain"],
)

# %% [markdown]
# The best is at 65 words, and it gains 0.459 bits per row. (Of equally good cuts, we take the
# lowest.)
#
# ## Does it pay?
#
# Even in a column of pure noise *some* cut is the best, and it gains something. If we made every
# cut that gains something, we would go on until each bin held one class. The bins would then fit
# our six e-mails perfectly, but say little about a new one.
#
# So think of the friend again, who knows the lengths and wants the classes. A cut shortens your
# message by $n \cdot \text{gain}$ bits, but now you must describe the cut as well. **Minimum
# description length** (MDL) accepts it only if the whole message gets shorter:
#
# $$
# \begin{aligned}
# \text{gain} &> \frac{\log_2(n - 1) + \Delta}{n}, \\
# \Delta &= \log_2(3^C - 2) - C H + C_L H_L + C_R H_R.
# \end{aligned}
# $$
#
# We call the right side the cut's **cost**, and say that a cut *pays* if its gain is above its
# cost. The cost has two parts.
#
# - There are $n - 1$ gaps between the rows. It takes $\log_2(n - 1)$ bits to say which gap holds
#   the cut.
# - $\Delta$ pays for describing the classes of two sides in place of one. Here $C$ counts the
#   classes that occur in these rows, and $C_L$ and $C_R$ count those on each side. Each class is on
#   the left, on the right or on both, and neither side may be empty. That makes $3^C - 2$
#   possibilities. The other three terms are for the code book, which tells the friend which bits
#   stand for which class. Without the cut we send one code book, of about $C H$ bits. With the cut,
#   we send one for each side.
#
# The source writes $k$ for $C$, and turns natural logarithms into bits at the end.

# %%
source(gain_and_cost)

# %% [markdown]
# Here is the cut at 65 words on our six e-mails, and on several copies of them.

# %%
left, right = np.array([1, 2]), np.array([3, 0])  # ham and spam on each side
rows = []
for copies in (1, 2, 3, 11):
    found = cut_points(np.tile(words, copies), np.tile(labels, copies))
    listed = ", ".join(f"{cut:g}" for cut in found) or "none"
    rows.append((6 * copies, *gain_and_cost(copies * left, copies * right), listed))
table(rows, ["e-mails", "gain", "cost", "accepted cuts"])

# %% [markdown]
# The gain stays the same, but the cost is shared among more rows. Six e-mails cannot pay for a cut,
# and 18 can. Like the Bayes factor of [chapter 2](02_naive_networks.py), the rule accepts a more
# complex model only if the data support it.

# %% tags=["claims"]
quoted("0.918", gain_and_cost(np.array([4, 0]), np.array([0, 2]))[0])
gains = {cut: gain_and_cost(*sides)[0] for cut, *sides in candidates(words, labels)}
assert len(gains) == 5
quoted("65", max(gains, key=gains.get))
quoted("0.459", gains[65])
assert [row[-1] for row in rows] == ["none", "none", "65", "27.5, 42.5, 65"]

# %% [markdown]
# ## Cut again
#
# With 66 e-mails, the table above shows three cuts. Once a cut is accepted, each side is treated as
# a column of its own, and so on until no cut pays. Here is an example: the petal lengths of 150
# iris flowers, of three species.

# %% tags=["folded"]
X, y = load_dataset("iris")
petals, species = X["petal length (cm)"].to_numpy(), y.cat.codes.to_numpy()
fig, (flowers, *rounds) = subplots(4, 1, height=5.6)
jitter = np.random.default_rng(0).uniform(-0.3, 0.3, len(y))
for c, colour in enumerate([BLUE, ORANGE, GREEN]):
    flowers.scatter(petals[species == c], c + jitter[species == c], s=8, color=colour)
flowers.set_yticks(range(3), y.cat.categories)

start, verdicts = 0, []
for ax in rounds:
    tried = list(candidates(petals[petals > start], species[petals > start]))
    places, gain, cost = np.array([(at, *gain_and_cost(*sides)) for at, *sides in tried]).T
    start, pays = places[gain.argmax()], gain.max() > cost[gain.argmax()]
    ax.plot(places, gain, color=INK, label="gain")
    ax.plot(places, cost, color=GREY, linestyle="--", label="cost")
    ax.plot(start, gain.max(), "o" if pays else "x", color=INK)
    verdicts.append(f"{start:.2f} {'pays' if pays else 'does not pay'}")
    ax.set_title(f"{sum(tried[0][1] + tried[0][2])} flowers: {verdicts[-1]}", loc="left")
    ax.set(ylabel="bits per row", ylim=(-0.05, 1.05), xlim=flowers.get_xlim())
    if pays:
        flowers.axvline(start, color=INK, linewidth=1)
rounds[-1].legend(loc="upper left")
rounds[-1].set_xlabel("petal length (cm)")
figure(
    fig,
    alt="The petal lengths of three species of iris, above three plots of gain and cost against "
    "the place of the cut. In the first two the best gain is far above its cost. In the third it "
    "falls just short.",
    caption="Each round looks to the right of the last cut. On the left no further cut pays.",
)

# %% [markdown]
# The first cut, at 2.45, separates one species from the rest. The second, at 4.75, nearly separates
# the other two. A third cut would not pay. In the source, `intervals` holds the parts still to be
# tried. `boundaries` saves time: it skips the gap between two neighbouring values if all the rows
# with those values have the same class. The best cut is never there.

# %%
source(cut_points)

# %% tags=["claims"]
first, second = cut_points(petals, species)
quoted("2.45", first)
quoted("4.75", second)
assert verdicts[:2] == ["2.45 pays", "4.75 pays"] and "does not" in verdicts[2]

# %% [markdown]
# You rarely call `cut_points` yourself. Every classifier in the package cuts its numeric columns
# when you fit it, and `MDLDiscretizer` does that step alone. Here `X` holds the measurements of the
# irises, and `y` their species. We add a column of noise.

# %%
X["noise"] = np.random.default_rng(0).random(len(X))
discretizer = MDLDiscretizer().fit(X, y)
dict(zip(X.columns, (cuts.round(2).tolist() for cuts in discretizer.cut_points_), strict=True))

# %% [markdown]
# The noise gets no cut. So it has only one state, and that state has probability 1 in every class.
# Such a column has no effect on any answer. In this way, MDL also removes useless features. A value
# that equals a cut goes into the bin on its left. A missing value plays no part in choosing the
# cuts, and stays missing.
#
# !!! note "Numbers that are really categories"
#     A column of codes, such as 0, 1 and 2 for three colours, also looks like numbers. On few rows
#     MDL would often give it no cut, and the column would be lost. So by default the classifiers
#     give each value of such a column a bin of its own. [The how-to](../use/scikit_learn.md) has
#     the exact rule. To cut every numeric column by MDL, as the paper does, set
#     `categorical_features="from_dtype"`.

# %% tags=["claims"]
assert len(discretizer.cut_points_[-1]) == 0
with_noise, without = (CMAClassifier().fit(t, y).log_dominance(t) for t in (X, X.iloc[:, :-1]))
assert np.allclose(with_noise, without)
assert list(bin_codes(np.array([2.0, np.nan]), np.array([2.0]))) == [0, -1]

# %% [markdown]
# ## Cut on the training rows only
#
# To judge a classifier, we hide some rows, learn from the rest, and test on the hidden ones.
# **Cross-validation** does that for each part of the table in turn. It is tempting to cut the whole
# table first, once. But the cuts are chosen *by looking at the classes*, so the model would learn
# something about the classes of the hidden rows.
#
# That is called a **leak**. Does so small a leak matter? Take tables of 60 rows and 300 columns of
# pure noise, where nothing can do better than a coin.


# %%
def accuracies(seed):
    noise, coin = np.random.default_rng(seed).random((60, 300)), np.arange(60) % 2
    bins = MDLDiscretizer().fit_transform(noise, coin)  # wrong: it sees every row's class
    leaky = cross_val_score(CMAClassifier(categorical_features="all"), bins, coin, cv=3)
    honest = cross_val_score(CMAClassifier(), noise, coin, cv=3)  # cuts anew for each part
    return bins.any(axis=0).sum(), leaky.mean(), honest.mean()


trials = [accuracies(seed) for seed in range(6)]
table(trials, ["columns cut", "accuracy, cut first", "accuracy, cut inside"], digits=2)

# %% [markdown]
# Over these six tables, cutting first makes the classifier seem right 74% of the time, on noise.
# Cutting inside the cross-validation, on the training rows alone, gives an honest 52%. Among 300
# columns, a few get a cut by luck. If the cuts saw the hidden rows, those columns were chosen
# partly because they fit them. To prevent this leak, give the classifier your uncut numbers, or put
# `MDLDiscretizer` inside a [pipeline](../use/scikit_learn.md#search-and-pipelines).
#
# !!! note "CMA does not doubt the cuts"
#     The cuts are chosen once, and then treated as if they had come with the data. A column that
#     got a cut by luck looks linked. A column whose best cut almost paid is ignored. CMA's set
#     covers every prior over the *links*; it does not cover other ways to cut.
#
# We now have every part of the paper's method. [Chapter 9](09_reproduction.py) runs its
# experiments.

# %% tags=["claims"]
n_cut, leaky, honest = np.mean(trials, axis=0)
quoted("74%", leaky)
quoted("52%", honest)
assert 1 < n_cut < 10

# %% [markdown]
# ## Exercises

# %%
from itertools import pairwise

import numpy as np

from credalnb.course import check
from credalnb.vectorized.mdl import bin_codes, cut_points


def candidates(values, labels):
    """Each midpoint, with the class counts on its left and on its right."""
    for below, above in pairwise(np.unique(values)):
        sides = labels[values <= below], labels[values >= above]
        yield (below + above) / 2, *(np.bincount(s, minlength=labels.max() + 1) for s in sides)


# %% [markdown] kind="by hand" difficulty=1
# ### A seventh e-mail
#
# A ham e-mail of 60 words joins the six. What is the gain of a cut at 55 words, in bits per row?

# %% tags=["answer"]
answer = ...
check("mdl.gain", answer)

# %% [markdown] tags=["hint"]
# You need three entropies: of all seven e-mails, of the three on the left, and of the four on the
# right. One of them is 0, and the chapter has given you another.

# %% [markdown] tags=["solution"]
# The whole has five ham and two spam. The left has one ham and two spam, so its entropy is that of
# four and two. The right is all ham.

# %% tags=["solution"]
whole = -(5 / 7) * np.log2(5 / 7) - (2 / 7) * np.log2(2 / 7)
answer = whole - (3 * 0.918 + 4 * 0) / 7
check("mdl.gain", answer)

# %% [markdown] kind="proof" difficulty=2
# ### A perfect cut
#
# Half of $n$ rows are ham and half are spam, and one cut separates them perfectly. Show that MDL
# accepts it for every even $n$. As the key step, bring the test into the form $2^n > f(n)$, and
# give $f(n)$.

# %%
import sympy

n = sympy.Symbol("n", positive=True)

# %% tags=["answer"]
f = ...
check("mdl.perfect_cut", f)

# %% [markdown] tags=["hint"]
# Find $H$, $H_L$ and $H_R$, and from them the gain and $\Delta$. Multiply the test by $n$, and
# raise 2 to the power of each side.

# %% [markdown] tags=["solution"]
# Here $H = 1$ and $H_L = H_R = 0$, so the gain is 1 and $\Delta = \log_2 7 - 2$. The test becomes
# $n > \log_2(n - 1) + \log_2 7 - 2$, that is, $2^n > 7(n - 1)/4$. It holds at $n = 2$. Each further
# row doubles the left side and at most doubles the right, so it holds from there on.
#
# So MDL accepts a cut even with only two rows, one of each class. But any column with two different
# values separates two rows, even a column of pure noise. On very few rows, the rule does not
# protect us from luck.

# %% tags=["solution"]
f = 7 * (n - 1) / 4
check("mdl.perfect_cut", f)

# %% tags=["solution", "claims"]
assert list(cut_points(np.array([0.0, 1.0]), np.array([0, 1]))) == [0.5]

# %% [markdown] kind="code" difficulty=2
# ### No peeking
#
# `values` and `labels` are arrays for a whole table, and the boolean array `hidden` marks its test
# rows. Return the bins of the test rows, numbered from 0, as an honest experiment would find them.
# Use `cut_points(values, labels)` and `bin_codes(values, cuts)`.


# %% tags=["answer"]
def hidden_bins(values, labels, hidden):
    return ...


check("mdl.hidden_bins", hidden_bins)

# %% [markdown] tags=["hint"]
# `values[~hidden]` are the training values. Your function has no use for `labels[hidden]`.

# %% [markdown] tags=["solution"]
# Learn the cuts on the training rows, and apply them unchanged. A good test for any experiment:
# change the hidden labels, and see that no answer changes.


# %% tags=["solution"]
def hidden_bins(values, labels, hidden):
    return bin_codes(values[hidden], cut_points(values[~hidden], labels[~hidden]))


check("mdl.hidden_bins", hidden_bins)

# %% [markdown] kind="find the bug" difficulty=2
# ### Too hard to please
#
# This is the whole method, written again. It always finds the right place for a cut, yet it rejects
# some that it should accept, such as the one on 18 e-mails. Correct it, without calling
# `cut_points`.


# %% tags=["answer"]
def my_cuts(values, labels):
    def entropy(counts):
        shares = counts[counts > 0] / counts.sum()
        return -np.sum(shares * np.log(shares))

    def judge(cut, left, right):
        parts, n = [left + right, left, right], len(values)
        h, k = np.array([entropy(part) for part in parts]), np.count_nonzero(parts, axis=1)
        gain = h[0] - (left.sum() * h[1] + right.sum() * h[2]) / n
        delta = np.log2(3 ** k[0] - 2) - k[0] * h[0] + k[1] * h[1] + k[2] * h[2]
        return gain, (np.log2(n - 1) + delta) / n, cut

    judged = [judge(*candidate) for candidate in candidates(values, labels)]
    gain, cost, cut = max(judged, key=lambda j: round(j[0], 12), default=(0, 0, None))
    if gain <= cost:
        return []
    low = values <= cut
    return [*my_cuts(values[low], labels[low]), cut, *my_cuts(values[~low], labels[~low])]


check("mdl.all_cuts", my_cuts)

# %% [markdown] tags=["hint"]
# Test its parts on numbers that you know. What should the entropy of four ham and two spam be?

# %% [markdown] tags=["solution"]
# `entropy` uses natural logarithms, while the rest of the cost is in bits. (SciPy's function of
# that name does the same by default.) Every gain is multiplied by the same number, $\ln 2$. So the
# best cut stays the best, but it may no longer pay. If the classes are well separated, it still
# pays, so a test on such classes does not find the mistake.


# %% tags=["solution"]
def my_cuts(values, labels):
    def entropy(counts):
        shares = counts[counts > 0] / counts.sum()
        return -np.sum(shares * np.log2(shares))

    def judge(cut, left, right):
        parts, n = [left + right, left, right], len(values)
        h, k = np.array([entropy(part) for part in parts]), np.count_nonzero(parts, axis=1)
        gain = h[0] - (left.sum() * h[1] + right.sum() * h[2]) / n
        delta = np.log2(3 ** k[0] - 2) - k[0] * h[0] + k[1] * h[1] + k[2] * h[2]
        return gain, (np.log2(n - 1) + delta) / n, cut

    judged = [judge(*candidate) for candidate in candidates(values, labels)]
    gain, cost, cut = max(judged, key=lambda j: round(j[0], 12), default=(0, 0, None))
    if gain <= cost:
        return []
    low = values <= cut
    return [*my_cuts(values[low], labels[low]), cut, *my_cuts(values[~low], labels[~low])]


check("mdl.all_cuts", my_cuts)
