"""What a rubric's lines of R do with names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.languages.language import Names, words

GENERICS = words("anova coef fitted format plot predict print residuals show summary toString update")
"""R's own, unless the student has replaced one with a generic or a function that takes their objects."""

# R's other functions number thousands, and courses ask students to write many of them: scale, dist, solve.
_FUNCTIONS = words(
    "abs all any append apply array as.character as.data.frame as.Date as.double as.factor as.integer as.list "
    "as.logical as.matrix as.numeric as.vector attr c capture.output cat cbind ceiling character class colMeans "
    "colnames colSums cumsum data.frame diag diff dim do.call double drop emptyenv environment exp factor Filter "
    "floor get head identical identity ifelse inherits integer invisible is is.character is.function is.na "
    "is.null is.numeric isTRUE lapply length lengths levels list local log logical ls Map mapply matrix max mean "
    "min names nchar ncol new new.env nrow numeric order paste paste0 pmax pmin range rbind read.csv readLines "
    "Reduce rep replicate rev rnorm round rowMeans rownames rowSums runif sample sapply seq seq_along seq_len "
    "set.seed setNames slot sort sprintf sqrt stop structure subset sum suppressMessages suppressWarnings switch "
    "t table tail tolower toupper transform try tryCatch unclass unique unlist unname vapply vector which "
    "which.max which.min with within conditionMessage library "
    "%% %/% %*% %in% %o% %x% %||%"
)
_CONSTANTS = words("F T LETTERS letters pi NaN NA_character_ NA_integer_ NA_real_")
KEYWORDS = words("FALSE Inf NA NULL TRUE break else for function if in next repeat return while")
_TAKE_COLUMNS = words("subset transform with within")
_NAME = re.compile(r"(?:[^\W\d_]|\.[^\W\d])[\w.]*|`[^`]+`|%[^%]*%")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


@dataclass
class _Bracket:
    closer: str
    called: str = ""
    holds_columns: bool = False
    """What is named from here on may be a column of a table."""
    targets: list[str] = field(default_factory=list)
    """What the statement that is being read sets, once its right side has been read."""

    @property
    def holds_statements(self) -> bool:
        return self.closer in ("", "}")


def names_in(tokens: Sequence[str]) -> Names:
    tokens = [token for token in tokens if not token.startswith("#")]
    names = Names([], [], [])
    parameters: set[str] = set()
    brackets = [_Bracket("")]
    for at, token in enumerate(tokens):
        before = tokens[at - 1] if at else ""
        after = tokens[at + 1] if at + 1 < len(tokens) else ""
        inner = brackets[-1]
        name = token.strip("`")
        if not _NAME.fullmatch(token):
            _punctuate(token, before, brackets, names)
        elif token in KEYWORDS or {before, after} & {"::", ":::"} or inner.called == "library":
            continue
        elif before in ("$", "@"):
            names.members.append(name)
        elif inner.called in ("function", "\\", "for") and before in ("(", ","):
            parameters.add(name)
        elif after in ("<-", "<<-") or (after == "=" and inner.holds_statements):
            inner.targets.append(name)
        elif tokens[max(at - 2, 0) : at] == ["-", ">"]:
            names.assigned.append(name)
        elif after in ("=", "~") or name in parameters or name in names.assigned:
            continue
        elif after == "(" and name in GENERICS | _FUNCTIONS:
            names.members.append(name)  # the student's class may have a method for it
        elif not _is_not_the_students(name, after, brackets):
            names.free.append(name)
    if len(brackets) > 1:
        raise ValueError(f"a {brackets[-1].closer} is missing")
    return Names(list(dict.fromkeys(names.free)), [*names.assigned, *brackets[0].targets], names.members)


def _punctuate(token: str, before: str, brackets: list[_Bracket], names: Names) -> None:
    inner = brackets[-1]
    ends_statement = inner.holds_statements and (token == ";" or token.startswith("\n"))
    if token in _CLOSERS:
        brackets.append(_Bracket(_CLOSERS[token], before if token == "(" else "", inner.holds_columns))
    elif token in _CLOSERS.values():
        if token != inner.closer:
            raise ValueError(f"a {token} closes nothing")
        names.assigned.extend(brackets.pop().targets)
    elif token == "~" or (token == "," and inner.called in _TAKE_COLUMNS):
        inner.holds_columns = True
    elif token == "," or ends_statement:
        inner.holds_columns = len(brackets) > 1 and brackets[-2].holds_columns
        names.assigned.extend(inner.targets)
        inner.targets.clear()


def _is_not_the_students(name: str, after: str, brackets: Sequence[_Bracket]) -> bool:
    """Alone on a line, `table` or `summary` is a notebook's variable. As an argument it is R's function."""
    if name in _CONSTANTS or (brackets[-1].holds_columns and after != "("):
        return True
    is_passed = not brackets[-1].holds_statements and after in (",", ")")
    return name in GENERICS | _FUNCTIONS and (is_passed or name.startswith("%"))
