import json

import pytest

from grader.intake.locate import locate
from grader.intake.model import Submission
from grader.rubric.model import FileName, Rule, SubmissionRules

MODULES = {name: ["run"] for name in ("adaboost", "adapred", "kfoldcv", "bootstrapping")}
RULES = SubmissionRules(flat=Rule(1), misnamed=Rule(1), zip_name=Rule(1))
RUN, OTHER_RUN = b"def run(x):\n    return 1\n", b"def run(x):\n    return 2\n"
FUNCTIONS = ["fit", "predict", "loss", "score"]
PATTERN = SubmissionRules(file_name=FileName(pattern=r"k\d+", example="k123.m"), other_files=Rule())


def find(files, rules=RULES, **more):
    return locate(Submission("sample", files, **more), MODULES, [".py"], rules, ["linreg.py"], None)


def find_single(files, rules=RULES, **more):
    suffixes = [".py", ".m", ".R", ".ipynb"]
    return locate(Submission("sample", files, **more), {"mil": FUNCTIONS}, suffixes, rules, [], "mil")


def broken(located):
    return {breach.rule for breach in located.breaches}


def matlab(*names):
    return "".join(f"function [a, b] = {name}(x)\nend\n" for name in names).encode()


def test_a_tidy_submission_breaks_nothing():
    files = {f"{module}.py": RUN for module in MODULES}
    located = find({**files, "linreg.py": RUN}, archive="SAMPLE.zip", account="sample")
    assert located.files == files and located.entries == {module: f"{module}.py" for module in MODULES}
    assert not (located.breaches or located.review or located.absent)


@pytest.mark.parametrize(
    ("name", "module"),
    [
        *(
            (name, "adaboost")
            for name in ["AdaBoost.py", "adaboost.py.txt", "adaboost.py.py", "adaboost (1).py"]
        ),
        *((name, "adaboost") for name in ["ada_boost.py", "jdoe_adaboost.py", "adaboost.txt", "adaboost"]),
        *((name, "adaboost") for name in ["Copy of adaboost.py", "adaboost.py (2)", "adabost.py"]),
        *((name, "bootstrapping") for name in ["bootstrap.py", "boostrap.py", "jdoe_bootstrap.py"]),
        *((name, "kfoldcv") for name in ["kfold.py", "k_fold_cross_validation.py"]),
        ("ada_predict.py", "adapred"),
    ],
)
def test_a_misnamed_script_is_taken_for_its_own_module_only(name, module):
    located = find({name: RUN})
    assert located.entries == {module: f"{module}.py"} and located.files == {f"{module}.py": RUN}
    assert broken(located) == {"misnamed"} and not located.review


@pytest.mark.parametrize("name", ["ada.py", "main.py", "linreg.py", "adaboost.py.bak", "adaboost.pdf"])
def test_other_files_are_not_guessed_at(name):
    assert not find({name: RUN}).entries


def test_a_script_that_could_be_a_missing_one_is_flagged():
    assert "main.py was not graded" in find({"main.py": RUN}).review[0]


def test_a_numbered_module_is_not_taken_for_its_neighbour():
    submission = Submission("sample", {"problem2.py": RUN})
    assert not locate(submission, {"problem1": ["run"], "plot": ["run"]}, [".py"], RULES, [], None).entries


def test_a_script_of_any_name_is_found_by_functions_that_only_one_module_has():
    submission = Submission("sample", {"homework.py": RUN})
    located = locate(submission, {"first": ["run"], "second": ["walk"]}, [".py"], RULES, [], None)
    assert located.entries == {"first": "first.py"}


def test_a_folder_is_lifted_with_its_helpers_but_not_its_binaries():
    near = {"util.py": b"", "data/x.csv": b"1"}
    files = {"adaboost.py": RUN, **near, "util.pyc": b"", "fast.cpython-311.so": b"", "lib.so.1": b""}
    located = find({**{f"hw5/{name}": data for name, data in files.items()}, "report.pdf": b""})
    assert located.files == {"adaboost.py": RUN, **near} and broken(located) == {"flat"}


def test_a_zip_must_hold_no_folder_but_a_working_folder_may():
    files = {"adaboost.py": RUN, "plots/a.png": b""}
    assert broken(find(files, archive="a.zip")) == {"flat"}
    assert not broken(find(files))


def test_a_misnamed_script_can_still_be_imported_by_its_own_name():
    located = find({"Ada_Boost.py": RUN, "adapred.py": b"from Ada_Boost import run"})
    assert located.files["Ada_Boost.py"] == located.files["adaboost.py"] == RUN


@pytest.mark.parametrize("rival", ["adaboost (1).py", "old/adaboost.py", "AdaBoost.py", "adaboost_final.py"])
def test_a_differing_candidate_is_flagged_and_an_identical_one_is_not(rival):
    located = find({rival: OTHER_RUN, "adaboost.py": RUN})
    assert located.files["adaboost.py"] == RUN and rival in located.review[0] and not located.breaches
    assert not find({rival: RUN.replace(b"\n", b"\r\n"), "adaboost.py": RUN}).review


def test_a_test_script_is_no_rival():
    assert not find({"adaboost.py": RUN, "test_adaboost.py": b"import adaboost"}).review


def test_each_absence_is_explained():
    absent = find({"adaboost.pyc": b"", "adapred.docx": b""}, left_out={"kfoldcv.py": "is a link"}).absent
    assert "compiled" in absent["adaboost"] and "adapred.docx" in absent["adapred"]
    assert absent["kfoldcv"] == "kfoldcv.py is a link." and "not found" in absent["bootstrapping"]
    assert set(find({}, refused="It is damaged.").absent.values()) == {"It is damaged."}


def test_only_the_rubrics_rules_are_applied_each_once():
    files = {"hw/AdaBoost.py": RUN, "hw/AdaPred.py": RUN}
    assert len(find(files, archive="hw5.zip", account="sample").breaches) == 3
    assert broken(find(files, archive="hw5.zip")) == {"flat", "misnamed"}
    assert not find(files, SubmissionRules(), archive="hw5.zip", account="sample").breaches


def test_the_lmss_number_is_no_misnaming():
    files = {"adaboost-2.py": RUN, "util-1.py": b"", "linreg-1.py": b"", "fold-1.csv": b""}
    located = find(files, unnumbered={name: name.replace("-1", "").replace("-2", "") for name in files})
    assert set(located.files) == {"adaboost.py", "util.py", "fold-1.csv"} and not located.breaches


def test_the_case_of_an_extension_is_no_misnaming():
    located = find_single({"mil.r": b"fit <- function(x) x"})
    assert located.entries == {"mil": "mil.R"} and not located.breaches


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("work.py", "def fit(x): pass".encode("utf-16")),
        ("work.R", b"fit = function (x) x"),
        ("work.m", matlab("fit")),
        (
            "work.ipynb",
            json.dumps({"cells": [{"cell_type": "code", "source": "x = 1\ndef fit(x):\n"}]}).encode(),
        ),
    ],
)
def test_the_single_file_is_the_one_that_defines_the_functions(name, code):
    located = find_single({"aaa.py": b"import work", name: code})
    assert located.entries == {"mil": name} and broken(located) == {"misnamed"} and not located.review


@pytest.mark.parametrize(
    ("name", "entry"), [("sample.py", "sample.py"), ("a b.py", "mil.py"), ("random.py", "mil.py")]
)
def test_a_file_named_after_the_student_is_not_misnamed(name, entry):
    located = find_single({name: b"def fit(x): pass"}, bare=True)
    assert located.entries == {"mil": entry} and not located.breaches


def test_the_pattern_chooses_and_is_enforced():
    located = find_single({"k42.m": matlab("fit"), "draft.m": matlab("fit", "loss")}, PATTERN)
    assert located.entries == {"mil": "k42.m"} and broken(located) == {"other_files"} and located.review
    assert broken(find_single({"k42 (1).m": matlab("fit")}, PATTERN)) == {"file_name"}


def test_one_function_in_each_file():
    located = find_single({"fit.m": matlab("fit"), "loss.m": matlab("loss"), "try_it.m": b"fit(1)"})
    assert located.entries == {"fit": "fit.m", "loss": "loss.m"}
    located = find_single({"fit.m": matlab("fit"), "k1.m": matlab("loss")}, PATTERN)
    assert located.entries == {"fit": "fit.m", "mil": "k1.m"} and not located.breaches
    assert find_single({"fit.m": matlab(*FUNCTIONS)}).entries == {"mil": "fit.m"}


def test_a_pattern_that_backtracks_for_ever_flags_the_name_and_costs_nothing():
    rules = SubmissionRules(file_name=FileName(pattern=r"([a-z]+_?)+\d+"))
    code = matlab(*FUNCTIONS)
    located = find_single({"a" * 60 + ".m": code}, rules)
    assert list(located.files.values()) == [code]
    assert not located.breaches
    assert "file_name pattern takes too long" in located.review[0]
    assert broken(find_single({"ab.m": code}, rules)) == {"file_name"}
