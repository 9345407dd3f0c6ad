# %% [markdown]
# # 13b. How robust is an answer?
#
# Suppose that CMA gives two e-mails a single class each. One answer would survive any doubt about
# the links. The other would become {ham, spam} if $\varepsilon$ were a little smaller. Can we
# put a number on this difference? And does that number tell us which answers are wrong?
#
# !!! goals "After this chapter you can"
#     - find the $\varepsilon$ at which a row's answer changes from several classes to one;
#     - say why we give it as log odds;
#     - say what this measure is good for, and what it is not good for.

# %%
from math import log

import numpy as np
from scipy.special import expit

from credalnb import CMAClassifier
from credalnb.course import figure, quoted, source, subplots
from credalnb.exact import cma, learn
from credalnb.examples import EMAILS
from credalnb.experiments.extension_studies import robustness
from credalnb.experiments.reproduction import stored
from credalnb.extensions import critical
from credalnb.plots.extension_studies import critical_lead
from credalnb.plots.style import BLUE, GREY, ORANGE

# %% [markdown]
# ## The turning point
#
# A smaller $\varepsilon$ gives a larger box of priors. With more priors to choose from, the least
# ratio of two classes can only fall. So each row has a **turning point**: a value of $\varepsilon$
# above which its answer is one class, and below which it is several.
#
# We give this point as **log odds**, $\log \frac{\varepsilon}{1 - \varepsilon}$, and call it the
# row's **critical log odds**. It is $-\infty$ if the answer is one class for every $\varepsilon$.
# It is 0 if the answer is never one class. The lower it is, the more robust the answer.

# %%
model = CMAClassifier().fit([row[:-1] for row in EMAILS], [row[-1] for row in EMAILS])
mail = [("yes", "no")]  # an offer, not signed
model.critical_log_odds(mail)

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
# The unsigned offer turns at log odds of $-1.27$, which is $\varepsilon = 0.22$. The package finds
# this point by halving an interval, for all rows at once. It starts at log odds 0, and tries a
# point one large step lower. If the best guess still dominates there, it moves to that point. Then
# it halves the step, and tries again.

# %%
source(critical.Duels.turning_point)

# %% [markdown]
# Why log odds, and not $\varepsilon$ itself? To remove a feature's effect, a prior must outweigh
# that feature's Bayes factor. A Bayes factor grows exponentially with the number of rows. The
# segment data have 2,310 rows. For 94% of them, the $\varepsilon$ of the turning point is positive,
# but so small that a float rounds it to 0.
#
# ??? note "Ties at the edge"
#     `predict_set` treats a log ratio within $10^{-9}$ of 0 as a tie, and so does this search. With
#     equally frequent classes, a curve may come ever closer to 0 without reaching it. The critical
#     log odds is then the point at which the curve falls below $10^{-9}$, and not $-\infty$.

# %% tags=["claims"]
quoted("1.27", -turning_point)
quoted("0.22", expit(turning_point))
quoted("94%", stored("robustness").rows.set_index("data").loc["segment", "underflow"])

# %% [markdown]
# ## Does it find the errors?
#
# We might hope that the less robust answers are the wrong ones. Then the critical log odds would be
# a good warning signal. A simpler signal is to warn when BMA's probability for its best guess is
# low.
#
# We compared the two signals on the paper's 31 data sets, in 10 runs of 10-fold cross-validation.
# Take one held-out row whose best guess is wrong, and one whose best guess is right. The **AUC**
# (area under the ROC curve) of a signal is the probability that it gives the stronger warning to
# the wrong one. A perfect signal has an AUC of 100%, and a useless one has 50%.

# %% tags=["folded"]
study = stored("robustness").rows
figure(
    critical_lead(study),
    alt="The AUC of the critical log odds minus that of the probability, on 31 data sets, with "
    "intervals. The differences run from about plus 9 to minus 12 points, and their mean is a "
    "little below zero.",
    caption="Dots to the right favour the critical log odds. The lines are 95% intervals, "
    "which allow for runs that reuse the same rows.",
)

# %% [markdown]
# The critical log odds is not the better signal. Its mean AUC is 75.6%, and that of the probability
# is 77.1%. So the critical log odds is worse by 1.5 points. The 95% margin of that difference is
# 1.7 points, so the difference may be luck. The critical log odds is clearly worse on five data
# sets, and clearly better on none.
#
# Use the critical log odds for what it measures: how much an answer depends on the prior. To
# predict which answers are wrong, use the probability.
#
# ```sh
# credalnb classify train.csv new.csv --critical   # the critical log odds of every row
# credalnb reproduce robustness                    # the study above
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

# %%
from math import log

from credalnb.course import check
from credalnb.exact import cma, learn
from credalnb.examples import EMAILS

# %% [markdown] kind="code" difficulty=2
# ### Find a turning point
#
# Find the $\varepsilon$ above which a signed offer gets a single class, to three digits. You need
# only `cma.predict_set(learn(EMAILS), ("yes", "yes"), epsilon)`.

# %% tags=["answer"]
epsilon = ...
check("explaining.turning_point", epsilon)

# %% [markdown] tags=["hint"]
# Keep one value that gives two classes and one that gives one, and try the value halfway.

# %% [markdown] tags=["solution"]
# Halving works because a larger $\varepsilon$ never gives a larger set.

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
# $\varepsilon = 0.1$, but not for $10^{-20}$. Correct it, without calling `credalnb.extensions`.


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
