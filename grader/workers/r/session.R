# Loads one program and answers requests to call its functions. worker.py describes the protocol.

state <- list2env(list(salt = 0L, prints = 0L, printers = list(), passed = list(), prompts = 0L))
state$is_loading <- FALSE
state$failures <- list()  # by statement
state$needed <- list()  # by function, the statements that it reaches
state$unset <- list()  # by name, the fault that kept it from being set
state$kept <- list()  # by name, what a later statement may have removed
state$borrowed <- list()  # by name, what the reference has lent

serve <- function() {
  prepare_surroundings()
  send_bytes(value_bytes("confined"))
  repeat {
    message <- receive()
    request <- message[[2L]]
    switch(message[[1L]],
      load = reply(attempt(load_program(request))),
      call = call_function(request),
      lend = reply(attempt(serve_borrower(request))),
      figures = reply(attempt(figure_places())),
      figure = reply(attempt(figure_text(request$number))),
      scan = reply(attempt(names_used(request, request[["function"]], unlist(request$skipped)))),
      survey = reply(attempt(survey(request, request[["function"]]))),
      body = reply(attempt(body_statements(request$text)))
    )
  }
}

reply <- function(result, arguments = NULL, doubts = list()) {
  if (!inherits(result, "fault")) result <- attempt(encoded(value_bytes(result[[1L]])))
  extras <- take_printed()
  steps <- steps_taken()
  if (!is.null(arguments) || length(doubts) || !is.null(steps)) {
    if (is.null(extras)) extras <- list(printed = "", printers = list())
    extras$arguments <- arguments
    extras$steps <- steps
    extras$doubts <- lapply(doubts, fault_record)
  }
  if (inherits(result, "fault")) return(send("error", fault_record(result), extras))
  send("value", result[[1L]], extras)
}

load_program <- function(program) {
  if (!is.null(program$unreadable)) stop(program$unreadable, call. = FALSE)
  state$program <- program
  state$files <- c(vapply(program$chunks, `[[`, "", 1L), names(program$others))
  # Those that were provided, or laid out for one case, come first.
  state$given <- setdiff(list.files(HOME, recursive = TRUE), program$handed_in)
  state$data <- c(state$given, as.character(program$handed_in))
  state$is_loading <- TRUE
  on.exit(state$is_loading <- FALSE)
  reseed(program$seed, FALSE)
  if (goes_on()) prepare_desktop(program_texts(program))
  if (!is.null(program$figures)) keep_figures()
  offer_neighbours(program)
  state$provided <- attach(NULL, name = "provided")
  for (file in program$provided) sys.source(file, state$provided, toplevel.env = globalenv())
  list2env(as.list(program$variables), globalenv())
  fetch_borrowed(program$borrow)
  switch(program$way,
    "whole" = for (chunk in program$chunks) run_text(chunk[[1L]], chunk[[2L]], globalenv()),
    "past failures" = run_past_failures(program$chunks),
    "definitions" = load_definitions(loaded_script(), globalenv())
  )
  borrowed <- promote_neighbours(program)
  answer_for_functions(globalenv())
  if (program$way == "definitions") compute_needed(loaded_script(), loaded_script()$wanted)
  if (length(borrowed)) prepare_neighbours(loaded_script())
  NULL
}

program_texts <- function(program) c(vapply(program$chunks, `[[`, "", 2L), unlist(program$others))

# Running a whole file seldom needs it, so it is made when it is first asked for.
loaded_script <- function() {
  if (is.null(state$script)) state$script <- entry_script(state$program)
  state$script
}

answer_for_functions <- function(home) {
  for (asked in state$program$ask) assign(asked[[3L]], asker(asked[[1L]]), home)
  list2env(state$borrowed[setdiff(names(state$borrowed), state$replaced)], home)
}

# R compiles only the student's code, and none of it once steps are counted.
compiled <- function(code) {
  if (!is.null(state$patching)) return(code)
  compiler::enableJIT(3L)
  on.exit(compiler::enableJIT(0L))
  code
}

call_function <- function(request) {
  if (!is.null(request$patching)) start_counting(request$patching)
  if (!is.null(request$command)) return(run_command(request))
  has_lines <- !is.null(request$lines)
  names <- if (has_lines) as.character(request$lines$names) else request[["function"]]
  for (name in names) {
    absence <- why_absent(name, request$lines)
    if (!is.null(absence)) return(reply(absence))
  }
  perform <- if (has_lines) lines_runner(request$lines) else function_caller(names)
  for (number in seq_along(request$calls)) {
    if (!is.null(request$seeds)) reseed(request$seeds[[number]], request$salt)
    arguments <- request$calls[[number]]
    state$line <- 0L
    result <- attempt(as_outputs(
      if (is.null(request$patching)) compiled(perform(arguments))
      else patched(request$patching$patches[[number]], perform(arguments)),
      request$outputs
    ))
    failures <- unique(do.call(c, lapply(names, failures_behind)))
    if (inherits(result, "fault")) {
      result <- with_root_cause(result, failures)
      result$line <- state$line
    }
    reply(result, if (request$echo) arguments, c(failures, take_refusal()))  # R passes by value, so they are unchanged
    if (inherits(result, "fault") && result$kind == "memory") return()
  }
}

function_caller <- function(name) {
  callee <- globalenv()[[name]]
  function(arguments) invoke(name, if (is.null(state$patching)) callee else globalenv()[[name]], arguments)
}

# Calls by name with variables, so that messages and match.call() do not spell out the data.
invoke <- function(name, callee, arguments) {
  labels <- sprintf("argument%d", seq_along(arguments))
  formal <- setdiff(names(formals(callee)), c("...", name))
  if (length(formal) >= length(labels)) labels <- formal[seq_along(labels)]
  scope <- list2env(`names<-`(c(list(callee), arguments), c(name, labels)), parent = globalenv())
  eval(as.call(lapply(c(name, labels), as.name)), scope)
}

as_outputs <- function(value, count) {
  if (count > 1L && (is.list(value) || (is.atomic(value) && length(value) == count))) {
    encoded(sequence_bytes("t", with_lone_names(as.list(value))))
  } else {
    with_lone_names(value)
  }
}

# A fault, or NULL if the program has it. Lines may use a variable, or what was provided, as well as a function.
why_absent <- function(name, lines) {
  for_lines <- !is.null(lines)
  found <- attempt(get0(name, globalenv(), inherits = FALSE))
  if (inherits(found, "fault")) return(fault(found$message, found$trace, "load"))
  is_set <- exists(name, globalenv(), inherits = FALSE) || name %in% ls(state$provided)
  if (if (for_lines) is_set else is.function(found[[1L]])) return(NULL)
  failures <- failures_behind(name)
  if (length(failures)) return(fault(failures[[1L]]$message, failures[[1L]]$trace, "load"))
  if (!for_lines) return(fault(paste(loaded_script()$functions, collapse = " "), kind = "missing"))
  if (is_built_in(name) && name %in% unlist(lapply(read_statements("", lines$code), function(one) called_names(one$code)))) {
    return(fault(sprintf("there is nothing named %s, other than R's own function", name), kind = "load"))
  }
  absence <- fault(paste(ls(globalenv()), collapse = " "), kind = "missing")
  absence$name <- name
  absence
}

provided_function <- function(name) {
  if (startsWith(name, HANDLE)) return(behind_handle(name))
  state$passed[[name]] <- get(sub("^.*\\.", "", name), state$provided)
}

provided_name <- function(value) {
  if (inherits(value, "borrowed")) return(attr(value, "handle"))
  utils::head(names(Filter(function(passed) identical(passed, value), state$passed)), 1L)
}

asker <- function(question) {
  force(question)
  function(...) {
    send("ask", c(list(question = question), by_place_and_name(list(...))), NULL)
    answer <- receive()
    if (answer[[1L]] != "value") stop(answer[[2L]], call. = FALSE)
    answer[[2L]]
  }
}

by_place_and_name <- function(given) {
  labels <- if (is.null(names(given))) character(length(given)) else names(given)
  is_named <- nzchar(labels)
  list(arguments = unname(given[!is_named]), named = `names<-`(given[is_named], labels[is_named]))
}
