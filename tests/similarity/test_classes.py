"""Whole classes: what ranks first, and what is listed at all."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.similarity_data.disguises import EVERYDAY
from benchmarks.similarity_data.documents import class_documents, documents
from benchmarks.similarity_data.synthetic import FILES, honest_class, solution
from grader.marks.results import Passage
from grader.similarity import compare

ROOT = Path(__file__).parents[2]
COMMENT = "# honestly no idea why this wroks but it does\n"


def rank(students, given, mistakes):
    return compare.rank(class_documents(students), documents(dict(given)), mistakes)


def listed(students, given=(), mistakes=None):
    return {pair.students: pair for pair in rank(students, given, mistakes or {}).pairs}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("language", FILES)
def test_disguised_copies_rank_first(language, seed):
    students = honest_class(language, 60, seed)
    planted = {(f"{seed}-{n}", f"copy-{n}") for n in range(6)}
    students |= {name: solution(language, original, EVERYDAY) for original, name in planted}
    pairs = rank(students, [], {}).pairs
    assert {pair.students for pair in pairs[:6]} == planted
    assert all(pair.passages for pair in pairs[:6])
    assert [pair.score for pair in pairs] == sorted((pair.score for pair in pairs), reverse=True)
    assert 0 < pairs[-1].score <= pairs[0].score <= 1
    assert len(pairs) < 30


def test_only_the_copy_is_listed_in_the_sample_class():
    students = {
        folder.name: {file.name: file.read_text() for file in folder.rglob("[!.]*.py")}
        for folder in (ROOT / "submissions/sources/boosting").iterdir()
    }
    [pair] = rank(students, [], {}).pairs
    assert pair.students == ("sample-copy", "sample-original")
    assert pair.shared_comments == ["now we have seperated the data, so fit on whats left"]
    assert Passage(("adaboost.py", "adaboost.py"), (3, 3), (35, 30)) in pair.passages


@pytest.mark.parametrize("language", FILES)
def test_a_class_of_two(language):
    original = {"a": solution(language, "a")}
    assert listed(original | {"b": solution(language, "a", EVERYDAY)})["a", "b"].score > 0.8
    assert all(pair.score < 0.7 for pair in listed(original | {"b": solution(language, "b")}).values())


def test_classes_with_nobody_to_compare():
    assert not listed({})
    assert not listed({"a": solution("py", "a")})
    assert not listed({"a": solution("py", "a"), "b": solution("R", "a")})


def test_short_answers_are_too_short_to_tell():
    short = {"a.py": "def mean(values):\n    return sum(values) / len(values)\n"}
    ranking = rank({"a": short, "b": short, "c": {}, "d": {"notes.txt": "words " * 500}}, [], {})
    assert (ranking.pairs, ranking.too_short) == ([], ["a", "b", "c", "d"])


@pytest.mark.parametrize("language", FILES)
def test_starter_code_is_subtracted(language):
    starter = {f"starter_{name}": COMMENT + text for name, text in solution(language, "starter").items()}
    students = {"a": starter | solution(language, "a"), "b": starter | solution(language, "b"), "c": starter}
    assert ("a", "b") in listed(students)
    ranking = rank(students, list(starter.items()), {})
    assert (ranking.pairs, ranking.too_short) == ([], ["c"])


def test_passages_leave_out_starter_code():
    own = solution("py", "a")
    ours = {"adaboost.py": own["adaboost.py"], "kfoldcv.py": own["kfoldcv.py"]}
    [pair] = rank({"a": ours, "b": ours}, [("kfoldcv.py", own["kfoldcv.py"])], {}).pairs
    assert {passage.files for passage in pair.passages} == {("adaboost.py", "adaboost.py")}


def test_a_ring_shows_every_member_and_hides_no_other_pair():
    students = honest_class("py", 60, 1) | {f"ring-{n}": solution("py", "shared") for n in range(20)}
    pairs = listed(students | {"copy": solution("py", "1-0", EVERYDAY)})
    assert ("1-0", "copy") in pairs
    assert {name for pair in pairs for name in pair} >= {f"ring-{n}" for n in range(20)}


def test_only_rare_comments_and_mistakes_are_evidence():
    students = honest_class("py", 30, 1)
    for files in students.values():
        files["adaboost.py"] += "# Input: the number of iterations and the data\n"
    students["plain_loops"]["adapred.py"] += COMMENT
    students["in_place"]["kfoldcv.py"] += COMMENT.upper().replace(" BUT", ", but")
    mistakes = {name: {"adaboost": "common", "adapred": ""} for name in students}
    mistakes["plain_loops"]["kfoldcv"] = mistakes["in_place"]["kfoldcv"] = "rare"
    pairs = listed(students, mistakes=mistakes)
    pair = pairs.pop(("in_place", "plain_loops"))
    assert pair.shared_comments == ["HONESTLY NO IDEA WHY THIS WROKS, but IT DOES"]
    assert pair.shared_mistakes == ["kfoldcv"]
    assert not any(other.shared_comments or other.shared_mistakes for other in pairs.values())


def test_the_ranking_depends_on_neither_order_nor_hash_seed():
    script = (
        "import sys; from benchmarks.similarity_data.synthetic import honest_class;"
        "from tests.similarity.test_classes import rank;"
        "students = list(honest_class('m', 40, 1).items())[::int(sys.argv[1])];"
        "print(rank({name: dict(list(f.items())[::int(sys.argv[1])]) for name, f in students}, [], {}))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script, step], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for step, seed in [("1", "1"), ("-1", "2")]
    )
    assert b"Passage" in first
    assert first == second
