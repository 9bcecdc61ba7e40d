# Reads code as top-level statements: list(code, file, line, source), or if broken list(problem, names).

parse_text <- function(file, lines, above = 0L) {
  lines <- c(character(above), lines)
  parse(text = lines, srcfile = srcfilecopy(file, lines), keep.source = TRUE, encoding = "UTF-8")
}

split_lines <- function(text) strsplit(text, "\n", fixed = TRUE)[[1L]]

statements_of <- function(file, parsed, sources = attr(parsed, "srcref")) {
  found <- lapply(seq_along(parsed), function(i) {
    code <- parsed[[i]]
    if (called(code) == "{") return(statements_of(file, as.list(code)[-1L], attr(code, "srcref")[-1L]))
    list(list(code = code, file = file, line = sources[[i]][1L], source = sources[[i]]))
  })
  do.call(c, found)
}

# The statements of all chunks, with those of each file of the student's that they source().
read_program <- function(chunks, others) {
  statements <- do.call(c, lapply(chunks, function(chunk) read_statements(chunk[[1L]], chunk[[2L]])))
  do.call(c, lapply(statements, function(statement) {
    code <- statement$code
    path <- if (called(code) == "source" && length(code) > 1L) code[[2L]]
    at <- if (is.character(path)) match(basename(path), basename(names(others))) else NA
    if (is.na(at)) list(statement) else read_program(list(list(names(others)[at], others[[at]])), others[-at])
  }))
}

read_statements <- function(file, text) {
  lines <- split_lines(text)
  parsed <- tryCatch(parse_text(file, lines), error = identity)
  if (is.expression(parsed)) return(statements_of(file, parsed))
  starts <- union(1L, grep("^(?!else\\b)[^]\\s#)}{]", lines, perl = TRUE))
  ends <- c(starts[-1L] - 1L, length(lines))
  statements <- list()
  first <- 1L
  while (first <= length(starts)) {
    piece <- read_piece(file, lines, starts[first], ends[first:length(ends)])
    statements <- c(statements, piece$statements)
    first <- first + piece$taken
  }
  statements
}

# The shortest run of lines from `start` to one of `ends` that is complete. Bodies are not always indented.
read_piece <- function(file, lines, start, ends) {
  for (taken in seq_along(ends)) {
    parsed <- tryCatch(parse_text(file, lines[start:ends[taken]], start - 1L), error = identity)
    if (is.expression(parsed)) return(list(statements = statements_of(file, parsed), taken = taken))
    if (!is_unfinished(parsed)) break
  }
  name <- regmatches(lines[start], regexpr("^[\\w.]+(?=\\s*(<-|=))", lines[start], perl = TRUE))
  list(statements = list(list(problem = syntax_fault(parsed, file, start), names = name)), taken = 1L)
}

is_unfinished <- function(error) grepl("unexpected (end of input|INCOMPLETE_STRING)", conditionMessage(error))

syntax_fault <- function(error, file, start) {
  message <- split_lines(conditionMessage(error))[1L]
  parts <- regmatches(message, regexec(":(\\d+):\\d+: (.*)$", message))[[1L]]
  line <- if (length(parts) && !is_unfinished(error)) as.double(parts[2L]) else start
  if (length(parts)) message <- parts[3L]
  if (is_unfinished(error)) message <- "a bracket or a quote is never closed"
  fault(paste("Syntax error:", message), list(list(file, line, "")))
}

# The name of the function that `code` calls, without its package.
called <- function(code) {
  head <- if (is.call(code)) code[[1L]]
  if (is.call(head) && called(head) %in% c("::", ":::")) head <- head[[3L]]
  if (is.name(head)) as.character(head) else ""
}

is_assignment <- function(code) called(code) %in% c("<-", "=", "<<-", "assign") && length(code) > 2L

assigned_value <- function(code) {
  while (is_assignment(code) || called(code) == "(") code <- code[[if (is_assignment(code)) 3L else 2L]]
  code
}

is_definition <- function(code) is_assignment(code) && called(assigned_value(code)) %in% c("function", "::")

# Every call within `code`, a level at a time: recursion would overflow on a long sum.
calls_in <- function(code, functions) {
  entered <- function(part) is.call(part) && (functions || !called(part) %in% c("function", "local", "quote"))
  found <- list()
  level <- list(code)
  while (length(level <- Filter(entered, level))) {
    found <- c(found, level)
    level <- do.call(c, lapply(unname(level), as.list))
  }
  found
}

# The variables that `code` sets or changes. A loop's own variable is not a constant, so it is left out.
assigned_names <- function(code, functions = FALSE) {
  targets <- lapply(Filter(is_assignment, calls_in(code, functions)), function(assignment) {
    target <- assignment[[2L]]
    if (called(assignment) == "assign" && !is.character(target)) return(NULL)
    while (is.call(target) && length(target) > 1L) target <- target[[2L]]
    as.character(target)
  })
  unique(as.character(unlist(targets)))
}

# The arguments and variables of every function within `code`.
local_names <- function(code) {
  calls <- calls_in(code, TRUE)
  unlist(lapply(calls, function(call) {
    switch(called(call),
      "function" = c(names(call[[2L]]), assigned_names(call[[3L]])),
      "for" = as.character(call[[2L]])
    )
  }))
}

# The outside variables that `code` may read, also in the defaults of its functions.
outside_variables <- function(code) {
  functions <- Filter(function(call) called(call) == "function", calls_in(code, TRUE))
  defaults <- unlist(lapply(functions, function(call) lapply(as.list(call[[2L]]), all.vars)))
  setdiff(c(all.vars(code), defaults), local_names(code))
}
