# Loads a script's libraries and definitions, but not its analysis.
#
# Each global is a promise: the statement that sets it runs only if a function really reads it. So a column
# named in a formula, or an argument, never starts the analysis that has a variable of the same name.

DECLARATIONS <- c("options", "setClass", "setGeneric", "setMethod", "setValidity", "registerS3method")

script <- new.env()

load_definitions <- function(statements, wanted) {
  script$statements <- statements
  script$outcomes <- vector("list", length(statements))
  script$wanted <- wanted
  index_statements(statements)
  for (name in ls(script$binders, all.names = TRUE)) promise(name, Inf, globalenv())
  for (statement in statements) {
    load_libraries(statement$code)
    if (called(statement$code) %in% DECLARATIONS) try(eval(statement$code, globalenv()), silent = TRUE)
  }
}

index_statements <- function(statements) {
  script$binders <- binders <- new.env()
  script$functions <- character()
  for (number in seq_along(statements)) {
    code <- statements[[number]]$code
    for (name in c(statements[[number]]$names, setdiff(assigned_names(code), ""))) {
      if (is.null(code) || !name %in% script$functions || redefines(code, name)) {
        binders[[name]] <- c(binders[[name]], number)
      }
      if (is_definition(code) && is.name(code[[2L]])) script$functions <- c(script$functions, name)
    }
  }
}

# Whether `code` means to change a function, as f <- Vectorize(f) does and auc <- auc(scores, y) does not.
redefines <- function(code, name) {
  value <- assigned_value(code)
  if (!is_assignment(code)) return(FALSE)
  if (is.name(value)) return(as.character(value) %in% script$functions)
  is_definition(code) || (is.call(value) && length(value) > 1L && identical(value[[2L]], as.name(name)))
}

promise <- function(name, before, into) {
  force(name)
  force(before)
  delayedAssign(name, value_of(name, before), assign.env = into)
}

# What `name` holds just before statement `before`. A statement that fails leaves the earlier value.
value_of <- function(name, before) {
  # Looking for the function dist() also touches the analysis's variable `dist`.
  masked <- get0(name, parent.env(globalenv()), mode = "function")
  if (is.infinite(before) && !is.null(masked) && !is_used(name)) return(masked)
  numbers <- script$binders[[name]]
  problem <- NULL
  for (number in rev(numbers[numbers < before])) {
    outcome <- run_statement(number)
    if (inherits(outcome, "fault")) {
      if (is.null(problem)) problem <- outcome
    } else if (exists(name, outcome, inherits = FALSE)) {
      if (is.function(outcome[[name]]) || !name %in% script$functions) return(outcome[[name]])
    }
  }
  if (!is.null(masked) && !name %in% c(script$wanted, script$functions)) return(masked)
  stop(if (is.null(problem)) simpleError(sprintf("object '%s' not found", name)) else problem)
}

is_used <- function(name) {
  broken <- unlist(lapply(script$statements, `[[`, "names"))
  if (name %in% c(script$wanted, script$functions, broken)) return(TRUE)
  if (is.null(script$read)) {
    definitions <- Filter(is_definition, lapply(script$statements, `[[`, "code"))
    script$read <- as.character(unlist(lapply(definitions, outside_variables)))
  }
  name %in% script$read
}

# An environment with what the statement set, or its fault.
run_statement <- function(number) {
  if (is.null(script$outcomes[[number]])) {
    statement <- script$statements[[number]]
    code <- statement$code
    outcome <- statement$problem
    if (is.null(outcome)) {
      scope <- scope_before(number)
      if (called(code) == "<<-") code[[1L]] <- as.name("<-")
      result <- attempt(eval(code, scope), list(statement$file, statement$line, ""))
      outcome <- if (inherits(result, "fault")) result else scope
      if (is_definition(code) && called(assigned_value(code)) == "function") make_global(scope, code)
    }
    script$outcomes[[number]] <- outcome
  }
  script$outcomes[[number]]
}

scope_before <- function(number) {
  code <- script$statements[[number]]$code
  scope <- new.env(parent = globalenv())
  for (name in all.vars(code)) {
    if (any(script$binders[[name]] < number)) promise(name, number, scope)
  }
  scope
}

# A function sees the globals as they are at the end of the file.
make_global <- function(scope, code) {
  while (is_assignment(code)) {
    if (!is.call(code[[2L]])) environment(scope[[as.character(code[[2L]])]]) <- globalenv()
    code <- code[[3L]]
  }
}
