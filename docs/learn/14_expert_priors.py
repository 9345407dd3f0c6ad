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
#     - find that corner by branch and bound, and say why this cannot always be quick.

# %%
import numpy as np
import pandas as pd
import sympy

from credalnb import CMAClassifier, load_dataset, proofs
from credalnb.course import figure, quoted, source, subplots, table
from credalnb.exact import Feature, Network, dash_cooper, learn
from credalnb.examples import EMAIL_COLUMNS, EMAILS
from credalnb.experiments.reproduction import stored
from credalnb.extensions import brute_force, exp_lines
from credalnb.generated_sets import CONTACT_LENSES
from credalnb.plots.box import draw_box
from credalnb.plots.extension_studies import bound_gaps
from credalnb.plots.style import BLUE, GREY, INK, ORANGE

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
# [Chapter 10](10_when_to_use.py#a-promise-that-a-threshold-cannot-make) gives every feature the
# last of these. The explanations of [chapter 13](13_explaining.py) use an expert's intervals too.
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
# What is the lower probability of class $a$, for an instance $x$? A quick answer starts from this
# formula of [chapter 5](05_credal_sets.py#lower-and-upper-probabilities), where the sum is over all
# the classes $c$:
#
# $$P(a \mid x) = 1 \Big/ \sum_c \frac{P(c \mid x)}{P(a \mid x)}.$$
#
# Replace each ratio by its greatest value over the box. With two classes only one ratio varies, so
# the result is exact. With three classes, two ratios vary. The first may be greatest under one
# prior, and the second under *another*. Then no single prior makes $P(a \mid x)$ as low as the
# formula says. The result is an outer bound: it is safe, but it is below the true lower
# probability. Here are both kinds of bounds for one patient.

# %%
optician = CMAClassifier().fit(patients, lenses)
patient = patients.iloc[[1]]  # young and short-sighted, with no astigmatism and normal tears
outer = optician.predict_proba_bounds(patient, exact=False)
exact = optician.predict_proba_bounds(patient)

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
# How does `predict_proba_bounds` find the exact ones? They are still at corners of the box, as this
# proof shows.

# %%
proofs.probability_is_extreme_at_a_corner()

# %% [markdown]
# But which corner? Suppose that trusting a link helps class $a$ against class $b$, and harms it
# against class $c$. Which effect is larger? That depends on whether $b$ or $c$ is more probable,
# and so on all the other links. We can no longer decide one feature at a time. And we cannot visit
# every corner: the paper's audiology data can have 66 links in doubt, and so $2^{66}$ corners.
#
# ## Searching the corners
#
# First we write the problem in a simple form. The instance is fixed, so we write $P(c)$ for the
# probability of class $c$ given the instance.
#
# Let $z_i = -1$ if link prior $i$ is at its low end, and $z_i = +1$ if it is at its high end. The
# logarithm of a ratio of two classes is a sum with one term for each feature. That term has two
# possible values: their mean, minus or plus half their difference. We call that half $d_{ic}$, and
# collect the means and the classes' own term in $b_c$:
#
# $$x_c(z) = \log \frac{P(c)}{P(a)} = b_c + \sum_i z_i \, d_{ic}.$$
#
# The lower probability of $a$ is at the corner with the greatest $1/P(a)$, which is
# $\sum_c e^{x_c(z)}$. Let us find $b$ and $d$ for our patient and the class *none*, from the
# summary networks at the two ends.

# %%
cells, classes = CONTACT_LENSES[1][:-1], ["hard", "none", "soft"]


def terms_at(p):
    """log P(c)/P(none) if every link prior is p: the classes' term, and then each feature's."""
    summary = dash_cooper.summary_network(learn(CONTACT_LENSES), p)
    factors = [[summary.classes[c] for c in classes]]
    factors += [[t[c][k] for c in classes] for t, k in zip(summary.tables, cells, strict=True)]
    logs = np.log(np.array(factors, dtype=float))
    return logs - logs[:, [classes.index("none")]]


at_low, at_high = terms_at(0.00001), terms_at(0.99999)
b, d = (at_high + at_low).sum(axis=0) / 2, (at_high - at_low)[1:] / 2
table([("$b_c$", *b), *zip(patients.columns, *d.T, strict=True)], ["", *classes], digits=2)

# %% [markdown]
# Both rivals gain from the links of age and tears, so those go to their high end. But the link of
# astigmatism helps *soft* and harms *hard*. If the sum were *linear* in $z$, that would be no
# problem. Each link would have one slope, and the sign of that slope would choose its end. This is
# the sign test of [chapter 6](06_closed_form.py). Only the exponential is in the way, so we replace
# it by a line.

# %% tags=["folded"]
fig, ax = subplots(height=2.8)
x = np.linspace(-1.5, 1.5, 100)
ax.plot(x, np.exp(x), color=INK)
for (value, slope), colour, name, at in [
    (exp_lines.chord(0, 1.5, np.exp), ORANGE, "chord", (-0.45, 2.4)),
    (exp_lines.tangent(0, 0, np.exp), BLUE, "tangent", (1.0, 1.4)),
]:
    ax.plot(x, value + slope * x, color=colour)
    ax.text(*at, name, color=colour)
ax.set(xlabel="$x_c$", ylabel="$e^{x_c}$")
figure(
    fig,
    alt="The curve of the exponential over an interval. A straight chord joins its two ends and "
    "lies above it. A straight tangent touches it in the middle and lies below it.",
    caption="Over the interval that holds a log ratio, the chord is above the curve and the "
    "tangent is below. On a shorter interval, both are closer to it.",
)

# %%
source(exp_lines.chord, exp_lines.tangent)

# %%
proofs.tangent_and_chord_enclose_exp()

# %% [markdown]
# Fix some links at one end, and leave the others free. We call that part of the box a **branch**.
# In a branch, $x_c$ lies within a radius of $\sum_i |d_{ic}|$ around its centre, where the sum is
# over the free links. Put the chord of that interval in place of $e^{x_c}$. The new sum is linear
# in $z$, and it is never below the true sum. So the sign test gives us two numbers:
#
# - a **bound**: no corner of the branch has a probability below it;
# - the true probability at the corner that the test chose.


# %%
def bound_and_corner(z):
    """z holds −1 or +1 for a fixed link, and 0 for a free one."""
    free = z == 0
    centre, radius = b + z @ d, np.abs(d[free]).sum(axis=0) + 1e-8  # a chord needs two points
    values, slopes = exp_lines.chord(centre, radius, np.exp)
    link_slopes = free * (d @ slopes)
    corner = np.where(free, np.where(link_slopes > 0, 1, -1), z)  # the sign test
    return 1 / (values.sum() + np.abs(link_slopes).sum()), 1 / np.exp(b + corner @ d).sum()


# %% [markdown]
# Now keep the lowest probability that any corner has given so far. If a branch's bound is not below
# it, drop the branch: it holds nothing better. Otherwise split the branch in two, by fixing the
# free link that matters most. Its intervals shrink, so its chords come closer to the curve. This
# method is called **branch and bound**.

# %%
waiting, lowest_so_far, steps = [np.zeros(4, dtype=int)], 1, []
while waiting:
    z = waiting.pop(0)
    bound, at_corner = bound_and_corner(z)
    lowest_so_far = min(lowest_so_far, at_corner)
    is_open = bound < lowest_so_far - 1e-6
    if is_open:
        link = np.argmax((z == 0) * np.abs(d).sum(axis=1))
        waiting += [np.where(np.arange(4) == link, end, z) for end in (-1, 1)]
    branch = [["low", "free", "high"][end + 1] for end in z]
    steps.append((*branch, bound, at_corner, "split" if is_open else "drop"))
table(steps, [*patients.columns, "bound", "at its corner", "so we"])

# %% tags=["claims"]
assert list(cells) == patient.iloc[0].tolist() and classes == optician.classes_.tolist()
assert (d[[0, 3]] >= 0).all() and d[2, 0] < 0 < d[2, 2]
assert abs(lowest_so_far - exact[0][0, 1]) < 1e-6
quoted("0.148", lowest_so_far)

# %% [markdown]
# No branch is left, so the lower probability is 0.148, as in the figure above. The same search
# answers two more questions. Each asks for the least $F(z) = \sum_c g_c \, e^{x_c(z)}$, with other
# weights $g_c$. To stay below $F$, we take the chord where $g_c < 0$ and a tangent where $g_c > 0$.
#
# | question | $g_c$ | answer |
# |---|---|---|
# | the lower probability of $a$ | $-1$ | $-1/\min F$ |
# | the upper probability of $a$ | $+1$ | $1/\min F$ |
# | is one answer always cheaper than another? | its saving in class $c$ | yes, if $\min F > 0$ |
#
# [Chapter 16](16_decision.py) needs the last one, for a matrix of costs. Without costs, CMA's set
# of classes needs no search, since dominance compares two classes at a time.
#
# The package searches for many rows at once. It reports the weakest bound of any branch that it
# dropped. So its result is within $10^{-6}$ of the true one, and always on the safe side.
#
# ## Why no method is always quick
#
# Chapter 6 needed only $N$ steps. Could a better idea do the same here? Take this puzzle: given
# some whole numbers $r_1, \dots, r_N$ and a target $K$, do some of them multiply to exactly $K$? It
# is called *subset product*, and it is **NP-hard**. That means that a method which is always quick
# for it would also be quick for thousands of other problems. Nobody has found one, and most experts
# believe that none exists.
#
# We can hide this puzzle in a network with three equally probable classes, $a$, $b$ and $c$. Each
# number $r$ becomes a feature with the link interval $[0, 1]$, and with linked estimates in the
# proportion $r : r^2 : 1$. One more feature is linked for certain, with estimates in the proportion
# $K : 1 : K^2$. A corner links some of the numbers. Let $t$ be their product, divided by $K$. Then
#
# $$\frac{1}{P(a)} = 1 + t + \frac{1}{t}.$$
#
# This is 3 at $t = 1$, and more than 3 at any other $t$. So the upper probability of $a$ is exactly
# 1/3 if the puzzle has a solution, and less if it has none.


# %%
def upper_probability(numbers, target):
    def feature(*proportion):
        linked = {
            c: {"k": sympy.Rational(n, sum(proportion))}
            for c, n in zip("abc", proportion, strict=True)
        }
        return Feature(linked, {"k": sympy.Rational(1, 3)}, 1, 1)

    features = [feature(r, r**2, 1) for r in numbers] + [feature(target, 1, target**2)]
    puzzle = Network(dict.fromkeys("abc", sympy.Rational(1, 3)), 1, features)
    box = [(0, 1)] * len(numbers) + [(1, 1)]
    return max(P["a"] for P in brute_force.corner_posteriors(puzzle, "k" * len(box), box))


upper_probability([2, 3, 5, 7], 70), upper_probability([2, 3, 5, 7], 60)

# %% tags=["claims"]
assert upper_probability([2, 3, 5, 7], 70) == sympy.Rational(1, 3)
assert upper_probability([2, 3, 5, 7], 60) < sympy.Rational(1, 3)

# %% [markdown]
# Indeed $70 = 2 \cdot 5 \cdot 7$, and no choice gives 60. So any method that is always quick and
# exact would solve the puzzle too. (This argument uses intervals that reach 0 and 1. We have not
# shown it for a fixed $\varepsilon > 0$.)
#
# For that reason the search has a **budget**: it stops after a fixed amount of work. The bounds of
# the branches that are left then give an outer bound, and a warning names the row.
#
# ## How loose are the outer bounds?
#
# We compared the outer and the exact bounds on the paper's data sets, with the cross-validation of
# [chapter 9](09_reproduction.py) and $\varepsilon = 10^{-5}$. Of those data sets, 16 have three
# classes or more. The search finished every test row within its budget. For each row we took the
# **gap**: the greatest difference between one of its outer bounds and the exact one, in percentage
# points.

# %% tags=["folded"]
study = stored("bounds").rows
figure(
    bound_gaps(study),
    alt="The mean and the largest gap between outer and exact bounds on 16 data sets. The mean is "
    "largest on contact-lenses, audiology and primary-tumor. Single rows are much further out.",
    caption="On some data sets the outer bounds are tight. On others they are far too wide.",
)

# %% [markdown]
# On ten of the 16, the mean gap is under half a point. It is largest on contact-lenses, at 8.6
# points, and one row of audiology has a gap of 71 points. That is why CMA's bounds are exact unless
# you pass `exact=False`. The naive credal classifier has only outer bounds.
#
# ## On the command line
#
# ```sh
# credalnb classify train.csv new.csv --link-bounds age=0.8:0.99
# credalnb classify train.csv new.csv --outer-bounds
# credalnb reproduce bounds        # the study above
# ```

# %% tags=["claims"]
gaps = 100 * study.set_index("data")[["mean_gap", "largest_gap"]]
assert (len(gaps), (gaps["mean_gap"] < 0.5).sum()) == (16, 10)
assert study["unfinished"].sum() == 0
assert gaps.idxmax().tolist() == ["contact-lenses", "audiology"]
quoted("8.6", gaps["mean_gap"].max())
quoted("71", gaps["largest_gap"].max())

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
# With exactly three classes, the *lower* probability needs no search. Suppose that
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
