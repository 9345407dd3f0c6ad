# %% [markdown]
# # 13. Explaining an answer
#
# CMA answers {ham, spam}, and a colleague asks why it cannot choose. Which prior says ham? And
# which feature is the cause of the doubt?
#
# !!! note "An extension"
#     Chapters 13 to 15 go beyond the papers on CMA and on active learning. Their code is in
#     `credalnb.extensions`.
#
# !!! goals "After this chapter you can"
#     - split a log ratio into one range for each feature;
#     - write down the prior that gives the least ratio, and check it;
#     - name the features that keep an answer from being one class.

# %%
import pandas as pd

from credalnb import BMAClassifier, CMAClassifier, NaiveCredalClassifier, load_dataset
from credalnb.course import figure, quoted, source
from credalnb.examples import EMAIL_COLUMNS, EMAILS
from credalnb.extensions import witnesses
from credalnb.plots.explanation import plot_explanation

# %% [markdown]
# ## One range for each feature
#
# Take the unsigned offer again, with $\varepsilon = 0.1$, and ask for the reasons.

# %%
X = pd.DataFrame(EMAILS, columns=EMAIL_COLUMNS)
y = X.pop("class")
mail = pd.DataFrame([{"offer": "yes", "signed": "no"}])

model = CMAClassifier(epsilon=0.1).fit(X, y)
why = model.explain(mail)
print(why)

# %% [markdown]
# The first sentences are for your colleague. This chapter explains the numbers below them. You can
# skip the line about the critical log odds, which belongs to the optional
# [chapter 13b](13b_robustness.py).
#
# [Chapter 6](06_closed_form.py) wrote the ratio of two classes $a$ and $b$, for a row $x$, as a
# product. Its first factor is $\theta_a/\theta_b$, the ratio of the two class estimates. Then
# each feature $i$ has a factor $f_i(p_i)$, which depends on that feature's link prior $p_i$. The
# logarithm turns this product into a sum:
#
# $$\log \frac{P(a \mid x)}{P(b \mid x)} = \log \frac{\theta_a}{\theta_b} + \sum_i \log f_i(p_i).$$
#
# We call each part of this sum a **term**. A positive term speaks for $a$, and a negative term
# speaks for $b$. The term of feature $i$ depends on no prior but $p_i$. So each term has a range of
# its own, from its worst value for $a$ to its best. The worst total is the sum of the worst terms.
#
# In the table above, the class frequencies speak against spam. Both features speak for spam, but
# how strongly depends on the prior. The total runs from below 0 to above 0, so neither class
# dominates the other.
#
# ## The worst prior
#
# There is one prior under which all the terms take their worst values together. This **worst
# prior** for $a$ is the corner of the box that the lawyer for $b$ chose in chapter 6. A feature
# that speaks for $b$ gets the highest link prior, and the output above says that the worst prior
# *links* it. Every other feature gets the lowest link prior. The code calls this prior the
# `witness`.

# %%
witness = why.compare("spam", "ham").witness
witness

# %% [markdown]
# You can check this. Give the worst prior to plain BMA, and you get the same log ratio.

# %%
ham, spam = BMAClassifier(link_prior=witness.link_prior).fit(X, y).predict_log_proba(mail)[0]
print(f"{spam - ham:.12f}")

# %% tags=["claims"]
assert abs(spam - ham - witness.log_ratio) < 1e-12
assert witness.log_ratio < 0 < why.compare("spam", "ham").greatest
assert 1 - 1e-17 == 1

# %% [markdown]
# The link priors are stored as fractions, because a float would round a number such as
# $1 - 10^{-17}$ to 1. A link prior of exactly 1 is a different prior: no data can ever change it.
#
# ## The features that block an answer
#
# Which feature keeps spam from dominating? The worst total is −0.29. Suppose that we stop doubting
# the link of *offer*, and fix its prior at 1/2, the middle of its interval. Its term then rises
# from 0.24 to 0.81. That is a **rise** of 0.57, and it lifts the total above 0. So with this one
# doubt removed, spam would dominate.
#
# We say that *offer* **blocks** the single answer spam. In general, we look for the fewest features
# whose priors we must fix to lift the worst total above 0. We call them the **blocking features**,
# and the code calls them `culprits`. The output above marks them with "leaves it open". The rises
# add up. So we take the largest rise first, then the next largest, and so on until the total is
# above 0.

# %%
source(witnesses.fewest_to_fix)

# %% tags=["claims"]
pair = why.compare("spam", "ham")
quoted("0.29", -pair.least)
quoted("0.24", pair.least_terms[0])
quoted("0.81", pair.precise_terms[0])
quoted("0.57", pair.precise_terms[0] - pair.least_terms[0])
assert pair.culprits == ["offer"]

# %% [markdown]
# Here is a case with three classes. A young, short-sighted patient has no astigmatism, and produces
# few tears. Should this patient wear hard contact lenses, soft ones, or none?

# %%
patients, lenses = load_dataset("contact-lenses")
optician = CMAClassifier().fit(patients, lenses)
doubt = optician.explain(patients.iloc[0])
doubt.answer, doubt.pairs, doubt.culprits

# %% tags=["folded"]
figure(
    plot_explanation(doubt, row="The young, short-sighted patient"),
    alt="A bar for the range of each term of the log ratio of none to soft. Tear production "
    "runs from 0 to over 3, the other features have short bars, and the total crosses 0.",
    caption="Tear production speaks strongly for no lenses, unless the prior almost rules out "
    "its link. That one doubt keeps soft lenses in the answer.",
)

# %% [markdown]
# `doubt.pairs` lists the comparisons that explain the answer. First come the pairs within the
# answer. Then, for each class that was dropped, it lists one class that dominates it. A blocking
# feature tells you where more knowledge would help. [Chapter 14](14_expert_priors.py) shows how to
# put such knowledge in.

# %% tags=["claims"]
assert patients.iloc[0].tolist() == ["young", "myope", "no", "reduced"]
assert (doubt.answer, doubt.culprits) == (["none", "soft"], ["tear-prod-rate"])

# %% [markdown]
# ## The naive credal classifier
#
# The ratio $R(x)$ of [chapter 11](11_naive_credal.py) is a product too, so it also splits into
# terms. But all its terms share one prior. We cannot fix one feature's prior and leave the others
# free. So the table shows each term under the one worst prior, and under the one best prior.
#
# The blocking features are now those with a zero count *in the class that would win*. If no
# training row of class $a$ has the instance's state, then $n_i(a) = 0$. That feature's worst term
# for $a$ is then $-\infty$, so $a$ dominates no class. A zero count in the rival class does not
# block $a$.
#
# For an example, take a hundred copies of our six e-mails, all in English, and add one spam e-mail
# in French. The new e-mail is signed, makes no offer, and is in French.

# %%
inbox = [(offer, signed, "English", label) for offer, signed, label in EMAILS * 100]
inbox = pd.DataFrame([*inbox, ("yes", "no", "French", "spam")])
inbox.columns = ["offer", "signed", "language", "class"]
cautious = NaiveCredalClassifier().fit(inbox.drop(columns="class"), inbox["class"])
print(cautious.explain(["no", "yes", "French"]))

# %% tags=["claims"]
french = cautious.explain(["no", "yes", "French"])
assert (french.guess, french.culprits) == ("ham", ["language"])
assert [(french.counts(c)[1] == 0).tolist() for c in ("ham", "spam")] == [[0, 0, 1], [1, 1, 0]]

# %% [markdown]
# All three features have a zero count in some class. But only *language* has it in ham, which is
# the best guess. So only *language* blocks the answer ham.
#
# [Explain an answer](../use/explain.md) shows how to do all this for your own table.
#
# ## Exercises

# %%
from itertools import combinations

from credalnb.course import check

# %% [markdown] kind="by hand" difficulty=1
# ### Name the blocking features
#
# The class frequencies add $-0.6$ to $\log P(a)/P(b)$, and four features add the terms below. Which
# are the blocking features, which keep $a$ from dominating $b$?
#
# | feature | worst term | at the middle prior | best term |
# |---|--:|--:|--:|
# | 1 | −0.9 | −0.8 | −0.1 |
# | 2 | 0.1 | 0.7 | 0.8 |
# | 3 | 0.2 | 0.4 | 1.6 |
# | 4 | 0.3 | 0.8 | 0.9 |

# %% tags=["answer"]
answer = ...  # a set of feature numbers, such as {1, 3}
check("explaining.culprits", answer)

# %% [markdown] tags=["hint"]
# Find the worst total first. How far does each term rise when its prior is fixed?

# %% [markdown] tags=["solution"]
# The worst total is $-0.9$, and the rises are 0.1, 0.6, 0.2 and 0.5. No single rise is enough, but
# the two largest together are. A blocking feature need not speak against $a$, nor have the widest
# range.

# %% tags=["solution"]
answer = {2, 4}
check("explaining.culprits", answer)

# %% [markdown] kind="code" difficulty=2
# ### One feature for two rivals
#
# With several rivals, `why.culprits` finds the blocking features against each rival, and joins
# these lists. A shorter list may be enough against all the rivals together. Write the exact search,
# without calling `credalnb.extensions`. `least[r]` is the worst total against rival `r`.
# `rises[r][i]` is the rise of feature `i` against that rival. Return the size of the smallest set
# of features that lifts every total above 0. There always is such a set.


# %% tags=["answer"]
def fewest(least, rises):
    return ...


check("explaining.fewest_for_all", fewest)

# %% [markdown] tags=["hint"]
# Try the subsets in order of size, with `itertools.combinations`. Begin with the empty one.

# %% [markdown] tags=["solution"]
# A feature that is second best against each rival may be enough against both. No fast method is
# known for this problem. That is why the package goes pair by pair.


# %% tags=["solution"]
def fewest(least, rises):
    features = range(len(rises[0]))
    for size in range(len(features) + 1):
        for chosen in combinations(features, size):
            if all(least[r] + sum(rise[i] for i in chosen) > 0 for r, rise in enumerate(rises)):
                return size


check("explaining.fewest_for_all", fewest)

# %% [markdown] kind="code" difficulty=3
# ### The cheapest studies
#
# To settle the link of feature `i`, you must pay for a study, which costs `prices[i]`. The prices
# are whole numbers from 1 to 25. There is one rival, with the worst total `least`, and feature `i`
# has the rise `rises[i]`. Return the lowest price of a set of studies that lifts the total strictly
# above 0. There always is such a set. There may be 60 features, so you cannot try every subset.


# %% tags=["answer"]
def cheapest(least, rises, prices):
    return ...


check("explaining.cheapest", cheapest)

# %% [markdown] tags=["hint"]
# You might buy the studies in order of their rise divided by their price, but that can fail. Ask
# the opposite question: what is the greatest rise that each budget can buy? Answer it for no
# features, and then add one feature at a time.

# %% [markdown] tags=["solution"]
# Let `best[budget]` be the greatest rise that this budget buys among the features so far. With one
# more feature, we either skip it, or buy it and spend the rest as well as we could before. Going
# through the budgets from high to low makes sure that no feature is bought twice. This method is
# called dynamic programming, and the task is known as the knapsack problem.


# %% tags=["solution"]
def cheapest(least, rises, prices):
    best = [0] * (sum(prices) + 1)
    for rise, price in zip(rises, prices, strict=True):
        for budget in range(len(best) - 1, price - 1, -1):
            best[budget] = max(best[budget], best[budget - price] + rise)
    return next(budget for budget, rise in enumerate(best) if least + rise > 0)


check("explaining.cheapest", cheapest)

# %% [markdown]
# ## Further reading
#
# Good (1985), *Weight of evidence: a brief survey*, is about log ratios that add up, as our terms
# do. The details are in the [citations](../reference/citations.md).
