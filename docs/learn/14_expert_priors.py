# %% [markdown]
# # 14. Expert priors and exact bounds
#
# CMA assumes that we know almost nothing about any link. But you have read e-mail before, and you
# are fairly sure that offers have something to do with spam. How do you tell the model, without
# claiming to know an exact number?
#
# !!! note "An extension"
#     This goes beyond the papers. The idea of giving a feature its own interval is from Corani and
#     Mignatti (2015).
#
# !!! goals "After this chapter you can"
#     - give a link its own interval, and say what an end at 0 or 1 commits you to;
#     - prove that a class's probability is least, and greatest, at a corner of the box;
#     - tell when the fast probability bounds are loose, and get the exact ones.

# %%
import pandas as pd
import sympy

from credalnb import CMAClassifier, load_dataset, proofs
from credalnb.course import figure, quoted, source, subplots, table
from credalnb.exact import learn
from credalnb.examples import EMAIL_COLUMNS, EMAILS
from credalnb.experiments.reproduction import stored
from credalnb.extensions import brute_force, corner_bounds
from credalnb.plots.box import draw_box
from credalnb.plots.extension_studies import bound_gaps
from credalnb.plots.style import BLUE, GREY, INK

# %% [markdown]
# ## A smaller box
#
# Say that the link of `offer` has a prior probability of 0.6 to 0.9. You have no view on
# `signed`, so it keeps $[\varepsilon, 1 - \varepsilon]$.

# %%
X = pd.DataFrame(EMAILS, columns=EMAIL_COLUMNS)
y = X.pop("class")
mail = {"offer": "yes", "signed": "no"}

ignorant = CMAClassifier(epsilon=0.1).fit(X, y)
expert = CMAClassifier(epsilon=0.1, link_bounds={"offer": (0.6, 0.9)}).fit(X, y)
ignorant.explain(mail).answer, expert.explain(mail).answer

# %% tags=["folded"]
network = learn(EMAILS)
fig, ax = subplots(height=3.8)
draw_box(ax, network, ("yes", "no"), "spam", 0.1)
ax.fill([0.6, 0.9, 0.9, 0.6], [0.1, 0.1, 0.9, 0.9], fill=False, edgecolor=INK, linewidth=1.5)
ax.text(0.75, 0.5, "the\nexpert's\nbox", ha="center", va="center")
ax.set(xlabel="link prior of offer", ylabel="link prior of signed")
figure(
    fig,
    alt="The square of link priors. Ham wins in a small region at its lower left corner, and spam "
    "elsewhere. The expert's box is a strip on the right, wholly where spam wins.",
    caption="The corners show P(spam). Ham wins only in the blue region, outside the new box.",
)

# %% [markdown]
# The credal set is still a box. The link prior of feature $i$ now lies between a low end $l_i$ and
# a high end $h_i$ of its own. In [chapter 6](06_closed_form.py) we showed that the feature's factor
# $f_i$ is least at one end of the interval. That proof works for any interval. So the least ratio
# of class $a$ to class $b$ is
#
# $$\frac{\theta_a}{\theta_b} \prod_i \min\big(f_i(l_i),\, f_i(h_i)\big).$$
#
# Here $\theta_a$ and $\theta_b$ are the estimates of the two classes, as before. Let us check this
# formula against the definition, which visits every graph at every corner. As before, `network` is
# `learn(EMAILS)`. The two numbers below are the logarithm of the least ratio of spam to ham, by the
# definition and by the classifier.

# %%
source(brute_force.corner_posteriors, brute_force.least_ratios)

# %%
posteriors = brute_force.corner_posteriors(network, ("yes", "no"), [(0.6, 0.9), (0.1, 0.9)])
by_definition = sympy.log(brute_force.least_ratios(posteriors)["spam", "ham"])
float(by_definition), expert.explain(mail).compare("spam", "ham").least

# %% tags=["claims"]
assert expert.explain(mail).answer == ["spam"] and len(ignorant.explain(mail).answer) == 2
assert abs(by_definition - expert.explain(mail).compare("spam", "ham").least) < 1e-12

# %% [markdown]
# The best guess needs one single prior. So far we used the flat prior, which is the cross in the
# figure. But that prior is no longer in the box, so its most probable class might now be dominated.
# For that reason the best guess uses the *midpoint* of each interval.
#
# An interval may reach 0 or 1. Be careful with those ends. The data only multiply the odds, so no
# data can change a probability of 0 or 1.
#
# | `link_bounds` | meaning |
# |---|---|
# | `(1, 1)` | linked for certain, as in plain naive Bayes |
# | `(0, 0)` | isolated for certain, as if the column were left out |
# | `(0.8, 1)` | probably linked; some prior will always use the feature, whatever the data |
# | `(0, 1)` | some prior will always use the feature, and some prior will always ignore it |
#
# The explanations of [chapter 13](13_explaining.py) use these intervals too. The search for the
# critical log odds ([chapter 13b](13b_robustness.py)) varies only $\varepsilon$, and leaves the
# expert's intervals as they are.
#
# With few rows, a little knowledge helps a lot. Opticians know that tear production and astigmatism
# affect the choice of contact lenses. If we say so, more patients get a single answer:

# %%
patients, lenses = load_dataset("contact-lenses")
opinions = {
    "nothing": {},
    "tears": {"tear-prod-rate": (0.9, 1)},
    "tears and astigmatism": {"tear-prod-rate": (0.9, 1), "astigmatism": (0.9, 1)},
}


def single_answers(link_bounds):
    sets = CMAClassifier(link_bounds=link_bounds).fit(patients, lenses).predict_set(patients)
    return int((sets.sum(axis=1) == 1).sum())


table(
    [(known, single_answers(bounds)) for known, bounds in opinions.items()],
    ["known to matter", "single answers among the 24 training rows"],
)

# %% [markdown]
# ## Bounds with three classes
#
# What is the lower probability of class $a$, for an instance $x$? The method `predict_proba_bounds`
# starts from this formula of [chapter 5](05_credal_sets.py#lower-and-upper-probabilities), where
# the sum is over all the classes $b$:
#
# $$P(a \mid x) = 1 \Big/ \sum_b \frac{P(b \mid x)}{P(a \mid x)}.$$
#
# It then replaces each ratio by its greatest value over the box. With two classes only one ratio
# varies, so the result is exact. With three classes, two ratios vary. The first may be greatest
# under one prior, and the second under *another*. Then no single prior makes $P(a \mid x)$ as low
# as the formula says. The result is an outer bound: it is safe, but it is below the true lower
# probability.
#
# How do we find the true one? It is still at a corner of the box, as this proof shows.

# %%
proofs.probability_is_extreme_at_a_corner()

# %% [markdown]
# But which corner? Suppose that trusting a link helps class $a$ against class $b$, and harms it
# against class $c$. Which effect is larger? That depends on whether $b$ or $c$ is more probable,
# and so on all the other links. We can no longer decide one feature at a time. So the package
# visits all $2^N$ corners.
#
# It starts with the class probabilities alone, and adds one feature at a time. For each posterior
# so far, it applies Bayes' rule once for each end of the feature's interval. So each feature
# doubles the list of posteriors.

# %%
source(corner_bounds.corner_posteriors)

# %%
optician = CMAClassifier().fit(patients, lenses)
patient = patients.iloc[[1]]  # young and short-sighted, with no astigmatism and normal tears
outer = optician.predict_proba_bounds(patient, exact=False)
exact = optician.predict_proba_bounds(patient, exact=True)

# %% tags=["folded"]
fig, ax = subplots(height=2.3)
for (lower, upper), shift, colour, name in [
    (outer, -0.15, GREY, "outer"),
    (exact, 0.15, BLUE, "exact"),
]:
    ax.hlines([c + shift for c in range(3)], lower[0], upper[0], colour, linewidth=7, label=name)
ax.set_yticks(range(3), optician.classes_)
ax.set(xlabel="probability", xlim=(0, 1), ylim=(2.6, -0.6))
fig.legend(loc="outside upper right", ncols=2)
figure(
    fig,
    alt="Outer and exact probability intervals for three classes. They nearly agree for hard and "
    "soft. For none, the outer interval is wider at both ends.",
    caption="The outer bounds are loosest for the class “none”. A prior that helps it against "
    "“soft” can harm it against “hard”.",
)

# %% tags=["claims"]
assert patient.iloc[0].tolist() == ["young", "myope", "no", "normal"]
slack = ((outer[1] - outer[0]) - (exact[1] - exact[0]))[0]
assert optician.classes_[slack.argmax()] == "none" and max(slack[0], slack[2]) < 0.02
worst = [optician.explain(patient).compare("none", b).witness.linked for b in ("soft", "hard")]
assert worst[0] != worst[1]

# %% [markdown]
# CMA's set of classes needs no such search, since dominance compares two classes at a time.
#
# The search has two limits, and you get an error at once if you exceed either. At most 20 links may
# be in doubt. And the number of distinct rows, times the classes, times the corners, may be at most
# 4 billion. A link is not in doubt if the two ends of its interval give the same estimates, in
# floats. So with many training rows, even a table with many features can be easy.
#
# ## How loose are the outer bounds?
#
# We compared the outer and the exact bounds on the paper's data sets, with the cross-validation of
# [chapter 9](09_reproduction.py) and $\varepsilon = 10^{-5}$. Of those data sets, 16 have three
# classes or more. On 12 of them the search stays within its limits. For each test row we took the
# **gap**: the greatest difference between one of its outer bounds and the exact one, in percentage
# points.

# %% tags=["folded"]
study = stored("bounds").rows
figure(
    bound_gaps(study),
    alt="The mean and the largest gap between outer and exact bounds on 12 data sets. The mean is "
    "small except on contact-lenses, lymphography and cmc. One row of lymphography is far out.",
    caption="The outer bounds are tight on most rows, but not on all.",
)

# %% [markdown]
# On nine of the 12, the mean gap is under half a point. It is largest on contact-lenses, at 8.6
# points, and one row of lymphography has a gap of 65 points. So if you want to report an interval
# for an indeterminate row, ask for the exact one.
#
# ## On the command line
#
# ```sh
# credalnb classify train.csv new.csv --link-bounds age=0.8:0.99
# credalnb classify train.csv new.csv --exact-bounds
# credalnb reproduce bounds        # the study above
# ```

# %% tags=["claims"]
gaps = 100 * study.set_index("data")[["mean_gap", "largest_gap"]]
assert (len(gaps), (gaps["mean_gap"] < 0.5).sum()) == (12, 9)
assert gaps.idxmax().tolist() == ["contact-lenses", "lymphography"]
quoted("8.6", gaps["mean_gap"].max())
quoted("65", gaps["largest_gap"].max())

# %% [markdown]
# ## Exercises

# %%
from fractions import Fraction
from itertools import pairwise
from math import log, prod

from credalnb.course import check
from credalnb.exact import dash_cooper, learn
from credalnb.examples import EMAILS

network = learn(EMAILS)

# %% [markdown] kind="by hand" difficulty=1
# ### The expert meets the data
#
# An expert gives a link the interval $[4/5, 1]$. The data speak against it, with the Bayes factor
# $B = 1/100$. Between which two numbers does the posterior probability of the link lie?

# %% tags=["answer"]
lower, upper = ..., ...
check("expert_priors.link_range", [lower, upper])

# %% [markdown] tags=["hint"]
# Take each end in turn. The posterior odds are the prior odds times $B$.

# %% [markdown] tags=["solution"]
# The lower end has odds of 4, which the data turn into $4/100$. The upper end has infinite odds,
# and keeps them. So evidence against this link does not remove it. It only lowers the lower end.

# %% tags=["solution"]
lower, upper = Fraction(4, 4 + 100), 1
check("expert_priors.link_range", [lower, upper])

# %% [markdown] kind="code" difficulty=2
# ### How sure must the expert be?
#
# Give `offer` the interval $[l, 0.9]$, and leave `signed` at $[0.1, 0.9]$. Find, to three digits,
# the $l$ above which the unsigned offer is {spam}.

# %% tags=["answer"]
low = ...
check("expert_priors.least_conviction", low)

# %% [markdown] tags=["hint"]
# Only one corner matters: the one where spam does worst against ham. Where does the edge of the
# blue region meet the bottom of the box?

# %% [markdown] tags=["solution"]
# Both features speak for spam, so the worst corner is $(l, 0.1)$. Raise $l$ until spam wins there.

# %% tags=["solution"]
grid = (step / 2000 for step in range(2000))
low = next(p for p in grid if dash_cooper.posterior(network, ("yes", "no"), [p, 0.1])["spam"] > 0.5)
print(low)
check("expert_priors.least_conviction", low)

# %% [markdown] kind="proof" difficulty=2
# ### The same theorem by calculus
#
# Hold all the link priors fixed but one, $p$. Then a class's probability is
# $P(p) = (u_0 + u_1 p)/(v_0 + v_1 p)$, for four numbers $u_0$, $u_1$, $v_0$ and $v_1$ that do not
# depend on $p$. The denominator is positive. Find the numerator of $P'(p)$ over the denominator
# $(v_0 + v_1 p)^2$, and conclude that the extremes are at the ends.

# %% tags=["answer"]
import sympy

u0, u1, v0, v1, p = sympy.symbols("u0 u1 v0 v1 p")
numerator = ...
check("expert_priors.slope", numerator)

# %% [markdown] tags=["hint"]
# Use the quotient rule, and see what becomes of $p$.

# %% [markdown] tags=["solution"]
# The numerator is $u_1 (v_0 + v_1 p) - v_1 (u_0 + u_1 p) = u_1 v_0 - u_0 v_1$. It has no $p$ in it,
# so the slope keeps one sign, and $P$ is extreme at the ends. But the four numbers depend on the
# other link priors, so those can change the sign.

# %% tags=["solution"]
u0, u1, v0, v1, p = sympy.symbols("u0 u1 v0 v1 p")
numerator = u1 * v0 - u0 * v1
check("expert_priors.slope", numerator)

# %% [markdown] kind="find the bug" difficulty=2
# ### Lower than any prior goes
#
# `posteriors` is a list with one dictionary of class probabilities for each corner of a box. This
# function should return the exact lower probability of class `a`. It is right with two classes, and
# often too low with three. Mend it.


# %% tags=["answer"]
def lowest(posteriors, a):
    return 1 / sum(max(P[b] / P[a] for P in posteriors) for b in posteriors[0])


check("expert_priors.exact_lower", lowest)

# %% [markdown] tags=["hint"]
# How many different corners can the terms of that sum come from?

# %% [markdown] tags=["solution"]
# It let each rival choose its own corner, which gives the outer bound. One corner must serve for
# the whole sum, so `max` belongs outside it. What is left is just the least `P[a]`.


# %% tags=["solution"]
def lowest(posteriors, a):
    return min(P[a] for P in posteriors)


check("expert_priors.exact_lower", lowest)

# %% [markdown] kind="code" difficulty=3
# ### Three classes, sixty features
#
# With exactly three classes, we need not visit all $2^N$ corners. Suppose that
# $P(a) = 1/(1 + \prod_i u_i + \prod_i v_i)$, where $u_i$ and $v_i$ are feature $i$'s factors of
# $P(b)/P(a)$ and of $P(c)/P(a)$. Each item of `features` holds two pairs $(u_i, v_i)$ of positive
# floats, one for each end of the link prior. Return the exact lower probability of $a$. It must
# work with 60 features.


# %% tags=["answer"]
def lower_of_three(features):
    return ...


check("expert_priors.three_classes", lower_of_three)

# %% [markdown] tags=["hint"]
# Write $U$ and $V$ for the logarithms of the two products. Each corner is a point $(U, V)$ in the
# plane, and you want the greatest $e^U + e^V$. That function is convex, and rises with $U$ and with
# $V$. Take its tangent plane at the best corner. A corner that is higher on that plane would be
# better still. So the best corner also maximizes $t U + (1 - t) V$, for some $t$ between 0 and 1.
# For a given $t$, can you find that corner one feature at a time?

# %% [markdown] tags=["solution"]
# For a given $t$, each feature takes the end with the greater $t \log u_i + (1 - t) \log v_i$. As
# $t$ goes from 0 to 1, each feature changes its end at most once. So there are at most $N + 1$
# corners to try: one between each two neighbouring changes.


# %% tags=["solution"]
def lower_of_three(features):
    def probability(t):
        def score(end):
            return t * log(end[0]) + (1 - t) * log(end[1])

        us, vs = zip(*(max(ends, key=score) for ends in features), strict=True)
        return 1 / (1 + prod(us) + prod(vs))

    gaps = [(log(u1 / u2), log(v1 / v2)) for (u1, v1), (u2, v2) in features]
    changes = sorted([0, 1, *(dv / (dv - du) for du, dv in gaps if du * dv < 0)])
    return min(probability((left + right) / 2) for left, right in pairwise(changes))


check("expert_priors.three_classes", lower_of_three)
