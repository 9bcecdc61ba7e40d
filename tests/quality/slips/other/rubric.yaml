title: Numerical methods and learning
reference: reference
seed: 918273
runtimes: [octave, r]
file: hw
cases: 40

questions:
  logistic_cost:
    points: 1
    about: >-
      The mean cross-entropy of logistic regression plus lambda / (2 n) times the sum of the squared weights,
      the first left out; and its gradient.
    sizes: {n: 3..10, d: 2..4}
    args:
      theta: float[d] in -1..1
      X: float[n, d] in -2..2
      y: {shape: [n], values: [0, 1]}
      lambda: float in 0..3
    returns: {J: float, grad: "float[d]"}

  standardise:
    points: 1
    about: Each column less its mean, over its sample standard deviation.
    sizes: {n: 3..9, d: 2..4}
    args:
      X: float[n, d]
    returns: float[n, d]

  distances:
    points: 1
    about: The Euclidean distance from each row of A to each row of B.
    sizes: {n: 2..6, m: 2..6, d: 2..4}
    args:
      A: float[n, d]
      B: float[m, d]
    returns: float[n, m]

  kmeans_step:
    points: 1
    about: Each centre, a row of C, moved to the mean of the rows of X nearest to it. One with no rows stays.
    sizes: {n: 5..14, k: 2..4, d: 2..3}
    args:
      X: float[n, d] in -3..3
      C: float[k, d] in -3..3
    returns: float[k, d]

  simpson:
    points: 1
    about: The integral of the polynomial with coefficients p, highest power first, from a to b by Simpson's rule on n intervals.
    sizes: {terms: 2..6, half: 2..6}
    args:
      p: float[terms]
      a: float in -2..0
      b: float in 1..3
      n: 2 * half
    returns: float

  confusion:
    points: 1
    about: How often class i, of 1 to k, was predicted as class j, in row i and column j.
    sizes: {n: 4..15, k: 2..4}
    args:
      actual: index[n] of k
      predicted: index[n] of k
      k: k
    returns: int[k, k]
