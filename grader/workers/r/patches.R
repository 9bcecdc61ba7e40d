# Makes a call with one statement of the program changed, and counts its steps. worker.py describes patching.

STEPS_IN_A_ROUND <- 5  # a round of a loop, or a call, takes about as long as this many lines of Python

take_step <- function() {
  state$steps_left <- state$steps_left - STEPS_IN_A_ROUND
  if (state$steps_left < 0) stop("OutOfSteps", call. = FALSE)
}

with_step <- function(code) call("{", as.call(list(take_step)), code)

# Only a worker that is sent "patching" pays for this. do.call() leaves return() to the student's own function.
COUNTING_LOOPS <- list(
  `for` = function(name, values, body) {
    do.call(`for`, list(substitute(name), substitute(values), with_step(substitute(body))), envir = parent.frame())
  },
  `while` = function(test, body) {
    do.call(`while`, list(substitute(test), with_step(substitute(body))), envir = parent.frame())
  },
  `repeat` = function(body) do.call(`repeat`, list(with_step(substitute(body))), envir = parent.frame())
)

start_counting <- function(patching) {
  state$steps_left <- patching$steps
  if (!is.null(state$patching)) return(state$patching <- patching)
  state$patching <- patching
  list2env(COUNTING_LOOPS, state$built_in)
  for (name in intersect(loaded_script()$functions, ls(globalenv(), all.names = TRUE))) {
    attempt(assign(name, counting(globalenv()[[name]]), globalenv()))
  }
}

# A copy that counts its calls. It is not compiled either: compiled code has R's own loops built in.
counting <- function(value) {
  if (typeof(value) != "closure" || isS4(value) || is.null(attr(value, "srcref"))) return(value)
  copy <- as.function(c(formals(value), list(with_step(body(value)))), environment(value))
  `attributes<-`(copy, attributes(value))
}

steps_taken <- function() {
  if (isTRUE(state$patching$covers)) state$patching$steps - state$steps_left
}

# The value of `action`, while the patch's statement stands in for the program's own.
patched <- function(patch, action) {
  state$steps_left <- state$patching$steps
  if (is.null(patch)) return(action)
  file <- patch[[1L]]
  home <- state$script$neighbours[[file]]$home
  if (is.null(home)) home <- globalenv()
  statements <- parse_text(file, split_lines(patch[[3L]]), patch[[2L]] - 1L)
  names <- unique(unlist(lapply(statements, assigned_names)))
  holders <- lapply(names, holders_of, home = home)
  before <- lapply(names, function(name) home[[name]])
  on.exit(for (at in seq_along(names)) assign_in(holders[[at]], names[at], before[[at]]))
  eval(statements, home)
  for (at in seq_along(names)) assign_in(holders[[at]], names[at], counting(home[[names[at]]]))
  action
}

# A function of another file is also wherever it has been lent.
holders_of <- function(name, home) {
  if (identical(home, globalenv())) return(list(home))
  borrowers <- list(globalenv(), as.environment("neighbours"))
  c(home, Filter(function(borrower) identical(borrower[[name]], home[[name]]), borrowers))
}

assign_in <- function(holders, name, value) for (holder in holders) assign(name, value, holder)
