# Errors, with the student's own lines.

KEPT_FRAMES <- 8L
STOPPED <- "this statement was stopped: "

fault <- function(message, trace = list(), kind = "error") {
  structure(list(message = message, trace = trace, kind = kind), class = c("fault", "error", "condition"))
}

# list(value), or a fault. `place` is the top-level statement that is being run, if any.
attempt <- function(code, place = NULL) {
  trace <- list()
  warned <- NULL
  is_meant <- FALSE
  outer <- sys.nframe()
  tryCatch(
    withCallingHandlers(
      list(code),
      error = function(error) {
        trace <<- student_frames(outer)
        is_meant <<- isTRUE(state$is_program) && is_stopping()
      },
      warning = function(warning) {
        warned <<- conditionMessage(warning)
        note_absent(warned)  # require() only warns
        tryInvokeRestart("muffleWarning")
      }
    ),
    error = function(error) {
      if (inherits(error, "fault")) {
        error$trace <- c(trace, error$trace)
        return(error)
      }
      described <- describe(error, c(if (!is.null(place)) list(place), trace), warned, !is.null(place))
      described$is_meant <- is_meant
      described
    }
  )
}

# Whether the error that is being signalled comes from the student's own stop() or stopifnot().
is_stopping <- function() {
  stops <- which(vapply(sys.calls(), called, "") %in% c("stop", "stopifnot"))
  callers <- sys.parents()[stops]
  any(vapply(callers, function(caller) identical(topenv(sys.frame(caller)), globalenv()), TRUE))
}

describe <- function(error, trace, warned, is_statement) {
  message <- paste(conditionMessage(error), collapse = " ")
  if (grepl("^(cannot allocate|vector memory|memory exhausted)|could not allocate memory", message)) {
    return(fault(message, trace, "memory"))
  }
  # Which file it was, and why, R says only in a warning.
  if (startsWith(message, "cannot open the connection") && length(warned)) {
    return(fault(paste("Error:", warned[1L]), trace))
  }
  may_be_data <- is_statement && grepl("^object .* not found", message)
  if (may_be_data || grepl("could not find function|of mode 'function' was not found", message)) {
    message <- paste(c(message, absences_behind(message)), collapse = "; ")
  }
  call <- conditionCall(error)
  ours <- is.null(call) || called(call) %in% c("eval", "value_of", "withCallingHandlers", "doTryCatch")
  where <- if (ours) "" else paste(" in", substr(deparse(call, nlines = 1L), 1L, 80L))
  described <- fault(paste0("Error", where, ": ", message), trace)
  described$types <- as.list(class(error))
  described
}

# A package that only draws is not to blame for a name that is one letter from a function's.
absences_behind <- function(message) {
  name <- sub("^[^\"']*[\"']([^\"']*).*", "\\1", message)
  known <- c(ls(baseenv()), ls("package:stats"), ls(globalenv()))
  if (!length(state$absent) || !any(utils::adist(name, known) == 1L)) return(state$absent)
  harmless <- paste(c(PLOTTING_PACKAGES, names(EDITOR_PACKAGES)), collapse = "|")
  grep(paste0("called .(", harmless, ").$"), state$absent, value = TRUE, invert = TRUE)
}

with_place <- function(fault) {
  if (!length(fault$trace)) return(fault$message)
  place <- fault$trace[[1L]]
  sprintf("it needs %s, line %d, which failed: %s", place[[1L]], as.integer(place[[2L]]), fault$message)
}

# A function that finds no value, or R's own df(), fails with an error that hides the cause.
with_root_cause <- function(problem, failures) {
  if (!length(failures) || problem$kind == "memory") return(problem)
  root <- failures[[1L]]
  if (root$message != problem$message) problem$message <- paste0(problem$message, "; ", with_place(root))
  problem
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
  c(list(kind = fault$kind, message = message, trace = trace), fault[intersect(c("types", "line", "name"), names(fault))])
}
