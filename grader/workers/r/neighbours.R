# The functions of the student's other files, which a file may call without source().
#
# Each such file is loaded by its definitions when it is first needed, into an environment of its own, so
# that its helpers and constants are its own too. `program$neighbours` gives the file for each name.

# Whether the file is named for the function, or the rubric names it.
is_meant <- function(program, name) {
  file <- program$neighbours[[name]]
  !is.null(file) && (name == sub("\\.[Rr]$", "", basename(file)) || name %in% program$functions)
}

# A draft that happens to define mean() never replaces R's. Beside a dist.R, dist() may mean either, so the
# ways of loading differ, and both are tried.
lent_names <- function(program) {
  is_lent <- function(name) !is_built_in(name) || (program$way == "definitions" && is_meant(program, name))
  Filter(is_lent, names(program$neighbours))
}

neighbour_with <- function(entry, name) {
  program <- entry$program
  file <- program$neighbours[[name]]
  if (is.null(entry$neighbours[[file]])) {
    script <- new_script(read_other(file, program), program)
    script$file <- file
    script$entry <- entry
    entry$neighbours[[file]] <- script
  }
  entry$neighbours[[file]]
}

lend <- function(names, into) {
  lapply(names, function(name) delayedAssign(name, lent_function(name), assign.env = into))
}

lent_function <- function(name) {
  script <- neighbour_with(loaded_script(), name)
  if (is.null(script$home)) load_definitions(script, new.env(parent = globalenv()))
  get(name, script$home, inherits = FALSE)
}

# Packages that the file attaches hide these, and rm() cannot remove them.
offer_neighbours <- function(program) {
  if (length(program$neighbours)) lend(lent_names(program), attach(NULL, name = "neighbours"))
}

# Once the file has loaded, those that are plainly meant come before packages too.
promote_neighbours <- function(program) {
  lacking <- setdiff(lent_names(program), ls(globalenv(), all.names = TRUE))
  lend(Filter(function(name) is_meant(program, name), lacking), globalenv())
  lacking
}

# As with the file's own, what they are sure to read is computed while a slow statement can still be named.
prepare_neighbours <- function(entry) {
  for (reached in do.call(c, lapply(entry$wanted, reach, entry = entry))) {
    if (is.null(reached$script$file) || !reached$name %in% lent_names(entry$program)) next
    if (is.function(attempt(lent_function(reached$name))[[1L]])) compute_needed(reached$script, reached$name)
  }
}
