# Errors, with the student's own lines.

KEPT_FRAMES <- 8L

fault <- function(message, trace = list(), kind = "error") {
  structure(list(message = message, trace = trace, kind = kind), class = c("fault", "error", "condition"))
}

# list(value), or a fault. `place` is the top-level statement that is being run, if any.
attempt <- function(code, place = NULL) {
  trace <- list()
  outer <- sys.nframe()
  tryCatch(
    withCallingHandlers(
      list(code),
      error = function(error) trace <<- student_frames(outer),
      warning = function(warning) {
        note_absent(conditionMessage(warning))  # require() only warns
        tryInvokeRestart("muffleWarning")
      }
    ),
    error = function(error) {
      if (inherits(error, "fault")) return(fault(error$message, c(trace, error$trace), error$kind))
      describe(error, c(if (!is.null(place)) list(place), trace))
    }
  )
}

describe <- function(error, trace) {
  message <- paste(conditionMessage(error), collapse = " ")
  if (grepl("^(cannot allocate|vector memory|memory exhausted)|could not allocate memory", message)) {
    return(fault(message, trace, "memory"))
  }
  if (grepl("could not find function", message)) message <- paste(c(message, state$absent), collapse = "; ")
  call <- conditionCall(error)
  ours <- is.null(call) || called(call) %in% c("eval", "value_of", "withCallingHandlers", "doTryCatch")
  where <- if (ours) "" else paste(" in", substr(deparse(call, nlines = 1L), 1L, 80L))
  fault(paste0("Error", where, ": ", message), trace)
}

note_absent <- function(message) {
  state$absent <- union(state$absent, regmatches(message, regexpr("there is no package called .*", message)))
}

# list(file, line, function) for each frame past `outer` that runs the student's code, innermost last.
student_frames <- function(outer) {
  calls <- sys.calls()
  numbers <- seq_along(calls)
  numbers <- numbers[numbers > outer & numbers < length(calls)]
  places <- list()
  name <- ""
  for (number in numbers[numbers > length(calls) - 200L]) {
    # A call knows the statement that made it. A body without braces has none, so its own line stands in.
    if (!is.null(place <- place_of(attr(calls[[number]], "srcref"), name))) places <- c(places, list(place))
    callee <- sys.function(number)
    if (!is.null(place <- place_of(attr(callee, "srcref"), called(calls[[number]])))) {
      name <- place[[3L]]
      if (called(body(callee)) != "{") places <- c(places, list(place))
    }
  }
  unique(places, fromLast = TRUE)
}

place_of <- function(source, name) {
  file <- attr(source, "srcfile")$filename
  if (length(file) == 1L && file %in% state$files) list(file, source[1L], name)
}

fault_record <- function(fault) {
  trace <- fault$trace[seq_along(fault$trace) > length(fault$trace) - KEPT_FRAMES]
  message <- substr(iconv(fault$message, "UTF-8", "UTF-8", sub = "?"), 1L, 2000L)
  list(kind = fault$kind, message = message, trace = trace)
}
