# The outside names that a function can reach, in the way of loading that is asked for. No code is run.

# These can define a function that no reading of the code shows.
OPAQUE <- c("eval", "evalq", "load", "source", "sys.source", "list2env")
RESTORING <- c("load", "readRDS", "dget")
# Each calls a function once for every item, as a comprehension does in Python.
COMPREHENSIONS <- c(
  "lapply", "sapply", "vapply", "mapply", "apply", "rapply", "mclapply", "Map", "Filter", "replicate", "Vectorize", "foreach"
)

# list(name, file, line) for each, other than through the `skipped` functions.
# A name that is reached only if some statement fails, or replaces a function, ends in `program$doubtful`.
# With no `function_name`, it is the whole file's.
names_used <- function(program, function_name, skipped) {
  entry <- entry_script(program)
  members <- c(unlist(program$members), CALLED_BY_R)
  repeat {
    scan <- scanned(entry, function_name, skipped, members)
    # What has been reached may name methods that were left out.
    more <- setdiff(intersect(scan$named, scan$left_out), members)
    if (!length(more)) break
    members <- c(members, more)
  }
  note_recursion(scan)
  unique(scan$found)
}

scanned <- function(entry, function_name, skipped, members) {
  program <- entry$program
  scan <- list2env(list(entry = entry, skipped = skipped, members = members, found = list(), pending = list()))
  scan$exports <- list()
  scan$provided <- words_in(unlist(lapply(program$provided, readLines, warn = FALSE)))
  start_scan(scan, function_name)
  while (length(scan$pending)) {
    visit <- scan$pending[[1L]]
    scan$pending <- scan$pending[-1L]
    statement <- visit$script$statements[[visit$number]]
    # What a statement computes, it computes with the names as they stood then.
    visit$is_early <- visit$is_early || !is_definition(statement$code)
    uses <- live_uses(scan, uses_in(statement))
    note_calls(scan, uses, statement$file, visit$is_doubtful)
    for (use in uses) if (use$is_outer) scan_use(scan, visit, use, statement$file)
  }
  for (statement in hiding_statements(scan)) note_use(scan, "eval", statement$file, statement$line, FALSE)
  scan
}

start_scan <- function(scan, name) {
  entry <- scan$entry
  visit <- list(is_early = FALSE, is_doubtful = FALSE)
  scan$has_unknown <- FALSE
  if (!nzchar(name)) {
    is_skipped <- function(statement) any(assigned_names(statement$code) %in% scan$skipped)
    for (number in which(!vapply(entry$statements, is_skipped, TRUE))) queue(scan, entry, number, FALSE, FALSE)
    return()
  }
  if (name %in% scan$skipped) return()
  owner <- owner_of(entry, name)
  if (!is.null(owner)) follow(scan, owner, name, visit)
  is_declared <- follow_declarations(scan, entry, name, visit)
  scan$has_unknown <- is.null(owner) && !is_declared
  for (generic in c(name, if (!is.null(entry$program$members)) scan$members)) follow_methods(scan, entry, generic, visit)
}

scan_use <- function(scan, visit, use, file) {
  name <- use$name
  if (name %in% scan$skipped && (use$call || !is.null(scan$entry$program$members))) return()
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
    follow_methods(scan, script, name, visit)
    is_declared <- follow_declarations(scan, script, name, visit)
    is_known <- is_own_function || is_declared || is_outside || use$local || name %in% scan$provided
    scan$has_unknown <- scan$has_unknown || !is_known
    if (name %in% RESTORING) note_use(scan, "eval", file, use$line, FALSE)
  }
  if (is_own && !(is_outside && may_be_unset(owner, name, visit))) return()
  is_doubtful <- is_own || visit$is_doubtful || (is.null(use$package) && is_meant(script$program, name))
  comprehension <- if (is_comprehension(name, from)) paste0("comprehension::", name)
  for (each in c(name, from, sprintf("%s::%s", from, name), comprehension)) {
    note_use(scan, each, file, use$line, is_doubtful)
  }
}

is_comprehension <- function(name, packages) {
  name %in% COMPREHENSIONS || ("purrr" %in% packages && grepl("^([ip]?(map|walk)2?(_.*)?|keep|discard)$", name))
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
  for (number in c(numbers, earlier)) queue(scan, script, number, visit$is_early, visit$is_doubtful)
  follow_declarations(scan, script, name, visit)
  for (number in replacements(script, name)) queue(scan, script, number, visit$is_early, TRUE)
}

# Queues the statements that give a name its S4 generic, class or methods. Whether there are any.
follow_declarations <- function(scan, script, name, visit) {
  declares <- function(one) called(one$code) %in% DECLARATIONS && any(vapply(as.list(one$code), identical, TRUE, name))
  numbers <- which(vapply(script$statements, declares, TRUE))
  for (number in numbers) queue(scan, script, number, visit$is_early, visit$is_doubtful)
  length(numbers) > 0L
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

# Each name in a statement. Those that are `is_outer` mean something outside it; the others matter only as members.
uses_in <- function(statement) {
  if (is.null(statement$code)) return(list())
  parsed <- utils::getParseData(parse_text("", as.character(statement$source)))
  tokens <- parsed[parsed$terminal & parsed$token != "COMMENT", ]
  text <- gsub("^[`'\"]|[`'\"]$", "", tokens$text)
  before <- function(steps) c(character(steps), text)[seq_along(text)]
  qualified <- before(1L) %in% c("::", ":::")
  is_member <- before(1L) %in% c("$", "@")
  is_text <- tokens$token == "STR_CONST"
  by_name <- is_text & before(2L) %in% c("do.call", "get", "match.fun", "contains", "new")
  call <- by_name | tokens$token %in% c("SYMBOL_FUNCTION_CALL", "SPECIAL")
  own <- c(local_names(statement$code), if (is_definition(statement$code)) assigned_names(statement$code))
  is_target <- c(tokens$token[-1L], "") %in% c("LEFT_ASSIGN", "EQ_ASSIGN") | before(1L) == "->"
  is_read <- tokens$token == "SYMBOL" & !is_target
  inner <- Filter(is_definition, calls_in(assigned_value(statement$code), TRUE))
  helper <- !qualified & text %in% unlist(lapply(inner, assigned_names))
  loop <- tokens$token %in% c("FOR", "WHILE", "REPEAT")
  is_outer <- (call | (is_read & (qualified | !text %in% own)) | loop) & !helper & !is_member
  is_exported <- before(1L) == "=" & before(2L) == text  # as in list(push = push)
  is_passed <- is_read & !is_member & before(1L) %in% c(",", "(", "=")
  within <- functions_around(parsed, tokens, text)
  text[tokens$token == "REPEAT"] <- "while"
  lapply(which((call | is_read | is_text | loop) & nzchar(text) & (is_outer | !is_exported)), function(at) {
    list(
      name = text[at], call = call[at], local = text[at] %in% own, package = if (qualified[at]) text[at - 2L],
      line = statement$line + tokens$line1[at] - 1L, is_outer = is_outer[at],
      object = if (is_member[at]) text[at - 2L], within = within[[at]], is_passed = is_passed[at]
    )
  })
}

body_statements <- function(text) {
  code <- Filter(Negate(is.null), lapply(read_statements("", text), `[[`, "code"))
  outside <- Filter(function(one) !is_definition(one) && !called(one) %in% LOADERS, code)
  lapply(outside, function(one) paste(trimws(deparse(one, 500L)), collapse = " "))
}
