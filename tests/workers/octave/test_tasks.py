"""Whole classes of MATLAB work on questions with `run`, files, programs and `raises`."""

from tests.intake.documents import live_script
from tests.support import grader
from tests.tasks.support import feedback, graded, scores

HEAD = "runtimes: [octave]\nfile: hw\n"


def by_question(students):
    return {name: [mark["score"] for mark in each["questions"].values()] for name, each in students.items()}


def flagged(students):
    return {name for name, student in students.items() if student["review"]}


MODEL = """
cases: 8
questions:
  fitted:
    points: 1
    sizes: {n: 2..5}
    args: {x: "float[n]"}
    run: |
      [model, cache] = train(x, 'Scale', 2);
      spread = backward(cache);
      centre = model.centre;
    returns: {centre: float, spread: float}
    ban: [for, while, comprehension, recursion]
    variants: [{solution: median.variant.m, credit: 0.75}]
  predicted:
    points: 2
    args: {x: "float[3]", z: float}
    run: |
      f = predictor(x);
      f(z)
    returns: float
    uses: [fitted]
"""
TRAIN = """function [model, cache] = train(x, varargin)
    model.centre = varargin{2} * mean(x);
    cache = {x};
end
"""
BACKWARD = "function y = backward(cache)\n    y = max(cache{1}) - min(cache{1});\nend\n"
PREDICTOR = "function f = predictor(x)\n    [m, ~] = train(x, 'Scale', 1);\n    f = @(z) z - m.centre;\nend\n"
RIGHT = TRAIN + BACKWARD + PREDICTOR
MEDIAN = TRAIN.replace("mean", "median")


def test_functions_with_a_model_a_cache_and_a_closure(course, make_kit, run_kit):
    def with_backward(body):
        return f"{TRAIN}{PREDICTOR}function y = backward(c)\n{body}\nend\n"

    reference = {"hw.m": RIGHT, "median.variant.m": MEDIAN}
    students = graded(
        course,
        HEAD + MODEL,
        reference,
        file="hw.m",
        local="clear all; x = nothing;\n" + RIGHT,
        apart={"train.m": TRAIN, "backward.m": BACKWARD, "predictor.m": PREDICTOR},
        live={"hw.mlx": live_script("x = 1;", RIGHT)},
        own_cache=RIGHT.replace("{x}", "@() x").replace("cache{1}", "cache()"),
        variant=MEDIAN + BACKWARD + PREDICTOR,
        no_cache=RIGHT.replace("[model, cache]", "model"),
        absent=TRAIN + PREDICTOR,
        loops=with_backward("for k = 1:1, y = max(c{1}) - min(c{1}); end"),
        maps=with_backward("y = cellfun(@(x) max(x) - min(x), c);"),
        recurs=with_backward("if iscell(c), y = again(c{1}); else, y = max(c) - min(c); end")
        + "function y = again(x), y = backward(x); end",
    )
    full = {key: [1, 2] for key in ["local", "apart", "live", "own_cache"]}
    none = {key: [0, 2] for key in ["no_cache", "absent", "loops", "maps", "recurs"]}
    assert by_question(students) == full | none | {"variant": [0.75, 2]}
    assert not flagged(students)
    assert "It must return as many values" in feedback(students, "no_cache")
    assert "there is nothing named backward" in feedback(students, "absent")
    assert "uses cellfun" in feedback(students, "maps") and "uses recursion" in feedback(students, "recurs")
    assert "Graded with a right fitted" in feedback(students, "no_cache", "predicted")
    kit = make_kit(HEAD + MODEL, reference)
    assert "= train(x, 'Scale', 2);" in run_kit(kit, course.submissions / "no_cache.zip").out
    assert run_kit(kit, course.submissions / "apart.zip").status == 0


OPERATIONS = """
cases: 12
questions:
  stack:
    points: 4
    args: {steps: "list[int | None]"}
    run: |
      s = Stack();
      popped = [];
      for k = 1:numel(steps)
          if isempty(steps{k}), popped(end + 1) = s.pop(); else, push(s, steps{k}); end
      end
      total = sum(popped .* (1:numel(popped))) + s.count();
    returns: {total: int}
    raises: [Stack:empty]
    ban: [for, recursion]
"""
POP = """function x = pop(obj)
    if isempty(obj.items), error('Stack:empty', 'It is empty'); end
    x = obj.items(end); obj.items(end) = [];
end
"""
STACK = f"""classdef Stack < handle
properties, items = [], end
methods
function push(obj, x), obj.items(end + 1) = x; end
function n = count(obj), n = numel(obj); end
function n = numel(obj), n = numel(obj.items); end
function show(obj), for x = obj.items, disp(x), end, end
{POP}end
end
"""


def test_operations_on_a_class_that_raises(course, octave):
    students = graded(
        course,
        HEAD.replace("hw", "Stack") + OPERATIONS,
        STACK,
        file="Stack.m",
        right=STACK.replace(
            "error('Stack:empty', 'It is empty')", "MException('Stack:empty', 'declined').throw()"
        ),
        folder={"work/@Stack/Stack.m": STACK.replace(POP, ""), "work/@Stack/pop.m": POP},
        other_error=STACK.replace("Stack:empty", "Stack:other"),
        queue=STACK.replace("items(end)", "items(1)"),
        by_value=STACK.replace(" < handle", ""),
        no_method=STACK.replace("= pop(", "= take("),
        loops=STACK.replace("n = numel(obj); end", "obj.show(); n = numel(obj); end"),
    )
    assert {name for name, score in scores(students).items() if score == 4} == {"right", "folder"}
    assert not flagged(students)
    assert "should raise Stack:empty" in feedback(students, "other_error")
    assert "Your object must have the method" in feedback(students, "no_method")
    assert "uses a for loop" in feedback(students, "loops")
    pasted = students["queue"]["questions"]["stack"]["failure"]["call"]
    with octave.loaded(f"function total = f()\n{pasted}\nend", {"Stack.m": STACK}) as call:
        assert f"expected {call('f').value:g}" in feedback(students, "queue")


VARIABLES = """
cases: 2
provide: [data.csv]
questions:
  clean:
    points: 1
    sizes: &sizes {n: 4..6}
    args: &data {data: {file: data.csv, type: "float[n, 2]"}}
    run: clean
    variants: [{solution: halved.m, credit: 0.5}]
  mean: {points: 2, sizes: *sizes, args: *data, run: mean, returns: float, uses: [clean], ban: [for]}
"""
READ = "clear all; close all; clc\nraw = csvread('data.csv');\n"
CLEAN = "clean = raw(2:end, :);\n"
MEAN = "mean = sum(clean(:)) / numel(clean);\n"
HALVED = "clean = raw(2:end, :) / 2;\n"


def test_a_scripts_variables(course):
    skipping = "fid = fopen('C:\\me\\data.csv');\nfgetl(fid);\nc = textscan(fid, '%f%f', 'Delimiter', ',');\n"
    students = graded(
        course,
        HEAD + VARIABLES,
        {"hw.m": READ + CLEAN + MEAN, "halved.m": HALVED, "data.csv": "1,2\n3,4\n"},
        file="hw.m",
        noisy=f"{READ}oops(raw)\nfor k = 1:2, plot(raw), end\nclean = ones(9);\nclear clean\n"
        f"clean(:, 1:2) = raw(2:end, :);\n{MEAN}clear all",
        by_hand=f"{skipping}clean = [c{{:}}];\n{MEAN}",
        modern=f'raw = readmatrix("data.csv");\n{CLEAN}{MEAN}',
        typed_in=f"load data.csv\nraw = data;\n{CLEAN}mean = 3.5;",
        first_wrong=READ.replace("csvread", "importdata") + HALVED + MEAN,
        failing=f"{READ}{CLEAN}total = clean(0);\nmean = total / 2;",
        table=f"t = readtable('data.csv');\nraw = t{{:, :}};\n{CLEAN}{MEAN}",
        stale=f"{READ}{CLEAN}mean = 0;\nmean = rmmissing(clean);",
        loops=f"{READ}{CLEAN}t = 0;\nfor x = clean(:)', t = t + x; end\nmean = t / numel(clean);",
    )
    full = {key: [1, 2] for key in ["noisy", "by_hand", "modern"]}
    half = {key: [1, 0] for key in ["typed_in", "failing", "stale", "loops"]}
    assert by_question(students) == full | half | {"first_wrong": [0.5, 2], "table": [None, 2]}
    assert flagged(students) == {"table", "stale"}
    assert "readtable" in str(students["table"]["review"])
    assert "hw.m, line 4" in feedback(students, "failing", "mean")


PROGRAM = """
cases: 2
questions:
  total:
    points: 2
    args: {k: 1..9, numbers: "int[3]"}
    program: hw.m {k}
    stdin: numbers
    returns: {said: text, saved: {type: int, from: out.txt}}
"""
TOTAL = """function hw(k)
total = 0;
for n = 1:3, total = total + input('Next: '); end
fprintf('The total is %d\\n', total);
fprintf(fopen('out.txt', 'w'), '%d', total * str2double(k));
end
"""


def test_a_program(course):
    script = "clear all\ntotal = sum(fscanf(stdin, '%d'));\ndisp(\"The total is \" + total)\n"
    students = graded(
        course,
        HEAD + PROGRAM,
        TOTAL,
        file="hw.m",
        script=f"{script}writematrix(total * str2double(argv(){{1}}), 'out.txt');\nexit\ndisp(1)",
        handed_in={"hw.m": script, "out.txt": "1"},
        status=f"{script}exit(3)",
    )
    assert scores(students) == {"script": 2, "handed_in": 1, "status": 0}
    assert "status 3" in feedback(students, "status") and not flagged(students)


def test_a_variable_beside_a_function_with_a_file_of_its_own(course):
    rubric = """cases: 4
questions:
  twice: {points: 1, args: {x: float}}
  fitted: {points: 1, args: {x: float}, run: "polyval(p, x)"}
"""
    twice = "function y = twice(x)\ny = 2 * x;\nend\n"
    script = "clear\nx = 1:3;\nwhile false, end\n[p, S] = polyfit(x, twice(x), 1);\n"
    students = graded(
        course, HEAD + rubric, {"hw.m": script + twice}, sample={"main.m": script, "twice.m": twice}
    )
    assert scores(students) == {"sample": 2}


def test_lines_that_would_be_unfair_are_refused(course):
    refusals = {
        "median(x) + f(x)": "median is MATLAB's own",
        "f(x) + g(x)": "there is nothing named g",
        "f(x, x)": "line 1 fails with the reference",
        "f(x": "cannot be read as matlab",
        "sum(x)": "none of the student's names",
    }
    for lines, message in refusals.items():
        rubric = f"questions:\n  q: {{points: 1, cases: 2, args: {{x: float}}, run: '{lines}'}}"
        course.set(
            HEAD + rubric, {"hw.m": "function y = f(x), y = x; end\nfunction y = median(x), y = x; end"}
        )
        assert message in grader("cases", course.rubric, "q").err
