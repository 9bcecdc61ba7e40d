"""Checks that the parts of a rubric agree with one another."""

import keyword
import re
from collections.abc import Collection, Iterable

from grader.errors import RubricError, under
from grader.rubric.load import nearest
from grader.rubric.model import Argument, Output, Question, Rubric
from grader.rubric.tasks import validate_task
from grader.values import sizes as expressions
from grader.values.columns import Category, Date, entry_kind
from grader.values.kind import BY_WORD
from grader.values.numeric import PYTHON_TYPES, Numeric
from grader.values.other import Anything
from grader.values.scalar import Scalar
from grader.values.text import String

_LOOPS = ("for", "while")
_BANNABLE = re.compile(r"\.?[\w.]+(::[\w.]+)?|%\S*%")


def validate(rubric: Rubric, runtimes: Collection[str]) -> None:
    for key in ("runtimes", "interpreters", "packages"):
        _among(getattr(rubric, key), runtimes, "runtime", key)
    with under("submission"):
        _rules(rubric)
    _bans(rubric.ban)
    if rubric.file and rubric.file.lower().endswith(("/py", "/ipynb", "/rmd")):
        raise RubricError("give the file's name without its extension", "file")
    earlier: list[str] = []
    for name, question in rubric.questions.items():
        with under("questions", name):
            if not re.fullmatch(r"\w[\w.-]*", name):
                raise RubricError("a question's name may hold only letters, digits, _ . and -")
            _among(question.uses, earlier, "earlier question", "uses")
            if not question.manual:
                _question(question)
                validate_task(question, rubric.runtimes, runtimes)
                earlier.append(name)
            names_no_file = question.runs_code and not (question.program or (question.run and question.file))
            if rubric.file and question.module != rubric.file and names_no_file:
                raise RubricError(f"every function is in the file {rubric.file}; give its name alone", "call")


def _rules(rubric: Rubric) -> None:
    rules = rubric.submission
    if rules.file_name:
        _patterns([rules.file_name.pattern], "file_name")
    if rules.printing:
        _patterns([*rules.printing.allow, *rules.printing.allow_in_body], "printing")
    for rule in ("file_name", "whole_file", "body"):
        if getattr(rules, rule) and not rubric.file:
            raise RubricError("this rule needs `file`, the one file that is handed in", rule)
    if rules.body and not rubric.starters:
        raise RubricError("this rule needs `starters` to compare with", "body")


def _question(question: Question) -> None:
    if not (question.function.isidentifier() and all(question.module.split("/"))):
        raise RubricError("write module.function, such as solver.run", "call")
    if question.capture:
        raise RubricError("only a question with `manual: true` can capture what it prints", "capture")
    if not question.cases and not question.examples:
        raise RubricError("there is nothing to test; give examples or allow some cases", "cases")
    _sizes(question.sizes, [], "sizes")
    sizes = list(question.sizes)
    if question.where:
        with under("where"):
            _defined([question.where], sizes)
    is_generated = not question.inputs and bool(question.cases)
    for name, argument in question.args.items():
        with under("args", name):
            _argument(argument, sizes, is_generated)
    _outputs(question, sizes)
    _among(question.unchanged, question.args, "argument", "unchanged")
    for number, order in enumerate(question.orders):
        _each_argument(order, question, "orders", number)
    for number, example in enumerate(question.examples):
        if not example.inputs:
            _each_argument(example.args, question, "examples", number)
    solutions = [variant.solution for variant in question.variants]
    if len(set(solutions)) < len(solutions):
        raise RubricError("a solution is listed twice", "variants")
    _bans(question.ban)
    with under("random"):
        _random(question)
    for number, bound in enumerate(question.bounds):
        if bound.at_least is None and bound.at_most is None:
            raise RubricError("give at_least or at_most", "bounds", number)
        kinds = [output.kind for output in question.returns.values()]
        if len(kinds) != 1 or not isinstance(kinds[0], Scalar | Anything):
            raise RubricError("bounds need a function that returns one number", "bounds", number)


def _each_argument(names: Iterable[str], question: Question, *trail: str | int) -> None:
    if sorted(names) != sorted(question.args):
        raise RubricError(f"give each argument once: {', '.join(question.args)}", *trail)


def _bans(bans: list[str]) -> None:
    for ban in bans:
        is_other_keyword = keyword.iskeyword(ban) and ban not in _LOOPS
        if is_other_keyword or not _BANNABLE.fullmatch(ban):
            raise RubricError(
                f"{ban!r} cannot be banned. Name a module, a function, `for`, `while`, `comprehension` or `recursion`",
                "ban",
            )


def _sizes(sizes: dict[str, str], known: list[str], key: str) -> None:
    for name, text in sizes.items():
        with under(key, name):
            if not name.isidentifier():
                raise RubricError("choose another name for this size")
            _defined(expressions.ends(text), known)
        known = [*known, name]


def _argument(argument: Argument, sizes: list[str], is_generated: bool) -> None:
    sources = [
        key for key in ("values", "fields", "function", "data", "strategy", "table") if getattr(argument, key)
    ]
    if len(sources) > 1:
        raise RubricError(f"give only one of {' and '.join(sources)}")
    _declared(argument, sizes)
    kind = argument.kind
    if argument.shape is not None and (argument.type or not (argument.values or argument.data)):
        raise RubricError(
            "`shape` goes with `values` or `data`; otherwise write a type like float[n, d]", "shape"
        )
    if isinstance(kind, Category | Date):
        raise RubricError("this type is for a column of a `table`", "type")
    if isinstance(kind, Numeric):
        _numbers(argument.values or [], kind)
    for name, field in (argument.fields or {}).items():
        with under("fields", name):
            _argument(field, sizes, is_generated)
    if argument.rows:
        with under("rows"):
            _defined([argument.rows], sizes)
    for name, column in (argument.table or {}).items():
        with under("table", name):
            _column(column, sizes)
    if not is_generated or sources:
        return
    if isinstance(kind, Anything):
        raise RubricError("say how to generate it: a type, `values`, `function`, `data` or `strategy`")
    if isinstance(kind, Numeric) and kind.is_index and kind.high is None:
        raise RubricError("say what it indexes, such as index[k] of n")


def _column(column: Argument, sizes: list[str]) -> None:
    for key in ("shape", "fields", "function", "data", "strategy", "table", "file"):
        if getattr(column, key) is not None:
            raise RubricError(
                "a column takes a `type` or `values`. For more, make the table in a generator", key
            )
    _declared(column, sizes)
    kind = entry_kind(column.kind)
    if isinstance(kind, Category) and not column.values:
        raise RubricError("give the categories as `values`")
    if not column.values and not isinstance(kind, Scalar | String | Date):
        raise RubricError("give the type of one entry: float, int, bool, str or date; or give `values`")
    if isinstance(kind, Numeric):
        _numbers([value for value in column.values or [] if value is not None], kind)


def _numbers(values: list[object], kind: Numeric) -> None:
    for value in values:
        if not isinstance(value, int | float):
            raise RubricError("for this type the values must be numbers", "values")
        held = PYTHON_TYPES[kind.entry]
        if (held is int and value % 1 != 0) or (held is bool and value not in (0, 1)):
            raise RubricError(f"{value} does not fit {kind.spell()}", "values")


def _outputs(question: Question, sizes: list[str]) -> None:
    if not any(output.share for output in question.returns.values()):
        raise RubricError("at least one output must have a share of the points", "returns")
    for name, output in question.returns.items():
        with under("returns", name):
            if name in ("type", "fields", "up_to", "finite"):
                raise RubricError(f"name the output first: returns: {{result: {{{name}: ...}}}}")
            _declared(output, sizes)


def _declared(declaration: Argument | Output, sizes: list[str]) -> None:
    if declaration.type in sizes and declaration.type in BY_WORD:
        raise RubricError(f"{declaration.type} is both a type and a size. Choose another name for the size")
    _defined(declaration.kind.expressions(), sizes)


def _shape(output: Output) -> tuple[object, ...]:
    return output.kind.shape if isinstance(output.kind, Numeric) else ()


def _random(question: Question) -> None:
    random = question.random
    if not random:
        return
    if question.check or question.quality or question.bounds:
        raise RubricError(
            "a question judged by `check`, `quality` or `bounds` may draw at random without this key"
        )
    _among(random.sizes, question.sizes, "size", "sizes")
    _sizes(random.sizes, list(question.sizes), "sizes")
    if random.draws:
        _among([random.draws], question.sizes, "size", "draws")
        if not any(argument.type == random.draws for argument in question.args.values()):
            raise RubricError(f"no argument is the size {random.draws}", "draws")
        if any(_shape(output)[:1] != (random.draws,) for output in question.returns.values() if output.share):
            raise RubricError(f"each output must have {random.draws} rows", "draws")


def _defined(texts: Iterable[str], sizes: list[str]) -> None:
    for text in texts:
        for name in sorted(expressions.names(text) - set(sizes)):
            cure = nearest(name, [*sizes, *BY_WORD] if len(name) > 2 else sizes)
            raise RubricError(f"the size {name} is not defined above under `sizes`. {cure}")


def _among(names: Iterable[str], known: Collection[str], noun: str, key: str) -> None:
    for name in names:
        if name not in known:
            raise RubricError(f"there is no {noun} named {name}. {nearest(name, list(known))}", key)


def _patterns(patterns: list[str], rule: str) -> None:
    for pattern in patterns:
        try:
            re.compile(pattern)
        except re.error as error:
            raise RubricError(f"{pattern!r} is not a regular expression: {error}", rule) from None
