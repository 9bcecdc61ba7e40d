# Runs the work as Rscript would, and reads what it printed and wrote. A worker does so once, and then ends.

MOST_BYTES <- 2^24
STREAMS <- c(stdout = CONSOLE, stderr = file.path(HOME, ".stderr"))

run_command <- function(request) {
  state$sources <- as.character(request$command)
  words <- as.character(request$calls[[1L]][[1L]])
  feed(request$calls[[1L]][[2L]])
  unlink(file.path(HOME, setdiff(state$sources, c(names(STREAMS), "status"))))  # a copy that was handed in is no answer
  act_as_rscript(words)
  if (!is.null(request$seeds)) reseed(request$seeds[[1L]], request$salt)
  statements <- do.call(c, lapply(state$program$chunks, function(chunk) read_statements(chunk[[1L]], chunk[[2L]])))
  result <- attempt(run_all(statements, globalenv()))
  if (!inherits(result, "fault")) end_command(status = 0L)
  # stop() is how an R program gives up with a message.
  if ("status" %in% state$sources && isTRUE(result$is_meant)) {
    message(result$message)
    end_command(status = 1L)
  }
  reply(result, doubts = c(unname(state$failures), take_refusal()))
}

# The worker's standard input is this file, so a program may read it in any way.
feed <- function(text) writeBin(charToRaw(text), file.path(HOME, ".stdin"))

act_as_rscript <- function(words) {
  state$is_program <- TRUE
  whole <- c("R", "--no-echo", "--no-restore", paste0("--file=", state$program$entry), if (length(words)) "--args", words)
  replace_in("base", "commandArgs", function(trailingOnly = FALSE) if (trailingOnly) words else whole)
  replace_in("base", "stdin", keyboard)
  for (name in c("quit", "q")) {
    replace_in("base", name, end_command)
    state$built_in[[name]] <- end_command
  }
  state$built_in$readline <- function(...) c(readLines(keyboard(), 1L, warn = FALSE), "")[1L]
  state$built_in$sys.nframe <- frame_number
  sink(file(STREAMS[["stderr"]], "w"), type = "message")
}

# What is written for the console reads standard input, as a Python program's input() does.
keyboard <- function() {
  if (is.null(state$keyboard)) state$keyboard <- file("stdin", "r")
  state$keyboard
}

# Stands in for quit(), which no code can catch.
end_command <- function(save, status = 0L, runLast) {
  closeAllConnections()  # as R would, and many programs never close what they write
  status <- as.integer(status)
  if (!identical(status, 0L) && !"status" %in% state$sources) {
    said <- written(STREAMS[["stderr"]])
    ending <- sprintf("it ended with status %d. %s", status, substring(said, nchar(said) - 299L))
    reply(fault(ending, student_frames(0L)))
  } else {
    outputs <- lapply(state$sources, function(source) {
      if (source == "status") status else written(c(STREAMS[names(STREAMS) == source], file.path(HOME, source))[[1L]])
    })
    state$printers <- list()  # printing is its job
    reply(list(outputs), doubts = c(unname(state$failures), take_refusal()))
  }
  quit("no", runLast = FALSE)
}

written <- function(path) {
  if (!file.exists(path) || dir.exists(path)) return(NULL)
  bytes <- readBin(path, "raw", min(file.size(path), MOST_BYTES))
  sub("^\ufeff", "", iconv(rawToChar(bytes[bytes != 0]), "UTF-8", "UTF-8", sub = "?"))
}
