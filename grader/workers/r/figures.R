# Keeps the figures that a program draws, for a person to mark. worker.py describes the requests.

FIGURES <- file.path(HOME, ".figures")
USUAL_SIZE <- c(840, 600)

keep_figures <- function() {
  dir.create(FIGURES)
  state$figures <- list()  # by file, the place that began it
  state$devices <- 0L
}

# Each page has a file from the moment that it is begun.
open_figure_device <- function() {
  state$devices <- state$devices + 1L
  scale <- min(1, state$program$figures$pixels / max(USUAL_SIZE))
  size <- floor(USUAL_SIZE * scale)
  pages <- file.path(FIGURES, sprintf("%06d-%%06d.png", state$devices))
  type <- if (capabilities("cairo")) "cairo" else getOption("bitmapType")
  grDevices::png(pages, size[1L], size[2L], res = 110 * scale, type = type)
}

is_figure <- function(value) !is.null(state$figures) && inherits(value, c("gg", "ggplot", "trellis", "pheatmap"))

note_figures <- function(place = list("", 0L)) {
  if (is.null(state$figures)) return()
  files <- list.files(FIGURES, full.names = TRUE)
  state$figures[setdiff(files, names(state$figures))] <- list(place[1:2])
  unlink(setdiff(files, utils::head(names(state$figures), state$program$figures$most)))
}

figure_places <- function() {
  grDevices::graphics.off()
  note_figures()
  unname(as.list(state$figures))
}

figure_text <- function(number) {
  file <- names(state$figures)[number + 1L]
  if (isTRUE(file.size(as.character(file)) > 0)) paste(readBin(file, "raw", file.size(file)), collapse = "")
}
