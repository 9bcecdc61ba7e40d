# Makes a confined R look like an ordinary one to the student's code.

CONSOLE <- file.path(getwd(), ".console")
KEPT_OUTPUT <- 4000L
KEPT_PRINTERS <- 200L
quit <- quit  # the driver keeps R's own, where a program's is replaced

prepare_surroundings <- function() {
  # No process can be started, and packages call system() as they load, only to describe the machine.
  replace_in("base", "system", function(command, intern = FALSE, ...) if (intern) character() else 127L)
  for (package in c("methods", "datasets", "utils", "grDevices", "graphics", "stats")) {
    library(package, character.only = TRUE)
  }
  options(keep.source = TRUE, device = no_device)
  options(conflicts.policy = list(warn = FALSE))  # looking for conflicts would force the script's promises
  setHook(packageEvent("parallel", "onLoad"), function(...) use_one_core())
  stand_ins <- list(
    install.packages = nothing,
    View = nothing,
    source = source_file,
    system = refuse_program,
    system2 = refuse_program,
    dev.off = function(...) if (grDevices::dev.cur() > 1L) grDevices::dev.off(...),
    # With salt, seeds that the program sets itself change too, so that a retry really draws anew.
    set.seed = function(seed, ...) set.seed(bitwXor(as.integer(c(seed, 0L)[1L]), state$salt), ...),
    print = function(x, ...) printing(print_as_usual(x, ...)),
    cat = function(...) printing(cat(...)),
    writeLines = function(...) printing(writeLines(...))
  )
  stand_ins[c("windows", "win.graph", "X11", "x11", "quartz")] <- list(no_device)
  state$built_in <- attach(stand_ins, name = "grader", warn.conflicts = FALSE)
}

# The student's own methods are found only by a call that is made among their names.
print_as_usual <- `environment<-`(function(x, ...) base::print(x, ...), globalenv())

take_refusal <- function() {
  on.exit(state$refusal <- NULL)
  if (!is.null(state$refusal)) list(state$refusal)
}

refuse_program <- function(...) {
  if (!state$is_loading) state$refusal <- fault("cannot start another program", student_frames(0L))
  invisible(127L)
}

replace_in <- function(package, name, value) {
  unlockBinding(name, asNamespace(package))
  assign(name, value, asNamespace(package))
}

use_one_core <- function() {
  forking <- parallel::mclapply
  replace_in("parallel", "mclapply", function(..., mc.cores) forking(..., mc.cores = 1L))
  replace_in("parallel", "detectCores", function(...) 1L)
}

reseed <- function(seed, salt) {
  seed <- as.integer(seed %% .Machine$integer.max)
  state$salt <- if (salt) seed else 0L
  set.seed(seed)
}

# Notes which of the student's lines is printing.
printing <- function(action) {
  before <- file.size(CONSOLE)
  force(action)
  size <- file.size(CONSOLE)
  check_output(size)
  state$prints <- state$prints + 1L
  if (isTRUE(size > before) && state$prints <= KEPT_PRINTERS) {
    state$printers <- unique(c(state$printers, rev(student_frames(0L))[1L]))
  }
  invisible(action)
}

check_output <- function(size) {
  if (isTRUE(size > state$program$output_limit)) {
    send("error", fault_record(fault("", kind = "output")), NULL)
    quit("no", runLast = FALSE)  # an error could be caught
  }
}

# What has been printed since the last time, and by which lines; NULL if nothing.
take_printed <- function() {
  size <- file.size(CONSOLE)
  printers <- Filter(length, state$printers)
  state$printers <- list()
  state$prints <- 0L
  if (!isTRUE(size > 0)) return(NULL)
  check_output(size)
  bytes <- readBin(CONSOLE, "raw", KEPT_OUTPUT)
  file.create(CONSOLE)
  list(printed = encoded(c(charToRaw("s"), count_bytes(length(bytes)), bytes)), printers = printers)
}
