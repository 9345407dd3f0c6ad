# BMA for `credalnb verify --command "Rscript adapter.R"`. Put your own code in `answer`.

# Feature i's counts, as a class x state matrix. Large cases come counted.
count <- function(case, i) {
  if (!is.null(case$counts)) return(do.call(rbind, lapply(case$counts[[i]], unlist)))
  codes <- vapply(case$rows, function(row) row[[i]], numeric(1))
  unclass(table(
    factor(unlist(case$labels), seq_len(case$n_classes) - 1),
    factor(codes, seq_len(case$n_states[[i]]) - 1)  # -1 is no level, so it is skipped
  ))
}

estimate <- function(n, alpha) (n + alpha / length(n)) / (sum(n) + alpha)

log_likelihood <- function(n, alpha) {
  each <- alpha / length(n)
  sum(lgamma(each + n) - lgamma(each)) - lgamma(alpha + sum(n)) + lgamma(alpha)
}

answer <- function(case) {
  C <- case$n_classes
  s <- case$strength
  n <- unlist(case$class_counts)
  if (is.null(n)) n <- tabulate(unlist(case$labels) + 1, C)
  joint <- log(estimate(n, s))
  for (i in seq_along(case$instance)) {
    k <- case$instance[[i]] + 1  # codes count from 0
    if (k == 0) next
    cells <- count(case, i)
    odds <- qlogis(case$link_prior[[i]]) +
      sum(apply(cells, 1, log_likelihood, s / C)) - log_likelihood(colSums(cells), s)
    linked <- apply(cells, 1, function(row) estimate(row, s / C)[k])
    joint <- joint + log(plogis(odds) * linked + plogis(-odds) * estimate(colSums(cells), s)[k])
  }
  list(posterior = proportions(exp(joint - max(joint))))
}

# --8<-- [start:loop]
for (line in readLines("stdin")) {
  case <- jsonlite::fromJSON(line, simplifyVector = FALSE)
  stages <- if (case$algorithm == "bma") answer(case)
  cat(jsonlite::toJSON(c(list(id = case$id), stages), digits = NA), "\n")
}
# --8<-- [end:loop]
