# Data frames and named vectors as tables and series, and back. values/frame.py describes their content.

as_labelled <- function(name, content) {
  if (name == "text") return(content)
  columns <- lapply(content$columns, as_column)
  levels <- lapply(content$index, function(level) as.character(as_column(level)))
  labels <- if (length(levels)) do.call(paste, c(levels, sep = "."))
  if (name == "series") return(`names<-`(columns[[1L]], labels))
  names(columns) <- vapply(content$names, function(parts) paste(unlist(parts), collapse = "."), "")
  rows <- if (is.null(labels)) .set_row_names(content$rows) else make.unique(labels)
  structure(columns, class = "data.frame", row.names = rows)
}

as_column <- function(column) {
  entries <- column$entries
  if (!is.list(entries)) return(replace(entries, is.nan(entries), NA))
  entries[lengths(entries) == 0L] <- NA
  if (all(lengths(entries) == 1L)) entries <- if (length(entries)) unlist(entries) else character()
  switch(column$sort,
    category = , ordered = factor(entries, unlist(column$levels), ordered = column$sort == "ordered"),
    date = as_dates(as.character(entries)),
    entries
  )
}

date_labels <- function(x) sub(" 00:00:00$", "", format(x, "%Y-%m-%d %H:%M:%S"))

as_dates <- function(texts) {
  has_time <- grepl(" ", texts, fixed = TRUE)
  if (!any(has_time)) return(as.Date(texts))
  as.POSIXct(ifelse(has_time, texts, paste(texts, "00:00:00")), "UTC", format = "%Y-%m-%d %H:%M:%OS")
}

has_labels <- function(x) {
  is.atomic(x) && !is.raw(x) && length(dim(x)) < 2L && !is.null(names(x)) && all(nzchar(names(x)))
}

# One value with a name is a scalar in our own messages.
is_series <- function(x) length(x) > 1L && has_labels(x)

# In a result it may be a series of one group, which only the question's declaration can tell.
with_lone_names <- function(x, depth = 0) {
  if (is.list(x) && !is.object(x) && depth <= DEEPEST) return(lapply(x, with_lone_names, depth + 1))
  if (has_labels(x) && length(x) == 1L) encoded(series_bytes(x, 0)) else x
}

series_bytes <- function(x, depth) {
  labels <- names(x)
  frame_bytes("series", list(NULL), list(unname(x)), length(x), labels, depth)
}

table_bytes <- function(x, depth) {
  columns <- list()
  for (number in seq_along(x)) columns <- c(columns, flat_columns(names(x)[number], .subset2(x, number)))
  labels <- if (.row_names_info(x) > 0L) attr(x, "row.names")
  if (identical(labels, seq_along(labels))) labels <- NULL
  frame_bytes("table", as.list(names(columns)), columns, nrow(x), labels, depth)
}

# A column may be a matrix, as those from scale() and aggregate() are, or a data frame.
flat_columns <- function(name, column) {
  if (length(dim(column)) != 2L) return(`names<-`(list(column), name))
  parts <- lapply(seq_len(ncol(column)), function(number) column[, number, drop = TRUE])
  inner <- if (is.null(colnames(column))) seq_along(parts) else colnames(column)
  `names<-`(parts, if (length(parts) == 1L) name else paste(name, inner, sep = "."))
}

frame_bytes <- function(name, names, columns, rows, labels, depth) {
  content <- list(
    names = names,
    columns = lapply(unname(columns), column_content),
    rows = rows,
    index = if (is.null(labels)) list() else list(label_content(labels)),
    index_names = if (is.null(labels)) list() else list(NULL)
  )
  c(text_bytes("x", name), value_bytes(content, depth + 1))
}

# Row numbers that are left from filtering cross as whole numbers, as they do from pandas.
label_content <- function(labels) {
  if (!is.integer(labels)) return(column_content(labels))
  halves <- writeBin(c(rbind(labels, -(labels < 0L))), raw(), 4L, endian = "little")
  entries <- encoded(c(charToRaw("ai"), as.raw(1L), count_bytes(length(labels)), halves))
  list(sort = "number", entries = entries, levels = list(), dtype = "")
}

column_content <- function(x) {
  content <- list(sort = "other", entries = NULL, levels = list(), dtype = "")
  if (is.factor(x)) {
    content$sort <- if (is.ordered(x)) "ordered" else "category"
    content$levels <- as.list(factor_labels(factor(levels(x), levels(x))))
    x <- factor_labels(x)
  } else if (inherits(x, c("Date", "POSIXt"))) {
    content$sort <- "date"
    x <- date_labels(x)
  } else if (!is.character(x) && !is.list(x)) {
    content$sort <- "number"
  }
  x <- unname(unclass(x))
  content["entries"] <- list(if (content$sort == "number") {
    encoded(number_bytes(as.vector(x), may_be_scalar = FALSE))
  } else {
    lapply(x, function(entry) if (!is.atomic(entry) || length(entry) != 1L || !is.na(entry)) entry)
  })
  content
}
