"""Values cross both ways unchanged, and are printed as MATLAB that gives them back."""

import numpy as np

from grader.languages.matlab.language import MATLAB
from grader.values import wire
from tests.workers.calls import shown_call

GRID = np.arange(6.0).reshape(2, 3) / 7
UNCHANGED = [
    0.1,
    float("inf"),
    -1e-300,
    True,
    1 - 2j,
    "it's θ\n%d",
    "",
    GRID,
    GRID[:1],
    GRID[:, :1],
    GRID > 0.3,
    GRID * (1 + 1j),
    np.array([[np.nan, -np.inf]]),
    np.arange(24.0).reshape(2, 3, 4),
    np.zeros((0, 3)),
    np.zeros((0, 1)),
    [],
    [1.0, "a", [GRID]],
    {"W1": GRID, "inner": {"names": ["a", "b"], "none": []}},
]
CONVERTED = [
    (3, 3.0),
    (np.array([1, 2]), np.array([[1.0], [2.0]])),
    (np.array([[2.5]]), 2.5),
    ((1, 2), [1.0, 2.0]),
    (None, np.zeros((0, 0))),
]
RESULTS = {
    "y = int8([1 2]);": np.array([[1, 2]]),
    "y = uint16(7);": 7,
    "y = single(0.5);": 0.5,
    "y = 1:3;": np.array([[1.0, 2, 3]]),
    "y = sparse([1 0]);": np.array([[1.0, 0]]),
    "y = struct('a', {1, 2});": [{"a": 1.0}, {"a": 2.0}],
    "y = struct();": {},
    "y = @sin;": wire.Unknown("function_handle"),
    "y = containers.Map();": wire.Unknown("containers.Map"),
}


def test_values_cross_and_their_literals_give_them_back(octave):
    with octave.loaded("function y = same(y)\nend\nfunction y = read(code)\ny = eval(code);\nend") as call:
        for value, expected in [*zip(UNCHANGED, UNCHANGED, strict=True), *CONVERTED]:
            assert wire.encode(call("same", value).value) == wire.encode(expected), value
            assert wire.encode(call("read", MATLAB.literal(value)).value) == wire.encode(expected), value


def test_results_of_every_class(octave):
    for body, outcome in octave.each(RESULTS).items():
        assert wire.encode(outcome.value) == wire.encode(RESULTS[body]), body


def test_a_seed_decides_the_draws_and_salt_changes_the_programs_own(octave):
    text = "function y = free\ny = rand + randn + randi(99);\nend\nfunction y = fixed\nrng(1); y = rand;\nend"
    with octave.loaded(text) as call:
        assert call("free", seeds=[1]).value == call("free", seeds=[1]).value != call("free", seeds=[2]).value
        assert call("fixed", seeds=[1]).value == call("fixed", seeds=[2]).value
        assert call("fixed", seeds=[1], salt=True).value != call("fixed", seeds=[2], salt=True).value


def test_a_call_is_written_as_matlab(reader):
    arguments = {
        "X": np.array([[1.0, -0.5], [0, 2]]),
        "t": np.array([[True], [False]]),
        "f": wire.Provided("g"),
    }
    assert shown_call(reader.runtime, "loss", arguments) == "loss([1 -0.5; 0 2], logical([1; 0]), @g)"
