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
  has_started <- !is.null(state$patching)
  state$patching <- patching
  if (has_started) return()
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
  code <- parse_text(file, split_lines(patch[[3L]]), patch[[2L]] - 1L)[[1L]]
  apply_patch <- if (called(code) == "setMethod") patch_s4 else if (holds_methods(code)) patch_class else patch_variable
  undoing <- apply_patch(code, home)
  on.exit(for (undo in undoing) undo())
  action
}

# Each of the three gives the functions that undo it.
patch_variable <- function(code, home) {
  name <- assigned_names(code)[1L]
  holders <- holders_of(name, home)
  value <- eval(code, new.env(parent = home))
  if (is_definition(code)) environment(value) <- home
  lapply(holders, replace_for_now, name = name, value = counting(value))
}

patch_s4 <- function(code, home) {
  declaration <- match.call(methods::setMethod, code)
  generic <- eval(declaration$f, home)
  signature <- eval(declaration$signature, home)
  before <- methods::getMethod(generic, signature)
  eval(code, home)
  list(function() methods::setMethod(generic, signature, before@.Data, where = home))
}

# As Stack <- setRefClass(...) and Stack$methods(...) do.
holds_methods <- function(code) {
  called(assigned_value(code)) == "setRefClass" || (is.call(code) && called(code[[1L]]) == "$")
}

# To declare a Reference class again would cost as much as fifty calls, so only its methods are replaced.
patch_class <- function(code, home) {
  generator <- eval(if (is_assignment(code)) code[[2L]] else code[[1L]][[2L]], home)
  table <- methods::getClass(generator@className, where = home)@refMethods
  arguments <- do.call(c, lapply(unname(calls_in(code, FALSE)), as.list))
  written <- Filter(function(part) called(part) == "function", arguments[names(arguments) %in% names(table)])
  lapply(names(written), function(name) {
    method <- table[[name]]
    method@.Data <- counting(eval(written[[name]], home))
    replace_for_now(table, name, method)
  })
}

# A function of another file is also wherever it has been lent.
holders_of <- function(name, home) {
  if (identical(home, globalenv())) return(list(home))
  borrowers <- list(globalenv(), as.environment("neighbours"))
  c(home, Filter(function(borrower) identical(borrower[[name]], home[[name]]), borrowers))
}

replace_for_now <- function(holder, name, value) {
  before <- holder[[name]]
  assign(name, value, holder)
  function() assign(name, before, holder)
}
