"""A sample: right, with pandas."""
import argparse

import pandas as pd

from tree import DecisionTree

parser = argparse.ArgumentParser()
parser.add_argument("csv")
parser.add_argument("--depth", type=int, default=3)
parser.add_argument("--out", default="out.csv")
args = parser.parse_args()

table = pd.read_csv(args.csv)
y, names = pd.factorize(table.iloc[:, -1])
X = table.iloc[:, :-1].to_numpy()
model = DecisionTree(args.depth)
model.fit(X, y)
result = pd.DataFrame({"label": names[y], "predicted": names[model.predict(X)]})
print("rows:", len(result), "\naccuracy:", (result.label == result.predicted).mean())
result.to_csv(args.out, index=False)
