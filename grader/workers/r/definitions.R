# Loads a script's libraries and definitions, but not its analysis.
#
# Each global is a promise: the statement that sets it runs only if a function really reads it. So a column
# named in a formula, or an argument, never starts the analysis that has a variable of the same name.

DECLARATIONS <- c("options", "setClass", "setGeneric", "setMethod", "setValidity", "registerS3method")

load_definitions <- function(script, home) {
  script$home <- home
  script$outcomes <- vector("list", length(script$statements))
  bind_saved_variables(script)
  for (name in ls(script$binders, all.names = TRUE)) {
    if (length(binders_in_force(script, name))) promise(script, name, Inf, home)
  }
  for (statement in script$statements) {
    load_libraries(statement, home)
    if (called(statement$code) %in% DECLARATIONS) run_step(statement, eval(statement$code, home))
  }
  answer_for_functions(home)
}

# A variable that no statement sets may be in a file that the script loads.
bind_saved_variables <- function(script) {
  loads <- which(vapply(script$statements, function(one) called(unwrapped(one$code)) == "load", TRUE))
  if (!length(loads)) return()
  for (name in unique(unlist(lapply(script$statements, function(one) certain_variables(one$code))))) {
    if (is.null(script$binders[[name]]) && !exists(name, script$home)) script$binders[[name]] <- loads
  }
}

# Computes now what the rubric's functions are sure to read. A statement that takes too long can be stopped
# and named while loading, whereas within a call it would look like the function's own endless loop.
compute_needed <- function(script, functions) {
  pending <- seen <- functions
  while (length(pending)) {
    name <- pending[1L]
    if (is_computed(script, name)) attempt(value_of(script, name, Inf))
    used <- unlist(lapply(last_binders(script, name), sure_needs, script = script))
    pending <- c(pending[-1L], setdiff(used, seen))
    seen <- union(seen, used)
  }
}

is_computed <- function(script, name) {
  !all(vapply(last_binders(script, name), function(number) is_inert(code_at(script, number)), TRUE))
}

# The helpers and the computed globals that a statement uses. Most have no such global, which is quick to see.
sure_needs <- function(script, number) {
  code <- code_at(script, number)
  own <- intersect(all.names(code), names(script$binders))
  helpers <- intersect(own, script$functions)
  if (!is_definition(code)) return(helpers)
  globals <- setdiff(own, c(helpers, outermost_locals(assigned_value(code))))
  globals <- Filter(function(name) is_computed(script, name), globals)
  if (length(globals)) globals <- setdiff(globals, local_names(code))
  if (!length(globals)) return(helpers)
  calls <- Filter(Negate(is_built_in), called_names(code))
  c(helpers, intersect(globals, c(certain_variables(code), calls)))
}

promise <- function(script, name, before, into) {
  force(script)
  force(name)
  force(before)
  delayedAssign(name, value_of(script, name, before), assign.env = into)
}

# What `name` holds just before statement `before`. A statement that fails leaves the earlier value.
value_of <- function(script, name, before) {
  if (name %in% names(state$borrowed)) return(state$borrowed[[name]])
  outside <- parent.env(script$home)
  # Looking for the function dist() also touches the analysis's variable `dist`.
  masked <- if (!name %in% c(script$wanted, script$functions)) get0(name, outside)
  if (is.infinite(before) && is.function(masked) && !is_used(script, name)) return(masked)
  numbers <- if (is.infinite(before)) binders_in_force(script, name) else script$binders[[name]]
  problem <- NULL
  for (number in rev(numbers[numbers < before])) {
    outcome <- outcome_of(script, number)
    if (inherits(outcome, "fault")) {
      if (is.null(problem)) problem <- outcome
    } else if (exists(name, outcome, inherits = FALSE)) {
      if (is.function(outcome[[name]]) || !name %in% script$functions) return(outcome[[name]])
    }
  }
  # A statement that reads the variable `df` has no use for R's function of that name.
  is_read <- is.finite(before) && is.function(masked) && !is.null(problem)
  if (!is.null(masked) && !is_read) return(masked)
  stop(if (is.null(problem)) simpleError(sprintf("object '%s' not found", name)) else problem)
}

is_used <- function(script, name) {
  if (name %in% unlist(lapply(script$statements, `[[`, "names"))) return(TRUE)
  if (is.null(script$read)) {
    definitions <- Filter(is_definition, lapply(script$statements, `[[`, "code"))
    script$read <- as.character(unlist(lapply(definitions, outside_variables)))
  }
  name %in% script$read
}

# An environment with what the statement set, or its fault.
outcome_of <- function(script, number) {
  if (is.null(script$outcomes[[number]])) {
    scope <- scope_before(script, number)
    result <- run_step(script$statements[[number]], run_in_scope(script, number, scope))
    script$outcomes[[number]] <- if (inherits(result, "fault")) result else scope
  }
  script$outcomes[[number]]
}

scope_before <- function(script, number) {
  scope <- new.env(parent = script$home)
  for (name in all.vars(code_at(script, number))) {
    numbers <- script$binders[[name]]
    if (any(numbers < number) || (length(numbers) && is_built_in_value(name))) promise(script, name, number, scope)
  }
  scope
}

run_in_scope <- function(script, number, scope) {
  code <- code_at(script, number)
  home <- script$home
  if (called(code) == "<<-") code[[1L]] <- as.name("<-")
  # What a function sets with <<- lands among the globals, so those are wound back while it runs.
  shared <- setdiff(set_by_call(script, code), script$functions)
  for (name in shared) promise(script, name, number, home)
  on.exit(for (name in shared) promise(script, name, Inf, home))
  eval(code, scope)
  for (name in shared) try(assign(name, get(name, home), scope), silent = TRUE)
  if (is_definition(code) && called(assigned_value(code)) == "function") make_global(scope, code, home)
}

# A function sees the globals as they are at the end of the file.
make_global <- function(scope, code, home) {
  while (is_assignment(code)) {
    if (!is.call(code[[2L]])) environment(scope[[as.character(code[[2L]])]]) <- home
    code <- code[[3L]]
  }
}
