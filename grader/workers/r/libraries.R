# The library() calls of a script whose analysis is not run. One that fails costs only what needs it.

LOADERS <- c("library", "require", "p_load")

load_libraries <- function(statement, home) {
  code <- statement$code
  if (!any(LOADERS %in% all.names(code)) || is_definition(code)) return()
  result <- run_step(statement, attach_packages(code, home))
  if (inherits(result, "fault") && startsWith(result$message, STOPPED)) {
    state$absent <- union(state$absent, with_place(result))
  }
}

attach_packages <- function(code, home) {
  if ("character.only" %in% unlist(lapply(calls_in(code, TRUE), names))) {
    # The names are computed, as in lapply(packages, library, character.only = TRUE).
    tolerant <- function(package, ...) attach_package(package)
    eval(code, list(library = tolerant, require = tolerant), home)
  } else {
    for (package in packages_named(calls_in(code, FALSE))) attach_package(package)
  }
}

packages_named <- function(calls) {
  unlist(lapply(Filter(function(call) called(call) %in% LOADERS, calls), function(call) {
    arguments <- as.list(call)[-1L]
    if (!is.null(names(arguments))) arguments <- arguments[names(arguments) %in% c("", "package")]
    as.character(arguments)
  }))
}

attach_package <- function(package) {
  result <- attempt(if (!defer(package)) library(package, character.only = TRUE))
  if (inherits(result, "fault")) {
    note_absent(result$message)
    stand_in_for(package)
  }
  !inherits(result, "fault")
}

# A promised package is attached when one of its names is first used: glmnet alone takes five times as long
# as starting R, and each failing question starts R anew. Other packages may do anything as they load.
defer <- function(package) {
  title <- paste0("deferred:", package)
  if (title %in% search()) return(TRUE)
  if (!package %in% state$program$promised || package %in% .packages()) return(FALSE)
  folder <- find.package(package)
  depends <- names(readRDS(file.path(folder, "Meta", "package.rds"))$Depends)
  offered <- lapply(c(folder, find.package(setdiff(depends, .packages()))), listed_names)
  if (anyNA(unlist(offered))) return(FALSE)
  indirect <- Filter(function(name) !exists(name, parent.env(globalenv())), unlist(offered[-1L]))
  stubs <- attach(NULL, name = title)
  lapply(c(offered[[1L]], indirect), function(name) {
    delayedAssign(name, assign.env = stubs, {
      if (title %in% search()) detach(title, character.only = TRUE)
      library(package, character.only = TRUE)
      get(name, parent.env(globalenv()))
    })
  })
  TRUE
}

# What attaching a package makes visible, or NA if only loading it can tell.
listed_names <- function(folder) {
  listing <- readRDS(file.path(folder, "Meta", "nsInfo.rds"))
  lazy_data <- file.exists(file.path(folder, "data", "Rdata.rdx"))
  if (length(listing$exportPatterns) || lazy_data) NA else unname(listing$exports)
}
