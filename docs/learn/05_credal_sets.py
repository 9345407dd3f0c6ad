# %% [markdown]
# # 5. Credal sets and dominance
#
# With model averaging we no longer choose a graph. But we must now choose a prior over the graphs.
# What if we do not know that either? Then we keep *all* the reasonable priors, and assert only what
# they agree on.
#
# !!! goals "After this chapter you can"
#     - describe CMA's credal set as a box, and find a worst case at its corners;
#     - get the set of classes and the probability bounds from a table of least ratios;
#     - read a credal set over three classes in the simplex;
#     - explain why $\varepsilon$ must be above 0, and what it controls.

# %%
from credalnb import proofs
from credalnb.course import figure, quoted, source, subplots, table
from credalnb.exact import cma, dash_cooper, enumeration, learn
from credalnb.examples import EMAILS
from credalnb.generated_sets import CONTACT_LENSES
from credalnb.plots.box import draw_box
from credalnb.plots.style import BLUE, GREEN, GREY, ORANGE

# %% [markdown]
# ## A box of priors
#
# "Each link has probability one half" sounds like ignorance, but it is a precise claim, the one you
# would make of a fair coin after a million tosses. A single distribution cannot tell "both are
# equally likely" from "I do not know". A set of distributions can. Such a set is called a **credal
# set**, from the Latin *credo*, "I believe". The field that works with such sets is called
# **imprecise probability**.
#
# Credal model averaging (CMA) lets each link prior be anything in an interval. A small number,
# **epsilon**, keeps the interval away from 0 and from 1 (the paper's Eq. 12):
#
# $$\varepsilon \le p_i \le 1 - \varepsilon.$$
#
# With two features, a prior is a point $(p_1, p_2)$, and the credal set is a square. With $N$ it is
# a box in $N$ dimensions. Think of it as a committee with one member at each point, who holds that
# prior. All the members see the same data and use the formula of [chapter 4](04_dash_cooper.py).
# Here is how they vote on two e-mails, with $\varepsilon = 0.1$.

# %%
network = learn(EMAILS)
mail, plain = ("yes", "no"), ("no", "no")  # both unsigned; with an offer, and without

# %% tags=["folded"]
from credalnb.course.sliders import Mark, Slider

fig, axes = subplots(1, 2, height=3.1, sharey=True)
for ax, row, title in zip(axes, [plain, mail], ["no offer", "an offer"], strict=True):
    draw_box(ax, network, row, "spam", epsilon=0.1)
    ax.set(title=title, xlabel="$p_1$ (offer)")
axes[0].set_ylabel("$p_2$ (signed)")
axes[0].text(0.5, 0.68, "ham wins", ha="center")
axes[1].text(0.6, 0.68, "spam wins", ha="center")
axes[1].text(0.12, 0.15, "ham")


def one_member(p1, p2):
    marks, verdicts = [], []
    for ax, row in zip(axes, [plain, mail], strict=True):
        spam = float(dash_cooper.posterior(network, row, [p1, p2])["spam"])
        marks.append(Mark("dots", ax, [p1], [p2], ORANGE if spam > 0.5 else BLUE, radius=7))
        verdicts.append(f"{spam:.2f}, so {'spam' if spam > 0.5 else 'ham'} wins")
    left, right = verdicts
    return marks, f"At ({p1:g}, {p2:g}), P(spam) on the left is {left}. On the right it is {right}."


steps = [step / 20 for step in range(2, 19)]
figure(
    fig,
    alt="Two squares of priors. For the e-mail with no offer, ham wins everywhere. For the offer, "
    "spam wins except near the corner where both links are doubted.",
    caption="The numbers are P(spam) at the corners. The cross is the flat prior, and the large "
    "dot is one member.",
    sliders=[Slider("p₁", steps, start=0.7, along="x"), Slider("p₂", steps, start=0.35, along="y")],
    frame=one_member,
)

# %% [markdown]
# On the left the committee is unanimous. On the right it is split, and we do *not* take a majority
# vote: if we weighed the orange area against the blue, we would be averaging the priors into a
# single prior again.
#
# ## Dominance
#
# Class $a$ **dominates** class $b$ if it is more probable under every prior in the set. It is
# enough to ask the member who favours $a$ least (Eq. 11). Here $p$ stands for a whole point of the
# box:
#
# $$\min_p \frac{P(a \mid x, d)}{P(b \mid x, d)} > 1.$$
#
# We call the left side the **least ratio**, and write $D[a, b]$ for its natural logarithm. With an
# entry for each pair of classes, $D$ is the **dominance matrix**. The test is strict, so a tie does
# not count.
#
# There are infinitely many priors to ask, but the picture suggests a shortcut: the extremes sit at
# the corners. Here is why. Change only $p_i$, and keep the other link priors fixed. By Eq. (10) of
# chapter 4, the top and the bottom of the ratio are then straight lines in $p_i$, both positive.
# The quotient of two such lines only rises or only falls, as chapter 6 will prove. So we can slide
# $p_i$ to one of the ends of its interval without raising the ratio. Do that for each feature in
# turn, and we arrive at a corner.

# %%
source(enumeration.corners)

# %%
votes = [enumeration.posterior(network, plain, p) for p in enumeration.corners(network, 0.1)]
float(min(vote["ham"] / vote["spam"] for vote in votes))

# %% [markdown]
# `enumeration.dominance` makes that search for every ordered pair of classes.

# %%
ratios = {row: enumeration.dominance(network, row, epsilon=0.1) for row in (plain, mail)}
table(
    [(row[0], float(r["ham", "spam"]), float(r["spam", "ham"])) for row, r in ratios.items()],
    ["offer", "least ham/spam", "least spam/ham"],
    digits=2,
)

# %% [markdown]
# Without an offer, ham is at least 1.38 times as probable as spam for every member, so it
# dominates. With an offer, both least ratios are below 1. They come from different members, so one
# is not the reciprocal of the other. The two classes are not tied. They are **incomparable**.
#
# The classifier answers with the classes that no other dominates. They are called the **maximal**
# classes, and this rule is called **maximality**.

# %%
source(cma.undominated)

# %%
[cma.undominated(r) for r in ratios.values()]

# %% tags=["claims"]
quoted("1.38", ratios[plain]["ham", "spam"])
assert ratios[plain]["ham", "spam"] == min(vote["ham"] / vote["spam"] for vote in votes)
assert [cma.undominated(r) for r in ratios.values()] == [["ham"], ["ham", "spam"]]

# %% [markdown]
# One member holds the flat prior. No class beats her most probable class under her prior, so no
# class dominates it. So **BMA's class is always in the set**. We call it CMA's **best guess**. The
# set is never empty, and when it has one class, that class is BMA's. CMA never contradicts BMA. It
# only tells you when not to rely on it.
#
# !!! note "Note on the paper"
#     The paper's Figure 1 gives this procedure as two nested loops, each closed by the word `exit`.
#     That marks where the loop ends. It is not a `break`: every ordered pair of classes must be
#     tested.
#
# ## Credal sets are convex
#
# Suppose that a new member tosses a coin to choose between the priors of two others. Her prior over
# the graphs is a weighted average of theirs, called a **mixture**. If we find both of their priors
# reasonable, we can hardly refuse hers. So a credal set is usually taken to be **convex**: with any
# two distributions, it holds all their mixtures.
#
# The box does not list these members, because in a mixture the links are usually not independent.
# But they change no answer. Under a mixture, $P(a, x, d)$ is the same weighted average of the two
# members' values, for every class $a$. So if both members prefer $a$ to $b$, the new member does.
#
# A distribution in the set that is not a mixture of others is an **extreme point**, or *vertex*.
# Every member is a mixture of the extreme points, so **only the extreme points matter**: what they
# all prefer, every member prefers. For CMA, they are the corners of the box. That is a second
# reason why the search above was enough.

# %% tags=["claims"]
from fractions import Fraction
from math import prod

low, high = Fraction(1, 10), Fraction(9, 10)
inside = [Fraction(1, 3), Fraction(3, 4)]
as_mixture = sum(
    prod(1 - abs(p - end) / (high - low) for p, end in zip(inside, corner, strict=True))
    * dash_cooper.joint(network, mail, corner)["spam"]
    for corner in enumeration.corners(network, low)
)
assert as_mixture == dash_cooper.joint(network, mail, inside)["spam"]

# %% [markdown]
# ## Lower and upper probabilities
#
# Each member has a probability $P(a)$ for class $a$. The least of these is the **lower
# probability** of $a$, and the greatest is its **upper probability**.
#
# The least ratios give bounds on them. The probabilities of all the classes sum to 1, so
# $1/P(a) = \sum_b P(b)/P(a)$. Each term $P(b)/P(a)$ of that sum is at least $e^{D[b, a]}$ and at
# most $e^{-D[a, b]}$. So $P(a)$ lies between
#
# $$
# \begin{aligned}
# &\text{lower}(a) = 1 \Big/ \sum_b e^{-D[a, b]}, \\
# &\text{upper}(a) = 1 \Big/ \sum_b e^{D[b, a]}.
# \end{aligned}
# $$
#
# The sums include $b = a$, where $D$ is 0.


# %%
def bounds(least, a):
    classes = {b for b, _ in least}
    return 1 / sum(1 / least[a, b] for b in classes), 1 / sum(least[b, a] for b in classes)


[float(bound) for bound in bounds(ratios[mail], "spam")]

# %% [markdown]
# These are the least and the greatest number at the corners of the right-hand square. With two
# classes the bounds are exact. With more, each term may take its worst case at a different corner,
# so they are **outer bounds**: sure to hold, but perhaps wider than the true interval.
# [Chapter 14](14_expert_priors.py) finds the true interval, which is what the package reports.
#
# ## Three classes: do not compare intervals
#
# Take a middle-aged, long-sighted patient from the contact-lenses table, with no astigmatism and
# normal tears. We use the paper's own $\varepsilon = 10^{-5}$, which is the default.

# %%
lenses = learn(CONTACT_LENSES)
patient = ("pre-presbyopic", "hypermetrope", "no", "normal")
least = enumeration.dominance(lenses, patient)
table(
    [
        (a, *(float(least[a, b]) for b in lenses.classes), *map(float, bounds(least, a)))
        for a in lenses.classes
    ],
    ["least ratio of", *(f"to {b}" for b in lenses.classes), "lower", "upper"],
    digits=2,
)

# %% [markdown]
# One entry is above 1: "soft" dominates "hard". So the answer is {none, soft}, which is
# indeterminate and still useful, since it rules out hard lenses.
#
# We can draw this. A distribution over three classes is a point of a triangle, the **simplex**. At
# a corner one class is certain, and the nearer a point is to a corner, the more probable is that
# class. So the triangle falls into three **decision regions**, one for each class, in which that
# class is the most probable. Each member of the committee has a posterior, which is one point.
# Together, mixtures included, they fill a polygon: the **posterior credal set**.

# %% tags=["folded"]
from credalnb.active.vertices import vertices
from credalnb.plots.simplex import draw_decision_regions, draw_simplex, outline, project
from credalnb.plots.style import INK, PURPLE

votes = [dash_cooper.posterior(lenses, patient, p) for p in enumeration.corners(lenses)]
points = [[float(vote[c]) for c in lenses.classes] for vote in votes]
hard, none, soft = zip(*points, strict=True)
ranges = vertices([min(hard), min(none), min(soft)], [max(hard), max(none), max(soft)])

fig, ax = subplots(height=4.4)
draw_simplex(ax, lenses.classes)
draw_decision_regions(ax, [GREEN, BLUE, ORANGE])
ax.fill(*outline(points), color=PURPLE, alpha=0.45, linewidth=0, label="credal set")
ax.plot(*project(points), "o", color=PURPLE, markersize=4, label="corners of the box")
ax.fill(*outline(ranges), fill=False, edgecolor=INK, linestyle="--", label="within the intervals")
ax.plot(*project([[0.5, 0, 0.5], [0, 1, 0]]), color=GREY, linewidth=1, label="P(hard) = P(soft)")
ax.legend(loc="upper left", bbox_to_anchor=(-0.1, 1), fontsize=9)
figure(
    fig,
    alt="A triangle with the corners hard, none and soft, tinted by the most probable class. The "
    "credal set is a polygon that reaches into the regions of none and of soft. It stays on soft's "
    "side of the line where hard and soft are equal. The outline of the intervals crosses it.",
    caption="The credal set lies wholly on soft's side of the grey line, so soft dominates hard.",
)

# %% [markdown]
# The credal set reaches into two decision regions, so the members disagree between "none" and
# "soft". But it never crosses the line on which "hard" and "soft" are equally probable.
#
# You could not have read that from the intervals. One member gives "hard" the probability 0.33, and
# one gives "soft" only 0.22, so the two intervals overlap. The dashed outline holds every
# distribution that the three true intervals allow, and it does cross the line. But no member is
# there. Dominance compares the classes *within* each member's opinion.

# %% tags=["claims"]
quoted("0.33", max(hard))
quoted("0.22", min(soft))
assert {max(vote, key=vote.get) for vote in votes} == {"none", "soft"}
assert any(point[0] > point[2] for point in ranges)
assert [pair for pair, ratio in least.items() if ratio > 1] == [("soft", "hard")]
assert all(vote["soft"] > vote["hard"] for vote in votes)

# %% [markdown]
# So our sets always come from $D$, and never from the intervals. The optional
# [chapter 5b](05b_criteria.py) compares these two rules, and a third.
#
# As more patients arrive, the members' posteriors move together, and the credal set shrinks. Below,
# the new patients are the same 24 again, in a random order.

# %% tags=["folded"]
from random import Random

from credalnb.course.sliders import Mark, Slider
from credalnb.plots.simplex import draw_decision_regions, draw_simplex, outline, project
from credalnb.plots.style import PURPLE

chance = Random(0)
arrivals = [*CONTACT_LENSES, *(row for _ in range(2) for row in chance.sample(CONTACT_LENSES, 24))]
fig, ax = subplots(height=3.8)
draw_simplex(ax, lenses.classes)
draw_decision_regions(ax, [GREEN, BLUE, ORANGE])


def credal_set(n):
    learnt = learn(arrivals[:n])
    votes = [dash_cooper.posterior(learnt, patient, p) for p in enumeration.corners(learnt)]
    points = [[float(vote[c]) for c in learnt.classes] for vote in votes]
    marks = [
        Mark("area", ax, *outline(points), PURPLE),
        Mark("dots", ax, *project(points), PURPLE, radius=2),
    ]
    answer = ", ".join(cma.predict_set(learnt, patient))
    return marks, f"With {n} patients, CMA answers {{{answer}}}."


figure(
    fig,
    alt="The same triangle, with the credal set for a chosen number of patients. With more "
    "patients it shrinks towards a point in the region of soft.",
    caption="Once the whole credal set lies in one decision region, the answer is a single class.",
    sliders=[Slider("patients", range(24, 73, 2), start=48)],
    frame=credal_set,
)

# %% [markdown]
# ## Why ε cannot be 0
#
# Complete ignorance would be $0 < p_i < 1$. Why stop short of it? Because the data only *multiply*
# the odds of a link. However large the Bayes factor, some member of that committee started with
# odds so small that they stay small.

# %%
proofs.no_learning_at_zero_epsilon()

# %% [markdown]
# Here is what that would mean. As $p$ goes to 0, the feature stops counting, whatever the data. So
# the member who doubts every link uses only the class frequencies. Nothing could ever dominate the
# most frequent class, with six rows or six billion.
#
# With $\varepsilon > 0$, the most doubtful member starts at odds of about $\varepsilon$. The data
# multiply those odds by $B$. So they pass 1, and she believes in the link, once $B$ passes
# $1/\varepsilon$. In this way **$\varepsilon$ sets how much evidence it takes to settle a link.**

# %% tags=["folded"]
copies = range(1, 17)
offers = [learn(EMAILS * k).features[0] for k in copies]
fig, ax = subplots()
for epsilon, colour, name, x in [
    (0.1, GREEN, "ε = 0.1", 15),
    (1e-5, BLUE, "ε = $10^{-5}$", 44),
    (1e-10, ORANGE, "ε = $10^{-10}$", 81),
]:
    lowest = [float(dash_cooper.link_probability(f, epsilon)) for f in offers]
    ax.plot([6 * k for k in copies], lowest, "o-", color=colour, markersize=3)
    ax.text(x, 0.5, name, color=colour)
ax.axhline(0, color=GREY, linestyle="--")
ax.text(98, 0.03, "ε = 0", ha="right")
ax.set(xlabel="e-mails (the same six, repeated)", ylabel="least $w$ of the link to offer")
figure(
    fig,
    alt="The least posterior probability of the link against the number of e-mails. It rises from "
    "zero to one, later for smaller epsilon, and stays at zero when epsilon is zero.",
    caption="Here, an ε that is 100,000 times smaller needs only about 36 more e-mails.",
)

# %% tags=["claims"]
from math import log

before, after = (f.linked_likelihood / f.isolated_likelihood for f in (offers[6], offers[12]))
assert round(log(after / before, 10)) == 5  # over 36 e-mails
assert cma.predict_set(learn(EMAILS * 16), mail) == ["spam"]

# %% [markdown]
# Likewise, every member doubts a useless link once $B$ falls below $\varepsilon$. So with enough
# data, the members agree about every link, and CMA gives BMA's answer. That is the paper's remark
# that CMA *converges* to BMA.

# %%
proofs.cma_converges_to_bma()

# %% [markdown]
# At the other extreme, $\varepsilon = 1/2$ shrinks the box to its centre, and CMA is BMA.
#
# !!! note "Note on the paper"
#     The paper uses $\varepsilon = 10^{-5}$, chosen once and not tuned. The authors' Weka code
#     fixes $\varepsilon = 0.1$, which answers with a single class far more often. Check which one a
#     result used before you compare with it. The optional [chapter 9b](09b_differences.py) asks
#     which interval matches the paper's own results, and
#     [chapter 9c](09c_threshold.py#the-choice-of-epsilon) measures the effect of $\varepsilon$.
#
# We now have a definition of CMA, and an algorithm that visits $2^N$ corners.
# [Chapter 6](06_closed_form.py) finds the right corner without a search.
#
# ## Exercises

# %%
from fractions import Fraction

from credalnb.course import check, source
from credalnb.exact import cma, learn
from credalnb.examples import EMAILS

# %% [markdown] kind="by hand" difficulty=1
# ### Read off the set
#
# Each entry is the least ratio of the row's class to the column's. Which classes does the
# classifier return?
#
# | | to a | to b | to c | to d |
# |---|--:|--:|--:|--:|
# | **a** | 1 | 1 | 1/2 | 2 |
# | **b** | 1/3 | 1 | 1/4 | 3/2 |
# | **c** | 1/2 | 4/5 | 1 | 5/4 |
# | **d** | 1/8 | 1/5 | 1/8 | 1 |

# %% tags=["answer"]
answer = ...  # a set, such as {"a", "d"}
check("credal_sets.read_the_set", answer)

# %% [markdown] tags=["hint"]
# A class is dropped because of an entry in its *column*. What does an entry of exactly 1 mean?

# %% [markdown] tags=["solution"]
# Only column d has an entry above 1. Under some prior b ties with a, so a does not dominate it.

# %% tags=["solution"]
answer = {"a", "b", "c"}
check("credal_sets.read_the_set", answer)

# %% [markdown] kind="by hand" difficulty=2
# ### Bounds from the same table
#
# Use the table of the last exercise. Give the lower and the upper bound on the probability of class
# a.

# %% tags=["answer"]
lower, upper = ..., ...
check("credal_sets.bounds", [lower, upper])

# %% [markdown] tags=["hint"]
# The entries are $e^D$. One bound uses row a and the other column a, and one of them needs
# reciprocals.

# %% [markdown] tags=["solution"]
# Row a says that b, c and d are at most 1, 2 and 1/2 times as probable as a. Column a says that
# they are at least 1/3, 1/2 and 1/8 times as probable.

# %% tags=["solution"]
lower = 1 / (1 + 1 + 2 + Fraction(1, 2))
upper = 1 / (1 + Fraction(1, 3) + Fraction(1, 2) + Fraction(1, 8))
check("credal_sets.bounds", [lower, upper])

# %% [markdown] kind="code" difficulty=2
# ### How much data?
#
# Write a function that returns the least number of copies of the six e-mails with which CMA answers
# a given e-mail with a single class.


# %% tags=["answer"]
def copies_needed(row, epsilon):
    return ...


check("credal_sets.copies_needed", copies_needed)

# %% [markdown] tags=["hint"]
# `learn(EMAILS * k)` learns from `k` copies, and `cma.predict_set(network, row, epsilon)` gives the
# set.

# %% [markdown] tags=["solution"]
# Count up until the set has one class. A signed e-mail with no offer needs just one copy at any
# $\varepsilon$: the class frequencies and both features point to ham, so it does not matter which
# links you believe.


# %% tags=["solution"]
def copies_needed(row, epsilon):
    k = 1
    while len(cma.predict_set(learn(EMAILS * k), row, epsilon)) > 1:
        k += 1
    return k


check("credal_sets.copies_needed", copies_needed)

# %% tags=["solution", "claims"]
assert copies_needed(("no", "yes"), 1e-30) == 1

# %% [markdown] kind="find the bug" difficulty=2
# ### Exit
#
# Someone has followed the paper's Figure 1 word for word. Their method passes every test with two
# classes. In it, `challengers` lists all the classes and `rivals` all but `a`. Say what goes wrong,
# and write a function that gets it right without calling `cma.undominated`.

# %%
from credalnb.course.exercises.credal_sets import suspect

source(suspect.undominated)


# %% tags=["answer"]
def survivors(ratios):
    return suspect.undominated(ratios)  # replace this by your own code


check("credal_sets.early_exit", survivors)

# %% [markdown] tags=["hint"]
# In that loop, how many classes can one class remove? The keys of `ratios` are the pairs `(a, b)`.

# %% [markdown] tags=["solution"]
# After a class has removed one other class, the loop stops. Any other class that it dominates stays
# in the set. With two classes there is no such class, which is why tests need three.


# %% tags=["solution"]
def survivors(ratios):
    classes = {a for a, _ in ratios}
    return {b for b in classes if not any(ratios[a, b] > 1 for a in classes)}


check("credal_sets.early_exit", survivors)

# %% [markdown] kind="proof" difficulty=2
# ### When is a link settled?
#
# Call a link *settled* if every prior in $[\varepsilon, 1 - \varepsilon]$ gives it a posterior
# probability of at least $1 - \varepsilon$. Prove that this happens exactly when the Bayes factor
# reaches a threshold, and give the threshold. What becomes of it as $\varepsilon \to 0$?

# %% tags=["answer"]
import sympy

epsilon = sympy.Symbol("epsilon", positive=True)
threshold = ...
check("credal_sets.settled", threshold)

# %% [markdown] tags=["hint"]
# Work in odds. Which prior has the least posterior odds, and which odds must it reach?

# %% [markdown] tags=["solution"]
# The posterior odds $B p/(1 - p)$ rise with $p$, so the worst prior is $p = \varepsilon$. The link
# is settled exactly when $B \varepsilon/(1 - \varepsilon) \ge (1 - \varepsilon)/\varepsilon$. The
# threshold grows without limit as $\varepsilon \to 0$, and any finite table has a finite $B$.

# %% tags=["solution"]
threshold = ((1 - epsilon) / epsilon) ** 2
check("credal_sets.settled", threshold)
