"""The tests of whether two samples come from one distribution."""

import numpy as np
import pytest

from grader.oracles.distribution import statistics
from grader.values.comparison import Comparison


@pytest.mark.parametrize(
    "draw", [lambda rng, n: rng.standard_cauchy((n, 1)), lambda rng, n: rng.poisson(1, (n, 2)) * 1.0]
)
def test_samples_of_one_distribution_never_differ_and_a_shifted_one_does(draw):
    rng = np.random.default_rng(0)
    references = [draw(rng, 10_000) for _ in range(statistics.TRIALS)]
    for _ in range(40):
        samples = [draw(rng, 2000) * (1 + 1e-12) for _ in references]
        assert not statistics.differ(samples, references, Comparison())
    assert statistics.differ([sample + 0.2 for sample in samples], references, Comparison())
    assert statistics.differ([np.sort(sample, axis=0) for sample in samples], references, Comparison())
