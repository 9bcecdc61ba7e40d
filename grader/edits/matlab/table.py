"""MATLAB's operators and functions, and which are taken for which."""

from grader.edits.edit import Sort
from grader.edits.tokens.table import COMPARISONS, Step, Table
from grader.languages.matlab.names import GRAPHICS

_BINDING = (
    "= += -= *= /=",
    "||",
    "&&",
    "|",
    "&",
    "< <= > >= == ~= !=",
    ":",
    "+ -",
    "* / \\ .* ./ .\\",
    "",  # a sign, or a not
    "^ .^ ** .**",
)
"""From the loosest to the tightest."""
_MEANT = {
    **COMPARISONS,
    "==": {"~=": 0, "=": 0, "<=": 1, ">=": 1, "<": 2, ">": 2},
    "~=": {"==": 0, "<": 1, ">": 1},
    "!=": {"==": 0, "<": 1, ">": 1},
    "+": {"-": 0, "*": 2},
    "-": {"+": 0, "/": 3},
    "*": {".*": 0, "/": 1, "^": 1, "+": 2},
    ".*": {"*": 0, "./": 1, ".^": 1, "+": 2},
    "/": {"./": 0, "\\": 1, "*": 1},
    "./": {"/": 1, ".*": 1},
    "\\": {"/": 0, "*": 2},
    "^": {".^": 0, "*": 1},
    ".^": {"^": 1, ".*": 1},
    "&": {"|": 0},
    "|": {"&": 0},
    "&&": {"||": 0, "&": 0},
    "||": {"&&": 0, "|": 0},
    "+=": {"-=": 0, "=": 1},
    "-=": {"+=": 0, "=": 1},
    "*=": {"+=": 1, "=": 1},
}
_ALIKE = """
    true false, Inf NaN, break continue return, if while, zeros ones eye, min max, cummin cummax, sum mean,
    mean median mode, std var, cov corrcoef, sum cumsum prod, cumsum cumprod, any all, floor ceil round fix,
    mod rem, log log2 log10, exp log, exp expm, sin cos, sin sind, cos cosd, tan tand tanh atan, atan atan2,
    sqrt abs, abs norm, length numel size, length sum, nnz numel, fliplr flipud flip, triu tril, horzcat vertcat,
    dot cross, inv pinv, det trace, diag trace, rand randn, sort unique, sort sortrows, union intersect setdiff,
    isnan isinf isempty, strcmp strcmpi, upper lower, num2str str2double, meshgrid ndgrid, linspace logspace,
    real imag abs, fft ifft, diff gradient, trapz cumtrapz, repmat repelem, ascend descend, first last,
    same full valid
"""
_BY_DIMENSION = ("sum", "mean", "median", "mode", "prod", "cumsum", "cumprod", "any", "all", "size", "flip")
_OPTIONS = {
    **dict.fromkeys(_BY_DIMENSION, ("1", "2")),
    **dict.fromkeys(("min", "max"), ("[], 1", "[], 2")),
    **dict.fromkeys(("std", "var"), ("1", "0, 1", "0, 2")),
    **dict.fromkeys(("zeros", "ones", "rand", "randn", "true", "false", "cell"), ("1",)),
    **dict.fromkeys(("triu", "tril"), ("1", "-1")),
    "sort": ("'descend'", "2"),
    "unique": ("'stable'", "'rows'"),
    "find": ("1", "1, 'last'"),
    "norm": ("1", "Inf", "'fro'"),
    "diff": ("1, 2",),
    "conv": ("'same'", "'valid'"),
}
_STEPS = (
    Step("{atom}'", Sort.SHAPE, "a missing transpose", 1, is_inner=True),
    Step("-{atom}", Sort.OPERATOR, "a missing sign", 1, is_inner=True, is_loose=True),
    Step("{atom}.^2", Sort.FACTOR, "a missing square", is_inner=True),
    Step("abs({text})", Sort.FUNCTION, "a missing abs", is_inner=True),
    Step("2 * {atom}", Sort.FACTOR, "a missing factor of 2", 3, is_inner=True, is_loose=True),
    Step("sqrt({text})", Sort.FACTOR, "a missing square root"),
    Step("floor({text})", Sort.TYPE, "a missing floor"),
    Step("sum({text})", Sort.FUNCTION, "a missing sum", 3),
    Step("mean({text})", Sort.FUNCTION, "a missing mean", 3),
    Step("sort({text})", Sort.ORDER, "a missing sort", 3),
    Step("flip({text})", Sort.ORDER, "the wrong way round", 3),
    Step("find({text})", Sort.FUNCTION, "a missing find", 3),
)

TABLE = Table(
    levels={operator: level for level, row in enumerate(_BINDING, 1) for operator in row.split()},
    prefixes=dict.fromkeys(("-", "+", "~", "!"), 10),
    postfixes=("'", ".'"),
    assignments=_BINDING[0].split(),
    applying=("(", "{"),
    meant=_MEANT,
    negation="~",
    division="./",
    index=("(", ")"),
    alike=_ALIKE,
    options=_OPTIONS,
    steps=_STEPS,
    counts=("numel", "length", "size"),
    idle={*GRAPHICS, "disp", "display", "fprintf", "printf", "warning", "error", "assert"},
    placeholders=("zeros", "ones", "nan", "NaN", "cell", "true", "false", "eye"),
)
