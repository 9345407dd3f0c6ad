// BMA, CMA, the naive credal classifier, MDL discretization and the active-learning scores,
// for Node 20 with no packages.
//
// Written from docs/reference/conformance_algorithms.md and docs/reference/conformance.md, without
// sight of credalnb's source. It tests that those pages suffice, so if it fails, mend it from the
// pages, and mend the pages if they do not say how. The sections and symbols follow theirs.
//
//     credalnb verify --complete --command "node tests/conformance/independent/credal.mjs"

import { createInterface } from "node:readline";

const MISSING = -1;
const DOMINANCE_MARGIN = 1e-9;
const VERTEX_MARGIN = 1e-9;
const GAIN_MARGIN = 1e-12;
const BISECTIONS = 60;

// Arithmetic

const range = (n) => Array.from({ length: n }, (_, j) => j);
const zeros = (n) => new Array(n).fill(0);
const sum = (xs) => xs.reduce((total, x) => total + x, 0);
const columnSums = (matrix) => matrix[0].map((_, k) => sum(matrix.map((row) => row[k])));
const sigmoid = (z) => 1 / (1 + Math.exp(-z));

/** How often each of 0, ..., size - 1 occurs among the codes. Missing cells add to nothing. */
function tally(codes, size) {
  const counts = zeros(size);
  for (const code of codes) if (code !== MISSING) counts[code] += 1;
  return counts;
}

/** The distribution that is proportional to exp(logs). */
function softmax(logs) {
  const largest = Math.max(...logs);
  const weights = logs.map((x) => Math.exp(x - largest));
  const total = sum(weights);
  return weights.map((w) => w / total);
}

/** log Γ(x) for x > 0: Stirling's series, after Γ(x) = Γ(x + 1) / x has raised x to 15 or more. */
function logGamma(x) {
  let product = 1;
  for (; x < 15; x += 1) product *= x;
  const coefficients = [1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188];
  const series = sum(coefficients.map((c, j) => c / x ** (2 * j + 1)));
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series - Math.log(product);
}

// Counts, estimates and marginal likelihoods

function count({ n_classes, n_states, rows, labels, class_counts, counts }) {
  if (rows === undefined) return { class_counts, counts };
  const byClass = range(n_classes).map((c) => rows.filter((_, j) => labels[j] === c));
  return {
    class_counts: tally(labels, n_classes),
    counts: n_states.map((r, i) => byClass.map((own) => tally(own.map((row) => row[i]), r))),
  };
}

/** The posterior mean of a distribution whose counts share the prior count alpha. */
function dirichletMean(xs, alpha) {
  const total = sum(xs) + alpha;
  return xs.map((x) => (x + alpha / xs.length) / total);
}

/** L(x, alpha), Eq. (4). */
function logLikelihood(xs, alpha) {
  const share = alpha / xs.length;
  const cells = sum(xs.map((x) => logGamma(share + x) - logGamma(share)));
  return logGamma(alpha) - logGamma(alpha + sum(xs)) + cells;
}

function estimate({ class_counts, counts }, s) {
  const C = class_counts.length;
  return {
    class_estimates: dirichletMean(class_counts, s),
    linked_estimates: counts.map((table) => table.map((xs) => dirichletMean(xs, s / C))),
    isolated_estimates: counts.map((table) => dirichletMean(columnSums(table), s)),
  };
}

function likelihoods({ class_counts, counts }, s) {
  const C = class_counts.length;
  return {
    log_linked_likelihood: counts.map((table) => sum(table.map((xs) => logLikelihood(xs, s / C)))),
    log_isolated_likelihood: counts.map((table) => logLikelihood(columnSums(table), s)),
  };
}

/** The features that the instance has a state for. */
const observed = (instance) => range(instance.length).filter((i) => instance[i] !== MISSING);

/** The posterior of a naive Bayes network whose tables are theta(i, c, k). */
function naivePosterior(classEstimates, instance, theta) {
  const logFactors = (c) => observed(instance).map((i) => Math.log(theta(i, c, instance[i])));
  return softmax(classEstimates.map((prior, c) => Math.log(prior) + sum(logFactors(c))));
}

// Bounds and the set

/** D, from its entries off the diagonal. */
const dominanceMatrix = (C, entry) =>
  range(C).map((a) => range(C).map((b) => (a === b ? 0 : entry(a, b))));

function bounds(D) {
  const classes = range(D.length);
  return {
    lower: classes.map((a) => 1 / sum(classes.map((b) => Math.exp(-D[a][b])))),
    upper: classes.map((a) => 1 / sum(classes.map((b) => Math.exp(D[b][a])))),
  };
}

const undominated = (D) => range(D.length).filter((b) => !D.some((row) => row[b] > DOMINANCE_MARGIN));

// BMA and CMA

/** z, the log odds of feature i's link after the data. It is infinite if p is 0 or 1. */
function linkLogOdds(model, i, p) {
  return Math.log(p / (1 - p)) + model.log_linked_likelihood[i] - model.log_isolated_likelihood[i];
}

/** θ*(p), the two estimates averaged by the probability of the link. */
function averaged(model, i, c, k, p) {
  const z = linkLogOdds(model, i, p);
  return sigmoid(z) * model.linked_estimates[i][c][k] + sigmoid(-z) * model.isolated_estimates[i][k];
}

function bma(input) {
  const { instance, link_prior, strength } = input;
  const counted = count(input);
  const model = { ...counted, ...estimate(counted, strength), ...likelihoods(counted, strength) };
  const theta = (i, c, k) => averaged(model, i, c, k, link_prior[i]);
  return {
    ...model,
    link_probability: link_prior.map((p, i) => sigmoid(linkLogOdds(model, i, p))),
    posterior: naivePosterior(model.class_estimates, instance, theta),
  };
}

function cma(input) {
  const { n_classes, n_states, instance, epsilon } = input;
  const model = bma({ ...input, link_prior: n_states.map(() => 1 / 2) });
  const D = dominanceMatrix(n_classes, (a, b) => {
    const logRatio = (i, p) =>
      Math.log(averaged(model, i, a, instance[i], p) / averaged(model, i, b, instance[i], p));
    const least = (i) => Math.min(logRatio(i, epsilon), logRatio(i, 1 - epsilon));
    const logPriorRatio = Math.log(model.class_estimates[a] / model.class_estimates[b]);
    return logPriorRatio + sum(observed(instance).map(least));
  });
  return { ...model, log_dominance: D, ...bounds(D), set: undominated(D) };
}

// The naive credal classifier

/** The infimum of g over 0 < x < s, given n(a), n(b) and each feature's four numbers. */
function leastLogRatio(na, nb, features, s) {
  if (na === 0 || features.some(({ u }) => u === 0)) return -Infinity;
  const g = (x) =>
    Math.log((na + s - x) / (nb + x)) +
    sum(features.map(({ u, U, v, V }) => Math.log(u / (U + s - x)) + Math.log((V + x) / (v + x))));
  const slope = (x) =>
    -1 / (na + s - x) -
    1 / (nb + x) +
    sum(features.map(({ U, v, V }) => 1 / (U + s - x) + 1 / (V + x) - 1 / (v + x)));

  if (slope(s) <= 0) return g(s);
  let [low, high] = [0, s];
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (low + high) / 2;
    if (slope(middle) > 0) high = middle;
    else low = middle;
  }
  return g((low + high) / 2);
}

function ncc(input) {
  const { n_classes, n_states, instance, non_mar, strength } = input;
  const counted = count(input);
  const { class_counts: n, counts } = counted;
  const { class_estimates, linked_estimates } = estimate(counted, strength);

  const fourNumbers = (i, a, b) => {
    const [u, U] = [counts[i][a][instance[i]], sum(counts[i][a])];
    const [v, V] = [counts[i][b][instance[i]], sum(counts[i][b])];
    return non_mar[i] ? { u, U: n[a], v: v + n[b] - V, V: n[b] } : { u, U, v, V };
  };
  const used = observed(instance).filter((i) => n_states[i] >= 2);
  const D = dominanceMatrix(n_classes, (a, b) =>
    leastLogRatio(n[a], n[b], used.map((i) => fourNumbers(i, a, b)), strength),
  );
  return {
    ...counted,
    posterior: naivePosterior(class_estimates, instance, (i, c, k) => linked_estimates[i][c][k]),
    log_dominance: D,
    ...bounds(D),
    set: undominated(D),
  };
}

// MDL discretization

/** H and k of a set of rows: the entropy of its classes in bits, and how many of them occur. */
function describe(rows) {
  const sizes = new Map();
  for (const { label } of rows) sizes.set(label, (sizes.get(label) ?? 0) + 1);
  const shares = [...sizes.values()].map((size) => size / rows.length);
  return { H: -sum(shares.map((p) => p * Math.log2(p))), k: sizes.size };
}

/** The best cut of rows that are sorted by value, or undefined if there is no candidate. */
function bestCut(rows) {
  const n = rows.length;
  const S = describe(rows);
  const candidates = [];
  for (let j = 1; j < n; j++) {
    if (rows[j - 1].value === rows[j].value) continue;
    const [L, R] = [describe(rows.slice(0, j)), describe(rows.slice(j))];
    const delta = Math.log2(3 ** S.k - 2) - S.k * S.H + L.k * L.H + R.k * R.H;
    candidates.push({
      below: j,
      cut: (rows[j - 1].value + rows[j].value) / 2,
      gain: S.H - (j * L.H + (n - j) * R.H) / n,
      threshold: (Math.log2(n - 1) + delta) / n,
    });
  }
  const greatest = Math.max(...candidates.map(({ gain }) => gain));
  return candidates.find(({ gain }) => gain >= greatest - GAIN_MARGIN);
}

function cutPoints(rows) {
  const best = bestCut(rows);
  if (best === undefined || best.gain <= best.threshold) return [];
  return [...cutPoints(rows.slice(0, best.below)), best.cut, ...cutPoints(rows.slice(best.below))];
}

function mdl({ values, labels, probes }) {
  const rows = values
    .map((value, j) => ({ value, label: labels[j] }))
    .filter(({ value }) => value !== null)
    .sort((first, second) => first.value - second.value);
  const best = bestCut(rows);
  const cuts = cutPoints(rows);
  return {
    ...(best && { gain: best.gain, best_cut: best.cut, threshold: best.threshold }),
    cut_points: cuts,
    bins: probes.map((probe) => cuts.filter((cut) => cut < probe).length),
  };
}

// Active-learning scores

/** The mean Kullback-Leibler divergence of the members from their mean, in nats. */
function committeeScore(members) {
  const mean = columnSums(members).map((total) => total / members.length);
  const divergence = (P) => sum(P.map((p, c) => (p === 0 ? 0 : p * Math.log(p / mean[c]))));
  return sum(members.map(divergence)) / members.length;
}

/** The distinct vertices of the distributions between lower and upper. */
function findVertices(lower, upper) {
  const C = lower.length;
  const same = (P, Q) => P.every((p, c) => Math.abs(p - Q[c]) <= VERTEX_MARGIN);
  const found = [];
  for (const free of range(C)) {
    const others = range(C).filter((c) => c !== free);
    for (const choice of range(2 ** (C - 1))) {
      const point = zeros(C);
      others.forEach((c, bit) => (point[c] = (choice >> bit) & 1 ? upper[c] : lower[c]));
      const rest = 1 - sum(point);
      if (rest < lower[free] - VERTEX_MARGIN || rest > upper[free] + VERTEX_MARGIN) continue;
      point[free] = Math.min(Math.max(rest, lower[free]), upper[free]);
      if (!found.some((vertex) => same(vertex, point))) found.push(point);
    }
  }
  return found;
}

function active(input) {
  const non_mar = input.n_states.map(() => false);
  const { posterior, log_dominance, lower, upper } = ncc({ ...input, non_mar });
  const offDiagonal = log_dominance.flatMap((row, a) => row.filter((_, b) => b !== a));
  const vertices = findVertices(lower, upper);
  return {
    posterior,
    uncertainty: -Math.max(...posterior),
    log_dominance,
    credal_uncertainty: -Math.exp(Math.max(...offDiagonal)),
    lower,
    upper,
    vertices,
    credal_committee: committeeScore(vertices),
  };
}

const committee = ({ members }) => ({ committee: committeeScore(members) });

// The protocol: one case in, and one answer out, to a line

const ALGORITHMS = { bma, cma, ncc, mdl, active, committee };

/** JSON.stringify would write null for −∞. */
const spellInfinity = (_, value) => (value === -Infinity ? "-Infinity" : value);

for await (const line of createInterface({ input: process.stdin })) {
  const input = JSON.parse(line);
  const stages = ALGORITHMS[input.algorithm]?.(input);
  console.log(JSON.stringify({ id: input.id, ...stages }, spellInfinity));
}
