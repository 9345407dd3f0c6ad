# %% [markdown]
# # 1. Why one prior is not enough
#
# You have read six e-mails, and a seventh arrives. Is it spam? A Bayesian classifier will give you
# a probability. This chapter asks how much of that probability came from the six e-mails, and how
# much from a choice that you made before you read any of them.
#
# !!! goals "After this chapter you can"
#     - say what a prior adds to a count, and why few rows need one;
#     - recognize an answer that is decided by the prior and not by the data;
#     - read a set-valued answer, such as {ham, spam}.

# %%
from fractions import Fraction

from credalnb.course import figure, quoted, source, subplots, table
from credalnb.exact import cma, dash_cooper, learn
from credalnb.exact.network import estimates
from credalnb.examples import EMAIL_COLUMNS, EMAILS
from credalnb.plots.style import BLUE, GREY, ORANGE

# %% [markdown]
# ## Six e-mails
#
# These e-mails stay with us for the whole course. Each has two **features**, whether it makes an
# offer and whether it is signed, and a **class**: spam, or *ham*, which is mail that you want. Each
# e-mail is one row of the table. The values that a feature can take, here "yes" and "no", are its
# **states**.

# %%
table(EMAILS, EMAIL_COLUMNS)

# %% [markdown]
# The seventh makes an offer and is not signed. Both spam e-mails look just like that. But there are
# only two of them, most of our mail is ham, and ham sometimes makes offers too.
#
# ## Counting needs a prior
#
# How often is spam signed? In our table, never. But two e-mails are too few to conclude that it
# *cannot* be signed. So we add $s$ imaginary rows to the real ones and share them equally among the
# feature's $r$ states. If state $k$ occurs in $n_k$ of $n$ rows, we estimate its probability as
#
# $$\theta_k = \frac{n_k + s/r}{n + s}.$$
#
# The imaginary rows are a **prior**: what we assume before the data come. Their number $s$ is the
# **prior strength**. What we believe after the data is called the **posterior**, so the estimate is
# also called a *posterior mean*. Here is the function in the package, which writes `alpha` for $s$.

# %%
source(estimates)

# %%
signed_in_spam = {"yes": 0, "no": 2}
estimates(signed_in_spam, Fraction(1))

# %% [markdown]
# One imaginary row moves the estimate from 0 to 1/6. With two real rows the prior matters a lot.
# With two thousand it would hardly show.

# %% tags=["claims"]
quoted("1/6", estimates(signed_in_spam, Fraction(1))["yes"])

# %% [markdown]
# ## A second prior: which features matter?
#
# A feature may be **linked** to the class, so that spam and ham differ in it. Or it may be
# **isolated**, so that it behaves the same in both classes. Then any pattern in our six rows is
# only chance. We do not know which, so we keep both models. We give each a weight for how well it
# explains the data, and average their predictions. That is **Bayesian model averaging** (BMA),
# which [chapter 3](03_enumeration.py) builds from scratch. Here we only use it.
#
# BMA needs one more number from us: the **link prior** $p$, the probability that a feature is
# linked, before we see any data. Three colleagues choose it in three defensible ways.

# %%
network = learn(EMAILS)
mail = ("yes", "no")  # an offer, not signed
colleagues = {"the sceptic": 0.1, "the agnostic": 0.5, "the believer": 0.9}


def spam_probability(network, mail, p):
    return float(dash_cooper.posterior(network, mail, link_prior=p)["spam"])


table(
    [(who, p, spam_probability(network, mail, p)) for who, p in colleagues.items()],
    ["who", "link prior $p$", "P(spam)"],
    digits=2,
)

# %% [markdown]
# They have the same data and the same method, and none has made a mistake. Yet the sceptic puts
# spam at 43% and delivers the e-mail, while the believer puts it at 74% and throws it away. The
# decision is **prior-dependent**.
#
# The usual solution is to be the agnostic. But $p = 1/2$ is as much of an opinion as the others: it
# says that, of a hundred features, you are nearly sure that between 40 and 60 matter. Choosing 1/2
# only hides the disagreement.

# %% tags=["claims"]
from math import comb

quoted("43%", spam_probability(network, mail, 0.1))
quoted("74%", spam_probability(network, mail, 0.9))
assert sum(comb(100, k) for k in range(40, 61)) / 2**100 > 0.95

# %% [markdown]
# ## Try every prior
#
# If we cannot defend one prior, we can try them all and see whether it matters. Here is every $p$
# from 0.1 to 0.9, for our e-mail and for a signed one that makes no offer.

# %% tags=["folded"]
priors = [step / 100 for step in range(10, 91)]
fig, ax = subplots()
for row, name, colour, height in [
    (mail, "an offer, not signed", ORANGE, 0.79),
    (("no", "yes"), "no offer, signed", BLUE, 0.12),
]:
    ax.plot(priors, [spam_probability(network, row, p) for p in priors], color=colour)
    ax.text(0.9, height, name, color=colour, ha="right")
ax.axhline(0.5, color=GREY, linestyle="--", linewidth=1)
ax.text(0.9, 0.52, "spam wins above this line", ha="right")
ax.set(xlabel="link prior $p$", ylabel="P(spam)", ylim=(0, 1))
figure(
    fig,
    alt="The probability of spam against the link prior. For the unsigned offer it rises through "
    "one half. For the signed e-mail with no offer it stays well below one half.",
    caption="The prior moves both probabilities, but it changes only one of the decisions.",
)

# %% [markdown]
# For the signed e-mail the colleagues disagree about the number but agree about what to do. For the
# unsigned offer they do not, and an honest classifier should say so.
#
# A **credal classifier** does say so. It works with a set of priors, called a **credal set**, and
# it drops a class only if some other class is more probable under *every* prior in the set. It
# answers with the classes that remain. **Credal model averaging** (CMA) is the credal classifier
# that lets each feature have its own link prior, anywhere from $\varepsilon$ to $1 - \varepsilon$.
# Here $\varepsilon$ is a small number that we choose. With $\varepsilon = 0.1$, the credal set
# includes all three colleagues.

# %%
mails = [("no", "no"), ("no", "yes"), ("yes", "no"), ("yes", "yes")]
table(
    [(*m, spam_probability(network, m, 0.5), cma.predict_set(network, m, 0.1)) for m in mails],
    ["offer", "signed", "agnostic's P(spam)", "CMA's answer"],
    digits=2,
)

# %% [markdown]
# An answer with one class is **determinate**: whichever of these priors you hold, you would decide
# the same. An answer with several is **indeterminate**. It means "these data do not decide", so you
# should look at the e-mail yourself, or get more data.
#
# !!! note "Indeterminate is not the same as fifty-fifty"
#     The agnostic gives our e-mail 62.5%, which is no tie. And a million rows could show beyond
#     doubt that some kind of e-mail is spam 51% of the time; CMA would then answer {spam}. The set
#     reports whether the *prior* decides, not whether the *outcome* is uncertain.
#
# ## Data end the argument
#
# Suppose that we had seen the same six e-mails twice, or four times, or eight.

# %%
inboxes = {6 * copies: learn(EMAILS * copies) for copies in (1, 2, 4, 8)}
table(
    [
        (n, *(spam_probability(net, mail, p) for p in (0.1, 0.9)), cma.predict_set(net, mail, 0.1))
        for n, net in inboxes.items()
    ],
    ["e-mails", "sceptic", "believer", "CMA's answer"],
    digits=2,
)

# %% tags=["folded"]
from credalnb.course.sliders import Mark, Slider

fig, ax = subplots(height=2.8)
ax.axhline(0.5, color=GREY, linestyle="--", linewidth=1)
ax.text(0.9, 0.52, "spam wins above this line", ha="right")
ax.set(xlabel="link prior $p$", ylabel="P(spam)", xlim=(0.05, 0.95), ylim=(0, 1))
ax.set_xticks(list(colleagues.values()), ["0.1\nsceptic", "0.5\nagnostic", "0.9\nbeliever"])


def opinions(n):
    inbox = learn(EMAILS * (n // 6))
    priors = [step / 40 for step in range(4, 37)]
    curve = [spam_probability(inbox, mail, p) for p in priors]
    three = [spam_probability(inbox, mail, p) for p in colleagues.values()]
    marks = [
        Mark("line", ax, priors, curve, ORANGE),
        Mark("dots", ax, list(colleagues.values()), three, ORANGE),
    ]
    answer = ", ".join(cma.predict_set(inbox, mail, 0.1))
    spread = f"P(spam) runs from {three[0]:.2f} to {three[2]:.2f}"
    return marks, f"With {n} e-mails, {spread}. CMA answers {{{answer}}}."


figure(
    fig,
    alt="The probability of spam against the link prior, for a chosen number of e-mails. With six "
    "e-mails the curve crosses one half. With more it lies above one half, and becomes flat.",
    caption="The more e-mails, the flatter the curve: the prior matters less and less.",
    sliders=[Slider("e-mails", range(6, 61, 6), start=12)],
    frame=opinions,
)

# %% [markdown]
# The colleagues' probabilities come closer together, and from 12 e-mails on the answer is a single
# class. A credal classifier is cautious only for as long as the data are too few.
#
# We tried a few priors by hand, but the credal set holds infinitely many, and a table with $N$
# features has $2^N$ ways to link them. Chapters 2 to 6 show how to get the exact answer in only $N$
# steps. [The course at a glance](index.md) says what follows them. To experiment first, try the
# [playground](../playground.md).

# %% tags=["claims"]
quoted("62.5%", spam_probability(network, mail, 0.5))
assert cma.predict_set(network, mail, 0.1) == ["ham", "spam"]
assert all(cma.predict_set(inboxes[n], mail, 0.1) == ["spam"] for n in (12, 24, 48))

# %% [markdown]
# ## Exercises
#
# Later chapters also ask for proofs. Do those on paper, and type only the key step, as a formula in
# the given symbols. `check` tests that formula.
#
# The exercises use these names from the chapter.

# %%
from fractions import Fraction

from credalnb.course import check
from credalnb.exact import dash_cooper, learn
from credalnb.examples import EMAILS

network, mail = learn(EMAILS), ("yes", "no")
inboxes = {6 * copies: learn(EMAILS * copies) for copies in (1, 2, 4, 8)}


def spam_probability(network, mail, p):
    return float(dash_cooper.posterior(network, mail, link_prior=p)["spam"])


# %% [markdown] kind="by hand" difficulty=1
# ### Offers in ham
#
# Estimate the probability that a ham e-mail makes an offer, with prior strength $s = 2$.

# %% tags=["answer"]
answer = ...
check("one_prior.estimate", answer)

# %% [markdown] tags=["hint"]
# Count among the ham e-mails only. The feature has $r = 2$ states.

# %% [markdown] tags=["solution"]
# One of the four ham e-mails makes an offer, and one of the two imaginary rows does.

# %% tags=["solution"]
answer = Fraction(1 + 1, 4 + 2)
check("one_prior.estimate", answer)

# %% [markdown] kind="code" difficulty=1
# ### A more stubborn sceptic
#
# With twelve e-mails, `inboxes[12]`, our sceptic calls the unsigned offer spam. Someone who is even
# more sceptical would not. Find a link prior $p$ at which its probability of spam is within 0.005
# of one half.

# %% tags=["answer"]
p = ...
check("one_prior.tipping_point", p)

# %% [markdown] tags=["hint"]
# Call `spam_probability(inboxes[12], mail, p)` for many values of `p` between 0 and 0.1.

# %% [markdown] tags=["solution"]
# Search a fine grid. For any amount of data there is a prior extreme enough to resist it, which is
# why CMA keeps $p$ at least $\varepsilon$ away from 0 and from 1.

# %% tags=["solution"]
grid = [step / 1000 for step in range(101)]
p = min(grid, key=lambda p: abs(spam_probability(inboxes[12], mail, p) - 0.5))
print(p)
check("one_prior.tipping_point", p)

# %% [markdown] kind="code" difficulty=2
# ### Your first credal classifier
#
# Write a function that returns the set of classes that win under at least one of the given priors,
# on the six e-mails in `network`. Each prior is a pair, with one link prior for each feature, and
# `spam_probability` accepts such a pair as its `p`.


# %% tags=["answer"]
def winners(mail, priors):
    return ...


check("one_prior.answers", winners)

# %% [markdown] tags=["hint"]
# Under one prior, spam wins if its probability is above one half. Collect the winners in a `set`.

# %% [markdown] tags=["solution"]
# With two classes and the right four priors, this is already CMA.
# [Chapter 5](05_credal_sets.py) shows which four.


# %% tags=["solution"]
def winners(mail, priors):
    return {"spam" if spam_probability(network, mail, p) > 0.5 else "ham" for p in priors}


check("one_prior.answers", winners)

# %% [markdown] kind="find the bug" difficulty=2
# ### Never in doubt
#
# Over a set of priors, the probability of spam ranges from `low` to `high`. This function should
# return the credal classifier's answer. Mend it.


# %% tags=["answer"]
def credal_answer(low, high):
    if high > 0.5:
        return {"spam"}
    return {"ham"}


check("one_prior.cautious", credal_answer)

# %% [markdown] tags=["hint"]
# To drop ham, spam must be strictly more probable under *every* prior. Which end of the range
# tells you that?

# %% [markdown] tags=["solution"]
# The function asked whether *some* prior favours spam. A class must win at the end of the range
# that is worst for it, and a tie is no win.


# %% tags=["solution"]
def credal_answer(low, high):
    if low > 0.5:
        return {"spam"}
    if high < 0.5:
        return {"ham"}
    return {"ham", "spam"}


check("one_prior.cautious", credal_answer)
