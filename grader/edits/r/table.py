"""R's operators and functions, and which are taken for which."""

from grader.edits.edit import Sort
from grader.edits.tokens.table import COMPARISONS, Step, Table
from grader.languages.language import words

_BINDING = (
    "=",
    "<- <<- :=",
    "-> ->>",
    "~",
    "| ||",
    "& &&",
    "",  # !
    "< <= > >= == !=",
    "+ -",
    "* /",
    "%% %/% %*% %in% %o% %x% %||% %>% |>",
    ":",
    "",  # a sign
    "^ **",
)
"""From the loosest to the tightest."""
_MEANT = {
    **COMPARISONS,
    "==": {"!=": 0, "<-": 0, "%in%": 1, "<=": 1, ">=": 1, "<": 2, ">": 2},
    "!=": {"==": 0, "<": 1, ">": 1},
    "%in%": {"==": 1},
    "+": {"-": 0, "*": 2},
    "-": {"+": 0, "/": 3},
    "*": {"%*%": 0, "/": 1, "^": 1, "+": 2},
    "/": {"%/%": 1, "*": 1, "%%": 2},
    "%/%": {"/": 0, "%%": 1},
    "%%": {"%/%": 1},
    "%*%": {"*": 0, "%o%": 2},
    "^": {"*": 1},
    "**": {"*": 1},
    "&": {"|": 0, "&&": 2},
    "|": {"&": 0, "||": 2},
    "&&": {"||": 0, "&": 0},
    "||": {"&&": 0, "|": 0},
    "<<-": {"<-": 1},
}
_ALIKE = """
    TRUE FALSE, T F, NA NULL NaN, break next, if while, min max, pmin pmax, min pmin, max pmax, which.min which.max,
    which.min min, which.max max, cummin cummax, sum mean, mean median, sd var, cov cor, sum cumsum prod,
    cumsum cumprod, any all, floor ceiling round trunc, round signif, log log2 log10 log1p, exp log, sin cos,
    tan tanh, sqrt abs, nrow ncol length, NROW NCOL, length sum, length nchar, rowSums colSums, rowMeans colMeans,
    rowSums rowMeans, colSums colMeans, sum rowSums colSums, mean rowMeans colMeans,
    rownames colnames names, rbind cbind, c list, sort order rank rev, head tail,
    sapply lapply, seq_len seq_along, paste paste0, sub gsub, grep grepl, toupper tolower, is.na is.null is.nan,
    as.integer as.numeric, union intersect setdiff, crossprod tcrossprod, upper.tri lower.tri, solve t, rnorm runif,
    dnorm pnorm qnorm, dbinom pbinom, pt qt, unique duplicated, left_join inner_join full_join, mutate summarise,
    slice_min slice_max, first last, lag lead, n n_distinct
"""
_OPTIONS = {
    **dict.fromkeys(
        ("sum", "mean", "median", "min", "max", "sd", "var", "range", "quantile"), ("na.rm = TRUE",)
    ),
    **dict.fromkeys(("rowSums", "colSums", "rowMeans", "colMeans", "apply", "tapply"), ("na.rm = TRUE",)),
    **dict.fromkeys(("sort", "order"), ("decreasing = TRUE",)),
    **dict.fromkeys(("paste", "paste0"), ('collapse = ""', 'collapse = " "', 'sep = ""')),
    **dict.fromkeys(("strsplit", "sub", "gsub", "grepl"), ("fixed = TRUE",)),
    "factor": ("levels = 1:{}", "levels = {}"),
    "tabulate": ("nbins = {}",),
    "matrix": ("byrow = TRUE",),
    "sample": ("replace = TRUE",),
    "merge": ("all.x = TRUE", "all = TRUE"),
    "cut": ("right = FALSE", "include.lowest = TRUE"),
    "log": ("base = 2", "base = 10"),
    "round": ("digits = 1", "digits = 2"),
    "predict": ('type = "response"',),
}
_STEPS = (
    Step("t({text})", Sort.SHAPE, "a missing transpose", is_inner=True),
    Step("-{atom}", Sort.OPERATOR, "a missing sign", is_inner=True, is_loose=True),
    Step("{atom}^2", Sort.FACTOR, "a missing square", is_inner=True),
    Step("abs({text})", Sort.FUNCTION, "a missing abs", is_inner=True),
    Step("sqrt({text})", Sort.FACTOR, "a missing square root", is_inner=True),
    Step("sort({text})", Sort.ORDER, "a missing sort", 3, is_inner=True),
    Step("rev({text})", Sort.ORDER, "the wrong way round"),
    Step("as.vector({text})", Sort.SHAPE, "a missing as.vector"),
    Step("unlist({text})", Sort.TYPE, "a missing unlist"),
    Step("as.numeric({text})", Sort.TYPE, "a missing as.numeric", 3),
    Step("sum({text})", Sort.FUNCTION, "a missing sum", 3),
    Step("mean({text})", Sort.FUNCTION, "a missing mean", 3),
    Step("which({text})", Sort.FUNCTION, "a missing which", 3),
    Step("unique({text})", Sort.FUNCTION, "a missing unique", 3),
)

TABLE = Table(
    levels={operator: level for level, row in enumerate(_BINDING, 1) for operator in row.split()},
    prefixes={"~": 4, "!": 7, "-": 13, "+": 13},
    postfixes=(),
    assignments=("<-", "=", "<<-", ":="),
    applying=("(", "[", "[["),
    meant=_MEANT,
    negation="!",
    division="/",
    index=("[", "]"),
    alike=_ALIKE,
    options=_OPTIONS,
    steps=_STEPS,
    counts=("length", "nrow", "ncol", "dim", "nchar"),
    idle=words("print cat message warning stop stopifnot library require"),
    placeholders=words("rep numeric integer logical character vector matrix array invisible"),
)
