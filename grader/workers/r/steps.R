# Runs top-level statements, and remembers those that failed. worker.py describes steps.

key_of <- function(statement) paste(statement$file, statement$line, statement$source[2L])

# list(value), or a fault. `action` carries the statement out.
run_step <- function(statement, action) {
  place <- place_of_statement(statement)
  is_step <- goes_on() && !is_inert(statement$code)
  stopped <- Find(function(each) each[[1L]] == place[[1L]] && each[[2L]] == place[[2L]], state$program$stopped)
  result <- if (!is.null(statement$problem)) {
    statement$problem
  } else if (is_step && !is.null(stopped)) {
    fault(paste0(STOPPED, stopped[[3L]]), list(place))
  } else {
    attempt(if (is_step && state$is_loading) announced(place, action) else action, place)
  }
  if (inherits(result, "fault") && !is_inert(statement$code)) state$failures[[key_of(statement)]] <- result
  result
}

goes_on <- function() !state$program$way %in% c("whole", "nothing")

announced <- function(place, action) {
  outer <- state$step
  state$step <- place[1:2]
  send("step", state$step, NULL)
  on.exit({
    state$step <- outer
    if (!is.null(outer)) send("step", outer, NULL)  # the statement that needed this one goes on
  })
  action
}

# The faults of the statements that should have made what a function uses, in the order in which they came.
failures_behind <- function(name) {
  if (!length(state$failures)) return(list())
  if (is.null(state$needed[[name]])) {
    keys <- attempt(vapply(statements_reached(reach(loaded_script(), name)), key_of, ""))
    state$needed[[name]] <- if (inherits(keys, "fault")) character() else keys[[1L]]
  }
  unname(state$failures[names(state$failures) %in% state$needed[[name]]])
}

run_text <- function(file, text, home) {
  statements <- read_statements(file, text)
  if (goes_on()) for (statement in statements) run_past_failure(statement, home) else run_all(statements, home)
}

# The first failure ends it, unless that is a package's and we are going past those.
run_all <- function(statements, home) {
  for (statement in statements) if (!is.null(statement$problem)) stop(statement$problem)
  for (statement in statements) {
    if (goes_on() && is_loader(statement$code)) {
      load_libraries(statement, home)
      next
    }
    result <- run_step(statement, carry_out(statement, home))
    if (!inherits(result, "fault")) next
    if (!goes_on() || !any(LOADERS %in% all.names(statement$code))) stop(result)
    load_libraries(statement, home)
  }
}

carry_out <- function(statement, home) {
  on.exit({
    note_figures(place_of_statement(statement))
    put_back_replacements(statement$code, home)
  })
  result <- withVisible(compiled(eval(statement$code, home)))
  if (result$visible && is_shown(result$value)) print_as_usual(result$value)
  NULL
}

# Rscript prints each visible value of a program, though not of a file that it sources. knitr draws a ggplot so.
is_shown <- function(value) {
  if (isTRUE(state$is_program)) !length(state$sourcing) else is_figure(value)
}

run_past_failure <- function(statement, home) {
  if (is_loader(statement$code)) return(load_libraries(statement, home))
  keep_what_may_be_lost(statement$code)
  result <- run_step(statement, {
    require_variables(statement$code, home)
    carry_out(statement, home)
  })
  if (inherits(result, "fault")) {
    state$unset[Filter(is_built_in, assigned_names(statement$code))] <- list(result)
    load_libraries(statement, home)  # one absent package must not keep out the others of its block
  }
  if (state$is_loading) take_printed()  # what the analysis prints is no call's
}

# Where `df` could not be read, nrow(df) would find R's function of that name, and give NULL without a word.
require_variables <- function(code, home) {
  if (!length(state$unset) || !is_assignment(code) || is_definition(code)) return()
  for (name in intersect(certain_variables(code), names(state$unset))) {
    if (is.function(get(name, home)) && !exists(name, home, inherits = FALSE)) stop(state$unset[[name]])
  }
}

run_past_failures <- function(chunks) {
  for (chunk in chunks) run_text(chunk[[1L]], chunk[[2L]], globalenv())
  for (name in names(state$kept)) {
    kept <- state$kept[[name]]
    is_lost <- if (is.function(kept)) {
      !is.function(get0(name, globalenv(), inherits = FALSE))
    } else {
      !exists(name, globalenv(), inherits = FALSE) && !is_built_in_value(name)
    }
    if (is_lost) assign(name, kept, globalenv())
  }
}

# Neither rm(list = ls()) nor auc <- auc(scores, y) takes away what was defined.
keep_what_may_be_lost <- function(code) {
  if (!state$is_loading || is_definition(code)) return()
  removes <- any(c("rm", "remove") %in% all.names(code))
  for (name in intersect(ls(globalenv()), if (removes) ls(globalenv()) else all.names(code))) {
    value <- globalenv()[[name]]
    if (is.function(value) || (removes && !is.function(state$kept[[name]]))) state$kept[[name]] <- value
  }
}

# Stands in for source(), so that a handed-in file is found by any path and is run as the main one is.
source_file <- function(file, local = FALSE, ...) {
  others <- state$program$others
  own <- file_meant(file, names(others))
  home <- if (is.environment(local)) local else if (isTRUE(local)) parent.frame() else globalenv()
  if (is.null(own)) {
    ours <- file_meant(file, unlist(state$program$provided))
    return(source(if (is.null(ours)) file else file.path(HOME, ours), home, ...))
  }
  if (own %in% state$sourcing) return(invisible())
  outer <- state$sourcing
  state$sourcing <- c(outer, own)
  on.exit(state$sourcing <- outer)
  run_text(own, others[[own]], home)
  if (!state$is_loading) answer_for_functions(home)
  invisible()
}
