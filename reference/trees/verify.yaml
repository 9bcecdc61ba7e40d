samples: ../../submissions/trees
marks:
  sample-nodes: 10
  sample-too-deep: 5.75
  sample-tuples: 10
  sample-unfinished: 1
  sample-unweighted: 7.5
survivors:
  best_split:
    "costs.append(impurity(y[column <= threshold], y[column > threshold]))": &midway "Equivalent: a threshold lies between two values."
    "costs.append(impurity(y[column < threshold], y[column >= threshold]))": *midway
  tree:
    "low = X[:, feature] <= threshold": *midway
    "node = low if row[feature] <= threshold else high": "Equivalent: a value on the threshold is declined."
  train:
    "csv.writer(file).writerows([('label', 'predicted'), *zip(names[y], names[predicted], strict=False)])": "Equivalent: the lengths agree."
