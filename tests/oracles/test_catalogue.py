"""An oracle is one class and one entry in the catalogue."""

from grader.oracles import catalogue
from grader.oracles.oracle import Oracle
from tests.oracles.support import marks_for, scores_of


class Nearby(Oracle):
    name = "nearby"

    @classmethod
    def takes(cls, question):
        return True

    def judge_each(self, results):
        return [self.judged(result) for result in results]

    def judged(self, result):
        if abs(result.answer[0] - result.case.expected[0]) > 1e-3:
            return result.rejected("it is too far off")
        return result


def test_a_new_oracle_judges_and_explains(course, monkeypatch):
    monkeypatch.setattr(catalogue, "ORACLES", [Nearby])
    monkeypatch.setattr("grader.course.suites._cached", lambda key: course.root / key)
    marks = marks_for(
        course,
        "args: {x: float}, returns: float",
        "def f(x): return x",
        near="def f(x): return x + 1e-4",
        far="def f(x): return x + 1",
    )
    assert scores_of(marks) == {"near": 4, "far": 0}
    assert "it is too far off" in marks["far"]["feedback"]
