# %% [markdown]
# # 18. Where to go from here
#
# This course used two credal sets: one over the links of a naive network, and one over its
# estimates. Both are small cases of a larger theory. What should you read next?
#
# !!! goals "After this chapter you can"
#     - compute a lower prevision;
#     - say what a credal network is;
#     - say how CMA's idea extends to models that are not naive.

# %%
from credalnb.course import quoted, table
from credalnb.exact import dash_cooper, enumeration, learn
from credalnb.examples import EMAILS

# %% [markdown]
# ## Lower previsions
#
# A friend offers you a bet on the unsigned offer. You win 10 if it is spam, and lose 5 if it is
# ham. A payment that depends on the unknown class, like this one, is called a **gamble**. Each
# prior in the credal set gives the gamble an expected value. Here are the four corners of the box,
# with $\varepsilon = 0.1$.

# %%
network, mail, gamble = learn(EMAILS), ("yes", "no"), {"spam": 10, "ham": -5}
rows = []
for prior in enumeration.corners(network, 0.1):
    P = dash_cooper.posterior(network, mail, prior)
    rows.append((*prior, float(sum(P[c] * gamble[c] for c in P))))
table(rows, ["$p$ for offer", "$p$ for signed", "expected value"], digits=2)

# %% [markdown]
# The least expected value, 1.43, is the gamble's **lower prevision**. *Prevision* is another word
# for expectation. If the bet costs less than 1.43, every prior tells you to take it.
#
# You have met two lower previsions already. A lower probability is the lower prevision of a gamble
# that pays 1 for one class, and 0 for the others. And in [chapter 16](16_decision.py), answer $a$
# dominates answer $b$ if the saving in cost has a positive lower prevision.
#
# We started from a set of priors, and computed a price. Walley (1991) goes the other way. He starts
# from the prices that a person would pay for gambles, and asks that they do not contradict each
# other. Such prices are called **coherent**, and they are always the lower previsions of some
# convex credal set. Miranda (2008), *A survey of the theory of coherent lower previsions*, is a
# shorter way into that theory.

# %% tags=["claims"]
quoted("1.43", min(value for *_, value in rows))

# %% [markdown]
# ## Credal networks
#
# In a naive network, the class is the only parent. In a general Bayesian network, any variable may
# have parents. A **credal network** is such a network with credal sets in place of its single
# distributions. The naive credal classifier of [chapter 11](11_naive_credal.py) applies that idea
# to the naive graph.
#
# Our ratios were products with one factor for each feature, and that made the worst prior easy to
# find. In a general network, the ratio usually does not split like that, so the search is much
# harder. Start with Cozman (2000), *Credal networks*. Mauá and Cozman (2020), *Thirty years of
# credal networks*, survey the algorithms and their cost.
#
# ## Credal ensembles
#
# CMA doubts which features matter. But every one of its graphs assumes that the features are
# independent within a class. Corani and Antonucci (2014), *Credal ensembles of classifiers*, use
# CMA's idea on models that do not assume this.
#
# In each of their models, one feature is a second parent of all the other features. Such a model is
# called a **SPODE**, for *super-parent one-dependence estimator*. An **ensemble** combines the
# predictions of several models. As CMA does, they replace the single prior over the models by a
# credal set, and return several classes when the answer depends on the prior.
#
# They build two such ensembles. One extends BMA. The other weighs the models by how well they
# compress the data, which they find to work slightly better than BMA's weights. This is the natural
# paper to read after this course.
#
# For the whole field, see the textbook *Introduction to Imprecise Probabilities*, edited by
# Augustin, Coolen, de Cooman and Troffaes (2014). The [citations](../reference/citations.md) give
# the details of all these works, and say how much of each we have read.
#
# ## Exercises

# %%
from credalnb.course import check

# %% [markdown] kind="by hand" difficulty=1
# ### The price of a gamble
#
# A credal set holds these two distributions and all their mixtures. The last row is a gamble. What
# is its lower prevision?
#
# | | a | b | c |
# |---|--:|--:|--:|
# | first distribution | 0.5 | 0.2 | 0.3 |
# | second distribution | 0.2 | 0.5 | 0.3 |
# | the gamble pays | 20 | 10 | −10 |

# %% tags=["answer"]
answer = ...
check("further.lower_prevision", answer)

# %% [markdown] tags=["hint"]
# Find the expected value under each distribution. Can a mixture give less than both?

# %% [markdown] tags=["solution"]
# The two expected values are 9 and 6. A mixture gives a weighted mean of these, so the least is 6.
# Do not multiply the payments by the lower probabilities of the classes. Those three numbers add up
# to less than 1, so they are not a distribution.

# %% tags=["solution"]
answer = min(0.5 * 20 + 0.2 * 10 - 0.3 * 10, 0.2 * 20 + 0.5 * 10 - 0.3 * 10)
check("further.lower_prevision", answer)
