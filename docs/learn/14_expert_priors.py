# %% [markdown]
# # 14. Expert priors and exact bounds
#
# CMA pretends to know nothing about any link. But you have read e-mail before, and you are fairly
# sure that offers have something to do with spam. How do you tell the model, without claiming to
# know an exact number?
#
# !!! note "An extension"
#     This goes beyond the papers. The idea of giving a feature its own interval is from Corani and
#     Mignatti (2015).
#
# !!! goals "After this chapter you can"
#     - give a link its own interval, and say what an end at 0 or 1 commits you to;
#     - prove that a class's probability is extreme at corners of the box;
#     - tell when the fast probability bounds are loose, and get the exact ones.

# %%
from fractions import Fraction

import pandas as pd
import sympy

from credalnb import CMAClassifier, load_dataset, proofs
from credalnb.course import check, figure, quoted, source, subplots, table
from credalnb.exact import dash_cooper, learn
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
# The credal set is still a box, with a side $[l_i, h_i]$ for each feature. Nothing in
# [chapter 6](06_closed_form.py) needed the sides to be equal, so the least ratio is
#
# $$\frac{\theta_a}{\theta_b} \prod_i \min\big(f_i(l_i),\, f_i(h_i)\big).$$
#
# Here is the definition, which visits every graph at every corner, and its verdict beside ours.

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
# The best guess now comes from the *midpoints* of the intervals. The flat prior, at the cross, lies
# outside the expert's box, and a guess made there could be a class that the expert has ruled out.
#
# An interval may reach 0 or 1, but those ends are opinions that no data can change:
#
# | `link_bounds` | meaning |
# |---|---|
# | `(1, 1)` | linked for certain, as in plain naive Bayes |
# | `(0, 0)` | isolated for certain, as if the column were left out |
# | `(0.8, 1)` | probably linked; the data can never make every prior drop it |
# | `(0, 1)` | the data can never make every prior use it, nor drop it |
#
# `explain` and `critical_log_odds` respect these intervals. The critical log odds varies
# $\varepsilon$ for the other features only.
#
# A little knowledge goes far when rows are few. Opticians know that tear production and astigmatism
# bear on the choice of contact lenses:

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
# How low can the probability of class $a$ go? `predict_proba_bounds` starts from
#
# $$P(a \mid x) = 1 \Big/ \sum_b \frac{P(b \mid x)}{P(a \mid x)}$$
#
# and puts in the worst value of each ratio. With two classes there is one ratio to choose, so the
# bound is exact. With three, one prior may be the worst against $b$ and *another* against $c$. No
# single prior is then as bad as the formula supposes, and we get the outer bound of
# [chapter 5](05_credal_sets.py#lower-and-upper-probabilities): safe, but wider than the truth.
#
# The truth is still found at a corner.

# %%
proofs.probability_is_extreme_at_a_corner()

# %% [markdown]
# But which corner? The better end for one link now depends on the other links, because they decide
# which rival is the more dangerous. So we visit all $2^N$. Each link doubles the list of
# posteriors, by one step of Bayes' rule for each of its ends.

# %%
source(corner_bounds.corner_posteriors)

# %%
optician = CMAClassifier().fit(patients, lenses)
patient = patients.iloc[[1]]  # a young myope with no astigmatism and normal tears
outer = optician.predict_proba_bounds(patient)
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
    caption="No lenses is the class in the middle: a prior that helps it against soft lenses can "
    "harm it against hard ones.",
)

# %% tags=["claims"]
assert patient.iloc[0].tolist() == ["young", "myope", "no", "normal"]
slack = ((outer[1] - outer[0]) - (exact[1] - exact[0]))[0]
assert optician.classes_[slack.argmax()] == "none" and max(slack[0], slack[2]) < 0.02
worst = [optician.explain(patient).compare("none", b).witness.linked for b in ("soft", "hard")]
assert worst[0] != worst[1]

# %% [markdown]
# The sets need none of this, since dominance compares two classes at a time.
#
# Exact bounds take at most 20 features whose link is in doubt, and 4 billion steps (distinct rows
# × classes × corners). Past either limit you get an error at once. A link that the data have
# settled to the last digit does not count, so many rows can make a wide table easy.
#
# ## How loose are the outer bounds?
#
# We compared the two on every held-out row, in 10 runs of 10-fold cross-validation with
# $\varepsilon = 10^{-5}$. Of the paper's data sets, 16 declare three classes or more, and 12 of
# those have few enough corners to visit in every fold. A row's gap is the greatest distance between
# one of its outer bounds and the exact one.

# %% tags=["folded"]
study = stored("bounds").rows
figure(
    bound_gaps(study),
    alt="The mean and the largest gap between outer and exact bounds on 12 data sets. The mean is "
    "small except on contact-lenses, lymphography and cmc. One row of lymphography is far out.",
    caption="The outer bounds are tight on most rows, but not on all.",
)

# %% [markdown]
# On nine of them the mean gap is under half a point. It is largest on contact-lenses, at 8.6
# points, and one row of lymphography has a gap of 65. So if you mean to quote an interval for an
# indeterminate row, ask for the exact one.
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
# and keeps them. Evidence against this link does not remove it: it only widens the doubt.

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
# Only one corner matters: the witness for spam against ham. Where does the edge of the blue region
# meet the bottom of the box?

# %% [markdown] tags=["solution"]
# Both features speak for spam, so the witness is $(l, 0.1)$. Raise $l$ until spam wins there.

# %% tags=["solution"]
grid = (step / 2000 for step in range(2000))
low = next(p for p in grid if dash_cooper.posterior(network, ("yes", "no"), [p, 0.1])["spam"] > 0.5)
print(low)
check("expert_priors.least_conviction", low)

# %% [markdown] kind="proof" difficulty=2
# ### The same theorem by calculus
#
# As a function of one link prior, a class's probability is $P(p) = (u_0 + u_1 p)/(v_0 + v_1 p)$,
# with a positive denominator. Find the numerator of $P'(p)$ over the denominator $(v_0 + v_1 p)^2$,
# and conclude that the extremes are at the ends.

# %% tags=["answer"]
u0, u1, v0, v1, p = sympy.symbols("u0 u1 v0 v1 p")
numerator = ...
check("expert_priors.slope", numerator)

# %% [markdown] tags=["hint"]
# Use the quotient rule, and see what becomes of $p$.

# %% [markdown] tags=["solution"]
# The numerator is $u_1 (v_0 + v_1 p) - v_1 (u_0 + u_1 p) = u_1 v_0 - u_0 v_1$. It has no $p$ in it,
# so the slope keeps one sign, and $P$ is extreme at the ends. But the four coefficients hold the
# other link priors, so they can change that sign.

# %% tags=["solution"]
u0, u1, v0, v1, p = sympy.symbols("u0 u1 v0 v1 p")
numerator = u1 * v0 - u0 * v1
check("expert_priors.slope", numerator)

# %% [markdown] kind="find the bug" difficulty=2
# ### Lower than any prior goes
#
# `posteriors` lists the class probabilities at every corner of a box, as
# `brute_force.corner_posteriors` gives them. This function should return the exact lower
# probability of class `a`. It is right with two classes, and often too low with three. Mend it.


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
