def impurity(left, right):
    return gini(left) + gini(right)  # noqa: F821
