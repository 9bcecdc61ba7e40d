"""Questions with `arrays: torch`. Loading torch takes seconds, so one class is graded once for most of these."""

import zipfile

import numpy as np
import pytest

from grader.languages.python.language import PYTHON
from grader.rubric.load import read_rubric
from grader.values.tensor import as_tensors
from grader.workers.python.preload import libraries_to_preload
from grader.workers.runtime import Program
from tests.support import Course, grader
from tests.tasks.support import feedback, graded, scores

RUBRIC = """
file: hw
cases: 16
seed: 1
limits: {memory: 64}
arrays: torch
questions:
  kinds:
    points: 1
    sizes: {n: 2..4}
    args: {batch: {fields: {rows: "list[float[n], 2]", labels: "index[n] of 3", keep: "bool[n]"}}, rate: float}
    unchanged: [batch]
  spread:
    points: 1
    sizes: {n: 1..6, d: 1..4}
    args: {x: "float[n, d]"}
    returns: float
  penalty:
    points: 1
    uses: [spread]
    sizes: {n: 1..6}
    args: {x: "float[n, 2]"}
    returns: float
  slope:
    points: 1
    uses: [spread]
    sizes: {n: 2..6}
    args: {x: "float[n, 2]"}
    returns: float[n, 2]
  rectified:
    points: 1
    cases: 60
    sizes: {n: 1..4}
    args: {x: "float[n]", b: "float[n]"}
    run: |
      rectified(x.requires_grad_(), b).square().add(rectified(x, b)).sum().backward()
      x.grad
    returns: float[n]
  faint:
    points: 1
    cases: 60
    args: {x: "float[2] in 1..2"}
    returns: float[2]
  noise:
    points: 1
    cases: 4
    random: {draws: n, samples: 200}
    sizes: {n: 5..9}
    args: {n: n, width: "float in 1..2"}
    returns: float[n]
  doubled:
    points: 1
    cases: 3
    args: {x: "float[30, 20]"}
    returns: float[30, 20]
  halved:
    points: 1
    arrays: numpy
    args: {x: "float[2]"}
    returns: float[2]
"""
RIGHT = """
import torch

def kinds(batch, rate):
    return [str(each.dtype) for each in (*batch["rows"], batch["labels"], batch["keep"])], rate, batch["labels"].shape

def spread(x):
    return (x - x.mean()).square().mean()

def penalty(x):
    return spread(x).item() + 1

def slope(x):
    spread(x.requires_grad_()).backward()
    return x.grad

def rectified(x, b):
    return torch.relu(x + b)

def faint(x):
    return torch.stack([x[0], 6e-5 * (x[0] > x[1]) - 6e-5 * (x[1] > x[0] + 0.25)])

def noise(n, width):
    return torch.rand(n) * width

def doubled(x):
    return 2 * x

def halved(x):
    return torch.from_numpy(x) / 2
"""
SPREAD = "(x - x.mean()).square().mean()"


def spread(code):
    return RIGHT.replace(SPREAD, code)


def doubled(code):
    return RIGHT.replace("2 * x", code)


RIGHT_ONES = {
    "same": RIGHT,
    "one_pass": spread("(x * x).mean() - x.mean() ** 2"),
    "in_double": spread("x.double().var(unbiased=False)"),
    "doubles_by_default": doubled("x @ (2 * torch.eye(20))").replace("str(each.dtype)", "str(each.dtype).replace('float64', 'float32')")
    + "torch.set_default_dtype(torch.float64)",
    "clamps": RIGHT.replace("torch.relu(x + b)", "(x + b).clamp(min=0)"),
    "takes_maximum": RIGHT.replace("torch.relu(x + b)", "torch.maximum(x, -b) + b"),
    "breaks_ties_otherwise": RIGHT.replace(" > x[", " >= x["),
    "other_draws": RIGHT.replace("torch.rand(n) *", "(1 - torch.rand(n)) *"),
    "seeds_itself": RIGHT.replace("return torch.rand(n)", "torch.manual_seed(0)\n    return torch.rand(n)"),
    "own_generator": RIGHT.replace("rand(n)", "rand(n, generator=torch.Generator('cuda').manual_seed(4))"),
    "parameter": doubled("torch.nn.Parameter(2 * x)"),
    "sparse": doubled("(2 * x).to_sparse_csr()"),
    "strided": doubled("(2 * x.T).contiguous().T"),
    "cuda": doubled("x.cuda().to('cuda:0') * torch.full((1,), 2, device=torch.device('cuda')).to('mps')"),
    "cuda_module": doubled("torch.nn.PReLU(init=1).cuda().to('cuda')(2 * x)") + "torch.cuda.synchronize()",
    "checks_for_cuda": doubled("2 * x.to('cuda' if torch.cuda.is_available() else 'cpu')"),
    "loader": doubled(
        "2 * torch.cat(list(torch.utils.data.DataLoader(x, 8, num_workers=2, pin_memory=True, persistent_workers=True)))"
    ),
    "compiled": RIGHT + "torch.set_num_threads(8)\ndoubled = torch.compile(doubled)",
}  # fmt: skip
WRONG_ONES = {
    "slightly": doubled("2.001 * x"),
    "adds_epsilon": spread(f"{SPREAD} + 1e-3"),
    "changes": RIGHT.replace("    return [str", "    batch['rows'][1].mul_(2)\n    return [str"),
    "narrow_draws": RIGHT.replace("torch.rand(n) *", "torch.rand(n) ** 2 *"),
    "greedy": doubled("torch.ones(1 << 29).sum() * x"),
    "needs_gpu": doubled("2 * x.type(torch.cuda.FloatTensor)"),
    "writes_outside": doubled("torch.save(x, '../stolen.pt')"),
    "unbiased": spread("x.var()"),
}


@pytest.fixture(scope="module")
def torch_course(tmp_path_factory):
    return Course(tmp_path_factory.mktemp("torch"))


@pytest.fixture(scope="module")
def students(torch_course):
    return graded(torch_course, RUBRIC, RIGHT, **RIGHT_ONES, **WRONG_ONES)


def lost(student):
    return {name: mark["feedback"] for name, mark in student["questions"].items() if mark["score"] < 1}


@pytest.mark.parametrize("name", RIGHT_ONES)
def test_right_work_keeps_its_marks(students, name):
    assert (lost(students[name]), students[name]["review"]) == ({}, [])


@pytest.mark.parametrize(
    ("name", "question", "said"),
    [
        ("slightly", "doubled", "x is a tensor of floats with shape (30, 20)"),
        ("adds_epsilon", "spread", "spread(torch.tensor([["),
        ("changes", "kinds", "it must not change batch"),
        ("narrow_draws", "noise", "distribution"),
        ("greedy", "doubled", "more than 64 MB"),
    ],
)
def test_a_mistake_costs_its_question(students, name, question, said):
    assert scores(students, question)[name] == 0
    assert said in feedback(students, name, question)


def test_arrays_arrive_as_tensors_at_any_depth(torch_course, students):
    shown = grader("cases", torch_course.rubric, "kinds").out
    assert "['torch.float32', 'torch.float32', 'torch.int64', 'torch.bool']" in shown


def test_what_grading_lacks_is_flagged(students):
    assert "needs a GPU" in str(students["needs_gpu"]["review"])
    assert scores(students, "doubled")["writes_outside"] == 0
    assert not students["slightly"]["review"]


def test_follow_through_gives_tensors_and_says_when_a_gradient_cannot_pass(students):
    assert lost(students["unbiased"]).keys() == {"spread", "slope"}
    assert "a gradient cannot pass through the reference" in str(students["unbiased"]["review"])


def test_a_large_case_comes_as_a_script(torch_course, students):
    name = students["slightly"]["questions"]["doubled"]["failure"]["file"]
    script = (torch_course.out / "students" / "inputs" / name).read_text()
    assert "import torch\n" in script and "x = torch.tensor([[" in script


def test_without_torch_a_kit_grades_nothing_and_a_bundle_installs_it(torch_course, students, run_kit):
    kit, bundle = torch_course.root / "hw.pyz", torch_course.root / "bundle.zip"
    assert grader("kit", torch_course.rubric, "--out", kit, "--jobs", 1).status == 0
    (torch_course.root / "hw.py").write_text("def doubled(x):\n    return 2 * x")
    said = run_kit(kit, "hw.py", "--question", "doubled").out
    assert "could not be checked here" in said and "torch is allowed but is not installed" in said
    assert grader("gradescope", torch_course.rubric, "--out", bundle, "--jobs", 1).status == 0
    with zipfile.ZipFile(bundle) as archive:
        required = archive.read("requirements.txt").decode().splitlines()
    assert "torch" in required


def test_tensors_are_read_and_written_exactly():
    import torch

    from grader.values.kind import from_python

    x = torch.tensor([[1.5, -2.0]])
    forms = [x.half(), x.bfloat16(), x.to_sparse(), x.clone().requires_grad_() * 1, x.cfloat().conj()]
    assert all(from_python(form).tolist() == [[1.5, -2.0]] for form in forms)
    assert from_python({"loss": [x.sum()], "shape": x.shape}) == {"loss": [-0.5], "shape": (1, 2)}
    assert [part.tolist() for part in from_python(x.max(dim=1))] == [[1.5], [0]]
    floats = np.array([0.1, 1e-30, np.inf, *np.random.default_rng(0).normal(size=500)])
    for array in (floats, np.array([[1]], np.uint8), np.zeros((0, 2)), np.array([True]), np.array([0.1j])):
        tensor = as_tensors(array)
        pasted = eval(PYTHON.literal(tensor), {"torch": torch}).numpy()
        assert pasted.dtype == tensor.entries.dtype and np.array_equal(pasted, tensor.entries)
    assert PYTHON.literal(as_tensors(floats[:1])) == "torch.tensor([0.1])"


@pytest.mark.parametrize(
    ("question", "code", "loaded"),
    [
        ({"args": {"x": "float[2]"}}, "import numpy", []),
        ({}, "from .helper import net", ["torch"]),
        ({"args": {"x": "float[2]"}, "arrays": "torch"}, "", ["torch"]),
        ({"run": "Net(nn.ReLU())"}, "", ["torch"]),
        ({"run": "torch.optim.SGD(weights())"}, "", ["torch", "torch._dynamo"]),
        ({}, "import torch\nout.backward(dout)", ["torch", "torch._dynamo"]),
        ({"args": {"x": {"table": {"a": "int"}}}}, "", ["pandas"]),
        ({"args": {"x": {"table": {"a": "int"}, "file": "x.csv"}}}, "", []),
    ],
)
def test_what_is_loaded_once_for_the_class(question, code, loaded):
    rubric = read_rubric({"reference": ".", "questions": {"f": {"points": 1} | question}})
    modules = {"f.py": {"f.py": code}, "helper.py": {"helper.py": "import torch"}}
    program = Program({}, "f.py", questions=list(rubric.questions.values()))
    assert libraries_to_preload(program, modules, []) == loaded


@pytest.mark.parametrize(
    ("top", "question"),
    [
        ("", "arrays: torch, program: hw.py"),
        ("arrays: torch", "program: hw.py"),
        ("", "arrays: torch, args: {x: float}, returns: str"),
        ("runtimes: [r]", "arrays: torch, args: {x: 'float[2]'}"),
        ("runtimes: [r]\narrays: torch", "args: {x: 'float[2]'}"),
    ],
)
def test_the_key_is_refused_where_it_does_nothing(course, top, question):
    course.set(f"{top}\nquestions:\n  hw: {{points: 1, {question}}}", {"hw.py": "", "hw.R": ""})
    error = grader("cases", course.rubric, "hw").err
    assert "arrays" in error and "would have no effect" in error


def test_a_tie_is_found_in_any_reference_that_works_in_single_precision(course):
    rubric = (
        'file: hw\ncases: 60\nquestions: {step: {points: 1, args: {x: "float[2] in 1..2"}, returns: float}}'
    )
    reference = "import numpy as np\ndef step(x):\n    a, b = np.float32(x)\n    return (a > b) + np.sin(a)"
    assert scores(graded(course, rubric, reference, other=reference.replace(">", ">="))) == {"other": 1}


def test_a_call_is_not_timed_out_by_what_torch_imports_late(course):
    rubric = """
    cases: 5
    limits: {cpu: 0.5}
    questions:
      doubled: {points: 1, call: hw.doubled, arrays: torch, args: {x: "float[2]"}, returns: "float[2]"}
    """
    reference = "def doubled(x):\n    return 2 * x"
    late = "import torch\ndef doubled(x):\n    torch._dynamo.disable\n    return 2 * x"
    course.set(rubric, {"hw.py": reference})
    mark = course.marks("hw.py", "doubled", late=late)["late"]
    assert mark["score"] == 1, mark["feedback"]
