# Finds, among the functions that a scan reaches, those that can call themselves, directly or through others.

SELVES <- c("self", ".self", "private", "this")

# A function that is passed on, as to sapply(), counts as called.
note_calls <- function(scan, uses, file, is_doubtful) {
  inner <- unique(unlist(lapply(uses, `[[`, "within")))
  for (use in uses) {
    is_passed <- use$is_passed && use$name %in% c(inner, scan$entry$functions)
    if (!length(use$within) || !is.null(use$package) || !(use$call || is_passed) || identical(use$object, "super")) next
    caller <- use$within[length(use$within)]
    note <- function(callee, is_sure) {
      call <- list(caller = caller, callee = callee, is_sure = is_sure && !is_doubtful, file = file, line = use$line)
      scan$calls <- c(scan$calls, list(call))
    }
    if (use$name == "Recall") {
      note(caller, TRUE)
    } else if (!is.null(use$object)) {
      note(paste0("$", use$name), use$object %in% SELVES)  # the class of any other object is not known
    } else if (use$call || !is_also_variable(use, scan)) {
      note(use$name, TRUE)
      # A Reference class's methods call each other by their bare names.
      if (!use$name %in% scan$entry$functions && !is_built_in(use$name)) note(paste0("$", use$name), TRUE)
      if (use$call) for (method in methods_of(scan$entry, use$name)) note(method, FALSE)
    }
  }
}

# As `total` is in total <- function(x) { total <- 0; ...; return(total) }.
is_also_variable <- function(use, scan) {
  definitions <- lapply(scan$entry$binders[[use$within[1L]]], code_at, script = scan$entry)
  variables <- function(code) {
    helpers <- lapply(Filter(is_definition, calls_in(assigned_value(code), TRUE)), assigned_names)
    setdiff(local_names(code), unlist(helpers))
  }
  use$name %in% unlist(lapply(definitions, variables))
}

note_recursion <- function(scan) {
  sure <- Filter(function(call) call$is_sure, scan$calls)
  callers <- vapply(scan$calls, `[[`, "", "caller")
  for (call in scan$calls) {
    if (!call$callee %in% callers || !leads_to(scan$calls, call$callee, call$caller)) next
    is_sure <- call$is_sure && leads_to(sure, call$callee, call$caller)
    note_use(scan, "recursion", call$file, call$line, !is_sure)
  }
}

leads_to <- function(calls, start, goal) {
  callers <- vapply(calls, `[[`, "", "caller")
  callees <- vapply(calls, `[[`, "", "callee")
  reached <- start
  while (length(more <- setdiff(callees[callers %in% reached], reached))) reached <- c(reached, more)
  goal %in% reached
}
