def spread(x):
    return float(np.var(x))
