# Leaves out of a scan the methods that a question's lines never reach, so that a class can hold several answers.

CALLED_BY_R <- c("initialize", "finalize", "[", "[[", "[<-", "[[<-", "$", "$<-", "Ops", "+", "-", "*", "/", "==")
HOLDERS <- c("list", "methods")

# For each token, the named functions that it lies in, outermost first. A member's name starts with "$".
functions_around <- function(parsed, tokens, text) {
  within <- rep(list(character()), nrow(tokens))
  position <- function(lines, columns) lines * 1e6 + columns
  starts <- position(tokens$line1, tokens$col1)
  for (at in which(tokens$token %in% c("FUNCTION", "'\\\\'"))) {
    name <- function_name(parsed, tokens, text, at)
    whole <- parsed[as.character(tokens$parent[at]), ]
    inside <- starts >= starts[at] & starts <= position(whole$line2, whole$col2)
    within[inside] <- lapply(within[inside], c, name)
  }
  within
}

# NULL if the function that starts at this token has none, as one that is passed to sapply() does not.
function_name <- function(parsed, tokens, text, at) {
  if (at < 3L) return(NULL)
  name <- text[at - 2L]
  if (tokens$token[at - 1L] %in% c("LEFT_ASSIGN", "EQ_ASSIGN")) {
    return(if (at > 3L && text[at - 3L] == "$") paste0("$", name) else name)
  }
  if (tokens$token[at - 1L] != "EQ_SUB") return(NULL)
  opening <- match(tokens$parent[at - 1L], tokens$parent)
  if (text[opening - 1L] %in% HOLDERS) paste0("$", name)
}

# Those outside methods, and inside the methods that have been named. A plain call's result could be anything's.
live_uses <- function(scan, uses) {
  if (is.null(scan$entry$program$members)) return(uses)
  is_live <- function(use) {
    methods <- use$within[startsWith(use$within, "$") | seq_along(use$within) > 1L]
    unnamed <- setdiff(sub("^\\$", "", methods), scan$members)
    scan$left_out <- union(scan$left_out, unnamed)
    !length(unnamed)
  }
  uses <- Filter(is_live, uses)
  scan$named <- union(scan$named, vapply(uses, `[[`, "", "name"))
  uses
}

# Queues the student's S3 and S4 methods for a generic, other than those of classes that the lines never make.
follow_methods <- function(scan, script, generic, visit) {
  follow_declarations(scan, script, generic, visit)
  for (method in methods_of(script, generic)) {
    class <- substring(method, nchar(generic) + 2L)
    is_named_elsewhere <- class %in% strings_in(script) && !class %in% scan$members
    if (is.null(scan$entry$program$members) || !is_named_elsewhere) {
      follow(scan, script, method, visit)
    } else {
      scan$left_out <- union(scan$left_out, class)
    }
  }
}

strings_in <- function(script) {
  if (is.null(script$strings)) {
    calls <- do.call(c, lapply(script$statements, function(statement) calls_in(statement$code, TRUE)))
    script$strings <- as.character(unlist(lapply(calls, function(call) Filter(is.character, as.list(call)))))
  }
  script$strings
}
