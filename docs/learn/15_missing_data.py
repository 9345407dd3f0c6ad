# %% [markdown]
# # 15. Cells that are missing for a reason
#
# Since [chapter 4](04_dash_cooper.py) we have skipped every missing cell. But spammers hide their
# offers in pictures, and people in debt leave the question about debts blank. When is it right to
# skip a cell, and what can we conclude when it is not?
#
# !!! note "An extension"
#     The paper on CMA ends with this problem and leaves it open. We use the rule that Corani and
#     Zaffalon made for the naive credal classifier.
#
# !!! goals "After this chapter you can"
#     - tell apart three reasons why a cell can be missing;
#     - test dominance over every completion of the missing cells;
#     - weigh the protection that this gives against its cost.

# %%
import pandas as pd

from credalnb import CMAClassifier
from credalnb.course import figure, quoted, table
from credalnb.exact import cma, learn
from credalnb.examples import EMAIL_COLUMNS, EMAILS
from credalnb.experiments.extension_studies import missingness
from credalnb.experiments.reproduction import stored
from credalnb.extensions import brute_force
from credalnb.plots.extension_studies import protection_and_cost

# %% [markdown]
# ## Why is the cell missing?
#
# Statisticians distinguish three cases, after Rubin (1976). They differ in what the *chance of
# being missing* depends on.
#
# - A cell is **missing completely at random** (MCAR) if that chance depends on nothing in the row.
#   For example, a disk error destroys the *offer* cell of one e-mail in ten.
# - It is **missing at random** (MAR) if the chance depends only on cells that we can see. For
#   example, our scanner often fails to read signed e-mails, whether they make an offer or not, and
#   we can see which e-mails are signed.
# - It is **missing not at random** (MNAR, or non-MAR) if the chance depends on something that we
#   cannot see, such as the cell's own value. For example, offers are hidden in pictures, so an
#   e-mail with an offer is more likely to lack the cell.
#
# MCAR is a special case of MAR. Under MAR, the fact that a cell is missing tells us nothing that
# the rest of the row has not told us. Then it is right to skip the cell. Notice that we can see the
# class of a training row, but not that of a new row. Suppose that spam lacks a cell more often than
# ham does. In a training row, such a cell can be MAR, because its chance of being missing depends
# on a class that we see. In a new row, the same cell is not MAR, because we do not see the class.
#
# The table alone cannot show whether cells are MAR, because the evidence is in the very cells that
# are missing. You must judge it from how the data were collected.
#
# ## Fill it in every way
#
# Take our six e-mails twice, and add one more ham e-mail whose *offer* cell is missing. Is an
# unsigned offer spam? If we skip the cell, CMA says that it is. Now try both states that the cell
# could have.

# %%
rows, mail = [*EMAILS * 2, (None, "no", "ham")], ("yes", "no")
states = [("no", "yes"), ("no", "yes")]

networks = {"skipped": learn(rows)}
for filled in brute_force.table_completions(rows, states, non_mar=[0]):
    networks[filled[-1][0]] = learn(filled)
table(
    [
        (
            cell,
            float(cma.least_ratio(net, mail, "spam", "ham", 0.1)),
            cma.predict_set(net, mail, 0.1),
        )
        for cell, net in networks.items()
    ],
    ["the cell", "least P(spam)/P(ham)", "answer"],
    digits=2,
)

# %% [markdown]
# Each way to fill in the cells is a **completion**. If we know nothing of why they went missing, we
# cannot say that one completion is likelier than another. So we treat them as we treat priors:
# class $a$ dominates $b$ only if it wins under every prior *and* in every completion, of the
# training rows and of the instance. This is called **conservative inference**. To use it for some
# features, list them in `non_mar`.

# %%
X = pd.DataFrame(rows, columns=EMAIL_COLUMNS)
y = X.pop("class")
skipping = CMAClassifier(epsilon=0.1).fit(X, y)
careful = CMAClassifier(epsilon=0.1, non_mar=["offer"]).fit(X, y)

mails = [("yes", "no"), ("no", "no"), (None, "no"), (None, "yes")]
table(
    [
        (
            m[0] or "missing",
            m[1],
            *(sorted(model.explain(m).answer) for model in (skipping, careful)),
        )
        for m in mails
    ],
    ["offer", "signed", "skipping", "non-MAR"],
)

# %% [markdown]
# With `non_mar`, three of the sets are larger. The first grew because of the missing cell in the
# training rows. The last two grew because the instance itself lacks a cell. To use completions in
# only one of those two places, set `non_mar_in` to `"training"` or `"instance"`.

# %% tags=["claims"]
assert [cma.predict_set(net, mail, 0.1) for net in networks.values()] == [
    ["spam"],
    ["spam"],
    ["ham", "spam"],
]
assert [len(skipping.explain(m).answer) for m in mails] == [1, 1, 1, 1]
assert [len(careful.explain(m).answer) for m in mails] == [2, 1, 2, 2]

# %% [markdown]
# ## What it gains, and what it costs
#
# We tested this on six of the paper's data sets. In each data set, we hid some cells of the two
# features that say most about the class. We chose the cells so as to mislead a classifier that
# skips them:
#
# - In a training row, a cell could be hidden if its state speaks *against* the row's class. So the
#   feature looks more reliable than it is.
# - In a test row, a cell could be hidden if its state speaks *for* the row's class. So the row
#   loses its best evidence.
#
# Each such cell was hidden with a probability that we call the *rate*. The figure shows means over
# 10 runs of 10-fold cross-validation. **Determinacy** is the share of rows that get a single class.

# %% tags=["folded"]
study = stored("missingness").rows
figure(
    protection_and_cost(study),
    alt="As more cells are hidden, the share of wrong single answers rises for models that skip "
    "them and falls for the non-MAR models, whose determinacy falls to about one half.",
    caption="The dotted line is CMA with the two features left out.",
)

# %% [markdown]
# With no cell hidden, CMA gives a wrong single answer on 10.8% of the rows. At a rate of 0.6,
# skipping raises that to 18.4%. Its determinacy hardly changes, so nothing warns us. With
# `non_mar`, the wrong single answers fall to 6.9%.
#
# There is also a guarantee. The true table is one of the completions. So the set always contains
# the set that CMA would have given with no cell hidden.
#
# The price is that the determinacy drops from 96% to 53%. The score $u_{65}$ of
# [chapter 10](10_when_to_use.py) combines accuracy and determinacy, and by that score the price is
# too high: 75.5%, against 79.8% for skipping. So use `non_mar` only where a confident mistake costs
# much more than a "don't know", and only for the features that you have a reason to suspect.

# %% tags=["claims"]
means = missingness.means(study)
quoted("10.8%", means.loc[("CMA", 0), "sure_and_wrong"])
quoted("18.4%", means.loc[("CMA", 0.6), "sure_and_wrong"])
quoted("6.9%", means.loc[("CMA, non-MAR", 0.6), "sure_and_wrong"])
quoted("96%", means.loc[("CMA", 0), "determinacy"])
quoted("53%", means.loc[("CMA, non-MAR", 0.6), "determinacy"])
quoted("75.5%", means.loc[("CMA, non-MAR", 0.6), "u65"])
quoted("79.8%", means.loc[("CMA", 0.6), "u65"])
assert means.loc["CMA, non-MAR", "lost"].max() == 0 and study["data"].nunique() == 6

# %% [markdown]
# ## What it does not cover
#
# - **States that were never seen.** A cell is filled in only with the states that are known when
#   the model is fitted. If "yes" is *always* hidden, you must declare it: give the column a pandas
#   `Categorical` type, or list the states in the header of an ARFF file (Weka's format). A state
#   that first appears in a new row counts as a missing cell.
# - **The cuts.** A numeric column is cut into bins by its observed cells, and a missing cell is
#   filled in with one of those bins. (The study above made the cuts before it hid any cell.) A
#   feature with only one bin or state is not protected at all. `unprotected_features_` lists such
#   features.
# - **Some explanations.** `explain` ([chapter 13](13_explaining.py)) still shows each feature's
#   range. It does not show the worst prior if a missing cell takes part, because the worst case is
#   then a prior *and* a completion.
# - **Exact bounds.** With `non_mar` and three classes or more, `predict_proba_bounds` gives outer
#   bounds ([chapter 14](14_expert_priors.py)). They are sure to hold, but they may be wider than
#   the exact ones.
# - **The critical log odds** of the optional [chapter 13b](13b_robustness.py). With `non_mar`,
#   asking for it gives an error.
#
# ## On the command line
#
# ```sh
# credalnb classify train.csv new.csv --non-mar debts --non-mar income
# credalnb evaluate paper/vote --model ncc --non-mar all --non-mar-in training
# credalnb reproduce missingness   # the study above
# ```

# %% [markdown]
# The optional [chapter 15b](15b_completions.py) shows how the package searches the completions.
# [Chapter 16](16_decision.py) puts the course to work on a real decision.
#
# ## Exercises

# %%
from credalnb.course import check
from credalnb.exact import cma, learn
from credalnb.extensions import brute_force

states = [("no", "yes"), ("no", "yes")]

# %% [markdown] kind="by hand" difficulty=1
# ### Three reasons
#
# A clinic records each patient's age, which is never missing, and weight, which sometimes is. For
# each reason below, is the weight `"MCAR"`, `"MAR"` or `"MNAR"`? Give the most specific word that
# fits.
#
# 1. The nurse weighs most children, but few adults, whatever they weigh.
# 2. At every age, heavy patients refuse more often.
# 3. The scales are broken on some days, at random.

# %% tags=["answer"]
answer = [..., ..., ...]
check("missing_data.reasons", answer)

# %% [markdown] tags=["hint"]
# If you know the patient's age, does a missing weight tell you anything more about the weight?

# %% [markdown] tags=["solution"]
# In the first case the missing weights are mostly high, because they belong to adults. But the age
# tells us that already, so it is MAR. In the second case a missing weight suggests a high one, even
# at a known age. In the third it suggests nothing at all.

# %% tags=["solution"]
answer = ["MAR", "MNAR", "MCAR"]
check("missing_data.reasons", answer)

# %% [markdown] kind="find the bug" difficulty=2
# ### All or nothing
#
# This function should return the least $P(\text{spam})/P(\text{ham})$ at $\varepsilon = 0.1$, over
# all completions of `offer` in the training rows, where a missing cell is `None`. It is right when
# one cell is missing, and too high for some tables with more. Correct it.


# %% tags=["answer"]
def least_for_spam(rows, mail):
    tables = [[(offer or fill, *rest) for offer, *rest in rows] for fill in ("no", "yes")]
    return min(cma.least_ratio(learn(filled), mail, "spam", "ham", 0.1) for filled in tables)


check("missing_data.every_completion", least_for_spam)

# %% [markdown] tags=["hint"]
# You want an offer to speak for ham. How would you fill in a missing cell in ham? And one in spam?
# `brute_force.table_completions(rows, states, non_mar=[0])` lists all the completions.

# %% [markdown] tags=["solution"]
# The function gave every missing cell the same state. But the worst completion fills in the cells
# of ham in one way, and those of spam in another. That can really happen when cells are missing for
# a reason.


# %% tags=["solution"]
def least_for_spam(rows, mail):
    tables = brute_force.table_completions(rows, states, non_mar=[0])
    return min(cma.least_ratio(learn(filled), mail, "spam", "ham", 0.1) for filled in tables)


check("missing_data.every_completion", least_for_spam)

# %% [markdown]
# ## Further reading
#
# Rubin (1976), *Inference and missing data*, says when the reason for a missing cell can be
# ignored. [Citations](../reference/citations.md) has the details.
