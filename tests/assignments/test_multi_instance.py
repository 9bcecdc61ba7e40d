"""The multi-instance assignment: its reference against Musk1 and R, and its rubric against solutions."""

from pathlib import Path

import numpy as np
import pytest

from benchmarks.multi_instance_seeds import FAULTS, RIGHT, grading_for, misjudged
from benchmarks.musk import Musk, mil
from grader.confinement.catalogue import confining_launcher
from grader.rubric.model import Limits
from grader.values.frame import Frame
from grader.workers.catalogue import Runtimes, find_interpreter
from grader.workers.runtime import Program
from grader.workers.worker import Calls, Worker

MUSK = Path(__file__).parents[3] / "shared/data/Musk1.csv"
REPRESENTATIVES = """
4 8 9 11 15 19 21 23 28 30 35 44 51 52 54 58 64 66 70 79 85 87 90 94 102 106 108 115 121 124 126 130 138 140
147 149 154 158 166 168 173 178 183 186 190 194 202 208 212 216 219 223 230 234 236 238 240 244 248 281 289
290 292 296 300 302 305 307 308 313 315 317 320 323 324 327 333 339 340 349 387 398 431 432 434 437 438 457
458 462 468 474
"""
R_PACKAGES = b"""
pam <- function(D, k) cluster::pam(as.dist(D), k)$id.med
rpart <- function(X, y, cp, min_bucket) {
  # rpart's default minsplit, 3 * minbucket, is a further rule that the assignment does not ask for.
  control <- rpart::rpart.control(cp = cp, minbucket = min_bucket, minsplit = 2 * min_bucket, xval = 0)
  predict(rpart::rpart(factor(y) ~ ., data.frame(X), control = control))[, "1"]
}
glmnet <- function(X, y, lam) {
  coef(glmnet::glmnet(X, y, "binomial", lambda = lam, standardize = FALSE, thresh = 1e-14))[, 1]
}
"""

needs_r = pytest.mark.skipif(
    not find_interpreter("r"), reason="R is missing: grader runtime install r cluster rpart glmnet class"
)


@pytest.fixture(scope="module")
def musk():
    if not MUSK.exists():
        pytest.skip("../shared/data/Musk1.csv is absent; the data is not ours to distribute")
    return Musk(np.loadtxt(MUSK, delimiter=","))


@pytest.mark.parametrize(
    ("metric", "medoids", "cost"),
    [("euclidean", {12, 90, 53, 69, 108}, 10.402197), ("manhattan", {12, 52, 53, 69, 108}, 82.618004)],
)
def test_pam_check_values(musk, metric, medoids, cost):
    D = mil.distance_matrix(musk.X, metric)
    found = mil.k_medoids(D, 5)
    assert set(found + 1) == medoids
    assert D[:, found].min(axis=1).mean() == pytest.approx(cost, abs=1e-6)


@pytest.mark.parametrize(
    ("metric", "leaky", "first_bag"),
    [
        ("euclidean", True, [8.725194, 27.60158, 23.03847, 25.40421, 30.73681]),
        ("manhattan", True, [68.33971, 189.1221, 209.5723, 206.0008, 179.8548]),
        ("euclidean", False, [8.171827, 16.66629, 19.019907, 18.877707, 16.390607]),
    ],
)
def test_bag_feature_check_values(musk, metric, leaky, first_bag):
    X = np.column_stack([musk.labels, musk.bags, musk.X]) if leaky else musk.X
    features = mil.bag_features(
        mil.distance_matrix(X, metric), np.array([12, 90, 53, 69, 108]) - 1, musk.bags
    )
    assert features[0] == pytest.approx(first_bag, rel=1e-6)


def test_representative_and_neighbour_check_values(musk):
    rows = mil.bag_representatives(mil.distance_matrix(musk.X, "euclidean"), musk.bags, musk.labels)
    assert " ".join(map(str, rows + 1)).split() == REPRESENTATIVES.split()
    predicted = mil.knn_predict(musk.X[rows], musk.labels[rows], musk.X, 3)
    others = np.delete(np.arange(len(predicted)), rows)
    assert np.mean(predicted[rows] == musk.labels[rows]) == pytest.approx(0.9565217)
    assert np.mean(predicted[others] == musk.labels[others]) == 0.625
    assert mil.auc(predicted[others], musk.labels[others]) == pytest.approx(0.675, abs=5e-4)


@pytest.fixture(scope="module")
def in_r():
    r = Runtimes({}, {}, confining_launcher())["r"]
    with Worker(r, r.prepare(Program({"a.R": R_PACKAGES}, "a.R")), Limits(cpu=60)) as worker:
        worker.load()

        def call(function, *arguments):
            (outcome,) = worker.call(Calls(function, 1, r.pack([arguments])))
            assert not outcome.fault, outcome.fault
            return outcome.value.as_array() if isinstance(outcome.value, Frame) else outcome.value

        yield call


@needs_r
@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_the_reference_agrees_with_r(musk, in_r, metric):
    D, F = mil.distance_matrix(musk.X, metric), musk.medoid_features(metric)
    for k in (2, 5, 8):
        assert set(mil.k_medoids(D, k) + 1) == set(in_r("pam", D, k))
    for cp in (0.01, 0.05, 0.1):
        for min_bucket in (3, 7, 12):
            ours = mil.tree_scores(F, musk.y, F, cp, min_bucket)
            assert ours == pytest.approx(in_r("rpart", F, musk.y, cp, min_bucket)), (cp, min_bucket)
    for lam in (0.005, 0.05, 0.3):
        assert mil.lasso_logistic(F, musk.y, lam) == pytest.approx(in_r("glmnet", F, musk.y, lam), abs=1e-3)


@pytest.fixture(scope="module")
def grading():
    with grading_for(None) as grading:
        yield grading


@pytest.mark.parametrize("title", RIGHT | FAULTS)
def test_right_solutions_keep_their_marks_and_faults_are_named(grading, title):
    solution = (RIGHT | FAULTS)[title]
    if solution.sample in ("r-packages", "markdown") and not find_interpreter("r"):
        pytest.skip("R is missing")
    assert misjudged(grading, solution) == ""
