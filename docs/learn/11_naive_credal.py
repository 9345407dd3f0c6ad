# %% [markdown]
# # 11. The naive credal classifier
#
# CMA doubts which features matter, but it trusts its estimates: it shares the imaginary rows out
# evenly and never asks why. Yet with two spam e-mails in hand, that sharing is much of what we
# "know" about spam. What if we trust the graph, and doubt the estimates?
#
# !!! goals "After this chapter you can"
#     - turn a count into an interval with the imprecise Dirichlet model;
#     - test dominance over all its priors by a search in one variable;
#     - say why one zero count, or one unseen class, makes the answer indeterminate;
#     - tell doubt about parameters from doubt about models.

# %%
from fractions import Fraction

import numpy as np

from credalnb import CMAClassifier, NaiveCredalClassifier, load_dataset, proofs
from credalnb.course import check, figure, quoted, source, subplots, table
from credalnb.exact import cma, count, learn, naive_credal
from credalnb.examples import EMAILS
from credalnb.plots.style import GREEN, GREY, ORANGE

# %% [markdown]
# ## Every way to place the imaginary rows
#
# In [chapter 1](01_one_prior.py) we added $s$ imaginary rows and gave each state an equal share.
# Any one sharing is called a *Dirichlet prior*. The **imprecise Dirichlet model** allows *every*
# sharing. If state $k$ occurs in $n_k$ of $n$ rows, it may get none of the imaginary rows or all of
# them, so
#
# $$\frac{n_k}{n + s} < \theta_k < \frac{n_k + s}{n + s}.$$
#
# Neither of our two spam e-mails is signed. With $s = 1$, the chance that spam is signed lies
# between 0 and 1/3. With no rows at all it would lie between 0 and 1, which is just what we know.
#
# The **naive credal classifier** (Zaffalon 2002) is naive Bayes, with every feature linked, under
# all these priors at once. It decides as CMA does ([chapter 5](05_credal_sets.py)): class $a$
# dominates class $b$ if $P(a)/P(b)$ stays above 1 over the whole set, and the answer is the classes
# that no other dominates.
#
# ## The worst prior
#
# Suppose that you want $a$ to lose to $b$, and may invent $s$ rows. A row of a third class is
# wasted. A row of class $b$ helps most if it looks just like the instance, and a row of class $a$
# if it looks nothing like it. Only one choice is left: how much to give to each. Give $x$ to $b$
# (in this chapter $x$ is that number, and not the instance), and the ratio is
#
# $$
# \begin{aligned}
# R(x) = {} & \frac{n(a) + s - x}{n(b) + x} \\
# & \times \prod_i \frac{n_i(a)}{m_i(a) + s - x} \cdot \frac{m_i(b) + x}{n_i(b) + x}.
# \end{aligned}
# $$
#
# Here $n(c)$ counts the rows of class $c$, $m_i(c)$ those among them in which feature $i$ is
# observed, and $n_i(c)$ those in which it has the instance's state. The product skips the
# instance's missing cells, and features with only one state. The least ratio is the **infimum** of
# $R$ over $0 < x < s$: the lowest value that it reaches or comes ever closer to. As before,
# $D[a, b]$ is its logarithm. (`non_mar`, in the source and in the proof below, can wait for
# [chapter 15](15_missing_data.py).)

# %%
source(naive_credal.ratio)

# %%
counts, network = count(EMAILS), learn(EMAILS)
mails = [("no", "no"), ("no", "yes"), ("yes", "no"), ("yes", "yes")]
table(
    [
        (
            ", ".join(mail),
            naive_credal.least_ratio(counts, mail, "ham", "spam")[0],
            naive_credal.least_ratio(counts, mail, "spam", "ham")[0],
            naive_credal.predict_set(counts, mail),
            cma.predict_set(network, mail, 0.1),
        )
        for mail in mails
    ],
    ["offer, signed", "least ham/spam", "least spam/ham", "naive credal", "CMA"],
)

# %% [markdown]
# The two classifiers part on the unsigned offer. If both features do matter, spam wins by at least
# 5/3 wherever the imaginary row goes. CMA, here with $\varepsilon = 0.1$, is not sure that they
# matter.

# %% tags=["claims"]
quoted("5/3", naive_credal.least_ratio(counts, ("yes", "no"), "spam", "ham")[0])
quoted("1/3", (counts.tables[1]["spam"]["yes"] + 1) / (counts.classes["spam"] + 1))
assert [
    mail
    for mail in mails
    if naive_credal.predict_set(counts, mail) != cma.predict_set(network, mail, 0.1)
] == [("yes", "no")]

# %% [markdown]
# ## Finding the lowest point
#
# In CMA each feature has its own prior, and the minimum is at an end of its interval. Here all the
# factors share one $x$, and the minimum can lie inside. Take the 24 patients of the contact-lenses
# data, and ask whether one of them should get soft lenses rather than none.

# %%
X, y = load_dataset("contact-lenses")
lenses = count(X.assign(lenses=y).to_numpy())
patient = ("young", "myope", "no", "normal")  # age, prescription, astigmatism, tear production
R = naive_credal.ratio(lenses, patient, "soft", "none")

# %% tags=["folded"]
grid = np.linspace(0, 1, 201)
ratios = np.array([float(R(x)) for x in grid])
fig, ax = subplots(height=2.8)
ax.plot(grid, ratios, color=ORANGE)
ax.plot(grid[ratios.argmin()], ratios.min(), "o", color=ORANGE)
ax.axhline(ratios.min(), color=GREY, linestyle="--", linewidth=1)
ax.set(xlabel="$x$, the share of the imaginary row that goes to “none”", ylabel="$R(x)$")
figure(
    fig,
    alt="The ratio of soft to none against x. It falls from the left end to a lowest point at "
    "about two thirds, and then rises again.",
    caption="The worst prior splits its imaginary row between the two classes.",
)

# %% [markdown]
# The least ratio is 2.52, so the class *soft* dominates the class *none*. The curve never has two
# dips, because $\log R$ is **convex**: its slope only ever grows. The package proves that about its
# own `ratio`:

# %%
proofs.naive_credal_log_is_convex()

# %% [markdown]
# So the sign of the slope says on which side the minimum lies, and halving the interval finds it.
# The minimum may be irrational, but a convex curve lies above its tangents. Each step therefore
# traps it between two fractions, and the search can stop as soon as 1 is outside them.

# %%
source(naive_credal.enclosures)

# %% tags=["claims"]
quoted("2.52", naive_credal.least_ratio(lenses, patient, "soft", "none")[0])
quoted("24", len(X))
assert 0.6 < grid[ratios.argmin()] < 0.73

# %% [markdown]
# ## One zero is enough
#
# Look at the numerator $n_i(a)$. If class $a$ has never shown the instance's state of *one*
# feature, some priors make that state as good as impossible in $a$. The infimum is then 0, whatever
# the other features say, and $a$ dominates nothing.
#
# More rows do not help for as long as the zero stays. Take our six e-mails a hundred times over,
# and note a third feature, the language. All are in English but for one more spam, in French. Now
# an e-mail in French arrives that is signed and makes no offer.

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
# Ham has never been French, and spam has never been signed, so neither class can dominate. CMA
# gives the language a small, precise probability, and lets the other two features decide. A column
# of names or serial numbers is the extreme case: every new row has a zero in every class.
#
# ## So is one unseen class
#
# An empty class, one with no rows, has only zeros, so it dominates nothing. It is also very hard to
# dominate, because its one imaginary row may be a copy of the instance. To beat it, a real class
# must *expect* more than $s$ such copies among its own rows (exercise 11.3), and with many features
# none does.
#
# The digits data have 64 features. Here is the share of determinate answers on half the rows, after
# training on the other half, before and after we declare a class that never occurs.

# %%
pixels, digit = load_dataset("digits")
models = {"naive credal": NaiveCredalClassifier, "CMA": CMAClassifier}


def determinacy(model, X, y, train, test):
    sets = model.fit(X.iloc[train], y.iloc[train]).predict_set(X.iloc[test])
    return float(np.mean(sets.sum(axis=1) == 1))


halves = slice(0, None, 2), slice(1, None, 2)
shares = {
    name: [determinacy(Model(classes=more), pixels, digit, *halves) for more in ([], ["blot"])]
    for name, Model in models.items()
}
table([(name, *shares[name]) for name in models], ["", "ten digits", "and an unseen class"], 2)

# %% [markdown]
# That is honest: we have no idea what a blot looks like. But it makes the classifier useless, so do
# not declare a class that you do not need.

# %% tags=["claims"]
assert naive_credal.predict_set(count(inbox), letter) == ["ham", "spam"]
assert cma.predict_set(learn(inbox), letter, 0.1) == ["ham"]
quoted("64", pixels.shape[1])
assert shares["naive credal"][0] > 0.5 and shares["naive credal"][1] == 0

# %% [markdown]
# ## Two kinds of doubt
#
# | | naive credal | CMA |
# |---|---|---|
# | is unsure of | the parameters | the model |
# | holds fixed | the graph, with every link | the even sharing of imaginary rows |
# | is more cautious with | a greater $s$ | a smaller $\varepsilon$ |
# | hesitates when | a count for this row is small | the answer rests on a link in doubt |
# | takes, for a pair of classes | a search over $x$ | one endpoint for each feature |
#
# Both doubts fade as rows come in, and neither classifier is always the more cautious. Here they
# are on the wine data, with their default parameters.

# %% tags=["folded"]
wines, grower = load_dataset("wine")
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
# The [next chapter](12_active_learning.py) puts this doubt to work, to choose which rows to label.
# [Chapter 15](15_missing_data.py) adds a third kind, about why a cell is missing.

# %% tags=["claims"]
assert curves["CMA"][0] < curves["naive credal"][0] < curves["naive credal"][-1] < curves["CMA"][-1]

# %% [markdown]
# ## Exercises

# %% [markdown] kind="by hand" difficulty=1
# ### An interval for offers
#
# One of the four ham e-mails makes an offer. With $s = 2$, between which two numbers does the
# imprecise Dirichlet model put the probability that ham makes an offer?

# %% tags=["answer"]
lower, upper = ..., ...
check("naive_credal.interval", [lower, upper])

# %% [markdown] tags=["hint"]
# Let neither imaginary row make an offer, and then both.

# %% [markdown] tags=["solution"]
# There are six rows in all, real and imaginary. At least one makes an offer, and at most three.

# %% tags=["solution"]
lower, upper = Fraction(1, 4 + 2), Fraction(1 + 2, 4 + 2)
check("naive_credal.interval", [lower, upper])

# %% [markdown] kind="by hand" difficulty=2
# ### A stronger prior
#
# Take the unsigned offer and the six e-mails, with $a$ = spam, $b$ = ham and $s = 2$. Compute
# $R(1)$. Both spam e-mails are unsigned offers. Of the four ham e-mails, one makes an offer and two
# are unsigned. Can you tell from your number whether spam still dominates ham?

# %% tags=["answer"]
answer = ...
check("naive_credal.by_hand", answer)

# %% [markdown] tags=["hint"]
# Each class gets one imaginary row, so spam has 3 rows and ham has 5. Ham's new row is an unsigned
# offer, and spam's is the opposite.

# %% [markdown] tags=["solution"]
# The ratio is above 1, but one prior proves nothing: dominance needs all of them. At $x = 2$ the
# ratio is exactly 1, and a little before that it is lower still. With $s = 2$ the answer is both
# classes.

# %% tags=["solution"]
answer = Fraction(3, 5) * Fraction(2, 3) * Fraction(5, 2) * Fraction(2, 3) * Fraction(5, 3)
check("naive_credal.by_hand", answer)

# %% tags=["solution", "claims"]
assert naive_credal.ratio(counts, ("yes", "no"), "spam", "ham", 2)(Fraction(2)) == 1 < answer
assert naive_credal.least_ratio(counts, ("yes", "no"), "spam", "ham", 2)[1] < 1
assert naive_credal.predict_set(counts, ("yes", "no"), 2) == ["ham", "spam"]

# %% [markdown] kind="proof" difficulty=2
# ### The class that will not leave
#
# Class $b$ has no rows. Class $a$ has $n$ rows with no missing cells, and each of the instance's
# $N$ states occurs in a share $\theta < 1$ of them. Prove that $a$ does not dominate $b$ once $N$
# is large enough. For the key step, give the limit of $R(x)$ as $x \to s$.

# %% tags=["answer"]
import sympy

n, s, theta, N = sympy.symbols("n s theta N", positive=True)
limit = ...
check("naive_credal.unseen_class", limit)

# %% [markdown] tags=["hint"]
# All of $b$'s counts are 0, and $n_i(a) = n\theta$. What becomes of $(m_i(b) + x)/(n_i(b) + x)$?

# %% [markdown] tags=["solution"]
# The class factor tends to $n/s$. In each feature's factor, $b$'s part is $x/x = 1$ and $a$'s tends
# to $\theta$. The infimum is no greater than this limit, so dominance needs $n\theta^N > s$. The
# left side is the number of copies of the instance that naive Bayes expects in class $a$. It tends
# to 0 as $N$ grows, and is at most $s$ as soon as $N \ge \log(n/s) / \log(1/\theta)$.

# %% tags=["solution"]
import sympy

n, s, theta, N = sympy.symbols("n s theta N", positive=True)
limit = n * theta**N / s
check("naive_credal.unseen_class", limit)

# %% [markdown] kind="find the bug" difficulty=3
# ### Too cautious
#
# This function should return the infimum of $R$ on the contact-lenses data, with $s = 1$. Its
# answers are never too high, but often too low. Mend it, without calling `least_ratio`; 0.1% is
# close enough.


# %% tags=["answer"]
def least(patient, a, b):
    ratio = lenses.classes[a] / (lenses.classes[b] + 1)
    for n_a, m_a, n_b, m_b in naive_credal.evidence(lenses, patient, a, b):
        ratio *= n_a / (m_a + 1) * (m_b + 1) / (n_b + 1)
    return ratio


check("naive_credal.one_x", least)

# %% [markdown] tags=["hint"]
# Which value of $x$ does each fraction use? Write $R(x)$, and try many values in $(0, 1]$.

# %% [markdown] tags=["solution"]
# It gave the imaginary row to $a$ in one fraction and to $b$ in the next. No single prior does
# that. Bounding each factor on its own is a different, more cautious classifier.


# %% tags=["solution"]
def least(patient, a, b):
    x = np.linspace(0, 1, 1001)[1:]
    ratio = (lenses.classes[a] + 1 - x) / (lenses.classes[b] + x)
    for n_a, m_a, n_b, m_b in naive_credal.evidence(lenses, patient, a, b):
        ratio *= n_a / (m_a + 1 - x) * (m_b + x) / (n_b + x)
    return ratio.min()


check("naive_credal.one_x", least)
