# %% [markdown]
# # 2. Naive networks and marginal likelihood
#
# Both of our spam e-mails make an offer, and neither is signed. Are those patterns, or luck? This
# chapter builds two models of each feature, one with the pattern and one without. It scores them by
# how well they would have predicted the data.
#
# !!! goals "After this chapter you can"
#     - read the graph of a naive Bayesian network, and estimate its tables from counts;
#     - compute a marginal likelihood by hand, one row at a time;
#     - say from a Bayes factor how far the data favour a link.

# %%
from math import prod

from credalnb import proofs
from credalnb.course import figure, quoted, source, subplots, table
from credalnb.exact import count, learn
from credalnb.exact.network import estimate_feature, marginal_likelihood, rising
from credalnb.examples import EMAIL_COLUMNS, EMAILS
from credalnb.plots.graphs import draw_graph
from credalnb.plots.style import BLUE, GREY, ORANGE

# %% [markdown]
# ## Two models of each feature
#
# Imagine a machine that writes e-mails. First it draws the class, ham or spam. Then it tosses a
# biased coin for each feature. Each coin is a **distribution**: it gives a probability to each
# state of the feature. For a **linked** feature the machine keeps one distribution for each class,
# and the class says which one to use. For an **isolated** feature it has only one, whatever the
# class.
#
# Such a machine is called a **Bayesian network**. It has two parts.
#
# - A **graph** has a **node** for each variable, here the class and the features, and arrows that
#   form no cycle. If an arrow leads from one node to another, the first is a **parent** of the
#   second.
# - Each node has a table of distributions: one for each combination of its parents' states.
#
# The probability of a whole row is the product of one entry from each node's table. For example, in
# the right-hand graph below,
#
# $$
# \begin{aligned}
# &P(\text{spam}, \text{offer}, \text{signed}) \\
# &\quad = P(\text{spam}) \, P(\text{offer} \mid \text{spam}) \, P(\text{signed}).
# \end{aligned}
# $$
#
# In this course the class is the only possible parent. No arrow joins two features, so the features
# are independent once the class is known. Such a network is called **naive**.

# %% tags=["folded"]
fig, axes = subplots(1, 2, height=1.7)
for ax, graph, title in zip(
    axes, [(True, True), (True, False)], ["both linked", "signed is isolated"], strict=True
):
    draw_graph(ax, graph, EMAIL_COLUMNS[:2])
    ax.set_title(title, loc="center")
figure(
    fig,
    alt="Two graphs. In the first, arrows lead from the class to offer and to signed. In the "
    "second, only offer has an arrow.",
    caption="The graph with every link is the classifier known as naive Bayes.",
)

# %% [markdown]
# An isolated feature says nothing about the class. So to choose a graph is to choose which features
# the classifier uses.
#
# ## Estimating the distributions
#
# All that we need from the e-mails is their counts. Here is the feature *offer*:

# %%
counts = count(EMAILS)
counts.tables[0]

# %% [markdown]
# As in [chapter 1](01_one_prior.py), we add $s$ imaginary rows, and from now on $s = 1$. We spread
# that one row evenly over this whole table, with its $C$ classes and $r$ states, so each cell gains
# $s/(Cr)$: here, a quarter. The linked model reads the table class by class. The isolated model
# adds the counts of all the classes together, so each state gains $s/r$.
#
# Write $n_{ck}$ for the number of rows that have class $c$ and state $k$. Write $n_c$ for the
# number of rows of class $c$, $n_k$ for the number with state $k$, and $n$ for the number of all
# rows. The estimates of the probability of state $k$ are Eq. (3) of Corani and Zaffalon (2008),
# which this course calls "the paper":
#
# $$
# \theta^C_{ck} = \frac{n_{ck} + s/(Cr)}{n_c + s/C}, \quad
# \theta^\emptyset_k = \frac{n_k + s/r}{n + s}.
# $$
#
# The superscript is not a power, and its $C$ is not the number of classes. It says where the
# feature's arrow comes from: $C$ for the class, and $\emptyset$ for nowhere. For example, a spam
# e-mail makes an offer with probability $(2 + \frac14)/(2 + \frac12)$, which is 9/10. The
# probability of class $c$ is estimated in the same way: $\theta_c = (n_c + s/C)/(n + s)$.

# %%
network = learn(EMAILS)
offer, signed = network.features
table(
    [
        (name, f.linked["ham"]["yes"], f.linked["spam"]["yes"], f.isolated["yes"])
        for name, f in [("offer", offer), ("signed", signed)]
    ],
    ["P(yes)", "linked, ham", "linked, spam", "isolated"],
)

# %% tags=["claims"]
quoted("9/10", offer.linked["spam"]["yes"])

# %% [markdown]
# !!! note "Note on the paper"
#     The paper has $s = 1$ throughout. It gives the prior count $s/(Cr)$ for "the $i$-th feature
#     node", which can be read as covering isolated features too. The code that the authors later
#     released for Weka, a machine-learning toolkit, gives an isolated feature $s/r$, and so do we.
#     Then both models start from the same imaginary sample.
#
# ## Score a model by its predictions
#
# Which model is better? It would not be fair to ask which *fits* the six e-mails better. The linked
# model can imitate the isolated one, by using the same distribution for both classes. So it would
# never lose.
#
# A fair test is to make each model predict. Show it the e-mails one at a time. Before each one,
# tell it the class and ask for the probability of each state of the feature, estimated from the
# earlier e-mails only. The table shows what it gave to the state that really came.


# %%
def predictions(rows, i):
    """What each model gives to feature i of each row, having seen only the rows before it."""
    for n, row in enumerate(rows):
        so_far = learn(rows[:n], classes=["ham", "spam"], states=[["no", "yes"]] * 2).features[i]
        yield row[-1], row[i], so_far.linked[row[-1]][row[i]], so_far.isolated[row[i]]


steps = list(predictions(EMAILS, 0))
products = [prod(step[column] for step in steps) for column in (2, 3)]
table([*steps, ("**product**", "", *products)], ["class", "offer", "linked", "isolated"])

# %% [markdown]
# The linked model gains most on the two spam e-mails. In the fifth row, the isolated model has seen
# mostly "no", and gives the offer only 3/10. The linked model has not yet seen any spam, so it
# gives the offer 1/2.
#
# The product of a column is the probability that the model gave to the whole sequence. It is called
# the **marginal likelihood**: $M^C$ for the link and $M^\emptyset$ without it. "Marginal" means
# that we have averaged over the unknown probabilities of the states, and not tuned them to the
# data. [Chapter 2b](02b_dirichlet.py) does that average as an integral.
#
# There is a shortcut. Take one distribution with $r$ states and $\alpha$ imaginary rows. We call
# $\alpha$ its **prior count**. Each real row adds 1 to the denominator of the next prediction, so
# the denominators are $\alpha, \alpha + 1, \alpha + 2$, and so on. The first time that state $k$
# occurs, its numerator is $\alpha/r$. The second time it is $\alpha/r + 1$, and so on. Write
# $x^{(n)} = x (x + 1) \cdots (x + n - 1)$ for such a product, the **rising factorial**. Then
#
# $$M = \frac{\prod_k (\alpha/r)^{(n_k)}}{\alpha^{(n)}}.$$
#
# Only the counts appear, so the order of the rows does not matter. This is the paper's Eq. (4),
# which writes $x^{(n)}$ as $\Gamma(x + n)/\Gamma(x)$. (The gamma function $\Gamma$ extends the
# factorial to all positive numbers. We will not need it.) An isolated feature has one distribution,
# with $\alpha = s$. A linked feature has one for each class, with $\alpha = s/C$, and its $M^C$ is
# the product of their marginal likelihoods.

# %%
source(rising, marginal_likelihood, estimate_feature)

# %%
offer.linked_likelihood, offer.isolated_likelihood

# %% tags=["claims"]
quoted("3/10", steps[4][3])
assert products == [offer.linked_likelihood, offer.isolated_likelihood]

# %% [markdown]
# These are the two products from the table. Because the code only adds, multiplies and divides, we
# can also run it with *symbols* for $\alpha$ and the counts. The algebra library sympy then
# confirms the shortcut for every prior and every table at once. That is how this course proves
# things. A tick marks a step that sympy verified when the cell ran.

# %%
proofs.likelihood_is_a_chain_of_predictions()

# %% [markdown]
# ## The Bayes factor
#
# A marginal likelihood is tiny, since any one sequence is unlikely. What counts is the ratio of the
# two, the **Bayes factor** $B = M^C/M^\emptyset$. Above 1, the data favour the link.


# %%
def bayes_factor(feature):
    return feature.linked_likelihood / feature.isolated_likelihood


float(bayes_factor(offer)), float(bayes_factor(signed))

# %% [markdown]
# The link predicted the offers 2.3 times as well. For signatures, $B$ is 0.91: the link did
# slightly *worse*, although no spam is signed and half of the ham is. It takes more rows to learn
# two distributions than to learn one, and six e-mails were too few. Notice that we added no penalty
# for the more complex model. It loses only because its early predictions are poor.
#
# What would more data do? Below we repeat the six e-mails, and add a third feature that is "yes" in
# exactly half of each class.

# %% tags=["folded"]
with_noise = [(o, s, "no" if n % 2 else "yes", c) for n, (o, s, c) in enumerate(EMAILS)]
copies = range(1, 11)
features = [learn(with_noise * k).features for k in copies]
fig, ax = subplots()
for i, (name, colour) in enumerate([("offer", ORANGE), ("signed", BLUE), ("noise", GREY)]):
    factors = [float(bayes_factor(f[i])) for f in features]
    ax.semilogy([6 * k for k in copies], factors, "o-", color=colour, markersize=4)
    ax.text(61.5, factors[-1], name, color=colour, va="center")
ax.axhline(1, color=GREY, linestyle="--", linewidth=1)
ax.set(xlabel="e-mails", ylabel="Bayes factor $B$", xlim=(3, 69))
figure(
    fig,
    alt="Bayes factors on a log scale against the number of e-mails. Those of offer and signed "
    "climb in nearly straight lines. That of the noise feature sinks slowly below one.",
    caption="For a real link, B grows exponentially. For a useless one, it falls only slowly.",
)

# %% tags=["claims"]
quoted("2.3", bayes_factor(offer))
quoted("0.91", bayes_factor(signed))
assert all(n["yes"] == n["no"] for n in count(with_noise).tables[2].values())
assert 0.01 < bayes_factor(features[-1][2]) < bayes_factor(features[0][2]) < 1

# %% [markdown]
# With plenty of data we could keep the links with a large $B$ and drop the rest. With six e-mails,
# neither choice is safe. [Chapter 3](03_enumeration.py) avoids the choice. The optional
# [chapter 2b](02b_dirichlet.py) shows where the imaginary rows come from.
#
# ## Exercises

# %%
from fractions import Fraction
from math import lgamma, log

from credalnb.course import check
from credalnb.exact import learn
from credalnb.examples import EMAILS

offer, signed = learn(EMAILS).features

# %% [markdown] kind="by hand" difficulty=1
# ### Three classes, three states
#
# An optician's records have three classes of contact lens and three age groups. Four patients got
# hard lenses, and two of those four were young. With $s = 1$, what is the linked estimate
# $\theta^C$ of "young" given "hard"?

# %% tags=["answer"]
answer = ...
check("naive_networks.linked_estimate", answer)

# %% [markdown] tags=["hint"]
# The one imaginary row is spread over a table of how many cells? How many of them belong to "hard"?

# %% [markdown] tags=["solution"]
# Each of the nine cells gains 1/9, so the class gains 1/3.

# %% tags=["solution"]
answer = (2 + Fraction(1, 9)) / (4 + Fraction(1, 3))
check("naive_networks.linked_estimate", answer)

# %% [markdown] kind="by hand" difficulty=2
# ### Three e-mails
#
# You have seen only three e-mails: a spam with an offer, a ham without, and another spam with an
# offer. With $s = 1$, what is the Bayes factor of the link to *offer*?

# %% tags=["answer"]
answer = ...
check("naive_networks.three_emails", answer)

# %% [markdown] tags=["hint"]
# Make the table of predictions, with three rows. A distribution that has seen no row predicts 1/2.
# The isolated one starts with half a row for each state, and each linked one with a quarter.

# %% [markdown] tags=["solution"]
# The linked model predicts 1/2 for the first e-mail of each class, and then expects the second
# offer. The isolated model expects an offer in the ham e-mail too, which is wrong.

# %% tags=["solution"]
linked = Fraction(1, 2) * Fraction(1, 2) * Fraction(5, 6)
isolated = Fraction(1, 2) * Fraction(1, 4) * Fraction(1, 2)
answer = linked / isolated
check("naive_networks.three_emails", answer)

# %% [markdown] kind="proof" difficulty=2
# ### Order does not matter
#
# An isolated feature has two states and the prior count $\alpha$. It has been "yes" in $y$ rows and
# "no" in $z$ rows. Write the probability that the next two rows are "yes" and then "no". Use it to
# prove, without the shortcut, that no reordering of the rows changes $M$.

# %% tags=["answer"]
import sympy

alpha, y, z = sympy.symbols("alpha y z", positive=True)
yes_then_no = ...
check("naive_networks.order", yes_then_no)

# %% [markdown] tags=["hint"]
# After the "yes", the total has grown by one, and the count of noes has not. Then write down "no,
# then yes" and compare.

# %% [markdown] tags=["solution"]
# The other order swaps the two numerators and keeps the denominators, so the product is the same.
# It also leaves the same counts, so all later predictions are the same. Swapping two neighbouring
# rows therefore never changes $M$, and any reordering is a series of such swaps.

# %% tags=["solution"]
yes_then_no = (y + alpha / 2) / (y + z + alpha) * (z + alpha / 2) / (y + z + 1 + alpha)
check("naive_networks.order", yes_then_no)

# %% [markdown] kind="find the bug" difficulty=2
# ### Someone else's estimates
#
# `suspect` is another implementation, whose source you cannot see. Its linked estimates agree with
# ours, and its isolated ones do not. Experiment with `suspect.learn`, which takes the same
# arguments as `learn`. What prior count does it add to each state of an isolated feature? Answer
# with a formula in $s$, $C$ and $r$.

# %%
from credalnb.course.exercises.naive_networks import suspect

suspect.learn(EMAILS, strength=1).features[1].isolated, signed.isolated

# %% tags=["answer"]
import sympy

s, C, r = sympy.symbols("s C r", positive=True)
prior_count = ...
check("naive_networks.isolated_prior", prior_count)

# %% [markdown] tags=["hint"]
# Two of the six e-mails are signed, so set $(2 + x)/(6 + 2x)$ equal to the suspect's estimate, and
# solve for $x$. Then change one thing at a time: `strength=2`, or
# `classes=["ham", "spam", "scam"]`, or `states=[["no", "yes", "maybe"]] * 2`.

# %% [markdown] tags=["solution"]
# Here $x = 1/4$, and it shrinks when a class or a state is added. The isolated distribution gets
# only one class's share of the prior. This is the other reading of the paper, and one of the
# mistakes that [`credalnb verify`](../use/verify.md) knows by name.

# %% tags=["solution"]
prior_count = s / (C * r)
check("naive_networks.isolated_prior", prior_count)

# %% [markdown] kind="code" difficulty=2
# ### A million rows
#
# `marginal_likelihood` multiplies one fraction per row, which is too slow for a million. Write a
# function that takes a list of counts and $\alpha$, and returns $\log M$ as a float, in a time that
# does not depend on the number of rows.


# %% tags=["answer"]
def log_likelihood(counts, alpha):
    return ...


check("naive_networks.log_likelihood", log_likelihood)

# %% [markdown] tags=["hint"]
# `lgamma(x)` is $\log \Gamma(x)$. What is the logarithm of a rising factorial?

# %% [markdown] tags=["solution"]
# $\log x^{(n)} = \log \Gamma(x + n) - \log \Gamma(x)$. The fast code of [chapter 7](07_routes.py)
# does just this.


# %% tags=["solution"]
def log_likelihood(counts, alpha):
    def log_rising(x, n):
        return lgamma(x + n) - lgamma(x)

    per_state = sum(log_rising(alpha / len(counts), n) for n in counts)
    return per_state - log_rising(alpha, sum(counts))


print(log_likelihood([3, 3], 1), log(offer.isolated_likelihood))
check("naive_networks.log_likelihood", log_likelihood)
