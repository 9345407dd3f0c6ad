# %% [markdown]
# # 13. Explaining an answer
#
# CMA answers {ham, spam}. Which prior says ham, and which feature is to blame? And when CMA does
# answer with one class, how near was it to giving two?
#
# !!! note "An extension"
#     Chapters 13 to 15 go beyond the papers. Their code is in `credalnb.extensions`.
#
# !!! goals "After this chapter you can"
#     - split a log ratio into one range for each feature, and name the features that leave it open;
#     - write down the prior that attains the least ratio, and check it;
#     - measure how robust an answer is, and say what that measure is good for.

# %%
from math import log

import numpy as np
import pandas as pd
from scipy.special import expit

from credalnb import BMAClassifier, CMAClassifier, load_dataset
from credalnb.course import check, figure, quoted, source, subplots
from credalnb.exact import cma, learn
from credalnb.examples import EMAIL_COLUMNS, EMAILS
from credalnb.experiments.extension_studies import robustness
from credalnb.experiments.reproduction import stored
from credalnb.extensions import critical, witnesses
from credalnb.plots.explanation import plot_explanation
from credalnb.plots.extension_studies import critical_lead
from credalnb.plots.style import BLUE, GREY, ORANGE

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
# The rest of this chapter explains that report, whose answer lists the best guess first. Its table
# comes from the closed form of [chapter 6](06_closed_form.py). In logarithms, its product is a sum:
#
# $$\log \frac{P(a \mid x)}{P(b \mid x)} = \log \frac{\theta_a}{\theta_b} + \sum_i \log f_i(p_i).$$
#
# Term $i$ depends on $p_i$ alone, so it has a range of its own, and the ranges add up. Here the
# class frequencies count against spam. Both features speak for it, but how loudly depends on the
# prior. The total runs from below 0 to above 0, so neither class dominates.
#
# ## The witness
#
# The least total is no mere bound. One prior attains it, and we call that prior the **witness**. It
# is the corner that the lawyer for $b$ chose in chapter 6: it *links* each feature that speaks for
# $b$, by giving it the top of its interval, and it doubts all the others.

# %%
witness = why.compare("spam", "ham").witness
witness

# %% [markdown]
# You need not take it on trust. Give the witness to plain BMA, and the same number comes out.

# %%
ham, spam = BMAClassifier(link_prior=witness.link_prior).fit(X, y).predict_log_proba(mail)[0]
print(f"{spam - ham:.12f}")

# %% tags=["claims"]
assert abs(spam - ham - witness.log_ratio) < 1e-12
assert witness.log_ratio < 0 < why.compare("spam", "ham").greatest
assert 1 - 1e-17 == 1

# %% [markdown]
# The witness holds fractions because $1 - 10^{-17}$ is 1 as a float. That would be a different
# prior: one that no amount of data could talk out of the link.
#
# ## The culprits
#
# Suppose that you could settle some of the link priors, fixing each at the middle of its interval.
# Its term would rise from its least value to its value under that prior. The **culprits** are the
# fewest features whose rises lift the total above 0. Since the terms add, we take the largest
# first.

# %%
source(witnesses.fewest_to_fix)

# %% [markdown]
# Here is a case with three classes. A young myope without astigmatism has reduced tear production.
# Should they wear hard contact lenses, soft ones, or none?

# %%
patients, lenses = load_dataset("contact-lenses")
optician = CMAClassifier().fit(patients, lenses)
doubt = optician.explain(patients.iloc[0])
doubt.answer, doubt.pairs, doubt.culprits

# %% tags=["folded"]
figure(
    plot_explanation(doubt),
    alt="A bar for the range of each term of the log ratio of none to soft. Tear production "
    "runs from 0 to over 3, the other features have short bars, and the total straddles 0.",
    caption="Tear production speaks strongly for no lenses, unless the prior all but rules out "
    "its link. That one doubt keeps soft lenses in the answer.",
)

# %% [markdown]
# The pairs that matter are those within the answer, and each dropped class with a class that
# dominates it. The culprit tells you where knowledge would help, and
# [chapter 14](14_expert_priors.py) shows how to put it in.

# %% tags=["claims"]
assert patients.iloc[0].tolist() == ["young", "myope", "no", "reduced"]
assert (doubt.answer, doubt.culprits) == (["none", "soft"], ["tear-prod-rate"])

# %% [markdown]
# ## How robust is an answer?
#
# A smaller $\varepsilon$ means more priors, so the least ratio can only fall. Each row therefore
# has a turning point: above it the answer is one class, and below it several. We give that point as
# $\log \frac{\varepsilon}{1 - \varepsilon}$, and call it the row's **critical log odds**. It is
# $-\infty$ if the answer is always one class, and 0 if it never is. The lower, the more robust.

# %% tags=["folded"]
network, grid = learn(EMAILS), np.linspace(-5, 0, 51)
fig, ax = subplots()
for row, winner, loser, name, colour in [
    (("no", "yes"), "ham", "spam", "no offer, signed", BLUE),
    (("yes", "no"), "spam", "ham", "an offer, not signed", ORANGE),
]:
    least = [log(cma.least_ratio(network, row, winner, loser, expit(t))) for t in grid]
    ax.plot(grid, least, color=colour, label=name)
turning_point = model.critical_log_odds(mail)[0]
ax.plot(turning_point, 0, "o", color=ORANGE)
ax.axhline(0, color=GREY, linestyle="--", linewidth=1)
ax.set(xlabel="log odds of $\\varepsilon$", ylabel="least log ratio of the best guess")
ax.legend()
figure(
    fig,
    alt="Two rising curves. That of the signed e-mail stays above zero. That of the unsigned offer "
    "crosses zero a little below minus one.",
    caption="The critical log odds is where a curve crosses 0. The upper curve never does.",
)

# %% [markdown]
# The unsigned offer turns at a log odds of $-1.27$, which is $\varepsilon = 0.22$. Bisection finds
# the point, for all rows at once:

# %%
source(critical.Duels.turning_point)

# %% [markdown]
# Why log odds? To silence a link, a prior must outweigh its Bayes factor, and that grows
# exponentially with the number of rows. On the segment data, with 2,310 rows, the critical
# $\varepsilon$ of 94% of the rows is above 0 and yet too small for a float.
#
# ??? note "Ties at the edge"
#     The turning point is that of `predict_set`, for which a log ratio within $10^{-9}$ of 0 is a
#     tie. If a curve sinks toward 0 without reaching it, as may happen with equally frequent
#     classes, the critical log odds is where it enters that margin, and not $-\infty$.

# %% tags=["claims"]
quoted("1.27", -turning_point)
quoted("0.22", expit(turning_point))
quoted("94%", stored("robustness").rows.set_index("data").loc["segment", "underflow"])

# %% [markdown]
# ## Does it flag errors?
#
# One might hope that fragile answers are the wrong ones, more so than BMA's own probability
# reveals. To test that, we ranked the held-out rows of the paper's 31 data sets by each signal, in
# 10 runs of 10-fold cross-validation. The score is the **AUC**: the chance that a signal doubts a
# wrong row more than a right one.

# %% tags=["folded"]
study = stored("robustness").rows
figure(
    critical_lead(study),
    alt="The lead in AUC of the critical log odds on each of 31 data sets, with error bars. The "
    "leads run from about plus 9 to minus 12 points, and their mean is a little below zero.",
    caption="Bars to the right favour the critical log odds. The lines are 95% intervals: "
    "as in chapter 10, they allow for runs that reuse the same rows.",
)

# %% [markdown]
# It does not. Its mean AUC is 75.6%, against 77.1% for the probability, which leaves it behind by
# 1.5 points, give or take 1.7. Its interval lies below 0 on five data sets, and above 0 on none.
#
# So use the critical log odds for what it measures: how far an answer rests on the prior. To
# predict which answers are wrong, use the probability.
#
# ## On the command line
#
# ```sh
# credalnb explain contact-lenses --row 2 --plot why.png
# credalnb explain train.csv new.csv --row 17 --format json   # with the witnesses in full
# credalnb classify train.csv new.csv --critical              # for every row
# credalnb reproduce robustness                               # the study above
# ```

# %% tags=["claims"]
from credalnb.experiments.margins import margin_over_data_sets

lead = robustness.leads(study)
quoted("75.6%", study["auc_critical"].mean())
quoted("77.1%", study["auc_probability"].mean())
quoted("1.5", -100 * lead.mean())
quoted("1.7", 100 * margin_over_data_sets(lead))
assert ((lead < -study["margin"]).sum(), (lead > study["margin"]).sum(), len(study)) == (5, 0, 31)

# %% [markdown]
# ## Exercises

# %% [markdown] kind="by hand" difficulty=1
# ### Name the culprits
#
# The class frequencies add $-0.6$ to $\log P(a)/P(b)$, and four features add the terms below. Which
# features are the culprits that keep $a$ from dominating $b$?
#
# | feature | least term | at the middle prior | greatest term |
# |---|--:|--:|--:|
# | 1 | −0.9 | −0.8 | −0.1 |
# | 2 | 0.1 | 0.7 | 0.8 |
# | 3 | 0.2 | 0.4 | 1.6 |
# | 4 | 0.3 | 0.8 | 0.9 |

# %% tags=["answer"]
answer = ...  # a set of feature numbers, such as {1, 3}
check("explaining.culprits", answer)

# %% [markdown] tags=["hint"]
# Find the least total first. How far does each term rise when its prior is fixed?

# %% [markdown] tags=["solution"]
# The least total is $-0.9$, and the rises are 0.1, 0.6, 0.2 and 0.5. No single rise is enough, but
# the two largest together are. A culprit need not speak against $a$, nor have the widest range.

# %% tags=["solution"]
answer = {2, 4}
check("explaining.culprits", answer)

# %% [markdown] kind="code" difficulty=2
# ### Find a turning point
#
# Find the $\varepsilon$ above which a signed offer gets a single class, to three digits. Use only
# `cma.predict_set(learn(EMAILS), ("yes", "yes"), epsilon)`.

# %% tags=["answer"]
epsilon = ...
check("explaining.turning_point", epsilon)

# %% [markdown] tags=["hint"]
# Keep one value that gives two classes and one that gives one, and try the value halfway.

# %% [markdown] tags=["solution"]
# Bisection works because a set never grows as $\varepsilon$ does.

# %% tags=["solution"]
low, epsilon = 0, 0.5
for _ in range(20):
    middle = (low + epsilon) / 2
    single = len(cma.predict_set(learn(EMAILS), ("yes", "yes"), middle)) == 1
    low, epsilon = (low, middle) if single else (middle, epsilon)
print(epsilon)
check("explaining.turning_point", epsilon)

# %% [markdown] kind="find the bug" difficulty=2
# ### The top of the interval
#
# This function should return the log odds of $1 - \varepsilon$. It is right for
# $\varepsilon = 0.1$, but not for $10^{-20}$. Mend it.


# %% tags=["answer"]
def upper_log_odds(epsilon):
    p = min(1 - epsilon, 1 - 1e-16)  # never divide by zero
    return log(p / (1 - p))


check("explaining.upper_end", upper_log_odds)

# %% [markdown] tags=["hint"]
# Once you have computed $1 - \varepsilon$, the digits of $\varepsilon$ are gone. You were given
# $1 - p$ in the first place.

# %% [markdown] tags=["solution"]
# The log odds of $1 - \varepsilon$ are those of $\varepsilon$ with the sign changed.


# %% tags=["solution"]
def upper_log_odds(epsilon):
    return -log(epsilon / (1 - epsilon))


check("explaining.upper_end", upper_log_odds)

# %% [markdown] kind="code" difficulty=3
# ### One culprit for two rivals
#
# `why.culprits` joins the fewest culprits against each rival, and that may be more than the fewest
# against all of them together. Write the exact search. `least[r]` is the least log ratio against
# rival `r`, and `rises[r][i]` is what fixing feature `i` adds to it. Return the size of the
# smallest set of features that lifts every total above 0. There always is one.


# %% tags=["answer"]
def fewest(least, rises):
    return ...


check("explaining.fewest_for_all", fewest)

# %% [markdown] tags=["hint"]
# Try the subsets in order of size, with `itertools.combinations`. Begin with the empty one.

# %% [markdown] tags=["solution"]
# A feature that is second best against each rival may be enough against both. This is a covering
# problem, for which no fast method is known. That is why the package goes pair by pair.

# %% tags=["solution"]
from itertools import combinations


def fewest(least, rises):
    features = range(len(rises[0]))
    for size in range(len(features) + 1):
        for chosen in combinations(features, size):
            if all(least[r] + sum(rise[i] for i in chosen) > 0 for r, rise in enumerate(rises)):
                return size


check("explaining.fewest_for_all", fewest)
