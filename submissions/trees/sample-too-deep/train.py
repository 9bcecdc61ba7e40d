"""A sample: right, with the accuracy rounded and the columns in another order."""
import sys

import numpy as np

import tree


def main(path, _, depth, __, out):
    lines = [line.strip().split(",") for line in open(path)][1:]
    X = np.array([[float(cell) for cell in line[:-1]] for line in lines])
    names = sorted({line[-1] for line in lines})
    y = np.array([names.index(line[-1]) for line in lines])
    guesses = tree.DecisionTree(int(depth)).fit(X, y).predict(X)
    print("rows:", len(y))
    print("accuracy: %.4f" % (sum(guesses == y) / len(y)))
    file = open(out, "w")
    file.write("predicted,label\n")
    for guess, label in zip(guesses, y):
        file.write(f"{names[guess]},{names[label]}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
