# Reads code as top-level statements: list(code, file, line, source), or if broken list(problem, names, file, line).

parse_text <- function(file, lines, above = 0L) {
  lines <- c(character(above), lines)
  parse(text = lines, srcfile = srcfilecopy(file, lines), keep.source = TRUE, encoding = "UTF-8")
}

split_lines <- function(text) strsplit(text, "\n", fixed = TRUE)[[1L]]

words_in <- function(texts) unique(unlist(strsplit(as.character(texts), "[^[:alnum:]._]+")))

statements_of <- function(file, parsed, sources = attr(parsed, "srcref")) {
  found <- lapply(seq_along(parsed), function(i) {
    code <- parsed[[i]]
    if (called(code) == "{") return(statements_of(file, as.list(code)[-1L], attr(code, "srcref")[-1L]))
    list(list(code = code, file = file, line = sources[[i]][1L], source = sources[[i]]))
  })
  do.call(c, found)
}

# The statements of all chunks, with those of each file of the student's that they source().
# A provided file has been loaded already. `within` are the files that are being read.
read_program <- function(chunks, program, within = character()) {
  statements <- do.call(c, lapply(chunks, function(chunk) read_statements(chunk[[1L]], chunk[[2L]])))
  do.call(c, lapply(statements, function(statement) {
    file <- file_meant(sourced_path(statement$code), c(names(program$others), unlist(program$provided)))
    if (is.null(file)) return(list(statement))
    if (file %in% setdiff(names(program$others), within)) read_other(file, program, within)
  }))
}

read_other <- function(file, program, within = character()) {
  read_program(list(list(file, program$others[[file]])), program, c(within, file))
}

# As much of the path as is written out, as in source(file.path(folder, "R", "helpers.R")).
sourced_path <- function(code) {
  code <- unwrapped(code)
  if (called(code) != "source" || length(code) < 2L) return(NULL)
  path <- as.list(code)[if ("file" %in% names(code)) "file" else 2L]
  if (is.call(path[[1L]])) path <- as.list(path[[1L]])[-1L]
  if (!is.null(names(path))) path <- path[!nzchar(names(path))]
  paste(Filter(is.character, path), collapse = "/")
}

read_statements <- function(file, text) {
  lines <- split_lines(text)
  parsed <- tryCatch(parse_text(file, lines), error = identity)
  if (is.expression(parsed)) return(statements_of(file, parsed))
  starts <- union(1L, grep("^(?!else\\b)[^]\\s#)}{]", lines, perl = TRUE))
  ends <- c(starts[-1L] - 1L, length(lines))
  statements <- list()
  first <- 1L
  while (first <= length(starts)) {
    piece <- read_piece(file, lines, starts[first], ends[first:length(ends)])
    statements <- c(statements, piece$statements)
    first <- first + piece$taken
  }
  statements
}

# The shortest run of lines from `start` to one of `ends` that is complete. Bodies are not always indented.
read_piece <- function(file, lines, start, ends) {
  for (taken in seq_along(ends)) {
    parsed <- tryCatch(parse_text(file, lines[start:ends[taken]], start - 1L), error = identity)
    if (is.expression(parsed)) return(list(statements = statements_of(file, parsed), taken = taken))
    if (!is_unfinished(parsed)) break
  }
  name <- regmatches(lines[start], regexpr("^[\\w.]+(?=\\s*(<-|=))", lines[start], perl = TRUE))
  broken <- list(problem = syntax_fault(parsed, file, start), names = name, file = file, line = start)
  list(statements = list(broken), taken = 1L)
}

is_unfinished <- function(error) grepl("unexpected (end of input|INCOMPLETE_STRING)", conditionMessage(error))

syntax_fault <- function(error, file, start) {
  message <- split_lines(conditionMessage(error))[1L]
  parts <- regmatches(message, regexec(":(\\d+):\\d+: (.*)$", message))[[1L]]
  line <- if (length(parts) && !is_unfinished(error)) as.double(parts[2L]) else start
  if (length(parts)) message <- parts[3L]
  if (is_unfinished(error)) message <- "a bracket or a quote is never closed"
  fault(paste("Syntax error:", message), list(list(file, line, "")))
}

place_of_statement <- function(statement) list(statement$file, statement$line, "")
