# Both ends of follow-through on objects, closures and variables. python/guest/lending.py has the same requests.
#
# The reference's objects stay in its worker. The student's worker gets a numbered handle for each, and whatever is
# done to the handle is asked of the reference. Only values and handles cross.

HANDLE <- "#"
# What a class has without its author having written it, and is harmless to lend.
MADE_BY_CLASSES <- c("new", "copy", "clone")

behind_handle <- function(handle) {
  if (is.null(state$asking)) state$lent[[handle]] else borrowed(handle, state$asking)
}

# A vector of strings crosses as a list, and the row numbers of a filtered table as labels.
as_it_was <- function(value) {
  if (is.data.frame(value) && all(grepl("^(0|[1-9][0-9]{0,8})$", rownames(value)))) {
    rownames(value) <- as.integer(rownames(value))
  }
  if (!is.list(value) || is.object(value)) return(value)
  is_text <- length(value) && is.null(names(value)) && all(vapply(value, is.character, TRUE) & lengths(value) == 1L)
  if (is_text) unlist(value) else lapply(value, as_it_was)
}

# In the reference's worker. Requests come from student code, so it lends nothing but the reference's own.

serve_borrower <- function(request) {
  target <- request$target
  if (request$operation == "get") return(lent(get(target, globalenv(), inherits = FALSE), TRUE))
  if (!any(vapply(state$lent, identical, TRUE, target))) stop("that is not the reference's")
  arguments <- lapply(c(request$arguments, request$named), as_it_was)
  if (request$operation == "call") return(lent(do.call(target, arguments, envir = globalenv())))
  member <- request$member
  if (startsWith(member, ".")) stop("that is private")
  if (request$operation == "set") return(lent(do.call(`$<-`, list(target, member, arguments[[1L]]), envir = globalenv())))
  method <- Find(is.function, mget(paste0(member, ".", class(target)), globalenv(), ifnotfound = list(NULL)))
  if (!is.null(method) && member %in% state$program$generics) return(lent(function(...) method(target, ...), TRUE))
  lent(do.call(`$`, list(target, member), envir = globalenv()), member %in% MADE_BY_CLASSES)
}

lent <- function(value, is_own = FALSE) {
  if (is.list(value) && !is.object(value)) return(lapply(value, lent))
  is_object <- is.environment(value) || isS4(value) || (is.list(value) && !is.data.frame(value))
  if (!is_object && !is.function(value)) return(value)
  if (is.function(value) && !is_own && is.null(place_of(attr(value, "srcref"), ""))) stop("that is not the reference's")
  if (is.environment(value) && !is.object(value) && nzchar(environmentName(value))) stop("that is not an object")
  handle <- paste0(HANDLE, length(state$lent))
  state$lent <- c(state$lent, `names<-`(list(value), handle))
  encoded(text_bytes("p", handle))
}

# In the student's worker.

borrow <- function(question, operation, target, member = "", given = list()) {
  state$asking <- question
  request <- c(list(operation = operation, target = target, member = member), by_place_and_name(given))
  as_it_was(do.call(asker(question), request))
}

borrowed <- function(handle, question) {
  object <- structure(function(...) borrow(question, "call", object, given = list(...)), class = "borrowed")
  attr(object, "handle") <- handle
  attr(object, "question") <- question
  object
}

member_of <- function(x, name) borrow(attr(x, "question"), "attribute", x, name)

# A list is copied as it is changed, so the result may be another object.
with_member <- function(x, name, value) {
  changed <- borrow(attr(x, "question"), "set", x, name, list(value))
  if (is.null(changed)) x else changed
}

fetch_borrowed <- function(wanted) {
  if (!length(wanted)) return()
  for (generic in c("$", "[[")) {
    registerS3method(generic, "borrowed", member_of, baseenv())
    registerS3method(paste0(generic, "<-"), "borrowed", with_member, baseenv())
  }
  lapply(state$program$generics, function(generic) {
    state$built_in[[paste0(generic, ".borrowed")]] <- method <- function(object, ...) member_of(object, generic)(...)
    registerS3method(generic, "borrowed", method, globalenv())
  })
  for (each in wanted) {
    fetched <- attempt(borrow(each[[1L]], "get", each[[3L]]))
    if (!inherits(fetched, "fault")) state$borrowed[each[[3L]]] <- fetched
  }
  answer_for_functions(globalenv())
}

# After each statement, so that what is worked out next is worked out from the reference's.
put_back_replacements <- function(code, home) {
  asked <- if (state$program$way != "whole") state$program$ask
  if (!length(asked) && !length(state$borrowed)) return()
  for (each in asked) assign(each[[3L]], asker(each[[1L]]), home)
  for (name in intersect(names(state$borrowed), c(all.names(code), setdiff(names(state$borrowed), ls(home))))) {
    assign(name, with_added_columns(state$borrowed[[name]], home[[name]], name %in% state$replaced), home)
    state$replaced <- union(state$replaced, name)
  }
}

# A later exercise may add a column to an earlier answer, and then use it.
with_added_columns <- function(right, own, is_made_from_it) {
  if (!is_made_from_it || !is.data.frame(right) || !is.data.frame(own) || nrow(own) != nrow(right)) return(right)
  added <- setdiff(names(own), names(right))
  right[added] <- as.list(own)[added]
  right
}
