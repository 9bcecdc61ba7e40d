# Facts about code, found without running it.

# list(name, file, line) for each outside name that a function can reach, other than through the `skipped` ones.
names_used <- function(statements, function_name, skipped) {
  index_statements(statements)
  packages <- unique(unlist(lapply(statements, function(one) packages_named(calls_in(one$code, TRUE)))))
  exports <- sapply(packages, simplify = FALSE, function(package) {
    tryCatch(getNamespaceExports(package), error = function(error) NULL)
  })
  found <- list()
  pending <- seen <- script$binders[[function_name]]
  while (length(pending)) {
    statement <- statements[[pending[1L]]]
    pending <- pending[-1L]
    for (use in uses_in(statement)) {
      if (use$call && use$name %in% skipped) next
      from <- use$package
      if (is.null(from)) from <- names(Filter(function(names) use$name %in% names, exports))
      outside_call <- use$call && (length(from) || exists(use$name, globalenv()))
      own <- script$binders[[use$name]]
      if (length(own) && is.null(use$package) && (!outside_call || use$name %in% script$functions)) {
        pending <- c(pending, setdiff(own, seen))
        seen <- union(seen, own)
        next
      }
      for (name in c(use$name, from, sprintf("%s::%s", from, use$name))) {
        found <- c(found, list(list(name, statement$file, use$line)))
      }
    }
  }
  unique(found)
}

uses_in <- function(statement) {
  if (is.null(statement$code)) return(list())
  tokens <- utils::getParseData(parse_text("", as.character(statement$source)))
  tokens <- tokens[tokens$terminal & tokens$token != "COMMENT", ]
  text <- gsub("^[`'\"]|[`'\"]$", "", tokens$text)
  before <- function(steps) c(character(steps), text)[seq_along(text)]
  qualified <- before(1L) %in% c("::", ":::")
  by_name <- tokens$token == "STR_CONST" & before(2L) %in% c("do.call", "get", "match.fun")
  call <- by_name | tokens$token %in% c("SYMBOL_FUNCTION_CALL", "SPECIAL")
  own <- c(local_names(statement$code), assigned_names(statement$code))
  variable <- tokens$token == "SYMBOL" & (qualified | !text %in% own)
  inner <- Filter(is_definition, calls_in(assigned_value(statement$code), TRUE))
  helper <- !qualified & text %in% unlist(lapply(inner, assigned_names))
  loop <- tokens$token %in% c("FOR", "WHILE", "REPEAT")
  text[tokens$token == "REPEAT"] <- "while"
  lapply(which((call | variable | loop) & !helper & nzchar(text) & !before(1L) %in% c("$", "@")), function(at) {
    line <- statement$line + tokens$line1[at] - 1L
    list(name = text[at], call = call[at], package = if (qualified[at]) text[at - 2L], line = line)
  })
}

body_statements <- function(text) {
  code <- Filter(Negate(is.null), lapply(read_statements("", text), `[[`, "code"))
  outside <- Filter(function(one) !is_definition(one) && !called(one) %in% LOADERS, code)
  lapply(outside, function(one) paste(trimws(deparse(one, 500L)), collapse = " "))
}
