"""The Hypothesis strategy for a question's inputs."""

import contextlib
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import hypothesis
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import HypothesisException, Unsatisfiable

from grader.confinement.scratch import Scratch
from grader.errors import RubricError
from grader.generate import written
from grader.generate.values import EACH, ORDINARY, Filler
from grader.rubric import expressions
from grader.rubric.model import Argument, Question
from grader.rubric.types import type_of
from grader.rubric.validate import at
from grader.suite.model import Assignment, Case
from grader.suite.scripts import Scripts
from grader.values.wire import Provided

Recipe = tuple[int | None, str]
"""How far each size may rise above its least value, and the kind of fill."""

TINY_AND_ROUND: list[Recipe] = [(1, EACH), (2, EACH), (3, "round")]
PLAIN: list[Recipe] = [
    (2, "normal"),
    (5, "normal"),
    (5, "small"),
    *((None, fill) for fill in ("normal", *ORDINARY)),
]
MIXED: list[Recipe] = [*TINY_AND_ROUND, (5, "round"), (None, "round"), (None, "zeros"), *PLAIN]

# Hypothesis likes to draw integers that it finds in imported source code. None lies up here.
_FAR = 1 << 45


class Inputs:
    def __init__(self, assignment: Assignment, question: Question, seed: int) -> None:
        self._assignment, self._question, self._seed = assignment, question, seed
        self._scripts = Scripts(assignment.scripts)

    def cases(
        self, recipes: Sequence[Recipe], most: Mapping[str, int] | None = None
    ) -> st.SearchStrategy[Case]:
        return st.composite(lambda draw: self._case(draw, recipes, most or {}))()

    def explore(
        self, cases: st.SearchStrategy[Case], count: int, visit: Callable[[Case], None], shrink: bool = False
    ) -> None:
        """Show cases to `visit`. With `shrink`, Hypothesis simplifies any at which it raises Interesting."""
        errors: list[RubricError] = []

        @hypothesis.seed(self._seed)
        @hypothesis.settings(
            hypothesis.settings.get_profile("default"),
            max_examples=count,
            database=None,
            deadline=None,
            verbosity=hypothesis.Verbosity.quiet,
            suppress_health_check=list(hypothesis.HealthCheck),
            phases=[hypothesis.Phase.generate, *[hypothesis.Phase.shrink] * shrink],
            report_multiple_bugs=False,
        )
        @hypothesis.given(st.data())
        def run(data: st.DataObject) -> None:
            try:
                visit(data.draw(cases))
            except RubricError as error:
                errors.append(error)
                raise Enough from None

        with Scratch() as home, warnings.catch_warnings():
            set_hypothesis_home_dir(home)  # or it leaves a folder where the command was run
            warnings.simplefilter("ignore")
            with contextlib.suppress(Enough, Interesting, Unsatisfiable):
                run()
        if errors:
            raise errors[0]

    def _case(self, draw: st.DrawFn, recipes: Sequence[Recipe], most: Mapping[str, int]) -> Case:
        question = self._question
        reach, fill = recipes[_integer(draw, 0, len(recipes) - 1)]
        if reach == 0 and self._question.where:
            reach = _integer(draw, 0, 30)  # the least sizes may not be allowed together
        sizes, smallest = self._sizes(draw, reach, most)
        seed = [self._seed, _integer(draw, 0, 1 << 32), *sizes.values()]
        filler = Filler(fill, [abs(part) for part in seed], draw)
        case = Case({}, sizes, seed=int(filler.rng.integers(1 << 31)))
        supplied = self._supplied(filler, case) if question.inputs else {}
        smallest -= supplied.keys()
        named_edge = bool(supplied.pop("edge", False))
        case.extras = {
            key: value for key, value in supplied.items() if key not in question.args and key not in sizes
        }
        for name, spec in question.args.items():
            with at("args", name):
                if name in supplied:
                    case.args[name] = written.coerce(name, spec, supplied[name], sizes)
                else:
                    case.args[name] = self._argument(name, spec, filler, case)
        case.edge = named_edge or bool(smallest) or (filler.special and filler.used)
        return case

    def _sizes(
        self, draw: st.DrawFn, reach: int | None, most: Mapping[str, int]
    ) -> tuple[dict[str, int], set[str]]:
        sizes: dict[str, int] = {}
        smallest = set()
        for name, text in self._question.sizes.items():
            with at("sizes", name):
                low, high = (int(expressions.evaluate(end, sizes)) for end in expressions.ends(text))
            top = min(high, most.get(name, high), high if reach is None else low + reach)
            hypothesis.assume(low <= top)
            sizes[name] = _integer(draw, low, top)
            if sizes[name] == low < high:
                smallest.add(name)
        with at("where"):
            hypothesis.assume(expressions.evaluate(self._question.where or "1", sizes))
        return sizes, smallest

    def _supplied(self, filler: Filler, case: Case) -> dict[str, Any]:
        with at("inputs"):
            supplied = self._generated(self._question.inputs or "", filler, case)
            if not isinstance(supplied, dict):
                raise RubricError("it must give a dict of arguments by name")
        case.sizes.update({name: int(supplied[name]) for name in case.sizes if name in supplied})
        return dict(supplied)

    def _argument(self, name: str, spec: Argument, filler: Filler, case: Case) -> Any:
        if spec.strategy:
            return written.coerce(name, spec, self._generated(spec.strategy, filler, case), case.sizes)
        if spec.data:
            return written.from_data(spec, self._assignment.reference[spec.data], case.sizes, [case.seed])
        if spec.function:
            return Provided(filler.pick(spec.function, 1)[0])
        if spec.fields:
            return {key: self._argument(name, field, filler, case) for key, field in spec.fields.items()}
        if not spec.values and type_of(spec).kind == "any":
            raise RubricError(
                f"{self._question.inputs} does not give it, and it has no type to generate it from"
            )
        case.continuous += [] if spec.values or name in case.continuous else [name]
        return filler.value(type_of(spec), case.sizes, spec.values)

    def _generated(self, name: str, filler: Filler, case: Case) -> Any:
        script = self._scripts[name]
        filler.used |= "special" in script.parameters
        try:
            made = script(
                case.sizes | case.extras | case.args | {"rng": filler.rng, "special": filler.special}
            )
            return filler.draw(made) if isinstance(made, st.SearchStrategy) else made
        except (RubricError, hypothesis.errors.UnsatisfiedAssumption):
            raise
        except Exception as error:
            if "decline" in str(error).lower() and not isinstance(error, HypothesisException):
                hypothesis.reject()
            lines = [
                frame.lineno
                for frame in traceback.extract_tb(error.__traceback__)
                if frame.filename in self._assignment.scripts
            ]
            raise RubricError(f"{name} raised {error!r}{f' on line {lines[-1]}' if lines else ''}") from None


class Enough(BaseException):
    """Ends an exploration at once; Hypothesis would take an ordinary exception for a finding."""


class Interesting(Exception):
    pass


def _integer(draw: st.DrawFn, low: int, high: int) -> int:
    return draw(st.integers(_FAR + low, _FAR + high)) - _FAR
