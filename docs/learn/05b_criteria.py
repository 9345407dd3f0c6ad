# %% [markdown]
# # 5b. Three criteria, and two kinds of uncertainty
#
# With one prior, the rule is simple: choose the most probable class. With a set of priors there are
# several sensible rules, and they can give different answers. Which one does CMA use, and why? This
# chapter gives you the words that you will meet in the literature.
#
# !!! goals "After this chapter you can"
#     - apply interval dominance, maximality and E-admissibility to one small case;
#     - say which of the three sets is the largest, and which one mixtures can change;
#     - tell aleatoric from epistemic uncertainty.

# %%
from fractions import Fraction

from credalnb.course import figure, quoted, subplots, table
from credalnb.exact import cma, dash_cooper, learn
from credalnb.plots.style import BLUE, GREEN, GREY, ORANGE, PURPLE

# %% [markdown]
# ## Four folders
#
# We now sort e-mails into four folders, which are the classes. There is one feature: does the
# e-mail make an offer? Here are the counts of 19 e-mails.

# %%
folders = {"work": (10, 0), "spam": (1, 2), "friends": (3, 1), "news": (1, 1)}
rows = [(k, c) for c, (no, yes) in folders.items() for k in ["no"] * no + ["yes"] * yes]
table([(c, *counts) for c, counts in folders.items()], ["folder", "no offer", "an offer"])

# %% [markdown]
# A new e-mail makes an offer. Where does it belong? With one feature, the credal set is just an
# interval of link priors $p$. We take $\varepsilon = 1/10$, and compute the posterior at both ends.
# The code works with exact fractions, and the table rounds them.

# %%
network, mail, epsilon = learn(rows), ("yes",), Fraction(1, 10)
sceptic, believer = (dash_cooper.posterior(network, mail, p) for p in (epsilon, 1 - epsilon))
table(
    [(c, float(sceptic[c]), float(believer[c])) for c in folders],
    ["folder", "$p = 1/10$", "$p = 9/10$"],
    digits=2,
)

# %% [markdown]
# The figure shows the priors between the two ends too.

# %%
priors = [Fraction(step, 100) for step in range(10, 91)]
posteriors = [dash_cooper.posterior(network, mail, p) for p in priors]

# %% tags=["folded"]
fig, ax = subplots(height=3.6)
for c, colour, shift in zip(
    folders, (BLUE, ORANGE, GREEN, PURPLE), (0, 0, 0.01, -0.01), strict=True
):
    ax.plot(priors, [float(posterior[c]) for posterior in posteriors], color=colour)
    ax.text(0.91, float(believer[c]) + shift, c, color=colour, va="center")
ax.hlines(float(sceptic["friends"]), 0.1, 0.9, color=GREY, linestyle="--", linewidth=1, zorder=0)
ax.set(xlabel="link prior $p$", ylabel="probability", xlim=(0.08, 1.03), ylim=(0, 0.5))
figure(
    fig,
    alt="Four probabilities against the link prior. Work falls and spam rises, and one of them is "
    "always on top. Friends stays between them. News stays just under friends.",
    caption="The dashed line is the greatest lower probability. It belongs to friends.",
)

# %% [markdown]
# ## Three criteria
#
# A **decision criterion** is a rule that turns a credal set into a set of classes.
#
# **Interval dominance** looks only at the range of each class's probability. It drops a class if
# its upper probability is below the lower probability of another class. In the figure, it drops a
# curve that stays under the dashed line. Every curve reaches above that line, so all four folders
# remain.
#
# **Maximality** is the rule of [chapter 5](05_credal_sets.py). It drops a class if one other class
# is more probable under every prior. In the figure, it drops a curve that lies under one other
# curve all the way. News is always under friends, so news is dropped.
#
# **E-admissibility** keeps a class only if it is the most probable class under at least one prior.
# In the figure, it keeps a curve that is on top somewhere. Friends is never on top: work beats it
# on the left, and spam beats it on the right. So friends is dropped too. (The E stands for
# *expectation*.)

# %%
lower = {c: min(sceptic[c], believer[c]) for c in folders}
upper = {c: max(sceptic[c], believer[c]) for c in folders}
answers = {
    "interval dominance": {c for c in folders if upper[c] >= max(lower.values())},
    "maximality": set(cma.predict_set(network, mail, epsilon)),
    "E-admissibility": {max(posterior, key=posterior.get) for posterior in posteriors},
}
table(answers.items(), ["criterion", "answer"])

# %% [markdown]
# For E-admissibility, the code tries only the 81 priors of the figure. The last exercise below gets
# the same answer for the whole interval.

# %% tags=["claims"]
quoted("19", len(rows))
quoted("81", len(priors))
assert max(lower, key=lower.get) == "friends"
assert [set(folders) - kept for kept in answers.values()] == [set(), {"news"}, {"news", "friends"}]

# %% [markdown]
# E-admissibility always gives the smallest set, and interval dominance the largest:
#
# - An E-admissible class is maximal. There is a prior under which no class beats it. So no class
#   can dominate it.
# - A maximal class survives interval dominance. If its interval lay below that of another class,
#   the other class would be more probable under every prior.
#
# With two classes, all three criteria give the same answer.
#
# ## Mixtures
#
# [Chapter 5](05_credal_sets.py#credal-sets-are-convex) said that a credal set is usually taken to
# be **convex**: it holds every mixture of its members. A **mixture** of two distributions $P$ and
# $Q$ is a weighted mean $(1 - v) \, P + v \, Q$, with $0 \le v \le 1$.
#
# Suppose that a set is not convex, and that we add all the mixtures to it. Does the answer change?
#
# - **Interval dominance and maximality do not change.** A weighted mean of two numbers lies between
#   them, so no class gets a new lower or upper probability. And if $P(a) > P(b)$ and $Q(a) > Q(b)$,
#   then $a$ is more probable than $b$ in every mixture too.
# - **E-admissibility can change.** A class that is second under $P$ and second under $Q$ may be
#   first in a mixture. Exercise 5b.1 has such a class.
#
# In our example, the posteriors for all the link priors are exactly the mixtures of the two at the
# ends. So this set is already convex. With more features, the posteriors that the box gives need
# not form a convex set. That does no harm, because CMA uses maximality.
#
# ## Why maximality?
#
# Interval dominance keeps news, although every prior prefers friends to news. E-admissibility drops
# more, but it has to compare all the classes at once. Maximality compares only two classes at a
# time, and [chapter 6](06_closed_form.py) does that in $N$ steps. There is also a good reason to
# keep friends: it has the highest lower probability of all the folders.
#
# ## Two kinds of uncertainty
#
# There are two reasons why we may not know the class of an e-mail.
#
# - **Aleatoric uncertainty** is chance. E-mails with the same features are sometimes spam and
#   sometimes ham. More rows do not remove it. Only better features can.
# - **Epistemic uncertainty** is lack of knowledge. We have seen too few rows to know the
#   probabilities. More rows do remove it.
#
# A single probability cannot tell the two apart. It may be one half because spam and ham are
# equally common, or because we have seen almost nothing. An interval of probabilities says more.
# Its *width* shows how much the probability depends on the prior, and that is one part of the
# epistemic uncertainty.
#
# Here are four inboxes with one feature. The table counts the spam and the ham among the e-mails
# with an offer. Among the e-mails with no offer, those two counts are exchanged.


# %%
def offer_interval(spam, ham):
    offers = [("yes", "spam")] * spam + [("yes", "ham")] * ham
    others = [("no", "spam")] * ham + [("no", "ham")] * spam
    inbox = learn(offers + others)
    return [float(dash_cooper.posterior(inbox, mail, p)["spam"]) for p in (epsilon, 1 - epsilon)]


inboxes = [(3, 1), (300, 100), (1, 1), (200, 200)]
table(
    [(spam, ham, *offer_interval(spam, ham)) for spam, ham in inboxes],
    ["spam", "ham", "lower P(spam)", "upper P(spam)"],
    digits=2,
)

# %% [markdown]
# The first two inboxes have the same share of spam. With few e-mails, the interval is wide: it runs
# from 0.52 to 0.69. With a hundred times as many, it shrinks to 0.75. The uncertainty that is left
# is aleatoric: one offer in four is ham, and more e-mails will not change that.
#
# Now look at the third inbox. It has only four e-mails in all, so we know almost nothing. Yet its
# interval has no width, just like that of the fourth inbox, which has 800. In both, the linked
# estimate and the isolated estimate are equal, so it does not matter whether we believe in the
# link. **A wide interval shows that we lack knowledge. A narrow interval does not show that we have
# it.**
#
# !!! note "The width shows only what the credal set doubts"
#     CMA's priors differ only about the links. If the data have settled every link, its intervals
#     are narrow, even for a state that it has seen only once. The naive credal classifier of
#     [chapter 11](11_naive_credal.py) doubts the estimates themselves. Neither doubts that the
#     network is naive.

# %% tags=["claims"]
few, many, *even = (offer_interval(*inbox) for inbox in inboxes)
quoted("0.52", few[0])
quoted("0.69", few[1])
for end in many:
    quoted("0.75", end)
quoted("800", 2 * sum(inboxes[3]))
assert even == [[0.5, 0.5]] * 2 and 2 * sum(inboxes[2]) == 4

# %% [markdown]
# ## Exercises

# %%
from fractions import Fraction

from credalnb.course import check

# %% [markdown] kind="by hand" difficulty=1
# ### Two priors, four classes
#
# Two distributions give the classes these probabilities.
#
# | member | a | b | c | d |
# |---|--:|--:|--:|--:|
# | first | 0.45 | 0.10 | 0.30 | 0.15 |
# | second | 0.10 | 0.40 | 0.32 | 0.18 |
#
# Which classes are maximal, but not E-admissible? Answer twice: for the set that has only these two
# members, and for the convex set that also has all their mixtures.

# %% tags=["answer"]
answer = {
    "two members": ...,  # a set, such as {"a", "d"}
    "with mixtures": ...,  # write {} if there is no such class
}
check("criteria.maximal_only", answer)

# %% [markdown] tags=["hint"]
# First find each member's most probable class. For each other class, ask whether *one* class beats
# it in both rows. For the second answer, try the mean of the two rows.

# %% [markdown] tags=["solution"]
# Class c beats d in both rows. No class beats a, b or c in both rows, so these three are maximal,
# with or without the mixtures.
#
# With only the two members, the E-admissible classes are a and b, which leaves c. But the even
# mixture gives the four classes 0.275, 0.25, 0.31 and 0.165. There c is the most probable. So in
# the convex set, all three maximal classes are E-admissible.

# %% tags=["solution"]
answer = {"two members": {"c"}, "with mixtures": set()}
check("criteria.maximal_only", answer)

# %% tags=["solution", "claims"]
quoted("0.275", (0.45 + 0.10) / 2)
quoted("0.25", (0.10 + 0.40) / 2)
quoted("0.31", (0.30 + 0.32) / 2)
quoted("0.165", (0.15 + 0.18) / 2)
assert all(check("criteria.maximal_only", released) for released in ({"c"}, set()))

# %% [markdown] kind="find the bug" difficulty=2
# ### Overlapping intervals
#
# `posteriors` is a list of dictionaries, one for each member of a credal set. This function should
# return the maximal classes, but it sometimes keeps too many. Which criterion does it compute?
# Correct it.


# %% tags=["answer"]
def maximal(posteriors):
    classes = posteriors[0]

    def dominates(a, b):
        return min(P[a] for P in posteriors) > max(P[b] for P in posteriors)

    return {b for b in classes if not any(dominates(a, b) for a in classes)}


check("criteria.overlap", maximal)

# %% [markdown] tags=["hint"]
# May the `min` and the `max` come from different members?

# %% [markdown] tags=["solution"]
# It computes interval dominance. Maximality compares the two classes within each member.


# %% tags=["solution"]
def maximal(posteriors):
    classes = posteriors[0]

    def dominates(a, b):
        return all(P[a] > P[b] for P in posteriors)

    return {b for b in classes if not any(dominates(a, b) for a in classes)}


check("criteria.overlap", maximal)

# %% [markdown] kind="code" difficulty=3
# ### E-admissibility, exactly
#
# With one feature, every posterior in the credal set is a mixture $(1 - v) \, P + v \, Q$, with
# $0 \le v \le 1$. Here $P$ and $Q$ are the posteriors at the two ends, given as dictionaries of
# fractions. Return the set of E-admissible classes. A class counts if it is the most probable for
# some $v$, or ties for that place. A grid will not do: a class may be on top at one single $v$.


# %% tags=["answer"]
def e_admissible(P, Q):
    return ...


check("criteria.e_admissible", e_admissible)

# %% [markdown] tags=["hint"]
# Each class is a straight line in $v$. The order of the classes changes only where two lines cross.

# %% [markdown] tags=["solution"]
# The values of $v$ at which a class is on top form a closed interval. Each end of that interval is
# 0, 1, or a point where two lines cross. So it is enough to try those points. The two ends alone
# are not enough, although they are for a least ratio.


# %% tags=["solution"]
def e_admissible(P, Q):
    gaps = [(P[a] - P[b], Q[a] - Q[b]) for a in P for b in P]
    crossings = [start / (start - end) for start, end in gaps if start * end < 0]
    found = set()
    for v in [0, 1, *crossings]:
        mixture = {c: (1 - v) * P[c] + v * Q[c] for c in P}
        found |= {c for c in P if mixture[c] == max(mixture.values())}
    return found


P = {"a": Fraction(3, 5), "b": Fraction(0), "c": Fraction(2, 5)}
Q = {"a": Fraction(0), "b": Fraction(3, 5), "c": Fraction(2, 5)}
print(sorted(e_admissible(P, Q)))  # c is on top at neither end
check("criteria.e_admissible", e_admissible)

# %% tags=["solution", "claims"]
assert e_admissible(sceptic, believer) == answers["E-admissibility"]

# %% [markdown]
# ## Further reading
#
# - Troffaes (2007), *Decision making under uncertainty using imprecise probabilities*, compares
#   these criteria and others.
# - Hüllermeier and Waegeman (2021), *Aleatoric and epistemic uncertainty in machine learning*,
#   surveys the two kinds of uncertainty.
# - Augustin, Coolen, de Cooman and Troffaes (2014), *Introduction to Imprecise Probabilities*, is a
#   textbook of the whole field. Walley (1991) is the source that the paper cites for maximality.
#
# [Citations](../reference/citations.md) has the details.
