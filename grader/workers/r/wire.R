# The wire format of values/wire.py. Every number is a double here.

DEEPEST <- 56

# The pipes are opened anew for each message, so closeAllConnections() does no harm.
receive <- function() {
  pipe <- file("/dev/fd/3", "rb", raw = TRUE)
  on.exit(close(pipe))
  if (!length(read_counts(pipe))) quit("no", runLast = FALSE)
  read_value(pipe)
}

send <- function(...) send_bytes(sequence_bytes("t", list(...)))

send_bytes <- function(bytes) {
  force(bytes)
  pipe <- file("/dev/fd/4", "ab", raw = TRUE)
  on.exit(close(pipe))
  writeBin(c(count_bytes(length(bytes)), bytes), pipe)
}

read_counts <- function(from, n = 1L) readBin(from, "integer", n, 4L, endian = "little")

read_text <- function(from) {
  bytes <- readBin(from, "raw", read_counts(from))
  `Encoding<-`(rawToChar(bytes[bytes != 0]), "UTF-8")
}

read_entries <- function(from, kind, n) {
  switch(kind,
    b = readBin(from, "raw", n) != 0,
    f = readBin(from, "double", n, endian = "little"),
    c = readBin(from, "complex", n, endian = "little"),
    i = {
      halves <- matrix(as.double(read_counts(from, 2 * n)), 2L)
      halves[is.na(halves)] <- -2^31
      halves[1L, ] %% 2^32 + halves[2L, ] * 2^32
    }
  )
}

read_value <- function(from) {
  tag <- rawToChar(readBin(from, "raw"))
  switch(tag,
    N = NULL, T = TRUE, F = FALSE,
    i = , f = , c = read_entries(from, tag, 1L),
    s = , u = read_text(from),
    I = as.double(sub("^(-?)", "\\10x", read_text(from))),
    p = provided_function(read_text(from)),
    x = { name <- read_text(from); as_labelled(name, read_value(from)) },
    l = , t = , e = read_items(from, read_counts(from)),
    d = {
      items <- read_items(from, 2L * read_counts(from))
      keys <- seq_along(items) %% 2L == 1L
      `names<-`(items[!keys], as.character(items[keys]))
    },
    a = {
      head <- readBin(from, "raw", 2L)
      shape <- read_counts(from, as.integer(head[2L]))
      entries <- read_entries(from, rawToChar(head[1L]), prod(shape))
      if (length(shape) == 1L) entries else aperm(array(entries, rev(shape)))
    }
  )
}

read_items <- function(from, n) lapply(seq_len(n), function(i) read_value(from))

count_bytes <- function(n) writeBin(as.integer(n), raw(), 4L, endian = "little")

text_bytes <- function(tag, text) {
  bytes <- charToRaw(enc2utf8(text))
  c(charToRaw(tag), count_bytes(length(bytes)), bytes)
}

# Bytes that are already a value, to be placed inside another.
encoded <- function(bytes) structure(bytes, class = "encoded")

sequence_bytes <- function(tag, items, depth = 0, n = length(items)) {
  c(charToRaw(tag), count_bytes(n), unlist(lapply(unname(items), value_bytes, depth + 1)))
}

value_bytes <- function(x, depth = 0) {
  if (depth > DEEPEST) stop("the result is nested more than ", DEEPEST, " deep", call. = FALSE)
  if (inherits(x, "encoded")) return(unclass(x))
  if (is.data.frame(x)) return(table_bytes(x, depth))
  if (is_series(x)) return(series_bytes(x, depth))
  if (is.object(x)) x <- plain(x)
  switch(typeof(x),
    "NULL" = charToRaw("N"),
    logical = , integer = , double = , complex = number_bytes(x),
    character = if (length(x) == 1L && !is.na(x)) text_bytes("s", x) else {
      sequence_bytes("l", lapply(x, function(text) if (is.na(text)) NaN else text), depth)
    },
    list = if (is_record(x)) {
      sequence_bytes("d", c(rbind(as.list(names(x)), unname(c(x)))), depth, length(x))
    } else {
      sequence_bytes("l", x, depth)
    },
    if (length(name <- provided_name(x))) text_bytes("p", name) else text_bytes("u", class(x)[1L])
  )
}

is_record <- function(x) !is.null(names(x)) && all(nzchar(names(x))) && !anyDuplicated(names(x))

number_bytes <- function(x, may_be_scalar = TRUE) {
  shape <- if (length(dim(x)) > 1L) dim(x) else length(x)
  if (length(shape) > 1L) x <- aperm(x)
  kind <- if (is.complex(x)) "c" else if (is.logical(x) && !anyNA(x)) "b" else "f"
  scalar <- may_be_scalar && identical(shape, 1L)
  if (scalar && kind == "b") return(charToRaw(if (x) "T" else "F"))
  entries <- switch(kind, b = as.raw(x), c = as.complex(x), f = replace(as.double(x), is.na(x), NaN))
  head <- if (!scalar) c(charToRaw("a"), charToRaw(kind), as.raw(length(shape)), count_bytes(shape))
  c(if (scalar) charToRaw(kind) else head, writeBin(entries, raw(), endian = "little"))
}

# The data of an object, without its class.
plain <- function(x) {
  if (is.factor(x)) return(factor_labels(x))
  if (inherits(x, c("Date", "POSIXt"))) return(date_labels(x))
  if (inherits(x, "dist") || (isS4(x) && inherits(x, "Matrix"))) return(as.matrix(x))
  if (isS4(x) && inherits(x, "sparseVector")) return(methods::as(x, "vector"))
  if (is.atomic(x) || is.list(x)) unclass(x) else x
}

factor_labels <- function(x) {
  labels <- levels(x)
  numbers <- suppressWarnings(as.double(labels))
  if (!anyNA(numbers)) return(numbers[as.integer(x)])
  if (all(labels %in% c("TRUE", "FALSE"))) labels <- labels == "TRUE"
  labels[as.integer(x)]
}
