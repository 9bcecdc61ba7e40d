# The outside names that a function can reach, in the way of loading that is asked for. No code is run.

# These can define a function that no reading of the code shows.
OPAQUE <- c("eval", "evalq", "load", "source", "sys.source", "list2env")
RESTORING <- c("load", "readRDS", "dget")

# list(name, file, line) for each, other than through the `skipped` functions.
# A name that is reached only if some statement fails, or replaces a function, ends in `program$doubtful`.
names_used <- function(program, function_name, skipped) {
  scan <- list2env(list(entry = entry_script(program), skipped = skipped, found = list(), pending = list()))
  scan$exports <- list()
  scan$provided <- words_in(unlist(lapply(program$provided, readLines, warn = FALSE)))
  owner <- owner_of(scan$entry, function_name)
  if (!is.null(owner)) follow(scan, owner, function_name, list(is_early = FALSE, is_doubtful = FALSE))
  scan$has_unknown <- is.null(owner)
  while (length(scan$pending)) {
    visit <- scan$pending[[1L]]
    scan$pending <- scan$pending[-1L]
    statement <- visit$script$statements[[visit$number]]
    # What a statement computes, it computes with the names as they stood then.
    visit$is_early <- visit$is_early || !is_definition(statement$code)
    for (use in uses_in(statement)) scan_use(scan, visit, use, statement$file)
  }
  for (statement in hiding_statements(scan)) note_use(scan, "eval", statement$file, statement$line, FALSE)
  unique(scan$found)
}

scan_use <- function(scan, visit, use, file) {
  name <- use$name
  if (use$call && name %in% scan$skipped) return()
  script <- visit$script
  from <- if (is.null(use$package)) packages_with(scan, script, name) else use$package
  is_outside <- length(from) || is_built_in(name)
  owner <- if (is.null(use$package)) owner_of(script, name)
  is_hidden <- length(from) && !identical(owner, script) && !identical(owner, scan$entry)
  if (!is.null(owner) && is_hidden && !is_meant(script$program, name)) owner <- NULL
  is_own_function <- name %in% owner$functions
  is_own <- !is.null(owner) && (is_own_function || !(use$call && is_outside))
  if (!is.null(owner) && (is_own || visit$is_early)) follow(scan, owner, name, visit)
  if (use$call) {
    for (method in methods_of(script, name)) follow(scan, script, method, visit)
    is_known <- is_own_function || is_outside || use$local || name %in% scan$provided
    scan$has_unknown <- scan$has_unknown || !is_known
    if (name %in% RESTORING) note_use(scan, "eval", file, use$line, FALSE)
  }
  if (is_own && !(is_outside && may_be_unset(owner, name, visit))) return()
  is_doubtful <- is_own || visit$is_doubtful || (is.null(use$package) && is_meant(script$program, name))
  for (each in c(name, from, sprintf("%s::%s", from, name))) note_use(scan, each, file, use$line, is_doubtful)
}

# Whether R's own function of this name may be found in place of the student's.
may_be_unset <- function(script, name, visit) {
  inert <- Filter(function(number) is_inert(code_at(script, number)), binders_in_force(script, name))
  is_too_late <- !is_definition(code_at(visit$script, visit$number)) && all(inert >= visit$number)
  !length(inert) || (identical(script, visit$script) && is_too_late)
}

note_use <- function(scan, name, file, line, is_doubtful) {
  if (is_doubtful) name <- paste0(name, scan$entry$program$doubtful)
  scan$found <- c(scan$found, list(list(name, file, line)))
}

# Queues the statements that set one of the program's own names.
follow <- function(scan, script, name, visit) {
  scan$followed <- union(scan$followed, intersect(name, scan$entry$functions))
  numbers <- last_binders(script, name)
  earlier <- if (visit$is_early) script$binders[[name]][script$binders[[name]] < visit$number]
  declares <- function(one) called(one$code) %in% DECLARATIONS && any(vapply(as.list(one$code), identical, TRUE, name))
  declarations <- which(vapply(script$statements, declares, TRUE))
  for (number in c(numbers, earlier, declarations)) queue(scan, script, number, visit$is_early, visit$is_doubtful)
  for (number in replacements(script, name)) queue(scan, script, number, visit$is_early, TRUE)
}

queue <- function(scan, script, number, is_early, is_doubtful) {
  key <- paste(script$file, number, is_early, is_doubtful)
  if (key %in% scan$seen) return()
  scan$seen <- c(scan$seen, key)
  visit <- list(script = script, number = number, is_early = is_early, is_doubtful = is_doubtful)
  scan$pending <- c(scan$pending, list(visit))
}

# The statements that may set a name when the whole file runs, though loading its definitions leaves them out.
replacements <- function(script, name) {
  if (script$program$way == "definitions") return(NULL)
  is_result <- function(number) {
    code <- code_at(script, number)
    called(assigned_value(code)) == name && !"function" %in% all.names(code)
  }
  setters <- names(Filter(function(globals) name %in% globals, script$globals_set_by))
  c(Filter(Negate(is_result), script$passed_over[[name]]), unlist(mget(as.character(setters), script$binders)))
}

packages_with <- function(scan, script, name) {
  for (each in c(scan$entry, script)) {
    if (is.null(each$packages)) {
      named <- lapply(each$statements, function(one) packages_named(calls_of(LOADERS, one$code, least = 1L)))
      each$packages <- as.character(unlist(named))
    }
  }
  packages <- union(scan$entry$packages, script$packages)
  for (package in setdiff(packages, c("", names(scan$exports)))) {
    scan$exports[[package]] <- tryCatch(getNamespaceExports(package), error = function(error) character())
  }
  names(Filter(function(names) name %in% names, scan$exports))
}

# Those that could define, out of sight, a function that was reached.
hiding_statements <- function(scan) {
  program <- scan$entry$program
  definitions <- sprintf("\\b\\Q%s\\E\\s*(<<?-|=)\\s*(function|\\\\)", scan$followed)
  Filter(function(statement) {
    opaque <- intersect(OPAQUE, all.names(statement$code))
    is_run <- program$way != "definitions" || is_assignment(statement$code)
    if (!length(opaque) || !is_run) return(FALSE)
    texts <- if ("source" %in% opaque) unlist(program$others) else as.character(statement$source)
    scan$has_unknown || any(vapply(definitions, function(one) any(grepl(one, texts, perl = TRUE)), TRUE))
  }, scan$entry$statements)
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
  own <- c(local_names(statement$code), if (is_definition(statement$code)) assigned_names(statement$code))
  is_target <- c(tokens$token[-1L], "") %in% c("LEFT_ASSIGN", "EQ_ASSIGN") | before(1L) == "->"
  variable <- tokens$token == "SYMBOL" & !is_target & (qualified | !text %in% own)
  inner <- Filter(is_definition, calls_in(assigned_value(statement$code), TRUE))
  helper <- !qualified & text %in% unlist(lapply(inner, assigned_names))
  loop <- tokens$token %in% c("FOR", "WHILE", "REPEAT")
  text[tokens$token == "REPEAT"] <- "while"
  lapply(which((call | variable | loop) & !helper & nzchar(text) & !before(1L) %in% c("$", "@")), function(at) {
    line <- statement$line + tokens$line1[at] - 1L
    package <- if (qualified[at]) text[at - 2L]
    list(name = text[at], call = call[at], local = text[at] %in% own, package = package, line = line)
  })
}

body_statements <- function(text) {
  code <- Filter(Negate(is.null), lapply(read_statements("", text), `[[`, "code"))
  outside <- Filter(function(one) !is_definition(one) && !called(one) %in% LOADERS, code)
  lapply(outside, function(one) paste(trimws(deparse(one, 500L)), collapse = " "))
}
