# Loads one program and answers requests to call its functions. worker.py describes the protocol.

state <- list2env(list(salt = 0L, prints = 0L, printers = list(), output_limit = Inf, passed = list()))

serve <- function() {
  prepare_surroundings()
  send_bytes(value_bytes("confined"))
  repeat {
    message <- receive()
    request <- message[[2L]]
    switch(message[[1L]],
      load = reply(attempt(load_program(request))),
      call = call_function(request),
      scan = reply(attempt(names_used(
        read_program(request$chunks, request$others), request[["function"]], unlist(request$skipped)
      ))),
      survey = reply(attempt(NULL)),
      body = reply(attempt(body_statements(request$text)))
    )
  }
}

reply <- function(result, arguments = NULL) {
  if (!inherits(result, "fault")) result <- attempt(encoded(value_bytes(result[[1L]])))
  extras <- take_printed()
  if (!is.null(arguments)) {
    if (is.null(extras)) extras <- list(printed = "", printers = list())
    extras$arguments <- arguments
  }
  if (inherits(result, "fault")) return(send("error", fault_record(result), extras))
  send("value", result[[1L]], extras)
}

load_program <- function(program) {
  if (!is.null(program$unreadable)) stop(program$unreadable, call. = FALSE)
  state$files <- c(vapply(program$chunks, `[[`, "", 1L), names(program$others))
  state$output_limit <- program$output_limit
  state$promised <- unlist(program$promised)
  reseed(program$seed, FALSE)
  state$provided <- attach(NULL, name = "provided")
  for (file in program$provided) sys.source(file, state$provided, toplevel.env = globalenv())
  if (program$way != "definitions") {
    list2env(as.list(program$variables), globalenv())
    for (chunk in program$chunks) run_whole(chunk[[1L]], chunk[[2L]])
  } else {
    load_definitions(read_program(program$chunks, program$others), as.character(program$functions))
  }
  for (asked in program$ask) assign(asked[[3L]], asker(asked[[1L]]), globalenv())
  NULL
}

run_whole <- function(file, text) {
  statements <- read_statements(file, text)
  for (statement in statements) if (!is.null(statement$problem)) stop(statement$problem)
  for (statement in statements) {
    result <- attempt(compiled(eval(statement$code, globalenv())), list(file, statement$line, ""))
    if (inherits(result, "fault")) stop(result)
  }
}

# R compiles only the student's code.
compiled <- function(code) {
  compiler::enableJIT(3L)
  on.exit(compiler::enableJIT(0L))
  code
}

call_function <- function(request) {
  name <- request[["function"]]
  found <- attempt(get0(name, globalenv(), inherits = FALSE))
  if (inherits(found, "fault")) return(reply(fault(found$message, found$trace, "load")))
  if (!is.function(found[[1L]])) return(reply(fault(function_names(), kind = "missing")))
  for (number in seq_along(request$calls)) {
    if (!is.null(request$seeds)) reseed(request$seeds[[number]], request$salt)
    arguments <- request$calls[[number]]
    result <- attempt(as_outputs(compiled(invoke(name, found[[1L]], arguments)), request$outputs))
    reply(result, if (request$echo) arguments)  # R passes by value, so they are unchanged
    if (inherits(result, "fault") && result$kind == "memory") return()
  }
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

function_names <- function() {
  paste(if (is.null(script$binders)) utils::lsf.str(globalenv()) else script$functions, collapse = " ")
}

provided_function <- function(name) {
  state$passed[[name]] <- get(sub("^.*\\.", "", name), state$provided)
}

provided_name <- function(value) {
  utils::head(names(Filter(function(passed) identical(passed, value), state$passed)), 1L)
}

asker <- function(question) {
  force(question)
  function(...) {
    given <- list(...)
    named <- if (is.null(names(given))) logical(length(given)) else nzchar(names(given))
    send("ask", list(question = question, arguments = unname(given[!named]), named = given[named]), NULL)
    answer <- receive()
    if (answer[[1L]] != "value") stop(answer[[2L]], call. = FALSE)
    answer[[2L]]
  }
}
