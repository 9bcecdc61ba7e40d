# Reads the top-level statements of R files for r.py, and runs none of them.

# Each file is a list of chunks.
answer <- function(files) {
  lapply(files, function(chunks) lapply(do.call(c, c(list(list()), lapply(chunks, parsed))), describe))
}

parsed <- function(text) {
  tryCatch(as.list(parse(text = text, keep.source = FALSE, encoding = "UTF-8")), error = function(error) list())
}

describe <- function(statement) {
  text <- deparse(statement, 500L, control = c("keepNA", "keepInteger", "niceNames", "digits17"))
  scope <- new_scope()
  walk(statement, scope)
  list(
    paste(text, collapse = "\n"), as.list(scope$sets), as.list(scope$reads), as.list(strings_in(statement)),
    "function" %in% all.names(statement)
  )
}

new_scope <- function() list2env(list(sets = character(), reads = character()))

CALL_BY_NAME <- c("do.call", "match.fun", "get", "apply", "lapply", "sapply", "vapply", "mapply", "Map", "Reduce")

# Notes what the code sets, and what it reads before it has set it.
walk <- function(code, scope) {
  if (is.name(code)) return(read(as.character(code), scope))
  if (!is.call(code)) return()
  callee <- if (is.name(code[[1L]])) as.character(code[[1L]]) else ""
  parts <- present(as.list(code)[-1L])
  if (callee == "function") return(walk_function(code[[2L]], code[[3L]], scope))
  if (callee == "local") return(walk_function(NULL, parts[[1L]], scope))
  if (callee %in% c("<-", "=", "<<-")) return(walk_assignment(callee, parts[[1L]], parts[[2L]], scope))
  if (callee %in% c("::", ":::")) return(read(as.character(parts[[2L]]), scope))
  if (callee %in% c("$", "@")) parts <- parts[1L]
  if (callee == "for") scope$sets <- union(scope$sets, as.character(parts[[1L]]))
  if (callee %in% CALL_BY_NAME) read(unlist(Filter(is.character, parts)), scope)
  walk(code[[1L]], scope)
  for (part in parts) walk(part, scope)
}

walk_function <- function(parameters, body, scope) {
  inner <- new_scope()
  inner$sets <- as.character(names(parameters))
  for (default in present(as.list(parameters))) walk(default, inner)
  walk(body, inner)
  read(inner$reads, scope)
}

walk_assignment <- function(operator, target, value, scope) {
  walk(value, scope)
  if (is.call(target)) walk(target, scope)  # as in names(x)[1] <- "a"
  while (is.call(target)) target <- target[[2L]]
  if (operator == "<<-") read(as.character(target), scope)
  scope$sets <- union(scope$sets, as.character(target))
}

read <- function(names, scope) scope$reads <- union(scope$reads, setdiff(names, scope$sets))

# Without the gaps, as in x[, 1].
present <- function(parts) {
  parts[vapply(seq_along(parts), function(at) !identical(parts[[at]], quote(expr = )), TRUE)]
}

strings_in <- function(code) {
  if (is.character(code)) return(code)
  if (is.call(code)) unlist(lapply(present(as.list(code)), strings_in), use.names = FALSE)
}
