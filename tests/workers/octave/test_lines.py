"""A rubric's own lines, run among classes and functions as students write them."""

import pytest

from grader.languages.matlab.language import MATLAB
from grader.rubric.model import Limits
from grader.workers.loading import Loading, Way
from grader.workers.worker import Calls, Worker

STACK = """classdef (Sealed) Stack < handle
    properties (Access = private)
        top Node = Node.empty
        name (1,1) string = "stack"
    end
    properties (SetAccess = private, GetAccess = ?Node)
        count (1,1) double {mustBeNonnegative, mustBeInteger}
        row (1,:) double
    end
    properties (Dependent)
        label
    end
    events
        Changed
    end
    methods
        function obj = Stack(options)
            arguments
                options.Start (1,1) double = 0
            end
            obj.count = options.Start;
        end
        function push(obj, x)
            obj.top = Node(x, obj.top);
            obj.count = obj.count + 1;
            obj.row = [obj.row(:); x];
        end
        function x = pop(obj)
            if isempty(obj.top)
                throw(MException('Stack:empty', 'Nothing in %s', obj.name));
            end
            x = peek(obj);
            obj.top = obj.top.next;
        end
        function text = get.label(obj), text = obj.name + "-" + obj.count; end
        function y = total(obj, options)
            arguments, obj, options.by = 1, end
            y = options.by * sum(obj.row, 'all');
        end
        function y = forgets(obj), end
        function y = fails(obj)
            y = obj.count + nothing;
        end
        function y = pair(obj), y = [obj.top, obj.top]; end
        function y = twin(obj), y = copy(obj); end
    end
    methods (Static)
        function obj = of(x), obj = Stack(); obj.push(x); end
    end
end

function x = peek(stack)
    x = stack.top.value;
end
"""
OTHERS = {
    "Stack.m": STACK,
    "Node (1).m": """classdef Node < handle
        properties, value, next = Node.empty, end
        methods
            function obj = Node(value, next), obj.value = value; obj.next = next; end
        end
    end""",
    "Shape.m": "classdef (Abstract) Shape\nmethods (Abstract)\na = size_of(obj)\nend\n"
    "methods\nfunction a = twice(obj), a = 2 * obj.size_of(); end\nend\nend",
    "Square.m": "classdef Square < Shape\nproperties\nside\nend\nmethods\n"
    "function o = Square(s), o@Shape(); o.side = s; end\nfunction a = size_of(o), a = o.side ^ 2; end\nend\nend",
    "@Line/Line.m": "classdef Line\nproperties\nw = 1;\nend\nmethods\no = fit(o, x)\nend\nend",
    "@Line/fit.m": "function o = fit(o, x)\no.w = half(mean(x, 'all'));\nend",
    "@Line/apply.m": "function y = apply(o, x)\n\ny = o.w * x;\nend",
    "@Line/private/half.m": "function y = half(x)\ny = x / 2;\nend",
    "Colour.m": "classdef Colour\nenumeration\nRed, Green\nend\nend",
    "Unended.m": "classdef Unended\nmethods\nfunction f(o)\nif 1\nend\nend\nend",
    "+kit/thrice.m": "function y = thrice(x)\ny = 3 * x;\nend",
}
MAIN = """% Stack Line kit.thrice
function next = counter(step)
    count = 0;
    function y = advance(), count = count + step; y = count; end
    next = @advance;
end
function y = scaled(x, shift, options)
    arguments
        x (:,1) double
        shift = 0
        options.Factor (1,1) double {mustBePositive} = 2
        options.Mode {mustBeMember(options.Mode, ["up", "down"])} = "up"
    end
    y = options.Factor * x + shift;
    if options.Mode == "down", y = -y; end
end
function y = parsed(x, varargin)
    p = inputParser; addParameter(p, 'k', 1); parse(p, varargin{:});
    assert(numel(x), 'x is empty');
    y = x * p.Results.k;
end
function y = norm(x), y = 0; end
function y = unguarded(x), if x > 0, y = x; end, end
"""
RIGHT = {
    "s = Stack(Start=2);\ns.push(x); push(s, 5);\n10 * s.pop() + pop(s) + s.count": 57,
    "s = Stack.of(x); s.push(1); size(s.row, 2) + s.total(by=10)": 42,
    "s = Stack; s.label": "stack-0",
    "s = Stack(); t = s; (s == t) + 2 * (s ~= Stack())": 3,
    "q = Square(x); twice(q)": 18,
    "m = Line(); other = m.fit([x x]); apply(other, 2) + m.apply(10)": 13,
    "f = counter(x); g = counter(1); f(); g(); f()": 6,
    "scaled(x, 'factor', 3) + scaled(x, 1, Mode='down') + scaled(x)": 8,
    "parsed(x, k=2)": 6,
    "kit.thrice(x) + norm([x 4]) + contains('ab', 'a')": 15,
}
WRONG = {
    "s = Stack();\ns.add(x)": ("unknown method", 2, None),
    "s = Stack();\n\ns.push(x)": ("too many outputs", 3, None),
    "s = Stack();\ns.push(x, x);\n1": ("too many inputs", 2, None),
    "s = Stack();\ns.fails()": ("'nothing' undefined", 2, ("Stack.m", 42)),
    "m = Line();\nm.apply({})": ("binary operator", 2, ("@Line/apply.m", 3)),
    "Unended()": ("syntax error", 1, ("Unended.m", 1)),
}
GAPS = {
    "s = Stack.of(1); s.pair()": "arrays of objects",
    "s = Stack(); s.twin()": "MATLAB's copy",
    "Colour.Red": "enumerations",
}
RAISING = {
    "s = Stack(); s.pop()": "Stack:empty",
    "scaled(x, Factor=-1)": "ValueError",
    "scaled(x, Mode='left')": "ValueError",
    "Stack(Start=0.5)": "ValueError",
    "parsed([])": "ValueError",
    "unguarded(-x)": None,
    "s = Stack(); s.forgets()": None,
    "s = Stack(); s.fails()": None,
}


@pytest.fixture(scope="module")
def run(octave):
    program = octave.program(MAIN, OTHERS, loading=Loading(Way.DEFINITIONS))
    with Worker(octave.runtime, octave.runtime.prepare(program), Limits()) as worker:
        assert worker.load().fault is None

        def outcome(code, **settings):
            names = [name for name in MATLAB.names_in(code).free if name != "x"]
            lines = octave.runtime.pack_lines(
                {"code": code, "parameters": ["x"], "names": names, "outputs": []}
            )
            calls = Calls(" ".join(names), 1, octave.runtime.pack([[3]]), lines=lines, **settings)
            return next(worker.call(calls))

        yield outcome


@pytest.mark.parametrize("code", RIGHT)
def test_what_runs_as_in_matlab(run, code):
    outcome = run(code)
    assert outcome.fault is None and outcome.value == RIGHT[code]


@pytest.mark.parametrize("code", WRONG)
def test_an_error_has_its_line_in_the_rubric_and_in_the_work(run, code):
    words, line, place = WRONG[code]
    fault = run(code).fault
    assert (fault.verdict, fault.own_line, fault.review) == ("error", line, "") and words in fault.message
    assert [(each.file, each.line) for each in fault.trace[-1:]] == ([place] if place else [])


@pytest.mark.parametrize("code", GAPS)
def test_what_octave_lacks_is_no_mistake(run, code):
    fault = run(code).fault
    assert fault.verdict == "ungraded" and GAPS[code] in fault.review


def test_an_absent_name_is_told(run):
    fault = run("s = Stack(); Stak()").fault
    assert fault.message == "there is nothing named Stak" and "named Stack" in fault.hint


@pytest.mark.parametrize("code", RAISING)
def test_which_errors_count_as_raised(run, code):
    fault = run(code, may_raise=True).fault
    assert MATLAB.error_among(["ValueError", "Stack:empty"], fault.errors) == RAISING[code]
    assert MATLAB.error_among(["Stack:full"], fault.errors) is None


def test_validators_run_only_where_errors_are_asked_for(run):
    assert run("scaled(x, Factor=-1)").value == -3


def test_the_names_in_lines():
    names = MATLAB.names_in(
        "[a, b] = f(x, k=2);\nfor i = 1:numel(a), c{i} = b.go(@(t) t + pi); end\nbeta + mean"
    )
    assert (names.free, names.assigned) == (["f", "x", "beta", "mean"], ["a", "b", "i", "c"])
    assert "go" in names.members
