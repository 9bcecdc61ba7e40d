logistic_cost <- function(theta, X, y, lambda) {
  n <- nrow(X)
  h <- plogis(drop(X %*% theta))
  penalised <- c(0, theta[-1])
  list(
    J = -mean(y * log(h) + (1 - y) * log(1 - h)) + lambda / (2 * n) * sum(penalised^2),
    grad = (drop(crossprod(X, h - y)) + lambda * penalised) / n
  )
}

standardise <- function(X) {
  spread <- apply(X, 2, sd)
  if (any(spread < 1e-8)) stop("decline: a column is constant")
  t((t(X) - colMeans(X)) / spread)
}

distances <- function(A, B) {
  apply(B, 1, function(b) sqrt(colSums((t(A) - b)^2)))
}

kmeans_step <- function(X, C) {
  D <- distances(X, C)
  if (any(apply(D, 1, function(row) diff(sort(row))[1]) < 1e-8)) stop("decline: two centres are equally near")
  nearest <- apply(D, 1, which.min)
  for (j in unique(nearest)) C[j, ] <- colMeans(X[nearest == j, , drop = FALSE])
  C
}

simpson <- function(p, a, b, n) {
  x <- seq(a, b, length.out = n + 1)
  values <- outer(x, rev(seq_along(p)) - 1, "^") %*% p
  weights <- c(1, rep_len(c(4, 2), n - 1), 1)
  sum(weights * values) * (b - a) / (3 * n)
}

confusion <- function(actual, predicted, k) {
  matrix(tabulate(actual + k * (predicted - 1), k * k), k, k)
}
