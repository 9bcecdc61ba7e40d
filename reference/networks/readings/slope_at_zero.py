def dense_backward(dout, cache):
    x, w, z = cache
    dz = dout * (z >= 0)
    return dz @ w.T, x.T @ dz, dz.sum(axis=0)
