title: Decision trees
reference: ../reference/trees
seed: 161803  # a real course chooses its own, and keeps it from students
file: tree
cases: 50

questions:
  gini:
    points: 1
    about: The Gini impurity of some labels. No labels at all are an error.
    sizes: {n: 0..12}
    args: {y: "index[n] of 3"}
    returns: float
    raises: [ValueError]

  best_split:
    points: 2
    about: The feature, and the threshold midway between two of its values, with the least weighted impurity.
    sizes: {n: 2..14, d: 1..3}
    args: {X: "float[n, d]", y: "index[n] of 3"}
    returns: {feature: index, threshold: float}
    uses: [gini]
    variants:
      - {solution: mistakes/unweighted, credit: 0.25, note: Weight each side's impurity by its number of rows.}

  tree:
    points: 4
    about: A tree that splits until its labels agree or it is max_depth deep. A leaf gives its commonest label; fit returns the tree.
    sizes: {n: 4..24, m: 4..8, d: 1..3}
    args: {X: "float[n, d]", y: "index[n] of 3", Z: "float[m, d]", depth: 2..4}
    run: |
      model = DecisionTree(max_depth=depth)
      model.fit(X, y)
      model.predict(Z)
    returns: int[m]
    uses: [best_split]
    ban: [sklearn]
    groups:
      stump: {args: {depth: 1}}
      deep: {share: 3}

  train:
    points: 3
    about: Fits a tree to a CSV file whose last column is the label, prints its accuracy, and writes its predictions.
    args:
      data: {file: plants.csv, rows: 4..20, table: {height: float, width: float, kind: {values: [fern, moss]}}}
      depth: 1..3
    program: train.py {data} --depth {depth} --out predictions.csv
    returns:
      report: {type: text}
      predictions: {type: table, from: predictions.csv, share: 2}
    tolerance: {atol: 0.0005}
    uses: [tree]
