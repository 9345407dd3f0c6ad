# %% [markdown]
# # 11c. Zero counts and contamination
#
# The naive credal classifier can see hundreds of rows and still refuse to choose. Often a single
# count of zero is the cause. Why does one zero matter so much, and what can we do about it?
#
# !!! goals "After this chapter you can"
#     - say why one zero count, or one class with no rows, makes the answer indeterminate;
#     - narrow the set of priors by contamination, and say what that gains and costs;
#     - tell doubt about the estimates from doubt about the graph.

# %%
import warnings

import numpy as np
import pandas as pd

from credalnb import CMAClassifier, NaiveCredalClassifier, load_dataset
from credalnb.course import figure, quoted, source, subplots, table
from credalnb.exact import cma, count, learn, naive_credal
from credalnb.examples import EMAILS
from credalnb.experiments.margins import margin_over_data_sets
from credalnb.experiments.reproduction import stored
from credalnb.plots.style import GREEN, ORANGE

# %% [markdown]
# ## One zero is enough
#
# Take a hundred copies of our six e-mails, and note a third feature: the language. All of them are
# in English. Add one more spam e-mail, in French. Now a new e-mail in French arrives. It is signed
# and makes no offer, so it looks just like ham.

# %%
inbox = [(offer, signed, "English", label) for offer, signed, label in EMAILS * 100]
inbox += [("yes", "no", "French", "spam")]
letter = ("no", "yes", "French")
table(
    [
        ("naive credal", naive_credal.predict_set(count(inbox), letter)),
        ("CMA", cma.predict_set(learn(inbox), letter, 0.1)),
    ],
    ["classifier", "answer"],
)

# %% [markdown]
# Why does the naive credal classifier keep both classes? Look at the ratio $R(x)$ of
# [chapter 11](11_naive_credal.py), for class $a$ against class $b$. Its numerator has the factor
# $n_i(a)$: the number of rows of class $a$ in which feature $i$ has the instance's state. If that
# count is 0 for just one feature, the whole product is 0. Then $a$ dominates no class, whatever the
# other features say.
#
# No ham e-mail is in French, so ham cannot dominate. No spam e-mail is signed, so spam
# cannot dominate either. More rows do not help for as long as the zeros stay. CMA's estimate that a
# ham e-mail is in French is small, but above 0. So the other two features can decide.
#
# A column of names can be the extreme case, because a new row has a name that no training row has.
# What happens depends on whether that name is a *known state* of the feature.
#
# - A pandas `Categorical` column **declares** its states, and so does the header of an ARFF file. A
#   declared name is a known state, with a count of zero in every class. So no class dominates any
#   other.
# - A column of plain strings declares nothing. A name that was not in the training rows is then
#   treated as a missing cell. It is skipped, and does no harm.
#
# Here we give each wine of the wine data its own name. We train on half of the rows, and measure
# the **determinacy** on the other half: the share of rows that get a single class.


# %%
def determinacy(model, X, y, train, test):
    sets = model.fit(X.iloc[train], y.iloc[train]).predict_set(X.iloc[test])
    return float(np.mean(sets.sum(axis=1) == 1))


wines, grower = load_dataset("wine")
names = [f"wine {i}" for i in range(len(wines))]
halves = slice(0, None, 2), slice(1, None, 2)
tables = {
    "no names": wines,
    "names as strings": wines.assign(name=names),
    "names declared": wines.assign(name=pd.Categorical(names)),
}
with warnings.catch_warnings(action="ignore"):  # the package warns that it skips the new names
    named = {k: determinacy(NaiveCredalClassifier(), X, grower, *halves) for k, X in tables.items()}
table(named.items(), ["", "determinacy"], digits=2)

# %% tags=["claims"]
assert named["no names"] == named["names as strings"] > 0.8 and named["names declared"] == 0

# %% [markdown]
# ## A class with no rows
#
# An **empty class** is one that we declare, but that has no training rows. All its counts are zero,
# so it dominates no class. It is also very hard to dominate, because its only rows are imaginary,
# and they may be exact copies of the instance. With many features, no real class fits the instance
# that well. Exercise 11c.2 proves this.
#
# The digits data are images of handwritten digits, with one feature for each of 64 pixels. We
# measure the determinacy in the same way. Then we declare a class *blot* that never occurs, and
# measure again.

# %%
pixels, digit = load_dataset("digits")
models = {"naive credal": NaiveCredalClassifier, "CMA": CMAClassifier}


shares = {name: [] for name in models}
for name, Model in models.items():
    for more in ([], ["blot"]):
        model = Model(classes=more, categorical_features="from_dtype")  # cut every pixel by MDL
        shares[name].append(determinacy(model, pixels, digit, *halves))
table([(name, *shares[name]) for name in models], ["", "ten digits", "and an empty class"], 2)

# %% [markdown]
# The naive credal classifier now never gives a single class. That is honest, since we have no idea
# what a blot looks like. But it is also useless. So do not declare a class that you do not need.

# %% tags=["claims"]
assert naive_credal.predict_set(count(inbox), letter) == ["ham", "spam"]
assert cma.predict_set(learn(inbox), letter, 0.1) == ["ham"]
quoted("64", pixels.shape[1])
assert shares["naive credal"][0] > 0.5 and shares["naive credal"][1] == 0

# %% [markdown]
# ## Contamination
#
# The trouble comes from extreme priors, which give a state almost none of the imaginary rows. We
# can remove those priors from the set. Choose a number $e$ from 0 up to, but not including, 1. It
# is called the **contamination**. (It is not Euler's number, nor CMA's $\varepsilon$.) Split the
# $s$ imaginary rows into two parts:
#
# - $e s$ rows are *fixed*. They are shared evenly, as in naive Bayes.
# - The other $(1 - e) s$ rows are *free*. They may go anywhere, as before.
#
# The fixed rows act like real rows, so we simply add them to the counts. With $C$ classes, each
# class gets $e s / C$ of them. If feature $i$ has $r_i$ states, each state gets $e s / (C r_i)$ in
# each class. No count is zero any more. Then we run the test of chapter 11 on the new counts, with
# $(1 - e) s$ in place of $s$.

# %%
source(naive_credal.contaminate)

# %% [markdown]
# At $e = 0$ this is the plain naive credal classifier. As $e$ comes near 1, the set shrinks to one
# prior, and the classifier becomes naive Bayes. Here is the French e-mail again.

# %%
counts = count(inbox)
table(
    [
        (
            e,
            float(naive_credal.least_ratio(counts, letter, "ham", "spam", contamination=e)[0]),
            naive_credal.predict_set(counts, letter, contamination=e),
        )
        for e in (0, 0.001, 0.05, 0.5)
    ],
    ["$e$", "least ham/spam", "answer"],
    digits=3,
)

# %% [markdown]
# Even a small contamination gives the answer ham. For a table of your own, use
# `NaiveCredalClassifier(contamination=0.05)`.

# %% tags=["claims"]
assert naive_credal.predict_set(count(inbox), letter, contamination=0.05) == ["ham"]

# %% [markdown]
# Does it help on real data? Here are the means over the paper's 31 data sets, in 10 runs of 10-fold
# cross-validation. The score u65 ([chapter 10](10_when_to_use.py)) gives 1 to a right single class,
# 0.65 to a right set of two, and 0 to a wrong answer. For naive Bayes, it equals the accuracy.

# %% tags=["folded"]
means = stored("contamination").rows.groupby("contamination").mean(numeric_only=True)
shown = 100 * means[["determinacy", "accuracy_determinate", "u65"]]
rows = [(f"$e = {e:g}$", *scores) for e, *scores in shown.itertuples()]
rows.append(("naive Bayes", 100.0, *[100 * means["accuracy"].iloc[0]] * 2))
table(rows, ["", "single answers (%)", "right among them (%)", "u65 (%)"], digits=1)

# %% [markdown]
# Contamination is only a partial cure. A small $e$ changes little. With $e = 0.5$, the share of
# single answers rises from 73% to 81%, and u65 from 70.3% to 74.6%. The price is that the single
# answers are right less often.
#
# As $e$ comes near 1, the mean u65 reaches the 79.7% of naive Bayes. At $e = 0.99$ it is even a
# little higher, by 0.03 points. But the 95% margin of that difference is 0.08 points, and the
# classifier then gives a single answer on 99% of the rows. So no value of $e$ that we tried is
# clearly better than naive Bayes by this score.

# %% tags=["claims"]
quoted("31", stored("contamination").rows["data"].nunique())
quoted("73%", means.loc[0, "determinacy"])
quoted("81%", means.loc[0.5, "determinacy"])
quoted("70.3%", means.loc[0, "u65"])
quoted("74.6%", means.loc[0.5, "u65"])
quoted("79.7%", means["accuracy"].iloc[0])
study = stored("contamination").rows
gains = (100 * (study["u65"] - study["accuracy"])).groupby(study["contamination"])
gain, margin = gains.mean(), gains.apply(margin_over_data_sets)
assert gain.idxmax() == 0.99 and (gain < margin).all()
quoted("0.03", gain[0.99])
quoted("0.08", margin[0.99])
quoted("99%", means.loc[0.99, "determinacy"])
assert means.loc[0.5, "accuracy_determinate"] < means.loc[0, "accuracy_determinate"]

# %% [markdown]
# ## Two kinds of doubt
#
# Both classifiers express epistemic uncertainty: doubt that more rows can remove. But they doubt
# different things.
#
# | | naive credal | CMA |
# |---|---|---|
# | is unsure of | the estimates | the graph |
# | holds fixed | the graph, with every link | the even sharing of imaginary rows |
# | is more cautious with | a greater $s$, or a smaller $e$ | a smaller $\varepsilon$ |
# | keeps several classes when | a count is small | a link that matters is in doubt |
# | compares two classes by | a search over $x$ | one endpoint for each feature |
#
# Neither classifier is always the more cautious one. Here they are on the wine data, with their
# default parameters.

# %% tags=["folded"]
sizes = [10, 20, 30, 40, 60, 80, 120]
generator = np.random.default_rng(0)
orders = [generator.permutation(len(wines)) for _ in range(8)]
fig, ax = subplots(height=2.9)
curves = {}
for name, colour, dashes in [("naive credal", ORANGE, "-"), ("CMA", GREEN, "--")]:
    model = models[name](classes=list(grower.cat.categories))
    curves[name] = [
        np.mean([determinacy(model, wines, grower, order[:n], order[120:]) for order in orders])
        for n in sizes
    ]
    ax.plot(sizes, curves[name], dashes, color=colour, marker="o", markersize=4, label=name)
ax.set(xlabel="training rows", ylabel="share of determinate answers", xlim=(0, 125), ylim=(0, 1.03))
ax.legend(loc="lower right")
figure(
    fig,
    alt="The share of determinate answers against the number of training rows. Both curves rise. "
    "CMA starts below the naive credal classifier, and soon overtakes it.",
    caption="Each point is the mean over eight random training sets, scored on rows held out.",
)

# %% [markdown]
# The [next chapter](12_active_learning.py) uses this doubt to choose which rows to label.
# [Chapter 15](15_missing_data.py) adds a third kind of doubt: why is a cell missing?

# %% tags=["claims"]
assert curves["CMA"][0] < curves["naive credal"][0] < curves["naive credal"][-1] < curves["CMA"][-1]

# %% [markdown]
# ## Exercises

# %%
from fractions import Fraction

from credalnb.course import check

# %% [markdown] kind="by hand" difficulty=2
# ### Signed spam, with contamination
#
# There are two classes, and *signed* has two states. Neither of the two spam e-mails is signed.
# Take $s = 1$ and $e = 1/2$. Between which two numbers is the estimate that a spam e-mail is
# signed?

# %% tags=["answer"]
lower, upper = ..., ...
check("naive_credal.contaminated", [lower, upper])

# %% [markdown] tags=["hint"]
# First add the fixed rows to the count of spam, and to the count of signed spam. Then give all the
# free rows to spam: once unsigned, and once signed.

# %% [markdown] tags=["solution"]
# Half a row is fixed. Spam gets 1/4 of a row from it, and signed spam gets 1/8. The free half row
# then goes to unsigned spam for the lower end, and to signed spam for the upper end.

# %% tags=["solution"]
signed, spam, free = Fraction(1, 8), 2 + Fraction(1, 4), Fraction(1, 2)
lower, upper = signed / (spam + free), (signed + free) / (spam + free)
check("naive_credal.contaminated", [lower, upper])

# %% [markdown] kind="proof" difficulty=2
# ### The class that will not leave
#
# Class $b$ has no rows. Class $a$ has $n$ rows, with no missing cells. The instance has $N$
# features, and each of its states occurs in a share $\theta < 1$ of the rows of $a$. There is no
# contamination. Prove that $a$ does not dominate $b$ once $N$ is large enough. For the key step,
# give the limit of $R(x)$ as $x \to s$.

# %% tags=["answer"]
import sympy

n, s, theta, N = sympy.symbols("n s theta N", positive=True)
limit = ...
check("naive_credal.unseen_class", limit)

# %% [markdown] tags=["hint"]
# All the counts of $b$ are 0, and $n_i(a) = n\theta$. What becomes of $(m_i(b) + x)/(n_i(b) + x)$?

# %% [markdown] tags=["solution"]
# The factor of the classes tends to $n/s$. In each feature's factor, the part of $b$ is $x/x = 1$,
# and the part of $a$ tends to $\theta$. So the limit is $n\theta^N/s$.
#
# The infimum is at most this limit, so dominance needs $n\theta^N > s$. The left side tells us how
# many of the rows of $a$ should be exact copies of the instance, according to naive Bayes. It tends
# to 0 as $N$ grows. It is at most $s$ as soon as $N \ge \log(n/s) / \log(1/\theta)$.

# %% tags=["solution"]
import sympy

n, s, theta, N = sympy.symbols("n s theta N", positive=True)
limit = n * theta**N / s
check("naive_credal.unseen_class", limit)

# %% [markdown]
# ## Further reading
#
# Berger (1994), *An overview of robust Bayesian analysis*, surveys ways to choose a set of priors.
# Corani and Zaffalon (2008), *Learning reliable classifiers from small or incomplete data sets*,
# extends the naive credal classifier to missing cells. The details are in the
# [citations](../reference/citations.md).
