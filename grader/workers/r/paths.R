# Finds a file by its name, where the code gives a path that exists only on the student's machine.

HOME <- getwd()
# These open a file without R's connections.
READERS <- list(
  data.table = "fread",
  readr = c("read_csv", "read_csv2", "read_tsv", "read_delim", "read_table", "read_lines"),
  readxl = c("read_excel", "read_xls", "read_xlsx")
)

is_path <- function(path) is.character(path) && length(path) == 1L && !is.na(path) && nzchar(path)

parts_of <- function(path) rev(strsplit(tolower(sub("^(https?:[^?]*)\\?.*", "\\1", path)), "[/\\\\]+")[[1L]])

# Of the `files` that have the path's file name, the one that shares most of its folders. NULL if there is none.
file_meant <- function(path, files) {
  if (!is_path(path) || !length(files)) return(NULL)
  wanted <- parts_of(path)
  files <- files[tolower(basename(files)) == wanted[1L]]
  merits <- vapply(files, function(file) {
    parts <- parts_of(file)
    shared <- seq_len(min(length(parts), length(wanted)))
    sum(cumprod(parts[shared] == wanted[shared])) - length(parts) / 1000
  }, 0)
  if (length(files)) files[which.max(merits)]
}

located <- function(path, open = "") {
  if (!is_path(path) || file.exists(path) || any(startsWith(path, c(.libPaths(), R.home())))) return(path)
  if (grepl("^[wa]", open)) {
    if (file.access(dirname(path), 2L) == 0L && !grepl("\\", path, fixed = TRUE)) return(path)
    state$data <- union(state$data, parts_of(path)[1L])
    return(file.path(HOME, parts_of(path)[1L]))
  }
  meant <- file_meant(path, state$data)
  if (is.null(meant)) path else file.path(HOME, meant)
}

relocate_files <- function() {
  lapply(c("file", "gzfile"), function(name) {
    connect <- get(name, baseenv())
    replace_in("base", name, function(description = "", open = "", ...) connect(located(description, open), open, ...))
  })
  lapply(names(READERS), function(package) {
    setHook(packageEvent(package, "onLoad"), function(...) lapply(READERS[[package]], relocate_reader, package))
  })
}

relocate_reader <- function(name, package) {
  read <- get0(name, asNamespace(package), inherits = FALSE)
  if (is.null(read)) return()
  replace_in(package, name, function(file, ..., input = file, path = input) {
    if (missing(file) && missing(input) && missing(path)) read(...) else read(located(path), ...)
  })
}

# Stands in for download.file(), where the address ends in the name of a file that is here.
copy_instead <- function(url, destfile, ...) {
  source <- located(url)
  if (!file.exists(source)) return(utils::download.file(url, destfile, ...))
  bytes <- readBin(source, "raw", file.size(source))
  writeBin(bytes, located(destfile, "w"))
  invisible(0L)
}

# Stands in for file.choose(). The choice is plain if there is one file of data, or if we gave only one.
only_data_file <- function(...) {
  tables <- grep("\\.(csv|tsv|txt|dat|data|xlsx?|rds|rdata|rda)$", state$data, ignore.case = TRUE, value = TRUE)
  if (any(tables %in% state$given)) tables <- intersect(tables, state$given)
  if (length(unique(basename(tables))) != 1L) stop("nobody is there to choose a file", call. = FALSE)
  file.path(HOME, tables[1L])
}
