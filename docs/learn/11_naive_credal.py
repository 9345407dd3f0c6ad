# %% [markdown]
# # 11. The naive credal classifier
#
# CMA doubts which features are linked to the class. But it trusts its estimates: it shares the
# imaginary rows evenly among the states, and tries no other way. With only two spam e-mails, that
# choice decides much of what we believe about spam. What if we do the opposite? We keep every link,
# and we doubt the estimates.
#
# !!! goals "After this chapter you can"
#     - turn a count into an interval with the imprecise Dirichlet model;
#     - say which prior is worst for one class against another;
#     - write the ratio of two classes under that prior, as a function of one number.

# %%
from credalnb import proofs
from credalnb.course import quoted, source, table
from credalnb.exact import cma, count, learn, naive_credal
from credalnb.examples import EMAILS

# %% [markdown]
# ## Every way to place the imaginary rows
#
# How often is spam signed? Neither of our two spam e-mails is. Add one imaginary spam e-mail. If it
# is unsigned, the estimate is 0 of 3. If it is signed, the estimate is 1 of 3. An imaginary row may
# also be split between the states, so every estimate between 0 and 1/3 is possible.
#
# Each way to share $s$ imaginary rows among the states is one prior. Such a prior is called a
# **Dirichlet prior**. The **imprecise Dirichlet model** is the credal set of all these priors. Let
# a state $k$ occur in $n_k$ of $n$ rows, and write $\theta_k$ for its estimate. The state may get
# almost none of the imaginary rows, or almost all of them, so
#
# $$\frac{n_k}{n + s} < \theta_k < \frac{n_k + s}{n + s}.$$
#
# With no rows at all, the interval runs from 0 to 1, which says that we know nothing. It gets
# narrower with each new row.
#
# The **naive credal classifier** (Zaffalon 2002) is naive Bayes under all these priors at once.
# Every feature is linked. It decides as CMA does ([chapter 5](05_credal_sets.py)). For two classes
# $a$ and $b$, it finds the least ratio of $P(a)$ to $P(b)$ over the priors. Class $a$ dominates $b$
# if that least ratio is above 1. The answer is the set of classes that no other class dominates.
#
# ## The worst prior
#
# To test whether $a$ dominates $b$, we look for the prior that is worst for $a$. So suppose that
# you want $a$ to lose, and that you may invent $s$ rows. Which rows do you invent?
#
# - A row of a third class changes neither the counts of $a$ nor those of $b$. It is wasted.
# - A row of class $b$ helps you most if it is a copy of the instance. Then the instance looks more
#   typical of $b$.
# - A row of class $a$ helps you most if it differs from the instance in every feature. Then the
#   instance looks less typical of $a$.
#
# Only one choice is left: how many rows to give to each of the two classes. Give $x$ rows to $b$,
# and the other $s - x$ to $a$. In this chapter, $x$ is this number, and not the instance.
#
# We need three counts for each class $c$. The example is an unsigned offer, with the feature
# *offer* as $i$.
#
# | count | which training rows of class $c$ it counts | for spam | for ham |
# |---|---|--:|--:|
# | $n(c)$ | all | 2 | 4 |
# | $m_i(c)$ | those in which feature $i$ is not missing | 2 | 4 |
# | $n_i(c)$ | those in which feature $i$ has the instance's state | 2 | 1 |
#
# Now add your rows to these counts. The $x$ copies of the instance raise all three counts of $b$ by
# $x$. The $s - x$ rows of class $a$ raise $n(a)$ and $m_i(a)$ by $s - x$, but they leave $n_i(a)$
# as it is. In naive Bayes, the probability of class $c$ is proportional to $n(c)$ times one factor
# $n_i(c)/m_i(c)$ for each feature. So the ratio of the probability of $a$ to that of $b$ is
#
# $$
# \begin{aligned}
# R(x) = {} & \frac{n(a) + s - x}{n(b) + x} \\
# & \times \prod_i \frac{n_i(a)}{m_i(a) + s - x} \cdot \frac{m_i(b) + x}{n_i(b) + x}.
# \end{aligned}
# $$
#
# The product leaves out a feature that is missing in the instance, or that has only one state.
#
# Every prior in the set gives some imaginary rows to every class, so $0 < x < s$. The two ends are
# left out, and so $R$ may have no lowest value. The least ratio is therefore the **infimum** of
# $R(x)$: the lowest value that $R$ reaches or comes ever closer to. As for CMA, we write $D[a, b]$
# for its logarithm.
#
# !!! note "More probable under every prior is not quite enough"
#     Take $s = 2$, and an e-mail whose cells are both missing. For ham against spam,
#     $R(x) = (6 - x)/(2 + x)$. That is above 1 for every $x < 2$, so every prior prefers ham. But
#     $R$ comes ever closer to 1, so its infimum is exactly 1. We count that as a tie, and keep both
#     classes. The two tests differ only when the infimum is exactly 1. For CMA they never differ,
#     because its box includes its edges.
#
# In the source, `n_a` is $n_i(a)$ and `m_a` is $m_i(a)$. `Line(u, -1)` is the function $u - x$. You
# can ignore `non_mar` until [chapter 15](15_missing_data.py).

# %%
source(naive_credal.ratio)

# %% [markdown]
# We argued in words that these priors are the worst. The package also proves it, with symbols in
# place of the counts.

# %%
proofs.naive_credal_worst_prior()

# %% [markdown]
# Here are the least ratios for all four kinds of e-mail, with $s = 1$.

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
# The two classifiers disagree only on the unsigned offer. The naive credal classifier is sure that
# both features matter. Then spam is at least 5/3 times as probable as ham, wherever the imaginary
# row goes. CMA, here with $\varepsilon = 0.1$, is not sure that the features matter, and it keeps
# both classes.
#
# Two optional chapters follow. [Chapter 11b](11b_lowest_point.py) shows how the package finds the
# least ratio, and [chapter 11c](11c_zero_counts.py) shows when this classifier is too cautious.
# [Chapter 12](12_active_learning.py) uses it to choose which rows to label.

# %% tags=["claims"]
blank = (None, None)
R = naive_credal.ratio(counts, blank, "ham", "spam", 2)
assert all(R(x) == (6 - x) / (2 + x) for x in (0.5, 1.0, 1.5))
assert naive_credal.least_ratio(counts, blank, "ham", "spam", 2) == (1, 1)
assert naive_credal.predict_set(counts, blank, 2) == ["ham", "spam"]
quoted("5/3", naive_credal.least_ratio(counts, ("yes", "no"), "spam", "ham")[0])
quoted("1/3", (counts.tables[1]["spam"]["yes"] + 1) / (counts.classes["spam"] + 1))
assert next(naive_credal.evidence(counts, ("yes", "no"), "spam", "ham")) == (2, 2, 1, 4)
assert [
    mail
    for mail in mails
    if naive_credal.predict_set(counts, mail) != cma.predict_set(network, mail, 0.1)
] == [("yes", "no")]

# %% [markdown]
# ## Exercises

# %%
from fractions import Fraction

from credalnb.course import check

# %% [markdown] kind="by hand" difficulty=1
# ### An interval for offers
#
# One of the four ham e-mails makes an offer. Use the imprecise Dirichlet model with $s = 2$.
# Between which two numbers is the probability that a ham e-mail makes an offer?

# %% tags=["answer"]
lower, upper = ..., ...
check("naive_credal.interval", [lower, upper])

# %% [markdown] tags=["hint"]
# First let neither imaginary row make an offer. Then let both make one.

# %% [markdown] tags=["solution"]
# There are six rows in all, real and imaginary. At least one makes an offer, and at most three.

# %% tags=["solution"]
lower, upper = Fraction(1, 4 + 2), Fraction(1 + 2, 4 + 2)
check("naive_credal.interval", [lower, upper])

# %% [markdown] kind="by hand" difficulty=2
# ### A stronger prior
#
# The instance is an unsigned offer. Both spam e-mails are unsigned offers. Of the four ham e-mails,
# one makes an offer and two are unsigned. Compute $R(1)$ for $a$ = spam, $b$ = ham and $s = 2$.
# Does your number tell you whether spam still dominates ham?

# %% tags=["answer"]
answer = ...
check("naive_credal.by_hand", answer)

# %% [markdown] tags=["hint"]
# Each class gets one imaginary row, so spam has 3 rows and ham has 5. The new ham row is an
# unsigned offer. The new spam row is signed and makes no offer.

# %% [markdown] tags=["solution"]
# The ratio is above 1, but that is only one prior, and dominance needs all of them. At $x = 2$ the
# ratio is exactly 1, and a little before that it is below 1. So with $s = 2$ the answer is both
# classes.

# %% tags=["solution"]
answer = Fraction(3, 5) * Fraction(2, 3) * Fraction(5, 2) * Fraction(2, 3) * Fraction(5, 3)
check("naive_credal.by_hand", answer)

# %% tags=["solution", "claims"]
assert naive_credal.ratio(counts, ("yes", "no"), "spam", "ham", 2)(Fraction(2)) == 1 < answer
assert naive_credal.least_ratio(counts, ("yes", "no"), "spam", "ham", 2)[1] < 1
assert naive_credal.predict_set(counts, ("yes", "no"), 2) == ["ham", "spam"]

# %% [markdown]
# ## Further reading
#
# Walley (1996), *Inferences from multinomial data: learning about a bag of marbles*, introduces the
# imprecise Dirichlet model. Zaffalon (2002), *The naive credal classifier*, introduces the
# classifier. The details are in the [citations](../reference/citations.md).
