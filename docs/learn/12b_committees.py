# %% [markdown]
# # 12b. Committees
#
# Suppose that we train several classifiers, each of them as reasonable as ours. If they disagree
# about a row, we do not know enough about it, and its label is worth having. But where do we get
# several classifiers from one table?
#
# !!! goals "After this chapter you can"
#     - score a row by the disagreement of a committee;
#     - draw a credal set on the simplex, and say why its vertices are enough;
#     - say how far the naive credal bounds are from the true lower and upper probabilities.

# %%
from itertools import product

import numpy as np

from credalnb import NaiveBayesClassifier, NaiveCredalClassifier, load_dataset
from credalnb.active import scores
from credalnb.active.vertices import vertices
from credalnb.course import figure, quoted, subplots, table
from credalnb.plots.simplex import draw_committee, draw_credal_set, draw_simplex

# %% [markdown]
# ## A committee from resampled data
#
# We go on with the optician of [chapter 12](12_active_learning.py), who has 18 labelled patients
# and a pool of six. Draw 18 rows at random from the labelled ones, with replacement. Some rows then
# occur twice or more, and some not at all. This is a **bootstrap** sample. We train naive Bayes on
# each of $q$ such samples. These classifiers are the **members** of a **committee**.
#
# For one row, let $P_j(c)$ be the probability that member $j$ gives to class $c$. Let $\bar P(c)$
# be the mean of these over the members. The strategy **committee** has the score
#
# $$\text{score} = \frac{1}{q} \sum_{j=1}^{q} \sum_c P_j(c) \log \frac{P_j(c)}{\bar P(c)}.$$
#
# The inner sum is the **Kullback-Leibler divergence** of $P_j$ from $\bar P$. It is 0 if the two
# are equal, and it grows as they differ more. So the score is 0 if all the members agree, even if
# they agree on one half. Like the width of an interval, it tries to measure epistemic uncertainty.

# %%
X, y = load_dataset("contact-lenses")
waiting = [3, 5, 8, 14, 17, 23]
pool, X_seen, y_seen = X.loc[waiting], X.drop(waiting), y.drop(waiting)
classes = sorted(set(y))

samples = np.random.default_rng(0).integers(len(y_seen), size=(10, len(y_seen)))
committee = [
    NaiveBayesClassifier(classes=classes).fit(X_seen.iloc[i], y_seen.iloc[i]) for i in samples
]
members = np.stack([member.predict_proba(pool) for member in committee], axis=1)
table(zip(waiting, scores.committee(members), strict=True), ["patient", "score"], digits=2)

# %% [markdown]
# ## A committee from a credal set
#
# A credal classifier needs no resampling. It already has one classifier for each prior. The
# strategy **credal committee** starts from the lower and upper probability of each class. Then it
# takes all the distributions $P$ over the classes that lie between them:
#
# $$\{P : \text{lower}(c) \le P(c) \le \text{upper}(c) \text{ for all } c\}.$$
#
# With three classes, this set is a polygon. Its corners are called **vertices**, and they are the
# members of the committee. The score is the same formula as above. At a vertex, all classes but one
# are at a bound, and the last class gets the probability that is left.

# %%
model = NaiveCredalClassifier().fit(X_seen, y_seen)
lower, upper = model.predict_proba_bounds(pool)
corners = [(f"vertex {j + 1}", *P) for j, P in enumerate(vertices(lower[-1], upper[-1]))]
table([("lower", *lower[-1]), ("upper", *upper[-1]), *corners], ["patient 23", *classes], digits=2)

# %% [markdown]
# As in chapter 5, we draw a distribution over three classes as a point in a triangle, called the
# **simplex**. Each corner of the triangle stands for one class. The nearer the point is to a
# corner, the more probable that class. Here are both committees, for two of the patients.

# %% tags=["folded"]
fig, axes = subplots(2, 2, height=5.2)
for (left, right), patient in zip(axes, (23, 14), strict=True):
    row = waiting.index(patient)
    for ax, kind in [(left, "bootstrap"), (right, "credal set")]:
        draw_simplex(ax, classes)
        ax.set_title(f"patient {patient}: {kind}", loc="center")
    draw_committee(left, members[row])
    draw_credal_set(right, lower[row], upper[row])
figure(
    fig,
    alt="Four triangles with the corners hard, none and soft. For patient 23, ten bootstrap "
    "members are widely scattered, and the credal set is a large polygon. For patient 14, the "
    "members gather at the corner none, and the credal set is a small polygon there.",
    caption="Dots are members, and the cross is their mean. A dotted line is a tie.",
)

# %% [markdown]
# The bootstrap asks what other *data* would have said. The credal set asks what other *priors*
# would have said. Both find more doubt about patient 23. With more than ten classes there are too
# many vertices to list, and the package takes a sample of them.

# %% tags=["claims"]
quoted("18", len(y_seen))
assert waiting[-1] == 23
for doubt in scores.committee(members), scores.credal_committee(lower, upper):
    assert doubt[waiting.index(23)] > doubt[waiting.index(14)]

# %% [markdown]
# ## Why only the vertices?
#
# The polygon holds infinitely many distributions. The poster of Antonucci, Corani and Gabaglio says
# that only its **extreme points** matter. That is another name for the vertices.
# [Chapter 5](05_credal_sets.py#credal-sets-are-convex) showed this for dominance. Is it also true
# for a committee?
#
# Every other point of the polygon is a **mixture**, or weighted mean, of the vertices. The
# probability of a class in a mixture lies between its lowest and its highest probability at the
# vertices. And if every vertex prefers class $a$ to class $b$, so does every mixture. So a mixture
# holds no opinion that goes beyond those of the vertices.
#
# The same is true of disagreement. Write $K(P)$ for the divergence of $P$ from a fixed $\bar P$.
# Each of its terms is a convex function of $P(c)$, because $t \log t$ has the positive second
# derivative $1/t$. A convex function of a weighted mean is at most the weighted mean of its values.
# So for a mixture of the vertices $V_j$ with the weights $v_j$,
#
# $$K\Bigl(\sum_j v_j V_j\Bigr) \le \sum_j v_j K(V_j) \le \max_j K(V_j).$$
#
# The member that disagrees most with $\bar P$ is therefore always a vertex.
#
# This does not mean that other members would leave the score unchanged. The score is a *mean* over
# the members, and a member near the centre lowers it. Here we add the centre itself to the
# committee of patient 23.

# %%
extremes = vertices(lower[-1], upper[-1])
committees = {"vertices": extremes, "vertices and centre": [*extremes, extremes.mean(axis=0)]}
disagreements = {k: scores.committee(np.array([P]))[0] for k, P in committees.items()}
table(disagreements.items(), ["committee", "score"], digits=2)

# %% [markdown]
# Both committees span the same polygon, but their scores differ. Using only the vertices makes the
# score depend on the polygon alone.

# %% tags=["claims"]
q, (alone, with_centre) = len(extremes), disagreements.values()
assert np.isclose(with_centre, alone * q / (q + 1))

# %% [markdown]
# ## How tight are the bounds?
#
# For the naive credal classifier, the package computes the bounds from $D$
# ([chapter 5](05_credal_sets.py)). For the lower bound of a class, it takes the worst prior against
# each rival separately. But one prior cannot give the same imaginary row to two rivals. So with
# three classes or more, these are **outer bounds**: they contain the true interval, and they may be
# wider. How much wider?
#
# We can search the priors ourselves. Give each class a share of the one imaginary row. Suppose that
# we want to make one class improbable. Then its share should differ from the instance in every
# feature, and the shares of its rivals should be copies of the instance. To make the class
# probable, we do the opposite. It remains to choose the sizes of the three shares, and we try them
# all on a fine grid. The counts $n(c)$ and $n_i(c)$ are those of [chapter 11](11_naive_credal.py),
# and no cell is missing here.

# %%
shares = np.array([(i, j, 60 - i - j) for i, j in product(range(61), repeat=2) if i + j <= 60]) / 60


def search(model, codes):
    """The lowest and the highest probability of each class on the grid, for one row."""
    counts = model.counts_
    n_i = np.array([counts.table(i)[k] for i, k in enumerate(codes) if len(counts.table(i)) > 1])
    n = counts.classes + shares
    like = n * np.prod((n_i[:, None] + shares) / n, axis=0)
    unlike = n * np.prod(n_i[:, None] / n, axis=0)
    rivals = 1 - np.eye(3)
    lowest = unlike / (unlike + like @ rivals + 1e-300)  # a tiny number, to avoid 0/0
    highest = like / (like + unlike @ rivals + 1e-300)
    return lowest.min(axis=0), highest.max(axis=0)


lowest, highest = search(model, model.encoder_.encode(pool)[-1])
table(
    zip(classes, lower[-1], lowest, highest, upper[-1], strict=True),
    ["patient 23", "outer lower", "search, lowest", "search, highest", "outer upper"],
    digits=2,
)

# %% [markdown]
# For *hard* lenses, the outer lower bound is 0.38, but no prior on the grid gives less than 0.49.
# Is such a gap typical? We repeat the search on four data sets with three classes. We train on a
# few rows or on half of them, and measure the gap at both ends of every interval, for up to 60
# other rows.

# %% tags=["folded"]
gaps = {}
for name, sizes in [
    ("contact-lenses", [12]),
    ("iris", [20, 75]),
    ("wine", [20, 89]),
    ("balance-scale", [20, 312]),
]:
    features, truth = load_dataset(name)
    order = np.random.default_rng(0).permutation(len(truth))
    for size in sizes:
        fitted = NaiveCredalClassifier().fit(features.iloc[order[:size]], truth.iloc[order[:size]])
        test = features.iloc[order[size : size + 60]]
        found = np.array([search(fitted, codes) for codes in fitted.encoder_.encode(test)])
        low, high = fitted.predict_proba_bounds(test)
        gaps[name, size] = np.array([found[:, 0] - low, high - found[:, 1]])
table(
    [(*key, f"{gap.mean():.3f}", f"{gap.max():.3f}") for key, gap in gaps.items()],
    ["data", "training rows", "mean gap", "largest gap"],
)

# %% [markdown]
# The mean gap is at most 0.008, but for a single row the gap reaches 0.16. So the polygon can hold
# distributions that no prior gives, and the credal committee and credal width can overstate the
# doubt about a row. The predicted sets are not affected, because they come from $D$ itself.
#
# The [next chapter](12c_learning_curves.py) tests all five strategies.

# %% tags=["claims"]
quoted("0.38", lower[-1, classes.index("hard")])
quoted("0.49", lowest[classes.index("hard")])
assert all(gap.min() > -1e-9 for gap in gaps.values())
quoted("0.008", max(gap.mean() for gap in gaps.values()))
quoted("0.16", max(gap.max() for gap in gaps.values()))

# %% [markdown]
# ## Exercises

# %%
import numpy as np

from credalnb.course import check

# %% [markdown] kind="by hand" difficulty=1
# ### Count the committee
#
# Three classes have the lower probabilities 0.1, 0.2 and 0.3, and the upper probabilities 0.5, 0.4
# and 0.6. How many distinct vertices does the credal set have?

# %% tags=["answer"]
answer = ...
check("active_learning.count_vertices", answer)

# %% [markdown] tags=["hint"]
# The lower bounds leave 0.4 to share out. Give as much as you can to one class, then to a second,
# then to the third. Do that in all six orders.

# %% [markdown] tags=["solution"]
# The first class can take all of the 0.4, so both orders that start with it give the same point.
# The other four orders give four different points. We count the first point only once, or it would
# have twice the weight in the score.

# %% tags=["solution"]
points = [(0.5, 0.2, 0.3), (0.3, 0.4, 0.3), (0.1, 0.4, 0.5), (0.2, 0.2, 0.6), (0.1, 0.3, 0.6)]
check("active_learning.count_vertices", len(points))

# %% tags=["solution", "claims"]
assert np.allclose(
    sorted(vertices([0.1, 0.2, 0.3], [0.5, 0.4, 0.6]).round(9).tolist()), sorted(points)
)

# %% [markdown] kind="find the bug" difficulty=1
# ### An infinite score
#
# This committee score looks plausible, until one member gives a class the probability 0 and the
# score becomes infinite. Correct it, without calling `credalnb.active`. Your function need not
# handle zeros: the formula is wrong without them too.


# %% tags=["answer"]
def disagreement(members):
    members = np.array(members)
    mean = members.mean(axis=0)
    return np.mean([np.sum(mean * np.log(mean / P)) for P in members])


check("active_learning.divergence", disagreement)

# %% [markdown] tags=["hint"]
# Compare it with the formula, letter by letter. Which distribution is in the denominator?

# %% [markdown] tags=["solution"]
# The member and the mean had changed places. In the right order, and with $0 \log 0 = 0$, the score
# is always finite, because the mean is positive wherever a member is.
# That matters for the credal committee, whose vertices often have zeros.


# %% tags=["solution"]
def disagreement(members):
    members = np.array(members)
    mean = members.mean(axis=0)
    return np.mean([np.sum(P * np.log(P / mean)) for P in members])


check("active_learning.divergence", disagreement)

# %% [markdown] kind="proof" difficulty=2
# ### Knowing nothing
#
# With no labels, every class has the bounds 0 and 1. Find the credal committee score for $C$
# classes, and prove that no committee can score higher.

# %% tags=["answer"]
import sympy

C = sympy.Symbol("C", positive=True)
score = ...
check("active_learning.greatest_score", score)

# %% [markdown] tags=["hint"]
# Split the logarithm in the score, and write both parts with the entropy
# $H(P) = -\sum_c P(c) \log P(c)$. Write a logarithm as `sympy.log`.

# %% [markdown] tags=["solution"]
# Splitting the logarithm gives $H(\bar P) - \frac{1}{q}\sum_j H(P_j)$, which is how the package
# computes the score. An entropy lies between 0 and $\log C$, so the score is at most $\log C$. With
# no labels the vertices are the corners of the simplex. Each corner has entropy 0, and their mean
# is uniform, so the score is exactly $\log C$. Every row of the pool has this same score. That is
# why the first query is made by chance.

# %% tags=["solution"]
import sympy

C = sympy.Symbol("C", positive=True)
score = sympy.log(C)
check("active_learning.greatest_score", score)

# %% tags=["solution", "claims"]
for n in (2, 3, 7):
    assert np.isclose(scores.credal_committee([[0] * n], [[1] * n])[0], float(score.subs(C, n)))

# %% [markdown] kind="code" difficulty=3
# ### The true lower probability
#
# Our grid works for three classes. For eight it would have nearly a billion points. Find the lower
# probability of the first class for any number of classes, with $s = 1$, to within 0.1%. `sizes[c]`
# is $n(c)$, and `matches[c][i]` is $n_i(c)$. No cell is missing, and no class is empty. Prove that
# no prior outside your search gives a lower probability.


# %% tags=["answer"]
def lower_probability(sizes, matches):
    return ...


check("active_learning.lower_probability", lower_probability)

# %% [markdown] tags=["hint"]
# A rival $b$ with the share $t$ has the weight
# $h_b(t) = (n(b) + t) \prod_i \frac{n_i(b) + t}{n(b) + t}$. Show that $h_b$ is convex. Where does a
# sum of convex functions have its maximum, if the shares have a fixed total?

# %% [markdown] tags=["solution"]
# Write $u = n(b) + t$ and $d_i = n(b) - n_i(b)$. Then $h_b = u \, g(1/u)$, where
# $g(v) = \prod_i (1 - d_i v)$. The factors of $g$ are straight lines that do not rise and are not
# negative, so every term of $g''$ is at least 0. Differentiating twice gives
# $h_b'' = g''(1/u)/u^3 \ge 0$. So $h_b$ is convex.
#
# Now fix the share of the first class, and let the rivals have the rest, $x$. The sum of their
# weights is convex, so it is greatest at a corner, where a single rival gets all of $x$. That
# leaves one search over $x$ for each rival. The best $x$ need not be at an end.


# %% tags=["solution"]
def lower_probability(sizes, matches):
    def weight(c, share, copies):
        n = sizes[c] + share
        return n * np.prod([(n_i + copies) / n for n_i in matches[c]], axis=0)

    x, rivals = np.linspace(0, 1, 1001), range(1, len(sizes))
    own, lowest = weight(0, 1 - x, 0), 1
    for b in rivals:
        others = sum(weight(c, 0, 0) for c in rivals if c != b)
        lowest = min(lowest, np.min(own / (own + weight(b, x, x) + others)))
    return lowest


check("active_learning.lower_probability", lower_probability)

# %% tags=["solution", "claims"]
from math import comb

assert 0.8e9 < comb(60 + 7, 7) < 1e9
counts, row = model.counts_, model.encoder_.encode(pool)[-1]
matches = np.array([counts.table(i)[k] for i, k in enumerate(row)]).T
assert abs(lower_probability(counts.classes, matches) - lowest[0]) < 1e-3

# %% [markdown]
# ## Further reading
#
# De Campos, Huete and Moral (1994), *Probability intervals: a tool for uncertain reasoning*,
# studies credal sets that are given by bounds, and their vertices. The details are in the
# [citations](../reference/citations.md).
