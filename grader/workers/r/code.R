# What a piece of code sets and reads, found without running it.

ASSIGNMENTS <- c("<-", "=", "<<-", "assign")
WRAPPERS <- c("invisible", "suppressWarnings", "suppressMessages", "suppressPackageStartupMessages", "try")
ARITHMETIC <- c("c", "list", "(", "+", "-", "*", "/", "^")
# A name within these may well be a column, and not a variable.
QUOTING <- c(
  "~", "quote", "bquote", "expression", "substitute", "with", "within", "subset", "transform", "%>%", ":=", ".",
  "aes", "mutate", "filter", "select", "summarise", "summarize", "arrange", "group_by", "count", "pull"
)

# The name of the function that `code` calls, without its package.
called <- function(code) {
  if (!is.call(code)) return("")
  head <- code[[1L]]
  if (is.call(head) && called(head) %in% c("::", ":::")) head <- head[[3L]]
  if (is.name(head)) as.character(head) else ""
}

is_assignment <- function(code) called(code) %in% ASSIGNMENTS && length(code) > 2L

assigned_value <- function(code) {
  while (is_assignment(code) || called(code) == "(") code <- code[[if (is_assignment(code)) 3L else 2L]]
  code
}

is_definition <- function(code) is_assignment(code) && called(assigned_value(code)) %in% c("function", "::")

is_loader <- function(code) called(unwrapped(code)) %in% LOADERS

# Whether it only names a function or a plain constant, and so does the same however the file is loaded.
is_inert <- function(code) {
  if (!is_assignment(code) || is.call(code[[2L]]) || length(code) > 3L) return(FALSE)
  is_definition(code) || all(all.names(code[[3L]]) %in% ARITHMETIC)
}

unwrapped <- function(code) {
  while (called(code) %in% WRAPPERS && length(code) > 1L && is.call(code[[2L]])) code <- code[[2L]]
  code
}

# Every call within `code`, a level at a time: recursion would overflow on a long sum.
calls_in <- function(code, functions, closed = if (!functions) c("function", "local", "quote")) {
  entered <- function(part) is.call(part) && !(length(closed) && called(part) %in% closed)
  found <- list()
  level <- list(code)
  while (length(level <- Filter(entered, level))) {
    found <- c(found, level)
    level <- do.call(c, lapply(unname(level), as.list))
  }
  found
}

# Its calls of these functions, other than those with too few arguments to mean anything.
calls_of <- function(names, code, functions = TRUE, least = 2L) {
  if (!any(names %in% all.names(code))) return(list())
  Filter(function(call) called(call) %in% names && length(call) > least, calls_in(code, functions))
}

# The variables that `code` sets or changes. A loop's own variable is not a constant, so it is left out.
assigned_names <- function(code) {
  is_simple <- is_assignment(code) && (called(code[[3L]]) == "function" || sum(all.names(code) %in% ASSIGNMENTS) == 1L)
  if (is_simple) return(targets_of(list(code)))
  targets_of(calls_of(ASSIGNMENTS, code, FALSE))
}

targets_of <- function(assignments) {
  targets <- lapply(assignments, function(assignment) {
    target <- assignment[[2L]]
    if (called(assignment) == "assign" && !is.character(target)) return(NULL)
    while (is.call(target) && length(target) > 1L) target <- target[[2L]]
    as.character(target)
  })
  setdiff(as.character(unlist(targets)), "")
}

# Those that it changes with no assignment: x %<>% f, table[, a := 1], stack$push(1), assign("a", 1, store).
changed_in_place <- function(code) {
  changes <- calls_of("%<>%", code, FALSE)
  if (":=" %in% all.names(code) && called(code) == "[" && length(code) > 2L) changes <- c(changes, code)
  if (is.call(code) && called(code[[1L]]) == "$" && length(code[[1L]]) > 2L) changes <- c(changes, code[[1L]])
  stores <- lapply(calls_of("assign", code, FALSE), function(call) all.vars(as.expression(as.list(call)[-(1:3)])))
  c(targets_of(changes), unlist(stores))
}

# The globals that the functions within `code` set.
set_from_within <- function(code) targets_of(calls_of(c("<<-", "assign"), code))

# The arguments and variables of every function within `code`.
local_names <- function(code) {
  unlist(lapply(calls_of(c("function", "for"), code), function(call) {
    if (called(call) == "for") return(all.vars(call[[2L]]))
    c(names(call[[2L]]), targets_of(calls_of(c("<-", "="), call[[3L]], FALSE)))
  }))
}

# Some of them, found at a glance: one function's arguments, and what its outermost statements set.
outermost_locals <- function(definition) {
  sets <- function(statement) called(statement) %in% c("<-", "=", "for") && length(statement) > 2L
  c(names(definition[[2L]]), targets_of(Filter(sets, as.list(definition[[3L]]))))
}

# The outside variables that `code` may read, also in the defaults of its functions.
outside_variables <- function(code) {
  defaults <- lapply(calls_of("function", code), function(call) lapply(as.list(call[[2L]]), all.names))
  setdiff(c(variables_in(calls_in(code, TRUE)), unlist(defaults)), local_names(code))
}

# Those that it plainly does read.
certain_variables <- function(code) setdiff(variables_in(calls_in(code, TRUE, QUOTING)), local_names(code))

variables_in <- function(calls) {
  operands <- lapply(calls, function(call) {
    parts <- as.list(call)[-1L]
    switch(called(call),
      "::" = , ":::" = NULL,
      "$" = , "@" = parts[1L],
      "<-" = , "=" = parts[-1L],
      parts
    )
  })
  setdiff(as.character(Filter(is.name, do.call(c, operands))), "")
}

# The outside functions that it may call, directly or by their names.
called_names <- function(code) {
  by_name <- lapply(calls_of(c("do.call", "get", "match.fun"), code, least = 1L), function(call) {
    Filter(is.character, as.list(call))
  })
  setdiff(c(vapply(calls_in(code, TRUE), called, ""), unlist(by_name)), "")
}
