# %% [markdown]
# # 6. The closed form
#
# The least ratio lies at a corner of the box of priors, but a box in 100 dimensions has $2^{100}$
# corners. Can we tell which one it is without visiting them? We can, with one comparison for each
# feature. This is the main result of Corani and Zaffalon (2008).
#
# !!! goals "After this chapter you can"
#     - split the least ratio into one small problem per feature;
#     - prove from the sign of a derivative which endpoint solves each;
#     - run a whole dominance test by hand.

# %%
from fractions import Fraction
from math import prod

from credalnb import proofs
from credalnb.course import figure, quoted, source, subplots, table
from credalnb.exact import cma, dash_cooper, enumeration, learn
from credalnb.exact.dash_cooper import rho
from credalnb.examples import EMAILS
from credalnb.plots.style import BLUE, GREY, ORANGE, PAPER

# %% [markdown]
# ## Argue the other side
#
# A new e-mail makes an offer and is signed. The offer **speaks for** spam, which means that it is
# more probable in spam than in ham. The signature speaks for ham. Does ham dominate spam?
#
# Suppose that you are spam's lawyer, and may pick any prior in the box. You would stress the
# evidence that helps you, and doubt the rest. So you would believe in the link to *offer* as much
# as is allowed, and in the link to *signed* as little. Let us check that against all four corners,
# with $\varepsilon = 0.1$.

# %%
network = learn(EMAILS)
mail = ("yes", "yes")  # an offer, signed
epsilon = Fraction(1, 10)


def ham_to_spam(prior):
    joint = dash_cooper.joint(network, mail, prior)
    return joint["ham"] / joint["spam"]


table(
    [(*p, float(ham_to_spam(p))) for p in enumeration.corners(network, epsilon)],
    ["$p$ for offer", "$p$ for signed", "ham/spam"],
)

# %% [markdown]
# The lawyer's corner gives the least ratio, 0.653. It is below 1, so ham does not dominate. The
# rest of this chapter proves that the lawyer's rule always works.
#
# ## One factor per feature
#
# Name the two classes $c_1$ and $c_2$, as the paper does. Write Dash and Cooper's product
# ([chapter 4](04_dash_cooper.py)) for each, and divide. That gives Eq. (13):
#
# $$
# \frac{P(c_1 \mid x, d)}{P(c_2 \mid x, d)}
# = \frac{\theta_{c_1}}{\theta_{c_2}} \prod_{i=1}^N f_i(p_i).
# $$
#
# Each feature's factor is the quotient of its two brackets (Eq. 14). We drop the index $i$, and
# write $\rho_1$ and $\rho_2$ for its linked $\rho^C$ under the two classes:
#
# $$f(p) = \frac{(1 - p) \rho^\emptyset + p \rho_1}{(1 - p) \rho^\emptyset + p \rho_2}.$$
#
# Every factor is positive and has a $p$ of its own, and in a box the choice of one $p$ does not
# limit the others. So the product is least when each factor is least. One problem in $N$ dimensions
# has become $N$ problems in one dimension.

# %% tags=["claims"]
quoted("0.653", ham_to_spam([1 - epsilon, epsilon]))
assert min(enumeration.corners(network, epsilon), key=ham_to_spam) == [1 - epsilon, epsilon]

# %%
source(cma.factor)


# %%
def rhos(feature, state, c1, c2):
    """The three numbers that fix f: isolated, linked under c1, linked under c2."""
    return [rho(feature, linked, c, state) for linked, c in [(False, c1), (True, c1), (True, c2)]]


offer, signed = (rhos(feature, k, "ham", "spam") for feature, k in network.cells(mail))

# %% tags=["folded"]
from credalnb.course.sliders import Mark, Slider

grid = [step / 100 for step in range(101)]
curves = [(offer, "offer", ORANGE), (signed, "signed", BLUE)]
fig, ax = subplots(height=3.4)
for three, name, colour in curves:
    ax.semilogy(grid, [cma.factor(p, *three) for p in grid], color=colour)
    ax.text(1.02, cma.factor(1.0, *three), name, color=colour, va="center", backgroundcolor=PAPER)
ax.axhline(1, color=GREY, linestyle="--", linewidth=1)
ax.set_xticks([0, 0.25, 0.5, 0.75, 1])
ax.set_yticks([0.25, 0.5, 1, 2, 4], ["1/4", "1/2", "1", "2", "4"])
ax.minorticks_off()
ax.set_ylim(0.22, 5.5)
ax.set(xlabel="link prior $p$", ylabel="$f(p)$, ham against spam", xlim=(0, 1.16))


def least_factors(e):
    bottom, top = ax.get_ylim()
    marks = [Mark("area", ax, [e, 1 - e, 1 - e, e], [bottom, bottom, top, top], GREY)]
    for three, _, colour in curves:
        worst = min([e, 1 - e], key=lambda p: cma.factor(p, *three))
        marks.append(Mark("dots", ax, [worst], [cma.factor(worst, *three)], colour))
    first, second = (float(cma.least_factor(*three, e)) for three in (offer, signed))
    ratio = float(cma.least_ratio(network, mail, "ham", "spam", e))
    return marks, (
        f"With ε = {float(e):g}, the least factors are {first:.2f} and {second:.2f}. The least "
        f"ratio is {ratio:.2f}, so ham {'dominates' if ratio > 1 else 'does not dominate'}."
    )


figure(
    fig,
    alt="The factors of the two features against the link prior. Both start at one. That of signed "
    "rises and is least at epsilon; that of offer falls and is least at one minus epsilon.",
    caption="The shaded interval runs from ε to 1 − ε. The dots are the minima over it.",
    sliders=[Slider("ε", [Fraction(step, 100) for step in range(1, 51)], start=epsilon)],
    frame=least_factors,
)

# %% [markdown]
# At $p = 0$ the feature is ignored, and $f = 1$. At $p = 1$ it counts in full, as in naive Bayes,
# and $f = \rho_1/\rho_2$. In between, each curve only rises or only falls. If that is always so,
# the minimum is always at an end.
#
# ## The sign of the slope
#
# The paper shortens the formula with three letters (Eq. 15). Its $a$ is a number here, not a class.
#
# $$a = \rho^\emptyset, \quad m_1 = \rho_1 - a, \quad m_2 = \rho_2 - a.$$

# %%
proofs.derivative_of_factor()

# %% [markdown]
# The numerator has no $p$ in it, and the denominator is a square. So the slope always has the same
# sign. But that is not quite enough. A function such as $-1/p$ has a positive slope wherever it is
# defined, and still jumps from $+\infty$ to $-\infty$ at $p = 0$, where its denominator is 0. Since
# $m_2$ can be negative, we must rule out that $a + m_2 p$ is ever 0.

# %%
proofs.denominator_is_positive()

# %% [markdown]
# So $f$ rises all the way if $m_1 > m_2$, falls all the way if $m_1 < m_2$, and is flat if they are
# equal. Write $\theta^C_1$ and $\theta^C_2$ for the linked estimates of the observed state in the
# two classes. Then $m_1 - m_2 = M^C (\theta^C_1 - \theta^C_2)$, so the sign just says under which
# class the observed state is more probable. That is the lawyer's rule:
#
# | the state speaks for | $f$ | is least at | in words |
# |---|---|---|---|
# | $c_1$ | rises | $\varepsilon$ | doubt the link |
# | $c_2$ | falls | $1 - \varepsilon$ | trust the link |
# | neither | is 1 | any $p$ | it makes no difference |

# %%
source(cma.worst_prior, cma.least_factor, cma.least_ratio)

# %% [markdown]
# A proof about a formula does not stop anyone from typing `<` for `>`. The next proof runs the
# package's `least_factor` itself, through each branch of its `if`, and needs no derivative.

# %%
proofs.minimum_is_at_the_chosen_endpoint()

# %% [markdown]
# One more proof puts the factors back together, and checks `least_ratio`. It works for any number
# of features, and it calls the classes $a$ and $b$ again.

# %%
proofs.ratio_is_minimized_feature_by_feature()

# %% [markdown]
# ## The whole test
#
# For our e-mail, the least ratio is a product of three numbers.

# %%
parts = {
    "class ratio": network.classes["ham"] / network.classes["spam"],
    "least $f$ of offer": cma.least_factor(*offer, epsilon),
    "least $f$ of signed": cma.least_factor(*signed, epsilon),
}
parts["**product**"] = prod(parts.values())
table([(name, value, float(value)) for name, value in parts.items()], ["", "exactly", "about"])

# %%
[route.dominance(network, mail, epsilon)["ham", "spam"] for route in (cma, enumeration)]

# %% tags=["claims"]
assert cma.dominance(network, mail, epsilon) == enumeration.dominance(network, mail, epsilon)
assert parts["**product**"] == cma.least_ratio(network, mail, "ham", "spam", epsilon)

# %% [markdown]
# The search of [chapter 5](05_credal_sets.py) finds the same fraction. But we needed only $N$ steps
# for each pair of classes. A formula like this, which needs no search, is called a **closed form**.
# [The paper on one page](../reference/equations.md) proves that the two always agree.
#
# The worst corner depends on the e-mail, and on the order of the two classes. For spam against ham,
# the lawyer changes sides and takes the opposite corner. So no single network, however cautious,
# could do CMA's job.
#
# To find the corner, we ask only which class each feature speaks for. The Bayes factor decides how
# much the corner matters. Once $B$ is far above $1/\varepsilon$, even $p = \varepsilon$ leaves the
# link almost certain, so $f(\varepsilon)$ and $f(1 - \varepsilon)$ are almost equal.
#
# !!! note "Note on the paper"
#     The paper remarks that $m_1 - m_2$ *equals* the gap $\theta^*_1 - \theta^*_2$ in the summary
#     network. With $\theta^*$ scaled to be probabilities, the two are only proportional. But they
#     have the same sign, so the conclusion stands: the worst prior trusts a link exactly when that
#     feature lowers the ratio in the summary network.

# %%
proofs.slope_is_proportional_to_summary_gap()

# %% [markdown]
# That completes the mathematics of CMA. [Chapter 7](07_routes.py) makes it fast.
#
# ## Exercises

# %%
from fractions import Fraction
from math import prod

from credalnb.course import check, source
from credalnb.exact import cma
from credalnb.exact.dash_cooper import rho

# %% [markdown] kind="by hand" difficulty=1
# ### Pick the corner
#
# We test whether $c_1$ dominates $c_2$, with $\varepsilon = 0.1$. The table has the estimates for
# the three observed states. Which three link priors give the least ratio?
#
# | feature | $\theta^C$ under $c_1$ | $\theta^C$ under $c_2$ | $\theta^\emptyset$ | $B$ |
# |---|--:|--:|--:|--:|
# | 1 | 0.6 | 0.2 | 0.4 | 9 |
# | 2 | 0.1 | 0.3 | 0.2 | 1 |
# | 3 | 0.5 | 0.4 | 0.7 | 1/9 |

# %% tags=["answer"]
epsilon = Fraction(1, 10)
answer = [..., ..., ...]
check("closed_form.corner", answer)

# %% [markdown] tags=["hint"]
# You are the lawyer for $c_2$. Two of the columns are not needed.

# %% [markdown] tags=["solution"]
# Features 1 and 3 speak for $c_1$, so doubt them. Feature 2 speaks for $c_2$, so trust it. The
# isolated estimate and the Bayes factor play no part in the choice.

# %% tags=["solution"]
answer = [0.1, 0.9, 0.1]
check("closed_form.corner", answer)

# %% [markdown] kind="by hand" difficulty=2
# ### Finish the test
#
# Use the table of the last exercise. The two classes are equally frequent, and the third cell of
# the instance turns out to be missing. What is the least ratio of $c_1$ to $c_2$?

# %% tags=["answer"]
answer = ...
check("closed_form.by_hand", answer)

# %% [markdown] tags=["hint"]
# Only the ratio of the two marginal likelihoods matters, so take $M^\emptyset = 1$ and $M^C = B$. A
# missing cell has the factor 1.

# %% [markdown] tags=["solution"]
# Feature 1 at $p = 0.1$ gives $(0.36 + 0.54)/(0.36 + 0.18)$. Feature 2 at $p = 0.9$ gives
# $(0.02 + 0.09)/(0.02 + 0.27)$. The product is below 1, so $c_1$ does not dominate.

# %% tags=["solution"]
answer = Fraction(90, 54) * Fraction(11, 29)
check("closed_form.by_hand", answer)

# %% [markdown] kind="proof" difficulty=2
# ### Without calculus
#
# Put $f(q) - f(p)$ over the common denominator $(a + m_2 p)(a + m_2 q)$. What is the numerator?
# Conclude that $f$ is monotone on $[0, 1]$.

# %% tags=["answer"]
import sympy

a, m1, m2, p, q = sympy.symbols("a m1 m2 p q")
numerator = ...
check("closed_form.difference", numerator)

# %% [markdown] tags=["hint"]
# Multiply out $(a + m_1 q)(a + m_2 p) - (a + m_1 p)(a + m_2 q)$. Half of the terms cancel, and the
# rest has three factors.

# %% [markdown] tags=["solution"]
# The terms $a^2$ and $m_1 m_2 p q$ cancel. Both denominators are positive, and so is $a$. So for
# $q > p$ the difference has the sign of $m_1 - m_2$, wherever $p$ and $q$ are.

# %% tags=["solution"]
numerator = a * (m1 - m2) * (q - p)
check("closed_form.difference", numerator)

# %% [markdown] kind="find the bug" difficulty=2
# ### Two corners are not enough
#
# This method should return the least product of the factors, given the three $\rho$ of each feature
# and $\varepsilon$. It gets the unsigned offer right, and this chapter's signed offer wrong. Write
# a mended version that does not visit every corner.

# %%
from credalnb.course.exercises.closed_form import suspect

source(suspect.least_product)


# %% tags=["answer"]
def least_product(rhos, e):
    return suspect.least_product(rhos, e)  # replace this by your own code, with cma.factor


check("closed_form.shared_endpoint", least_product)

# %% tags=["claims"]
unsigned = [offer, rhos(network.features[1], "no", "ham", "spam")]
for cells, is_right in [(unsigned, True), ([offer, signed], False)]:
    truth = prod(cma.least_factor(*three, epsilon) for three in cells)
    assert (suspect.least_product(cells, epsilon) == truth) == is_right

# %% [markdown] tags=["hint"]
# Which corners of the square does it try? Compare them with the first table of this chapter.

# %% [markdown] tags=["solution"]
# It gives all the features the same prior, so it searches only the diagonal of the box. That is
# enough when they all point the same way. Otherwise its ratio is too high, and it may drop a class
# that belongs in the set. To mend it, exchange `min` and `prod`.


# %% tags=["solution"]
def least_product(rhos, e):
    return prod(min(cma.factor(p, *three) for p in (e, 1 - e)) for three in rhos)


check("closed_form.shared_endpoint", least_product)

# %% [markdown] kind="code" difficulty=2
# ### Total ignorance
#
# The package refuses $\varepsilon = 0$. Write the least ratio that it would give, using only the
# class estimates `network.classes` and the linked estimates `feature.linked[c][k]`. Why are no
# marginal likelihoods needed, and what does that say about learning?


# %% tags=["answer"]
def least_at_zero(network, instance, c1, c2):
    return ...


check("closed_form.total_ignorance", least_at_zero)

# %% [markdown] tags=["hint"]
# The two endpoints are now 0 and 1. What are $f(0)$ and $f(1)$?

# %% [markdown] tags=["solution"]
# $f(0) = 1$, and in $f(1)$ the likelihood $M^C$ cancels. So evidence for $c_1$ is ignored and
# evidence against it counts in full, however strong or weak the links are. The least ratio never
# exceeds the class ratio: only a more frequent class can dominate.


# %% tags=["solution"]
def least_at_zero(network, instance, c1, c2):
    factors = (min(1, f.linked[c1][k] / f.linked[c2][k]) for f, k in network.cells(instance))
    return network.classes[c1] / network.classes[c2] * prod(factors)


check("closed_form.total_ignorance", least_at_zero)

# %% [markdown] kind="code" difficulty=3
# ### A lawyer with a budget
#
# The lawyer may now move at most $k$ of the link priors, each to any value in
# $[\varepsilon, 1 - \varepsilon]$. All the others stay at 1/2. Return the exact least ratio of
# $c_1$ to $c_2$. This credal set is not a box, so the choice for one feature limits the choices for
# the others. Your function must work with 40 features and $k = 20$, so you cannot try every choice.
# Prove that it is right.


# %% tags=["answer"]
def least_with_budget(network, instance, c1, c2, epsilon, k):
    return ...


check("closed_form.budget", least_with_budget)

# %% [markdown] tags=["hint"]
# Start with every prior at `Fraction(1, 2)`. What happens to the ratio when the lawyer moves one of
# them? Does that depend on which others she has moved?

# %% [markdown] tags=["solution"]
# Moving the prior of feature $i$ multiplies the ratio by $\min f_i / f_i(1/2)$, whatever the other
# priors are. Each of these multipliers is positive and at most 1, so she should use all $k$ moves.
# Suppose that she moves one feature and leaves out another with a smaller multiplier. Exchanging
# the two would lower the product. So the best choice is the $k$ smallest multipliers. They need not
# belong to the features with the smallest factors.


# %% tags=["solution"]
def least_with_budget(network, instance, c1, c2, epsilon, k):
    ratio, multipliers = network.classes[c1] / network.classes[c2], []
    for f, state in network.cells(instance):
        three = rho(f, False, c1, state), rho(f, True, c1, state), rho(f, True, c2, state)
        flat = cma.factor(Fraction(1, 2), *three)
        ratio *= flat
        multipliers.append(cma.least_factor(*three, epsilon) / flat)
    return ratio * prod(sorted(multipliers)[:k])


check("closed_form.budget", least_with_budget)
