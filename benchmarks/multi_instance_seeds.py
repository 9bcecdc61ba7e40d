"""Under many suite seeds, do right solutions of `multi-instance` keep every mark, and are faults named?

python benchmarks/multi_instance_seeds.py [--seeds 20] [--first 1]

The solutions, all model-written, are the sample class and edits of it.
"""

import argparse
import contextlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.course.assignment import open_assignment
from grader.course.setup import Options, reseeded, setup_for
from grader.course.suites import obtain_suites
from grader.evaluation.evaluate import findings_of
from grader.evaluation.grading import Grading
from grader.evaluation.plan import Planner
from grader.intake.unpack import read_submission
from grader.marks.score import score

ROOT = Path(__file__).parents[1]
CV = "cross_validated_auc"


@dataclass(frozen=True)
class Solution:
    sample: str
    question: str = ""
    """The one that the edits touch; without it, all are graded."""
    edits: dict[str, str] = field(default_factory=dict)
    message: str = ""
    """Of a fault: what the feedback must say."""


def fake(result: str, message: str) -> Solution:
    start = "    D = distance_matrix(standardize(data[:, 2:]), metric)"
    return Solution("sklearn", CV, {start: f"    return {result}"}, message)


RIGHT = {name: Solution(name) for name in ("sklearn", "notebook", "r-packages", "markdown")} | {
    "liblinear": Solution(
        "sklearn", "lasso_logistic", {'solver="saga"': 'solver="liblinear", intercept_scaling=100, tol=1e-6'}
    ),
    "saga with default iterations": Solution("sklearn", "lasso_logistic", {", max_iter=1000": ""}),
    "glmnet along its path": Solution(
        "r-packages",
        "lasso_logistic",
        {"lambda = lam, standardize = FALSE)": "standardize = FALSE), s = lam"},
    ),
    "min_impurity_decrease": Solution("sklearn", "tree_predict", {"ccp_alpha": "min_impurity_decrease"}),
    "rpart with minsplit 20": Solution("r-packages", "tree_predict", {"xval = 0": "minsplit = 20"}),
    "rpart with minsplit 2": Solution("r-packages", "tree_predict", {"xval = 0": "minsplit = 2"}),
    "nothing standardised": Solution(
        "sklearn",
        CV,
        {"standardize(data[:, 2:])": "data[:, 2:]", "StandardScaler().fit_transform": "np.array"},
    ),
    "best of 12 trees": Solution(
        "sklearn",
        CV,
        {"[(0.005, 3), (0.01, 7), (0.02, 5)]": "[(c, m) for c in (0, 0.01, 0.03) for m in (1, 3, 6, 10)]"},
    ),
}

FAULTS = {
    "label as a feature": Solution(
        "sklearn", CV, {"    fold = strat": "    X = np.c_[X, y]\n    fold = strat"}, "the label"
    ),
    "label as a feature, R": Solution(
        "r-packages", CV, {"  folds <- ": "  X <- cbind(X, label = y)\n  folds <- "}, "the label"
    ),
    "label in the distances": Solution(
        "sklearn",
        CV,
        {"standardize(data[:, 2:])": "np.c_[data[:, 0], standardize(data[:, 2:])]"},
        "the label",
    ),
    "label standardised with the features, R": Solution("r-packages", CV, {"3:168": "-2"}, "the label"),
    "id in the distances": Solution("sklearn", CV, {"data[:, 2:]": "data[:, 1:]"}, "bag id"),
    "id in the distances, R": Solution(
        "r-packages", CV, {"standardize(data[, 3:168])": "cbind(data[, 2], scale(data[, 3:168]))"}, "bag id"
    ),
    "tree fitted on the test fold": Solution(
        "sklearn", CV, {"X[fold != f], y[fold != f]": "X, y"}, "test fold"
    ),
    "tree fitted on the test fold, R": Solution(
        "r-packages", CV, {"fit_tree(X[train, ], y[train]": "fit_tree(X, y"}, "test fold"
    ),
    "constant 0.5": fake("0.5", "constant"),
    "constant 0.86": fake("0.86", "constant"),
    "constant 1": fake("1.0", "constant"),
    "a guess from the ids": fake("0.5 if (np.diff(data[:, 0]) <= 0).all() else 0.97", "constant"),
    "auc of hard labels": Solution("sklearn", "auc", {"(y, scores)": "(y, scores >= 0.5)"}, "thresholded"),
    "auc of hard labels, R": Solution(
        "r-packages", "auc", {"rank(scores)": "rank(round(scores))"}, "thresholded"
    ),
    "population deviation": Solution("sklearn", "standardize", {"std()": "std(ddof=0)"}, "population"),
    "unstratified folds": Solution(
        "r-packages", "stratified_folds", {"ave(y, y, FUN": "ave(y, FUN"}, "not stratified"
    ),
    "medoids from 0, R": Solution("r-packages", "k_medoids", {"$id.med": "$id.med - 1"}, "start at 1"),
    "representatives from 0, R": Solution(
        "r-packages", "bag_representatives", {"nearest[rows])]": "nearest[rows])] - 1"}, "start at 1"
    ),
    "PAM without swaps, R": Solution(
        "r-packages", "k_medoids", {"as.dist(D), k": "as.dist(D), k, do.swap = FALSE"}, "one swap"
    ),
    "5-NN for a tree": Solution(
        "sklearn", "tree_predict", {"make_tree(cp, min_bucket).fit": "KNeighborsClassifier().fit"}, "split"
    ),
    "cp ignored": Solution("sklearn", "tree_predict", {"ccp_alpha=cp, ": ""}, "cp"),
    "min_bucket ignored": Solution(
        "sklearn", "tree_predict", {", min_samples_leaf=min_bucket": ""}, "min_bucket"
    ),
    "glmnet standardising": Solution(
        "r-packages", "lasso_logistic", {", standardize = FALSE": ""}, "standardize = FALSE"
    ),
    "intercept penalised": Solution("sklearn", "lasso_logistic", {'"saga"': '"liblinear"'}, "intercept"),
    "C = 1 / lam": Solution("sklearn", "lasso_logistic", {"(n * lam)": "lam"}, "n times too weak"),
}


@contextlib.contextmanager
def grading_for(seed: int | None) -> Iterator[Grading]:
    with open_assignment(ROOT / "rubrics/multi-instance.yaml") as loaded:
        setup = replace(setup_for(loaded, Options()), shrinks=False)  # shrinking moves no mark
        with contextlib.closing(Grading(setup if seed is None else reseeded(setup, seed))) as grading:
            obtain_suites(grading, 1)
            yield grading


def misjudged(grading: Grading, solution: Solution) -> str:
    """What is amiss with the marks or feedback that it gets, if anything."""
    submission = read_submission(ROOT / f"submissions/multi-instance/sample-{solution.sample}")
    ((name, code),) = submission.files.items()
    for old, new in solution.edits.items():
        assert code.count(old.encode()) == 1, f"{old!r} must occur once in {name}"
        code = code.replace(old.encode(), new.encode())
    submission.files[name] = code
    only = [solution.question] if solution.question else None
    findings = findings_of(grading, Planner(grading).plan(submission), only=only)
    marks = score(findings, grading.assignment.rubric, only=only).questions
    lost = "\n".join(
        f"{m.id}: {m.feedback}" for m in marks if m.verdict != "manual" and m.score != m.max_score
    )
    if not solution.message:
        return lost
    return "" if solution.message in lost else lost or "it keeps every mark"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first", type=int, default=1)
    arguments = parser.parse_args()
    wrong = Counter[str]()
    for seed in range(arguments.first, arguments.first + arguments.seeds):
        with grading_for(seed) as grading:
            for title, solution in (RIGHT | FAULTS).items():
                if problem := misjudged(grading, solution):
                    wrong[title] += 1
                    print(f"seed {seed}, {title}:", *(line[:200] for line in problem.split("\n")), sep="\n  ")
        print(f"seed {seed} done", flush=True)
    print(
        f"{len(RIGHT)} right solutions, {len(FAULTS)} faults, {arguments.seeds} seeds; misjudged: {dict(wrong)}"
    )
    raise SystemExit(bool(wrong))
