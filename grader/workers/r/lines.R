# A rubric's own lines, as something that can be called with a case's arguments. `state$line` is the one being run.

lines_runner <- function(request) {
  statements <- read_statements("<run>", request$code)
  names <- unique(unlist(lapply(statements, function(statement) all.names(statement$code))))
  surroundings <- list2env(own_functions(setdiff(names, request$names)), parent = globalenv())
  outputs <- as.character(request$outputs)
  function(arguments) {
    scope <- list2env(`names<-`(arguments, as.character(request$parameters)), parent = surroundings)
    for (statement in statements) {
      state$line <- statement$line
      if (!is.null(statement$problem)) stop(statement$problem$message, call. = FALSE)
      value <- eval(statement$code, scope)
    }
    if (!length(outputs)) return(value)
    values <- unname(mget(outputs, scope, inherits = TRUE))
    if (length(values) > 1L) values else values[[1L]]
  }
}

# R's own functions of these names, where the student has others. A generic of theirs is how their methods are found.
own_functions <- function(names) {
  is_replaced <- function(name) {
    theirs <- attempt(globalenv()[[name]])[[1L]]
    is.function(theirs) && !isS4(theirs) && !"UseMethod" %in% all.names(body(theirs)) && is_built_in(name)
  }
  replaced <- Filter(is_replaced, setdiff(intersect(names, ls(globalenv())), state$program$generics))
  mget(as.character(replaced), state$built_in, inherits = TRUE)
}
