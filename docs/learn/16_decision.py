# %% [markdown]
# # 16. One real decision
#
# A set of classes is not yet an action. Someone must still decide what to do, and some mistakes are
# much worse than others. This chapter follows one decision from a real table, through the costs of
# the mistakes, to a plan for when to ask an expert.
#
# !!! goals "After this chapter you can"
#     - choose the answer with the least expected cost;
#     - put costs into the dominance test;
#     - decide when to ask an expert, and compare such plans by what they cost.

# %%
import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

from credalnb import CMAClassifier, load_dataset, proofs
from credalnb.course import figure, quoted, source, subplots, table
from credalnb.exact import costs
from credalnb.plots.style import BLUE, GREEN, GREY, PURPLE

# %% [markdown]
# ## The table
#
# Wolberg, Street and Mangasarian took a little tissue from each of 569 breast lumps, with a fine
# needle, and measured it under a microscope. Each lump is **benign**, which means harmless, or
# **malignant**, which means cancer.
#
# Imagine a small clinic that measures five things, and has only 40 of these cases to learn from.
# For each new patient it must decide between two actions. The answer "benign" sends her home. The
# answer "malignant" sends her for a *biopsy*, a small operation that settles the question. If CMA's
# set holds both classes, we call the patient **undecided**. We keep the other 529 cases to test the
# clinic's decisions.
#
# !!! note "An example, not medical advice"
#     The measurements are real. The clinic and its costs are made up for this chapter.

# %%
X, y = load_dataset("breast-cancer-diagnostic")
X = X[["mean radius", "mean texture", "mean smoothness", "mean concavity", "mean symmetry"]]
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=40, stratify=y, random_state=0)


def outcomes(model):
    """Count the test patients by their true class and by the model's answer."""
    sets = model.fit(X_train, y_train).predict_set(X_test)
    answers = np.where(sets.all(axis=1), "undecided", model.predict(X_test))
    return pd.crosstab(y_test.to_numpy(), answers, rownames=["truth"], colnames=["answer"])


without_costs = outcomes(CMAClassifier())
without_costs

# %% [markdown]
# Look at the two kinds of mistake. The model sends 34 patients with cancer home, and 14 healthy
# patients for a biopsy. So far it has treated those two mistakes as equally bad. They are not.
#
# ## Expected cost
#
# Suppose that a needless biopsy costs 1, and that a missed cancer costs 10. A right answer costs 0.
# Write $L[c, a]$ for the cost of the answer $a$ when the true class is $c$. This table $L$ is
# called the **cost matrix**, or the *loss function*.
#
# | true class | answer "benign" | answer "malignant" |
# |---|--:|--:|
# | benign | 0 | 1 |
# | malignant | 10 | 0 |
#
# We do not know the true class, only its probabilities $P(c)$ for this patient. So we choose the
# answer $a$ with the least **expected cost**:
#
# $$\sum_c P(c) \, L[c, a].$$
#
# Let $q$ be the probability of "malignant". The answer "benign" has the expected cost $10 q$, and
# the answer "malignant" has $1 - q$. So a biopsy is better as soon as $10 q > 1 - q$, that is,
# $q > 1/11$. The best answer need not be the most probable class.
#
# ## Dominance under costs
#
# With a credal set, each prior gives its own expected costs. Answer $a$ now dominates answer $b$ if
# its expected cost is lower under *every* prior. This is maximality
# ([chapter 5](05_credal_sets.py)) in its general form.
#
# In our matrix, the cost of a mistake depends only on the true class. Write $\lambda_c$ for the
# cost of a mistake when the true class is $c$. The answer $a$ pays $\lambda_c$ for every true class
# $c$ except $a$ itself. So its expected cost is $\sum_c \lambda_c P(c) - \lambda_a P(a)$.
#
# The sum is the same for all answers. So $a$ is better than $b$ exactly when
# $\lambda_a P(a) > \lambda_b P(b)$. That must hold under every prior, so the test is
#
# $$\frac{\lambda_a}{\lambda_b} \, \min_p \frac{P(a)}{P(b)} > 1.$$
#
# We already have the least ratio, from [chapter 6](06_closed_form.py). The costs only multiply it
# by a constant. The source writes $w$ for $\lambda$.

# %%
source(costs.weigh)

# %% [markdown]
# To use this, give the classifier one cost for each true class. A class that you leave out has the
# cost 1. `predict` then gives BMA's answer of least expected cost.

# %%
with_costs = outcomes(CMAClassifier(costs={"malignant": 10}))
with_costs

# %% tags=["claims"]
quoted("569", len(X))
quoted("529", len(X_test))
quoted("34", without_costs.loc["malignant", "benign"])
quoted("14", without_costs.loc["benign", "malignant"])
quoted("31", without_costs["undecided"].sum())
quoted("11", with_costs.loc["malignant", "benign"])
quoted("24", with_costs.loc["benign", "malignant"])
quoted("116", with_costs["undecided"].sum())

# %% [markdown]
# Now only 11 patients with cancer are sent home, and 24 healthy patients get a biopsy. The number
# of undecided patients has grown from 31 to 116. For the patients who have become undecided, every
# prior finds "benign" the more probable class. But the priors disagree about whether their risk is
# below 1/11. The costs have changed the answers, and have not changed any probability.
#
# !!! note "Costs are not weights"
#     You could count each malignant training row ten times instead. Do not. That would also claim
#     ten times as much evidence, and CMA would be surer of its links than the data allow.
#
# ## When to ask a specialist
#
# Suppose that the clinic can also ask a specialist for a second opinion. Her fee is 0.5, and to
# keep things simple we assume that she is always right. About which patients should the clinic ask?
#
# CMA suggests the undecided patients. For each of them, one prior in the credal set prefers a
# biopsy, and another prefers to send her home.
#
# But a single prior gives an answer too. Asking is a third action, with the expected cost 0.5. It
# is the cheapest of the three if both $10 q$ and $1 - q$ are above 0.5, that is, if
#
# $$0.05 < q < 0.5.$$
#
# This is **Chow's rule**. It would be the best plan if $q$ were the true probability. We compare
# seven plans, in which $q$ is BMA's probability. The first three never ask.
#
# - **Most probable.** Ignore the costs, and take the most probable class.
# - **Least cost.** Take the answer of least expected cost.
# - **Biopsy if undecided.** Do the same, but give every undecided patient a biopsy.
#
# The other four ask about some patients. For the rest, they take the answer of least expected cost.
#
# - **CMA.** Ask about the undecided patients.
# - **Chow.** Ask if $0.05 < q < 0.5$.
# - **Either.** Ask if CMA or Chow's rule says so.
# - **Wider Chow.** Ask if $0.02 < q < 0.75$. We chose these two limits by hand.
#
# The last two plans both ask about more patients than Chow's rule does, but only *either* uses the
# credal set. So we can see whether it is enough simply to ask more often.
#
# One split of the table could be lucky. So we draw the training cases 200 times, and compute each
# plan's mean cost per test patient. We do that for 40, 80 and 320 training cases.


# %%
measurements, has_cancer = X.to_numpy(), (y == "malignant").to_numpy()


def mean_costs(n_rows, seed):
    train, test, known, truth = train_test_split(
        measurements, has_cancer, train_size=n_rows, stratify=has_cancer, random_state=seed
    )
    model = CMAClassifier(costs={False: 1, True: 10}).fit(train, known)
    q = model.predict_proba(test)[:, 1]
    biopsy, undecided = q > 1 / 11, model.predict_set(test).all(axis=1)
    chow = (q > 0.05) & (q < 0.5)

    def cost(biopsy, ask=False):
        mistakes = np.where(truth, 10 * ~biopsy, 1 * biopsy)
        return np.where(ask, 0.5, mistakes).mean()

    return {
        "most probable": cost(q > 1 / 2),
        "least cost": cost(biopsy),
        "biopsy if undecided": cost(biopsy | undecided),
        "CMA": cost(biopsy, ask=undecided),
        "Chow": cost(biopsy, ask=chow),
        "either": cost(biopsy, ask=undecided | chow),
        "wider Chow": cost(biopsy, ask=(q > 0.02) & (q < 0.75)),
    }


trials = {n: pd.DataFrame(mean_costs(n, seed) for seed in range(200)) for n in (40, 80, 320)}
means = pd.DataFrame({n: trial.mean() for n, trial in trials.items()})
table(means.itertuples(), ["mean cost", *(f"{n} cases" for n in trials)])

# %% [markdown]
# The largest gain comes from using the costs at all. With 40 cases, the mean cost falls from 0.657
# to 0.404. Asking the specialist lowers it further.
#
# To compare the plans that ask, we subtract the cost of Chow's rule from each plan's cost, in the
# same split. The figure shows the mean of that difference. Its line is a 95% confidence interval:
# if the line crosses 0, the difference may be the luck of the splits.

# %% tags=["folded"]
differences = {n: trial.sub(trial["Chow"], axis=0) for n, trial in trials.items()}
extra = pd.DataFrame({n: difference.mean() for n, difference in differences.items()})
margins = pd.DataFrame({n: 2 * difference.sem() for n, difference in differences.items()})
fig, ax = subplots()
for plan, colour, marker, shift in [
    ("CMA", BLUE, "o", -0.12),
    ("either", GREEN, "s", 0),
    ("wider Chow", PURPLE, "D", 0.12),
]:
    places = np.arange(len(trials)) + shift
    ax.errorbar(places, extra.loc[plan], margins.loc[plan], fmt=marker, color=colour, label=plan)
ax.axhline(0, color=GREY, linestyle="--", linewidth=1)
ax.set_xticks(range(len(trials)), list(trials))
ax.set(xlabel="training cases", ylabel="cost minus that of Chow's rule")
ax.legend(loc="upper left")
figure(
    fig,
    alt="The cost of three plans minus that of Chow's rule, for 40, 80 and 320 training cases. CMA "
    "is level with it at first, and costs more at 320. Either costs less at first, and is level at "
    "320. The wider rule costs less at all three sizes.",
    caption="Below the dashed line, a plan is cheaper than Chow's rule.",
)

# %% [markdown]
# - **CMA alone does not beat Chow's rule.** With 40 or 80 cases the two are level. With 320, CMA
#   costs 0.277 and Chow's rule only 0.230. By then the priors agree about almost every patient, so
#   CMA rarely asks. But the risky patients are still there, and the specialist is still worth her
#   fee.
# - **With few cases, it helps to ask if either says so.** With 80 cases, that plan is cheaper than
#   Chow's rule by 0.023 ± 0.007. With 320 cases it gains nothing.
# - **Wider limits help at least as much.** So on this table, we cannot credit that gain to the
#   credal set. BMA's probabilities are too close to 0 and 1, and asking more often corrects for
#   that.
#
# So our advice to the clinic is this. State the costs, and the specialist's fee. Start from Chow's
# rule. Then ask about more patients than it says. If you have enough cases to test wider limits,
# use those. If you have few cases, add the patients on whom CMA is undecided, which needs no new
# limits. Do not use CMA alone to decide when to ask. It tells you whether the *prior* matters, and
# it knows nothing of the fee.
#
# All these splits reuse the same 569 patients, and we added the last two plans after seeing the
# first results. So test any plan on new cases before you rely on it.
#
# No plan brings the cost to 0, and a single answer is no guarantee: our first model with costs
# still sent 11 patients with cancer home. There are two reasons. Five measurements do not settle
# every case. And the features are not really independent within a class, as a naive network
# assumes. A credal set of link priors protects against neither.

# %% tags=["claims"]
quoted("0.657", means.loc["most probable", 40])
quoted("0.404", means.loc["least cost", 40])
quoted("0.277", means.loc["CMA", 320])
quoted("0.230", means.loc["Chow", 320])
quoted("0.023", -extra.loc["either", 80])
quoted("0.007", margins.loc["either", 80])
cheaper, dearer = extra < -margins, extra > margins
assert not cheaper.loc["CMA"].any() and dearer.loc["CMA"].tolist() == [False, False, True]
assert cheaper.loc["either"].tolist() == [True, True, False] and not dearer.loc["either"].any()
assert cheaper.loc["wider Chow"].all() and (means.loc["wider Chow"] < means.loc["either"]).all()
assert (means.loc[["CMA", "Chow"]] < means.loc["least cost"]).all(axis=None)
train, test, known, truth = train_test_split(X, y, train_size=320, stratify=y, random_state=0)
model = CMAClassifier(costs={"malignant": 10}).fit(train, known)
q = model.predict_proba(test)[:, 1]
assert model.predict_set(test).all(axis=1).mean() < 0.03
assert (truth[q < 0.05] == "malignant").mean() > q[q < 0.05].mean()  # too close to 0
assert (truth[q > 0.5] == "malignant").mean() < q[q > 0.5].mean()  # too close to 1

# %% [markdown]
# ## Any cost matrix
#
# With three classes or more, a cost may depend on the answer too. For example, if a patient is
# severely ill, the answer "mildly ill" may cost less than the answer "healthy". Then $D$ no longer
# decides dominance, because the difference between two expected costs involves all the classes.
#
# But if that difference is positive at every corner, it is positive in the whole box. So CMA
# searches the corners, as it does for the exact bounds of [chapter 14](14_expert_priors.py). To use
# this, pass the whole matrix as `costs`. If the search runs out of steps, the class stays in the
# set, and you get a warning. The search is tested against this definition, which visits every
# corner:

# %%
source(costs.expected_cost, costs.maximal)

# %% [markdown]
# This proof checks both forms of the test on the package's own code.

# %%
proofs.costs_keep_the_maximal_answers()

# %% [markdown]
# [Your own table](../use/your_table.md) shows the same steps on the command line. In
# [chapter 17](17_capstone.py) you build CMA yourself.
#
# ## Exercises

# %%
from fractions import Fraction

from credalnb.course import check

# %% [markdown] kind="by hand" difficulty=1
# ### Send her home?
#
# A missed cancer costs 10, and a needless biopsy costs 1. For one patient, the least ratio of
# benign to malignant is 6, and the least ratio of malignant to benign is 1/40. Which answers are
# maximal?

# %% tags=["answer"]
answer = ...  # a set of "benign" and "malignant"
check("decision.weighted_set", answer)

# %% [markdown] tags=["hint"]
# Multiply each least ratio by a ratio of the two costs. Is either product above 1?

# %% [markdown] tags=["solution"]
# For benign against malignant we get 6/10. For malignant against benign we get 10/40. Neither is
# above 1, so both answers are maximal. Every prior finds "benign" far more probable, but some of
# them still find the risk too high.

# %% tags=["solution"]
answer = {"benign", "malignant"}
check("decision.weighted_set", answer)

# %% [markdown] kind="proof" difficulty=2
# ### When is the specialist worth asking?
#
# A missed cancer costs $m$, and a needless biopsy costs 1. A specialist is always right. Prove that
# if her fee is high enough, then asking her never has the least expected cost, whatever the
# probability $q$ of cancer is. Above which fee is that so?

# %% tags=["answer"]
import sympy

m = sympy.Symbol("m", positive=True)
fee = ...
check("decision.highest_fee", fee)

# %% [markdown] tags=["hint"]
# Draw the expected costs of the two answers as lines in $q$. Without the specialist, the clinic
# pays the lower of the two. Where is that greatest?

# %% [markdown] tags=["solution"]
# The lines are $m q$, which rises, and $1 - q$, which falls. The lower of the two is greatest where
# they cross, at $q = 1/(m + 1)$. There it is $m/(m + 1)$. A higher fee is above one of the two
# lines for every $q$.

# %% tags=["solution"]
fee = m / (m + 1)
check("decision.highest_fee", fee)

# %% [markdown] kind="code" difficulty=3
# ### The least worst case
#
# Another criterion, **Γ-minimax**, chooses the plan whose greatest expected cost over the credal
# set is least. The probability of cancer may be anything from `low` to `high`. Each item of
# `actions` is a pair: the cost of that action if the lump is benign, and its cost if it is
# malignant. The clinic may also choose its action at random, with any probabilities. Return the
# least worst-case expected cost that it can reach, as an exact fraction.


# %% tags=["answer"]
def least_worst_case(actions, low, high):
    return ...


check("decision.minimax", least_worst_case)

# %% [markdown] tags=["hint"]
# An expected cost is a straight line in $q$, so it is greatest at `low` or at `high`. Draw each
# action as a point: its cost at `low`, and its cost at `high`. Where do the random mixtures of
# actions lie? Can a mixture of two beat both?

# %% [markdown] tags=["solution"]
# The mixtures fill the smallest convex polygon that holds all the points. A point's worst case is
# the greater of its two coordinates, and we want to make that as small as possible. The best point
# may be a corner of the polygon, which is one action. Or it may be where an edge crosses the
# diagonal, which is a mixture of two actions. So try every action and every pair. With a single
# prior, tossing a coin never helps. With a credal set, it can.


# %% tags=["solution"]
def least_worst_case(actions, low, high):
    points = [[(1 - q) * b + q * m for q in (low, high)] for b, m in actions]
    candidates = [max(point) for point in points]
    for x1, y1 in points:
        for x2, y2 in points:
            if x1 < y1 and x2 > y2:
                share = (x2 - y2) / (x2 - y2 + y1 - x1)  # of the first action
                candidates.append(share * x1 + (1 - share) * x2)
    return min(candidates)


print(least_worst_case([(0, 10), (1, 0)], Fraction(1, 50), Fraction(1, 5)))
check("decision.minimax", least_worst_case)

# %% [markdown]
# ## Further reading
#
# Chow (1970), *On optimum recognition error and reject tradeoff*, gives the rule for when to ask.
# The [citations](../reference/citations.md) have the details.
