import argparse
import csv

import numpy as np
from tree import DecisionTree

parser = argparse.ArgumentParser()
parser.add_argument("data")
parser.add_argument("--depth", type=int)
parser.add_argument("--out")
options = parser.parse_args()

with open(options.data, newline="") as file:
    _, *rows = csv.reader(file)
X = np.array([row[:-1] for row in rows], float)
names, y = np.unique([row[-1] for row in rows], return_inverse=True)

model = DecisionTree(max_depth=options.depth)
model.fit(X, y)
predicted = model.predict(X)

print(f"rows: {len(rows)}")
print(f"accuracy: {np.mean(predicted == y)}")
with open(options.out, "w", newline="") as file:
    csv.writer(file).writerows([("label", "predicted"), *zip(names[y], names[predicted], strict=True)])
