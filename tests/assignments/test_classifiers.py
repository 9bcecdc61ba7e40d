"""The `classifiers` assignment, graded as an instructor would grade it."""

import numpy as np
import pytest

from grader.languages.matlab.overlay import overlay
from grader.suite.instructor.local import LocalModules
from tests.support import ROOT, files_in, grade, grader, write
from tests.workers.octave.interpreters import INTERPRETERS

RUBRIC = ROOT / "rubrics" / "classifiers.yaml"
REFERENCE = ROOT / "reference" / "classifiers"
SAMPLES = ROOT / "submissions" / "classifiers"
MATLAB, PYTHON = (SAMPLES / "k00000001.m").read_text(), (SAMPLES / "k00000003.py").read_text()
FUNCTIONS = MATLAB[MATLAB.index("function ") :]

COURSE_STYLE_BODY = """clear; close all; clc; rng(1)
load dataset_heart_attack.mat
disp('Toolboxes that this run needs:')
used = license('inuse'); fprintf('%s\\n', used.feature);
losses = hinge_at_zero_loss(X, t, @mapping_B, ones(27, 1));
if ~exist('suppress_figures', 'var')
    figure; scatter(X(t, 1), X(t, 2)); xlabel(x_titles(1)); title("Loss " + round(losses, 2));
    label = sprintf('%s', x_titles(2));
end
"""


def edited(text, *pairs):
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text


# Mistakes that spoil different questions share a file, which saves starting Octave.
CLASS = {
    "k1.m": edited(
        MATLAB,
        ("theta > 0;", "theta >= 0;"),
        ("(in >= 0) + 0.1 * (in < 0)", "(in > 0) + 0.1 * (in <= 0)"),
        ("mean(max(0,", "sum(max(0,"),
        ("n = 1 + mod(i - 1, size(X, 1));", "n = 1 + mod(i - 1, size(X, 1))"),
        ("mean(G, 1)';\n    end", "mean(G, 1)';\n    end\n    theta_mat = theta_mat(:, 2:end);"),
    ),
    "k2.m": overlay(
        edited(
            MATLAB,
            ("    d2 = d3", "    logit = sigmoid(logit);\n    d2 = d3"),
            ("zeros(numel(theta_init), I)];\n    for i = 1:I\n        n = 1 + mod(i", "zeros(14, I)];\n"
             "    for i = 1:I\n        n = 1 + mod(i"),
            ("logit = map_func(X) * theta;", "logit = theta' * map_func(X)';"),
        ),
        "function out = grad_leaky_ReLU(in)\nfor k = 1:length(in), out(k, 1) = 1 - 0.9 * (in(k) < 0); end\nend",
    ),
    "k3.m": COURSE_STYLE_BODY + FUNCTIONS,
    "k4.m": FUNCTIONS,
    "k5.py": edited(PYTHON.partition("if __name__")[0], ("from auxiliary import mapping_A, mapping_B, sigmoid", "")),
    "k6.py": (REFERENCE / "starter" / "template.py").read_text(),
    "k7.m": (REFERENCE / "starter" / "template.m").read_text(),
    "k8.m": MATLAB.replace("mod(i - 1, size(X, 1))", "mod(i - 1, length(X))"),
}  # fmt: skip


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classifiers")
    write(folder / "class", CLASS)
    return grade(RUBRIC, folder / "class", folder / "out", "--jobs", 1)


def lost(student):
    marks = student["questions"].values()
    return {q["id"]: q["max_score"] - q["score"] for q in marks if q["score"] not in (None, q["max_score"])}


def test_each_mistake_costs_its_own_question_only(graded):
    assert lost(graded["k1"]) == {
        "perceptron_predict": 1.25,  # step(0) = 1
        "hinge_at_zero_loss": 2.5,  # a sum for a mean
        "logistic_regression_train_sgd": 10,  # no first column
        "grad_leaky_ReLU": 1.25,  # the slope 0.1 at 0
    }
    assert lost(graded["k2"]) == {
        "perceptron_train_sgd": 10,  # D = 14
        "logistic_regression_logit": 1.25,  # a row for a column
        "grad_leaky_ReLU": 5,  # columns only
        "nn_logit_and_gradient": 5,  # the sigmoid as the logit
    }


def test_length_is_not_the_number_of_rows(graded):
    assert lost(graded["k8"])["perceptron_train_sgd"] == 2.5  # N < d only at the least N


def test_a_missing_semicolon_in_a_loop_costs_two_points_once(graded):
    assert [(penalty["rule"], penalty["points"]) for penalty in graded["k1"]["penalties"]] == [
        ("printing", 2)
    ]


@pytest.mark.parametrize(("student", "flags"), [("k3", 1), ("k4", 0), ("k5", 0)])
def test_another_body_or_none_costs_nothing_and_only_the_edit_is_flagged(graded, student, flags):
    assert not lost(graded[student]) and not graded[student]["penalties"]
    assert ["template" in flag for flag in graded[student]["review"]] == [True] * flags


@pytest.mark.parametrize("student", ["k6", "k7"])
def test_the_untouched_template_earns_nothing(graded, student):
    assert sum(lost(graded[student]).values()) == 90


def test_the_marker_is_shown_the_discussion(graded):
    discussion = graded["k4"]["questions"]["discussion"]
    assert discussion["verdict"] == "manual" and "loss only, so we cannot tell" in discussion["captured"]


@pytest.mark.parametrize("name", INTERPRETERS)
def test_right_matlab_earns_every_automatic_point_in_each_octave(name, tmp_path):
    write(
        tmp_path / "class", {file: (SAMPLES / file).read_bytes() for file in ("k00000001.m", "k00000002.m")}
    )
    students = grade(
        RUBRIC, tmp_path / "class", tmp_path / "out", "--jobs", 1, "--interpreter", INTERPRETERS[name]
    )
    assert [(s["points_so_far"], s["review"]) for s in students.values()] == [(90, [])] * 2


def test_the_rubric_is_clean_and_the_samples_earn_their_recorded_marks():
    ran = grader("verify", RUBRIC, "--seeds", 1, "--jobs", 1)
    assert ran.status == 0, ran.out


def slopes(loss, point):
    """Central differences."""
    steps = 1e-6 * np.eye(point.size).reshape(-1, *point.shape)
    return np.reshape([(loss(point + step) - loss(point - step)) / 2e-6 for step in steps], point.shape)


@pytest.fixture(scope="module")
def call():
    scripts = LocalModules(files_in(REFERENCE))
    return lambda name, **arguments: scripts.function(name, "classifiers.py", name)(arguments)


@pytest.mark.parametrize(
    ("loss", "gradient"),
    [("hinge_at_zero_loss", "perceptron_gradient"), ("logistic_loss", "logistic_regression_gradient")],
)
def test_each_row_of_a_linear_gradient_matches_finite_differences(call, loss, gradient):
    rng = np.random.default_rng(0)
    X, t, theta = rng.normal(size=(12, 3)), rng.random((12, 1)) < 0.5, rng.normal(size=(3, 1))
    rows = call(gradient, X=X, t=t, map_func=np.tanh, theta=theta)
    for n, row in enumerate(rows):
        expected = slopes(lambda at, n=n: call(loss, X=X[[n]], t=t[[n]], map_func=np.tanh, theta=at), theta)
        assert row == pytest.approx(expected[:, 0], abs=1e-7)
    assert rows.any()


@pytest.mark.parametrize("t", [False, True])
@pytest.mark.parametrize("name", ["W1", "W2", "w3"])
def test_the_networks_gradients_match_finite_differences(call, name, t):
    rng = np.random.default_rng(1)
    x, theta = rng.normal(size=(3, 1)), {"W1": (5, 3), "W2": (4, 5), "w3": (4, 1)}
    theta = {key: rng.normal(size=shape) for key, shape in theta.items()}

    def loss(weights):
        logit, _ = call("nn_logit_and_gradient", x=x, t=t, theta=theta | {name: weights})
        return np.logaddexp(0, -logit if t else logit)

    gradient = call("nn_logit_and_gradient", x=x, t=t, theta=theta)[1][name]
    assert gradient == pytest.approx(slopes(loss, theta[name]), abs=1e-7)
