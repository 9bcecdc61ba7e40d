# A script is a file's statements, with an index of those that set each name.
#
# `binders` holds, by name, the numbers of the statements that loading the definitions takes to set it.
# `passed_over` holds those that would put something else in a function's place. After the `cutoff`th
# statement, a name keeps its value. `entry` is the script that holds the question's function.

entry_script <- function(program) {
  script <- new_script(read_program(program$chunks, program), program)
  script$entry <- script
  script$neighbours <- new.env()
  if (!is.null(program$until)) {
    is_there <- function(statement) statement$file == program$until[[1L]] && statement$line == program$until[[2L]]
    script$cutoff <- Position(is_there, script$statements, right = TRUE, nomatch = Inf)
  }
  script
}

new_script <- function(statements, program) {
  script <- list2env(list(statements = statements, program = program, wanted = as.character(program$functions)))
  script$cutoff <- Inf
  script$binders <- new.env()
  script$passed_over <- new.env()
  script$functions <- character()
  script$globals_set_by <- list()
  script$needed <- list()
  for (number in seq_along(statements)) index_statement(script, number)
  script
}

index_statement <- function(script, number) {
  statement <- script$statements[[number]]
  code <- statement$code
  names <- c(statement$names, assigned_names(code))
  if (is_definition(code)) {
    for (name in names) script$globals_set_by[[name]] <- set_from_within(code)
  } else {
    changed <- Filter(function(name) length(script$binders[[name]]), changed_in_place(code))
    names <- unique(c(names, changed, set_by_call(script, code)))
  }
  for (name in names) {
    is_taken <- is.null(code) || !name %in% script$functions || redefines(script, code, name)
    index <- if (is_taken) script$binders else script$passed_over
    index[[name]] <- c(index[[name]], number)
    if (is_definition(code) && !is.call(code[[2L]])) script$functions <- union(script$functions, name)
  }
}

# The globals that a statement such as setup() sets. Trying out one of the rubric's functions is analysis.
set_by_call <- function(script, code) {
  name <- called(unwrapped(code))
  if (nzchar(name) && !name %in% script$wanted) script$globals_set_by[[name]]
}

# Whether `code` means to change a function, as f <- Vectorize(f) does and auc <- auc(scores, y) does not.
redefines <- function(script, code, name) {
  value <- assigned_value(code)
  if (!is_assignment(code)) return(FALSE)
  if (is.name(value)) return(as.character(value) %in% script$functions)
  is_definition(code) || (is.call(value) && length(value) > 1L && identical(value[[2L]], as.name(name)))
}

code_at <- function(script, number) script$statements[[number]]$code

binders_in_force <- function(script, name) {
  numbers <- script$binders[[name]]
  in_time <- numbers[numbers <= script$cutoff]
  if (length(in_time) || !length(numbers) || is_built_in_value(name)) return(in_time)
  # A function that has been used had R's own helper of this name. One that has not may yet get the student's.
  was_used <- !is_definition(code_at(script, script$cutoff))
  if (was_used && name %in% script$functions && is_built_in(name)) in_time else numbers[1L]
}

# Those that its value can come from: nothing survives a definition or a plain constant.
last_binders <- function(script, name) {
  numbers <- binders_in_force(script, name)
  last_inert <- Position(function(number) is_inert(code_at(script, number)), numbers, right = TRUE, nomatch = 1L)
  numbers[seq_along(numbers) >= last_inert]
}

is_built_in <- function(name) exists(name, state$built_in)

is_built_in_value <- function(name) is_built_in(name) && !is.function(get(name, state$built_in))

# The script whose `name` the code of `script` sees, if any.
owner_of <- function(script, name) {
  if (length(binders_in_force(script, name))) return(script)
  if (length(binders_in_force(script$entry, name))) return(script$entry)
  if (name %in% lent_names(script$program)) neighbour_with(script$entry, name)
}

# The student's S3 methods for a generic function.
methods_of <- function(script, generic) script$functions[startsWith(script$functions, paste0(generic, "."))]

# list(name, script, numbers) for each of the program's own names that `name` leads to, with its statements.
reach <- function(entry, name) {
  found <- list()
  pending <- list(list(name = name, script = entry))
  while (length(pending)) {
    use <- pending[[1L]]
    pending <- pending[-1L]
    owner <- owner_of(use$script, use$name)
    key <- paste(owner$file, use$name)
    if (is.null(owner) || key %in% names(found)) next
    numbers <- last_binders(owner, use$name)
    found[[key]] <- list(name = use$name, script = owner, numbers = numbers)
    used <- unlist(lapply(numbers, names_needed, script = owner))
    pending <- c(pending, lapply(unique(used), function(name) list(name = name, script = owner)))
  }
  found
}

# A call passes over variables, so c(1, 2) does not need the analysis's `c`.
names_needed <- function(script, number) {
  key <- as.character(number)
  if (is.null(script$needed[[key]])) {
    code <- code_at(script, number)
    calls <- called_names(code)
    functions <- c(script$functions, script$entry$functions, lent_names(script$program))
    own <- Filter(function(name) name %in% functions || !is_built_in(name), calls)
    methods <- unlist(lapply(calls, methods_of, script = script))
    script$needed[[key]] <- c(character(), outside_variables(code), own, methods)
  }
  script$needed[[key]]
}

statements_reached <- function(reached) {
  do.call(c, unname(lapply(reached, function(each) each$script$statements[each$numbers])))
}
