# %% [markdown]
# # 12. Active learning
#
# Rows are cheap, but each label costs an expert's time. If you can afford only one more, which row
# should it be? A credal classifier knows where it is in doubt, so it seems made for the job. This
# chapter builds four ways to choose, and then tests whether any beats choosing at random.
#
# !!! goals "After this chapter you can"
#     - score a row by uncertainty or by a committee, with one prior or with a credal set;
#     - draw a credal set on the simplex and find its vertices;
#     - read a learning curve, and compare it fairly with random picks.

# %%
import numpy as np

from credalnb import NaiveBayesClassifier, NaiveCredalClassifier, load_dataset
from credalnb.active import STRATEGIES, query, score_pool, scores
from credalnb.active.vertices import vertices
from credalnb.course import check, figure, quoted, source, subplots, table
from credalnb.experiments.learning_curves import verdicts
from credalnb.experiments.reproduction import stored
from credalnb.plots.learning_curves import plot_curves, plot_gains
from credalnb.plots.simplex import draw_committee, draw_credal_set, draw_simplex

# %% [markdown]
# ## Six patients are waiting
#
# An optician has seen 18 of the 24 patients in the contact-lenses data. The other six are the
# **pool**. Here is what naive Bayes makes of them.

# %%
X, y = load_dataset("contact-lenses")
waiting = [3, 5, 8, 14, 17, 23]
labels = y.mask(y.index.isin(waiting))
pool, X_seen, y_seen = X.loc[waiting], X.drop(waiting), y.drop(waiting)

bayes = NaiveBayesClassifier().fit(X_seen, y_seen)
classes, posterior = list(bayes.classes_), bayes.predict_proba(pool)
table(zip(waiting, *posterior.T, strict=True), ["patient", *classes], digits=2)

# %% [markdown]
# A **strategy** gives each row of the pool a score. We ask for the label of the row with the
# highest, which is a **query**, learn from it, and score the rest again. The four strategies below
# are those of a poster by Antonucci, Corani and Gabaglio (2012).
#
# ## Ask where you are unsure
#
# **Uncertainty** picks the row whose best class is least probable. That is patient 23.
#
# $$\text{score} = -\max_c P(c \mid x)$$
#
# But a probability near one half may be *right*. Some rows are simply ambiguous, and more labels
# will not change that. We would rather ask where the probability itself is in doubt. **Credal
# uncertainty** does so with the dominance matrix $D$ of the naive credal classifier
# ([chapter 11](11_naive_credal.py)). It picks the row whose strongest dominance is weakest.
#
# $$\text{score} = -\max_{a \ne b} \, \exp D[a, b]$$

# %%
source(scores.credal_uncertainty)

# %% [markdown]
# ## Ask where a committee disagrees
#
# Another way to find doubt is to train $q$ classifiers that could each have been ours, and see how
# far apart they are. **Committee** trains each member on a **bootstrap** sample: $n$ rows drawn,
# with replacement, from the $n$ labelled ones. Its score is the mean Kullback-Leibler divergence of
# the members' posteriors $P_j$ from their mean $\bar P$. That is 0 if they all agree, and grows as
# they part.
#
# $$\text{score} = \frac{1}{q} \sum_{j=1}^{q} \sum_c P_j(c) \log \frac{P_j(c)}{\bar P(c)}$$

# %%
generator = np.random.default_rng(0)
samples = generator.integers(len(y_seen), size=(10, len(y_seen)))
committee = [
    NaiveBayesClassifier(classes=classes).fit(X_seen.iloc[i], y_seen.iloc[i]) for i in samples
]
members = np.stack([member.predict_proba(pool) for member in committee], axis=1)
scores.committee(members).round(2)

# %% [markdown]
# A credal classifier needs no resampling, because it *is* a committee, with a member for every
# prior. **Credal committee** takes the lower and upper probability of each class, and all the
# distributions that lie between them:
#
# $$\{P : \text{lower}(c) \le P(c) \le \text{upper}(c) \text{ for all } c\}.$$
#
# This is a credal set too, of distributions over the classes. It is a polygon, or with more classes
# a *polytope*, and its corners, or **vertices**, are the members. At a vertex, all classes but one
# are at a bound, and the last takes what is left.

# %%
lower, upper = NaiveCredalClassifier().fit(X_seen, y_seen).predict_proba_bounds(pool)
corners = [(f"vertex {j + 1}", *P) for j, P in enumerate(vertices(lower[-1], upper[-1]))]
table([("lower", *lower[-1]), ("upper", *upper[-1]), *corners], ["patient 23", *classes], digits=2)

# %% [markdown]
# A distribution over three classes is a point in a triangle, the **simplex**. The nearer it is to a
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
    "members huddle at the corner none, and the credal set is a small polygon there.",
    caption="Dots are members, and the cross is their mean. Dotted lines part the best classes.",
)

# %% [markdown]
# The bootstrap asks what other *data* would have said, and the credal set what other *priors*
# would. Both find more doubt about patient 23. With three classes or more the bounds are outer ones
# ([chapter 5](05_credal_sets.py)), so the polygon also holds points that no prior gives. Beyond ten
# classes there are too many vertices, and the package takes a sample.
#
# `score_pool` does all this from a table with missing labels. It gives credal uncertainty as
# $-\max D$, which ranks the rows in the same order. It draws its own bootstrap samples, so its
# committee scores differ a little from ours.

# %%
by_strategy = {name: score_pool(X, labels, name)[waiting] for name in STRATEGIES[1:]}
table(zip(waiting, *by_strategy.values(), strict=True), ["patient", *by_strategy], digits=2)

# %% tags=["claims"]
quoted("18", len(y_seen))
quoted("24", len(y))
assert waiting[scores.uncertainty(posterior).argmax()] == 23 == waiting[-1]
assert len(corners) == 6
for doubt in scores.committee(members), scores.credal_committee(lower, upper):
    assert doubt[waiting.index(23)] > doubt[waiting.index(14)]

# %% [markdown]
# ## Two weak spots
#
# **The easiest pair.** With three classes or more, the maximum in credal uncertainty finds the pair
# that is easiest to tell apart. A row that is a toss-up between two classes looks *certain*, if
# only a third class is out of the question. To see it, let the credal set shrink to one point, so
# that $D$ is a plain log ratio.

# %%
rows = {"a toss-up": [0.4995, 0.4995, 0.001], "fairly clear": [0.8, 0.1, 0.1]}
logs = np.log(list(rows.values()))
D = logs[:, :, None] - logs[:, None, :]
plain, credal = scores.uncertainty(np.exp(logs)), scores.credal_uncertainty(D)
table(zip(rows, plain, credal, strict=True), ["row", "uncertainty", "credal uncertainty"], digits=2)

# %% [markdown]
# **Ties.** One zero count, and a class dominates nothing. With many classes and few labels, nearly
# every row has a zero in every class. The naive credal scores are then all equal, and the choice is
# random after all. `query` reports the share of the pool that tied with its choice. Here are the
# ten digits, with some of their 1,797 labels.

# %%
pixels, digit = load_dataset("digits")
shuffled = generator.permutation(len(digit))
tied = {
    n: query(pixels, digit.where(shuffled < n), 1, "credal-uncertainty").tied_share
    for n in (30, 100, 300, 1000)
}
table(tied.items(), ["labels", "share of the pool that ties"], digits=2)

# %% tags=["claims"]
assert plain[0] > plain[1] and credal[0] < credal[1]
quoted("1,797", len(digit))
assert tied[30] > 0.95 and tied[30] > tied[1000]

# %% [markdown]
# ## Does it beat random?
#
# To find out, hide the labels of a data set and let each strategy buy them back. Set a third of the
# rows aside, start with no labels, and buy 60, two at a time. After each purchase, train naive
# Bayes and measure its accuracy on the rows set aside. The result is a **learning curve**. The
# credal strategies need only $D$, so we run them with CMA too.
#
# One curve is mostly luck. So we make 30 runs, and **pair** them: within a run, all strategies get
# the same pool, the same test rows and the same order for ties. Here is the vote data.

# %%
study = stored("learning_curves")
results = study.rows.assign(verdict=verdicts(study.rows))
figure(
    plot_curves(results[results["data"] == "vote"]),
    alt="Accuracy on the vote data against the number of labels, for uncertainty and for committee "
    "strategies. Random levels off near 90 percent, and the others climb several points higher.",
    caption="Means with 95% bands. The legend names the classifier that chose the rows.",
)

# %% [markdown]
# The **area** under a curve, divided by its width, is its mean accuracy. A strategy's **gain** is
# its area less that of random in the same run. We measured it on those data sets of
# [chapter 9](09_reproduction.py) that have 100 to 1,000 rows and at most 7 classes. There are 21.

# %%
figure(
    plot_gains(results),
    alt="A grid of gains over random, for 21 data sets and six strategies. The naive credal "
    "columns are mostly small clear gains. The bootstrap committee has several large losses.",
    caption="Gain in points of accuracy. A cell is shaded if its 95% interval leaves out 0. "
    "NB is naive Bayes, and NCC the naive credal classifier.",
)

# %% tags=["folded"]
chosen = results[results["strategy"] != "random"].groupby(["strategy", "model"], sort=False)
tally = {
    pair: (100 * group["gain"].mean(), *(sum(group["verdict"] == v) for v in ("better", "worse")))
    for pair, group in chosen
}
table(
    [(f"{name}, {model.upper()}", *row) for (name, model), row in tally.items()],
    ["strategy", "mean gain", "better on", "worse on"],
    digits=1,
)

# %% [markdown]
# **The gains are modest.** On vote, every strategy gains 2.9 to 3.8 points. On wisc-breast-cancer
# random is already at 96%, and there is next to nothing to gain. On liver-disorders no strategy is
# clearly better or worse.
#
# **The naive credal strategies are the safest.** They gain 1.4 points on average, and are clearly
# worse on no data set. Part of that safety is their ties: on average 33% of the pool ties, and
# among those rows they pick as random does. On zoo, which has seven classes and a column of animal
# names, 99.9% ties and they gain nothing. CMA gains there, but loses 2.0 points on pima-diabetes,
# where plain uncertainty loses too.
#
# **Choosing can do harm.** The bootstrap committee loses as much as 15.8 points. Its five worst
# data sets all declare five classes or more, so that many classes have no label at first. No
# resample can supply a class that the labels lack: the members share their blind spot, and agree
# about it.
#
# !!! note "How far to trust this"
#     The intervals cover the luck of the split within one table, not the choice of tables. With 126
#     cells, about six would be shaded if no strategy made any difference. Five data sets (anneal,
#     autos, glass, c-14-heart-disease and h-14-heart-disease) have an empty class, which naive
#     Bayes can still predict. Without them, naive credal uncertainty still gains 1.4 points on
#     average, and the committee loses only 0.8. The protocol is ours; the poster gives none.
#
# To run this on your own table, or to label one, see [Choose rows to label](../use/labelling.md).

# %% tags=["claims"]
from credalnb.data import DATASETS

cells = results[results["strategy"] != "random"]
gain = 100 * cells.set_index(["strategy", "model", "data"])["gain"].sort_index()
ncc = cells[cells["model"] == "ncc"]
quoted("30", study.runs)
quoted("21", cells["data"].nunique())
quoted("126", len(cells))
assert results["labels"].iloc[0] == list(range(2, 61, 2))
quoted("2.9", gain[:, :, "vote"].min())
quoted("3.8", gain[:, :, "vote"].max())
quoted("96%", results.query("data == 'wisc-breast-cancer'")["area"].iloc[0])
assert gain[:, :, "wisc-breast-cancer"].abs().max() < 0.5
assert {*cells.query("data == 'liver-disorders'")["verdict"]} == {"unclear"}
quoted("1.4", 100 * ncc["gain"].mean())
assert "worse" not in {*ncc["verdict"]}
quoted("33%", ncc["tied"].mean())
quoted("99.9%", ncc.query("data == 'zoo'")["tied"].mean())
assert gain[:, "ncc", "zoo"].abs().max() < 0.05
assert {*cells.query("data == 'zoo' and model == 'cma'")["verdict"]} == {"better"}
for loss in -gain[:, "cma", "pima-diabetes"]:
    quoted("2.0", loss)
assert cells.query("data == 'pima-diabetes'")["verdict"].iloc[0] == "worse"
quoted("15.8", -gain["committee", "nb"].min())
assert all(DATASETS[name].classes >= 5 for name in gain["committee", "nb"].nsmallest(5).index)
padded = ["anneal", "autos", "glass", "c-14-heart-disease", "h-14-heart-disease"]
quoted("1.4", gain["credal-uncertainty", "ncc"].drop(padded).mean())
quoted("0.8", -gain["committee", "nb"].drop(padded).mean())

# %% [markdown]
# ## Exercises

# %% [markdown] kind="by hand" difficulty=1
# ### Count the committee
#
# Three classes have the lower probabilities 0.1, 0.2 and 0.3, and the upper probabilities 0.5, 0.4
# and 0.6. How many distinct vertices has the credal set?

# %% tags=["answer"]
answer = ...
check("active_learning.count_vertices", answer)

# %% [markdown] tags=["hint"]
# The lower bounds leave 0.4 to share out. Give as much as you can to one class, then to a second,
# then to the third. Do that in all six orders.

# %% [markdown] tags=["solution"]
# The first class can take all of the 0.4, so both orders that start with it give one point. The
# other four orders each give their own. Counting the first point twice would give it two votes.

# %% tags=["solution"]
points = [(0.5, 0.2, 0.3), (0.3, 0.4, 0.3), (0.1, 0.4, 0.5), (0.2, 0.2, 0.6), (0.1, 0.3, 0.6)]
check("active_learning.count_vertices", len(points))

# %% tags=["solution", "claims"]
assert np.allclose(
    sorted(vertices([0.1, 0.2, 0.3], [0.5, 0.4, 0.6]).round(9).tolist()), sorted(points)
)

# %% [markdown] kind="find the bug" difficulty=1
# ### An infinite quarrel
#
# This committee score looks plausible, until one member gives a class the probability 0 and the
# score becomes infinite. Mend it. The check uses no zeros.


# %% tags=["answer"]
def disagreement(members):
    members = np.array(members)
    mean = members.mean(axis=0)
    return np.mean([np.sum(mean * np.log(mean / P)) for P in members])


check("active_learning.divergence", disagreement)

# %% [markdown] tags=["hint"]
# Compare it with the formula, letter by letter. Which distribution is in the denominator?

# %% [markdown] tags=["solution"]
# The divergence ran the wrong way. The right way round it is always finite, with $0 \log 0 = 0$,
# because the mean is positive wherever a member is. That matters for the credal committee, whose
# vertices often have zeros.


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
# no labels the vertices are the corners of the simplex. Each has entropy 0 and their mean is
# uniform, so they reach that bound. Every row does, which is why the first query is random.

# %% tags=["solution"]
import sympy

C = sympy.Symbol("C", positive=True)
score = sympy.log(C)
check("active_learning.greatest_score", score)

# %% tags=["solution", "claims"]
for n in (2, 3, 7):
    assert np.isclose(scores.credal_committee([[0] * n], [[1] * n])[0], float(score.subs(C, n)))

# %% [markdown] kind="code" difficulty=3
# ### The hardest rival
#
# Mend the first weak spot. Judge each class by its *worst* $D$ against another class, take the
# class that does best by that measure, and return minus its value. `D` is one matrix, a numpy array
# of shape $(C, C)$. When is your score negative?


# %% tags=["answer"]
def hardest_rival(D):
    return ...


check("active_learning.hardest_rival", hardest_rival)

# %% [markdown] tags=["hint"]
# It is a maximum over $a$ of a minimum over $b$. Leave out the diagonal.

# %% [markdown] tags=["solution"]
# The score is negative just when one class dominates all the others, so every indeterminate row
# comes before every determinate one. With two classes it is credal uncertainty. It does not cure
# the ties, and the experiment above did not test it.


# %% tags=["solution"]
def hardest_rival(D):
    return -max(min(D[a, b] for b in range(len(D)) if b != a) for a in range(len(D)))


check("active_learning.hardest_rival", hardest_rival)
