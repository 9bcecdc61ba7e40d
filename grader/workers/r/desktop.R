# Stands in for the student's own machine: its folders, its keyboard, RStudio, and packages that only draw.
# Only the ways of loading that go past failures have these.

MOST_PROMPTS <- 20L
PLOTTING_PACKAGES <- c("ggplot2", "ggthemes", "ggrepel", "gridExtra", "cowplot", "patchwork", "corrplot", "pheatmap")
TIDYVERSE <- c("ggplot2", "tibble", "tidyr", "readr", "purrr", "dplyr", "stringr", "forcats", "lubridate")
PLOTTING_CALLS <- paste0(
  "^(ggplot|qplot|ggsave|ggtitle|aes|labs|[xy]lab|[xy]lim|guides|annotate|theme|grid.arrange|plot_grid|corrplot|",
  "pheatmap|(geom|stat|theme|coord|facet|scale_(x|y|colou?r|fill|size|shape))_.*)$"
)

nothing <- function(...) invisible()

no_device <- function(...) if (is.null(state$figures)) grDevices::pdf(NULL) else open_figure_device()

no_plot <- function(...) invisible(structure(list(), class = "no_plot"))

open_document <- function(...) list(path = file.path(HOME, state$program$entry))

# Those that are there for the editor's sake, whether or not they are installed.
EDITOR_PACKAGES <- list(
  here = list(here = function(...) file.path(HOME, ...), i_am = nothing),
  rstudioapi = list(
    getActiveDocumentContext = open_document,
    getSourceEditorContext = open_document,
    documentPath = function(...) open_document()$path,
    getActiveProject = function() HOME,
    isAvailable = function(...) TRUE
  ),
  knitr = list(opts_chunk = list(set = nothing), opts_knit = list(set = nothing), kable = function(x, ...) x)
)

prepare_desktop <- function(texts) {
  relocate_files()
  stand_ins <- list(
    setwd = function(dir) invisible(tryCatch(setwd(dir), error = function(error) getwd())),
    file.exists = function(...) file.exists(vapply(c(...), located, "", USE.NAMES = FALSE)),
    file.choose = only_data_file,
    choose.files = only_data_file,
    download.file = copy_instead,
    url = function(description, ...) if (file.exists(located(description))) file(description, ...) else url(description, ...),
    readline = read_no_line,
    sys.nframe = frame_number,
    quit = leave,
    q = leave
  )
  stand_ins[c("png", "jpeg", "bmp", "tiff", "svg", "pdf")] <- list(no_device)
  # Every use of :: is slower through a stand-in, so a program gets it only if it has to.
  qualified <- paste0("(", paste(c(names(EDITOR_PACKAGES), PLOTTING_PACKAGES), collapse = "|"), ")::")
  if (any(grepl(qualified, texts, perl = TRUE))) stand_ins[["::"]] <- exported
  list2env(stand_ins, state$built_in)
}

# A script asks whether it is being run, and not sourced, with sys.nframe() == 0.
frame_number <- function() {
  if (identical(parent.frame(), globalenv())) length(state$sourcing) else max(1L, sys.parent())
}

leave <- function(...) if (state$is_loading) stop("it calls quit()", call. = FALSE) else quit("no", runLast = FALSE)

# As in any script, the answer is empty. A loop that insists on another is ended.
read_no_line <- function(...) {
  state$prompts <- state$prompts + state$is_loading
  if (state$is_loading && state$prompts > MOST_PROMPTS) stop("it waits for input", call. = FALSE)
  ""
}

exported <- function(package, name) {
  package <- as.character(substitute(package))
  name <- as.character(substitute(name))
  stand_in <- EDITOR_PACKAGES[[package]][[name]]
  if (!is.null(stand_in)) return(stand_in)
  only_draws <- package %in% PLOTTING_PACKAGES && grepl(PLOTTING_CALLS, name)
  if (only_draws && !is_installed(package)) plotting_stand_in() else getExportedValue(package, name)
}

is_installed <- function(package) nzchar(system.file(package = package))

plotting_stand_in <- function() {
  for (generic in c("+", "print", "plot")) registerS3method(generic, "no_plot", no_plot, baseenv())
  no_plot
}

# Offers what it can in place of a package that could not be attached.
stand_in_for <- function(package) {
  if (package == "tidyverse") lapply(Filter(is_installed, TIDYVERSE), attach_package)
  stand_ins <- EDITOR_PACKAGES[[package]]
  if (package %in% c(PLOTTING_PACKAGES, "tidyverse")) {
    words <- words_in(program_texts(state$program))
    stand_ins[grep(PLOTTING_CALLS, words, value = TRUE)] <- list(plotting_stand_in())
  }
  if (length(stand_ins)) attach(stand_ins, length(search()), paste("stand-in:", package), FALSE)
}
