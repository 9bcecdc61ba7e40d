# The entry file of a worker that runs the instructor's R functions. hosted.py describes its functions.
# They live below base R's environment, where nothing that the instructor defines can be seen.

local(envir = new.env(parent = baseenv()), {
  entry <- environment()
  snapshots <- list()

  # The instructor's file is run in the global environment, and each of the reference's in one of its own.
  instructor_open <- function(own, is_solution, solutions) {
    lent <- list()
    for (chunks in solutions) {
      home <- new.env(parent = globalenv())
      run_chunks(chunks, home, TRUE)
      lent <- c(lent, as.list(home))
      list2env(as.list(home), globalenv())
    }
    run_chunks(own, globalenv(), is_solution)
    # Many scripts begin with rm(list = ls()).
    list2env(lent[setdiff(names(lent), ls(globalenv()))], globalenv())
    export()
    remember(globalenv())
    NULL
  }

  # A solution may hold an analysis that fails here, and that its functions do not need.
  run_chunks <- function(chunks, home, past_failures) {
    for (chunk in chunks) {
      lines <- strsplit(chunk[[2L]], "\n", fixed = TRUE)[[1L]]
      code <- parse(text = lines, srcfile = srcfilecopy(chunk[[1L]], lines), keep.source = TRUE, encoding = "UTF-8")
      for (number in seq_along(code)) {
        tryCatch(eval(code[[number]], home), error = function(error) {
          line <- attr(code, "srcref")[[number]][1L]
          if (!past_failures) stop(conditionMessage(error), " (", chunk[[1L]], ", line ", line, ")", call. = FALSE)
        })
      }
    }
  }

  # Only environments can be changed by a call, so a copy of each that `value` leads to is all of its state.
  remember <- function(value) {
    if (is.list(value)) return(lapply(unclass(value), remember))
    if (is.function(value)) value <- environment(value)
    if (!is.environment(value) || identical(value, entry)) return()
    is_package <- nzchar(environmentName(value)) && !identical(value, globalenv())
    if (is_package || any(vapply(snapshots, function(one) identical(one$home, value), TRUE))) return()
    variables <- variables_of(value)
    snapshots[[length(snapshots) + 1L]] <<- list(home = value, variables = variables)
    remember(variables)
    remember(parent.env(value))
  }

  variables_of <- function(home) {
    names <- setdiff(ls(home, all.names = TRUE), c(".Random.seed", "..."))
    names <- Filter(function(name) !bindingIsActive(name, home), names)
    sapply(names, function(name) tryCatch(get(name, home), error = function(error) NULL), simplify = FALSE)
  }

  forget <- function() {
    for (snapshot in snapshots) {
      now <- variables_of(snapshot$home)
      rm(list = setdiff(names(now), names(snapshot$variables)), envir = snapshot$home)
      for (name in names(snapshot$variables)) {
        saved <- snapshot$variables[[name]]
        if (!name %in% names(now) || !identical(now[[name]], saved)) assign(name, saved, snapshot$home)
      }
    }
  }

  instructor_parameters <- function(name) {
    callee <- get0(name, globalenv(), mode = "function", inherits = FALSE)
    if (is.null(callee)) return(NULL)
    defaults <- as.list(formals(callee))
    named <- setdiff(names(defaults), "...")
    optional <- Filter(function(name) !identical(defaults[[name]], quote(expr = )), named)
    list(as.list(named), as.list(optional), "..." %in% names(defaults))
  }

  instructor_installed <- function(packages) {
    Filter(function(package) nzchar(system.file(package = package)), packages)
  }

  # The call is made with variables, so that a message does not spell out the data.
  instructor_make <- function(name, names, values) {
    names <- as.character(names)
    scope <- list2env(`names<-`(values, names), parent = globalenv())
    eval(as.call(c(as.name(name), sapply(names, as.name, simplify = FALSE))), scope)
  }

  instructor_examine <- function(name, names, values, first) {
    if (first) forget()
    withRestarts(
      withCallingHandlers(list(value = instructor_make(name, names, values)), error = refuse_if_assertion),
      instructor_refuse = function(sentence) list(refusal = sentence)
    )
  }

  # An error inside one of the conditions of stopifnot() is the check's own, and is left to go its way.
  refuse_if_assertion <- function(error) {
    raiser <- sys.nframe() - 1L
    if (!identical(sys.function(raiser), stop)) return()
    caller <- sys.parents()[raiser]
    if (caller == 0L || !identical(sys.function(caller), stopifnot)) return()
    # Unless the condition has a name, the message is the check's own code.
    sentence <- conditionMessage(error)
    invokeRestart("instructor_refuse", if (sentence %in% names(sys.call(caller))) sentence else "")
  }

  export <- function() {
    list2env(mget(ls(entry, pattern = "^instructor_"), entry), globalenv())
  }

  export()
})
