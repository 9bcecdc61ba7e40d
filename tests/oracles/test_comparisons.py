"""The ways in which a rubric can say what is right."""

import pytest

from tests.support import grader


def scores(course, question, reference, extra=None, **solutions):
    course.set(
        f"cases: 25\nquestions:\n  f: {{points: 4, {question}}}", {"f.py": NUMPY + reference} | (extra or {})
    )
    marks = course.marks("f.py", "f", **{name: NUMPY + code for name, code in solutions.items()})
    return {name: mark["score"] for name, mark in marks.items()}, marks


NUMPY = "import numpy as np, random\n"
VECTOR = 'sizes: {n: 2..8}, args: {x: "float[n]"}'


@pytest.mark.parametrize(
    ("question", "reference", "right", "wrong"),
    [
        (
            f'{VECTOR}, returns: {{v: {{type: "float[n]", up_to: order}}}}',
            "np.sort(x)",
            "x[::-1]",
            "np.abs(x)",
        ),
        (
            'sizes: {n: 2..5}, args: {x: "float[n, 2]"}, returns: {v: {type: "float[n, 2]", up_to: sign}}',
            "x",
            "x * [1, -1]",
            "np.abs(x)",
        ),
        (
            f'{VECTOR}, returns: {{v: {{type: "int[n]", up_to: relabelling}}}}',
            "(x > 0.1) * 1",
            "np.where(x > 0.1, 3, 7)",
            "np.zeros(len(x), int)",
        ),
        ('args: {x: "list[int]"}, returns: "list[int]"', "sorted(x)", "sorted(x, reverse=True)[::-1]", "x"),
        (
            'args: {x: str}, returns: "dict[str, int]"',
            "{c: x.count(c) for c in x}",
            "__import__('collections').Counter(x)",
            "dict.fromkeys(x, 1)",
        ),
        ('args: {x: "list[str]"}, returns: "set[str]"', "set(x)", "frozenset(x)", "set(x[1:])"),
        ("args: {x: 60..300}, returns: int", "3**x", "pow(3, x)", "3**x + 1"),
        ("args: {x: 60..300}, returns: int", "3**x", "pow(3, x)", "3.0**x"),
        (
            'args: {x: "int | None"}',
            "None if x is None else (x, str(x))",
            "x and (x, f'{x}') if x != 0 else (0, '0')",
            "(x, x)",
        ),
        (
            'args: {x: "dict[str, float]"}, returns: float',
            "float(sum(x.values()))",
            "np.sum([*x.values()])",
            "len(x)",
        ),
        (
            "args: {x: \"str in 'ab'\"}, returns: bool",
            "x == x[::-1]",
            "list(x) == list(reversed(x))",
            "False",
        ),
        (
            f'{VECTOR}, returns: {{v: {{type: "float[n]", finite: false}}}}',
            "np.where(x > 0.3, np.inf, np.where(x < -0.3, np.nan, x))",
            "np.select([x > 0.3, x < -0.3], [np.inf, np.nan], x)",
            "np.select([x > 0.3, x < -0.3], [-np.inf, np.nan], x)",
        ),
        (
            'sizes: {n: 0..6}, args: {x: "float[n]"}, returns: "float[_]"',
            "x[x > 0.1]",
            "[v for v in x if v > 0.1]",
            "x",
        ),
        (
            f'{VECTOR}, returns: "float[n]"',
            "2 * x",
            "__import__('pandas').Series(2 * x)",
            "map(float, 3 * x)",
        ),
        (
            f"{VECTOR}, unchanged: [x], returns: float",
            "float(x.max())",
            "np.sort(x)[-1]",
            "x.sort() or x[-1]",
        ),
    ],
)
def test_right_keeps_the_marks_and_wrong_does_not(course, question, reference, right, wrong):
    define = "def f(x): return {}".format
    earned, marks = scores(course, question, define(reference), right=define(right), wrong=define(wrong))
    assert earned == {"right": 4, "wrong": 0}, marks


def test_ties_are_never_cases(course):
    earned, _ = scores(
        course,
        f"{VECTOR}, returns: index",
        "def f(x): return int(x.argmin())",
        last="def f(x): return len(x) - 1 - x[::-1].argmin()",
    )
    assert earned == {"last": 4}


def test_boundaries_are_tested_when_the_rubric_defines_them(course):
    question = "args: {x: float, limit: float}, returns: bool, boundaries: true"
    earned, _ = scores(
        course, question, "def f(x, limit): return x >= limit", strict="def f(x, limit): return x > limit"
    )
    assert earned == {"strict": 3}


def test_a_check_function_judges_answers_that_are_not_unique(course):
    checks = {
        "checks.py": "def divides(n, result):\n    return (1 < result < n and n % result == 0) or 'not a factor'"
    }
    question = "sizes: {a: 2..9, b: 2..9}, args: {n: a * b}, returns: int, check: checks.divides"
    factors = "[k for k in range(2, n) if n % k == 0]"
    earned, marks = scores(
        course,
        question,
        f"def f(n): return {factors}[0]",
        checks,
        other=f"def f(n): return random.choice({factors})",
        one="def f(n): return 1",
    )
    assert earned == {"other": 4, "one": 0} and "not a factor" in marks["one"]["feedback"]


def test_quality_is_measured_on_data_that_the_student_never_sees(course):
    scripts = {
        "mine.py": """
            def sample(rng):
                centre = rng.normal()
                return {"x": centre + rng.normal(size=60), "centre": centre}
            def distance(result, centre):
                return abs(result - centre)
        """
    }
    question = (
        'inputs: mine.sample, args: {x: "float[_]"}, returns: float, '
        "quality: {measure: mine.distance, better: lower, margin: 0.1, over: mean, label: error}"
    )
    earned, marks = scores(
        course,
        question,
        "def f(x): return x.mean()",
        scripts,
        median="def f(x): return np.median(x)",
        first="def f(x): return x[0]",
    )
    assert earned == {"median": 4, "first": 0} and "its error is" in marks["first"]["feedback"]


def test_bounds_hold_the_mean_over_several_inputs(course):
    scripts = {
        "mine.py": "def noise(rng): return {'x': rng.normal(size=100)}\ndef signal(rng): return {'x': 1 + rng.normal(size=100)}"
    }
    question = (
        'inputs: mine.noise, args: {x: "float[_]"}, returns: float, bounds: ['
        "{inputs: mine.noise, at_most: 0, spread: 0.1, note: finds signal in noise}, "
        "{inputs: mine.signal, at_least: 1, spread: 0.1, note: misses the signal}]"
    )
    earned, marks = scores(
        course,
        question,
        "def f(x): return x.mean()",
        scripts,
        honest="def f(x): return x[5:].mean()",
        high="def f(x): return 1.0",
        low="def f(x): return 0.0",
        nan="def f(x): return np.nan",
    )
    assert earned == {"honest": 4, "high": 0, "low": 0, "nan": 0}
    assert (
        "finds signal in noise" in marks["high"]["feedback"]
        and "misses the signal" in marks["low"]["feedback"]
    )


def test_a_function_that_draws_once_is_judged_by_its_distribution(course):
    earned, _ = scores(
        course,
        "sizes: {n: 4..9}, args: {n: n}, returns: int, random: true",
        "def f(n): return int(np.random.randint(n))",
        other="def f(n): return random.randrange(n)",
        unlucky="def f(n): return random.randrange(n) + 0 // random.randrange(2000)",
        inclusive="def f(n): return random.randint(0, n)",
        constant="def f(n): return 0",
        reseeds="def f(n): random.seed(1); return random.randrange(n)",
    )
    assert earned == {"other": 4, "unlucky": 4, "inclusive": 0, "constant": 0, "reseeds": 0}


@pytest.mark.parametrize(
    "rows",
    ["a,b,label\n1.5,2,0\n3,4,1\n5,6,0\n7,8,1\n", "a;b;label\r\n1,5;2;0\r\n3;4;1\r\n\r\n5;6;0\r\n7;8;1\r\n"],
)
def test_arguments_from_a_data_file_share_their_rows(course, rows):
    question = (
        "sizes: {n: 2..4}, returns: float, "
        "args: {X: {data: d.csv, columns: 1..2, shape: [n, 2]}, y: {data: d.csv, columns: label, shape: [n]}}"
    )
    reference = "def f(X, y):\n    assert list(y) == [{1.5: 0, 3: 1, 5: 0, 7: 1}[round(a, 3)] for a in X[:, 0]]\n    return X.sum() + y.sum()"
    earned, _ = scores(
        course,
        question,
        reference,
        {"d.csv": rows.encode()},
        right=reference,
        wrong="def f(X, y): return X.sum()",
    )
    assert earned == {"right": 4, "wrong": 0}


def test_a_hypothesis_strategy_makes_arguments(course):
    scripts = {"mine.py": "from hypothesis import strategies as st\ndef dates(): return st.dates().map(str)"}
    earned, _ = scores(
        course,
        "args: {x: {strategy: mine.dates}}",
        "def f(x): return int(x[:4])",
        scripts,
        right="def f(x): return int(x.split('-')[0])",
    )
    assert earned == {"right": 4}
    assert "f('" in grader("cases", course.rubric, "f").out


def test_fair_readings_and_other_argument_orders_earn_full_marks(course):
    question = 'sizes: {n: 3..8}, args: {x: "float[n]", k: 1..3}, returns: float, orders: [[k, x]], variants: [{solution: unbiased}]'
    earned, marks = scores(
        course,
        question,
        "def f(x, k): return k * x.var()",
        {"unbiased.py": "def f(x, k): return k * x.var(ddof=1)"},
        both="def f(k, x): return k * x.var(ddof=1)",
        mixed="def f(x, k): return k * x.var(ddof=len(x) % 2)",
        slip="def f(x, k): return k * x.var(ddof=1) if len(x) > 3 else -1",
    )
    assert earned == {"both": 4, "mixed": 0, "slip": 3}
    assert marks["both"]["verdict"] == "correct"


def test_bans_follow_aliases_and_ignore_comments_strings_and_own_names(course):
    earned, marks = scores(
        course,
        'args: {x: "list[int]"}, returns: "list[int]", ban: [sorted, list.sort, numpy.sort]',
        "def f(x): return sorted(x)",
        direct="def f(x): return sorted(x)",
        alias="order = sorted\ndef f(x): return order(x)",
        helper="def g(x): x.sort(); return x\ndef f(x): return g(x)",
        imported="from numpy import sort as s\ndef f(x): return s(x).tolist()",
        module="m = np\ndef f(x): return m.sort(x).tolist()",
        star="from numpy import *\ndef f(x): return sort(x).tolist()",
        builtins="import builtins as b\ndef f(x): return b.sorted(x)",
        honest="import heapq\ndef test(): sorted([])\ndef f(x):\n    'not sorted(x)'  # sorted(x)\n    sorted = heapq.nsmallest(len(x), x)\n    return sorted",
    )
    assert earned == dict.fromkeys(earned, 0) | {"honest": 4}
    assert "uses sorted, which is not allowed" in marks["alias"]["feedback"]


def test_a_promised_package_that_is_absent_is_our_fault(course):
    course.set(
        "packages: {python3: [promised]}\nquestions: {f: {points: 1, returns: int}}",
        {"f.py": "def f(): return 1"},
    )
    course.submit("ours", {"f.py": "import promised\ndef f(): return promised.ONE"})
    course.submit("theirs", {"f.py": "import unheard_of\ndef f(): return unheard_of.ONE"})
    graded = course.grade()
    assert [(s["score"], s["questions"]["f"]["verdict"], s["needs_review"]) for s in graded.values()] == [
        (None, "ungraded", True),
        (0, "error", True),
    ]


def test_generated_text_repeats_its_words(course):
    counting = "def f(x): return {word: x.split().count(word) for word in x.split()}"
    earned, _ = scores(
        course, "args: {x: str}", counting, once="def f(x): return dict.fromkeys(x.split(), 1)"
    )
    assert earned == {"once": 0}


def test_a_call_for_thousands_of_draws_is_not_held_to_the_limits_of_one(course):
    question = (
        'sizes: {B: 1..3}, args: {B: B}, returns: "float[B]", random: {draws: B, samples: 500}, '
        "limits: {cpu: 0.2, output: 0.05}"
    )
    slow = "def f(B): return [print('x' * 200) or sum(range(50_000)) * 0 + random.random() for _ in range(B)]"
    earned, marks = scores(course, question, "def f(B): return np.random.rand(B)", slow=slow)
    assert earned == {"slow": 4}, marks


@pytest.mark.parametrize(
    ("returns", "reference", "right", "wrong"),
    [
        (
            "any",
            "{'H': (h := np.random.binomial(n, 0.3)), 'T': n - h}",
            "{'T': (t := np.random.binomial(n, 0.7)), 'H': n - t}",
            "{'T': (h := np.random.binomial(n, 0.3)), 'H': n - h}",
        ),
        (
            "any",
            "np.unique(np.random.randint(n, size=n))",
            "np.unique(random.choices(range(n), k=n))",
            "np.arange(n)",
        ),
        (
            "'set[str]'",
            "set(random.sample('abcdefgh', n))",
            "set(np.random.permutation([*'abcdefgh'])[:n])",
            "set(random.sample('abcdef', n))",
        ),
        (
            "{v: {type: 'list[int]', up_to: order}}",
            "random.sample(range(9), n)",
            "sorted(np.random.permutation(9)[:n])",
            "list(range(n))",
        ),
    ],
)
def test_draws_are_compared_as_answers_not_as_they_are_laid_out(course, returns, reference, right, wrong):
    define = "def f(n): return {}".format
    question = f"sizes: {{n: 3..5}}, args: {{n: n}}, returns: {returns}, cases: 5, random: {{samples: 300}}"
    earned, marks = scores(course, question, define(reference), right=define(right), wrong=define(wrong))
    assert earned == {"right": 4, "wrong": 0}, marks


@pytest.mark.parametrize(
    ("returns", "reference", "right", "wrong"),
    [
        ("any", "(2 * x, x.sum())", "(list(2 * x), np.array([x.sum()]))", "(x, x.mean())"),
        (
            "{low: float, high: float}",
            "(x.min(), x.max())",
            "np.array([x.min(), x.max()])",
            "np.array([x.max(), x.min()])",
        ),
        ("{v: {type: 'complex[n]', up_to: sign}}", "x + 1j * x", "-x - 1j * x", "x + 7j"),
    ],
)
def test_forms_inside_a_result(course, returns, reference, right, wrong):
    define = "def f(x): return {}".format
    earned, marks = scores(
        course, f"{VECTOR}, returns: {returns}", define(reference), right=define(right), wrong=define(wrong)
    )
    assert earned == {"right": 4, "wrong": 0}, marks


def test_an_optional_index_counts_from_one_in_matlab(course):
    course.set(
        f"runtimes: [octave]\nquestions: {{f: {{points: 1, cases: 15, {VECTOR}, returns: index | None}}}}",
        {"f.py": "def f(x): return x.argmax() if x.max() > 0.3 else None"},
    )
    code = "function i = f(x)\n[top, i] = max(x);\nif top <= 0.3, i = []; end\nend"
    assert course.marks("f.m", "f", a=code)["a"]["score"] == 1


def test_a_ban_is_not_hidden_by_scopes_or_stray_files(course):
    course.set(
        'questions: {f: {points: 1, cases: 5, args: {x: "list[int]"}, ban: [sorted, list.sort]}}',
        {"f.py": "def f(x): return sorted(x)"},
    )
    course.submit("default", {"f.py": "def f(x, sorted=sorted): return sorted(x)"})
    course.submit("nested", {"f.py": "def f(x):\n    def g(sorted): pass\n    return sorted(x)"})
    course.submit("stray", {"f.py": "def f(x): return sorted(x)", "sorted.py": ""})
    own = "import heapq\nclass S:\n    def sort(self, x): return heapq.nsmallest(len(x), x)\ndef f(x): return S().sort(x)"
    course.submit("own", {"f.py": own})
    graded = course.grade()
    assert {name: s["score"] for name, s in graded.items()} == {
        "default": 0,
        "nested": 0,
        "stray": 0,
        "own": 1,
    }
    assert graded["own"]["needs_review"]


def test_where_a_fair_reading_has_no_answer_there_is_no_case(course):
    variant = {
        "other.py": "def f(x):\n    if x[0] < -0.3: raise ValueError('decline')\n    return x.var(ddof=1)"
    }
    question = f"{VECTOR}, returns: float, variants: [{{solution: other}}]"
    scores(course, question, "def f(x): return x.var()", variant, a="def f(x): pass")
    shown = grader("cases", course.rubric, "f", "--count", 99).out
    assert (
        min(float(line.partition("[")[2].partition(",")[0]) for line in shown.splitlines() if ": f(" in line)
        >= -0.3
    )


def test_a_result_that_breaks_a_measure_is_wrong_and_one_that_hangs_a_check_is_ungraded(course):
    scripts = {"c.py": "def size(x, result): return x[result]\ndef ends(result):\n    while result < 0: pass"}
    question = f"{VECTOR}, returns: int, limits: {{total_cpu: 1}}, check: c.ends, quality: {{measure: c.size, over: mean}}"
    earned, _ = scores(
        course,
        question,
        "def f(x): return x.argmax()",
        scripts,
        beyond="def f(x): return len(x)",
        hangs="def f(x): return -1",
        vast="def f(x): return {10**5000: 1}",
    )
    assert earned == {"beyond": 0, "hangs": None, "vast": 0}


def test_definitions_only_keeps_the_statements_that_fill_a_constant(course):
    course.set(
        "load: definitions\nquestions: {f: {points: 1, args: {x: 0..2}}}", {"f.py": "def f(x): return x + 2"}
    )
    code = """
        import numpy as np
        TABLE, ONES = {}, np.zeros((3, 3))
        def build():
            for i in range(3): TABLE[i] = i + 1
        build()
        np.fill_diagonal(ONES, 1)
        def f(x): return TABLE[x] + ONES[x, x]
        print(1 / 0)
    """
    assert course.marks("f.py", "f", a=code)["a"]["score"] == 1
