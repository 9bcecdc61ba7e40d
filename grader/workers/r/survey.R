# What a reading of the code says about the ways of loading one function. loading.py describes the fields.

survey <- function(program, name) {
  program$way <- "definitions"
  script <- entry_script(program)
  defines <- function(number) is_definition(code_at(script, number))
  definitions <- Filter(defines, script$binders[[name]])
  is_variable <- !length(definitions) && length(script$binders[[name]])
  is_idle <- function(statement) is.null(statement$code) || is_inert(statement$code) || is_loader(statement$code)
  reached <- reach(script, name)
  has_two_meanings <- any(vapply(reached, function(each) !is.null(each$script$file) && is_built_in(each$name), TRUE))
  places <- function(numbers) lapply(script$statements[numbers], function(one) list(one$file, one$line))
  if (is_variable) {
    versions <- versions_of(script, name)
    definitions <- vapply(versions, max, 0L)
    earlier <- finished_at(script, name, versions[[length(versions)]])
  } else {
    earlier <- if (length(definitions)) moments(script, name, max(definitions), reached)
  }
  list(
    self_contained = all(vapply(reached, is_settled, TRUE)) && !changes_settings(script) && !has_two_meanings,
    has_analysis = has_two_meanings || !all(vapply(script$statements, is_idle, TRUE)),
    definitions = places(definitions),
    moments = places(earlier)
  )
}

# Whether a name is set once, to a function or a plain constant.
is_settled <- function(reached) {
  script <- reached$script
  numbers <- c(script$binders[[reached$name]], script$passed_over[[reached$name]])
  is_shared <- reached$name %in% unlist(script$globals_set_by)
  length(numbers) == 1L && is_inert(code_at(script, numbers)) && !is_shared
}

# Whether a statement may change what the function finds, without naming it.
changes_settings <- function(script) {
  any(vapply(script$statements, function(statement) {
    !is_definition(statement$code) && any(c("attach", "detach", OPAQUE) %in% all.names(statement$code))
  }, TRUE))
}

# The function's definition and its first use, where it would reach other statements than it does in the end.
moments <- function(script, name, defined, reached) {
  uses <- function(number) {
    code <- code_at(script, number)
    number > defined && !is_definition(code) && name %in% all.names(code)
  }
  keys <- function(reached) sort(unique(vapply(statements_reached(reached), key_of, "")))
  tried <- list(keys(reached))
  found <- integer()
  for (number in c(defined, Find(uses, seq_along(script$statements)))) {
    script$cutoff <- number
    then <- keys(reach(script, name))
    if (!any(vapply(tried, identical, TRUE, then))) found <- c(found, number)
    tried <- c(tried, list(then))
  }
  found
}

# The statements that set a variable, in groups: one that starts it afresh, and those that then change it.
versions_of <- function(script, name) {
  numbers <- script$binders[[name]]
  is_fresh <- function(number) {
    code <- code_at(script, number)
    is_assignment(code) && !is.call(code[[2L]]) && !name %in% all.vars(code[[3L]])
  }
  unname(split(numbers, cumsum(vapply(numbers, is_fresh, TRUE))))
}

# Where a variable that later exercises change may have been the answer: at its chunk's end, or when first used.
finished_at <- function(script, name, numbers) {
  files <- vapply(script$statements[numbers], `[[`, "", "file")
  uses <- function(number) number > numbers[1L] && !number %in% numbers && name %in% all.vars(code_at(script, number))
  first_use <- Position(uses, seq_along(script$statements), nomatch = Inf)
  setdiff(c(max(numbers[files == files[1L]]), max(numbers[numbers < first_use])), max(numbers))
}
