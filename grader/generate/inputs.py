"""Makes one case's sizes and arguments, by a recipe."""

from collections.abc import Mapping
from typing import Any

from hypothesis import strategies as st
from hypothesis.errors import HypothesisException, UnsatisfiedAssumption

from grader.errors import RubricError, under
from grader.files import digest
from grader.generate import patterns, supplied, tables
from grader.generate.draws import Draws
from grader.rubric.keys import Affects, fingerprint
from grader.rubric.model import Argument, Question
from grader.suite.assignment import Assignment
from grader.suite.instructor.code import InstructorCode
from grader.suite.instructor.function import Failed, InstructorFunction
from grader.suite.instructor.local import failure_of
from grader.suite.model import Case
from grader.suite.recipes import Recipe
from grader.values import sizes as expressions
from grader.values.filler import EXTREME, Filler, NoValue
from grader.values.other import Anything
from grader.values.wire import Provided


def question_seed(assignment: Assignment, name: str, purpose: str) -> int:
    return int(digest(str(assignment.rubric.seed), name, purpose), 16)


def inputs_seed(assignment: Assignment, question: Question) -> int:
    """The same for questions that declare the same inputs, which then have the same cases."""
    declared = [question.args, question.sizes, question.where, question.inputs]
    return int(digest(str(assignment.rubric.seed), fingerprint(declared, Affects.CASES)), 16)


class Inputs:
    """The inputs of one question. The same seed, recipe and draws always give the same case."""

    def __init__(self, assignment: Assignment, question: Question, code: InstructorCode, seed: int) -> None:
        self.seed = seed
        self._assignment = assignment
        self._question = question
        self._code = code
        self.own_arguments: set[str] = set()
        """Those that have been made from their types, and not by a generator, whose limits we cannot know."""

    def case(self, draws: Draws, recipe: Recipe, most: Mapping[str, int] | None = None) -> Case:
        """With sizes up to `most`. Raises NoValue if this try gives no valid input."""
        sizes, at_least = self.sizes(draws, recipe, most or {})
        seed = [abs(part) for part in (self.seed, draws.integer(0, 1 << 32), *sizes.values())]
        filler = Filler(recipe.fill, seed, lambda count: draws.integer(0, count - 1))
        case = Case({}, sizes, seed=int(filler.rng.integers(1 << 31)))
        given: dict[str, Any] = {}
        generator = None
        if self._question.inputs:
            with under("inputs"):
                generator = self._code[self._question.inputs]
                given = self._from_inputs(generator, case, filler, draws)
        case.edge = bool(given.pop("edge", False)) or bool(at_least - given.keys())
        case.extras = {
            key: value for key, value in given.items() if key not in (*self._question.args, *sizes)
        }
        for name, argument in self._question.args.items():
            with under("args", name):
                if name in given:
                    case.args[name] = supplied.as_argument(name, argument, given[name], sizes, generator)
                else:
                    case.args[name] = self._argument(name, argument, case, filler, draws, recipe)
        if filler.used and (filler.special or recipe.fill in EXTREME):
            case.edge = True
        case.extras = supplied.as_stored(case.extras)
        supplied.round_for_tensors(self._question, case)
        return case

    def sizes(self, draws: Draws, recipe: Recipe, most: Mapping[str, int]) -> tuple[dict[str, int], set[str]]:
        """A value for each size, and those that are at the least of their range."""
        reach = recipe.reach
        if reach == 0 and self._question.where:
            reach = draws.integer(0, 30)  # the least sizes may not be allowed together
        sizes: dict[str, int] = {}
        at_least = set()
        for name, text in self._question.sizes.items():
            with under("sizes", name):
                low, high = (int(expressions.evaluate(end, sizes)) for end in expressions.ends(text))
            bottom = low + 1 if recipe.above_least and low < high else low
            top = min(high, most.get(name, high), high if reach is None else low + reach)
            if bottom > top:
                raise NoValue
            sizes[name] = recipe.sizes[name] if recipe.sizes else draws.integer(bottom, top)
            if sizes[name] == low < high:
                at_least.add(name)
        with under("where"):
            if self._question.where and not expressions.evaluate(self._question.where, sizes):
                raise NoValue
        return sizes, at_least

    def _from_inputs(
        self, generator: InstructorFunction, case: Case, filler: Filler, draws: Draws
    ) -> dict[str, Any]:
        given = supplied.by_name(self._question, self._generated(generator, case, filler, draws), generator)
        for name in case.sizes.keys() & given.keys():
            try:
                case.sizes[name] = int(given[name])
            except TypeError, ValueError, OverflowError:
                raise RubricError(f"{name} is a size, so {generator.name} must give a whole number") from None
        return given

    def _argument(
        self, name: str, argument: Argument, case: Case, filler: Filler, draws: Draws, recipe: Recipe
    ) -> Any:
        if argument.strategy:
            generator = self._code[argument.strategy]
            made = self._generated(generator, case, filler, draws)
            return supplied.as_argument(name, argument, made, case.sizes, generator)
        if argument.table is not None:
            table = tables.generated_table(argument, filler, case.sizes)
            handed_out = self._assignment.provided.get(argument.file or "", b"")
            return tables.with_gaps_as_in(handed_out, table)
        if argument.data and argument.file:
            return tables.sampled_text(
                argument, self._assignment.reference[argument.data], case.sizes, case.seed
            )
        if argument.data:
            return supplied.from_data(
                argument, self._assignment.reference[argument.data], case.sizes, case.seed
            )
        if argument.function:
            return Provided(filler.pick_one(argument.function))
        if argument.fields:
            fields = argument.fields.items()
            return {key: self._argument(name, field, case, filler, draws, recipe) for key, field in fields}
        if argument.values:
            value = argument.kind.choose(argument.values, filler, case.sizes)
        elif isinstance(argument.kind, Anything):
            raise RubricError(
                f"{self._question.inputs} does not give it, and it has no type to generate it from"
            )
        else:
            value = argument.kind.generate(filler, case.sizes)
            if name not in case.continuous:
                case.continuous.append(name)
        self.own_arguments.add(name)
        if recipe.pattern and recipe.pattern[0] == name:
            value = patterns.rearranged(value, argument.kind, recipe.pattern[1], filler.rng)
            case.edge = case.edge or recipe.pattern[1] in patterns.MAKE_EDGES
        if len(argument.values or ()) != 1 and patterns.is_degenerate(value, argument.kind):
            case.edge = True
        return value

    def _generated(self, generator: InstructorFunction, case: Case, filler: Filler, draws: Draws) -> Any:
        if generator.names("special"):
            filler.used = filler.used or filler.special
        offered = case.sizes | case.extras | case.args | {"special": filler.special}
        for name in filter(generator.takes, case.args):
            offered[name] = generator.present(case.args[name], self._question.args[name].kind.at({}))
        try:
            made = generator.make(offered, filler.rng, self._question.limits.total_cpu)
        except Failed as failure:
            raise _explained(generator, failure, failure.__cause__) from None
        if not isinstance(made, st.SearchStrategy):
            return made
        try:
            return draws.example(made)
        except RubricError, NoValue:
            raise
        except Exception as error:
            raise _explained(generator, failure_of(error, self._assignment.modules), error) from None


def _explained(generator: InstructorFunction, failure: Failed, cause: BaseException | None) -> Exception:
    """NoValue if the generator only passes on this case."""
    # Hypothesis's own messages may quote the instructor's code.
    has_declined = failure.declines and not isinstance(cause, HypothesisException)
    if has_declined or isinstance(cause, UnsatisfiedAssumption):
        return NoValue()
    cure = "Mend it, or raise an error that says 'decline' where it has no input to give."
    return RubricError(f"{generator.name} raised {failure}\n{cure}")
