samples: ../../submissions/boosting
marks:
  sample-copy: 10
  sample-flat-arrays: 8.5
  sample-folder: 9.5
  sample-loops: 10
  sample-misnamed: 9.5
  sample-off-by-one: 5.5
  sample-original: 10
  sample-own-helper: 10
  sample-pyc-only: 9
  sample-python2-print: 7
  sample-sign-of-zero: 9
  sample-unfinished: 2.5
  sample-vectorised: 10
survivors:
  adaboost:
    "agreement = y / sgn(X)": &sign "Equivalent: dividing by +1 or -1 is multiplying by it."
    "weights = normalised(weights * np.exp(-alpha[-1][0] / agreement[:, best]))": *sign
    "weights = normalised(weights * np.exp(-alpha[-1][-1] * agreement[:, best]))": &column "Equivalent: there is one column."
  adapred:
    "return int(sgn(np.sum(alpha / sgn(x[theta[:, 0]]))))": *sign
    "return int(sgn(np.sum(alpha * sgn(x[theta[:, -1]]))))": *column
    "return int(sgn(np.mean(alpha * sgn(x[theta[:, 0]]))))": "Equivalent: a mean has the sign of the sum."
  kfoldcv:
    "errors.append([error(y[test] - X[test] @ linreg.run(X[train], y[train]), min(X.shape))])": "Equivalent: only a variant uses that argument."
  bootstrapping:
    "counts = (draw(B, len(X))[:, :, None] == np.arange(len(X))).mean(axis=1)": "Equivalent: scaling every weight leaves the fit as it is."
    "theta = np.linalg.pinv(weighted @ X, hermitian=False) @ weighted @ y": "Equivalent: the same inverse by another algorithm."
