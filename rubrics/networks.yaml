title: Neural networks, by hand and in PyTorch
reference: ../reference/networks
provide: [net/__init__.py]
cases: 30

questions:
  dense:
    points: 3
    file: net.layers
    about: The layer relu(x @ w + b), and its gradients. The cache may hold whatever the backward pass needs.
    sizes: {n: 1..5, d: 1..4, h: 1..4}
    args: {x: "float[n, d]", w: "float[d, h]", b: "float[h]", dout: "float[n, h]"}
    run: |
      out, cache = dense_forward(x, w, b)
      dense_forward(-x, w, b)  # another batch must not disturb this one's cache
      dx, dw, db = dense_backward(dout, cache)
    returns: {out: "float[n, h]", dx: "float[n, d]", dw: "float[d, h]", db: "float[h]"}
    variants:
      - {solution: readings/slope_at_zero, note: The slope of relu at 0 may be 0 or 1.}

  softmax_loss:
    points: 2
    call: net.layers.softmax_loss
    about: The mean cross-entropy of the scores' softmax, and its gradient. Large scores must not overflow.
    sizes: {n: 1..5, c: 2..4}
    args: {scores: "float[n, c]", y: "index[n] of c"}
    returns: {loss: float, dscores: "float[n, c]"}
    unchanged: [scores]
    examples:
      - {args: {scores: [[1000, 999], [-1000, -999]], y: [0, 0]}, edge: true}

  batchnorm:
    points: 3
    file: net.layers
    about: >
      Training normalises by the batch's mean and biased variance, and moves the running ones, which start
      at 0 and 1, a share `momentum` of the way to them. Test mode uses those and leaves them alone.
    sizes: {n: 3..6, m: 1..3, d: 1..3}
    args: {a: "float[n, d]", b: "float[m + 1, d]", gamma: "float[d]", beta: "float[d]", momentum: float in 0.1..0.9}
    returns: {out: "float[m + 1, d]", mean: "float[d]", var: "float[d]"}
    groups:
      training:
        share: 2
        run: |
          layer = BatchNorm(gamma, beta, momentum=momentum, eps=1e-3)
          layer.forward(a, training=True)
          out = layer.forward(b, training=True)
          mean, var = layer.running_mean, layer.running_var
      testing:
        # The statistics are set here, so that a mistake in training is not charged twice.
        returns: {out: "float[m + 1, d]"}
        run: |
          layer = BatchNorm(gamma, beta, momentum=momentum, eps=1e-3)
          layer.running_mean, layer.running_var = a.mean(axis=0), a.var(axis=0)
          layer.forward(a + 1, training=False)
          out = layer.forward(b, training=False)

  nearest:
    points: 3
    file: net.neighbours
    about: The commonest label among the k nearest rows by Euclidean distance; of equally common ones, the least.
    sizes: {n: 3..12, m: 1..5, d: 1..3, k: 1..n}
    args: {X: "float[n, d]", y: "index[n] of 3", Z: "float[m, d]", k: k}
    run: |
      model = Nearest(k)
      model.fit(X, y)
      model.predict(Z)
    returns: int[m]
    ban: [for, while, comprehension, recursion, numpy.apply_along_axis, numpy.vectorize, map, sklearn, scipy]

  residual:
    points: 3
    file: net.models
    arrays: torch
    about: A module that gives x + outer(relu(inner(x))), where inner and outer are linear layers.
    sizes: {n: 1..4, d: 1..3, h: 1..4}
    args: {x: "float[n, d]", w1: "float[h, d]", b1: "float[h]", w2: "float[d, h]", b2: "float[d]"}
    run: |
      block = Residual(width=x.shape[1], hidden=len(b1))
      block.load_state_dict({"inner.weight": w1, "inner.bias": b1, "outer.weight": w2, "outer.bias": b2})
      out = block(x.requires_grad_())
      out.square().sum().backward()
      dx, dw1 = x.grad, block.inner.weight.grad
    returns: {out: "float[n, d]", dx: "float[n, d]", dw1: "float[h, d]"}
